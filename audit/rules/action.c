#include "audit/rules/action.h"

#include "audit/rules/fate.h"
#include "audit/rules/resend.h"

static Judgement held_back(const Facts *call, Doubt doubt) {
    return (Judgement){call, doubt.may_pass ? ACTION_WAIT : ACTION_ASK, doubt};
}

/* The payment is made, but something about this call may still need a person. */
static Doubt doubt_beside_done(const Facts *call) {
    const Resembling *resembling = call->resembling;
    if (call->execution.fate == FATE_UNKNOWN)
        return doubt_of_resend(call);
    if (call->execution.record_is_contradicted)
        return doubt_about(DOUBT_RECORD_CONTRADICTED, NULL);
    if (resembling->block != NO_BLOCK)
        return (Doubt){DOUBT_PAID_AGAIN, .may_pass = resembling->is_above_tip};
    return still_disagrees(call) ? doubt_about(DOUBT_ENTRY_DISAGREES, NULL) : NO_DOUBT;
}

/* Under a key in conflict, or as one part of a refund, a second call may be a second payment. */
static bool done_passes_to(const Facts *call) {
    const Facts *undoes = call->undoing.undoes;
    return !doubt_of_key(call).kind && (!undoes || undoes->undoing.recoveries->is_whole);
}

/* Whoever sends the row later would pay twice, if another attempt has paid. */
static Doubt doubt_of_unsent(const Facts *call) {
    const Payment *payment = call->payment;
    const Attempts *attempts = &payment->summed;
    if (payment->reuse)
        return doubt_of_key(call);
    if (attempts->open)
        return (Doubt){DOUBT_ATTEMPT_OPEN, only_waits(attempts->open), attempts->open};
    return attempts->resembled ? doubt_about(DOUBT_ATTEMPT_IN_DOUBT, attempts->resembled)
                               : NO_DOUBT;
}

static Doubt doubt_of_arrival(const Facts *call) {
    static const Doubt doubts[] = {[ARRIVAL_UNDER_WAY] = {DOUBT_UNDER_WAY, .may_pass = true},
                                   [ARRIVAL_DOUBTED] = {.kind = DOUBT_ROW_SAYS_FAILURE},
                                   [ARRIVAL_FAILED] = {.kind = DOUBT_DELIVERY_FAILED},
                                   [ARRIVAL_REIMBURSED] = {.kind = DOUBT_REIMBURSED}};
    const Facts *latest = latest_attempt(call->payment);
    if (call->execution.refund_is_certain && latest->execution.fate != FATE_EXECUTED)
        return doubt_about(DOUBT_REIMBURSED_AND_RETRIED, latest);
    return doubts[call->execution.arrival];
}

/* The first rule that applies decides. */
Judgement judgement_of(const Facts *call) {
    const Facts *paid = call->payment->summed.paid;
    Fate fate = call->execution.fate;

    /* 1: its only block is another payment's too. */
    if (call->execution.shares_block && (!paid || paid == call))
        return held_back(call, doubt_about(DOUBT_BLOCK_SHARED, call->execution.rival));
    if (paid && paid->execution.shares_block)
        return held_back(call, doubt_about(DOUBT_ATTEMPT_SHARES_BLOCK, paid));

    /* 2: it executed, or another attempt did, and nothing says that it did not deliver; or a
     * person has accepted that it came back. */
    if ((fate == FATE_EXECUTED && !call->execution.arrival) || (paid && done_passes_to(call)))
        return (Judgement){call, ACTION_DONE, doubt_beside_done(call)};
    if (call->execution.refund_is_accepted)
        return (Judgement){call, ACTION_DONE, doubt_beside_done(call)};
    if (call->execution.arrival)
        return held_back(call, doubt_of_arrival(call));

    /* 3: it was never sent, and nothing says otherwise. */
    if (intent_is_unsent(call->intent) && fate == FATE_NOT_EXECUTED) {
        Doubt doubt = doubt_of_unsent(call);
        return doubt.kind ? held_back(call, doubt) : (Judgement){call, ACTION_UNSENT, NO_DOUBT};
    }

    /* 4: it meets all eight conditions. 5: it does not. */
    Doubt doubt = doubt_of_resend(call);
    return doubt.kind ? held_back(call, doubt) : (Judgement){call, ACTION_RESEND, NO_DOUBT};
}
