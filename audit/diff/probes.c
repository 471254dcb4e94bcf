#include "audit/diff/probes.h"

#include "audit/diff/measures.h"

static const char *const side_names[] = {"OLD", "NEW"};

bool probes_read(const Ledgers *pair, Probes *probes, Error *error) {
    for (size_t side = 0; side < 2; side++)
        FOR_EACH (file, pair->items[side].archive.states) {
            LedgerState state;
            Error cause;
            if (!ledger_state_read(file->content, &state, &cause))
                return FAIL(error,
                            "%s: %s. Restore the file as icrc3-probe wrote it, or move it out of "
                            "the archive",
                            file->path, cause.message);
            LIST_PUSH(probes->given[side], state);
        }
    return true;
}

TimeField probes_window(const Probes *probes) {
    if (probes->given[0].count != 1 || probes->given[1].count != 1 ||
        !HAS(probes->given[0].items[0].window))
        return (TimeField){0};
    uint64_t widest =
        max_u64(probes->given[0].items[0].window.value, probes->given[1].items[0].window.value);
    return time_field(time_plus(widest, MINUTE)); /* it is measured to the minute */
}

static const char *tip_in_words(const Principal *ledger, uint64_t log_length, const Hash *hash) {
    return lasting_printf("%s at %" PRIu64 " blocks%s", principal_text(ledger).text, log_length,
                          log_length ? lasting_printf(", tip %.16s", hash_text(hash).text) : "");
}

static bool belongs_to(const LedgerState *state, const Ledger *ledger) {
    return principal_equal(&state->ledger, &ledger->canister) &&
           state->log_length == ledger->proof.history.log_length &&
           (!state->log_length || hash_equal(&state->tip_hash, &ledger->proof.tip_hash));
}

static void report_mismatch(const LedgerState *state, const Ledger *ledger, size_t side,
                            ExportComparison *comparison) {
    bool is_same_ledger = principal_equal(&state->ledger, &ledger->canister);
    comparison_fail(
        comparison,
        (Change){"state_mismatch", .field = side ? "new" : "old", .block = NO_BLOCK,
                 .before = lasting_printf("the archive is of %s",
                                          tip_in_words(&ledger->canister,
                                                       ledger->proof.history.log_length,
                                                       &ledger->proof.tip_hash)),
                 .now = lasting_printf(
                     "its state is of %s",
                     tip_in_words(&state->ledger, state->log_length, &state->tip_hash))},
        "the state.json of %s is of another %s, so it was not used; leave each folder as "
        "icrc3-probe wrote it",
        side_names[side], is_same_ledger ? "tip" : "ledger");
}

/* Of two for one tip, a failure in the other would go unseen. */
static const LedgerState *choose(const LedgerStates *given, const Ledger *ledger, size_t side,
                                 ExportComparison *comparison) {
    const LedgerState *chosen = NULL;
    size_t fitting = 0;
    FOR_EACH (state, *given)
        if (belongs_to(state, ledger)) {
            chosen = state;
            fitting++;
        }
    if (given->count && !fitting)
        report_mismatch(given->items, ledger, side, comparison);
    if (fitting < 2)
        return chosen;
    comparison_fail(comparison,
                    (Change){"state_mismatch", .field = side ? "new" : "old", .block = NO_BLOCK,
                             .before = "an archive has one state",
                             .now = lasting_printf("it has %zu for its tip", fitting)},
                    "%s has several states, so none was used; keep one", side_names[side]);
    return NULL;
}

void probes_choose(Probes *probes, const Ledgers *pair, ExportComparison *comparison) {
    probes->old = choose(&probes->given[0], &pair->items[0], 0, comparison);
    probes->new = choose(&probes->given[1], &pair->items[1], 1, comparison);
    comparison->compared_states = probes->old && probes->new;
    comparison->has_state = probes->given[0].count || probes->given[1].count;
}

static const ProbeCheck *find_check(const LedgerState *state, const char *name) {
    for (size_t i = 0; state && i < state->checks.count; i++)
        if (strcmp(state->checks.items[i].name, name) == 0)
            return &state->checks.items[i];
    return NULL;
}

static const char *result_in_words(const ProbeCheck *check) {
    if (!check)
        return "not run";
    return check->reason && check->result != PROBE_PASSED
               ? lasting_printf("%s: %s", probe_result_name(check->result), check->reason)
               : probe_result_name(check->result);
}

/* A ledger that drops a method, or refuses a canary, has that check skipped. That the canaries did
 * not run at all is said elsewhere. */
static bool has_lapsed(const ProbeCheck *before, const ProbeCheck *check) {
    return before && before->result == PROBE_PASSED && check->result == PROBE_SKIPPED &&
           strcmp(check->name, "canaries") != 0;
}

