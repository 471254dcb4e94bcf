/* From the status of each call to what to do about each payment. */
#include "audit/payments/steps.h"

/* One payment's attempts, summed up. */
typedef struct {
    const Judgement *paid;
    const Judgement *open; /* an unknown attempt: one that waiting cannot decide, if there is one */
    const Judgement *doubted;
    const Judgement *last;
} Payment;

typedef struct {
    Action action;
    const char *advice;
} Decision;

static bool only_waits(const Judgement *judgement) {
    return judgement->verdict.status == STATUS_NOT_YET ||
           (judgement_is_settled(judgement) && judgement->verdict.can_still_land &&
            judgement->search);
}

static Payment sum_up(Judgement *first) {
    Payment payment = {0};
    FOR_ATTEMPTS (attempt, first) {
        if (attempt->fate == FATE_EXECUTED && (!payment.paid || payment.paid->shares_block))
            payment.paid = attempt;
        if (attempt->fate == FATE_UNKNOWN && (!payment.open || only_waits(payment.open)))
            payment.open = attempt;
        if (attempt->doubt)
            payment.doubted = attempt;
        if (!payment.last ||
            attempt->intent->call.asked.stamp.value >= payment.last->intent->call.asked.stamp.value)
            payment.last = attempt;
    }
    return payment;
}

#define DECISION(action, ...) ((Decision){action, lasting_printf(__VA_ARGS__)})

static Decision hold_for(const Judgement *other, const char *relation) {
    bool waits = only_waits(other);
    return DECISION(waits ? ACTION_WAIT : ACTION_ASK, "Send nothing: %s, %s, %s.",
                    other->intent->id, relation, waits ? "can still execute" : "may have executed");
}

static Decision decide_not_executed(const Judgement *judgement, const Payment *payment,
                                    const char *general_doubt) {
    const Judgement *undoes = judgement->undoes;
    if (payment->open)
        return hold_for(payment->open, "another attempt at this payment");
    if (judgement != payment->last)
        return DECISION(ACTION_ASK,
                        "Send nothing for this attempt: the payment is decided at its latest, %s.",
                        payment->last->intent->id);
    if (payment->doubted)
        return DECISION(ACTION_ASK, "Send nothing: as to %s, another attempt at this payment, %s.",
                        payment->doubted->intent->id, payment->doubted->doubt);
    if (judgement->intent->recovers && !undoes)
        return DECISION(ACTION_ASK, "Send nothing: it undoes %s, which is not in the journal.",
                        judgement->intent->recovers);
    if (undoes && undoes->fate == FATE_UNKNOWN)
        return hold_for(undoes, "which it would undo");
    if (undoes &&
        (undoes->fate == FATE_NOT_EXECUTED || undoes->shares_block || undoes->is_contradicted))
        return DECISION(ACTION_ASK, "Send nothing: %s %s, so there may be nothing to undo.",
                        undoes->intent->id,
                        undoes->fate == FATE_EXECUTED ? "is in doubt" : "never executed");
    FOR_ATTEMPTS (recovery, judgement->first_recovery)
        if (recovery->fate != FATE_NOT_EXECUTED)
            return DECISION(
                ACTION_ASK, "Send nothing: it never executed, yet %s, sent to undo it, %s.",
                recovery->intent->id, recovery->fate == FATE_EXECUTED ? "did" : "may have");
    if (!general_doubt && judgement->ledger && judgement->ledger->proof.history.defect)
        general_doubt = "the archive is not verified";
    if (general_doubt)
        return DECISION(ACTION_ASK, "Send nothing: %s.", general_doubt);
    return (Decision){ACTION_RESEND, "Prepare the call anew, under a new stamp."};
}

static Decision decide(const Judgement *judgement, const Payment *payment,
                       const char *general_doubt) {
    const Judgement *paid = payment->paid;
    if (paid && paid->shares_block)
        return DECISION(ACTION_ASK,
                        "Send nothing: the block of %s is another payment's too, so one of the two "
                        "was never made.",
                        paid->intent->id);
    if (judgement->fate == FATE_EXECUTED)
        return (Decision){ACTION_DONE, "Never send it again."};
    if (paid)
        return DECISION(ACTION_DONE,
                        "Never send it again: %s, another attempt at this payment, executed.",
                        paid->intent->id);
    if (judgement->doubt)
        return DECISION(ACTION_ASK, "Send nothing: %s.", judgement->doubt);
    if (judgement->fate == FATE_NOT_EXECUTED)
        return decide_not_executed(judgement, payment, general_doubt);
    Action action = only_waits(judgement) ? ACTION_WAIT : ACTION_ASK;
    if (judgement_is_settled(judgement))
        return (Decision){action, "Send nothing: it is settled as failed, but the archive does not "
                                  "show that it can no longer land."};
    return DECISION(action, "Send nothing. %s", judgement->verdict.remedy);
}

/* The ledger's own answers count here too, unless the history speaks against them. */
static Fate believed_fate(const Judgement *judgement) {
    bool trusts_answers = judgement->fate == FATE_UNKNOWN && !judgement->answers_are_wrong &&
                          !judgement->verdict.suspect && !judgement->intent->fault;
    return trusts_answers ? fate_by_answers(judgement->intent) : judgement->fate;
}

static Unit unit_of(const Judgement *original) {
    Fate fate = believed_fate(original);
    bool is_undone = false;
    FOR_ATTEMPTS (recovery, original->first_recovery) {
        if (believed_fate(recovery) == FATE_UNKNOWN)
            return UNIT_AMBIGUOUS;
        is_undone |= believed_fate(recovery) == FATE_EXECUTED;
    }
    if (fate != FATE_EXECUTED)
        return fate == FATE_UNKNOWN ? UNIT_AMBIGUOUS : UNIT_NONE;
    return is_undone ? UNIT_RECOVERED : UNIT_ACTIVE;
}

void actions_decide(Judgements *judgements, const char *general_doubt) {
    FOR_EACH (first, *judgements) {
        first->unit = unit_of(first);
        if (first->first_attempt != first)
            continue;
        Payment payment = sum_up(first);
        FOR_ATTEMPTS (attempt, first) {
            Decision decision = decide(attempt, &payment, general_doubt);
            attempt->action = decision.action;
            attempt->advice = decision.advice;
        }
    }
}

const char *action_name(Action action) {
    static const char *const names[] = {"ask", "wait", "done", "resend"};
    return names[action];
}

const char *unit_name(Unit unit) {
    static const char *const names[] = {"ambiguous", "none", "active", "recovered"};
    return names[unit];
}
