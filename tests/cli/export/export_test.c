/* The exporter, over HTTP, against a replica that the tests start. */
#include "tests/support/mock_replica.h"
#include "tests/support/scenario.h"

static void start_ledger(size_t length, size_t archived) {
    log_fill(&replica.log, length - replica.log.count);
    replica.length = length;
    replica.archived = archived;
}

static void expect_archive(size_t first, size_t length) {
    Run run = audit(replica.log.is_icp ? "verify a" : "verify a --profile motoko");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.first_proven"), TEXT("%zu", first));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.tip_hash"),
                hex(hash_bytes(&replica.log.blocks[length - 1].hash)));
}

static void expect_export(const char *arguments, size_t first, size_t length) {
    Run run = export_with(arguments);
    EXPECT_EXIT(run, 0);
    expect_archive(first, length);
}

static const char *contents(void) {
    return shell("find a -mindepth 1 | sort; cat a/* | cksum").out;
}

Test(export, follows_archives_and_short_pages_while_the_ledger_grows) {
    start_ledger(7000, 4730);
    replica.length = 6234;
    replica.icrc3_only = true;
    replica.growth = 3;
    replica.archive_page = 37;
    expect_export("", 0, 6234);
    cr_expect_gt(replica.most_connections, 2);
    EXPECT_TEXT(shell("ls -A a").out, "blocks-000000000000.cbor\nledger.json\ntip.cbor\n");
    EXPECT_TEXT(
        render(read_json("a/ledger.json")),
        quoted(expand(
            "{'format':1,'canister':'$L','symbol':'TST','decimals':2,'minting_account':'$E'}")));
}

Test(export, saves_the_module_hash_and_leaves_no_stale_one) {
    start_ledger(10, 0);
    replica.module = "first";
    expect_export("", 0, 10);
    cr_expect(bytes_equal(read_file("a/canister.cbor"),
                          sign_module("first", time_of("$T+2d"), ROOT_SECRET)));
    for (int is_forged = 0; is_forged <= 1; is_forged++) {
        replica.module = "second";
        replica.module_secret = ROOT_SECRET;
        expect_export("", 0, 10);
        EXPECT_PART(hex(read_file("a/canister.cbor")),
                    hash_text((Hash[]){sha256(BYTES("second"))}).text);
        replica.module = is_forged ? "forged" : NULL;
        replica.module_secret = STRANGER_SECRET;
        Run run = export_with("");
        EXPECT_EXIT(run, 0);
        EXPECT_PART(run.err, "the module hash and controllers are left out");
        EXPECT_TEXT(shell("ls a").out, "blocks-000000000000.cbor\nledger.json\ntip.cbor\n");
    }
}

Test(export, a_symbol_names_a_ledger_of_mainnet_only) {
    start_ledger(10, 0);
    Run run = run_against(mock_serve, "icrc3-export ckbtc --out a --url $URL --root-key root.der");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "ckBTC names a ledger of mainnet");
    replica.refusal = "HTTP/1.1 400 X\r\nContent-Length: 0\r\n\r\n";
    EXPECT_PART(run_against(mock_serve, "icrc3-export ckbtc --out a --url $URL").err,
                "of mxzaz-hqaaa-aaaar-qaada-cai");
}

Test(export, rides_out_failures) {
    start_ledger(900, 400);
    replica.icrc3_only = true;
    replica.archive_page = 20;
    replica.fail_every = 4;
    expect_export("", 0, 900);
}

Test(export, gives_up_within_bounds) {
    start_ledger(10, 0);
    replica.refusal = "HTTP/1.1 503 X\r\nContent-Length: "
                      "49\r\n\r\n<html><style>p{}</style>\n<h1>No  subnet</h1></html>";
    Run run = export_with("--retries 2");
    EXPECT_PART(run.err, "Waiting to try again");
    EXPECT_PART(run.err, "HTTP status 503: No subnet\n");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "gave up after 2 retries");
    cr_expect_eq(replica.requests, 3);
    replica.refusal =
        "HTTP/1.1 308 X\r\nLocation: http://127.0.0.1/moved\r\nContent-Length: 0\r\n\r\n";
    EXPECT_PART(export_with("").err, "a redirect to http://127.0.0.1/moved");
}

