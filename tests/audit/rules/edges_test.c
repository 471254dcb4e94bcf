/* The matcher at its edges: long lists, rare differences, and damaged fields. */
#include "tests/support/scenario.h"

#define UNSTAMPED(tx) "ts:$T+1h,tx:{op:'xfer'," tx "}"
#define DAMAGED(name, to)                                                                          \
    SCENARIO(edges, name, .blocks = {BLOCK("op:'xfer',from:[A],amt:500,ts:$T,to:" to)},            \
             .verdicts = SUSPECT, .shows = {{"intents.0.reason", "its tx.to is"}})

DAMAGED(an_account_of_three_parts, "[B,s0,s0]")
DAMAGED(an_owner_that_is_too_long, "[s0]")
DAMAGED(a_subaccount_that_is_short, "[B,#00]")
DAMAGED(a_subaccount_that_is_a_number, "[B,0]")
SCENARIO(edges, a_stamp_beyond_64_bits,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500,ts:18446744073709551616")},
         .verdicts = SUSPECT)

Test(edges, only_a_well_formed_btype_is_readable) {
    const char *const cases[][2] = {{"7a_b-2", ABSENT}, {"7", SUSPECT},    {"07a", SUSPECT},
                                    {"7_a", SUSPECT},   {"7a.b", SUSPECT}, {"7a~", SUSPECT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        play(
            (Scenario){.blocks = {TEXT("ts:$T,btype:'%s'", cases[i][0])}, .verdicts = cases[i][1]});
}

SCENARIO(edges, a_long_amount_is_no_cap, .options = "--window 24h2m", .verdicts = ABSENT,
         .blocks = {"ts:$T+1h,tx:{op:'approve',from:[A],spender:[B],amt:"
                    "340282366920938463463374607431768211454}"},
         .journal = CALLING("a", "icrc2_approve",
                            "'spender':'$B','amount':'999999999999999999999999999999999999999999'"))
SCENARIO(edges, an_unreadable_fee_is_no_respelling, .blocks = {ORIGINAL, BLOCK(TX ",fee:'10'")},
         .verdicts = FOUND, .findings = "possible_repeat a 4")
SCENARIO(edges, a_burn_under_cycles_needs_no_minting_account, .options = "--profile cycles",
         .blocks = {BLOCK("op:'burn',from:[A],amt:500,ts:$T")}, .verdicts = SUSPECT,
         .shows = {{"intents.0.advice", "Compare that block"}})
SCENARIO(edges, an_answer_names_a_block_below_the_archive, .from = 2,
         .verdicts = "unreadable ask 5", .journal = SENDS("{'outcome':'Ok','block':1}"),
         .shows = {{"intents.0.reason", "starts above it"}})
SCENARIO(edges, two_originals_above_the_tip, .blocks = {ORIGINAL, ORIGINAL}, .above_tip = 2,
         .verdicts = "not_yet wait 5", .shows = {{"intents.0.reason", "block 3 is this call"}})
SCENARIO(edges, a_new_stamp_after_too_old_is_no_hasty_resend, .verdicts = "absent wait 7; " ABSENT,
         .findings = "",
         .journal = ATTEMPT("a", "$T",
                            "'key':'k','sends':[{},{'outcome':'TooOld','answered_at':$T+13h}]")
             KEYED("b", "$T+14h"))
SCENARIO(edges, each_payment_has_an_equal_block, .blocks = {ORIGINAL, ORIGINAL},
         .journal = KEYED("a", "$T") ATTEMPT("b", "$T", "'key':'other'"),
         .verdicts = FOUND "; " FOUND)

SCENARIO(edges, a_block_without_a_time_is_never_too_early, .options = "--window 24h2m",
         .blocks = {"tx:{op:'xfer',from:[A],to:[B],amt:500}"}, .verdicts = SUSPECT)
SCENARIO(edges, uncertified_and_older_than_the_floor, .options = "--profile dfinity --uncertified",
         .journal = WITH("'floor':9"), .verdicts = "not_yet wait 5")
SCENARIO(edges, without_any_clock_nothing_is_old_and_nothing_expires,
         .options = "--profile dfinity --uncertified", .blocks = {"tx:{op:'mint',to:[F],amt:1}"},
         .verdicts = OPEN "; unreadable ask 5",
         .journal = SENDS("{'ingress_expiry':$T+5m}") ATTEMPT("b", "$T+1h", "'floor':9"))

static Run with_many(size_t count, const char *block, const char *command) {
    Log log = {0};
    log_fill(&log, 1);
    log_add(&log, ORIGINAL);
    while (count--)
        log_add(&log, block);
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("j", INTENT);
    return audit(TEXT("%s a --profile dfinity", command));
}

Test(edges, long_lists_are_cut_and_counted) {
    const char *reconcile = "reconcile --journal j";
    Run run = with_many(24, ORIGINAL, reconcile);
    EXPECT_PART(text_at(run.json, "findings.0.message"), "executed 25 times");
    cr_expect_eq(node_at(run.json, "findings.0.blocks")->count, 20);
    run = with_many(24, BLOCK(TX ",fee:10"), reconcile);
    EXPECT_TEXT(text_at(run.json, "findings.0.kind"), "executed_twice");
    run = with_many(24, UNSTAMPED("from:[A],to:[B],amt:500"), reconcile);
    cr_expect_eq(node_at(run.json, "findings.0.blocks")->count, 20);
    run = with_many(1010, UNSTAMPED("from:[A],to:[C],amt:1"), "reconcile --journal j --complete");
    EXPECT_TEXT(text_at(run.json, "findings.1000.message"), "up to 10 more blocks are unjournaled");
    run = with_many(24, UNSTAMPED("from:[A],to:[C],amt:1"), "balances");
    EXPECT_TEXT(text_at(run.json, "findings.20.message"), "and 5 more blocks of this kind");
}
