#include "audit/rules/resend.h"

#include "audit/rules/fate.h"

static Doubt waiting_for(DoubtKind kind, const Facts *other) {
    return (Doubt){kind, only_waits(other), other};
}

static Doubt a_block_resembles_it(const Facts *call) {
    const Resembling *resembling = call->resembling;
    if (resembling->block == NO_BLOCK)
        return NO_DOUBT;
    return (Doubt){DOUBT_BLOCK_RESEMBLES, .may_pass = resembling->is_above_tip};
}

/* Of what is wrong with such a call, this is what a person can best decide. */
static Doubt its_fate_is_unknown(const Facts *call) {
    if (call->execution.record_is_contradicted)
        return doubt_about(DOUBT_RECORD_CONTRADICTED, NULL);
    if (still_disagrees(call))
        return doubt_about(DOUBT_ENTRY_DISAGREES, NULL);
    Doubt resembled = a_block_resembles_it(call);
    if (resembled.kind && !resembled.may_pass && !call->verdict.lookalike)
        return resembled;
    return (Doubt){DOUBT_STATUS, .may_pass = only_waits(call)};
}

static Doubt doubt_of_earlier_attempts(const Payment *payment);
static Doubt doubt_of_superseded(const Facts *latest);

/* An attempt that was surely paid back paid nobody. Whether the payment is still owed after that is
 * for a person to say. */
static const Facts *unaccepted_refund(const Payment *payment) {
    for (size_t i = 0; i < payment->count; i++) {
        const Execution *execution = &payment->attempts[i]->execution;
        if (execution->refund_is_certain && !execution->refund_is_accepted)
            return payment->attempts[i];
    }
    return NULL;
}

/* 1. Its own fate is seen to by doubt_of_resend. */
static Doubt it_is_absent_and_the_latest(const Facts *call) {
    const Attempts *attempts = &call->payment->summed;
    if (attempts->undone)
        return doubt_about(attempts->undone->execution.arrival ? DOUBT_ATTEMPT_UNDELIVERED
                                                               : DOUBT_ATTEMPT_UNDONE,
                           attempts->undone);
    const Facts *refunded = unaccepted_refund(call->payment);
    if (refunded)
        return doubt_about(DOUBT_ATTEMPT_REIMBURSED, refunded);
    if (attempts->open)
        return waiting_for(DOUBT_ATTEMPT_OPEN, attempts->open);
    if (call != latest_attempt(call->payment))
        return doubt_of_superseded(latest_attempt(call->payment));
    return doubt_of_earlier_attempts(call->payment);
}

/* The minter has begun such a call. Its token's burn may come late, or lie on another ledger. */
static Doubt no_gas_is_outstanding(const Facts *call) {
    const SettlementRecord *settlement = call->records->settlement;
    bool is_decided = settlement && !settlement->is_proof;
    return call->entry.gas_is_outstanding && !is_decided ? doubt_about(DOUBT_GAS_BURNED, NULL)
                                                         : NO_DOUBT;
}

/* 2 */
static Doubt nothing_resembles_it(const Facts *call) {
    const Facts *other = call->resembling->intent;
    if (call->resembling->block != NO_BLOCK)
        return a_block_resembles_it(call);
    if (!other)
        return no_gas_is_outstanding(call);
    bool is_of_a_batch =
        call_is_element(&call->intent->call) || call_is_element(&other->intent->call);
    if (!call->resembling->is_known_apart)
        return doubt_about(is_of_a_batch ? DOUBT_ELEMENT_RESEMBLES : DOUBT_INTENT_RESEMBLES, other);
    if (call->resembling->blocks.count)
        return doubt_about(DOUBT_INTENT_PAID_THE_MEMO, other);
    return waiting_for(DOUBT_INTENT_HAS_THE_MEMO, other);
}

Doubt doubt_of_key(const Facts *call) {
    const Payment *payment = call->payment;
    if (payment->clash)
        return doubt_about(DOUBT_KEY_CLASHES, payment->clash);
    if (payment->reuse)
        return doubt_about(DOUBT_KEY_USED_AGAIN, payment->spent);
    return NO_DOUBT;
}