Test(export, an_archive_that_predates_icrc3) {
    start_ledger(350, 220);
    replica.legacy_archive = true;
    expect_export("", 0, 350);
}

Test(export, a_ledger_that_predates_icrc3) {
    start_ledger(350, 220);
    replica.legacy_ledger = replica.legacy_archive = true;
    replica.tip = (TipSpec){.label = "tip_hash", .prune_index = true};
    expect_export("--from 300", 0, 350);
}

Test(export, a_canister_without_a_block_log) {
    replica.no_block_log = true;
    Run run = export_with("");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "has no block log that this tool reads");
}

Test(export, extends_at_either_end_and_keeps_earlier_tips) {
    start_ledger(300, 100);
    replica.tip.time = "$T";
    expect_export("--from 250", 250, 300);
    start_ledger(420, 300);
    replica.tip.time = "$T+1d";
    expect_export("--from 400", 250, 420);
    cr_expect_leq(replica.blocks_served, 120 + 1);
    expect_export("--from 20", 20, 420);
    EXPECT_TEXT(shell("cd a; ls tip*; ls earlier-tips | wc -l").out, "tip.cbor\n1\n");
    EXPECT_TEXT(text_at(audit("verify a").json, "ledgers.0.warning_count"), "0");
    cr_expect_eq(audit("verify a a/earlier-tips").code, 0);
    EXPECT_TEXT(text_at(audit("certificate a/tip.cbor --ledger $L").json, "log_length"), "420");
}

Test(export, since_starts_8_days_earlier_so_that_verdicts_close) {
    for (int hour = -200; hour < 30; hour++)
        log_add(&replica.log, TEXT("ts:$T%+dh,tx:{op:'mint',to:[F],amt:%d}", hour, 1000 + hour));
    start_ledger(230, 100);
    expect_export("--since $T", 7, 230);
    write_journal("j", INTENT);
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j --profile dfinity")), ABSENT);
}

Test(export, saves_nothing_from_a_liar) {
    Log forged = {0};
    start_ledger(250, 0);
    log_fill(&forged, 250);
    forged.blocks[120] = forged.blocks[7];
    replica.lie = &forged;
    Run run = export_with("");
    EXPECT_EXIT(run, 3);
    EXPECT_PART(run.err, "block 120");
    EXPECT_TEXT(shell("ls -A a").out, "");
    replica.lie = NULL;
    replica.tip.subnet_secret = STRANGER_SECRET;
    run = export_with("");
    EXPECT_EXIT(run, 3);
    cr_expect_eq(replica.blocks_served, 0);
}

Test(export, a_rewritten_history_overwrites_nothing) {
    start_ledger(200, 0);
    replica.tip.time = "$T";
    expect_export("", 0, 200);
    const char *before = contents();
    replica.tip.time = "$T+1d";
    const size_t lengths[] = {260, 200, 170};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        replica.log.count = 150;
        log_add(&replica.log, ORIGINAL);
        start_ledger(lengths[i], 0);
        Run run = export_with("");
        EXPECT_EXIT(run, 3);
        EXPECT_PART(run.err, "does not extend");
        EXPECT_TEXT(contents(), before);
    }
}

