#include "decoders/cbor/cbor.h"
#include "tests/support/scenario.h"

#define RECORDED_KEY " --root-key $C/test-root-key.der --format json"

/* Blocks 0 to 2 are filler, and 3 to 8 are the standard call. */
static Log payments(bool is_icp) {
    Log log = {.is_icp = is_icp};
    enter_scratch();
    log_fill(&log, 3);
    while (log.count < 9)
        log_add(&log, ORIGINAL);
    write_archive("a", &log, 0, (TipSpec){0});
    return log;
}

static void write_header(const char *ledger, uint64_t block) {
    Buffer header = {0};
    cbor_write_map_head(&header, 3);
    cbor_write_text(&header, "receipt");
    cbor_write_unsigned(&header, 1);
    cbor_write_text(&header, "ledger");
    cbor_write_text(&header, expand(ledger));
    cbor_write_text(&header, "block");
    cbor_write_unsigned(&header, block);
    write_file("header", keep(&header));
}

static Run verify_parts(const char *parts) {
    shell("cat %s >r", parts);
    return audit("verify r");
}

static void expect_refused(const char *parts, const char *why) {
    Run run = verify_parts(parts);
    EXPECT_EXIT(run, 3);
    EXPECT_PART(text_at(run.json, "ledgers.0.problems.0.message"), why);
    EXPECT_TEXT(text_at(run.json, "receipts"), "[]");
}

Test(receipt, is_a_header_the_oldest_covering_tip_and_the_records_up_to_it) {
    for (int is_icp = 0; is_icp < 2; is_icp++) {
        Log log = payments(is_icp);
        shell("mkdir -p a/earlier-tips");
        write_tip("a/earlier-tips/short", log_tip(&log, 4, (TipSpec){.time = "$T+1h"}));
        write_tip("a/earlier-tips/forged", log_tip(&log, 5, (TipSpec){.root_secret = 7}));
        write_tip("a/earlier-tips/a-later", log_tip(&log, 7, (TipSpec){.time = "$T+3h"}));
        write_tip("a/earlier-tips/oldest", log_tip(&log, 7, (TipSpec){.time = "$T+2h"}));
        write_header("$L", 4);
        write_file("records", log_records(&log, 4, 7, 4));
        Run run = audit("receipt a --block 4 --output r");
        EXPECT_EXIT(run, 0);
        EXPECT_PART(text_at(run.json, "ledgers.0.warnings.0.message"), "earlier-tips/forged");
        cr_expect_eq(shell("cat header a/earlier-tips/oldest records | cmp - r").code, 0);

        run = audit("verify r");
        EXPECT_EXIT(run, 0);
        EXPECT_TEXT(text_at(run.json, "receipts.0.block"), is_icp ? "null" : "4");
        EXPECT_TEXT(text_at(run.json, "receipts.0.amount"), "500");
        cr_expect_eq(audit("receipt a --block 8 --output r").code, 0);
    }
}

Test(receipt, says_who_paid_whom_and_serves_as_an_archive) {
    payments(false);
    audit("receipt a --block 8 --output r");
    EXPECT_PART(shell("icrc3-audit verify r --root-key root.der | tr '\\n' ' '").out,
                expand("The receipt is verified: $A paid 500 base units to $B"));
    cr_expect_null(strstr(shell("icrc3-audit verify r --uncertified").out, "paid"));
    write_journal("j", INTENT);
    EXPECT_TEXT(verdicts(audit("reconcile r --journal j --profile dfinity")), FOUND);
    cr_expect_eq(audit("verify a r").code, 0);
}

Test(receipt, one_that_does_not_prove_its_header_fails) {
    Log log = payments(false);
    write_file("records", log_records(&log, 4, 9, 4));
    write_header("$L", 5);
    expect_refused("header a/tip.cbor records", "its first record is block 4");
    write_header("ryjl3-tyaaa-aaaaa-aaaba-cai", 4);
    expect_refused("header a/tip.cbor records", "ryjl3-tyaaa-aaaaa-aaaba-cai");
    write_header("$L", 4);
    cr_expect_eq(verify_parts("header a/tip.cbor records").code, 0);
    expect_refused("header records a/tip.cbor", "not one tip and then");
    expect_refused("header a/tip.cbor a/tip.cbor records", "not one tip and then");
    expect_refused("header a/tip.cbor records records", "not one tip and then");
    write_tip("empty", (TipSpec){.empty = true});
    expect_refused("header empty records", "does not cover");
    expect_refused("header empty", "no record");
    write_tip("short", log_tip(&log, 7, (TipSpec){0}));
    expect_refused("header short records", "does not cover");
    EXPECT_PART(verify_parts("header a/tip.cbor records header").err,
                "a receipt's tip, or a record");
}

Test(receipt, needs_a_payment_that_a_payee_can_check) {
    Log log = payments(false);
    log_add(&log, "ts:$T,tx:{" TX ",memo:'text'}");
    log_add(&log, "ts:$T,btype:'7xfer',tx:{tid:1}");
    write_archive("b", &log, 0, (TipSpec){0});
    write_archive("pruned", &log, 0, (TipSpec){.prune_index = true});
    EXPECT_PART(audit("receipt b --block 9 --output out").err, "its tx.memo is");
    EXPECT_PART(audit("receipt b --block 10 --output out").err, "it is no transfer");
    EXPECT_PART(audit("receipt b --block 11 --output out").err, "not among them");
    EXPECT_PART(audit("receipt pruned --block 4 --output out").err, "no tip at hand");
    cr_expect_eq(shell("icrc3-audit receipt b --block 4 --output out").code, 3);
    cr_expect_neq(shell("test -e out").code, 0);

    write_header("$L", 9);
    write_file("records", log_records(&log, 9, 11, 9));
    expect_refused("header b/tip.cbor records", "its tx.memo is");
}

Test(receipt, replaces_no_journal) {
    payments(false);
    write_journal("j", INTENT);
    EXPECT_PART(audit("receipt a --block 4 --output j").err, "looks like a journal");
}

Test(receipt, of_each_recorded_ledger_verifies) {
    const char *const names[] = {"dfinity", "dfinity-u256", "dfinity-legacy",
                                 "cycles",  "motoko",       "icp"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Run run = shell("icrc3-audit receipt $C/%s/final --block 60 --output r" RECORDED_KEY
                        " >/dev/null && icrc3-audit verify r" RECORDED_KEY,
                        names[i]);
        EXPECT_EXIT(run, 0);
        Run found = shell("icrc3-audit find $C/%s/final --block 60" RECORDED_KEY, names[i]);
        EXPECT_TEXT(text_at(run.json, "receipts.0.amount"),
                    text_at(found.json, "transactions.0.amount"));
    }
}
