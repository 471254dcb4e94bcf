#include "cli/network/crew.h"
#include "cli/network/status.h"

#include <stdatomic.h>

enum {
    SLICES_PER_FILE = 50,
    BLOCKS_PER_FILE = SLICES_PER_FILE * SLICE_BLOCKS,
};

typedef struct {
    _Atomic uint64_t done;
    uint64_t total;
} FetchTally;

typedef struct {
    IdRange range;
    FetchTally *tally;
    Buffer slices[SLICES_PER_FILE];
} Batch;

static bool fetch_slice(void *context, size_t index, Worker *worker, Error *error) {
    Batch *batch = context;
    IdRange range = batch->range;
    range.start += index * SLICE_BLOCKS;
    range.end = min_u64(range.start + SLICE_BLOCKS, range.end);
    if (!slice_fetch(&worker->source, range, &batch->slices[index], error))
        return false;
    uint64_t count = range.end - range.start;
    uint64_t done = atomic_fetch_add(&batch->tally->done, count) + count;
    status_set("Fetched %" PRIu64 " of %" PRIu64 " blocks (%d%%)", done, batch->tally->total,
               (int)(100.0 * (double)done / (double)batch->tally->total));
    return true;
}

/* Saves the blocks before the first that is missing, and then reports why that is. */
static bool fetch_file(Crew *crew, Batch *batch, const char *folder, Error *error) {
    size_t count = (batch->range.end - batch->range.start + SLICE_BLOCKS - 1) / SLICE_BLOCKS;
    size_t whole = 0;
    Buffer content = {0};
    Error cause;
    bool is_complete = crew_run(crew, count, fetch_slice, batch, &whole, &cause);
    for (size_t i = 0; i < count; i++) {
        if (i <= whole)
            buffer_append(&content, buffer_bytes(&batch->slices[i]));
        buffer_free(&batch->slices[i]);
    }
    bool is_saved =
        !content.size || write_whole_file(archive_blocks_path(folder, batch->range.start),
                                          buffer_bytes(&content), error);
    buffer_free(&content);
    if (!is_complete)
        *error = cause;
    return is_saved && is_complete;
}

bool download(Crew *crew, BlockSource *like, const IdRanges *ranges, const char *folder,
              Error *error) {
    FetchTally tally = {0};
    FOR_EACH (range, *ranges) {
        tally.total += range->end - range->start;
        if (range->end - range->start > SLICE_BLOCKS && !query_archives(like, *range, error))
            return false;
    }
    crew_brief(crew, like);
    FOR_EACH (range, *ranges) {
        for (uint64_t start = range->start; start < range->end; start += BLOCKS_PER_FILE) {
            Batch batch = {{start, min_u64(start + BLOCKS_PER_FILE, range->end)}, .tally = &tally};
            if (!fetch_file(crew, &batch, folder, error))
                return false;
        }
    }
    for (size_t i = 0; i < CREW_SIZE; i++)
        like->took_shortcut |= crew->workers[i].source.took_shortcut;
    return true;
}
