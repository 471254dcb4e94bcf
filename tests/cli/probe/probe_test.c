/* The probe, over HTTP, against a ledger that the tests play. */
#include "decoders/value/timestamp.h"
#include "tests/cli/probe/live_books.h"

#define ED25519 "-algorithm ed25519"
#define SECP256K1 "-algorithm EC -pkeyopt ec_paramgen_curve:secp256k1"
#define CANARIES "--identity id.pem"
#define KEYS "a/throw-away-keys.json"

static Run expect_pass(const char *arguments) {
    Run run = probe_into("a", arguments);
    EXPECT_TEXT(checks_with(run, "failed"), "");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(shell("ls -A a | grep -v ^blocks-").out,
                "canister.cbor\nledger.json\nstate.json\ntip.cbor\n");
    cr_expect(live.keys_were_safe);
    return run;
}

static void expect_state(const char *key, const char *value) {
    EXPECT_TEXT(text_at(read_json("a/state.json"), key), value);
}

Test(probe, without_an_identity_it_only_asks) {
    live_start(ED25519);
    Run run = expect_pass("");
    EXPECT_TEXT(checks_with(run, "skipped"), "canaries");
    EXPECT_PART(reason_of(run, "balances"), "4 of 4");
    EXPECT_PART(reason_of(run, "allowances"), "1 of 1");
    cr_expect_eq(live.calls, 0);
    expect_state("name", "Test");
    expect_state("controllers.0", expand("$E"));
    expect_state("module_hash", shell("printf first | sha256sum | head -c 64").out);
    expect_state("canaries", "false");
    EXPECT_EXIT(audit("verify a"), 0);
}

Test(probe, an_honest_ledger_passes_and_gets_its_tokens_back) {
    live_start(SECP256K1);
    live.window = 3 * HOUR + 7 * MINUTE;
    Run run = expect_pass(CANARIES);
    EXPECT_TEXT(checks_with(run, "skipped"), "");
    expect_state("window", "3h7m");
    expect_state("memo_limit", "40");
    cr_expect_eq(live_strays(), 0);
    cr_expect_geq(live_balance(live_identity()), 100000 - 40 * live.fee);
    EXPECT_EXIT(audit("balances a --profile dfinity"), 0);
    write_file("report.json", bytes_of_text(run.out));
    EXPECT_EXIT(shell("/usr/bin/python3 -m jsonschema -i report.json '%s/docs/report.schema.json'",
                      SOURCE_FOLDER),
                0);
    EXPECT_TEXT(
        shell("grep -rlF -e \"$(sed -n 2p id.pem)\" -e \"$(sha256sum <id.pem | head -c 64)\" "
              "a report.json")
            .out,
        "");
}

Test(probe, a_busy_ledger_is_no_alarm) {
    live_start(ED25519);
    live.is_busy = true;
    expect_pass(CANARIES);
}

Test(probe, the_icp_ledger) {
    replica.log.is_icp = true;
    live_start(ED25519);
    EXPECT_TEXT(checks_with(expect_pass(CANARIES), "skipped"), "allowances");
    live.fault = FAULT_BALANCE_LOST;
    EXPECT_TEXT(checks_with(probe_into("a", ""), "failed"), "balances");
    live_add_uncertified_block();
    EXPECT_PART(reason_of(probe_into("a", ""), "log"), "its certified data is stale");
}

Test(probe, a_ledger_that_checks_funds_first_and_lacks_much) {
    live_start(ED25519);
    live.checks_funds_first = true;
    live.minter = (Principal){0};
    live.has_icrc2 = false;
    live.window = 300 * DAY - MINUTE;
    live.memo_limit = 4095;
    Run run = probe_into("a", CANARIES);
    EXPECT_TEXT(checks_with(run, "failed"), "allowances"); /* its log has some */
    EXPECT_TEXT(checks_with(run, "skipped"),
                "scenario:approval-expiry scenario:approve-fee scenario:approve scenario:burn "
                "scenario:transfer-from");
    expect_state("window", duration_text(live.window).text);
    expect_state("memo_limit", "4095");
    cr_expect_eq(live_strays(), 0);
}

Test(probe, a_ledger_without_a_fee_whose_minter_is_the_identity) {
    live.identity_mints = true;
    live_start(ED25519);
    live.fee = 0;
    EXPECT_TEXT(checks_with(expect_pass(CANARIES), "skipped"),
                "scenario:approve-fee scenario:transfer-fee");
    cr_expect_eq(live_strays(), 0);
}

static void expect_caught(const char *arguments, const char *check, const char *reason) {
    Run run = probe_into("a", arguments);
    EXPECT_EXIT(run, 1);
    EXPECT_PART(TEXT(" %s ", checks_with(run, "failed")), TEXT(" %s ", check));
    EXPECT_PART(reason_of(run, check), reason);
}

