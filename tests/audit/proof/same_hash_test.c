/* ICRC-3's hash fixes neither a value's type nor the order of a map. A forger may change both, and
 * the chain still holds. */
#include "tests/support/scenario.h"

static int compare_entries(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(Hash));
}

/* Block 4, written as a Blob, shows no parent. Taken for block 0, it would hide block 3. */
Test(same_hash, a_block_as_a_blob_is_no_block_0) {
    Log log = {0};
    log_fill(&log, 3);
    log_add(&log, ORIGINAL);
    log_add(&log, "ts:5");
    log_add(&log, "ts:$T+1h,tx:{op:'mint',to:[F],amt:1}");
    Hash entries[] = {encode_value("'phash'").hash, sha256(hash_bytes(&log.blocks[3].hash)),
                      encode_value("'ts'").hash, encode_value("5").hash};
    qsort(entries, 2, 2 * sizeof(Hash), compare_entries);
    Encoded blob = encode_value(TEXT("#%s", hex(bytes_of(entries, sizeof entries))));
    MUST(hash_equal(&blob.hash, &log.blocks[4].hash));
    log.blocks[4] = blob;
    write_file("a/blocks.cbor", log_records(&log, 4, 6, 0));
    write_tip("a/tip.cbor", log_tip(&log, 6, (TipSpec){0}));
    write_journal("j", WITH("'floor':2"));
    Run run = audit("reconcile a --journal j --profile dfinity");
    EXPECT_EXIT(run, 3);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), "index_mismatch");
    EXPECT_TEXT(verdicts(run), "unreadable ask 4");
}

SCENARIO(same_hash, a_retyped_time_cannot_hide_a_reinstall, .fresh = true,
         .blocks = {"ts:#05,tx:{op:'mint',to:[F],amt:1}"}, .verdicts = "unreadable ask 4",
         .shows = {{"intents.0.reason", "the time of block 0 cannot be read"}})
SCENARIO(same_hash, two_stamps_as_logged, .blocks = {"tx:{" TX ",ts:$T+9s}"}, .verdicts = FOUND)
SCENARIO(same_hash, two_stamps_swapped, .blocks = {"tx:{ts:$T+9s," TX "}"}, .verdicts = SUSPECT,
         .shows = {{"intents.0.reason", "another tx.ts"}})
SCENARIO(same_hash, two_stamps_swapped_and_retyped,
         .blocks = {"tx:{ts:$T+9s,op:'xfer',from:[A],to:[B],amt:500,ts:#05}"}, .verdicts = SUSPECT)
SCENARIO(same_hash, two_stamps_of_another_call,
         .blocks = {"tx:{ts:$T+9s,op:'xfer',from:[A],to:[B],amt:7,ts:$T+5s}"},
         .verdicts = "absent ask 8")
SCENARIO(same_hash, tx_as_a_blob, .blocks = {"ts:$T+3s,btype:'1xfer',tx:#00"}, .verdicts = SUSPECT)
