#include "audit/rules/undelivered.h"

#define CYCLES_FEE nat_of(100000000)

Nat cycles_refundable(Nat burned) {
    return nat_compare(burned, CYCLES_FEE) > 0 ? nat_subtract(burned, CYCLES_FEE, lasting())
                                               : nat_of(0);
}

/* The cycles ledger answers Ok only once the cycles have arrived. Duplicate does not say that. */
static TimeField arrived_at(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (send->outcome == OUTCOME_SUCCESS && strcmp(send->outcome_name, "Ok") == 0)
            return send->answered_at;
    return (TimeField){0};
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

Arrival arrival_without_refund(const Intent *intent, uint64_t burned_at, const Rules *rules,
                               const History *history) {
    uint64_t exported = max_u64(history->certified_time.value, history->tip_time.value);
    if (call_undone_by(&intent->call) == UNDONE_BY_MINTER)
        return ARRIVAL_UNDOUBTED;
    if (intent_was_told_of_failure(intent))
        return ARRIVAL_FAILED;
    return !HAS(arrived_at(intent)) && exported < time_plus(burned_at, rules->margin)
               ? ARRIVAL_UNDER_WAY
               : ARRIVAL_UNDOUBTED;
}