#define CATCHES(name, planting, arguments, check, reason)                                          \
    Test(probe_catches, name) {                                                                    \
        live_start(ED25519);                                                                       \
        planting;                                                                                  \
        expect_caught(arguments, check, reason);                                                   \
    }
#define IN_STATE(name, check, reason) CATCHES(name, live.fault = FAULT_##name, "", check, reason)
#define BY_CANARY(name, check, reason)                                                             \
    CATCHES(name, live.fault = FAULT_##name, CANARIES, check, reason)

static const Log *altered_log(void) {
    static Log altered;
    for (size_t i = 0; i < replica.log.count; i++)
        log_fill(&altered, 1);
    memcpy(altered.blocks, replica.log.blocks, 2 * sizeof(Encoded));
    memcpy(altered.blocks + 3, replica.log.blocks + 3, (altered.count - 3) * sizeof(Encoded));
    return &altered;
}

/* clang-format off */
IN_STATE(BALANCE_LOST, "balances", "the ledger says 0 TST, and its log 0.01 TST")
IN_STATE(ALLOWANCE_LOST, "allowances", "the ledger says 0 TST, and its log 5 TST")
IN_STATE(ALLOWANCE_REVIVED, "allowances", "the ledger says 5 TST, and its log 0 TST")
IN_STATE(SUPPLY_DRIFTS, "supply", "the ledger says")
IN_STATE(METADATA_DISAGREES, "icrc1_metadata", "but its method gives the Text \"Test\"")
IN_STATE(METADATA_REPEATS, "icrc1_metadata", "twice")
CATCHES(a_dead_archive, replica.archive_is_frozen = true, "", "log", "IC0207")
CATCHES(a_query_that_traps, live.traps = "icrc3_supported", "", "icrc3_supported_block_types", "IC0503")
CATCHES(icrc3_get_blocks_trapping, live.traps = "icrc3_get_blocks", "", "icrc3_get_blocks", "IC0503")
CATCHES(get_blocks_trapping, live.traps = "get_blocks", "", "get_blocks", "IC0503")
CATCHES(icrc3_gone, replica.legacy_ledger = true, "", "icrc3_get_blocks", "but claims ICRC-3")
CATCHES(get_blocks_differing, replica.shortcut_lie = altered_log(), "", "get_blocks", "block 2 ")
BY_CANARY(STAMP_UNLOGGED, "scenario:transfer", "differs from the call in created_at_time")
BY_CANARY(MEMO_CUT, "scenario:transfer", "the longest memo, to the zero subaccount: block")
BY_CANARY(SUBACCOUNT_UNLOGGED, "scenario:transfer-from", "differs from the call in to")
BY_CANARY(FEE_UNLOGGED, "scenario:approve", "records no fee")
BY_CANARY(TIME_WRONG, "scenario:burn", "does not have the time of the call")
BY_CANARY(REFUSAL_LOGGED, "canary_blocks", "no call was answered with it")
BY_CANARY(DUPLICATE_EXECUTED, "scenario:deduplication", "expected Duplicate, and got Ok")
BY_CANARY(APPROVAL_REPEATED, "scenario:approve", "expected Duplicate, and got Ok")
BY_CANARY(BURN_REPEATED, "scenario:burn", "expected Duplicate, and got Ok")
BY_CANARY(ICRC2_TAKES_OLD_STAMPS, "scenario:transfer-from", "expected TooOld, and got Ok")
BY_CANARY(BURNS_STAY_IN_SUPPLY, "supply", "after the canaries, the ledger says")
BY_CANARY(DUPLICATE_MISNAMED, "scenario:deduplication", "not that of the first such call")
BY_CANARY(EXPIRY_IGNORED, "scenario:approval-expiry", "its expiry: the allowance of alice to bob")
BY_CANARY(EXPIRED_STILL_SPENT, "scenario:approval-expiry", "expected a refusal, and got Ok")
BY_CANARY(FEE_FROM_AMOUNT, "scenario:transfer", "after funding: the balance of alice")
BY_CANARY(LOW_FEE_TAKEN, "scenario:transfer-fee", "expected BadFee, and got Ok")
BY_CANARY(ERROR_MISSTATES, "scenario:transfer-fee", "gives the expected_fee as 11")
CATCHES(icrc2_trapping, live.traps = "icrc2_transfer_from", CANARIES, "scenario:transfer-from", "a rejection")
CATCHES(no_window, live.window = UINT64_MAX, CANARIES, "window", "366 days old")
CATCHES(too_short_a_memo, live.memo_limit = 31, CANARIES, "memo_limit", "ICRC-1 asks for 32")
/* clang-format on */

Test(probe, nothing_is_sent_unless_the_log_is_proven_to_its_end) {
    live_start(ED25519);
    live_add_uncertified_block();
    expect_caught(CANARIES, "tip", "its certified data is stale");
    replica.stale_tips = 0;
    replica.lie = altered_log();
    EXPECT_EXIT(probe_into("a", CANARIES), 3);
    EXPECT_EXIT(audit("verify a"), 3);
    replica.lie = NULL;
    replica.tip.root_secret = STRANGER_SECRET;
    EXPECT_EXIT(probe_into("a", CANARIES), 3);
    replica.tip.root_secret = 0;
    replica.module_secret = STRANGER_SECRET;
    EXPECT_EXIT(probe_into("a", CANARIES), 3);
    cr_expect_eq(live.calls, 0);
}

Test(probe, a_reply_counts_only_if_its_certificate_shows_it) {
    live_start(ED25519);
    live.fault = FAULT_REPLY_FORGED;
    Run forged = probe_into("a", CANARIES);
    EXPECT_EXIT(forged, 3);
    cr_expect_eq(live.calls, 1);
    live.fault = FAULT_REPLY_OF_ANOTHER_CALL;
    Run other = probe_into("a", CANARIES);
    EXPECT_EXIT(other, 2);
    EXPECT_PART(other.err, "no certified answer");
    expect_state("checks.0.result", "failed");
}

Test(probe, a_call_without_an_answer_is_sent_again_in_its_envelope) {
    live_start(ED25519);
    live.fault = FAULT_REPLIES_LOST;
    expect_pass(CANARIES " --retries 3");
    cr_expect_geq(live.repeats, 4);
}

Test(probe, a_ledger_may_be_unavailable_for_a_moment) {
    live_start(ED25519);
    live.fault = FAULT_ONCE_UNAVAILABLE;
    expect_pass(CANARIES " --retries 1");
}

Test(probe, a_refusal_that_nothing_certifies_passes_nothing) {
    live_start(ED25519);
    live.fault = FAULT_REPLY_UNCERTIFIED;
    EXPECT_PART(probe_into("a", CANARIES).err, "no certified answer");
}

Test(probe, of_many_holders_it_asks_for_the_largest) {
    live_start(ED25519);
    for (unsigned i = 0; i < 5500; i++)
        live_mint((Principal){2, {(uint8_t)i, (uint8_t)(i >> 8)}}, 5);
    EXPECT_PART(reason_of(probe_into("a", ""), "balances"), "5000 of 5504");
    live_mint(principal_named('D'), 10);
    live.fault = FAULT_BALANCE_LOST;
    expect_caught("", "balances", "1 differs");
}

Test(probe, the_next_run_sweeps_a_killed_one) {
    live_start(ED25519);
    live.kill_at_call = 40;
    probe_into("a", CANARIES);
    cr_expect_gt(live_strays(), 2 * live.fee);
    expect_state("checks.0.name", "finished");
    EXPECT_PART(reason_of(probe_into("a", ""), "sweep"), "the keys stay in " KEYS);
    EXPECT_EXIT(audit("verify a"), 0);
    expect_pass(CANARIES);
    cr_expect_leq(live_strays(), live.fee);
}

Test(probe, a_key_goes_only_when_the_log_shows_it_empty) {
    live_start(ED25519);
    live.fault = FAULT_NEW_BALANCES_READ_ZERO;
    EXPECT_PART(checks_with(probe_into("a", CANARIES), "passed"), "sweep");
    cr_expect_eq(live_strays(), 0);
    live.fault = FAULT_NONE;
    live.kill_at_call = live.calls + 40;
    probe_into("a", CANARIES);
    live.traps = "icrc1_transfer";
    expect_caught(CANARIES, "sweep", "the keys stay in " KEYS);
    EXPECT_TEXT(shell("stat -c %%a " KEYS).out, "600\n");
}

static void expect_refusal(const char *arguments, const char *message) {
    Run run = live_run(TEXT("icrc3-probe $LEDGER %s", arguments));
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
    cr_expect(!strstr(run.err, shell("sed -n 2p id.pem | head -c 60").out));
    cr_expect_eq(live.calls, 0);
}

#define LOCAL "--url $URL --root-key root.der --out a "

Test(probe, mainnet_needs_yes) {
    live_start(ED25519);
    expect_refusal("--url $URL --out a " CANARIES, "TST, at a fee of 0.1 TST; give --yes");
    EXPECT_EXIT(shell("test -e a"), 1);
    Run run = live_run("icrc3-probe $LEDGER --url $URL --out a --yes " CANARIES);
    EXPECT_PART(run.err, "they can cost");
    EXPECT_EXIT(run, 3); /* since this is not mainnet after all */
}

Test(probe, bad_usage_changes_nothing_and_shows_no_key) {
    live_start(ED25519);
    shell("openssl pkey -in id.pem -aes128 -passout pass:x -out locked.pem; cat id.pem id.pem "
          ">two.pem; openssl genpkey -algorithm x25519 -out other.pem; mkdir full; touch full/x");
    expect_refusal("--out a", "needs --url");
    expect_refusal(LOCAL "--fetch-root-key", "either --root-key or");
    expect_refusal(LOCAL "--identity=\"$(cat id.pem)\"", "an argument holds a key");
    expect_refusal(LOCAL "--identity \"$(sed -n 2p id.pem)\"", "cannot read the file");
    expect_refusal(LOCAL "--identity locked.pem", "encrypted");
    expect_refusal(LOCAL "--identity two.pem", "holds 2 keys");
    expect_refusal(LOCAL "--identity other.pem", "of another kind");
    expect_refusal(LOCAL "--identity root.der", "root.der");
    expect_refusal(LOCAL CANARIES " --scenario id.pem", "not valid JSON");
    expect_refusal(LOCAL "--scenario id.pem", "needs --identity");
    expect_refusal("--url $URL --root-key root.der --out full", "it holds x");
    EXPECT_EXIT(shell("test -e a"), 1);
}

/* The first is how dfx saves it: PKCS #8 version 2, with the public key. */
Test(probe, reads_a_key_however_it_was_saved) {
    static const char *const savings[] = {
        "{ echo '-----BEGIN PRIVATE KEY-----'; { printf '\\x30\\x53\\2\\1\\1'; openssl pkey -in "
        "id.pem -outform DER | tail -c +6; printf '\\xa1\\x23\\3\\x21\\0'; tail -c 32 id.der; } | "
        "base64 -w 64; echo '-----END PRIVATE KEY-----'; }",
        "sed 's/$/\\r/' id.pem | iconv -t UTF-16",
        "{ openssl ecparam -name secp256k1; head -c -1 id.pem; }",
    };
    live_start(ED25519);
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        shell("%s >saved.pem", savings[i]);
        expect_refusal("--url $URL --out a --identity saved.pem",
                       principal_text((Principal[]){live_identity()}).text);
    }
}