static void compare_checks(const LedgerState *old, const LedgerState *new,
                           ExportComparison *comparison) {
    FOR_EACH (check, new->checks) {
        const ProbeCheck *before = find_check(old, check->name);
        if (check->result == PROBE_FAILED)
            comparison_fail(comparison,
                            (Change){"check_failed", .field = check->name, .block = NO_BLOCK,
                                     .before = result_in_words(before),
                                     .now = result_in_words(check)},
                            "the check %s failed%s", check->name,
                            before && before->result == PROBE_FAILED ? ", as it did before" : "");
        else if (has_lapsed(before, check))
            comparison_fail(comparison,
                            (Change){"not_measured", .field = check->name, .block = NO_BLOCK,
                                     .before = result_in_words(before),
                                     .now = result_in_words(check)},
                            "the check %s passed before, and was now skipped", check->name);
        else if (check->result == PROBE_SKIPPED)
            comparison_leave_unchecked(
                comparison, "check_failed",
                lasting_printf("%s was %s", check->name, result_in_words(check)));
    }
    for (size_t i = 0; old && i < old->checks.count; i++)
        if (!find_check(new, old->checks.items[i].name))
            comparison_leave_unchecked(
                comparison, "check_failed",
                lasting_printf("%s was run on OLD, and not on NEW", old->checks.items[i].name));
}

static void compare_states(const Probes *probes, ExportComparison *comparison) {
    const LedgerState *old = probes->old;
    const LedgerState *new = probes->new;
    if (new)
        compare_checks(old, new, comparison);
    if (!old || !new) {
        /* One that is of another tip has failed the gate already. */
        if (probes->given[1].count)
            comparison_leave_unchecked(comparison, "not_measured",
                                       "OLD or NEW has no state.json of its own, so no state was "
                                       "compared; make both with icrc3-probe");
        else if (probes->given[0].count)
            measure_is_missing("state", "the ledger's state", "make NEW with icrc3-probe",
                               comparison);
        return;
    }
    if (old->ran_canaries && !new->ran_canaries)
        measure_is_missing("canaries", "the ledger's answer to calls",
                           "give icrc3-probe the --identity", comparison);
    else if (!probes_ran_canaries(probes))
        comparison_leave_unchecked(comparison, "not_measured",
                                   "canaries did not run on both; give icrc3-probe an --identity");
    measures_compare(old, new, comparison);
}

/* The network's word counts before the probe's. */
static CertifiedCanister canister_of(const CertifiedCanister *certified, const LedgerState *state) {
    CertifiedCanister known = *certified;
    if (state && !known.has_module_hash) {
        known.has_module_hash = state->has_module_hash;
        known.module_hash = state->module_hash;
    }
    if (state && !known.has_controllers) {
        known.has_controllers = state->has_controllers;
        LIST_APPEND(known.controllers, state->controllers);
    }
    return known;
}

static const char *controllers_of(const CertifiedCanister *canister) {
    return canister->has_controllers
               ? controllers_text(canister->controllers.items, canister->controllers.count)
               : NULL;
}

static bool compare_modules(const CertifiedCanister *old, const CertifiedCanister *new,
                            ExportComparison *comparison, Error *error) {
    if (!old->has_module_hash || !new->has_module_hash)
        return !comparison->expects_upgrade ||
               FAIL(error,
                    "--upgraded: %s has no " CANISTER_FILE " of its own that shows the module; "
                    "make it with icrc3-probe or icrc3-export",
                    side_names[old->has_module_hash]);
    Change change = {"module_changed", .block = NO_BLOCK,
                     .before = lasting_printf("%s", hash_text(&old->module_hash).text),
                     .now = lasting_printf("%s", hash_text(&new->module_hash).text)};
    if (!hash_equal(&old->module_hash, &new->module_hash)) {
        change.message =
            lasting_printf("the module was %s, and is now %s", change.before, change.now);
        LIST_PUSH(comparison->changes, change);
    } else if (comparison->expects_upgrade) {
        change.kind = "not_upgraded";
        comparison_fail(comparison, change,
                        "the ledger still runs the same module; the upgrade was not made, or it "
                        "rolled back");
    }
    return true;
}

bool probes_compare(const Probes *probes, const Ledgers *pair, ExportComparison *comparison,
                    Error *error) {
    const Proof *old = &pair->items[0].proof;
    const Proof *new = &pair->items[1].proof;
    /* A folder that began as a copy of OLD may still hold OLD's certificate. */
    bool is_left_over = new->canister.time <=
                        old->canister.time &&new->history.certified_time.value >
                        old->history.certified_time.value;
    CertifiedCanister before = canister_of(&old->canister, probes->old);
    CertifiedCanister now =
        canister_of(is_left_over ? &(CertifiedCanister){0} : &new->canister, probes->new);
    compare_states(probes, comparison);
    if (comparison->has_state || before.has_controllers || now.has_controllers)
        measure_compare(
            &(Measure){"controllers", "controllers_changed", "the list of controllers", NULL},
            controllers_of(&before), controllers_of(&now), comparison);
    return compare_modules(&before, &now, comparison, error);
}
