#include "tests/support/test_ledger.h"

static const char *blocks_found(const char *arguments) {
    Run run = audit(TEXT("find a %s", arguments));
    Buffer ids = {0};
    if (run.code == 2)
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
        {"--owner $C --account $B", "2"},
        {"--owner $C --account $A --counterparties list", "1 2"},
        {"--payer $C --minting-account $C", "0"},
        {"--payee $C --minting-account $C", "4"},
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
    EXPECT_TEXT(blocks_found(TEXT("--payee %s", identifier_of("[B,s1]"))), "1");
    EXPECT_TEXT(blocks_found(TEXT("--payee %s", identifier_of("[B]"))), "");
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

static const char *report_at(const char *arguments, const char *path) {
    return text_at(audit(TEXT("find %s", arguments)).json, path);
}

Test(find, a_date_is_in_the_zone_of_the_option_or_the_settings) {
    write_ledger(0); /* from 14:13 UTC on 21 September 2026, which is 23:13 in Tokyo */
    write_journal("tokyo.json", "{'format':2,'time_zone':'Asia/Tokyo'}");
    EXPECT_TEXT(blocks_found("--before 2026-09-22"), "0 1 2 3 4");
    EXPECT_TEXT(blocks_found("--before 2026-09-22 --time-zone Asia/Tokyo"), "0");
    EXPECT_TEXT(blocks_found("--before 2026-09-22 --settings tokyo.json"), "0");
    EXPECT_TEXT(blocks_found("--before 2026-09-22 --settings tokyo.json --time-zone +08:00"),
                "0 1");
    EXPECT_TEXT(blocks_found("--since 2026-09-22T03:00 --settings tokyo.json"), "4");
    EXPECT_PART(blocks_found("--since 2026-09-22T03:00"), "or give --time-zone");
    EXPECT_PART(blocks_found("--since 2026-10-25T02:30 --time-zone Europe/Zurich"), "came twice");
}

Test(find, an_operation_is_found_however_it_is_logged) {
    const char *const cases[][2] = {{"mint", "0 1"}, {"burn", "2"},     {"122mint", "1"},
                                    {"1mint", "0"},  {"xfer", "3 4 5"}, {"1xfer", "3 4"},
                                    {"2xfer", "5"}};
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:900}");
    log_add(&log, "ts:$T,btype:'122mint',tx:{to:[A],amt:900}");
    log_add(&log, "ts:$T,btype:'122burn',tx:{from:[A],amt:9}");
    log_add(&log, "ts:$T,btype:'1xfer',tx:{from:[A],to:[B],amt:9}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],amt:9}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],spender:[C],amt:9}");
    write_archive("a", &log, 0, (TipSpec){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(blocks_found(TEXT("--op %s", cases[i][0])), cases[i][1]);
    EXPECT_PART(blocks_found("--op transfers"), "expected transfer, mint");
    EXPECT_PART(blocks_found("--op 1xfer,2xfer"), "expected transfer, mint");
}

Test(find, a_number_is_a_memo_in_either_byte_order) {
    const char *const memos[] = {"0000000000000102", "0201000000000000", "0102",
                                 "0000000000000000"};
    Log log = {0};
    for (size_t i = 0; i < COUNT_OF(memos); i++)
        log_add(&log, TEXT("ts:$T,tx:{op:'mint',to:[A],amt:9,memo:#%s}", memos[i]));
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:9}");
    write_archive("a", &log, 0, (TipSpec){0});
    EXPECT_TEXT(blocks_found("--memo-number 258"), "0 1");
    EXPECT_TEXT(blocks_found("--memo-number 0"), "3 4");
    EXPECT_TEXT(blocks_found("--memo 0000000000000102"), "0");
}

Test(find, a_block_outside_the_archive_leaves_it_incomplete) {
    write_ledger(2);
    EXPECT_TEXT(blocks_found("--block 4 --block 2 --block 1"), "2 4");
    EXPECT_TEXT(report_at("a --block 2 --block 4", "complete"), "true");
    EXPECT_TEXT(report_at("a --block 2 --block 1", "complete"), "false");
    EXPECT_TEXT(report_at("a --block 5", "complete"), "false");
    EXPECT_PART(report_at("a --block 5", "caveats.0"), "does NOT hold block 5.");
    EXPECT_PART(blocks_found("--block 2,3"), "--block");
}

Test(find, a_block_that_cannot_be_read_may_match) {
    const char *const cases[][2] = {
        {"--payee $C", "false"},           {"--payee $C --amount 8", "true"},
        {"--owner $C --block 1", "false"}, {"--payer $C --block 1", "true"},
        {"--payee $C --block 2", "false"}, {"--amount 8 --block 3", "false"},
        {"--memo 01 --block 3", "false"},  {"--op burn --block 4", "false"},
        {"--payer $C --block 4", "false"}, {"--op burn --block 3", "true"}};
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:900}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:'somebody',amt:9}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],amt:9}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B],memo:'text'}");
    log_add(&log, "ts:$T,tx:{op:'swap',to:[B],amt:9}");
    write_archive("a", &log, 0, (TipSpec){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(report_at(TEXT("a %s", cases[i][0]), "complete"), cases[i][1], "%s",
                         cases[i][0]);
    EXPECT_PART(shell("icrc3-audit find a --root-key root.der --op burn").out, "CANNOT");
}

Test(find, nobody_on_a_list_is_passed_over) {
    write_ledger(0);
    write_journal("both", TEXT("owner,account\n$B,%s\n", identifier_of("[C]")));
    EXPECT_TEXT(blocks_found("--counterparties both"), "1 2 4");
    write_journal("one", "owner,account\n$B,$B\n");
    EXPECT_TEXT(blocks_found("--counterparties one"), "2");
    write_journal("alias", "owner,also known as\n$C,also $B.\n");
    EXPECT_PART(blocks_found("--counterparties alias"), "\"also known as\" is not read");
    write_journal("same", TEXT("owner,on ICP,token id\n$B,%s,$L\n", identifier_of("[B]")));
    EXPECT_TEXT(blocks_found("--counterparties same"), "1 2 4");
    const char *const hidden[] = {
        "name,owner\nTotal Energies,$B-typo\nx,$C\n", "owner\n$B (Evil Corp)\n$C\n",
        "Evil,$B\nname,owner\nx,$C\n",
        TEXT("name,account\nTotal Energies,%.63s\nx,$C\n", identifier_of("[B]"))};
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        write_journal("hidden", hidden[i]);
        EXPECT_PART(blocks_found("--counterparties hidden"), "seems to hold an account");
    }
    write_journal("titled", "Listed on ledger $L\nname,owner\nx,$B\nTotal,1\n");
    EXPECT_TEXT(blocks_found("--counterparties titled"), "1 2 4");
}

