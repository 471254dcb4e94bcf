/* Forged archives fail, each with its own message; honest ones of every dialect pass. */
#include "tests/support/keep_case.h"
#include "tests/support/scenario.h"

static Log ledger;

static void grow_to(size_t length) {
    log_fill(&ledger, length - ledger.count);
    write_journal("j", INTENT);
}

static void write_blocks(const char *name, size_t from, size_t to, uint64_t first_id) {
    write_file(TEXT("a/%s", name), log_records(&ledger, from, to, first_id));
}

static void start(size_t length, size_t from, TipSpec tip) {
    grow_to(length);
    write_archive("a", &ledger, from, tip);
}

static Run expect_refused(const char *options, const char *kind, const char *message) {
    const char *arguments =
        TEXT("reconcile a --journal j --ledger $L %s", options ? options : "--profile dfinity");
    Run run = audit(arguments);
    keep_case(arguments, TEXT("{'verified':false,'first_problem':'%s','intents':{'a':{'status':'"
                              "unreadable','action':'ask'}}}",
                              kind));
    EXPECT_EXIT(run, 3);
    EXPECT_TEXT(verdicts(run), "unreadable ask 4");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.verified"), "false");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), kind);
    EXPECT_PART(text_at(run.json, "ledgers.0.problems.0.message"), expand(message));
    return run;
}

static Run expect_verified(const char *arguments, const char *log_length) {
    Run run = audit(TEXT("verify %s", arguments));
    keep_case(arguments, TEXT("{'verified':true,'log_length':'%s'}", log_length));
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.verified"), "true");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.log_length"), log_length);
    return run;
}

#define FORGED_TIP(name, kind, message, ...)                                                       \
    Test(forged, name) {                                                                           \
        start(6, 0, (TipSpec){__VA_ARGS__});                                                       \
        expect_refused(NULL, kind, message);                                                       \
    }

FORGED_TIP(another_root_key, "bad_signature",
           "certificate's signature does not verify, checked against the root key",
           .undelegated = true, .root_secret = STRANGER_SECRET)
FORGED_TIP(another_subnet_key, "bad_signature",
           "does not verify, checked against the key of subnet", .subnet_secret = STRANGER_SECRET)
FORGED_TIP(self_signed_delegation, "bad_signature", "delegation's signature does not verify",
           .root_secret = SUBNET_SECRET)
FORGED_TIP(nested_delegation, "nested_delegation", "nested", .nested = true)
FORGED_TIP(out_of_range, "canister_out_of_range", "$L is outside", .ranges = RANGES_ELSEWHERE)
FORGED_TIP(layouts_disagree, "canister_out_of_range", "$L is outside", .ranges = RANGES_DISAGREEING)
FORGED_TIP(field_case_10_no_ranges, "no_canister_ranges", "no canister ranges",
           .ranges = RANGES_NONE)
FORGED_TIP(another_canisters_certificate, "wrong_ledger", "that of canister $M", .canister = 'M')
FORGED_TIP(field_case_9_tree_is_not_the_certified_one, "tree_not_certified",
           "certified_data is not the root", .tree = "8100")
FORGED_TIP(tree_is_no_tree, "malformed_tree", "hash_tree is malformed", .tree = "8109")
FORGED_TIP(no_tip_label, "no_tip_hash", "neither", .label = "other")
FORGED_TIP(signature_at_infinity, "bad_signature", "signature is the point at infinity",
           .signature = TEXT("c0%s", repeat("00", 47)))
FORGED_TIP(key_and_signature_at_infinity, "bad_delegation", "is the point at infinity",
           .signature = TEXT("c0%s", repeat("00", 47)),
           .subnet_key = TEXT("c0%s", repeat("00", 95)))
FORGED_TIP(signature_outside_the_subgroup, "bad_signature", "signature is a point outside",
           .signature = hex(point_outside_subgroup(G1_BYTES)))
FORGED_TIP(key_outside_the_subgroup, "bad_delegation", "outside the prime-order subgroup",
           .subnet_key = hex(point_outside_subgroup(G2_BYTES)))

Test(forged, tree_pruned_to_its_root_is_not_an_empty_ledger) {
    grow_to(6);
    Run honest =
        (write_archive("a", &ledger, 0, (TipSpec){0}), audit("certificate a/tip.cbor --ledger $L"));
    write_archive("a", &ledger, 0,
                  (TipSpec){.tree = TEXT("82045820%s", text_at(honest.json, "certified_data"))});
    expect_refused(NULL, "no_tip_hash", "names no block");
}

Test(forged, edited_block) {
    start(6, 0, (TipSpec){0});
    Log edited = {0};
    log_fill(&edited, 2);
    log_add(&edited, "ts:$T-1d,tx:{op:'mint',to:[F],amt:+64}");
    ledger.blocks[2] = edited.blocks[2];
    write_blocks("blocks.cbor", 0, 6, 0);
    Run run = expect_refused(
        NULL, "broken_link",
        "block 2 (its tx.amt is an Int, expected a Nat) does not have the hash that block 3");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.first_proven"), "3");
}

