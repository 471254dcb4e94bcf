/* From the fate of each call to what to do about its payment. `resend` must be earned: the call
 * and every other attempt did not execute, and nothing holds it back. */
#include "audit/payments/steps.h"

/* One payment's attempts, summed up. */
typedef struct {
    const Judgement *paid;   /* one that executed, and whose payee has kept the money */
    const Judgement *undone; /* one that executed, and may have been undone */
    const Judgement *open;   /* an unknown one: one that waiting cannot decide, if there is one */
    const Judgement *doubted;
} Payment;

#define ASK(way_, other_, ...) ((Doubt){lasting_printf(__VA_ARGS__), way_, .other = (other_)})

static bool only_waits(const Judgement *judgement) {
    return judgement->verdict->status == STATUS_NOT_YET ||
           (judgement_is_settled(judgement) && judgement->verdict->can_still_land &&
            judgement->search);
}

static bool is_kept(const Judgement *paid) {
    const Recovery *recovery = paid->recovery;
    return !recovery || (!recovery->executed && !recovery->open) || count_executions(paid) > 1;
}

static Payment sum_up(Judgement *first) {
    Payment payment = {0};
    FOR_ATTEMPTS (attempt, first) {
        if (attempt->fate == FATE_EXECUTED && !is_kept(attempt))
            payment.undone = attempt;
        else if (attempt->fate == FATE_EXECUTED && (!payment.paid || payment.paid->shares_block))
            payment.paid = attempt;
        if (attempt->fate == FATE_UNKNOWN && (!payment.open || only_waits(payment.open)))
            payment.open = attempt;
        if (attempt->doubt)
            payment.doubted = attempt;
    }
    return payment;
}

static Doubt hold_for(const Judgement *other, const char *relation) {
    bool waits = only_waits(other);
    Doubt doubt = ASK(WAY_INTENT, other, "%s, %s, %s", judgement_id(other), relation,
                      waits ? "can still execute" : "may have executed");
    doubt.may_pass = waits;
    return doubt;
}

static Doubt doubt_by_key(const Judgement *judgement) {
    const Judgement *faulty = judgement->faulty_namesake;
    if (judgement->key_clash)
        return ASK(WAY_KEY, judgement->key_clash,
                   "%s has the same key, but another ledger, party or amount; give each payment a "
                   "key of its own",
                   judgement_id(judgement->key_clash));
    if (faulty && (faulty == judgement || faulty->fate != FATE_NOT_EXECUTED))
        return ASK(WAY_JOURNAL, faulty,
                   "%s, an attempt at this payment, cannot be read; correct its entry",
                   judgement_id(faulty));
    return (Doubt){0};
}

static Doubt doubt_by_attempts(const Judgement *judgement, const Payment *payment) {
    const Judgement *doubted = payment->doubted;
    if (payment->undone)
        return ASK(WAY_KEY, payment->undone,
                   "%s, another attempt at this payment, executed, but may have been undone; to "
                   "pay anew, give this call a key of its own",
                   judgement_id(payment->undone));
    if (payment->open)
        return hold_for(payment->open, "another attempt at this payment");
    if (judgement != judgement->latest_attempt)
        return ASK(WAY_INTENT, judgement->latest_attempt,
                   "the payment is decided at its latest attempt, %s",
                   judgement_id(judgement->latest_attempt));
    if (!doubted)
        return (Doubt){0};
    Doubt doubt = ASK(WAY_INTENT, doubted, "as to %s, another attempt at this payment, %s",
                      judgement_id(doubted), doubted->doubt->why);
    doubt.may_pass = doubted->doubt->may_pass;
    return doubt;
}

static Doubt doubt_as_recovery(const Judgement *judgement) {
    const Judgement *undoes = judgement->undoes;
    if (!undoes)
        return ASK(WAY_JOURNAL, NULL, "it undoes %s, which is not in the journal; add that",
                   judgement->intent->recovers);
    const Recovery *recovery = undoes->recovery;
    if (undoes->fate == FATE_UNKNOWN)
        return hold_for(undoes, "which it would undo");
    if (undoes->fate == FATE_NOT_EXECUTED)
        return ASK(
            WAY_JOURNAL, undoes,
            "%s never executed, so there is nothing to undo; take this call out of the journal",
            judgement_id(undoes));
    if (undoes->shares_block || undoes->is_contradicted)
        return ASK(WAY_INTENT, undoes, "%s is in doubt, so there may be nothing to undo",
                   judgement_id(undoes));
    if (recovery->open)
        return hold_for(recovery->open, "which undoes the same call");
    Nat total = nat_add(recovery->returned, judgement_call(judgement).amount.value, lasting());
    if (recovery->executed && (recovery->is_whole || nat_compare(total, recovery->owed) > 0))
        return ASK(WAY_KEY, recovery->executed,
                   "with %s, more would come back than was paid; if the two are one refund, give "
                   "them one key",
                   judgement_id(recovery->executed));
    return (Doubt){0};
}

static Doubt doubt_by_recoveries(const Judgement *judgement) {
    FOR_RECOVERIES (recovery, judgement)
        if (recovery->fate != FATE_NOT_EXECUTED)
            return ASK(WAY_JOURNAL, recovery,
                       "it never executed, yet %s, sent to undo it, %s; check what that recovers",
                       judgement_id(recovery),
                       recovery->fate == FATE_EXECUTED ? "did" : "may have");
    return judgement->intent->recovers ? doubt_as_recovery(judgement) : (Doubt){0};
}

