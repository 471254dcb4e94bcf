#include "audit/diff/comparison.h"

const char *const gate_checks[] = {
    "nothing_new",         "fee_changed",        "collector_changed",
    "symbol_changed",      "decimals_changed",   "minting_account_changed",
    "tip_dialect_changed", "type_appeared",      "field_appeared",
    "field_vanished",      "field_changed_type", "executed_twice",
    "overdraft",           "allowance_exceeded", "stamp_outside_window",
    "schema_violation",    "unknown_effect",     NULL};

const char *const state_checks[] = {"check_failed",
                                    "not_upgraded",
                                    "name_changed",
                                    "metadata_changed",
                                    "standard_vanished",
                                    "controllers_changed",
                                    "memo_limit_changed",
                                    "window_changed",
                                    "not_measured",
                                    "state_mismatch",
                                    NULL};

void comparison_fail(ExportComparison *comparison, Change change, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    change.is_breaking = true;
    change.message = arena_vprintf(lasting(), format, arguments);
    va_end(arguments);
    LIST_PUSH(comparison->changes, change);
}

void comparison_add_failure(ExportComparison *comparison, const char *subject, Change change) {
    comparison_fail(comparison, change, "%s was %s, and is now %s", subject, change.before,
                    change.now);
}

void comparison_leave_unchecked(ExportComparison *comparison, const char *kind,
                                const char *reason) {
    LIST_PUSH(comparison->unchecked, (Unchecked){kind, reason});
}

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

const char *relation_sentence(const ExportComparison *comparison) {
    static const char *const sentences[] = {
        "How NEW relates to OLD cannot be said until both verify, and both number their blocks.",
        "NEW is identical to OLD: they have the same tip.",
        "NEW extends OLD: OLD's tip is on NEW's chain.",
        "NEW is truncated: its tip is an earlier block of OLD.",
        "NEW diverges from OLD: history was rewritten.",
        "NEW and OLD are disjoint: they are of one ledger, but blocks between them are missing.",
        "NEW and OLD are unrelated: they are of different ledgers.",
    };
    if (!comparison->has_lost_blocks)
        return sentences[comparison->relation];
    return comparison->relation == RELATION_DIVERGES
               ? "NEW diverges from OLD: the ledger now has no block at all, so it was reinstalled."
               : "NEW is truncated: it is the later export, but its tip is an earlier block of "
                 "OLD, "
                 "so the ledger was restored to an earlier state.";
}
