#include "audit/rules/fate.h"

/* A person's word that a call failed holds only once the call cannot land any more, and while no
 * block looks like it. */
static bool failure_holds(const Verdict *verdict, const SettlementRecord *record) {
    bool was_closed = record->checked && verdict->status == STATUS_UNREADABLE;
    return !verdict->lookalike && !verdict->is_above_tip &&
           (was_closed || !verdict->can_still_land);
}

Fate fate_of(const Intent *intent, const Verdict *verdict, const SettlementRecord *settlement) {
    if (settlement && settlement->ruling == RULING_SUCCEEDED)
        return FATE_EXECUTED;
    if (verdict->status == STATUS_ABSENT || (intent_is_unsent(intent) && !verdict->lookalike))
        return FATE_NOT_EXECUTED;
    if (settlement)
        return failure_holds(verdict, settlement) ? FATE_NOT_EXECUTED : FATE_UNKNOWN;
    return verdict->status == STATUS_FOUND ? FATE_EXECUTED : FATE_UNKNOWN;
}

bool only_waits(const Facts *call) {
    const Verdict *verdict = &call->verdict;
    return verdict->status == STATUS_NOT_YET ||
           (call->execution.is_settled && verdict->can_still_land && call->ledger->archive &&
            !verdict->lookalike);
}

bool still_disagrees(const Facts *call) {
    return call->entry.disagreement &&
           (!call->execution.is_settled || call->records->settlement->is_proof);
}

static bool is_kept(const Facts *paid) {
    const Recoveries *recoveries = paid->undoing.recoveries;
    if (!recoveries || (!recoveries->executed && !recoveries->open))
        return true;
    /* Of several executions, all but one are owed back. */
    return paid->execution.count > 1 && nat_compare(recoveries->returned, recoveries->owed) <= 0;
}

Attempts attempts_summed(const Payment *payment) {
    Attempts attempts = {0};
    for (size_t i = 0; i < payment->count; i++) {
        const Facts *attempt = payment->attempts[i];
        Fate fate = attempt->execution.fate;
        if (fate == FATE_UNKNOWN && (!attempts.open || only_waits(attempts.open)))
            attempts.open = attempt;
        if (fate != FATE_EXECUTED || attempt->execution.refund_is_certain)
            continue;
        if (!is_kept(attempt) || attempt->execution.arrival)
            attempts.undone = attempt;
        else if (!attempts.paid || attempts.paid->execution.shares_block)
            attempts.paid = attempt;
    }
    return attempts;
}

uint64_t key_is_spent_after(const Facts *attempt) {
    uint64_t executed = max_u64(attempt->execution.time, intent_time(attempt->intent).value);
    if (attempt->execution.fate != FATE_EXECUTED || did_not_deliver(attempt))
        return UINT64_MAX;
    const Ledger *archive = attempt->ledger->archive;
    uint64_t spent = time_plus(executed, archive ? archive->rules.look_back : DEFAULT_LOOK_BACK);
    FOR_EACH (send, attempt->intent->sends)
        if (send->outcome == OUTCOME_SUCCESS)
            spent = min_u64(spent, HAS(send->answered_at) ? send->answered_at.value : executed);
    return spent;
}
