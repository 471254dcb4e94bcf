/* Which block is a candidate of a call without a stamp, and which only looks like one. */
#include "audit/rules/candidate.h"
#include "tests/audit/rules/given.h"
#include "tests/support/scenario.h"

#define PAYMENT "'to':'$B','amount':500"
#define PAID "op:'xfer',from:[A],to:[B],amt:500"
#define FROM_ANOTHER "op:'xfer',from:[C],to:[B],amt:500"
#define BURNED(payer) "op:'burn',from:[" payer "],amt:500"
#define APPROVED(amount) "op:'approve',from:[A],spender:[B],amt:" amount

static Rules rules;
static UnstampedCall call;
static Send only_send;

/* The call is sent at $T and expires 4 minutes later, so it ends at $T+9m. */
static void start_under_dfinity(void) {
    rules = given_rules("dfinity");
    only_send = (Send){.block = NO_BLOCK, .sent_at = AT(0), .ingress_expiry = AT(4 * MINUTE)};
}

TestSuite(candidate, .init = start_under_dfinity);

static void ask(const char *method, const char *argument) {
    static PackedTransaction expected;
    Intent intent = {.call = given_call('A', method, argument),
                     .sends = {.items = &only_send, .count = 1}};
    expected = transaction_pack(rules_map_call(&rules, &intent.call), &test_arena);
    call = unstamped_call(&intent, &expected, 0, &rules);
}

static void name_minting_account(char letter) {
    AccountField account = {FIELD_PRESENT, {.owner = principal_named(letter)}};
    rules = rules_make(rules.profile, rules.window, rules.margin, account);
}

static Likeness of_block(const char *fields) {
    Block block = given_block(&rules, fields);
    return candidate_likeness(&call, &rules, &block);
}

static Likeness at_time(const char *time, const char *tx) {
    return of_block(TEXT("ts:%s,tx:{%s}", time, tx));
}

static Likeness in_flight(const char *tx) {
    return at_time("$T+3s", tx);
}

Test(candidate, its_stamp_and_fee_do_not_matter) {
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(PAID ",ts:$T-1h,fee:10"), LIKENESS_CANDIDATE);
    cr_expect_eq(in_flight("op:'xfer',from:[A],to:[B],amt:501"), LIKENESS_NONE);
}

Test(candidate, lies_at_or_above_the_floor) {
    ask("icrc1_transfer", PAYMENT);
    call.floor = 3;
    cr_expect_eq(in_flight(PAID), LIKENESS_CANDIDATE);
    call.floor = 4;
    cr_expect_eq(in_flight(PAID), LIKENESS_NONE);
}

Test(candidate, is_no_earlier_than_the_first_send_less_the_margin) {
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(at_time("$T-5m-1n", PAID), LIKENESS_NONE);
    cr_expect_eq(at_time("$T-5m", PAID), LIKENESS_CANDIDATE);
    cr_expect_eq(at_time("$T+9d", PAID), LIKENESS_CANDIDATE);
    cr_expect_eq(of_block("tx:{" PAID "}"), LIKENESS_CANDIDATE);
}

Test(candidate, has_the_memo_if_the_entry_gives_one) {
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(PAID ",memo:#01"), LIKENESS_CANDIDATE);
    ask("icrc1_transfer", PAYMENT ",'memo':'01'");
    cr_expect_eq(in_flight(PAID ",memo:#01"), LIKENESS_CANDIDATE);
    cr_expect_eq(in_flight(PAID ",memo:#02"), LIKENESS_NONE);
    cr_expect_eq(in_flight(PAID), LIKENESS_NONE);
}

