/* Which blocks an export needs. */
#include "cli/network/ledger.h"

/* `found` gets the first block of the range whose hash is `wanted`, or else its last. */
static bool fetch_block(BlockSource *source, IdRange range, const Hash *wanted, Block *found,
                        Error *error) {
    const BlockFamily *family = source->family;
    Buffer records = {0};
    *found = (Block){0};
    bool ok = slice_fetch(source, range, &records, error);
    Input input = input_of_bytes(buffer_bytes(&records));
    for (uint64_t id = range.start;
         ok && id < range.end && !(id > range.start && hash_equal(&found->hash, wanted)); id++) {
        const Node *value = NULL;
        ok = family->split(&input, true, lasting(), &value, error);
        if (ok)
            block_read(family, value, id, found);
        if (ok)
            found->hash = value_hash(value, lasting());
    }
    return ok;
}

/* Sets `*end` if the tip is among the blocks of the range that this replica has. */
static bool look_for_tip(BlockSource *source, const Tip *tip, IdRange range, uint64_t *end,
                         Error *error) {
    Block block = {0};
    range.end = min_u64(range.end, source->log_length);
    if (*end || range.start >= range.end)
        return true;
    if (!fetch_block(source, range, &tip->hash, &block, error))
        return false;
    *end = hash_equal(&block.hash, &tip->hash) ? block.id + 1 : 0;
    return true;
}

/* An index may read two ways, count the blocks, or be missing; and the replica that is asked may
 * lag behind the one that gave the tip. Only the tip's hash tells these apart. */
static bool find_tip(BlockSource *source, const Tip *tip, uint64_t *end, Error *error) {
    enum {
        RECENT_BLOCKS = 100,
        TRIES_WITHOUT_INDEX = 4
    };
    uint64_t index = tip->index.value;
    uint64_t other = tip->other_index.value;
    Patience patience = {
        .retries = tip->index.encoding
                       ? source->replica.retries
                       : (unsigned)min_size(source->replica.retries, TRIES_WITHOUT_INDEX)};
    do {
        if (!query_log_length(source, error))
            return false;
        uint64_t length = source->log_length;
        IdRange likely = tip->index.encoding ? (IdRange){time_minus(index, 1), index + 1}
                                             : (IdRange){time_minus(length, RECENT_BLOCKS), length};
        *end =
            tip->index.encoding && index < length && !(tip->other_index.encoding && other < length)
                ? index + 1
                : 0;
        if ((tip->other_index.encoding &&
             !look_for_tip(source, tip, (IdRange){other, other + 1}, end, error)) ||
            !look_for_tip(source, tip, likely, end, error))
            return false;
    } while (!*end && !(tip->index.encoding && index < source->log_length) &&
             patience_wait(&patience, "the replica lags behind the certified tip"));
    return *end || !tip->index.encoding || index < source->log_length ||
           FAIL(error,
                "the replica has only %" PRIu64
                " blocks, and lags behind the certified tip; run again",
                source->log_length);
}

bool plan_end(BlockSource *source, const Tip *tip, uint64_t *end, bool *is_big_endian,
              Error *error) {
    *end = tip->is_empty ? 0 : tip->stated_length;
    if (!tip->is_empty && !*end && !find_tip(source, tip, end, error))
        return false;
    *is_big_endian = tip->other_index.encoding && *end == tip->other_index.value + 1;
    if (!tip->is_empty && !*end)
        *end = tip->index.encoding ? tip->index.value + 1 : source->log_length;
    return true;
}

/* An archive that refuses, such as a frozen one, is first taken to hold only earlier blocks. */
static bool search_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                          Error *error) {
    for (*start = 0; end > *start + 1;) {
        uint64_t middle = *start + (end - *start) / 2;
        Block block;
        bool is_read =
            fetch_block(source, (IdRange){middle, middle + 1}, &(Hash){0}, &block, error);
        if (!is_read && !source->replica.is_tentative)
            return false;
        *(!is_read || (HAS(block.time) && block.time.value < time) ? start : &end) = middle;
    }
    return true;
}

bool plan_start_before(BlockSource *source, uint64_t time, uint64_t end, uint64_t *start,
                       Error *error) {
    Block block;
    source->replica.is_tentative = true;
    bool ok = search_before(source, time, end, start, error);
    source->replica.is_tentative = false;
    return ok && (!*start ||
                  (fetch_block(source, (IdRange){*start, *start + 1}, &(Hash){0}, &block, error) &&
                   ((HAS(block.time) && block.time.value < time) ||
                    search_before(source, time, *start, start, error))));
}

bool plan_length_at(BlockSource *source, uint64_t time, uint64_t end, uint64_t *length,
                    Error *error) {
    Block block = {0};
    uint64_t last = 0;
    if (end && (!plan_start_before(source, time, end, &last, error) ||
                !fetch_block(source, (IdRange){last, last + 1}, &(Hash){0}, &block, error)))
        return false;
    *length = HAS(block.time) ? last + (block.time.value < time) : end;
    return true;
}

void plan_missing(Archive *held, IdRange wanted, IdRanges *missing) {
    archive_sort_pages(held);
    CoverageWalk walk = {.archive = held};
    for (IdRange gap; coverage_next_gap(&walk, &wanted, &gap);)
        LIST_PUSH(*missing, gap);
}
