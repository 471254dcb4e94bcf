#include "audit/rules/delivery.h"

/* How long after its last send or answer a call without an end counts as in flight. */
#define FLIGHT_WITHOUT_END (10 * MINUTE)

bool answer_is_covered(TimeField answered_at, const Rules *rules, const History *history) {
    return HAS(answered_at) && HAS(history->certified_time) &&
           time_plus(answered_at.value, rules->margin) <= history->certified_time.value;
}

/* A TooOld on a fresh stamp says that the ledger's clock or rules are off, not that time ran out.
 */
static bool shows_stamp_expired(const Send *send, uint64_t stamp, const Rules *rules,
                                const History *history) {
    uint64_t window = HAS(rules->window) ? rules->window.value : DAY;
    return send->is_too_old && answer_is_covered(send->answered_at, rules, history) &&
           send->answered_at.value >= time_plus(stamp, window / 2);
}

/* An ingress expiry bounds only a call sent straight to a ledger that executes it at once. */
static bool expiry_binds(const Intent *intent, const Rules *rules) {
    return rules->profile->executes_in_first_message && !call_may_await(&intent->call) &&
           principal_is_self_authenticating(&intent->call.caller);
}

static TimeField last_expiry(const Intent *intent, const Rules *rules, const History *history) {
    TimeField none = {0};
    TimeField last = none;
    if (!expiry_binds(intent, rules))
        return none;
    FOR_EACH (send, intent->sends) {
        bool is_unknown = send->outcome == OUTCOME_UNKNOWN;
        bool is_answered = !is_unknown || HAS(send->answered_at);
        if ((is_unknown && !HAS(send->ingress_expiry)) ||
            (is_answered && !answer_is_covered(send->answered_at, rules, history)))
            return none;
        if (is_unknown && send->ingress_expiry.value > last.value)
            last = send->ingress_expiry;
    }
    return last;
}

/* When the ledger answered. Its stamp, or else its sending, stands in for an undated answer. */
static TimeField answer_time(const Send *send, const Intent *intent) {
    TimeField stamp = intent->call.asked.stamp;
    if (HAS(send->answered_at))
        return send->answered_at;
    return HAS(stamp) ? stamp : send->sent_at;
}

static TimeField send_deadline(const Send *send, const Intent *intent, const Rules *rules) {
    uint64_t ended = max_u64(send->sent_at.value, send->answered_at.value);
    if (send->outcome != OUTCOME_UNKNOWN)
        return answer_time(send, intent);
    if (HAS(rules->send_lifetime) && ended)
        return time_field(
            max_u64(time_plus(ended, rules->send_lifetime.value), send->ingress_expiry.value));
    return expiry_binds(intent, rules) ? send->ingress_expiry : (TimeField){0};
}

static TimeField last_deadline(const Intent *intent, const Rules *rules) {
    TimeField last = {0};
    FOR_EACH (send, intent->sends) {
        TimeField deadline = send_deadline(send, intent, rules);
        if (!HAS(deadline))
            return deadline;
        last = time_field(max_u64(last.value, deadline.value));
    }
    return last;
}

TimeField call_end(const Intent *intent, const Rules *rules) {
    TimeField last = last_deadline(intent, rules);
    return HAS(last) ? time_field(time_plus(last.value, rules->margin)) : last;
}

/* A success that is not dated ends nothing, for it came at some time after its sending. */
static bool has_undated_success(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (send->outcome == OUTCOME_SUCCESS && !HAS(send->answered_at))
            return true;
    return false;
}

Span call_flight(const Intent *intent, const Rules *rules) {
    TimeField start = intent_time(intent);
    TimeField end = last_deadline(intent, rules);
    uint64_t last = max_u64(start.value, intent_known_sends(intent).last_time);
    if (!HAS(start))
        return ALL_TIME;
    if (!HAS(end) || has_undated_success(intent))
        last = time_plus(last, FLIGHT_WITHOUT_END);
    return (Span){time_minus(start.value, rules->margin),
                  time_plus(max_u64(last, end.value), rules->margin)};
}

