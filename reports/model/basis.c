#include "audit/include/icrc3_audit.h"
#include "reports/model/checklist.h"

#define ADD(basis, name, ...) LIST_PUSH(basis, (BasisLine){name, lasting_printf(__VA_ARGS__)})

Basis basis_of(const Result *result) {
    Basis basis = {0};
    const RootKey *root = &result->settings.root;
    if (result->settings.uncertified)
        ADD(basis, "Root key", "none: UNCERTIFIED, so nothing is proven");
    else if (result->has_many_keys)
        ADD(basis, "Root key", "each case's own");
    else
        ADD(basis, "Root key", "%s, SHA-256 %s", root->is_mainnet ? "mainnet's" : "NOT mainnet's",
            hash_text(&root->fingerprint).text);
    FOR_EACH (ledger, result->ledgers) {
        const Rules *rules = &ledger->rules;
        ADD(basis, "Rules", "profile %s, window %s, margin %s, for %s", rules->profile->name,
            HAS(rules->window) ? duration_text(rules->window.value).text : "unknown",
            duration_text(rules->margin).text,
            ledger->has_canister ? principal_text(&ledger->canister).text : "the archive");
    }
    FOR_EACH (source, result->sources)
        ADD(basis, "Input", "%s  %s%s", hash_text(&source->file->hash).text, source->file->path,
            source->file->start ? lasting_printf(", from byte %" PRIu64, source->file->start) : "");
    ADD(basis, "Version", "icrc3-audit " ICRC3_AUDIT_VERSION);
    ADD(basis, "Command", "%s", request_command(result->request, lasting()));
    return basis;
}
