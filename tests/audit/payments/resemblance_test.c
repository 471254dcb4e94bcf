/* Each rule of docs/payments.md, just inside and just outside its range. */
#include "audit/payments/neighbours.h"
#include "tests/support/random.h"
#include "tests/support/scenario.h"

#define MEMO_CALL WITH_ARG("a", ARG ",'memo':'01'")
/* Found, so that rule e does not apply. */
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
        {"$T-7d", "amt:500", "", "ask"},
        {"$T-7d-1n", "amt:500", "", "resend"},
        {"$T+30d", "amt:500", "", "ask"},
        {"$T+24h+2m", "amt:500,memo:#02", "", "ask"},
        {"$T+24h+2m+1n", "amt:500,memo:#02", "", "resend"},
        {"$T+1h", "amt:500,memo:#02", "--unique-memos", "resend"},
        {"$T+1h", "amt:510", "", "ask"},
        {"$T+1h", "amt:490", "", "ask"},
        {"$T+1h", "amt:5", "", "ask"},
        {"$T+1h", "amt:511", "", "resend"},
        {"$T+2d", "amt:50000", "", "resend"},
        {"$T-20d", "amt:77,memo:#01", "", "ask"},
        {"$T+1m", "amt:77,memo:#02", "", "resend"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_action(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
}

SCENARIO(resemblance, anything_at_that_moment_while_nothing_is_found,
         .blocks = {"ts:$T+7m,tx:{op:'xfer',from:[A],to:[B],amt:77}"}, .verdicts = "absent ask 8")
SCENARIO(resemblance, but_not_later,
         .blocks = {"ts:$T+7m+1n,tx:{op:'xfer',from:[A],to:[B],amt:77}"}, .verdicts = ABSENT)

SCENARIO(resemblance, three_payments_share_a_block, .blocks = {ORIGINAL},
         .journal = INTENT WITH_ARG("b", ARG) WITH_ARG("c", ARG),
         .verdicts = "found ask 2; found ask 2; found ask 2",
         .shows = {{"findings.0.message", "so 2 were never paid"}})

static uint64_t seed = 11;

static Outline draw_outline(void) {
    static const uint64_t amounts[] = {5, 50, 40, 60, 77, 500};
    static const uint64_t times[] = {0, 1, 7 * MINUTE, DAY, 2 * DAY, 9 * DAY};
    TimeField time = random_below(&seed, 8) ? time_field(BASE_TIME + times[random_below(&seed, 6)])
                                            : (TimeField){0};
    return (Outline){.amount = nat_of(amounts[random_below(&seed, 6)]),
                     .fee = nat_of(10 * random_below(&seed, 2)),
                     .memo = bytes_of("xy", random_below(&seed, 3)),
                     .time = time,
                     .stamp = random_below(&seed, 2) ? time : (TimeField){0}};
}

static bool mark(void *context, size_t index) {
    ((bool *)context)[index] = true;
    return false;
}

/* The filing may only save work. */
Test(resemblance, the_filing_reaches_every_pair_that_resembles) {
    enum {
        EACH = 8
    };
    size_t pairs = 0;
    for (int round = 0; round < 2000; round++) {
        Judgement keyless = {0};
        LedgerCall calls[EACH];
        Sighting blocks[EACH];
        const Sighting *links[EACH];
        NeighbourKind kinds[EACH];
        for (size_t i = 0; i < EACH; i++) {
            calls[i] = (LedgerCall){{draw_outline(), DEFAULT_WINDOW, DEFAULT_MARGIN, round % 3 == 0,
                                     .is_any_found = round % 2},
                                    .judgement = &keyless};
            calls[i].subject.owns_memo =
                calls[i].subject.outline.memo.size && random_below(&seed, 2);
            blocks[i] = (Sighting){i, .outline = draw_outline()};
            links[i] = &blocks[i];
            kinds[i] = NEIGHBOUR_PAID;
        }
        Neighbours neighbours = {calls, EACH, links, EACH, .kinds = kinds};
        neighbours_file(&neighbours);
        for (size_t i = 0; i < 2 * (size_t)EACH; i++) {
            bool is_block = i % 2;
            bool visited[EACH] = {0};
            neighbours_visit(&neighbours, &calls[i / 2],
                             is_block ? NEIGHBOUR_BLOCK : NEIGHBOUR_PAID, 0, ALL_TIME, mark,
                             visited);
            for (size_t other = 0; other < EACH; other++) {
                bool resembles = resemblance_of(&calls[i / 2].subject,
                                                is_block ? &blocks[other].outline
                                                         : &calls[other].subject.outline,
                                                is_block, &test_arena);
                MUST(visited[other] || !resembles);
                pairs += resembles;
            }
        }
        neighbours_clear(&neighbours);
    }
    cr_expect_gt(pairs, 10000);
}
