/* What became of a call, and of its payment. */
#include "audit/rules/fate.h"
#include "tests/audit/rules/made_call.h"

static const Lookalike lookalike = {.block = 3};

Test(fate, by_the_history_or_else_by_a_persons_word) {
    const SettlementRecord succeeded = {.ruling = RULING_SUCCEEDED};
    const SettlementRecord failed = {.ruling = RULING_FAILED};
    const SettlementRecord checked = {.ruling = RULING_FAILED, .checked = true};
    const struct {
        Verdict verdict;
        const SettlementRecord *settlement;
        Fate fate;
    } cases[] = {
        {{.status = STATUS_FOUND}, NULL, FATE_EXECUTED},
        {{.status = STATUS_ABSENT}, NULL, FATE_NOT_EXECUTED},
        {{.status = STATUS_UNREADABLE}, NULL, FATE_UNKNOWN},
        {{.status = STATUS_ABSENT}, &succeeded, FATE_EXECUTED},
        {{.status = STATUS_UNREADABLE}, &failed, FATE_NOT_EXECUTED},
        {{STATUS_UNREADABLE, .lookalike = &lookalike}, &checked, FATE_UNKNOWN},
        {{STATUS_UNREADABLE, .is_above_tip = true}, &checked, FATE_UNKNOWN},
        {{STATUS_UNREADABLE, .can_still_land = true}, &failed, FATE_UNKNOWN},
        {{STATUS_UNREADABLE, .can_still_land = true}, &checked, FATE_NOT_EXECUTED},
        {{STATUS_NOT_YET, .can_still_land = true}, &checked, FATE_UNKNOWN},
    };
    const Intent *intent = &made_call(STATUS_ABSENT)->intent;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(fate_of(intent, &cases[i].verdict, cases[i].settlement), cases[i].fate,
                     "case %zu", i);
}

Test(fate, an_unsent_row_did_not_execute_unless_it_has_a_candidate) {
    MadeCall *row = made_call(STATUS_UNREADABLE);
    row->send.outcome = OUTCOME_UNSENT;
    cr_expect_eq(fate_of(&row->intent, &row->facts.verdict, NULL), FATE_NOT_EXECUTED);
    row->facts.verdict.lookalike = &lookalike;
    cr_expect_eq(fate_of(&row->intent, &row->facts.verdict, NULL), FATE_UNKNOWN);
}

Test(fate, a_failure_on_record_only_waits_if_time_is_all_that_it_lacks) {
    MadeCall *call = made_call(STATUS_UNREADABLE);
    settle_as(call, RULING_FAILED);
    call->facts.verdict.can_still_land = true;
    cr_expect(only_waits(&call->facts));
    Facts lacking[] = {call->facts, call->facts, call->facts, call->facts};
    lacking[0].execution.is_settled = false;
    lacking[1].verdict.can_still_land = false;
    lacking[2].ledger = &(LedgerFacts){0};
    lacking[3].verdict.lookalike = &lookalike;
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        cr_expect_not(only_waits(&lacking[i]), "case %zu", i);
}

Test(fate, only_a_person_settles_a_disagreement) {
    MadeCall *call = made_call(STATUS_FOUND);
    cr_expect_not(still_disagrees(&call->facts));
    call->facts.entry.disagreement = 1;
    cr_expect(still_disagrees(&call->facts));
    settle_as(call, RULING_SUCCEEDED);
    cr_expect_not(still_disagrees(&call->facts));
    call->record.is_proof = true;
    cr_expect(still_disagrees(&call->facts));
}

Test(fate, a_payment_stands_while_its_payee_keeps_one_execution) {
    MadeCall *paid = made_call(STATUS_FOUND);
    const Facts *refund = &made_refund(paid, STATUS_FOUND, 500)->facts;
    const struct {
        uint64_t executions;
        uint64_t returned;
        const Facts *executed;
        const Facts *open;
        bool stands;
    } cases[] = {
        {1, 0, NULL, NULL, true},     {1, 500, refund, NULL, false},  {1, 0, NULL, refund, false},
        {2, 500, refund, NULL, true}, {2, 1000, refund, NULL, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        paid->facts.execution.count = cases[i].executions;
        paid->recoveries.returned = nat_of(cases[i].returned);
        paid->recoveries.executed = cases[i].executed;
        paid->recoveries.open = cases[i].open;
        Attempts summed = attempts_summed(&paid->payment);
        cr_expect_eq(summed.paid != NULL, cases[i].stands, "case %zu", i);
        cr_expect_eq(summed.undone == NULL, cases[i].stands, "case %zu", i);
    }
}

Test(fate, the_first_attempt_that_paid_stands_for_the_payment) {
    MadeCall *first = made_call(STATUS_FOUND);
    add_attempt(first, made_call(STATUS_FOUND));
    cr_expect_eq(first->payment.summed.paid, &first->facts);
}

Test(fate, the_open_attempt_is_one_that_waiting_cannot_decide) {
    MadeCall *first = made_call(STATUS_NOT_YET);
    MadeCall *unreadable = made_call(STATUS_UNREADABLE);
    add_attempt(first, unreadable);
    add_attempt(first, made_call(STATUS_NOT_YET));
    cr_expect_eq(first->payment.summed.open, &unreadable->facts);
}

Test(fate, a_key_is_spent_at_its_success_or_after_the_look_back) {
    cr_expect_eq(key_is_spent_after(&made_call(STATUS_ABSENT)->facts), UINT64_MAX);
    MadeCall *paid = made_call(STATUS_FOUND);
    paid->facts.execution.time = time_of("$T+3s");
    paid->archive.rules.look_back = HOUR;
    cr_expect_eq(key_is_spent_after(&paid->facts), time_of("$T+3s+1h"));
    paid->ledger.archive = NULL;
    cr_expect_eq(key_is_spent_after(&paid->facts), time_of("$T+3s+7d"));
    paid->send.outcome = OUTCOME_SUCCESS;
    cr_expect_eq(key_is_spent_after(&paid->facts), time_of("$T+3s"));
    paid->send.answered_at = time_field(time_of("$T+9s"));
    cr_expect_eq(key_is_spent_after(&paid->facts), time_of("$T+9s"));
}
