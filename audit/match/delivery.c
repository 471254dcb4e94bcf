#include "audit/match/delivery.h"

/* Only for a covered answer were the blocks read after it. */
static bool is_covered(TimeField answered_at, const Rules *rules, const History *history) {
    return HAS(answered_at) && HAS(history->certified_time) &&
           time_plus(answered_at.value, rules->margin) <= history->certified_time.value;
}

/* A TooOld on a fresh stamp says that the ledger's clock or rules are off, not that time ran out.
 */
static bool shows_stamp_expired(const Send *send, uint64_t stamp, const Rules *rules,
                                const History *history) {
    uint64_t window = HAS(rules->window) ? rules->window.value : DAY;
    return strcmp(send->outcome_name, "TooOld") == 0 &&
           is_covered(send->answered_at, rules, history) &&
           send->answered_at.value >= time_plus(stamp, window / 2);
}

/* An ingress expiry bounds only a call sent straight to a ledger that executes it at once. */
static TimeField last_expiry(const Intent *intent, const Rules *rules, const History *history) {
    TimeField none = {0};
    TimeField last = none;
    if (!rules->profile->executes_in_first_message ||
        !principal_is_self_authenticating(&intent->call.caller))
        return none;
    FOR_EACH (send, intent->sends) {
        bool is_unknown = send->outcome == OUTCOME_UNKNOWN;
        bool is_answered = !is_unknown || HAS(send->answered_at);
        if ((is_unknown && !HAS(send->ingress_expiry)) ||
            (is_answered && !is_covered(send->answered_at, rules, history)))
            return none;
        if (is_unknown && send->ingress_expiry.value > last.value)
            last = send->ingress_expiry;
    }
    return last;
}

Delivery delivery_of(const Intent *intent, const Rules *rules, const History *history) {
    TimeField stamp = intent->call.asked.stamp;
    Delivery delivery = {.all_refused = true, .last_expiry = last_expiry(intent, rules, history)};
    FOR_EACH (send, intent->sends) {
        TimeField answered_at = HAS(send->answered_at) ? send->answered_at : stamp;
        delivery.all_refused &=
            send->outcome == OUTCOME_REFUSAL && is_covered(answered_at, rules, history);
        delivery.stamp_expired |= shows_stamp_expired(send, stamp.value, rules, history);
        if (send->block != NO_BLOCK && !delivery.named_block_is_missing) {
            delivery.names_block = true;
            delivery.named_block = send->block;
            delivery.named_block_is_missing =
                send->block < history->log_length || is_covered(send->answered_at, rules, history);
        }
    }
    return delivery;
}
