#include "audit/match/verdict.h"

#include "audit/problem.h"

#include <inttypes.h>

typedef struct {
    const Matcher *matcher;
    const Rules *rules;
    const Search *search;
    const Delivery *delivery;
    const History *history;
    Arena *arena;
    uint64_t stamp;
    Verdict verdict;
} Case;

static const char export_again[] = "Export the ledger again, and run this again.";
static const char check_journal[] =
    "Check the journal's entry, and whether the ledger was reinstalled or restored.";

static bool decide(Case *c, int rule, Status status, const char *reason, const char *remedy) {
    c->verdict.rule = rule;
    c->verdict.status = status;
    c->verdict.reason = reason;
    c->verdict.remedy = remedy;
    return true;
}

static bool absent_if(bool is_closed, Case *c, int rule, const char *closed_by,
                      const char *reason) {
    if (!is_closed)
        return false;
    c->verdict.closed_by = closed_by;
    return decide(c, rule, STATUS_ABSENT, reason, NULL);
}

static bool rule_2_original(Case *c) {
    const Search *search = c->search;
    if (!search->original_count || !history_proves(c->history, search->originals.items[0]))
        return false;
    c->verdict.block = search->originals.items[0];
    return decide(c, 2, STATUS_FOUND,
                  arena_printf(c->arena, "block %" PRIu64 " is this call", c->verdict.block), NULL);
}

static const char *describe_suspect(const Case *c, const Suspect *suspect) {
    static const char *const resemblances[] = {
        [LIKENESS_STAMP_AND_AMOUNT] = "has this call's stamp and amount",
        [LIKENESS_NEAR_STAMP] = "has this call's accounts and a stamp within a second of its own",
        [LIKENESS_UNSTAMPED] =
            "has this call's accounts and amount, on a ledger that is not known to record stamps",
    };
    const FieldFault *fault = &suspect->fault;
    const char *unreadable = fault->field
                                 ? arena_printf(c->arena, "; its %s is %s, expected %s",
                                                fault->field, fault->found, fault->expected)
                                 : "";
    if (suspect->likeness == LIKENESS_OPAQUE)
        return arena_printf(c->arena, "block %" PRIu64 " cannot be read, and may be this call%s",
                            suspect->block, unreadable);
    return arena_printf(c->arena, "block %" PRIu64 " %s, but differs in %s%s%s", suspect->block,
                        resemblances[suspect->likeness], suspect->differences,
                        suspect->capped ? "; the ledger seems to have capped the approval" : "",
                        unreadable);
}

static bool rule_3_suspect(Case *c) {
    const Suspect *suspect = &c->search->suspect;
    if (!suspect->likeness)
        return false;
    c->verdict.suspect = suspect;
    const char *remedy =
        "Compare that block with the call, and put on record with settle whether it is this one.";
    if (suspect->likeness == LIKENESS_UNSTAMPED)
        remedy = "If this is a dfinity, cycles or motoko ledger, say so with --profile. Otherwise "
                 "compare that block with the call.";
    else if ((suspect->tx->operation == OPERATION_MINT ||
              suspect->tx->operation == OPERATION_BURN) &&
             !HAS(c->rules->minting_account) && c->rules->profile->has_minting_account)
        remedy = "If the call is from or to the minting account, name that with --minting-account. "
                 "Otherwise compare that block with the call.";
    return decide(c, 3, STATUS_UNREADABLE, describe_suspect(c, suspect), remedy);
}

static bool starts_before_stamp(const Case *c) {
    TimeField earliest = c->rules->profile->backdates_unstamped_blocks
                             ? c->history->earliest_stamped_time
                             : c->history->earliest_time;
    return HAS(earliest) &&
           time_plus(time_plus(earliest.value, FUTURE_DRIFT), c->rules->margin) < c->stamp;
}

static bool window_has_passed(const Case *c, uint64_t window) {
    const Clock *clock = &c->verdict.clock;
    return HAS(clock->at) && clock->at.value > time_plus(c->stamp, window);
}

