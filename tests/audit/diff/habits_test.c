/* Fees and collectors under diff --strict, and what --allow accepts of them. */
#include "audit/model/problem.h"
#include "tests/support/test_ledger.h"

#define XFER "tx:{op:'xfer',from:[A],to:[B],amt:1}"
#define MINT "tx:{op:'mint',to:[A],amt:100000}"
#define BURN "tx:{op:'burn',from:[A],amt:9}"
#define APPROVE "tx:{op:'approve',from:[A],spender:[B],amt:9}"
#define APPOINT(fields) "btype:'107feecol',tx:{" fields "}"
#define GATE "diff old new --strict --profile dfinity"
#define BLOCKS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Block 0 is a mint. Both exports start at `from`. */
static void upgrade(size_t from, const char *const *old, const char *const *new) {
    Log log = {0};
    log_add(&log, "ts:$T," MINT);
    for (; *old; old++)
        log_add(&log, TEXT("ts:$T+%zus,%s", log.count, *old));
    write_archive("old", &log, from, (TipSpec){0});
    for (; *new; new ++)
        log_add(&log, TEXT("ts:$T+%zus,%s", log.count, *new));
    write_archive("new", &log, from, (TipSpec){0});
}

static void expect_failures(const char *options, const char *expected) {
    Run run = audit(TEXT(GATE " %s", options));
    const char *found = "";
    FOR_CHILDREN (change, node_at(run.json, "changes"))
        if (strcmp(text_at(change, "allowed"), "false") == 0)
            found = TEXT("%s%s%s=%s", found, *found ? " " : "", text_at(change, "allow"),
                         text_at(change, "value"));
    EXPECT_TEXT(found, expand(expected));
    EXPECT_EXIT(run, *expected ? 1 : 0);
}

Test(habits, the_gate_needs_a_window) {
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS("fee:1," XFER));
    EXPECT_PART(audit("diff old new --strict").err, "--profile");
    EXPECT_PART(audit("diff old new --strict --profile generic").err, "--window");
    expect_failures("", "");
    cr_expect_eq(audit("diff old new --strict --window 24h").code, 0);
    cr_expect_eq(audit("diff old new").code, 0);
}

Test(habits, an_allowed_fee_hides_no_other) {
    upgrade(0, BLOCKS("fee:1," XFER),
            BLOCKS("fee:1," XFER, "fee:6," XFER, "fee:60," XFER, "fee:6," APPROVE));
    expect_failures("", "fee_changed=6 fee_changed=60");
    expect_failures("--allow fee_changed=6", "fee_changed=60");
    expect_failures("--allow fee_changed=6 --allow fee_changed=060", "");
    expect_failures("--allow fee_changed", "");
    EXPECT_PART(audit(GATE " --allow fee_changed=0.6").err, "base units");
    EXPECT_PART(audit(GATE " --allow fee_changed=").err, "base units");
    write_journal("old/ledger.json", "{'format':1,'canister':'$L','fee':'1'}");
    write_journal("new/ledger.json", "{'format':1,'canister':'$L','fee':'600'}");
    expect_failures("--allow fee_changed=6 --allow fee_changed=60", "fee_changed=600");
}

Test(habits, no_value_accepts_the_fees_that_are_not_listed) {
    const char *blocks[LIMIT_LISTED_PER_KIND + 3] = {0};
    const char *options = "";
    for (size_t i = 0; i + 1 < COUNT_OF(blocks); i++) {
        blocks[i] = TEXT("fee:%zu," XFER, i + 2);
        options = TEXT("%s --allow fee_changed=%zu", options, i + 2);
    }
    upgrade(0, BLOCKS("fee:1," XFER), blocks);
    expect_failures(options, "fee_changed=null");
}

Test(habits, each_operation_has_its_own_fee) {
    const char *const *old = BLOCKS("fee:1," XFER, "fee:2," APPROVE, "fee:1," XFER, BURN);
    upgrade(0, old, BLOCKS("fee:1," XFER, "fee:2," APPROVE, BURN));
    expect_failures("", "");
    upgrade(0, old, BLOCKS("fee:2," XFER, "fee:3," BURN, "fee:4," MINT));
    expect_failures("", "fee_changed=2 fee_changed=3 fee_changed=4");
    upgrade(0, BLOCKS("fee:1," APPROVE, "fee:1," XFER, "fee:2," XFER), BLOCKS("fee:2," APPROVE));
    expect_failures("", "");
}