Test(export, a_kill_leaves_the_earlier_export_and_the_next_run_resumes) {
    start_ledger(300, 0);
    replica.tip.time = "$T";
    expect_export("--from 200", 200, 300);
    start_ledger(700, 0);
    replica.tip.time = "$T+1d";
    replica.withhold_from = 500;
    replica.kill_when_withheld = true;
    cr_expect_eq(export_with("").code, 128 + 9);
    expect_archive(200, 300);

    Run stalled = export_with("--retries 1");
    EXPECT_EXIT(stalled, 2);
    EXPECT_PART(stalled.err, "block 500");
    replica.withhold_from = 0;
    expect_export("", 0, 700);
    cr_expect_leq(replica.blocks_served, 200 + 1);
}

Test(export, takes_2000_blocks_at_a_time_and_asks_for_an_archives_range_once) {
    start_ledger(20100, 20000);
    expect_export("", 0, 20100);
    cr_expect_leq(replica.requests, 20);
}

Test(export, a_get_blocks_that_gives_other_blocks_is_dropped) {
    Log other = {0};
    start_ledger(250, 100);
    log_add(&other, ORIGINAL);
    log_fill(&other, 249);
    replica.shortcut_lie = &other;
    expect_export("", 0, 250);
}

Test(export, a_replica_that_lags_is_asked_again) {
    start_ledger(50, 0);
    for (replica.lag = 1; replica.lag <= 9; replica.lag += 8) {
        shell("rm -rf a");
        replica.lagging_requests = 5;
        expect_export("", 0, 50);
    }
    replica.lagging_requests = 100;
    EXPECT_EXIT(export_with("--retries 1"), 2);
}

static void start_hourly_ledger(size_t archived) {
    for (int hour = -1000; hour < 30; hour++)
        log_add(&replica.log, TEXT("ts:$T%+dh,tx:{op:'mint',to:[F],amt:%d,ts:$T%+dh-1s}", hour,
                                   2000 + hour, hour));
    start_ledger(1030, archived);
}

Test(export, since_does_without_a_frozen_archive_unless_it_needs_it) {
    start_hourly_ledger(520);
    replica.archive_is_frozen = true;
    expect_export("--since $T", 807, 1030);
    EXPECT_PART(export_with("--since $T-15d --retries 0").err, "IC0207");
}

Test(export, the_icp_ledger_with_archives_while_it_grows) {
    replica.log.is_icp = true;
    replica.tip.undelegated = true;
    start_hourly_ledger(900);
    replica.length = 1000;
    replica.growth = 1;
    replica.archive_page = 70;
    expect_export("--since $T", 807, 1002);
    EXPECT_TEXT(text_at(read_json("a/ledger.json"), "format"), "2");
    EXPECT_TEXT(text_at(audit("verify a").json, "ledgers.0.ids_certified"), "false");
    replica.growth = 0;
    replica.length = 1030;
    replica.tip.time = "$T+3d";
    expect_export("", 0, 1030);
}

Test(export, balances_are_held_against_the_log_from_when_they_were_read) {
    for (int is_icp = 0; is_icp <= 1; is_icp++) {
        replica = (MockReplica){.log.is_icp = is_icp, .growth = 1};
        start_ledger(60, 0);
        replica.length = 20;
        shell("rm -rf a");
        write_journal("accounts", is_icp ? identifier_of("[F]") : "$F");
        EXPECT_EXIT(export_with("--balances accounts"), 0);
        Run same = audit("balances a --expect a/balances.json");
        EXPECT_EXIT(same, 0);
        EXPECT_TEXT(text_at(same.json, "compared"), "2");
        write_journal("accounts", "owner\n$F\n$A\n");
        replica.tip.time = "$T+3d";
        EXPECT_EXIT(export_with("--balances accounts"), 0);
        EXPECT_TEXT(
            text_at(audit("balances a --expect a/balances.json").json, "differences.0.actual"),
            "0");
    }
}

Test(export, no_query_can_be_answered_from_a_cache) {
    start_ledger(4100, 0);
    replica.fail_every = 5;
    expect_export("", 0, 4100);
    expect_export("", 0, 4100);
    cr_expect_eq(replica.cacheable, 0);
}