Test(forged, removed_block) {
    start(6, 0, (TipSpec){0});
    write_blocks("blocks.cbor", 0, 2, 0);
    write_blocks("rest.cbor", 3, 6, 3);
    expect_refused(NULL, "gap", "block 2 is missing");
}

Test(forged, renumbered_blocks) {
    start(6, 0, (TipSpec){0});
    write_blocks("blocks.cbor", 2, 6, 0);
    expect_refused(NULL, "index_mismatch",
                   "the tip has id 3, but the certified last_block_index is 5");
}

Test(forged, genesis_under_another_id) {
    start(6, 0, (TipSpec){.index_leaf = "06"});
    write_blocks("blocks.cbor", 0, 6, 1);
    expect_refused(NULL, "broken_link", "has no phash");
}

Test(forged, rechained_without_the_original) {
    log_fill(&ledger, 2);
    log_add(&ledger, ORIGINAL);
    start(6, 0, (TipSpec){0});
    ledger.count = 2;
    log_fill(&ledger, 4);
    write_blocks("blocks.cbor", 0, 6, 0);
    expect_refused(NULL, "tip_mismatch", "block 5 is not the certified tip");
}

Test(forged, field_case_5_cut_tail) {
    start(150, 0, (TipSpec){0});
    write_blocks("blocks.cbor", 0, 100, 0);
    expect_refused(NULL, "tip_missing", "blocks 100 to 149 are missing");
}

Test(forged, pruned_index_without_block_0) {
    start(6, 2, (TipSpec){.prune_index = true});
    expect_refused(NULL, "ids_unproven", "nothing fixes the ids");
    write_blocks("blocks.cbor", 2, 6, 0);
    expect_refused(NULL, "ids_unproven", "nothing fixes the ids");
    write_blocks("blocks.cbor", 0, 6, 0);
    expect_verified("a", "6");
}

Test(forged, field_case_2_batch_stored_twice) {
    start(4, 0, (TipSpec){0});
    write_blocks("blocks.cbor", 0, 3, 0);
    write_blocks("again.cbor", 1, 4, 3);
    Run run = expect_refused(NULL, "repeated_blocks", "block 3 is a repeat of block 1");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.block"), "3");
}

Test(forged, field_case_3_one_id_with_two_contents) {
    start(6, 0, (TipSpec){0});
    write_blocks("other.cbor", 4, 5, 2);
    expect_refused(NULL, "conflicting_copies", "block 2 is there twice");
}

Test(forged, field_case_17_parent_as_an_array) {
    grow_to(2);
    ledger.blocks[1] = encode_value("{phash:[1,2],ts:$T,tx:{op:'mint',to:[F],amt:1}}");
    start(3, 0, (TipSpec){0});
    expect_refused(NULL, "broken_link", "phash is an Array, expected a Blob of 32 bytes");
}

Test(forged, no_certificate) {
    start(3, 0, (TipSpec){0});
    shell("rm a/tip.cbor");
    expect_refused(NULL, "no_certificate", "--uncertified");
}

Test(forged, ledger_json_of_another_ledger) {
    start(3, 0, (TipSpec){0});
    write_journal("a/ledger.json", "{'format':1,'canister':'$M'}");
    expect_refused(NULL, "wrong_ledger", "of ledger $M, not of $L");
}

Test(forged, an_original_below_a_gap_is_not_found_but_one_above_is) {
    log_fill(&ledger, 1);
    log_add(&ledger, ORIGINAL);
    start(5, 0, (TipSpec){0});
    write_blocks("blocks.cbor", 0, 2, 0);
    write_blocks("rest.cbor", 3, 5, 3);
    expect_refused(NULL, "gap", "block 2");
    log_add(&ledger, ORIGINAL);
    write_blocks("rest.cbor", 3, 6, 3);
    write_tip("a/tip.cbor", log_tip(&ledger, 6, (TipSpec){0}));
    Run run = audit("reconcile a --journal j --profile dfinity");
    EXPECT_EXIT(run, 3);
    EXPECT_TEXT(text_at(run.json, "intents.0.block"), "5");
}

Test(honest, field_case_4_one_block_in_two_replies) {
    log_add(&ledger, ORIGINAL);
    start(3, 0, (TipSpec){0});
    write_blocks("archived.cbor", 0, 1, 0);
    Run run = audit("reconcile a --journal j --profile dfinity");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(verdicts(run), FOUND);
    keep_case("--journal j --profile dfinity",
              "{'findings':[],'intents':{'a':{'status':'found','block':'0'}}}");
}