Test(probe, an_identity_with_too_little_sends_nothing) {
    live_start(ED25519);
    shell("openssl genpkey " ED25519 " -out poor.pem");
    expect_caught("--identity poor.pem", "canaries", "holds 0 TST, and the canaries need");
    cr_expect_eq(live.calls, 0);
}

Test(probe, a_run_without_answers_leaves_no_earlier_pass) {
    live_start(ED25519);
    expect_pass("");
    shell("cp -r a before");
    replica.refusal = "HTTP/1.1 503 X\r\nContent-Length: 0\r\n\r\n";
    EXPECT_EXIT(probe_into("a", ""), 2);
    cr_expect_neq(audit("diff before a --strict --profile dfinity").code, 0);
}

Test(probe, reports_in_each_format) {
    live_start(ED25519);
    live.fault = FAULT_SUPPLY_DRIFTS;
    const char *command = "icrc3-probe $LEDGER " LOCAL "--retries 0";
    EXPECT_PART(live_run(command).out, "FAIL: 1 check failed");
    EXPECT_PART(live_run(TEXT("%s --format junit", command)).out, "name=\"supply\"><failure");
    EXPECT_PART(live_run(TEXT("%s --format html", command)).out, "<title>icrc3-probe: TST");
    EXPECT_PART(live_run(TEXT("%s --output a/state.json", command)).err, "state.json");
    expect_state("name", "Test");
}

/* The text of the page's first block of this language. */
static void extract(const char *page, const char *language, const char *file) {
    shell("awk '/^```/ { if (on) exit; on = /^```%s/; next } on' '%s/docs/%s' >%s", language,
          SOURCE_FOLDER, page, file);
}

Test(probe, runs_the_manual_s_scenario) {
    live_start(ED25519);
    extract("corpus.md", "json", "own.json");
    Run run = expect_pass(CANARIES " --scenario own.json");
    EXPECT_PART(checks_with(run, "passed"), "scenario:own");
    EXPECT_TEXT(text_at(run.json, "inputs.0.role"), "scenario");
    write_file(
        "big.json",
        bytes_of_text(quoted("{'format':1,'steps':[{'by':'a','method':'icrc1_transfer','arg':{'to':"
                             "'minter','amount':'9 fees'},'answer':'Ok'}]}")));
    live.calls = 0;
    expect_refusal(LOCAL CANARIES " --scenario big.json", "the limit is 10 fees");
}