static Doubt it_may_undo(const Facts *call) {
    const Facts *undoes = call->undoing.undoes;
    if (!undoes)
        return doubt_about(DOUBT_UNDOES_NO_INTENT, NULL);
    if (call->undoing.is_misdirected)
        return doubt_about(DOUBT_REFUND_MISDIRECTED, NULL);
    if (undoes->execution.fate == FATE_UNKNOWN)
        return waiting_for(DOUBT_UNDOES_OPEN, undoes);
    if (undoes->execution.fate == FATE_NOT_EXECUTED)
        return doubt_about(DOUBT_UNDOES_UNPAID, undoes);
    if (undoes->execution.shares_block || undoes->execution.record_is_contradicted)
        return doubt_about(DOUBT_UNDOES_DOUBTED, undoes);
    const Recoveries *recoveries = undoes->undoing.recoveries;
    if (recoveries->open)
        return waiting_for(DOUBT_REFUND_OPEN, recoveries->open);
    Nat total = nat_add(recoveries->returned, asked_of(call).amount.value, lasting());
    bool exceeds = nat_compare(total, recoveries->owed) > 0;
    if (recoveries->executed && (recoveries->is_whole || exceeds))
        return doubt_about(DOUBT_REFUND_EXCEEDS, recoveries->executed);
    if (asked_of(undoes).operation != OPERATION_TRANSFER) /* nothing else is owed back */
        return NO_DOUBT;
    if (exceeds)
        return doubt_about(DOUBT_REFUND_TOO_LARGE, undoes);
    Nat all_sent_again = nat_add(recoveries->returned, recoveries->unpaid, lasting());
    const Facts *other =
        recoveries->first_unpaid == call ? recoveries->last_unpaid : recoveries->first_unpaid;
    return nat_compare(all_sent_again, recoveries->owed) > 0
               ? doubt_about(DOUBT_REFUND_EXCEEDS, other)
               : NO_DOUBT;
}

/* 3 */
static Doubt its_key_and_recoveries_allow_it(const Facts *call) {
    const Recoveries *recoveries = call->undoing.recoveries;
    if (doubt_of_key(call).kind)
        return doubt_of_key(call);
    if (call->payment->summed.paid) /* `done` would have passed, but for this */
        return doubt_about(DOUBT_REFUND_IN_PART, call->payment->summed.paid);
    if (call->payment->faulty)
        return doubt_about(DOUBT_ATTEMPT_FAULTY, call->payment->faulty);
    for (size_t i = 0; recoveries && i < recoveries->all.count; i++)
        if (recoveries->all.items[i]->execution.fate != FATE_NOT_EXECUTED)
            return doubt_about(DOUBT_UNDONE_THOUGH_UNPAID, recoveries->all.items[i]);
    return call->intent->recovers ? it_may_undo(call) : NO_DOUBT;
}

/* 4 */
static Doubt it_was_sent(const Facts *call) {
    Caveats caveats = call->intent->caveats;
    if (intent_unexplained_send(call->intent))
        return doubt_about(DOUBT_WORD_UNEXPLAINED, NULL);
    if (caveats.has_ignored_status)
        return doubt_about(DOUBT_STATUS_IGNORED, NULL);
    if (caveats.has_no_attempts)
        return doubt_about(DOUBT_NO_ATTEMPTS, NULL);
    return caveats.was_called_off ? doubt_about(DOUBT_CALLED_OFF, NULL) : NO_DOUBT;
}

/* 5 */
static Doubt the_journal_agrees(const Facts *call) {
    if (call->intent->fault)
        return doubt_about(DOUBT_ENTRY_FAULTY, NULL);
    if (call->execution.record_is_contradicted)
        return doubt_about(DOUBT_RECORD_CONTRADICTED, NULL);
    if (call->entry.is_contradicted)
        return doubt_about(DOUBT_ANSWER_CONTRADICTED, NULL);
    if (call->intent->caveats.has_misread_column)
        return doubt_about(DOUBT_COLUMN_MISREAD, NULL);
    const Facts *disagreeing = call->ledger->disagreeing;
    if (disagreeing)
        return doubt_about(DOUBT_JOURNAL_DISAGREES, disagreeing);
    return call->intent->caveats.may_be_torn ? (Doubt){DOUBT_LINE_TORN, .may_pass = true}
                                             : NO_DOUBT;
}

