/* One stamped call put directly to one block, or to another call. */
#include "audit/rules/likeness.h"
#include "tests/audit/rules/given.h"

#define LOGGED(tx) "ts:$T+3s,tx:{" tx "}"
#define TRANSFER(rest) LOGGED("op:'xfer'," rest)
#define APPROVED(amount) LOGGED("op:'approve',from:[A],spender:[B],amt:" amount)
#define TWO_TO_THE_256                                                                             \
    "115792089237316195423570985008687907853269984665640564039457584007913129639936"

static Rules rules;
static Call call;
static Transaction expected;

static void ask(const char *profile, const char *method, const char *argument) {
    rules = given_rules(profile);
    call = given_call('A', method, argument);
    expected = rules_map_call(&rules, &call);
}

static void transfer(const char *profile, const char *argument) {
    ask(profile, "icrc1_transfer", argument);
}

static void approve(const char *profile, const char *amount) {
    ask(profile, "icrc2_approve", TEXT("'spender':'$B','created_at_time':$T,'amount':%s", amount));
}

/* It lasts until the next one is made. */
static const Block *block(const char *fields) {
    static Block made;
    made = given_block(&rules, fields);
    return &made;
}

static Likeness likeness(const char *fields) {
    return likeness_of(&rules, &call, &expected, block(fields));
}

Test(comparison, each_field_that_differs_is_named) {
    const struct {
        const char *block;
        unsigned differences;
    } rows[] = {
        {ORIGINAL, 0},
        {LOGGED(TX ",expires_at:$T,expected_allowance:1"), 0},
        {TRANSFER("from:[C],to:[B],amt:500,ts:$T"), DIFFERS_FROM},
        {TRANSFER("from:[A],to:[B,s1],amt:500,ts:$T"), DIFFERS_TO},
        {LOGGED(TX ",spender:'A'"), DIFFERS_SPENDER},
        {LOGGED("op:'mint',from:[A],to:[B],amt:500,ts:$T"), DIFFERS_OPERATION},
        {TRANSFER("from:[A],to:[B],amt:501,ts:$T"), DIFFERS_AMOUNT},
        {TRANSFER("from:[A],to:[B],amt:500,ts:$T+1n"), DIFFERS_STAMP},
        {LOGGED(TX ",fee:0"), DIFFERS_FEE},
        {LOGGED(TX ",memo:#"), DIFFERS_MEMO},
    };
    transfer("dfinity", ARG);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_eq(differences_of(&expected, block(rows[i].block)), rows[i].differences, "%s",
                     rows[i].block);
}

Test(comparison, a_cap_is_one_of_three_numbers_and_below_what_was_approved) {
    approve("dfinity", TWO_TO_THE_256);
    cr_expect(is_capped(&expected, block(APPROVED(MAX_64))));
    cr_expect(is_capped(&expected, block(APPROVED(MAX_128))));
    cr_expect(is_capped(&expected, block(APPROVED(MAX_256))));
    cr_expect_not(is_capped(&expected, block(APPROVED("500"))));
    approve("dfinity", MAX_64);
    cr_expect_not(is_capped(&expected, block(APPROVED(MAX_64))));
    cr_expect_not(is_capped(&expected, block(APPROVED(MAX_128))));
}

Test(comparison, a_transfer_is_never_capped) {
    transfer("dfinity", "'to':'$B','amount':" MAX_128);
    cr_expect_not(is_capped(&expected, block(TRANSFER("from:[A],to:[B],amt:" MAX_64))));
}

Test(comparison, lookalike_1_an_approval_of_the_same_spender_from_any_sender) {
    approve("dfinity", "500");
    cr_expect_eq(likeness(LOGGED("op:'approve',from:[C],spender:[B],amt:500,ts:$T")),
                 LIKENESS_STAMP_AND_AMOUNT);
    cr_expect_eq(likeness(LOGGED("op:'approve',from:[C],spender:[D],amt:500,ts:$T")),
                 LIKENESS_NONE);
}

Test(comparison, lookalike_1_an_identifier_as_spender_may_be_the_caller) {
    transfer("icp", ARG);
    cr_expect_eq(likeness(TRANSFER("from:[C],to:[B],spender:[A,s1],amt:500,ts:$T")),
                 LIKENESS_STAMP_AND_AMOUNT);
}

Test(comparison, lookalike_1_on_icp_the_sender_stamp_and_amount_whatever_the_payee) {
    transfer("icp", ARG);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[C],amt:500,ts:$T")), LIKENESS_STAMP_AND_AMOUNT);
    cr_expect_eq(likeness(TRANSFER("from:[D],to:[C],amt:500,ts:$T")), LIKENESS_NONE);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[C],amt:500,ts:$T+1n")), LIKENESS_NONE);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[C],amt:501,ts:$T")), LIKENESS_NONE);
}

Test(comparison, lookalike_2_no_stamp_is_not_near_a_stamp_of_0) {
    transfer("dfinity", ARG);
    expected.stamp = time_field(0); /* which no journal may give */
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[B],amt:7,ts:1")), LIKENESS_NEAR_STAMP);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[B],amt:7")), LIKENESS_NONE);
}

