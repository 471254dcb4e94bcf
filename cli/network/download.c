#include "cli/network/ledger.h"
#include "cli/network/status.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    REQUESTS_IN_FLIGHT = 8,
    SLICES_PER_FILE = 50,
    BLOCKS_PER_FILE = SLICES_PER_FILE * SLICE_BLOCKS,
};

typedef struct {
    IdRange range;
    Buffer slices[SLICES_PER_FILE];
    Error errors[SLICES_PER_FILE];
    atomic_size_t next_slice;
    atomic_bool failed;
} Batch;

typedef struct {
    _Atomic uint64_t done;
    uint64_t total;
} FetchTally;

typedef struct {
    BlockSource source;
    FetchTally *tally;
    Batch *batch;
    size_t slice; /* that it is fetching */
    Heap *heap;
    pthread_t thread;
} Worker;

static bool fetch_slice(void *context, Error *error) {
    Worker *worker = context;
    IdRange range = worker->batch->range;
    range.start += worker->slice * SLICE_BLOCKS;
    range.end = min_u64(range.start + SLICE_BLOCKS, range.end);
    if (!slice_fetch(&worker->source, range, &worker->batch->slices[worker->slice], error))
        return false;
    uint64_t count = range.end - range.start;
    uint64_t done = atomic_fetch_add(&worker->tally->done, count) + count;
    status_set("Fetched %" PRIu64 " of %" PRIu64 " blocks (%d%%)", done, worker->tally->total,
               (int)(100.0 * (double)done / (double)worker->tally->total));
    return true;
}

static void *fetch_slices(void *argument) {
    Worker *worker = argument;
    Batch *batch = worker->batch;
    while (!batch->failed) {
        Error error;
        worker->slice = batch->next_slice++;
        if (batch->range.start + worker->slice * SLICE_BLOCKS >= batch->range.end)
            break;
        if (!heap_run(worker->heap, fetch_slice, worker, &error)) {
            batch->errors[worker->slice] = error;
            batch->failed = true;
        }
    }
    return NULL;
}

/* Saves the blocks before the first that is missing, and then reports why that is. */
static bool save_batch(Batch *batch, const char *folder, Error *error) {
    Buffer content = {0};

    size_t good = 0;
    while (good < SLICES_PER_FILE && !batch->errors[good].kind)
        buffer_append(&content, buffer_bytes(&batch->slices[good++]));
    if (good < SLICES_PER_FILE)
        buffer_append(&content, buffer_bytes(&batch->slices[good]));
    bool ok = !content.size || write_whole_file(archive_blocks_path(folder, batch->range.start),
                                                buffer_bytes(&content), error);
    if (good < SLICES_PER_FILE)
        *error = batch->errors[good];
    for (size_t i = 0; i < SLICES_PER_FILE; i++)
        buffer_free(&batch->slices[i]);
    buffer_free(&content);

    return ok && !batch->failed;
}

static bool fetch_file(Worker *workers, IdRange range, const char *folder, Error *error) {
    Batch batch = {.range = range};
    size_t started = 1;
    for (size_t i = 0; i < REQUESTS_IN_FLIGHT; i++)
        workers[i].batch = &batch;
    while (started < REQUESTS_IN_FLIGHT &&
           pthread_create(&workers[started].thread, NULL, fetch_slices, &workers[started]) == 0)
        started++;
    fetch_slices(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
    for (size_t i = 0; i < REQUESTS_IN_FLIGHT; i++)
        workers[i].batch = NULL;
    return save_batch(&batch, folder, error);
}

bool download(BlockSource *like, const IdRanges *ranges, const char *folder, Error *error) {
    Worker workers[REQUESTS_IN_FLIGHT];
    FetchTally tally = {0};
    FOR_EACH (range, *ranges)
        tally.total += range->end - range->start;
    FOR_EACH (range, *ranges)
        if (range->end - range->start > SLICE_BLOCKS && !query_archives(like, *range, error))
            return false;
    for (size_t i = 0; i < REQUESTS_IN_FLIGHT; i++) {
        workers[i] = (Worker){{replica_like(&like->replica), like->ledger, like->family,
                               like->keeps_to_standard, .archived = like->archived,
                               .archived_by = like->archived_by},
                              &tally,
                              .heap = heap_current()};
        LIST_APPEND(workers[i].source.known, like->known);
    }
    FOR_EACH (range, *ranges)
        for (uint64_t start = range->start; start < range->end; start += BLOCKS_PER_FILE)
            if (!fetch_file(workers, (IdRange){start, min_u64(start + BLOCKS_PER_FILE, range->end)},
                            folder, error))
                return false;
    for (size_t i = 0; i < REQUESTS_IN_FLIGHT; i++)
        like->took_shortcut |= workers[i].source.took_shortcut;
    return true;
}
