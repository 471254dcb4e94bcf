/* The eight conditions of `resend`, one fact at a time. Within a test, each further doubt is one
 * that is asked before the last. */
#include "tests/audit/rules/made_call.h"

Test(resend, of_unknown_fate_asks_what_a_person_can_best_decide) {
    MadeCall *call = made_call(STATUS_NOT_YET);
    EXPECT_WAIT(call, DOUBT_STATUS);
    call->resembling = (Resembling){.block = 4, .is_above_tip = true};
    EXPECT_WAIT(call, DOUBT_STATUS);
    call->resembling.is_above_tip = false;
    EXPECT_ASK(call, DOUBT_BLOCK_RESEMBLES);
    call->facts.verdict = (Verdict){STATUS_UNREADABLE, .lookalike = &(Lookalike){0}};
    EXPECT_ASK(call, DOUBT_STATUS);
    call->facts.entry.disagreement = 1;
    EXPECT_ASK(call, DOUBT_ENTRY_DISAGREES);
    call->facts.execution.record_is_contradicted = true;
    EXPECT_ASK(call, DOUBT_RECORD_CONTRADICTED);
}

Test(resend, takes_1_the_latest_of_absent_attempts) {
    MadeCall *first = made_call(STATUS_ABSENT);
    MadeCall *last = made_call(STATUS_ABSENT);
    add_attempt(first, last);
    EXPECT_WAIT(first, DOUBT_NOT_LATEST);
    EXPECT_RESEND(last);
    last->intent.caveats.may_be_torn = true;
    EXPECT_WAIT(first, DOUBT_NOT_LATEST);
    last->intent.caveats.was_called_off = true;
    EXPECT_ASK(first, DOUBT_NOT_LATEST);
    last->intent.caveats = (Caveats){0};
    first->payment.summed.open = &made_call(STATUS_NOT_YET)->facts;
    EXPECT_WAIT(last, DOUBT_ATTEMPT_OPEN);
    first->payment.summed.undone = &made_call(STATUS_FOUND)->facts;
    EXPECT_ASK(last, DOUBT_ATTEMPT_UNDONE);
}

Test(resend, takes_1_no_doubt_of_an_earlier_attempt_that_was_sent) {
    MadeCall *first = made_call(STATUS_ABSENT);
    MadeCall *last = made_call(STATUS_ABSENT);
    add_attempt(first, last);
    first->intent.caveats.has_misread_column = true;
    EXPECT_ASK(last, DOUBT_ATTEMPT_IN_DOUBT);
    first->send.outcome = OUTCOME_UNSENT;
    EXPECT_RESEND(last);
}

Test(resend, takes_2_that_nothing_resembles_it) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->resembling.intent = &made_call(STATUS_NOT_YET)->facts;
    call->resembling.is_known_apart = true;
    EXPECT_WAIT(call, DOUBT_INTENT_HAS_THE_MEMO);
    call->resembling.blocks.count = 1;
    EXPECT_ASK(call, DOUBT_INTENT_PAID_THE_MEMO);
    call->resembling.is_known_apart = false;
    EXPECT_ASK(call, DOUBT_INTENT_RESEMBLES);
    call->resembling.block = 4;
    EXPECT_ASK(call, DOUBT_BLOCK_RESEMBLES);
}

Test(resend, a_doubt_that_needs_a_person_comes_before_one_that_may_pass) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->resembling = (Resembling){.block = 4, .is_above_tip = true};
    EXPECT_WAIT(call, DOUBT_BLOCK_RESEMBLES);
    call->payment.clash = &made_call(STATUS_ABSENT)->facts;
    EXPECT_ASK(call, DOUBT_KEY_CLASHES);
}

Test(resend, takes_3_a_sound_key_and_no_refund_that_may_have_executed) {
    MadeCall *call = made_call(STATUS_ABSENT);
    made_refund(call, STATUS_ABSENT, 500);
    EXPECT_RESEND(call);
    made_refund(call, STATUS_NOT_YET, 500);
    EXPECT_ASK(call, DOUBT_UNDONE_THOUGH_UNPAID);
    call->payment.faulty = &made_call(STATUS_UNREADABLE)->facts;
    EXPECT_ASK(call, DOUBT_ATTEMPT_FAULTY);
    call->payment.reuse = &call->facts;
    EXPECT_ASK(call, DOUBT_KEY_USED_AGAIN);
    call->payment.clash = &made_call(STATUS_ABSENT)->facts;
    EXPECT_ASK(call, DOUBT_KEY_CLASHES);
}

Test(resend, takes_3_of_a_refund_that_there_is_something_to_undo) {
    EXPECT_WAIT(made_refund(made_call(STATUS_NOT_YET), STATUS_ABSENT, 500), DOUBT_UNDOES_OPEN);
    EXPECT_ASK(made_refund(made_call(STATUS_ABSENT), STATUS_ABSENT, 500), DOUBT_UNDOES_UNPAID);
    MadeCall *paid = made_call(STATUS_FOUND);
    MadeCall *refund = made_refund(paid, STATUS_ABSENT, 500);
    EXPECT_RESEND(refund);
    paid->facts.execution = (Execution){FATE_EXECUTED, .shares_block = true};
    EXPECT_ASK(refund, DOUBT_UNDOES_DOUBTED);
    paid->facts.execution = (Execution){FATE_EXECUTED, .record_is_contradicted = true};
    EXPECT_ASK(refund, DOUBT_UNDOES_DOUBTED);
    refund->facts.undoing.is_misdirected = true;
    EXPECT_ASK(refund, DOUBT_REFUND_MISDIRECTED);
    refund->facts.undoing.undoes = NULL;
    EXPECT_ASK(refund, DOUBT_UNDOES_NO_INTENT);
}

