#include "audit/match/verdict.h"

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

static bool has_passed(const Case *c, uint64_t time) {
    TimeField now = clock_of(c).at;
    return HAS(now) && now.value > time;
}

static bool starts_before_stamp(const Case *c) {
    TimeField earliest = c->rules->profile->backdates_unstamped_blocks
                             ? c->history->earliest_stamped_time
                             : c->history->earliest_time;
    uint64_t drift = has_stamp(c) ? FUTURE_DRIFT : 0;
    return HAS(earliest) &&
           time_plus(time_plus(earliest.value, drift), c->rules->margin) < stamp_of(c);
}

/* Whether the archive reaches back far enough, whatever the journal says of the floor. */
static bool starts_early(const Case *c) {
    return (c->history->first_proven == 0 && !c->history->ids_may_be_higher) ||
           ((c->rules->profile->is_named || !has_stamp(c)) && starts_before_stamp(c));
}

static bool relies_on_floor(const Case *c) {
    return !starts_early(c) ||
           (c->matcher->saw_opaque && c->matcher->first_opaque < c->search->floor);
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
    if (!c->search)
        return c->ledger ? GROUND_NO_ARCHIVE : GROUND_NO_STAMP;
    return GROUND_NONE;
}

static Ground has_an_original(const Case *c) {
    bool is_proven =
        c->search->originals.count && history_proves(c->history, c->search->originals.items[0]);
    return is_proven ? GROUND_ORIGINAL : GROUND_NONE;
}

static Ground has_a_lookalike(const Case *c) {
    return c->search->suspect ? GROUND_SUSPECT : GROUND_NONE;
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
    return starts_early(c) || history->first_proven <= c->search->floor ? GROUND_NONE
                                                                        : GROUND_STARTS_ABOVE_FLOOR;
}

static Ground lies_beyond_the_export(const Case *c) {
    if (c->delivery.named_block_is_missing)
        return GROUND_ANSWER_IS_WRONG;
    if (c->delivery.names_block)
        return GROUND_ANSWER_IS_NEWER;
    if (c->search->original_above_tip != NO_BLOCK)
        return GROUND_ORIGINAL_ABOVE_TIP;
    if (c->search->floor <= c->history->log_length)
        return GROUND_NONE;
    return export_predates(stamp_of(c), c->rules, c->history) ? GROUND_FLOOR_IS_NEWER
                                                              : GROUND_FLOOR_IS_WRONG;
}

static Ground every_send_was_refused(const Case *c) {
    return c->delivery.all_refused ? GROUND_REFUSED : GROUND_NONE;
}

static Ground stamp_was_refused_as_too_old(const Case *c) {
    return c->delivery.stamp_expired ? GROUND_TOO_OLD : GROUND_NONE;
}

static Ground window_has_passed(const Case *c) {
    bool has_window = has_stamp(c) && matcher_trusts_window(c->matcher);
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
    return matcher_trusts_window(c->matcher) ? GROUND_WINDOW_OPEN : GROUND_WINDOW_CONTRADICTED;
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

/* Whatever rule decided, these four say whether the call can still execute. */
static bool is_closed(const Case *c) {
    return every_send_was_refused(c) || stamp_was_refused_as_too_old(c) || window_has_passed(c) ||
           every_send_has_expired(c);
}

static bool needs_profile(const Case *c, Ground ground) {
    bool would_be_covered = ground == GROUND_STARTS_ABOVE_FLOOR && !c->rules->profile->is_named &&
                            starts_before_stamp(c);
    return (ground == GROUND_NO_WINDOW || would_be_covered) &&
           has_passed(c, time_plus(stamp_of(c), DEFAULT_WINDOW));
}

/* A call without a deadline could land for ever, so there a person's word has to be taken. */
static bool can_still_land(const Case *c) {
    return !is_closed(c) && (has_stamp(c) || HAS(c->delivery.deadline) || c->delivery.may_land);
}

static TimeField open_until(const Case *c) {
    TimeField sends = has_stamp(c) ? c->delivery.lifetime_end : c->delivery.deadline;
    if (!has_stamp(c) || !matcher_trusts_window(c->matcher))
        return sends;
    uint64_t window_end = time_plus(stamp_of(c), c->rules->window.value);
    return time_field(HAS(sends) ? min_size(sends.value, window_end) : window_end);
}

static void add_particulars(const Case *c, Verdict *verdict) {
    Status status = verdict->status;
    if (verdict->ground == GROUND_SUSPECT)
        verdict->suspect = c->search->suspect;
    else if (status != STATUS_FOUND)
        *(is_not_covered(c) ? &verdict->lacks_coverage : &verdict->rests_on_coverage) = true;
    verdict->can_still_land = status == STATUS_NOT_YET || can_still_land(c);
    verdict->relies_on_floor = status == STATUS_ABSENT && relies_on_floor(c);
    verdict->needs_profile = needs_profile(c, verdict->ground);
    if (status == STATUS_NOT_YET || status == STATUS_ABSENT)
        verdict->clock = clock_of(c);
    if (status == STATUS_NOT_YET)
        verdict->open_until = open_until(c);
    if (!verdict->remedy && HAS(verdict->open_until))
        verdict->remedy = lasting_printf(
            "Export again after %s.",
            time_text(time_plus(verdict->open_until.value, time_plus(c->rules->margin, SECOND)))
                .text);
}

Verdict verdict_of(const Case *c) {
    Ground ground = GROUND_NONE;
    unsigned tried = 0;
    while (!ground)
        ground = rules_in_order[tried++](c);
    Verdict verdict = verdict_on_ground(c, ground);
    verdict.ground = ground;
    verdict.rule = tried;
    if (c->search)
        add_particulars(c, &verdict);
    return verdict;
}
