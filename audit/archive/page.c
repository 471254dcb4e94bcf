#include "audit/archive/page.h"

#include "audit/hash/value_hash.h"
#include "decoders/cbor_read.h"
#include "decoders/value.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static bool read_page_bytes(const Page *page, uint8_t *into, Error *error) {
    if (page->spool)
        return spool_read(page->spool, page->offset, into, page->size, error);
    int file = open(page->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(error, "cannot open");
    bool ok = read_at(file, page->offset, into, page->size, error);
    close(file);
    return ok;
}

/* The survey has seen these bytes, but they are checked again: what is hashed must be exactly
 * what is used, even if the file was replaced in between. */
static bool decode_blocks(const Page *page, LoadedPage *loaded, Error *error) {
    Input input = input_of_bytes(buffer_bytes(&loaded->bytes));
    Builder builder;
    builder_init(&builder, &loaded->arena, NULL, error);
    for (uint32_t i = 0; i < page->count; i++) {
        if (!cbor_read_item(&input, &builder))
            return false;
        const Node *value = page->has_records ? node_field(builder.root, "block") : builder.root;
        if (!value_check(value, error))
            return false;
        block_read(value, page->first_id + i, &loaded->blocks[i]);
        if (!value_hash(value, &loaded->arena, &loaded->blocks[i].hash, error))
            return false;
    }
    return true;
}

bool page_load(const Page *page, LoadedPage *loaded, Error *error) {
    if (!loaded->blocks)
        loaded->blocks = malloc(PAGE_MAX_BLOCKS * sizeof *loaded->blocks);
    arena_clear(&loaded->arena);
    loaded->bytes.size = 0;
    uint8_t *bytes = buffer_extend(&loaded->bytes, page->size);
    if (!bytes || !loaded->blocks)
        return FAIL_MEMORY(error);
    return (read_page_bytes(page, bytes, error) && decode_blocks(page, loaded, error)) ||
           FAIL_AT(error, "%s: blocks from %" PRIu64, page->path, page->first_id);
}

void loaded_page_free(LoadedPage *loaded) {
    free(loaded->blocks);
    buffer_free(&loaded->bytes);
    arena_free(&loaded->arena);
    *loaded = (LoadedPage){0};
}
