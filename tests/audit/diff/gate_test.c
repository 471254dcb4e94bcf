/* diff --strict and inspect, beyond the recorded upgrades. */
#include "tests/support/test_ledger.h"

#define UPGRADES                                                                                   \
    "icrc3-audit diff $C/upgrades/old --strict --profile dfinity --root-key $C/test-root-key.der " \
    "$C/upgrades/"

Test(gate, every_honest_recording_passes) {
    const char *const names[] = {
        "dfinity", "dfinity-u256", "dfinity-legacy", "dfinity-upgrade", "cycles", "motoko", "icp"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Run run = shell("icrc3-audit diff $C/%s/early $C/%s/final --strict --profile %.*s "
                        "--root-key $C/test-root-key.der",
                        names[i], names[i], (int)strcspn(names[i], "-"), names[i]);
        EXPECT_EXIT(run, 0);
        cr_expect(strncmp(run.out, "PASS", 4) == 0);
    }
}

Test(gate, each_failure_prints_what_would_allow_it) {
    const char *const cases[][2] = {
        {"fee-doubled", "fee_changed=20000"},           {"collector-replaced", "collector_changed"},
        {"memos-dropped", "field_vanished:tx.memo"},    {"window-tripled", "stamp_outside_window"},
        {"deduplication-lost", "executed_twice"},       {"overdraft", "overdraft"},
        {"symbol-changed", "symbol_changed"},           {"no-new-blocks", "nothing_new"},
        {"operation-renamed", "type_appeared:transfer"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_PART(shell(UPGRADES "%s", cases[i][0]).out,
                    TEXT("If meant   --allow %s", cases[i][1]));
        EXPECT_PART(shell(UPGRADES "%s --format junit", cases[i][0]).out,
                    TEXT("<failure type=\"%.*s\"", (int)strcspn(cases[i][1], ":="), cases[i][1]));
        EXPECT_EXIT(shell("eval \"" UPGRADES "%s $(" UPGRADES
                          "%s | sed -n 's/.*If meant//p' | tr -d '\\n')\"",
                          cases[i][0], cases[i][0]),
                    0);
    }
    EXPECT_PART(shell(UPGRADES "honest --allow diverges").err, "cannot be allowed");
    EXPECT_EXIT(shell(UPGRADES "memos-dropped --allow field_vanished:tx.ts"), 1);
}

/* Half of 40 old transfers have `half`. */
static Run upgrade(const char *half, const char *fields, size_t count, size_t from) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:100000}");
    for (size_t i = 0; i < 40 + count; i++) {
        if (i == 40)
            write_archive("old", &log, from, (TipSpec){0});
        log_add(&log, TEXT("ts:$T+%zus,%s", i + 1,
                           i >= 40 ? fields
                           : i % 2 ? half
                                   : "fee:1,tx:{op:'xfer',from:[A],to:[B],amt:1}"));
    }
    write_archive("new", &log, 41, (TipSpec){0});
    return audit("diff old new --strict --profile dfinity");
}

#define PLAIN "fee:1,tx:{op:'xfer',from:[A],to:[B],amt:1}"

Test(gate, a_field_is_gone_only_beyond_chance) {
    /* C(40,20) / C(40+n,20) falls below one in a million at n = 30. */
    const char *with_subaccount = "fee:1,tx:{op:'xfer',from:[A],to:[B,s1],amt:1}";
    Run few = upgrade(with_subaccount, PLAIN, 29, 0);
    EXPECT_EXIT(few, 0);
    EXPECT_PART(text_at(few.json, "unchecked"), "subaccount: 20 of the last 40");
    EXPECT_PART(text_at(upgrade(with_subaccount, PLAIN, 30, 0).json, "changes"),
                "field_vanished:subaccount");
    EXPECT_EXIT(upgrade("tx:{op:'xfer',from:[A],to:[B],amt:1,fee:1}", PLAIN, 100, 0), 0);
}

Test(gate, only_what_no_standard_knows_may_not_appear) {
    EXPECT_EXIT(upgrade(PLAIN, "btype:'1xfer'," PLAIN, 1, 0), 0);
    EXPECT_EXIT(upgrade(PLAIN, "btype:'124pause',tx:{}", 1, 0), 0);
    EXPECT_PART(text_at(upgrade(PLAIN, "tax:3," PLAIN, 1, 0).json, "changes"),
                "field_appeared:tax");
}

Test(gate, the_replay_runs_on_from_old_into_new) {
    const char *too_much = "fee:1,tx:{op:'xfer',from:[B],to:[C],amt:41}";
    EXPECT_TEXT(text_at(upgrade(PLAIN, too_much, 1, 0).json, "findings.0.kind"), "overdraft");
    Run partial = upgrade(PLAIN, too_much, 1, 5);
    EXPECT_EXIT(partial, 0);
    EXPECT_PART(text_at(partial.json, "unchecked"), "neither archive reaches back to block 0");
}