static Log icp_log(void) {
    Log log = {.is_icp = true};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:900}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B,s1],amt:1,fee:1}");
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A],to:[B,s2],amt:2,fee:1}");
    return log;
}

Test(find, on_icp_an_owner_has_the_subaccounts_that_other_ledgers_show) {
    Log log = icp_log();
    write_ledger(0);
    write_archive("icp", &log, 0, (TipSpec){.canister = 'M'});
    write_journal("icp/ledger.json",
                  TEXT("{'format':2,'canister':'%s'}",
                       principal_text((Principal[]){principal_named('M')}).text));
    EXPECT_TEXT(report_at("icp --owner $B", "matches"), "0");
    EXPECT_PART(report_at("icp --owner $B", "caveats.0"), "subaccounts CANNOT be seen");
    EXPECT_TEXT(report_at("icp --account $B", "caveats"), "[]");
    EXPECT_TEXT(report_at("icp a --owner $B", "matches"), "4");
    EXPECT_TEXT(report_at("icp a --owner $B", "transactions.3.amount"), "1");
}

Test(find, a_place_in_a_file_is_no_block_number) {
    enum {
        CBOR_HEAD = 2 /* of 24 to 255 bytes */
    };
    Log log = icp_log();
    const char *hash = hex(hash_bytes(&log.blocks[2].hash));
    write_archive("a", &log, 1, (TipSpec){0});
    EXPECT_PART(report_at("a --block 2", "caveats.0"), "not certified");
    write_journal("bare/blocks.hex",
                  TEXT("%s\n%s\n", hex(bytes_after(log.blocks[1].cbor, CBOR_HEAD)),
                       hex(bytes_after(log.blocks[2].cbor, CBOR_HEAD))));
    write_journal("bare/ledger.json", "{'format':2,'canister':'$L'}");
    write_tip("bare/tip.cbor", log_tip(&log, log.count, (TipSpec){0}));
    EXPECT_TEXT(report_at("bare --amount 2", "transactions.0.block"), "(none)");
    EXPECT_TEXT(report_at("bare --amount 2", "transactions.0.hash"), hash);
    EXPECT_TEXT(report_at(TEXT("bare --tx-hash %s", hash), "matches"), "1");
    EXPECT_TEXT(report_at("bare --block 0 --block 1", "matches"), "0");
    EXPECT_TEXT(report_at("bare --block 1", "complete"), "false");
    Run sheet = shell("icrc3-audit find bare --root-key root.der --amount 2 --format csv");
    EXPECT_PART(sheet.out, TEXT("-cai,,%s,", hash));
}
