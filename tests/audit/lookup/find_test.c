#include "tests/support/test_ledger.h"

static const char *blocks_found(const char *arguments) {
    Run run = audit(TEXT("find a %s", arguments));
    Buffer ids = {0};
    if (!run.json)
        return run.err;
    FOR_CHILDREN (hit, node_at(run.json, "transactions"))
        buffer_printf(&ids, "%s%s", ids.size ? " " : "", text_at(hit, "block"));
    EXPECT_EXIT(run, !ids.size);
    return arena_adopt(&test_arena, &ids);
}

static Log write_ledger(size_t from) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:900}");
    log_add(&log, "ts:$T+1h,fee:10,tx:{op:'xfer',from:[A],to:[B,s1],amt:150,memo:#6869}");
    log_add(&log, "ts:$T+2h,tx:{op:'approve',from:[A],spender:[B],amt:150}");
    log_add(&log, "ts:$T+3h,btype:'123freezeaccount',tx:{account:[A]}");
    log_add(&log, "ts:$T+4h,tx:{op:'burn',from:[B,s1],amt:20}");
    write_archive("a", &log, from, (TipSpec){0});
    write_journal("a/ledger.json", "{'canister':'$L','decimals':2}");
    return log;
}

Test(find, each_condition_and_their_combinations) {
    const char *const cases[][2] = {
        {"", "0 1 2 3 4"},
        {"--account $B", "2"},
        {"--owner $B", "1 2 4"},
        {"--payer $A --payee $B", ""},
        {"--op mint --op Burn", "0 4"},
        {"--op 123freezeaccount", "3"},
        {"--amount-tokens 1.5 --op transfer", "1"},
        {"--min-amount 150", "0 1 2"},
        {"--min-amount-tokens 9 --min-amount-tokens 20", "0"},
        {"--memo 6869", "1"},
        {"--since $T+1h --before $T+3h", "1 2"},
        {"--owner $A --counterparties list", "1 2"},
    };
    write_ledger(0);
    write_journal("list", "Sanctioned\nName;Owner\nx;$B\ny;$C\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(blocks_found(cases[i][0]), cases[i][1]);
    EXPECT_TEXT(
        blocks_found(
            TEXT("--tx-hash %s",
                 hex(hash_bytes((Hash[]){encode_value("{op:'burn',from:[B,s1],amt:20}").hash})))),
        "4");
    EXPECT_PART(blocks_found("--amount 1.5"), "add -tokens");
    EXPECT_PART(blocks_found(TEXT("--payee %s", identifier_of("[B]"))), "only the ICP ledger has");
}

Test(find, says_what_it_searched) {
    const char *const cases[][2] = {{"", "false"},
                                    {"--since $T+2h", "false"},
                                    {"--since $T+2h+1n", "true"},
                                    {"--since $T+3h --before $T+3d", "false"}};
    write_ledger(2);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(text_at(audit(TEXT("find a %s", cases[i][0])).json, "complete"), cases[i][1]);
    EXPECT_PART(shell("icrc3-audit find a --root-key root.der --op mint").out,
                "No transaction matches, from 2026-09-21 16:13:20 UTC to 2026-09-23 14:13:20 UTC. "
                "The archive covers only PART");
    Run unproven = shell("icrc3-audit find a --format json");
    EXPECT_EXIT(unproven, 3);
    EXPECT_TEXT(text_at(unproven.json, "transactions"), "[]");
}

Test(find, a_sample_is_the_lowest_hashes_of_tip_and_id) {
    Log log = write_ledger(0);
    Run drawn = shell(
        "for id in 0 1 2 3 4; do echo $(printf %s%%016X $id | tr a-f A-F | basenc --base16 -d | "
        "sha256sum) $id; done | sort | head -2 | cut -d' ' -f3 | sort | xargs printf '%%s %%s'",
        hex(hash_bytes(&log.blocks[4].hash)));
    EXPECT_TEXT(blocks_found("--sample 2"), drawn.out);
    EXPECT_TEXT(blocks_found("--sample 9"), "0 1 2 3 4");
}
