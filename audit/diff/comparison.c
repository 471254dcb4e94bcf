#include "audit/diff/comparison.h"

const char *const gate_checks[] = {
    "nothing_new",         "fee_changed",        "collector_changed",
    "symbol_changed",      "decimals_changed",   "minting_account_changed",
    "tip_dialect_changed", "type_appeared",      "field_appeared",
    "field_vanished",      "field_changed_type", "executed_twice",
    "overdraft",           "allowance_exceeded", "stamp_outside_window",
    "schema_violation",    "unknown_effect",     NULL};

size_t comparison_failures(const ExportComparison *comparison) {
    size_t count = 0;
    FOR_EACH (change, comparison->changes)
        count += change_fails(change);
    return count;
}

size_t comparison_allowed(const ExportComparison *comparison) {
    size_t count = 0;
    FOR_EACH (change, comparison->changes)
        count += change->is_allowed;
    return count;
}

bool comparison_keeps_history(const ExportComparison *comparison) {
    return comparison->relation == RELATION_IDENTICAL || comparison->relation == RELATION_EXTENDS;
}

bool comparison_needs_attention(const ExportComparison *comparison) {
    return comparison_failures(comparison) || !comparison_keeps_history(comparison);
}

const char *relation_name(Relation relation) {
    static const char *const names[] = {NULL,       "identical", "extends",  "truncated",
                                        "diverges", "disjoint",  "unrelated"};
    return names[relation];
}

const char *relation_sentence(Relation relation) {
    static const char *const sentences[] = {
        "How NEW relates to OLD cannot be said until both verify, and both number their blocks.",
        "NEW is identical to OLD: they have the same tip.",
        "NEW extends OLD: OLD's tip is on NEW's chain.",
        "NEW is truncated: its tip is an earlier block of OLD.",
        "NEW diverges from OLD: history was rewritten.",
        "NEW and OLD are disjoint: they are of one ledger, but blocks between them are missing.",
        "NEW and OLD are unrelated: they are of different ledgers.",
    };
    return sentences[relation];
}