Test(comparison, lookalike_3_needs_the_accounts_the_amount_and_no_stamp_of_its_own) {
    transfer("generic", ARG);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[B],amt:500,ts:$T+3s")), LIKENESS_UNSTAMPED);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[B],amt:500,ts:$T+2s")), LIKENESS_NONE);
    cr_expect_eq(likeness(TRANSFER("from:[A],to:[B],amt:501")), LIKENESS_NONE);
    cr_expect_eq(likeness(TRANSFER("from:[C],to:[B],amt:500")), LIKENESS_NONE);
    cr_expect_eq(likeness("tx:{op:'xfer',from:[A],to:[B],amt:500,ts:0}"), LIKENESS_NONE);
}

Test(comparison, under_a_named_profile_a_stamp_equal_to_the_blocks_time_is_a_stamp) {
    transfer("dfinity", ARG);
    cr_expect_not(block_may_hide_stamp(&rules, block(TRANSFER("amt:500,ts:$T+3s"))));
    cr_expect_not(block_may_hide_stamp(&rules, block(TRANSFER("amt:500"))));
}

Test(comparison, an_opaque_block_is_ruled_out_only_by_what_can_be_read) {
    transfer("dfinity", ARG);
    cr_expect_eq(likeness(LOGGED("op:'pay',from:[A],to:[B],amt:500")), LIKENESS_OPAQUE);
    cr_expect_eq(likeness(LOGGED("op:'pay',from:[A],to:[B],amt:501")), LIKENESS_NONE);
    cr_expect_eq(likeness(LOGGED("op:'pay',from:[A],to:[C],amt:500")), LIKENESS_NONE);
    cr_expect_eq(likeness("btype:'107feecol'," LOGGED("from:[C],ts:$T")), LIKENESS_NONE);
}

Test(comparison, an_unreadable_operation_may_be_an_approval) {
    approve("dfinity", "500");
    cr_expect_eq(likeness(LOGGED("op:'allow',from:[A],spender:[B],amt:500")), LIKENESS_OPAQUE);
}

Test(comparison, a_respelling_differs_only_in_spelling_out_the_fee_or_an_empty_memo) {
    const struct {
        const char *argument;
        const char *block;
        bool is_respelling;
    } rows[] = {
        {ARG, LOGGED(TX ",fee:10"), true},
        {ARG, LOGGED(TX ",memo:#"), true},
        {ARG ",'fee':10,'memo':''", ORIGINAL, true},
        {ARG, ORIGINAL, false},
        {ARG ",'fee':10", LOGGED(TX ",fee:11"), false},
        {ARG ",'fee':10", LOGGED(TX ",fee:'10'"), false},
        {ARG, LOGGED(TX ",memo:#01"), false},
        {ARG, LOGGED(TX ",memo:''"), false},
        {ARG ",'memo':'01'", ORIGINAL, false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        transfer("dfinity", rows[i].argument);
        cr_expect_eq(is_respelling(&expected, block(rows[i].block)), rows[i].is_respelling,
                     "row %zu", i);
    }
}

Test(comparison, a_block_may_be_the_payment_unless_its_owners_or_amount_say_otherwise) {
    transfer("dfinity", ARG);
    cr_expect(may_be_the_payment(&expected, block(TRANSFER("from:[A],to:[B,s1],amt:500"))));
    cr_expect(may_be_the_payment(&expected, block(TRANSFER("from:[A],to:[B],amt:'7'"))));
    cr_expect_not(may_be_the_payment(&expected, block(TRANSFER("from:[A],to:[C],amt:500"))));
    cr_expect_not(may_be_the_payment(&expected, block(TRANSFER("from:[A],to:[B],amt:7"))));
    cr_expect_not(may_be_the_payment(&expected, block("btype:'107feecol',tx:{}")));
    approve("dfinity", MAX_128);
    cr_expect(may_be_the_payment(&expected, block(APPROVED(MAX_64))));
}

Test(comparison, which_intents_differ_from_the_call) {
    const struct {
        const char *profile;
        const char *method;
        const char *argument;
        char caller;
        bool differs;
    } rows[] = {
        {"dfinity", "icrc1_transfer", ARG ",'fee':10,'memo':'01'", 'A', false},
        {"generic", "icrc1_transfer", ARG, 'C', true},
        {"dfinity", "icrc1_transfer", ARG ",'from_subaccount':'$s1'", 'A', true},
        {"generic", "icrc1_transfer", ARG ",'from_subaccount':'$s1'", 'A', false},
        {"dfinity", "icrc2_transfer_from", ARG ",'from':'$A'", 'A', false},
        {"dfinity", "icrc2_transfer_from", ARG ",'from':'$A'", 'C', true},
        {"generic", "icrc2_transfer_from", ARG ",'from':'$A'", 'C', false},
        {"dfinity", "icrc2_approve", "'spender':'$B','amount':500,'created_at_time':$T", 'A', true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Call other = given_call(rows[i].caller, rows[i].method, rows[i].argument);
        transfer(rows[i].profile, ARG);
        cr_expect_eq(calls_differ(&rules, &call, &other), rows[i].differs, "row %zu", i);
        cr_expect_eq(calls_differ(&rules, &other, &call), rows[i].differs, "row %zu", i);
    }
}
