#include "audit/rules/status.h"

static bool has_stamp(const Case *c) {
    return HAS(c->call->asked.stamp);
}

/* For a call that has none, its first sending stands in, or else 0. */
static uint64_t stamp_of(const Case *c) {
    return has_stamp(c) ? c->call->asked.stamp.value : c->delivery.first_sent.value;
}

/* A lower bound on the ledger's time when the tip was certified. */
static Clock clock_of(const Case *c) {
    const History *history = c->history;
    Clock clock = {history->certified_time, false};
    clock.at.value = time_minus(clock.at.value, c->rules->margin);
    if (HAS(history->tip_time) && (!HAS(clock.at) || history->tip_time.value > clock.at.value))
        return (Clock){history->tip_time, true};
    return clock;
}

/* A missing clock reads 0, which is past nothing. */
static bool has_passed(const Case *c, uint64_t time) {
    return clock_of(c).at.value > time;
}

bool window_is_trusted(const Rules *rules, Latecomer latecomer) {
    return HAS(rules->window) && latecomer.delay <= rules->window.value;
}

static bool trusts_window(const Case *c) {
    return window_is_trusted(c->rules, c->blocks->latecomer);
}

bool stamps_are_in_doubt(const Rules *rules, const History *history) {
    return rules->records_stamps && !history->shows_stamps;
}

static bool starts_at_block_0(const History *history) {
    return history->first_proven == 0 && !history->ids_may_be_higher;
}

static bool has_block_before(const Rules *rules, const History *history, uint64_t time) {
    TimeField earliest = rules->profile->backdates_unstamped_blocks ? history->earliest_stamped_time
                                                                    : history->earliest_time;
    return HAS(earliest) && earliest.value < time;
}

bool archive_reaches_back(const Rules *rules, const History *history, uint64_t time) {
    return starts_at_block_0(history) || has_block_before(rules, history, time);
}

static bool starts_before_stamp(const Case *c) {
    uint64_t drift = has_stamp(c) ? FUTURE_DRIFT : 0;
    return has_block_before(c->rules, c->history,
                            time_minus(time_minus(stamp_of(c), drift), c->rules->margin));
}

/* Whether the archive reaches back far enough, whatever the journal says of the floor. */
static bool starts_early(const Case *c) {
    return starts_at_block_0(c->history) ||
           ((c->rules->profile->is_named || !has_stamp(c)) && starts_before_stamp(c));
}

static bool relies_on_floor(const Case *c) {
    return !starts_early(c) || c->blocks->first_opaque < c->blocks->floor;
}

static bool starts_after_the_call(const Case *c) {
    uint64_t time = stamp_of(c) ? stamp_of(c) : c->delivery.last_seen.value;
    return time && c->history->genesis_time.value > time_plus(time, c->rules->margin);
}

static Ground cannot_be_looked_for(const Case *c) {
    if (c->fault)
        return GROUND_FAULTY_ENTRY;
    if (!c->call->method)
        return GROUND_UNMAPPED_METHOD;
    if (!c->blocks)
        return c->ledger ? GROUND_NO_ARCHIVE : GROUND_NO_STAMP;
    return GROUND_NONE;
}

static Ground has_an_original(const Case *c) {
    return history_proves(c->history, c->blocks->original) ? GROUND_ORIGINAL : GROUND_NONE;
}

static Ground has_a_lookalike(const Case *c) {
    return c->blocks->lookalike ? GROUND_LOOKALIKE : GROUND_NONE;
}

static Ground is_not_covered(const Case *c) {
    const History *history = c->history;
    if (history->defect)
        return GROUND_UNVERIFIED;
    if (starts_after_the_call(c))
        return GROUND_LATE_GENESIS;
    if (history->genesis_time.state == FIELD_UNREADABLE)
        return GROUND_UNDATED_GENESIS;
    if (history->ids_may_be_higher && relies_on_floor(c))
        return GROUND_IDS_IN_DOUBT;
    return starts_early(c) || history->first_proven <= c->blocks->floor ? GROUND_NONE
                                                                        : GROUND_STARTS_ABOVE_FLOOR;
}

static Ground lies_beyond_the_export(const Case *c) {
    if (c->delivery.should_show)
        return GROUND_ANSWER_IS_WRONG;
    if (c->delivery.says_paid)
        return GROUND_ANSWER_IS_NEWER;
    if (c->blocks->original_above_tip != NO_BLOCK)
        return GROUND_ORIGINAL_ABOVE_TIP;
    if (c->blocks->floor <= c->history->log_length)
        return GROUND_NONE;
    return export_predates(stamp_of(c), c->rules, c->history) ? GROUND_FLOOR_IS_NEWER
                                                              : GROUND_FLOOR_IS_WRONG;
}

static Ground every_send_was_refused(const Case *c) {
    if (c->delivery.never_sent)
        return GROUND_NEVER_SENT;
    return c->delivery.all_refused ? GROUND_REFUSED : GROUND_NONE;
}

static Ground stamp_was_refused_as_too_old(const Case *c) {
    return c->delivery.stamp_expired ? GROUND_TOO_OLD : GROUND_NONE;
}

static Ground window_has_passed(const Case *c) {
    bool has_window = has_stamp(c) && trusts_window(c);
    return has_window && has_passed(c, time_plus(stamp_of(c), c->rules->window.value))
               ? GROUND_WINDOW_PASSED
               : GROUND_NONE;
}