Test(honest, pages_overlap_in_any_order) {
    log_add(&ledger, ORIGINAL);
    start(1500, 700, (TipSpec){0});
    write_blocks("z.cbor", 0, 900, 0);
    write_blocks("y.cbor", 0, 1, 0);
    write_blocks("x.cbor", 100, 110, 100);
    shell("cat a/blocks.cbor a/x.cbor a/z.cbor >a/all.cbor");
    Run one = audit("reconcile a --journal j --profile dfinity --threads 1");
    EXPECT_EXIT(one, 0);
    EXPECT_TEXT(verdicts(one), FOUND);
    EXPECT_TEXT(audit("reconcile a --journal j --profile dfinity --threads 7").out, one.out);
}

Test(honest, field_cases_10_and_11_every_delegation) {
    const TipSpec tips[] = {{.undelegated = true},
                            {.ranges = RANGES_SHARDED},
                            {.time = "$T-365d", .delegation_time = "$T-390d"}};
    for (size_t i = 0; i < COUNT_OF(tips); i++) {
        start(3, 0, tips[i]);
        EXPECT_TEXT(text_at(expect_verified("a", "3").json, "ledgers.0.certified_time"),
                    expand(tips[i].time ? tips[i].time : "$T+2d"));
    }
    start(3, 0, (TipSpec){.subnet_type = "cloud_engine"});
    EXPECT_TEXT(text_at(expect_verified("a", "3").json, "ledgers.0.warnings.0.kind"),
                "cloud_engine");
}

Test(honest, field_cases_6_and_7_big_endian_indexes) {
    const TipSpec tips[] = {{.label = "tip_hash", .index_leaf = "000000000000012c"},
                            {.index_leaf = "000000000000012c"},
                            {.index_leaf = "012c"}};
    for (size_t i = 0; i < COUNT_OF(tips); i++) {
        start(301, 290, tips[i]);
        Run run = expect_verified("a", "301");
        EXPECT_TEXT(text_at(run.json, "ledgers.0.tip_dialect.index_encoding"), "big_endian");
        EXPECT_TEXT(text_at(run.json, "ledgers.0.tip_dialect.hash_label"),
                    i ? "last_block_hash" : "tip_hash");
    }
}

Test(honest, field_case_8_index_with_two_readings) {
    grow_to(128);
    log_add(&ledger, "ts:$T,tx:{op:'mint',to:[F],amt:1}");
    log_add(&ledger, "ts:$T,tx:{op:'mint',to:[F],amt:2}");
    start(130, 128, (TipSpec){.index_leaf = "8101"});
    write_journal("j", WITH("'floor':128"));
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j --profile dfinity")), "absent ask 8");
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j --profile motoko")), "unreadable ask 4");
    expect_verified("a --profile motoko", "130");

    write_blocks("blocks.cbor", 128, 130, 33024);
    write_journal("j", WITH("'floor':33024"));
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j --profile motoko")), "absent ask 8");
    expect_refused(NULL, "index_mismatch", "--profile motoko");
}

Test(honest, block_0_outranks_a_wrong_index) {
    start(6, 0, (TipSpec){.index_leaf = "06"});
    EXPECT_TEXT(text_at(expect_verified("a", "6").json, "ledgers.0.warnings.0.kind"),
                "index_mismatch");
}

Test(honest, several_archives_are_one) {
    start(4, 0, (TipSpec){.time = "$T"});
    grow_to(9);
    write_archive("b", &ledger, 4, (TipSpec){0});
    EXPECT_TEXT(text_at(expect_verified("b a", "9").json, "ledgers.0.first_proven"), "0");
    expect_verified("a/tip.cbor b", "9");
    expect_verified("a/tip.cbor a/blocks.cbor", "4");
    write_archive("m", &ledger, 0, (TipSpec){.canister = 'M'});
    EXPECT_TEXT(text_at(expect_verified("a m", "4").json, "ledgers.1.log_length"), "9");
}

Test(forged, older_tip_off_the_chain) {
    start(6, 0, (TipSpec){0});
    log_add(&ledger, ORIGINAL);
    write_tip("a/older.cbor", log_tip(&ledger, 7, (TipSpec){.time = "$T"}));
    expect_refused(NULL, "older_tip_off_chain", "reinstalled, restored or forked");
    write_tip("a/tip.cbor", (TipSpec){.empty = true});
    expect_refused(NULL, "older_tip_off_chain", "older.cbor");
}

Test(forged, long_lists_are_capped_and_counted) {
    start(100, 99, (TipSpec){0});
    Buffer every_other = {0};
    for (size_t id = 1; id < 99; id += 2)
        buffer_append(&every_other, log_records(&ledger, id, id + 1, id));
    write_file("a/odd.cbor", keep(&every_other));
    Run run = expect_refused(NULL, "gap", "block 2");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problem_count"), "49");
    cr_expect_eq(node_at(run.json, "ledgers.0.problems")->count, 20);
}