/* 6 */
static Doubt the_archive_is_its_own(const Facts *call) {
    if (call->intent->other_ledger)
        return doubt_about(DOUBT_OTHER_LEDGER, NULL);
    if (call->intent->names_its_ledger || fate_by_answers(call->intent) == FATE_NOT_EXECUTED ||
        call->entry.payer_is_known)
        return NO_DOUBT;
    return doubt_about(DOUBT_PAYER_UNKNOWN, NULL);
}

/* 7 */
static Doubt the_archive_suffices(const Facts *call) {
    const Ledger *archive = call->ledger->archive;
    if (!archive)
        return doubt_about(DOUBT_NO_ARCHIVE, NULL);
    if (!archive->proof.verified)
        return doubt_about(DOUBT_UNVERIFIED, NULL);
    uint64_t span_start = time_minus(intent_time(call->intent).value, archive->rules.look_back);
    if (!archive_reaches_back(&archive->rules, &archive->proof.history, span_start))
        return doubt_about(DOUBT_STARTS_LATE, NULL);
    return call->ledger->newer_entry ? doubt_about(DOUBT_OUT_OF_DATE, NULL) : NO_DOUBT;
}

/* 8 */
static Doubt the_log_is_sound(const Facts *call) {
    const RunFacts *run = call->ledger->run;
    if (run->missing_log)
        return doubt_about(DOUBT_LOG_MISSING, NULL);
    return run->log_fails ? doubt_about(DOUBT_LOG_FAILS, NULL) : NO_DOUBT;
}

static Doubt (*const conditions[])(const Facts *) = {
    [1] = it_is_absent_and_the_latest,
    [2] = nothing_resembles_it,
    [3] = its_key_and_recoveries_allow_it,
    [4] = it_was_sent,
    [5] = the_journal_agrees,
    [6] = the_archive_is_its_own,
    [7] = the_archive_suffices,
    [8] = the_log_is_sound,
};

/* Every one must hold, so the order only chooses what to ask first: what may end many questions at
 * once. */
static const unsigned asking_order[] = {8, 7, 6, 5, 4, 2, 3, 1};

/* Of the first `count` in that order. One that needs a person comes before one that may pass. */
static Doubt first_doubt(const Facts *call, size_t count) {
    Doubt passing = NO_DOUBT;
    for (size_t i = 0; i < count; i++) {
        Doubt doubt = conditions[asking_order[i]](call);
        if (doubt.may_pass)
            passing = doubt;
        else if (doubt.kind)
            return doubt;
    }
    return passing;
}

/* Each attempt that was sent must meet every condition but the first. */
static Doubt doubt_of_earlier_attempts(const Payment *payment) {
    for (size_t i = 0; i + 1 < payment->count; i++) {
        const Facts *earlier = payment->attempts[i];
        Doubt doubt = first_doubt(earlier, COUNT_OF(asking_order) - 1);
        if (doubt.kind && !intent_is_unsent(earlier->intent))
            return (Doubt){DOUBT_ATTEMPT_IN_DOUBT, doubt.may_pass, earlier};
    }
    return NO_DOUBT;
}

/* Unless the latest attempt needs a person, an earlier one only waits for that to be sent again. */
static Doubt doubt_of_superseded(const Facts *latest) {
    Doubt doubt = first_doubt(latest, COUNT_OF(asking_order) - 1);
    bool may_pass = (!doubt.kind || doubt.may_pass) && !intent_is_unsent(latest->intent);
    return (Doubt){DOUBT_NOT_LATEST, may_pass, latest};
}

Doubt doubt_of_resend(const Facts *call) {
    if (call->execution.fate == FATE_UNKNOWN)
        return its_fate_is_unknown(call);
    return first_doubt(call, COUNT_OF(asking_order));
}