Test(gate, the_headline_says_what_changed) {
    const char *out = shell(UPGRADES "fee-doubled").out;
    EXPECT_PART(out, "FAIL: the fee of a transfer was 10000 base units, and is now 20000");
    EXPECT_PART(out, "OLD: ledger uxrrr");
    EXPECT_PART(out, "NEW: ledger uxrrr");
    cr_expect_null(strstr(out, "fee_col:"), "no call can set it, so none is asked for");
    EXPECT_PART(shell(UPGRADES "collector-replaced").out, "FAIL: the fee collector changed.");
}

Test(gate, a_departure_from_the_standard_fails_only_if_it_is_new) {
    const char *feeless = "tx:{op:'xfer',from:[A],to:[B],amt:1}";
    EXPECT_PART(text_at(upgrade("tx:{op:'xfer',from:[A],to:[B],amt:1,fee:1}", feeless, 1, 0).json,
                        "findings"),
                "states its fee nowhere");
    EXPECT_EXIT(upgrade(feeless, feeless, 1, 0), 0);
}

Test(inspect, describes_a_ledger_and_says_which_profiles_fit) {
    const char *const cases[][3] = {{"dfinity", "['generic','dfinity','cycles']", "(none)"},
                                    {"motoko", "['generic','motoko']", "schema_violation"},
                                    {"icp", "['icp']", "(none)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run =
            shell("icrc3-audit inspect $C/%s/final --root-key $C/test-root-key.der --format json",
                  cases[i][0]);
        EXPECT_TEXT(text_at(run.json, "profiles_that_fit"), quoted(cases[i][1]));
        EXPECT_TEXT(text_at(run.json, "findings.0.kind"), cases[i][2]);
    }
    upgrade("fee:2,fee_col:[E],tx:{op:'xfer',from:[A],to:[B],amt:1,memo:#01}",
            "fee:1,tx:{op:'xfer',from:[A],to:[B],amt:1,ts:$T}", 1, 1);
    Run run = audit("inspect old");
    EXPECT_TEXT(text_at(run.json, "fees.1"), quoted("{'fee':'2','blocks':20,'first_block':'2'}"));
    EXPECT_TEXT(text_at(run.json, "collectors.1.account"), expand("$E"));
    EXPECT_PART(text_at(run.json, "block_types.0.fields"),
                quoted("{'field':'tx.memo','blocks':20"));
    EXPECT_TEXT(text_at(audit("inspect new").json, "longest_delay"), "41000000000");
}

Test(inspect, says_how_much_it_checked) {
    Log log = {0};
    write_archive("empty", &log, 0, (TipSpec){0});
    EXPECT_PART(shell("icrc3-audit inspect empty --root-key root.der").out, "nothing was checked");
    EXPECT_PART(shell("icrc3-audit inspect empty --root-key root.der --format junit").out,
                "skipped=\"1\"");
    EXPECT_TEXT(text_at(audit("inspect empty").json, "profiles_that_fit"), "[]");
    log_fill(&log, 5);
    write_archive("part", &log, 2, (TipSpec){0});
    const char *out = shell("icrc3-audit inspect part --root-key root.der").out;
    EXPECT_PART(out, "(3 checked)");
    EXPECT_PART(out, "Not covered: the blocks before");
    EXPECT_PART(out, "No account is overdrawn");
}

static const char *warning_of(const char *second, const char *third) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, second);
    log_add(&log, third);
    write_archive("a", &log, 0, (TipSpec){0});
    return text_at(audit("balances a --minting-account $E").json, "warnings.0.kind");
}

Test(inspect, the_replay_says_where_a_log_leaves_it_in_doubt) {
    const char *burn = "ts:$T,tx:{op:'burn',from:[A],amt:5}";
    const char *appointment = "ts:$T,btype:'107feecol',tx:{fee_collector:[C]}";
    EXPECT_TEXT(warning_of("ts:$T,fee:1,tx:{op:'approve',from:[A],spender:[E],amt:9}", burn),
                "burn_without_spender");
    EXPECT_TEXT(warning_of("ts:$T,fee:1,tx:{op:'approve',from:[A],spender:[B],amt:9}", burn),
                "(none)");
    EXPECT_TEXT(warning_of(appointment, "ts:$T,fee_col:[D]," PLAIN), "collector_ignored");
    EXPECT_TEXT(warning_of(appointment, "ts:$T,fee_col:[C]," PLAIN), "(none)");
}
