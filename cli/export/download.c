#include "cli/export/ledger.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    REQUESTS_IN_FLIGHT = 8,
    SLICES_PER_FILE = 100,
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
    BlockSource source;
    Batch *batch;
    size_t slice; /* that it is fetching */
    Heap *heap;
    pthread_t thread;
} Worker;

static bool fetch_slice(void *context, Error *error) {
    Worker *worker = context;
    IdRange range = worker->batch->range;
    range.start += worker->slice * SLICE_BLOCKS;
    range.end = min_size(range.start + SLICE_BLOCKS, range.end);
    return slice_fetch(&worker->source, range, &worker->batch->slices[worker->slice], error);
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

/* Saves the slices before the first that failed, and then reports that one. */
static bool save_batch(Batch *batch, const char *folder, Error *error) {
    Buffer content = {0};

    size_t good = 0;
    while (good < SLICES_PER_FILE && !batch->errors[good].kind)
        buffer_append(&content, buffer_bytes(&batch->slices[good++]));
    bool ok = !good || write_whole_file(archive_blocks_path(folder, batch->range.start),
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

static void show_progress(uint64_t done, uint64_t total) {
    bool rewrites = isatty(STDERR_FILENO) && done < total;
    fprintf(stderr, "Fetched %" PRIu64 " of %" PRIu64 " blocks (%d%%)%c", done, total,
            (int)(100.0 * (double)done / (double)total), rewrites ? '\r' : '\n');
}

bool download(const BlockSource *like, const IdRanges *ranges, const char *folder, Error *error) {
    Worker workers[REQUESTS_IN_FLIGHT];
    Replica replica = {.url = like->replica.url,
                       .retries = like->replica.retries,
                       .uses_v2 = like->replica.uses_v2};
    for (size_t i = 0; i < REQUESTS_IN_FLIGHT; i++)
        workers[i] = (Worker){.source = {.replica = replica, .ledger = like->ledger},
                              .heap = heap_current()};
    uint64_t total = 0;
    uint64_t done = 0;
    FOR_EACH (range, *ranges)
        total += range->end - range->start;
    bool ok = true;
    FOR_EACH (range, *ranges) {
        for (uint64_t start = range->start; ok && start < range->end; start += BLOCKS_PER_FILE) {
            uint64_t count = min_size(BLOCKS_PER_FILE, range->end - start);
            ok = fetch_file(workers, (IdRange){start, start + count}, folder, error);
            done += count;
            if (ok)
                show_progress(done, total);
        }
    }

    return ok;
}
