#include "audit/archive/tail.h"

#include "audit/family/icp.h"
#include "audit/family/icrc3.h"
#include "decoders/cbor/cbor_plain.h"
#include "decoders/io/descriptor.h"
#include "decoders/io/staging.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    USUAL_WINDOW_BYTES = 2048,
    LARGEST_WINDOW_BYTES = MEBIBYTE,
    /* Bisection stops this near, and a smaller archive is read whole. */
    NEAR_BYTES = 64 * 1024,
    HEAD_BYTES = 32,             /* with room to spare */
    FIRST_BYTE_OF_RECORD = 0xa2, /* a map of two */
};

typedef struct {
    uint64_t offset;
    uint64_t id;
    TimeField time;
} Sample;

typedef struct {
    const char *path;
    uint64_t size;
    Sample first;
    Sample last;
} RecordFile;

typedef struct {
    const Files *files;
    Buffer window;
    Arena scratch;
} Sampler;

/* Empty if the file cannot be read. The survey will say why. */
static Bytes read_window(Sampler *sampler, const RecordFile *file, uint64_t offset, size_t size) {
    Error ignored;
    size = (size_t)min_u64(size, file->size - offset);
    sampler->window.size = 0;
    uint8_t *into = buffer_extend(&sampler->window, size);
    int descriptor = open(files_locate(sampler->files, file->path), O_RDONLY | O_CLOEXEC);
    bool is_read = descriptor >= 0 && read_at(descriptor, offset, into, size, &ignored);
    if (descriptor >= 0)
        close(descriptor);
    return bytes_of(into, is_read ? size : 0);
}

/* NULL unless the bytes start like a record. */
static const BlockFamily *family_by_head(Bytes bytes, uint64_t *id) {
    if (plain_record_head(bytes, id))
        return &icrc3_family;
    return plain_encoded_head(bytes, id) ? &icp_family : NULL;
}

/* Takes a whole record off `rest`, which is at `offset`. */
static bool take_record(Sampler *sampler, Bytes *rest, uint64_t offset, Sample *out) {
    Input input = input_of_bytes(*rest);
    const Node *value = NULL;
    Error ignored;
    Block block;
    uint64_t id = 0;
    const BlockFamily *family = family_by_head(*rest, &id);
    arena_clear(&sampler->scratch);
    if (!family || id > LIMIT_BLOCK_ID ||
        !family->split(&input, true, &sampler->scratch, &value, &ignored))
        return false;
    family->read(value, id, &block);
    *out = (Sample){offset, id, block.time};
    *rest = input.window;
    return true;
}

/* The last of a run of consecutive records that lasts to the window's end. What a memo imitates
 * ends with that memo. */
static bool sample_window(Sampler *sampler, const RecordFile *file, uint64_t offset, size_t size,
                          Sample *out) {
    Bytes rest = read_window(sampler, file, offset, size);
    uint64_t end = offset + rest.size;
    while (rest.size) {
        if (!take_record(sampler, &rest, end - rest.size, out)) {
            const uint8_t *next = memchr(rest.data + 1, FIRST_BYTE_OF_RECORD, rest.size - 1);
            rest = bytes_after(rest, next ? (size_t)(next - rest.data) : rest.size);
            continue;
        }
        uint64_t next = 0;
        bool follows = true;
        do
            follows = family_by_head(rest, &next) && next == out->id + 1;
        while (follows && take_record(sampler, &rest, end - rest.size, out));
        if (end == file->size ? !rest.size : follows || rest.size < HEAD_BYTES)
            return true;
    }
    return false;
}

/* A record that ends at `end` if that is the file's, and else not long before it. */
static bool sample_before(Sampler *sampler, const RecordFile *file, uint64_t end, Sample *out) {
    for (size_t size = USUAL_WINDOW_BYTES; size <= LARGEST_WINDOW_BYTES; size *= 8) {
        size_t fitting = (size_t)min_u64(size, end);
        if (sample_window(sampler, file, end - fitting, fitting, out))
            return true;
    }
    return false;
}