static Ground every_send_has_expired(const Case *c) {
    TimeField expiry = c->delivery.last_expiry;
    TimeField lifetime = c->delivery.lifetime_end;
    if (HAS(expiry) && has_passed(c, expiry.value))
        return GROUND_INGRESS_EXPIRED;
    return HAS(lifetime) && has_passed(c, lifetime.value) ? GROUND_LIFETIME_PASSED : GROUND_NONE;
}

static Ground is_still_open(const Case *c) {
    if (!has_stamp(c))
        return HAS(c->delivery.deadline) ? GROUND_SENDS_OPEN : GROUND_NEVER_CLOSES;
    if (!HAS(c->rules->window))
        return GROUND_NO_WINDOW;
    return trusts_window(c) ? GROUND_WINDOW_OPEN : GROUND_WINDOW_CONTRADICTED;
}

static Ground (*const rules_in_order[])(const Case *) = {
    cannot_be_looked_for,         /* 1 */
    has_an_original,              /* 2 */
    has_a_lookalike,              /* 3 */
    is_not_covered,               /* 4 */
    lies_beyond_the_export,       /* 5 */
    every_send_was_refused,       /* 6 */
    stamp_was_refused_as_too_old, /* 7 */
    window_has_passed,            /* 8 */
    every_send_has_expired,       /* 9 */
    is_still_open,                /* 10: it always applies */
};

static const Status status_on[] = {
    [GROUND_ORIGINAL] = STATUS_FOUND,
    [GROUND_ANSWER_IS_NEWER] = STATUS_NOT_YET,
    [GROUND_ORIGINAL_ABOVE_TIP] = STATUS_NOT_YET,
    [GROUND_FLOOR_IS_NEWER] = STATUS_NOT_YET,
    [GROUND_NEVER_SENT] = STATUS_ABSENT,
    [GROUND_REFUSED] = STATUS_ABSENT,
    [GROUND_TOO_OLD] = STATUS_ABSENT,
    [GROUND_WINDOW_PASSED] = STATUS_ABSENT,
    [GROUND_INGRESS_EXPIRED] = STATUS_ABSENT,
    [GROUND_LIFETIME_PASSED] = STATUS_ABSENT,
    [GROUND_SENDS_OPEN] = STATUS_NOT_YET,
    [GROUND_WINDOW_CONTRADICTED] = STATUS_NOT_YET,
    [GROUND_NO_WINDOW] = STATUS_NOT_YET,
    [GROUND_WINDOW_OPEN] = STATUS_NOT_YET,
};

/* Whatever rule decided, these say whether the call can still execute. */
static bool is_closed(const Case *c) {
    return c->delivery.all_answered || every_send_was_refused(c) ||
           stamp_was_refused_as_too_old(c) || window_has_passed(c) || every_send_has_expired(c);
}

static bool needs_profile(const Case *c, Ground ground) {
    /* Only `generic` holds an archive that starts before the stamp to the floor. */
    bool would_be_covered = ground == GROUND_STARTS_ABOVE_FLOOR && starts_before_stamp(c);
    return (ground == GROUND_NO_WINDOW || would_be_covered) &&
           has_passed(c, time_plus(stamp_of(c), DEFAULT_WINDOW));
}

/* A call without a deadline could land for ever, so there a person's word has to be taken. */
static bool can_still_land(const Case *c) {
    return !is_closed(c) && (has_stamp(c) || HAS(c->delivery.deadline) || c->delivery.may_land);
}

static TimeField open_until(const Case *c) {
    TimeField sends = has_stamp(c) ? c->delivery.lifetime_end : c->delivery.deadline;
    if (!has_stamp(c) || !trusts_window(c))
        return sends;
    uint64_t window_end = time_plus(stamp_of(c), c->rules->window.value);
    return time_field(HAS(sends) ? min_u64(sends.value, window_end) : window_end);
}

static void add_particulars(const Case *c, Verdict *verdict) {
    Status status = verdict->status;
    if (status == STATUS_FOUND)
        verdict->block = c->blocks->original;
    else if (verdict->ground == GROUND_LOOKALIKE)
        verdict->lookalike = c->blocks->lookalike;
    else if (is_not_covered(c))
        verdict->lacks_coverage = true;
    else
        verdict->rests_on_coverage = true;
    verdict->is_above_tip = c->blocks->original_above_tip != NO_BLOCK;
    verdict->can_still_land = status == STATUS_NOT_YET || can_still_land(c);
    verdict->relies_on_floor = status == STATUS_ABSENT && relies_on_floor(c);
    verdict->needs_profile = needs_profile(c, verdict->ground);
    if (status == STATUS_NOT_YET || status == STATUS_ABSENT)
        verdict->clock = clock_of(c);
    if (status == STATUS_NOT_YET)
        verdict->open_until = open_until(c);
}

Verdict verdict_of(const Case *c) {
    Ground ground = GROUND_NONE;
    unsigned tried = 0;
    while (!ground)
        ground = rules_in_order[tried++](c);
    Verdict verdict = {status_on[ground], ground, .rule = tried};
    if (c->blocks)
        add_particulars(c, &verdict);
    else
        verdict.can_still_land = c->delivery.may_land;
    return verdict;
}
