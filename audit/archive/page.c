#include "audit/archive/page.h"

#include "decoders/io/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

static bool read_page_bytes(const Page *page, uint8_t *into, Error *error) {
    if (page->spool)
        return spool_read(page->spool, page->offset, into, page->size, error);
    int file = open(page->file->location, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(error, "cannot open");
    bool ok = read_at(file, page->offset, into, page->size, error);
    close(file);
    return ok;
}

/* The pass reads a page for the second time, so it must find the bytes that the survey hashed. */
static bool decode_blocks(const Page *page, LoadedPage *loaded, Error *error) {
    const BlockFamily *family = page->family;
    Input input = input_of_bytes(buffer_bytes(&loaded->bytes));
    uint64_t checksum = 0;
    uint32_t count = 0;
    for (const Node *value = NULL; count < page->count; count++) {
        Bytes rest = input.window;
        if (!family->split(&input, page->has_records, &loaded->arena, &value, error))
            break;
        checksum =
            page_checksum_after(checksum, bytes_of(rest.data, rest.size - input.window.size));
        block_read(family, value, page->first_id + count, &loaded->blocks[count]);
        family->hash(loaded->hashes, &loaded->blocks[count], loaded->with_tx_hashes);
    }
    hash_batch_finish(loaded->hashes);
    return page->spool ? count == page->count
                       : checksum == page->checksum || FAIL(error, FILE_HAS_CHANGED);
}

bool page_load(const Page *page, LoadedPage *loaded, Error *error) {
    if (!loaded->hashes) {
        loaded->blocks = reallocate(NULL, PAGE_MAX_BLOCKS, sizeof *loaded->blocks);
        loaded->hashes = hash_batch_new(sha256_best_engine());
    }
    arena_clear(&loaded->arena);
    loaded->bytes.size = 0;
    return (read_page_bytes(page, buffer_extend(&loaded->bytes, page->size), error) &&
            decode_blocks(page, loaded, error)) ||
           FAIL_AT(error, "%s: blocks from %" PRIu64, page->file->path, page->first_id);
}
