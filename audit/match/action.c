#include "audit/match/action.h"

/* One payment's attempts, summed up: the first with each status, and the latest of all. */
typedef struct {
    const Judgement *with[STATUS_ABSENT + 1];
    const Judgement *last;
} Payment;

typedef struct {
    Action action;
    const char *advice;
} Decision;

static Payment sum_up(Judgement *first) {
    Payment payment = {0};
    FOR_ATTEMPTS (attempt, first) {
        if (!payment.with[attempt->verdict.status])
            payment.with[attempt->verdict.status] = attempt;
        if (!payment.last ||
            attempt->intent->call.asked.stamp.value >= payment.last->intent->call.asked.stamp.value)
            payment.last = attempt;
    }
    return payment;
}

static Decision hold_for(const Judgement *other, const char *relation, Arena *arena) {
    bool waits = other->verdict.status == STATUS_NOT_YET;
    return (Decision){waits ? ACTION_WAIT : ACTION_ASK,
                      arena_printf(arena, "Send nothing: %s, %s, %s.", other->intent->id, relation,
                                   waits ? "can still execute" : "may have executed")};
}

static Decision decide_absent(const Judgement *judgement, const Payment *payment, bool uncertified,
                              Arena *arena) {
    const Judgement *undoes = judgement->undoes;
    const Judgement *open = payment->with[STATUS_UNREADABLE] ? payment->with[STATUS_UNREADABLE]
                                                             : payment->with[STATUS_NOT_YET];
    if (open)
        return hold_for(open, "another attempt at this payment", arena);
    if (judgement != payment->last)
        return (Decision){
            ACTION_ASK,
            arena_printf(arena,
                         "Send nothing for this attempt: the payment is decided at its latest, %s.",
                         payment->last->intent->id)};
    if (judgement->intent->recovers && !undoes)
        return (Decision){ACTION_ASK,
                          arena_printf(arena,
                                       "Send nothing: it undoes %s, which is not in the journal.",
                                       judgement->intent->recovers)};
    if (undoes && status_is_ambiguous(undoes->verdict.status))
        return hold_for(undoes, "which it would undo", arena);
    if (undoes && undoes->verdict.status == STATUS_ABSENT)
        return (Decision){
            ACTION_ASK,
            arena_printf(arena, "Send nothing: %s never executed, so there is nothing to undo.",
                         undoes->intent->id)};
    FOR_ATTEMPTS (recovery, judgement->first_recovery)
        if (recovery->verdict.status != STATUS_ABSENT)
            return (Decision){
                ACTION_ASK,
                arena_printf(arena, "Send nothing: it never executed, yet %s, sent to undo it, %s.",
                             recovery->intent->id,
                             recovery->verdict.status == STATUS_FOUND ? "did" : "may have")};
    if (uncertified)
        return (Decision){
            ACTION_ASK,
            "Send nothing on the word of an uncertified archive. Add its tip certificate."};
    return (Decision){ACTION_RESEND, "Prepare the call anew, under a new stamp."};
}

static Decision decide(const Judgement *judgement, const Payment *payment, bool uncertified,
                       Arena *arena) {
    const Verdict *verdict = &judgement->verdict;
    const Judgement *paid = payment->with[STATUS_FOUND];
    if (verdict->status == STATUS_FOUND)
        return (Decision){ACTION_DONE, "Never send it again."};
    if (paid)
        return (Decision){
            ACTION_DONE,
            arena_printf(arena,
                         "Never send it again: %s, another attempt at this payment, executed.",
                         paid->intent->id)};
    if (verdict->status == STATUS_ABSENT)
        return decide_absent(judgement, payment, uncertified, arena);
    return (Decision){verdict->status == STATUS_NOT_YET ? ACTION_WAIT : ACTION_ASK,
                      arena_printf(arena, "Send nothing. %s", verdict->remedy)};
}

void actions_decide(Judgements *judgements, bool uncertified, Arena *arena) {
    FOR_EACH (first, *judgements) {
        if (first->first_attempt != first)
            continue;
        Payment payment = sum_up(first);
        FOR_ATTEMPTS (attempt, first) {
            Decision decision = decide(attempt, &payment, uncertified, arena);
            attempt->action = decision.action;
            attempt->advice = decision.advice;
        }
    }
}

const char *action_name(Action action) {
    static const char *const names[] = {"ask", "wait", "done", "resend"};
    return names[action];
}
