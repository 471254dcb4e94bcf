#include "audit/diff/comparison.h"

#include "decoders/value/fields.h"

const char *const gate_checks[] = {
    "nothing_new",         "fee_changed",        "collector_changed",
    "symbol_changed",      "decimals_changed",   "minting_account_changed",
    "tip_dialect_changed", "type_appeared",      "field_appeared",
    "field_vanished",      "field_changed_type", "executed_twice",
    "overdraft",           "allowance_exceeded", "stamp_outside_window",
    "schema_violation",    "unknown_effect",     NULL};

bool comparison_allow(ExportComparison *comparison, const char *waiver, Error *error) {
    Bytes kind = bytes_of(waiver, strcspn(waiver, ":"));
    Buffer kinds = {0};
    FOR_EACH (change, comparison->changes)
        change->is_allowed |=
            change->is_breaking &&
            (strcmp(waiver, change->kind) == 0 || strcmp(waiver, change_waiver(change)) == 0 ||
             (bytes_are(kind, change->kind) && change->field && strcmp(change->field, "fee") == 0 &&
              strcmp(waiver + kind.size, ":tx.fee") == 0));
    FOR_EACH (finding, comparison->findings)
        finding->resolved |= strcmp(waiver, finding_kind_name(finding->kind)) == 0;
    if (is_one_of(kind, gate_checks))
        return true;
    for (const char *const *known = gate_checks; *known; known++)
        buffer_printf(&kinds, "%s%s", kinds.size ? ", " : "", *known);
    return FAIL(error, "--allow: \"%.*s\" cannot be allowed; expected one of %s", QUOTED(kind),
                buffer_text(&kinds));
}

const char *change_waiver(const Change *change) {
    const char *subject = change->field                                ? change->field
                          : strcmp(change->kind, "type_appeared") == 0 ? change->block_type
                                                                       : NULL;
    return subject ? lasting_printf("%s:%s", change->kind, subject) : change->kind;
}

size_t comparison_failures(const ExportComparison *comparison) {
    size_t count = 0;
    FOR_EACH (change, comparison->changes)
        count += change->is_breaking && !change->is_allowed;
    return count;
}

bool comparison_needs_attention(const ExportComparison *comparison) {
    return comparison_failures(comparison) ||
           (comparison->relation != RELATION_IDENTICAL && comparison->relation != RELATION_EXTENDS);
}

const char *relation_name(Relation relation) {
    static const char *const names[] = {NULL,       "identical", "extends",  "truncated",
                                        "diverges", "disjoint",  "unrelated"};
    return names[relation];
}

const char *relation_sentence(Relation relation) {
    static const char *const sentences[] = {
        "How NEW relates to OLD cannot be said until both verify.",
        "NEW is identical to OLD: they have the same tip.",
        "NEW extends OLD: OLD's tip is on NEW's chain.",
        "NEW is truncated: its tip is an earlier block of OLD.",
        "NEW diverges from OLD: history was rewritten.",
        "NEW and OLD are disjoint: they are of one ledger, but blocks between them are missing.",
        "NEW and OLD are unrelated: they are of different ledgers.",
    };
    return sentences[relation];
}
