/* What inspect holds a block to, and what it says of other programs and of profiles. */
#include "tests/support/test_ledger.h"

#define XFER "op:'xfer',from:[A],to:[B],amt:1"

static Run inspect(const char *block, size_t times, TipSpec tip) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:1000,ts:$T}");
    while (times--)
        log_add(&log, TEXT("ts:$T+1s,%s", block));
    write_archive("a", &log, 0, tip);
    return audit("inspect a");
}

Test(inspect, holds_each_block_to_the_standard_and_to_its_readers) {
    static const struct {
        const char *block, *finding, *index, *rosetta;
    } cases[] = {
        {"fee:1,tx:{" XFER "}", "(none)", "true", "true"},
        {"tx:{" XFER ",fee:0}", "(none)", "true", "true"},
        {"tx:{op:'burn',from:[A],amt:1}", "(none)", "true", "true"},
        {"tx:{" XFER "}", "states its fee nowhere", "false", "true"},
        {"tx:{op:'approve',from:[A],spender:[B],amt:1}", "states its fee nowhere", "false", "true"},
        {"fee:1,btype:'1xfer',tx:{" XFER "}", "(none)", "true", "null"},
        {"fee:1,btype:'1burn',tx:{" XFER "}", "btype contradicts", "true", "false"},
        {"btype:'7mint',tx:{op:'mint',tid:1}", "(none)", "false", "false"},
        {"fee:1,btype:'1xfer',tx:{from:[A],to:[B],amt:1}", "(none)", "false", "false"},
        {"btype:'107feecol',tx:{}", "(none)", "null", "null"},
        {"fee:1,fee:1,tx:{" XFER "}", "a key twice", "true", "false"},
        {"fee:1,tx:{" XFER ",amt:1}", "a key twice", "true", "false"},
        {"fee:1,tx:{" XFER "},more:[{a:1,a:2}]", "a key twice", "true", "false"},
        {"fee:1,tx:{" XFER ",tax:1}", "(none)", "true", "false"},
        {"fee:1,tx:{" XFER ",expires_at:1}", "(none)", "true", "false"},
        {"fee:1,tx:{op:'xfer',from:[A],amt:1}", "missing or malformed", "false", "false"},
        {"fee:'1',tx:{" XFER "}", "no Nat", "false", "false"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = inspect(cases[i].block, 1, (TipSpec){0});
        EXPECT_EXIT(run, strcmp(cases[i].finding, "(none)") != 0);
        EXPECT_PART(text_at(run.json, "findings.0.message"), cases[i].finding);
        EXPECT_TEXT(TEXT("%zu: %s %s", i, text_at(run.json, "readers.0.can_read"),
                         text_at(run.json, "readers.1.can_read")),
                    TEXT("%zu: %s %s", i, cases[i].index, cases[i].rosetta));
    }
}

Test(inspect, rosetta_reads_an_index_by_the_label_of_the_hash) {
    const char *block = "fee:1,tx:{" XFER "}";
    Run legacy =
        inspect(block, 1, (TipSpec){.label = "tip_hash", .index_leaf = "0000000000000001"});
    EXPECT_TEXT(text_at(legacy.json, "readers.1.can_read"), "true");
    Run mixed = inspect(block, 1, (TipSpec){.index_leaf = "0000000000000001"});
    EXPECT_TEXT(text_at(mixed.json, "readers.0.can_read"), "true");
    EXPECT_TEXT(text_at(mixed.json, "readers.1.can_read"), "false");
}

Test(inspect, counts_every_bad_block_and_every_stamp) {
    EXPECT_TEXT(text_at(inspect("tx:{" XFER "}", 94, (TipSpec){0}).json, "departing_blocks"), "94");
    const char *out = shell("icrc3-audit inspect a --root-key root.der").out;
    EXPECT_PART(out, "in 94 of 95 blocks");
    EXPECT_PART(out, "Findings: 94,");
    EXPECT_PART(out, "1 of 95 blocks have one; in 1 it is the block's own time");
    EXPECT_PART(out, "give its --window");
}

Test(inspect, suggests_the_profile_of_each_recorded_ledger) {
    const char *const names[] = {"dfinity", "dfinity-u256", "dfinity-legacy",
                                 "cycles",  "motoko",       "icp"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        EXPECT_TEXT(text_at(shell("icrc3-audit inspect $C/%s/final --root-key $C/test-root-key.der "
                                  "--format json",
                                  names[i])
                                .json,
                            "suggested_profile"),
                    TEXT("%.*s", (int)strcspn(names[i], "-"), names[i]));
}
