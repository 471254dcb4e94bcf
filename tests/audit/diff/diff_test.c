#include "tests/support/scenario.h"

static Log ledger;

static Run expect_relation(const char *archives, const char *relation, int code) {
    Run run = audit(TEXT("diff %s", archives));
    EXPECT_TEXT(text_at(run.json, "relation"), relation);
    EXPECT_EXIT(run, code);
    return run;
}

Test(diff, relations) {
    log_fill(&ledger, 100);
    write_archive("q1", &ledger, 0, (TipSpec){0});
    write_archive("q1-part", &ledger, 90, (TipSpec){0});
    write_archive("other", &ledger, 0, (TipSpec){.canister = 'M'});
    write_archive("empty", &(Log){0}, 0, (TipSpec){0});
    log_fill(&ledger, 20);
    write_archive("all", &ledger, 0, (TipSpec){0});
    write_archive("q2", &ledger, 100, (TipSpec){0});
    write_archive("late", &ledger, 101, (TipSpec){0});
    expect_relation("q1 q1-part", "identical", 0);
    expect_relation("q1 all", "extends", 0);
    expect_relation("q1 q2", "extends", 0);
    expect_relation("empty q2", "extends", 0);
    expect_relation("all q1", "truncated", 1);
    expect_relation("q2 q1", "truncated", 1);
    expect_relation("q1 late", "disjoint", 1);
    expect_relation("q1 other", "unrelated", 1);
}

Test(diff, a_shorter_log_that_was_certified_later_has_lost_blocks) {
    write_archive("unused", &ledger, 0, (TipSpec){.time = "$T+1d"});
    write_archive("reinstalled", &ledger, 0, (TipSpec){.time = "$T+3d"});
    log_fill(&ledger, 3);
    write_archive("restored", &ledger, 0, (TipSpec){.time = "$T+3d"});
    log_fill(&ledger, 3);
    write_archive("old", &ledger, 0, (TipSpec){0});
    expect_relation("old unused", "truncated", 1);
    expect_relation("old reinstalled", "diverges", 1);
    EXPECT_PART(shell("icrc3-audit diff old reinstalled --root-key root.der").out,
                "it was reinstalled");
    EXPECT_PART(shell("icrc3-audit diff old restored --root-key root.der").out,
                "restored to an earlier state");
}

Test(diff, nobody_is_told_to_drop_the_tip_that_shows_a_fork) {
    log_fill(&ledger, 5);
    write_archive("old", &ledger, 0, (TipSpec){.time = "$T+1d"});
    ledger.count = 4;
    log_add(&ledger, ORIGINAL);
    log_fill(&ledger, 4);
    write_archive("next", &ledger, 5, (TipSpec){0});
    write_archive("later", &ledger, 7, (TipSpec){0});
    EXPECT_PART(audit("verify old/tip.cbor next").out, "reinstalled, restored or forked");
    EXPECT_PART(audit("verify old/tip.cbor later").out, "will show whether the ledger forked");
}

Test(diff, shows_where_it_diverges) {
    log_fill(&ledger, 70);
    log_add(&ledger, ORIGINAL);
    write_archive("old", &ledger, 0, (TipSpec){0});
    ledger.count = 70;
    log_add(&ledger, BLOCK("op:'xfer',from:[A],to:[B],amt:501,ts:$T,memo:#01"));
    log_fill(&ledger, 2);
    write_archive("new", &ledger, 5, (TipSpec){0});
    write_archive("next", &ledger, 71, (TipSpec){0});
    Run run = expect_relation("old new", "diverges", 1);
    EXPECT_TEXT(text_at(run.json, "first_difference"), "70");
    EXPECT_TEXT(text_at(run.json, "differing_fields"),
                quoted("[{'field':'tx.amt','old':'500','new':'501'},{'field':'tx.memo','old':null,'"
                       "new':'0x01'}]"));
    EXPECT_TEXT(text_at(expect_relation("old next", "diverges", 1).json, "first_difference"), "70");
}

Test(diff, names_a_batch_stored_twice) {
    log_fill(&ledger, 4);
    write_archive("old", &ledger, 0, (TipSpec){0});
    write_archive("new", &ledger, 0, (TipSpec){0});
    write_file("new/blocks.cbor", log_records(&ledger, 0, 3, 0));
    write_file("new/again.cbor", log_records(&ledger, 1, 4, 3));
    EXPECT_PART(text_at(expect_relation("old new", "diverges", 3).json, "ledgers.1.problems"),
                "stored twice");
}

Test(diff, what_an_upgrade_changed) {
    static const struct {
        const char *block;
        const char *change;
        int code;
    } cases[] = {
        {"fee:10," ORIGINAL, "[]", 0},
        {"fee:20," ORIGINAL, "the fee changed from 10 to 20", 0},
        {"fee:10,btype:'1xfer'," ORIGINAL, "the field btype of xfer blocks appeared", 0},
        {"btype:'107feecol',ts:$T", "the block type 107feecol appeared", 0},
        {"fee:10," BLOCK("op:'xfer',from:[A],to:[B],amt:+500,ts:$T"),
         "tx.amt of xfer blocks changed type: it was a Nat, and is now an Int", 1},
        {"fee:10," BLOCK("op:'xfer',from:[A],to:[B],amt:500"), "tx.ts of xfer blocks is gone", 1},
    };
    log_add(&ledger, "fee:10," ORIGINAL);
    write_archive("old", &ledger, 0, (TipSpec){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ledger.count = 1;
        log_add(&ledger, cases[i].block);
        write_archive("new", &ledger, 0, (TipSpec){0});
        EXPECT_PART(text_at(expect_relation("old new", "extends", cases[i].code).json, "changes"),
                    cases[i].change);
    }
    write_archive("older", &ledger, 0, (TipSpec){.label = "tip_hash"});
    EXPECT_PART(text_at(expect_relation("older new", "identical", 0).json, "changes"),
                "from tip_hash with a big-endian index to last_block_hash");
}

Test(diff, the_recorded_upgrade) {
    Run run =
        shell("icrc3-audit diff $C/dfinity-upgrade/{early,final} --root-key $C/test-root-key.der");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, "NEW extends OLD");
}
