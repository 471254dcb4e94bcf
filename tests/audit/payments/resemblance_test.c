/* Each rule of docs/payments.md, just inside and just outside its range. */
#include "tests/support/scenario.h"

#define MEMO_CALL WITH_ARG("a", ARG ",'memo':'01'")
/* Found, so that amounts are shown right. */
#define WITNESS WITH_ARG("w", "'to':'$D','amount':9,'created_at_time':$T")

static void expect_action(const char *time, const char *fields, const char *options,
                          const char *action) {
    play(
        (Scenario){.blocks = {"ts:$T,tx:{op:'xfer',from:[A],to:[D],amt:9,ts:$T}",
                              TEXT("ts:%s,fee:10,tx:{op:'xfer',from:[A],to:[B],%s}", time, fields)},
                   .journal = MEMO_CALL WITNESS,
                   .options = TEXT("--profile dfinity %s", options),
                   .tip.time = "$T+40d",
                   .verdicts = TEXT("absent %s 8; " FOUND, action)});
}

Test(resemblance, of_a_block) {
    const char *const cases[][4] = {
        {"$T-7d", "amt:500", "", "ask"},          {"$T-7d-1n", "amt:500", "", "resend"},
        {"$T+30d", "amt:500", "", "ask"},         {"$T+9d", "amt:500,memo:#02", "", "ask"},
        {"$T+1h", "amt:530", "", "ask"},          {"$T+1h", "amt:470", "", "ask"},
        {"$T+1h", "amt:531", "", "resend"},       {"$T+1h", "amt:5", "", "resend"},
        {"$T-20d", "amt:77,memo:#01", "", "ask"}, {"$T+1m", "amt:77,memo:#02", "", "resend"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_action(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
}

SCENARIO(resemblance, anything_at_that_moment_while_nothing_is_found,
         .blocks = {"ts:$T+15m,tx:{op:'xfer',from:[A],to:[B],amt:77}"}, .verdicts = "absent ask 8")
SCENARIO(resemblance, but_not_later,
         .blocks = {"ts:$T+15m+1n,tx:{op:'xfer',from:[A],to:[B],amt:77}"}, .verdicts = ABSENT)

SCENARIO(resemblance, three_payments_share_a_block, .blocks = {ORIGINAL},
         .journal = INTENT WITH_ARG("b", ARG) WITH_ARG("c", ARG),
         .verdicts = "found ask 2; found ask 2; found ask 2",
         .shows = {{"findings.0.message", "so 2 were never paid"}})
