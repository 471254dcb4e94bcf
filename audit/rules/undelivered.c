#include "audit/rules/undelivered.h"

#define CYCLES_FEE nat_of(100000000)

Nat cycles_refundable(Nat burned) {
    return nat_compare(burned, CYCLES_FEE) > 0 ? nat_subtract(burned, CYCLES_FEE, lasting())
                                               : nat_of(0);
}

/* The cycles ledger answers Ok only once the cycles have arrived. Duplicate does not say that. */
static const Send *answered_ok(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (send->outcome == OUTCOME_SUCCESS && strcmp(send->outcome_name, "Ok") == 0)
            return send;
    return NULL;
}

static TimeField arrived_at(const Intent *intent) {
    const Send *ok = answered_ok(intent);
    return ok ? ok->answered_at : (TimeField){0};
}

/* A refund close to an Ok still counts, since some clients log a Duplicate as that. */
bool refund_could_be_for(const Intent *intent, Nat amount, uint64_t time, const Rules *rules) {
    TimeField arrived = arrived_at(intent);
    if (call_undone_by(&intent->call) == UNDONE_BY_MINTER) /* it names the burn */
        return true;
    if (HAS(arrived) && time > time_plus(arrived.value, rules->margin))
        return false;
    return nat_compare(amount, cycles_refundable(call_asked(&intent->call).amount.value)) <= 0;
}

/* The ledger refunds a withdrawal before it answers. A creation may get no refund at all. */
TimeField refund_is_due_by(const Intent *intent, const Rules *rules, const History *history) {
    if (call_undone_by(&intent->call) != UNDONE_BY_CYCLES_REFUND || !HAS(intent->call.asked.stamp))
        return (TimeField){0};
    FOR_EACH (send, intent->sends) {
        if (!names_failed_delivery(bytes_of_text(send->outcome_name)))
            continue;
        bool is_dated = HAS(send->answered_at);
        TimeField ended = is_dated ? send->answered_at : time_field(call_flight(intent, rules).to);
        if (answer_is_covered(ended, rules, history))
            return time_field(is_dated ? time_plus(ended.value, rules->margin) : UINT64_MAX);
    }
    return (TimeField){0};
}

Arrival arrival_without_refund(const Intent *intent, uint64_t burned_at, const Rules *rules,
                               const History *history) {
    uint64_t exported = max_u64(history->certified_time.value, history->tip_time.value);
    if (call_undone_by(&intent->call) == UNDONE_BY_MINTER)
        return ARRIVAL_UNDOUBTED;
    if (intent_was_told_of_failure(intent))
        return ARRIVAL_FAILED;
    if (intent->caveats.says_failure && !answered_ok(intent))
        return ARRIVAL_DOUBTED;
    return !HAS(arrived_at(intent)) && exported < time_plus(burned_at, rules->margin)
               ? ARRIVAL_UNDER_WAY
               : ARRIVAL_UNDOUBTED;
}
