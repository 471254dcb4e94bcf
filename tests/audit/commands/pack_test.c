#include "tests/support/scenario.h"

#define RECORDED_KEY " --root-key $C/test-root-key.der --format json"

Test(pack, replies_give_the_recorded_archive) {
    const char *const names[] = {"dfinity",         "dfinity-u256", "dfinity-legacy",
                                 "dfinity-upgrade", "cycles",       "motoko"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Run packed = shell("icrc3-audit pack $C/%s/replies --out new/%zu" RECORDED_KEY
                           " >/dev/null && icrc3-audit verify new/%zu" RECORDED_KEY,
                           names[i], i, i);
        EXPECT_EXIT(packed, 0);
        Run recorded = shell("icrc3-audit verify $C/%s/final" RECORDED_KEY, names[i]);
        EXPECT_TEXT(text_at(packed.json, "ledgers"), text_at(recorded.json, "ledgers"));
    }
}

Test(pack, a_part_still_verifies_and_a_failure_writes_nothing) {
    Run part = shell("icrc3-audit pack $C/dfinity/final --from 250 --out p" RECORDED_KEY
                     " >/dev/null && icrc3-audit verify p" RECORDED_KEY);
    EXPECT_TEXT(text_at(part.json, "ledgers.0.first_proven"), "250");
    EXPECT_TEXT(shell("cmp p/blocks-000000000250.cbor $C/dfinity/final/blocks-000000000250.cbor && "
                      "grep -c TKA p/ledger.json")
                    .out,
                "1\n");
    EXPECT_PART(shell("icrc3-audit pack $C/dfinity/final --out p" RECORDED_KEY).err, "not empty");
    EXPECT_PART(shell("icrc3-audit pack p --from 3 --out q" RECORDED_KEY).err,
                "3 is not among them");
    cr_expect_eq(shell("icrc3-audit pack $C/motoko/miscertified --out q" RECORDED_KEY).code, 3);
    play((Scenario){.tip.prune_index = true, .verdicts = ABSENT});
    EXPECT_PART(audit("pack a --from 1 --out q").err, "only the whole log");
    EXPECT_TEXT(shell("ls -d q*").out, "");
}

Test(show, a_block_and_whether_it_is_proven) {
    play(
        (Scenario){.blocks = {"n:[-5,+5]," ORIGINAL, ORIGINAL}, .above_tip = 1, .verdicts = FOUND});
    Run run = audit("show a --block 3");
    EXPECT_TEXT(text_at(run.json, "block.hash"), text_at(run.json, "ledgers.0.tip_hash"));
    EXPECT_TEXT(text_at(run.json, "block.proven"), "true");
    EXPECT_TEXT(text_at(run.json, "block.value.Map.1"),
                quoted("['n',{'Array':[{'Int':'-5'},{'Int':'5'}]}]"));
    EXPECT_PART(shell("icrc3-audit show a --block 4 --root-key root.der").out,
                "Block 4: NOT PROVEN");
    EXPECT_PART(audit("show a --block 5").err, "no block 5");
}
