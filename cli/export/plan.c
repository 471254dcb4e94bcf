/* Which blocks an export needs. */
#include "cli/export/ledger.h"
#include "decoders/cbor/cbor.h"

bool plan_end(BlockSource *source, const Tip *tip, uint64_t *end, bool *is_big_endian,
              Error *error) {
    *end = 0;
    *is_big_endian = false;
    if (tip->is_empty)
        return true;
    if (!query_log_length(source, error))
        return false;
    /* Another replica may lag behind the one that gave the tip. A ledger that certifies its block
     * count as the index stays exactly one short. */
    enum {
        PATIENCE = 3
    };
    for (unsigned attempt = 0; attempt < PATIENCE && source->log_length == tip->index.value;
         attempt++) {
        back_off(attempt);
        if (!query_log_length(source, error))
            return false;
    }
    *is_big_endian = tip->other_index.encoding && tip->other_index.value < source->log_length;
    const IndexReading *index = *is_big_endian ? &tip->other_index : &tip->index;
    *end = index->encoding && index->value != source->log_length ? index->value + 1
                                                                 : source->log_length;
    return true;
}

static bool fetch_time(BlockSource *source, uint64_t id, TimeField *time, Error *error) {
    Buffer record = {0};
    Arena arena = {0};
    Node *tree = NULL;
    bool ok = slice_fetch(source, (IdRange){id, id + 1}, &record, error) &&
              cbor_parse(buffer_bytes(&record), &arena, &tree, error);
    if (ok) {
        Block block;
        icrc3_family.read(node_field(tree, "block"), id, &block);
        *time = block.time;
    }
    buffer_free(&record);
    arena_free(&arena);
    return ok;
}

bool plan_start_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                       Error *error) {
    for (*start = 0; end > *start + 1;) {
        uint64_t middle = *start + (end - *start) / 2;
        TimeField found = {0};
        if (!fetch_time(source, middle, &found, error))
            return false;
        *(HAS(found) && found.value < time ? start : &end) = middle;
    }
    return true;
}

void plan_missing(Archive *held, IdRange wanted, IdRanges *missing) {
    archive_sort_pages(held);
    CoverageWalk walk = {.archive = held};
    for (IdRange gap; coverage_next_gap(&walk, &wanted, &gap);)
        LIST_PUSH(*missing, gap);
}