static bool should_show(const Send *send, const Intent *intent, const Rules *rules,
                        const History *history) {
    TimeField answered = answer_time(send, intent);
    if (send->block == NO_BLOCK)
        return !HAS(answered) || answer_is_covered(answered, rules, history);
    return send->block < history->log_length ||
           answer_is_covered(send->answered_at, rules, history);
}

Delivery delivery_of(const Intent *intent, const Rules *rules, const History *history) {
    TimeField stamp = intent->call.asked.stamp;
    uint64_t last_seen = intent_known_sends(intent).last_time;
    Delivery delivery = {
        .never_sent = intent_is_unsent(intent),
        .all_answered = true,
        .last_expiry = last_expiry(intent, rules, history),
        .first_sent = intent_time(intent),
        .last_seen = last_seen ? time_field(last_seen) : (TimeField){0},
        .deadline = last_deadline(intent, rules),
        .may_land = unsearched_call_may_land(intent, rules, history),
    };
    if (HAS(rules->send_lifetime))
        delivery.lifetime_end = delivery.deadline;
    FOR_EACH (send, intent->sends) {
        delivery.all_answered &= send->outcome != OUTCOME_UNKNOWN &&
                                 answer_is_covered(answer_time(send, intent), rules, history);
        delivery.stamp_expired |=
            HAS(stamp) && shows_stamp_expired(send, stamp.value, rules, history);
        if (!delivery.should_show &&
            (send->outcome == OUTCOME_SUCCESS || send->block != NO_BLOCK)) {
            delivery.says_paid = true;
            delivery.named_block = send->block;
            delivery.should_show = should_show(send, intent, rules, history);
        }
    }
    delivery.all_refused = delivery.all_answered && fate_by_answers(intent) == FATE_NOT_EXECUTED;
    return delivery;
}

bool export_predates(uint64_t stamp, const Rules *rules, const History *history) {
    TimeField exported = HAS(history->certified_time) ? history->certified_time : history->tip_time;
    return HAS(exported) && exported.value <= time_plus(stamp, rules->margin);
}

uint64_t unknown_until(const Intent *intent, const Rules *rules) {
    const History hindsight = {.certified_time = time_field(UINT64_MAX)};
    uint64_t stamp = intent->call.asked.stamp.value;
    uint64_t until = HAS(rules->window) ? time_plus(stamp, rules->window.value) : UINT64_MAX;
    TimeField expiry = last_expiry(intent, rules, &hindsight);
    bool has_unknown = false;
    FOR_EACH (send, intent->sends) {
        has_unknown |= send->outcome == OUTCOME_UNKNOWN;
        if (send->outcome == OUTCOME_SUCCESS || shows_stamp_expired(send, stamp, rules, &hindsight))
            until = min_u64(until, send->answered_at.value);
    }
    TimeField deadline = last_deadline(intent, rules);
    if (!has_unknown) /* a sender that was answered is taken to have waited for it */
        return 0;
    if (HAS(rules->send_lifetime) && HAS(deadline))
        until = min_u64(until, deadline.value);
    return HAS(expiry) ? min_u64(until, expiry.value) : until;
}

/* The end of its window, or for a call without a stamp the latest expiry that any send has. */
static TimeField unsearched_deadline(const Intent *intent, const Rules *rules) {
    TimeField stamp = intent->call.asked.stamp;
    uint64_t window = rules && HAS(rules->window) ? rules->window.value : UINT64_MAX;
    TimeField latest = {0};
    if (HAS(stamp))
        return time_field(time_plus(stamp.value, window));
    FOR_EACH (send, intent->sends)
        if (HAS(send->ingress_expiry))
            latest = time_field(max_u64(latest.value, send->ingress_expiry.value));
    return latest;
}

bool unsearched_call_may_land(const Intent *intent, const Rules *rules, const History *history) {
    TimeField deadline = unsearched_deadline(intent, rules);
    return HAS(deadline) && !(rules && answer_is_covered(deadline, rules, history));
}