Test(resend, takes_3_of_a_refund_that_no_more_comes_back_than_was_paid) {
    MadeCall *paid = made_call(STATUS_FOUND);
    EXPECT_ASK(made_refund(paid, STATUS_ABSENT, 501), DOUBT_REFUND_TOO_LARGE);
    MadeCall *rest = made_refund(paid, STATUS_ABSENT, 10);
    paid->recoveries.executed = &made_refund(paid, STATUS_FOUND, 490)->facts;
    paid->recoveries.returned = nat_of(490);
    EXPECT_RESEND(rest);
    EXPECT_ASK(made_refund(paid, STATUS_ABSENT, 11), DOUBT_REFUND_EXCEEDS);
    paid->recoveries.is_whole = true; /* the other 10 were its fee */
    EXPECT_ASK(rest, DOUBT_REFUND_EXCEEDS);
    paid->recoveries.open = &made_refund(paid, STATUS_NOT_YET, 5)->facts;
    EXPECT_WAIT(rest, DOUBT_REFUND_OPEN);
}

Test(resend, what_undoes_an_approval_may_have_any_amount) {
    MadeCall *approval = made_call(STATUS_FOUND);
    approval->intent.call.asked =
        transaction_pack((Transaction){.operation = OPERATION_APPROVE}, &test_arena);
    approval->recoveries.owed = nat_of(0);
    EXPECT_RESEND(made_refund(approval, STATUS_ABSENT, 70));
}

Test(resend, takes_4_that_it_was_sent) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->intent.caveats.was_called_off = true;
    EXPECT_ASK(call, DOUBT_CALLED_OFF);
    call->intent.caveats.has_no_attempts = true;
    EXPECT_ASK(call, DOUBT_NO_ATTEMPTS);
    call->intent.caveats.has_ignored_status = true;
    EXPECT_ASK(call, DOUBT_STATUS_IGNORED);
    call->send.is_unexplained = true;
    EXPECT_ASK(call, DOUBT_WORD_UNEXPLAINED);
}

Test(resend, takes_5_that_the_journal_agrees) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->ledger.disagreeing = &made_call(STATUS_UNREADABLE)->facts;
    EXPECT_ASK(call, DOUBT_JOURNAL_DISAGREES);
    call->intent.caveats.has_misread_column = true;
    EXPECT_ASK(call, DOUBT_COLUMN_MISREAD);
    call->facts.entry.is_contradicted = true;
    EXPECT_ASK(call, DOUBT_ANSWER_CONTRADICTED);
    call->facts.execution.record_is_contradicted = true;
    EXPECT_ASK(call, DOUBT_RECORD_CONTRADICTED);
    call->intent.fault = "no amount";
    EXPECT_ASK(call, DOUBT_ENTRY_FAULTY);
}

Test(resend, takes_6_that_the_archive_is_its_own) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->intent.names_its_ledger = false;
    EXPECT_ASK(call, DOUBT_PAYER_UNKNOWN);
    call->send.outcome = OUTCOME_REFUSAL;
    EXPECT_RESEND(call);
    call->send.outcome = OUTCOME_UNKNOWN;
    call->facts.entry.payer_is_known = true;
    EXPECT_RESEND(call);
    call->intent.other_ledger = &(OtherLedger){"token", "ckETH"};
    EXPECT_ASK(call, DOUBT_OTHER_LEDGER);
}

Test(resend, takes_7_an_archive_that_suffices) {
    MadeCall *call = made_call(STATUS_ABSENT);
    History *history = &call->archive.proof.history;
    history->first_proven = 1;
    history->earliest_time = history->earliest_stamped_time = time_field(time_of("$T-7d-1n"));
    EXPECT_RESEND(call);
    call->ledger.newer_entry = &call->intent;
    EXPECT_ASK(call, DOUBT_OUT_OF_DATE);
    history->earliest_time = history->earliest_stamped_time = time_field(time_of("$T-7d+1n"));
    EXPECT_ASK(call, DOUBT_STARTS_LATE);
    call->archive.proof.verified = false;
    EXPECT_ASK(call, DOUBT_UNVERIFIED);
    call->ledger.archive = NULL;
    EXPECT_ASK(call, DOUBT_NO_ARCHIVE);
}

Test(resend, takes_8_a_sound_log) {
    MadeCall *call = made_call(STATUS_ABSENT);
    call->run.log_fails = true;
    EXPECT_ASK(call, DOUBT_LOG_FAILS);
    call->run.missing_log = "log";
    EXPECT_ASK(call, DOUBT_LOG_MISSING);
}
