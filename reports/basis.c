#include "reports/basis.h"

static void add(Basis *basis, const char *name, const char *value) {
    BasisLine line = {name, value};
    basis->arena.failed |= !LIST_PUSH(*basis, line);
}

void basis_make(const Report *report, Basis *basis) {
    Arena *arena = &basis->arena;
    const RootKey *root = &report->settings.root;
    HashText key = hash_text(&root->fingerprint);
    if (report->settings.uncertified)
        add(basis, "Root key", "none: UNCERTIFIED, so nothing is proven");
    else
        add(basis, "Root key",
            report->corpus.count
                ? "each case's own"
                : arena_printf(arena, "%s, SHA-256 %s",
                               root->is_mainnet ? "mainnet's" : "NOT mainnet's", key.text));
    FOR_EACH (ledger, report->ledgers) {
        PrincipalText name = principal_text(&ledger->canister);
        TimeText window = duration_text(ledger->rules.window.value);
        TimeText margin = duration_text(ledger->rules.margin);
        add(basis, "Rules",
            arena_printf(arena, "profile %s, window %s, margin %s, for %s",
                         ledger->rules.profile->name,
                         HAS(ledger->rules.window) ? window.text : "unknown", margin.text,
                         ledger->has_canister ? name.text : "the archive"));
    }
    FOR_EACH (input, report->provenance.inputs) {
        HashText hash = hash_text(&input->hash);
        add(basis, "Input",
            arena_printf(arena, "%s  %s", input->has_hash ? hash.text : "(a pipe, not hashed)",
                         input->path));
    }
    add(basis, "Version", "icrc3-audit " ICRC3_AUDIT_VERSION);
    add(basis, "Command", report->provenance.command);
}

void basis_free(Basis *basis) {
    free(basis->items);
    arena_free(&basis->arena);
}