Test(candidate, under_generic_a_block_without_a_memo_is_a_lookalike) {
    rules = given_rules("generic");
    ask("icrc1_transfer", PAYMENT ",'memo':'01'");
    cr_expect_eq(in_flight(PAID), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(in_flight(PAID ",memo:#02"), LIKENESS_NONE);
}

Test(candidate, another_payer_or_subaccount_is_a_lookalike_up_to_the_end) {
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight("op:'xfer',from:[A],to:[B,s1],amt:500"), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(in_flight("op:'xfer',from:[A],to:[C],amt:500"), LIKENESS_NONE);
    cr_expect_eq(at_time("$T+9m", FROM_ANOTHER), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(at_time("$T+9m+1n", FROM_ANOTHER), LIKENESS_NONE);
    only_send.ingress_expiry = (TimeField){0};
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(at_time("$T+9d", FROM_ANOTHER), LIKENESS_NEAR_CANDIDATE);
}

Test(candidate, the_payers_burn_is_a_lookalike_while_the_minting_account_is_unknown) {
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(BURNED("A")), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(in_flight(BURNED("C")), LIKENESS_NONE);
    name_minting_account('F');
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(BURNED("A")), LIKENESS_NONE);
}

Test(candidate, an_approval_is_never_a_burn) {
    ask("icrc2_approve", "'spender':'$B','amount':500");
    cr_expect_eq(in_flight(BURNED("A")), LIKENESS_NONE);
}

Test(candidate, a_burn_has_no_payee_and_is_known_by_its_payer) {
    name_minting_account('B');
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(BURNED("A")), LIKENESS_CANDIDATE);
    cr_expect_eq(in_flight(BURNED("A,s1")), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(in_flight(BURNED("C")), LIKENESS_NONE);
}

Test(candidate, only_a_large_approval_may_have_been_capped) {
    ask("icrc2_approve", "'spender':'$B','amount':" MAX_256);
    cr_expect_eq(in_flight(APPROVED(MAX_64)), LIKENESS_NEAR_CANDIDATE);
    cr_expect_eq(in_flight(APPROVED("500")), LIKENESS_NONE);
    ask("icrc1_transfer", "'to':'$B','amount':" MAX_256);
    cr_expect_eq(in_flight("op:'xfer',from:[A],to:[B],amt:" MAX_64), LIKENESS_NONE);
}

Test(candidate, on_icp_any_payee_may_be_a_lost_subaccount_unless_an_identifier_was_given) {
    const char *const to_subaccount = "op:'xfer',from:[A],to:[B,s1],amt:500";
    rules = given_rules("icp");
    name_minting_account('F');
    ask("icrc1_transfer", PAYMENT);
    cr_expect_eq(in_flight(to_subaccount), LIKENESS_NEAR_CANDIDATE);
    ask("transfer", TEXT("'to':'%s','amount':500", identifier_of("[B]")));
    cr_expect_eq(in_flight(to_subaccount), LIKENESS_NONE);
}

Test(candidate, on_icp_a_memo_that_a_double_has_rounded_is_a_lookalike) {
    rules = given_rules("icp");
    ask("transfer",
        TEXT("'to':'%s','amount':500,'memo':1152921504606846976", identifier_of("[B]")));
    Block block = given_block(&rules, BLOCK(PAID ",memo:#1000000000000001"));
    block.tx.icp_memo.number = UINT64_C(0x1000000000000001);
    cr_expect_eq(candidate_likeness(&call, &rules, &block), LIKENESS_NEAR_CANDIDATE);
}

/* The block has the standard call's stamp, and a memo that the journal may have lost. */
#define UNSTAMPED_INTENT                                                                           \
    "{'id':'u'," CALL ",'arg':{" PAYMENT "},'sends':[{'sent_at':$T,'ingress_expiry':$T+4m}]}\n"
#define COMPLETE .options = "--profile dfinity --complete", .blocks = {BLOCK(TX ",memo:#01")}

SCENARIO(candidate, in_a_complete_journal_the_only_one_is_the_call, COMPLETE,
         .journal = UNSTAMPED_INTENT, .verdicts = FOUND)
SCENARIO(candidate, is_not_shared_out_if_a_stamped_call_may_have_made_it, COMPLETE,
         .journal = INTENT UNSTAMPED_INTENT, .verdicts = SUSPECT "; " SUSPECT)