/* False if it is no file of records. */
static bool sample_first(Sampler *sampler, RecordFile *file) {
    struct stat status;
    if (bytes_start_with(bytes_of_text(path_name(file->path)), BYTES(STAGING_PREFIX)) ||
        stat(files_locate(sampler->files, file->path), &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    file->size = (uint64_t)status.st_size;
    Bytes head = read_window(sampler, file, 0, USUAL_WINDOW_BYTES);
    return take_record(sampler, &head, 0, &file->first) || family_by_head(head, &file->first.id);
}

static bool is_early(Sample sample, TailStart start) {
    return sample.id <= start.id &&
           (start.time == UINT64_MAX || (HAS(sample.time) && sample.time.value < start.time));
}

/* Its first record is early. */
static Sample late_early_record(Sampler *sampler, const RecordFile *file, TailStart start) {
    Sample early = file->first;
    if (is_early(file->last, start))
        return file->last;
    for (uint64_t low = 0, high = file->size; high - low > NEAR_BYTES;) {
        uint64_t middle = low + (high - low) / 2;
        Sample sample;
        if (sample_before(sampler, file, middle, &sample) && is_early(sample, start)) {
            early = sample;
            low = middle;
        } else {
            high = middle;
        }
    }
    return early;
}

typedef LIST(RecordFile) RecordFiles;

static int compare_first_ids(const void *a, const void *b) {
    return compare_u64(((const RecordFile *)a)->first.id, ((const RecordFile *)b)->first.id);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const TailCut *)a)->path, ((const TailCut *)b)->path);
}

/* By first id. False if they are not worth cutting, or do not look sound. */
static bool sample_files(Sampler *sampler, const Paths *paths, RecordFiles *out) {
    uint64_t size = 0;
    FOR_EACH (path, *paths) {
        RecordFile file = {.path = *path};
        if (!sample_first(sampler, &file))
            continue;
        if (!sample_before(sampler, &file, file.size, &file.last) || file.last.id < file.first.id)
            return false;
        LIST_PUSH(*out, file);
        size += file.size;
    }
    LIST_SORT(*out, compare_first_ids);
    uint64_t end = out->count ? out->items[0].first.id : 0;
    FOR_EACH (file, *out) {
        if (file->first.id > end)
            return false;
        end = max_u64(end, file->last.id + 1);
    }
    return size > NEAR_BYTES;
}

static void cut_files(Sampler *sampler, const RecordFiles *all, TailStart start, Tail *tail) {
    uint64_t from = 0;
    FOR_EACH (file, *all)
        if (is_early(file->first, start))
            from = max_u64(from, late_early_record(sampler, file, start).id);
    FOR_EACH (file, *all) {
        TailCut cut = {file->path, .is_unread = file->last.id < from};
        if (!cut.is_unread && file->first.id < from)
            cut.offset = late_early_record(sampler, file, (TailStart){from, UINT64_MAX}).offset;
        if (cut.is_unread || cut.offset)
            LIST_PUSH(tail->cuts, cut);
    }
    LIST_SORT(tail->cuts, compare_paths);
    tail->first_id = all->items[0].first.id;
}

Tail tail_find(const Files *files, const Paths *paths, TailStart start) {
    Sampler sampler = {.files = files};
    RecordFiles all = {0};
    Tail tail = {0};
    if (start.id && start.time && sample_files(&sampler, paths, &all))
        cut_files(&sampler, &all, start, &tail);
    release(all.items);
    buffer_free(&sampler.window);
    arena_free(&sampler.scratch);
    return tail;
}

TailCut tail_cut_of(const Tail *tail, const char *path) {
    TailCut whole = {.path = path};
    const TailCut *cut = tail->cuts.count ? bsearch(&whole, tail->cuts.items, tail->cuts.count,
                                                    sizeof whole, compare_paths)
                                          : NULL;
    return cut ? *cut : whole;
}