#define NAMES(who) "fee:1,fee_col:[" who "]," XFER
#define POINTS(block) "fee:1,fee_col_block:" block "," XFER
#define ANY_FIELD "--allow field_vanished"

Test(habits, a_collector_that_no_export_names) {
    const char *const *old = BLOCKS(NAMES("D"), NAMES("C"), POINTS("2"));
    upgrade(3, old, BLOCKS(POINTS("2")));
    expect_failures("", "");
    upgrade(3, old, BLOCKS(POINTS("1")));
    expect_failures("", "collector_changed=block:1");
    expect_failures("--allow collector_changed=block:1", "");
    upgrade(3, old, BLOCKS(NAMES("C"), POINTS("4")));
    expect_failures("", "collector_changed=$C");
    upgrade(2, old, BLOCKS(NAMES("C"), POINTS("4")));
    expect_failures("", "");
    upgrade(3, old, BLOCKS("fee:1," XFER));
    expect_failures(ANY_FIELD, "collector_changed=nobody");
    expect_failures(ANY_FIELD " --allow collector_changed=none", "");
}

Test(habits, a_collector_that_no_transfer_has_paid_yet) {
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS("fee_col:[D]," MINT));
    expect_failures("", "collector_changed=$D");
    upgrade(0, BLOCKS(MINT), BLOCKS(NAMES("D")));
    expect_failures("", "collector_changed=$D");
    upgrade(0, BLOCKS(NAMES("D"), NAMES("C")), BLOCKS("fee_col_block:1," MINT));
    expect_failures("", "collector_changed=$D");
    upgrade(0, BLOCKS(NAMES("C")), BLOCKS(APPOINT("fee_collector:[D]")));
    expect_failures("", "collector_changed=$D");
    upgrade(0, BLOCKS(NAMES("C")), BLOCKS(APPOINT("fee_collector:[C]"), "fee:1," XFER));
    expect_failures(ANY_FIELD, "");
    upgrade(0, BLOCKS(APPOINT("fee_collector:[C]")), BLOCKS(NAMES("D")));
    expect_failures("", "collector_changed=$D");
    upgrade(2, BLOCKS(APPOINT("fee_collector:[C]"), "fee:1," XFER), BLOCKS(APPOINT("")));
    expect_failures("", "collector_changed=nobody");
}

Test(habits, a_collector_is_named_once_and_then_pointed_to) {
    upgrade(0, BLOCKS(NAMES("C")), BLOCKS(POINTS("1")));
    expect_failures("", "");
    upgrade(0, BLOCKS(NAMES("C")), BLOCKS("fee:1," XFER));
    expect_failures("--allow collector_changed", "field_vanished:fee_col=null");
}

Test(habits, an_allowed_collector_hides_no_other) {
    upgrade(0, BLOCKS(NAMES("C")), BLOCKS(NAMES("D"), NAMES("E")));
    expect_failures("--allow collector_changed=$D", "collector_changed=$E");
    EXPECT_PART(audit(GATE " --allow collector_changed=treasury").err,
                "collector_changed=treasury");
}

Test(habits, an_allowed_finding_hides_no_later_one) {
    const char *overdraws = "fee:1,tx:{op:'xfer',from:[C],to:[B],amt:1}";
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS(overdraws));
    expect_failures("--allow overdraft=2", "");
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS(overdraws, overdraws));
    expect_failures("--allow overdraft=2", "overdraft=2,3");
}

#define IN_TEXT "icrc3-audit " GATE " --root-key root.der "

Test(habits, a_check_with_nothing_to_look_at_has_not_passed) {
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS(NULL));
    const char *junit = shell(IN_TEXT "--allow nothing_new --format junit").out;
    const char *const kinds[] = {"executed_twice", "overdraft", "schema_violation",
                                 "field_vanished"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        EXPECT_PART(junit, TEXT("name=\"%s\"><skipped", kinds[i]));
    /* Three of ledger.json, two of stamps, and that no mint is new. */
    upgrade(0, BLOCKS("fee:1," XFER), BLOCKS("fee:2," XFER));
    EXPECT_PART(shell(IN_TEXT "--allow fee_changed").out,
                "1 change allowed, 6 things not checked.");
    EXPECT_PART(shell("icrc3-audit " GATE " --allow fee_changed --uncertified").out,
                "PASS, but NOT PROVEN");
}
