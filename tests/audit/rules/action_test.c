/* Which action the facts lead to, and which doubt stands beside it. */
#include "tests/audit/rules/made_call.h"

Test(judgement, a_shared_block_is_nobodys) {
    MadeCall *sharing = made_call(STATUS_FOUND);
    MadeCall *retry = made_call(STATUS_ABSENT);
    sharing->facts.execution.shares_block = true;
    add_attempt(sharing, retry);
    EXPECT_ASK(sharing, DOUBT_BLOCK_SHARED);
    EXPECT_ASK(retry, DOUBT_ATTEMPT_SHARES_BLOCK);
    add_attempt(sharing, made_call(STATUS_FOUND));
    EXPECT_DONE(sharing, DOUBT_NONE);
    EXPECT_DONE(retry, DOUBT_NONE);
}

Test(judgement, a_call_that_was_undone_is_done_unless_it_shares_its_block) {
    MadeCall *undone = made_call(STATUS_FOUND);
    undone->recoveries.executed = &made_refund(undone, STATUS_FOUND, 500)->facts;
    add_attempt(undone, made_call(STATUS_ABSENT));
    EXPECT_DONE(undone, DOUBT_NONE);
    undone->facts.execution.shares_block = true;
    EXPECT_ASK(undone, DOUBT_BLOCK_SHARED);
}

Test(judgement, doubts_beside_done) {
    MadeCall *call = made_call(STATUS_FOUND);
    EXPECT_DONE(call, DOUBT_NONE);
    call->facts.entry.disagreement = 1;
    EXPECT_DONE(call, DOUBT_ENTRY_DISAGREES);
    call->resembling.block = 4;
    EXPECT_DONE(call, DOUBT_PAID_AGAIN);
    call->facts.execution.record_is_contradicted = true;
    EXPECT_DONE(call, DOUBT_RECORD_CONTRADICTED);
}

Test(judgement, an_attempt_of_unknown_fate_may_have_paid_again) {
    MadeCall *retry = made_call(STATUS_UNREADABLE);
    add_attempt(made_call(STATUS_FOUND), retry);
    EXPECT_DONE(retry, DOUBT_STATUS);
}

Test(judgement, done_does_not_pass_under_a_key_in_conflict) {
    MadeCall *paid = made_call(STATUS_FOUND);
    MadeCall *retry = made_call(STATUS_ABSENT);
    add_attempt(paid, retry);
    EXPECT_DONE(retry, DOUBT_NONE);
    paid->payment.reuse = &retry->facts;
    EXPECT_ASK(retry, DOUBT_KEY_USED_AGAIN);
    EXPECT_DONE(paid, DOUBT_NONE);
}

Test(judgement, done_passes_within_a_refund_only_once_it_is_whole) {
    MadeCall *paid = made_call(STATUS_FOUND);
    MadeCall *first = made_refund(paid, STATUS_FOUND, 250);
    MadeCall *second = made_refund(paid, STATUS_ABSENT, 250);
    add_attempt(first, second);
    EXPECT_ASK(second, DOUBT_REFUND_IN_PART);
    paid->recoveries.is_whole = true;
    EXPECT_DONE(second, DOUBT_NONE);
}

Test(judgement, unsent_takes_that_nothing_says_otherwise) {
    MadeCall *row = made_call(STATUS_ABSENT);
    row->send.outcome = OUTCOME_UNSENT;
    EXPECT_JUDGED(row, ACTION_UNSENT, DOUBT_NONE);
    row->payment.reuse = &row->facts;
    EXPECT_ASK(row, DOUBT_KEY_USED_AGAIN);
    MadeCall *with_candidate = made_call(STATUS_UNREADABLE);
    with_candidate->send.outcome = OUTCOME_UNSENT;
    EXPECT_ASK(with_candidate, DOUBT_STATUS);
}

Test(judgement, an_unsent_retry_waits_for_the_attempt_before_it) {
    const Status statuses[] = {STATUS_ABSENT, STATUS_UNREADABLE, STATUS_NOT_YET};
    const Action actions[] = {ACTION_UNSENT, ACTION_ASK, ACTION_WAIT};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        MadeCall *retry = made_call(STATUS_ABSENT);
        retry->send.outcome = OUTCOME_UNSENT;
        add_attempt(made_call(statuses[i]), retry);
        EXPECT_JUDGED(retry, actions[i], i ? DOUBT_ATTEMPT_OPEN : DOUBT_NONE);
    }
}