static bool rule_4_coverage(Case *c) {
    const History *history = c->history;
    uint64_t first = history->first_proven;
    uint64_t floor = history->ids_may_be_higher ? 0 : c->search->floor;
    if (history->defect)
        return decide(c, 4, STATUS_UNREADABLE,
                      arena_printf(c->arena, "the archive is not verified: %s", history->defect),
                      "Mend the archive or export it again.");
    if (HAS(history->genesis_time) &&
        history->genesis_time.value > time_plus(c->stamp, c->rules->margin))
        return decide(
            c, 4, STATUS_UNREADABLE,
            "block 0 is later than the call's stamp, so the ledger may have been reinstalled since",
            "Use an export from before the reinstall.");

    if (history->genesis_time.state == FIELD_UNREADABLE)
        return decide(c, 4, STATUS_UNREADABLE,
                      "the time of block 0 cannot be read, so the ledger may have been reinstalled "
                      "since the call",
                      "Export the ledger again.");
    bool starts_early = first == 0 && !history->ids_may_be_higher;
    starts_early |= c->rules->profile->is_named && starts_before_stamp(c);
    bool skipped_opaque = c->matcher->saw_opaque && c->matcher->first_opaque < c->search->floor;
    c->verdict.relies_on_floor = !starts_early || skipped_opaque;
    if (history->ids_may_be_higher && c->verdict.relies_on_floor)
        return decide(c, 4, STATUS_UNREADABLE,
                      "the archive's ids are in doubt, so they cannot show that it starts by the "
                      "call's floor",
                      "Export from block 0, or from well before the call.");
    if (starts_early || first <= floor)
        return false;
    c->verdict.needs_profile = !c->rules->profile->is_named && starts_before_stamp(c) &&
                               window_has_passed(c, DEFAULT_WINDOW);
    return decide(c, 4, STATUS_UNREADABLE,
                  arena_printf(c->arena,
                               "the archive starts at block %" PRIu64
                               ", above the call's floor: blocks %" PRIu64 " to %" PRIu64
                               " are missing",
                               first, floor, first - 1),
                  arena_printf(c->arena, "Export from block %" PRIu64 "%s.", floor,
                               c->rules->profile->is_named ? ", or from well before the call"
                                                           : ", or give --profile"));
}

static bool rule_5_beyond_the_export(Case *c) {
    const History *history = c->history;
    const Delivery *delivery = c->delivery;
    uint64_t named = delivery->named_block;
    if (delivery->named_block_is_missing)
        return decide(c, 5, STATUS_UNREADABLE,
                      arena_printf(c->arena, "an answer names block %" PRIu64 ", but %s", named,
                                   history_proves(history, named) ? "that block is not this call"
                                   : named < history->log_length
                                       ? "the archive starts above it"
                                       : "the log, certified after that answer, does not reach it"),
                      check_journal);
    if (delivery->names_block)
        return decide(c, 5, STATUS_NOT_YET,
                      arena_printf(c->arena,
                                   "an answer names block %" PRIu64
                                   ", which is newer than this export",
                                   named),
                      export_again);
    if (c->search->original_above_tip != NO_BLOCK)
        return decide(
            c, 5, STATUS_NOT_YET,
            arena_printf(c->arena,
                         "block %" PRIu64
                         " is this call, but lies above the certified tip, so it is not proven",
                         c->search->original_above_tip),
            export_again);
    if (c->search->floor <= history->log_length)
        return false;
    bool is_older = export_predates(c->stamp, c->rules, history);
    const char *reason = arena_printf(
        c->arena, "the call's floor, %" PRIu64 ", is above the log length, %" PRIu64 "%s",
        c->search->floor, history->log_length,
        is_older ? ": this export is older than the call"
                 : ", although the export is newer than the call's stamp");
    return decide(c, 5, is_older ? STATUS_NOT_YET : STATUS_UNREADABLE, reason,
                  is_older ? export_again : check_journal);
}

static bool rule_6_answered(Case *c) {
    return absent_if(c->delivery->all_refused, c, 6, "answered",
                     "no block is this call, and the ledger refused every send of it");
}

static bool rule_7_too_old(Case *c) {
    return absent_if(
        c->delivery->stamp_expired, c, 7, "too_old",
        "no block is this call, and the ledger has since refused its stamp as too old");
}