/* A block every 10 s up to $T, each adding to F's balance what `log_fill`'s would. */
static void start_busy_ledger(bool is_icp) {
    replica = (MockReplica){.log.is_icp = is_icp, .tip.time = "$T"};
    for (int id = 0; id < 40; id++)
        log_add(&replica.log, TEXT("ts:$T-%ds,tx:{op:'mint',to:[F],amt:%d,ts:$T-1h}", 395 - 10 * id,
                                   1000000 + id));
    replica.length = 40;
    shell("rm -rf a");
    write_journal("accounts", is_icp ? identifier_of("[F]") : "$F");
}

static int export_and_compare_balances(void) {
    Run run = export_with("--balances accounts");
    EXPECT_EXIT(run, 0);
    return audit("balances a --expect a/balances.json").code;
}

/* Six blocks are from the last minute. */
Test(export, a_balance_may_be_a_minute_old_and_no_older) {
    for (int is_icp = 0; is_icp <= 1; is_icp++) {
        start_busy_ledger(is_icp);
        replica.balance_lag = 6;
        cr_expect_eq(export_and_compare_balances(), 0);
        EXPECT_TEXT(text_at(read_json("a/balances.json"), "log_length"), "34");
        replica.balance_lag = 7;
        cr_expect_eq(export_and_compare_balances(), 1);
    }
}

Test(export, a_balance_that_lacks_an_idle_ledgers_last_block_differs) {
    start_busy_ledger(false);
    replica.tip.time = "$T+1h";
    replica.balance_lag = 1;
    cr_expect_eq(export_and_compare_balances(), 1);
}

Test(export, the_tip_reaches_every_length_seen_with_the_balances) {
    start_busy_ledger(false);
    replica.tip_lag = 2;
    replica.stale_tips = 4;
    cr_expect_eq(export_and_compare_balances(), 0);
    expect_archive(0, 40);

    /* Only after the balances does a replica that is up to date give its length. */
    start_busy_ledger(false);
    replica.tip_lag = replica.lag = 2;
    replica.stale_tips = 2;
    replica.lagging_requests = 14;
    cr_expect_eq(export_and_compare_balances(), 0);

    shell("rm -rf a");
    replica.stale_tips = 100;
    Run run = export_with("--balances accounts --retries 1");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "has 38 blocks, and lags behind the 40");
    EXPECT_TEXT(shell("ls -A a").out, "");
}

Test(export, a_reply_over_the_size_cap_is_asked_for_in_halves) {
    for (int kind = 0; kind < 3; kind++) {
        replica =
            (MockReplica){.icrc3_only = kind == 1, .log.is_icp = kind == 2, .reply_cap = 3000};
        start_ledger(2300, 1100);
        shell("rm -rf a");
        expect_export("--retries 0", 0, 2300);
        cr_expect_gt(replica.too_large, 0);
        cr_expect_lt(replica.too_large, 30, "the size that fits is kept for the slice");
    }
    shell("rm -rf a");
    replica.reply_cap = 1;
    Run run = export_with("--retries 0");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "even when asked for alone");
}

Test(export, an_archive_whose_callback_has_a_name_of_its_own) {
    for (int kind = 0; kind < 3; kind++) {
        replica = (MockReplica){
            .icrc3_only = kind == 1, .log.is_icp = kind == 2, .callback = "remote_blocks"};
        start_ledger(2300, 2100);
        shell("rm -rf a");
        expect_export("--retries 0 --from 2000", 2000, 2300);
        expect_export("--retries 0", 0, 2300);
        shell("rm -rf a");
        expect_export("--retries 0", 0, 2300);
    }
}

Test(export, takes_compressed_replies) {
    start_ledger(300, 100);
    replica.compresses = true;
    expect_export("", 0, 300);
    cr_expect_eq(replica.compressed, replica.requests);
}

