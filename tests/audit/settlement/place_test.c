/* Records on the ICP ledger, whose blocks an export may not number. In corpora/clear, icp-whole has
 * them from 0, icp-bare from 5, and icp-bare-later from 9. Blocks 17 and 21 resemble the call. */
#include "tests/support/scenario.h"

#define ON "--root-key $C/test-root-key.der --settlements log --journal $C/clear/"
#define REPEATED ON "icp-repeated.jsonl "
#define SETTLE "icrc3-audit settle --intent a --reason known " REPEATED
#define FIRST "ae198fed4a15ed37895ddc58e1dfc65a2c9e729b83543fa2b1f764e935f481d1"
#define SECOND_HASH "b6b55b52ad5b4ac47152f3b1a7952492978f9e78e902cdd55ce030e8a213de87"

static Run reconcile(const char *archive) {
    return shell("icrc3-audit reconcile $C/clear/%s --format json " REPEATED, archive);
}

static const char *open_blocks(const char *archive) {
    return text_at(reconcile(archive).json, "intents.0.way_out.blocks");
}

/* As a release that knew no hashes would have written the log's one record. */
static void rewrite_record(const char *edit) {
    Run run = shell("line=$(jq -c 'del(.hash, .block_hash, .meaning) | .format = 1 | %s' log) && "
                    "line=${line%%\\}} && hash=$(printf %%s \"$line\" | sha256sum) && "
                    "printf '%%s,\"hash\":\"%%s\"}\\n' \"$line\" ${hash%%%% *} >log",
                    edit);
    EXPECT_EXIT(run, 0);
}

Test(place, no_number_is_recorded_or_taken) {
    Run by_place = shell(SETTLE "--archive $C/clear/icp-bare --not-original 3");
    EXPECT_EXIT(by_place, 2);
    EXPECT_PART(by_place.err, "give the block's hash");
    EXPECT_EXIT(shell(SETTLE "--archive $C/clear/icp-bare --not-original " FIRST), 0);
    EXPECT_TEXT(shell("jq -c '[.format, .block, .block_hash, .evidence.log_length]' log").out,
                "[3,null,\"" FIRST "\",null]\n");
    EXPECT_TEXT(open_blocks("icp-bare-later"), "[\"" SECOND_HASH "\"]");
    EXPECT_TEXT(text_at(reconcile("icp-bare").json, "ledgers.0.log_length"), "null");
}

Test(place, a_hash_must_be_in_the_archive) {
    Run run = shell(SETTLE "--archive $C/clear/icp-whole --not-original %s", repeat("ab", 32));
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "does not prove a block abab");
}

Test(place, an_unchecked_hash_rules_out_that_block_alone) {
    EXPECT_EXIT(shell(SETTLE "--not-original " FIRST), 0);
    EXPECT_EXIT(shell(SETTLE "--not-original %s", repeat("ab", 32)), 0);
    EXPECT_TEXT(open_blocks("icp-whole"), "[\"21\"]");
}

Test(place, all_means_up_to_the_same_tip) {
    EXPECT_EXIT(shell(SETTLE "--archive $C/clear/icp-bare-later --not-original all"), 0);
    EXPECT_TEXT(text_at(reconcile("icp-whole").json, "intents.0.action"), "resend");
    EXPECT_TEXT(text_at(reconcile("icp-bare").json, "intents.0.action"), "resend");
}

Test(place, an_older_record_is_placed_by_its_tip) {
    const char *first = text_at(reconcile("icp-whole").json, "intents.0.way_out.blocks.0");
    EXPECT_EXIT(shell(SETTLE "--archive $C/clear/icp-whole --not-original %s", first), 0);
    rewrite_record(".");
    EXPECT_TEXT(open_blocks("icp-bare-later"), "[\"" SECOND_HASH "\"]");
    /* Such a release counted the blocks of icp-bare from 0. */
    rewrite_record("(.block, .evidence.log_length) |= (tonumber - 5 | tostring)");
    EXPECT_TEXT(open_blocks("icp-whole"), "[\"21\"]");
    EXPECT_TEXT(open_blocks("icp-bare-later"), "[\"" SECOND_HASH "\"]");
}

Test(place, an_unchecked_number_is_not_taken_for_a_place) {
    for (int place = 0; place < 20; place++)
        EXPECT_EXIT(shell(SETTLE "--not-original %d", place), 0);
    EXPECT_TEXT(open_blocks("icp-bare"), "[\"" FIRST "\",\"" SECOND_HASH "\"]");
}

Test(place, the_first_block_is_not_block_0) {
    Run run =
        shell("jq -c '.arg.created_at_time = \"1790000000000000000\"' $C/clear/icp-dropped.jsonl | "
              "icrc3-audit reconcile $C/clear/icp-bare --root-key $C/test-root-key.der --journal - "
              "--format json");
    EXPECT_PART(text_at(run.json, "intents.0.reason"), "ids are in doubt");
}

Test(place, a_case_goes_by_hashes) {
    shell("cp -r $C/clear/icp-bare $C/clear/icp-lost.jsonl $C/test-root-key.der .");
    write_journal("case.json", "{'format':2,'about':'mine','archive':'icp-bare','journal':'icp-"
                               "lost.jsonl','options':{'root_key':'test-root-key.der'}}");
    EXPECT_EXIT(shell("icrc3-audit corpus . --update"), 0);
    cr_expect_eq(strlen(text_at(read_json("case.json"), "expected.intents.a.block")), 64);
    EXPECT_EXIT(
        shell("icrc3-audit corpus . --archive $C/clear/icp-whole --root-key test-root-key.der"), 0);
}

Test(place, show_takes_a_hash) {
    const char *show = "icrc3-audit show --root-key $C/test-root-key.der --format json $C/clear/";
    EXPECT_TEXT(text_at(shell("%sicp-whole --block " SECOND_HASH, show).json, "block.id"), "21");
    EXPECT_TEXT(text_at(shell("%sicp-bare --block " SECOND_HASH, show).json, "block.id"), "null");
    EXPECT_EXIT(shell("%sicp-bare --block 16", show), 2);
}

#define RECEIPT(stamp) ATTEMPT("a", stamp, "'sends':[{'outcome':'Ok','sent_at':$T,'block':3}]")
#define UNSTAMPED BLOCK("op:'xfer',from:[A],to:[B],amt:500")

SCENARIO(receipt, keeps_the_time_of_its_block_as_the_stamp, .blocks = {UNSTAMPED}, .is_icp = true,
         .journal = RECEIPT("$T+3s"), .options = "", .verdicts = FOUND, .findings = "")
SCENARIO(receipt, keeps_0_as_the_stamp, .blocks = {UNSTAMPED}, .is_icp = true,
         .journal = RECEIPT("0"), .options = "", .verdicts = FOUND, .findings = "")

Test(receipt, another_time_is_a_stamp) {
    play((Scenario){.blocks = {UNSTAMPED},
                    .is_icp = true,
                    .journal = RECEIPT("$T+2s"),
                    .options = "",
                    .verdicts = "unreadable ask 5"});
}