static bool rule_8_window_passed(Case *c) {
    return absent_if(HAS(c->rules->window) && window_has_passed(c, c->rules->window.value), c, 8,
                     "window_passed", "no block is this call, and its window has passed");
}

static bool rule_9_ingress_expired(Case *c) {
    TimeField expiry = c->delivery->last_expiry;
    TimeField now = c->verdict.clock.at;
    return absent_if(HAS(expiry) && HAS(now) && now.value > expiry.value, c, 9, "ingress_expired",
                     "no block is this call, and every send of it has expired");
}

static bool rule_10_still_open(Case *c) {
    if (!HAS(c->rules->window)) {
        c->verdict.needs_profile = window_has_passed(c, DEFAULT_WINDOW);
        return decide(
            c, 10, STATUS_NOT_YET,
            "no block is this call so far, and no window is known after which it could not execute",
            "Give --profile, or the ledger's --window.");
    }
    TimeText after = time_text(time_plus(
        time_plus(time_plus(c->stamp, c->rules->window.value), c->rules->margin), SECOND));
    return decide(c, 10, STATUS_NOT_YET, "no block is this call so far, but it can still execute",
                  arena_printf(c->arena, "Export again after %s.", after.text));
}

static Clock clock_of(const History *history, uint64_t margin) {
    Clock clock = {history->certified_time, false};
    clock.at.value = time_minus(clock.at.value, margin);
    if (HAS(history->tip_time) && (!HAS(clock.at) || history->tip_time.value > clock.at.value))
        return (Clock){history->tip_time, true};
    return clock;
}

Verdict verdict_of(const Matcher *matcher, const Search *search, const Delivery *delivery,
                   const History *history, Arena *arena) {
    static bool (*const rules[])(Case *) = {
        rule_2_original,          rule_3_suspect,         rule_4_coverage,
        rule_5_beyond_the_export, rule_6_answered,        rule_7_too_old,
        rule_8_window_passed,     rule_9_ingress_expired, rule_10_still_open,
    };
    Case c = {matcher,
              &matcher->rules,
              search,
              delivery,
              history,
              arena,
              search->expected.stamp.value,
              {.clock = clock_of(history, matcher->rules.margin)}};
    for (size_t i = 0; !rules[i](&c);) /* the last always applies */
        i++;
    Verdict verdict = c.verdict;
    /* Whatever rule decided, the four that close a call say whether it is closed. */
    verdict.can_still_land = status_is_ambiguous(verdict.status) &&
                             !(rule_6_answered(&c) || rule_7_too_old(&c) ||
                               rule_8_window_passed(&c) || rule_9_ingress_expired(&c));
    verdict.can_still_land |= verdict.status == STATUS_NOT_YET;
    verdict.relies_on_floor &= verdict.status == STATUS_ABSENT;
    if (verdict.status == STATUS_NOT_YET && HAS(c.rules->window))
        verdict.open_until = time_field(time_plus(c.stamp, c.rules->window.value));
    if (verdict.status != STATUS_NOT_YET && verdict.status != STATUS_ABSENT)
        verdict.clock = (Clock){0};
    return verdict;
}

Verdict verdict_unsearchable(const char *reason, const char *remedy) {
    return (Verdict){.status = STATUS_UNREADABLE, .rule = 1, .reason = reason, .remedy = remedy};
}

bool call_is_unsearchable(const Call *call, Verdict *out) {
    if (call->method == METHOD_UNMAPPED)
        *out = verdict_unsearchable(
            "the method is not icrc1_transfer, icrc2_approve or icrc2_transfer_from, so the block "
            "that it would leave is not known",
            "Find out by other means whether it executed, and put that on record with settle.");
    else if (!HAS(call->asked.stamp))
        *out = verdict_unsearchable(
            "the call has no created_at_time, so no block can be told to "
            "be this call, and it has no deadline",
            "Look for it in the ledger by hand, and put the result on record with settle.");
    return call->method == METHOD_UNMAPPED || !HAS(call->asked.stamp);
}

const char *status_name(Status status) {
    static const char *const names[] = {"unreadable", "not_yet", "found", "absent"};
    return names[status];
}