Test(export, a_page_may_take_over_a_minute_on_a_slow_line) {
    if (!getenv("ICRC3_SLOW_TESTS"))
        cr_skip_test("it takes 70 s; set ICRC3_SLOW_TESTS");
    start_ledger(1000, 0);
    replica.slow_seconds = 70;
    expect_export("--retries 0", 0, 1000);
    cr_expect_eq(replica.slow_seconds, 0);
}

Test(export, says_beforehand_that_over_a_million_blocks_are_to_come) {
    start_ledger(10, 0);
    replica.claimed_length = 1000001;
    const char *said = export_with("--retries 0").err;
    EXPECT_PART(said, "There are 1000001 blocks to fetch");
    EXPECT_PART(said, "--since");
    shell("rm -rf a");
    replica.claimed_length = 1000000;
    cr_expect_null(strstr(export_with("--retries 0").err, "--since"));
}

static void expect_folder_refused(const char *preparation, const char *arguments,
                                  const char *message) {
    Run prepared = shell("%s", expand(preparation));
    EXPECT_EXIT(prepared, 0);
    const char *before = contents();
    Run run = export_with(arguments);
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
    EXPECT_TEXT(contents(), before);
}

#define FRESH "rm -rf a; mkdir a; "

Test(export, takes_no_folder_that_holds_something_else) {
    const char *const cases[][2] = {
        {FRESH "echo '{\"accounts\":[1]}' >a/ledger.json", "did not write"},
        {FRESH "echo '[1]' >a/ledger.json", "did not write"},
        {FRESH "echo notes >a/ledger.json", "did not write"},
        {FRESH "echo '{\"symbol\":\"X\"}' >a/ledger.json", "did not write"},
        {FRESH "echo '{\"canister\":\"$L\",\"decimals\":8}' >a/ledger.json", "neither empty"},
        {FRESH "echo '{\"format\":1,\"canister\":\"$M\"}' >a/ledger.json", "another ledger"},
        {FRESH "echo notes >a/notes.txt", "holds notes.txt"},
        {FRESH "echo notes >a/tip.cbor", "holds tip.cbor"},
        {FRESH "cp $C/dfinity/final/blocks* a", "neither empty"},
        {FRESH "cp $C/dfinity/final/{blocks,tip}* a", "another ledger"},
    };
    start_ledger(10, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *source = strstr(cases[i][0], "cp $C");
        expect_folder_refused(source ? TEXT(FRESH "cp " CORPORA "%s", source + strlen("cp $C"))
                                     : cases[i][0],
                              "", cases[i][1]);
    }
    shell(FRESH "touch a/.gitkeep a/.icrc3-partial-1-0");
    expect_export("", 0, 10);
    shell("rm a/ledger.json");
    expect_export("", 0, 10);
}

Test(export, replaces_no_file_in_an_export_that_it_did_not_write) {
    start_busy_ledger(false);
    cr_expect_eq(export_and_compare_balances(), 0);
    shell("cp a/ledger.json ours; echo notes >a/notes.txt");
    expect_folder_refused("jq '.owner=\"treasury\"' ours >a/ledger.json", "", "with its \"owner\"");
    expect_folder_refused("cp ours a/ledger.json; echo '{\"total_supply\":\"5\"}' >a/balances.json",
                          "--balances accounts", "balances.json: the exporter did not write");
    expect_export("", 0, 40);
    EXPECT_TEXT(shell("cat a/notes.txt a/balances.json").out, "notes\n{\"total_supply\":\"5\"}\n");
}

Test(export, a_tip_file_that_holds_blocks_too_stays) {
    start_ledger(20, 0);
    replica.tip.time = "$T";
    expect_export("", 0, 20);
    shell("cd a; cat blocks* >>tip.cbor; rm blocks*; cp tip.cbor ../dump");
    start_ledger(30, 0);
    replica.tip.time = "$T+1d";
    expect_export("", 0, 30);
    cr_expect_eq(shell("cmp dump a/tip.cbor").code, 0);
}
