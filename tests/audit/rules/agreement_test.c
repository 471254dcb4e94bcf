/* When an entry disagrees with its block, and what the entries show together. */
#include "audit/rules/agreement.h"
#include "tests/audit/rules/made_call.h"
#include "tests/audit/rules/made_transaction.h"

#define PAYMENT movement(OPERATION_TRANSFER, 'A', 'B')

static unsigned disagreement_at(TimeField time, Transaction entry, Transaction logged,
                                const char *profile) {
    Rules rules = rules_of_profile(profile);
    return entry_disagreement(&entry, (Span){time_of("$T-5m"), time_of("$T+15m")}, &rules,
                              &(Block){.time = time, .tx = logged});
}

static unsigned disagreement(Transaction entry, Transaction logged) {
    return disagreement_at(time_field(BASE_TIME), entry, logged, "dfinity");
}

static Transaction with_memo(const char *memo) {
    Transaction tx = PAYMENT;
    tx.memo = (BytesField){FIELD_PRESENT, bytes_of_text(memo)};
    return tx;
}

static Transaction approval_of(Nat amount) {
    Transaction tx = movement(OPERATION_APPROVE, 'A', 0);
    tx.party[PARTY_SPENDER] = account_named('B', 0);
    tx.amount.value = amount;
    return tx;
}

Test(agreement, in_amount_unless_the_ledger_capped_an_approval) {
    Transaction logged = PAYMENT;
    cr_expect_eq(disagreement(PAYMENT, logged), 0);
    logged.amount.value = nat_of(499);
    cr_expect_eq(disagreement(PAYMENT, logged), DISAGREES_IN_AMOUNT);
    Nat cap = nat_of(UINT64_MAX);
    cr_expect_eq(disagreement(approval_of(nat_add(cap, cap, &test_arena)), approval_of(cap)), 0);
}

Test(agreement, in_party) {
    Transaction to_subaccount = PAYMENT;
    to_subaccount.party[PARTY_TO] = account_named('B', 1);
    const Transaction others[] = {movement(OPERATION_TRANSFER, 'C', 'B'), to_subaccount,
                                  approval_of(nat_of(500)), movement(OPERATION_MINT, 0, 'C'),
                                  movement(OPERATION_BURN, 'C', 0)};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_expect_eq(disagreement(PAYMENT, others[i]), DISAGREES_IN_PARTY, "case %zu", i);
    cr_expect_eq(disagreement(PAYMENT, movement(OPERATION_MINT, 0, 'B')), 0);
    cr_expect_eq(disagreement(PAYMENT, movement(OPERATION_BURN, 'A', 0)), 0);
}

Test(agreement, in_memo_unless_the_entry_gives_none_or_the_ledger_may_log_none) {
    cr_expect_eq(disagreement(with_memo("x"), with_memo("x")), 0);
    cr_expect_eq(disagreement(with_memo("x"), with_memo("y")), DISAGREES_IN_MEMO);
    cr_expect_eq(disagreement(with_memo("x"), PAYMENT), DISAGREES_IN_MEMO);
    cr_expect_eq(disagreement(PAYMENT, with_memo("y")), 0);
    cr_expect_eq(disagreement_at(time_field(BASE_TIME), with_memo("x"), PAYMENT, "generic"), 0);
}

Test(agreement, in_time_only_without_a_stamp) {
    TimeField late = time_field(time_of("$T+15m+1n"));
    Transaction stamped = PAYMENT;
    stamped.stamp = time_field(BASE_TIME);
    cr_expect_eq(disagreement_at(late, PAYMENT, PAYMENT, "dfinity"), DISAGREES_IN_TIME);
    cr_expect_eq(disagreement_at(time_field(time_of("$T+15m")), PAYMENT, PAYMENT, "dfinity"), 0);
    cr_expect_eq(disagreement_at((TimeField){0}, PAYMENT, PAYMENT, "dfinity"), 0);
    cr_expect_eq(disagreement_at(late, stamped, stamped, "dfinity"), 0);
}

Test(agreement, a_block_is_missing_only_if_the_archive_should_have_it) {
    MadeCall *paid = made_call(STATUS_UNREADABLE);
    Rules rules = rules_of_profile("dfinity");
    paid->send.outcome = OUTCOME_SUCCESS;
    History whole = {.certified_time = time_field(time_of("$T+1d"))};
    History older = {.certified_time = time_field(time_of("$T-1d"))};
    History cut = whole;
    cut.first_proven = 9;
    cut.earliest_time = time_field(time_of("$T+1h"));
    cr_expect(missing_block_disagrees(&paid->intent, &rules, &whole));
    cr_expect_not(missing_block_disagrees(&paid->intent, &rules, &older));
    cr_expect_not(missing_block_disagrees(&paid->intent, &rules, &cut));
}

Test(agreement, an_entry_is_newer_if_it_was_paid_above_the_tip_over_an_hour_later) {
    const struct {
        const char *answered;
        uint64_t block;
        Outcome outcome;
        bool is_newer;
    } cases[] = {
        {"$T+1h+1n", 9, OUTCOME_SUCCESS, true},
        {"$T+1h", 9, OUTCOME_SUCCESS, false},
        {"$T+1h+1n", 8, OUTCOME_SUCCESS, false},
        {"$T+1h+1n", NO_BLOCK, OUTCOME_REFUSAL, false},
    };
    const History history = {.log_length = 9, .certified_time = time_field(BASE_TIME)};
    MadeCall *call = made_call(STATUS_NOT_YET);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        call->send = (Send){cases[i].outcome, .block = cases[i].block,
                            .answered_at = time_field(time_of(cases[i].answered))};
        cr_expect_eq(entry_is_newer_than_export(&call->intent, &history), cases[i].is_newer,
                     "case %zu", i);
    }
}

Test(agreement, amounts_and_memos_are_shown_right) {
    cr_expect(amounts_are_shown_right((AmountTally){.stamped_found = 1}));
    cr_expect(amounts_are_shown_right((AmountTally){.with_exact_block = 5}));
    cr_expect_not(amounts_are_shown_right((AmountTally){.with_exact_block = 4}));
    cr_expect_not(amounts_are_shown_right((AmountTally){.disagreeing = 1, .stamped_found = 9}));
    cr_expect(memos_are_shown_right((AmountTally){.stamped_found = 1, .with_memo_in_block = 1}));
    cr_expect_not(memos_are_shown_right((AmountTally){.stamped_found = 1}));
    cr_expect_not(memos_are_shown_right((AmountTally){.disagreeing = 1, .with_memo_in_block = 9}));
}

Test(agreement, a_journal_is_shown_complete) {
    cr_expect(is_shown_complete((CompletenessTally){0, 100, .by_callers = 200, .strays = 2}));
    cr_expect_not(is_shown_complete((CompletenessTally){0, 100, .by_callers = 199, .strays = 2}));
    cr_expect_not(is_shown_complete((CompletenessTally){0, 99, .by_callers = 200}));
    cr_expect_not(is_shown_complete((CompletenessTally){0, 100, .by_callers = 0}));
    cr_expect_not(is_shown_complete((CompletenessTally){1, 100, .by_callers = 200}));
}