static Doubt doubt_by_evidence(const Judgement *judgement, const char *general_doubt) {
    if (judgement->answers_are_wrong)
        return ASK(WAY_JOURNAL, NULL,
                   "the journal disagrees with the proven history; correct its entry");
    if (judgement->intent->caveat)
        return ASK(WAY_JOURNAL, NULL, "%s", judgement->intent->caveat);
    if (!general_doubt && judgement->ledger && judgement->ledger->proof.history.defect)
        general_doubt = "the archive is not verified; export it again";
    return (Doubt){general_doubt, .way = WAY_ARCHIVE};
}

static Doubt known_doubt(const Judgement *judgement) {
    return judgement->doubt ? *judgement->doubt : (Doubt){0};
}

/* For a call that did not execute. Without any doubt, it may be sent again. */
static Doubt doubt_of_unpaid(const Judgement *judgement, const Payment *payment,
                             const char *general_doubt) {
    Doubt doubt = known_doubt(judgement);
    doubt = doubt.why ? doubt : doubt_by_key(judgement);
    doubt = doubt.why ? doubt : doubt_by_attempts(judgement, payment);
    doubt = doubt.why ? doubt : doubt_by_recoveries(judgement);
    return doubt.why ? doubt : doubt_by_evidence(judgement, general_doubt);
}

static Way way_by_ground(Ground ground) {
    switch (ground) {
    case GROUND_SUSPECT:
        return WAY_BLOCKS;
    case GROUND_UNMAPPED_METHOD:
    case GROUND_NEVER_CLOSES:
        return WAY_OUTCOME;
    case GROUND_FAULTY_ENTRY:
    case GROUND_ANSWER_IS_WRONG:
    case GROUND_FLOOR_IS_WRONG:
        return WAY_JOURNAL;
    default:
        return WAY_ARCHIVE;
    }
}

static Doubt doubt_of_unknown(const Judgement *judgement) {
    const Verdict *verdict = judgement->verdict;
    Doubt doubt = {verdict->remedy, way_by_ground(verdict->ground), known_doubt(judgement).blocks,
                   .may_pass = only_waits(judgement)};
    if (judgement->doubt && (!verdict->suspect || judgement->is_contradicted))
        return *judgement->doubt;
    if (verdict->suspect && !ids_contain(&doubt.blocks, verdict->suspect->block)) {
        doubt.blocks = (BlockIds){0};
        LIST_PUSH(doubt.blocks, verdict->suspect->block);
    }
    if (judgement_is_settled(judgement) && doubt.may_pass)
        doubt.why =
            "it is settled as failed, but the archive does not show that it can no longer land";
    return doubt;
}

/* Under a key that clashes, or as one part of a refund, a second call may be a second payment. */
static bool done_passes(const Judgement *judgement) {
    return !judgement->key_clash &&
           !(judgement->undoes && judgement->undoes->recovery->is_mismatched);
}

static void hold_back(Judgement *judgement, Doubt doubt) {
    bool is_sentence = doubt.why == judgement->verdict->remedy;
    judgement->doubt = doubt_keep(doubt);
    judgement->action = doubt.may_pass ? ACTION_WAIT : ACTION_ASK;
    judgement->advice =
        lasting_printf(is_sentence ? "Send nothing. %s" : "Send nothing: %s.", doubt.why);
}

static void allow(Judgement *judgement, Action action, const char *advice) {
    judgement->action = action;
    judgement->advice = advice;
}

static void decide(Judgement *judgement, const Payment *payment, const char *general_doubt) {
    const Judgement *paid = payment->paid             ? payment->paid
                            : judgement->shares_block ? judgement
                                                      : NULL;
    Doubt doubt = {0};
    if (paid && paid->shares_block)
        doubt =
            ASK(paid == judgement ? WAY_UNPAID : WAY_INTENT, paid == judgement ? paid->rival : paid,
                "the block of %s is another payment's too; give them one key if they are one "
                "payment, or else settle each that goes without as failed",
                judgement_id(paid));
    else if (judgement->fate == FATE_EXECUTED)
        allow(judgement, ACTION_DONE, "Never send it again.");
    else if (paid && done_passes(judgement))
        allow(judgement, ACTION_DONE,
              lasting_printf("Never send it again: %s, another attempt at this payment, executed.",
                             judgement_id(paid)));
    else if (judgement->fate == FATE_UNKNOWN)
        doubt = doubt_of_unknown(judgement);
    else if (paid && !judgement->key_clash)
        doubt =
            ASK(WAY_KEY, paid,
                "%s brought back only a part; if this is a further part, give it a key of its own",
                judgement_id(paid));
    else if (!(doubt = doubt_of_unpaid(judgement, payment, general_doubt)).why)
        allow(judgement, ACTION_RESEND, "Prepare the call anew, under a new stamp.");
    if (doubt.why)
        hold_back(judgement, doubt);
    else if (judgement->fate ==
             FATE_UNKNOWN) /* the payment is made, but this may be a second one */
        judgement->doubt = doubt_keep(doubt_of_unknown(judgement));
}

void actions_decide(Judgements *judgements, const char *general_doubt) {
    FOR_EACH (first, *judgements) {
        if (first->first_attempt != first)
            continue;
        Payment payment = sum_up(first);
        FOR_ATTEMPTS (attempt, first)
            decide(attempt, &payment, general_doubt);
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

const char *way_name(Way way) {
    static const char *const names[] = {NULL,     "blocks", "key",     "outcome",
                                        "unpaid", "intent", "journal", "archive"};
    return names[way];
}
