#include "audit/archive/page.h"

#include "decoders/cbor/cbor_plain.h"
#include "decoders/cbor/cbor_read.h"
#include "decoders/value/value.h"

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

static bool decode_block(const Page *page, Input *input, Arena *arena, const Node **out,
                         Error *error) {
    uint64_t id = 0;
    size_t head = page->has_records ? plain_record_head(input->window, &id) : 0;
    size_t size = head || !page->has_records
                      ? plain_value_decode(bytes_after(input->window, head), arena, out)
                      : 0;
    if (size) {
        input_skip(input, head + size);
        return true;
    }
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!cbor_read_item(input, &builder))
        return false;
    *out = page->has_records ? node_field(builder.root, "block") : builder.root;
    return value_check(*out, error);
}

/* The survey has seen these bytes, but they are checked again: what is hashed must be exactly
 * what is used, even if the file was replaced in between. */
static bool decode_blocks(const Page *page, LoadedPage *loaded, Error *error) {
    Input input = input_of_bytes(buffer_bytes(&loaded->bytes));
    bool ok = true;
    for (uint32_t i = 0; ok && i < page->count; i++) {
        const Node *value = NULL;
        ok = decode_block(page, &input, &loaded->arena, &value, error);
        if (ok) {
            block_read(value, page->first_id + i, &loaded->blocks[i]);
            hash_batch_add(loaded->hashes, value, &loaded->blocks[i].hash);
        }
    }
    return hash_batch_finish(loaded->hashes, error) && ok;
}

bool page_load(const Page *page, LoadedPage *loaded, Error *error) {
    if (!loaded->blocks)
        loaded->blocks = malloc(PAGE_MAX_BLOCKS * sizeof *loaded->blocks);
    if (!loaded->hashes)
        loaded->hashes = hash_batch_new(sha256_best_engine());
    arena_clear(&loaded->arena);
    loaded->bytes.size = 0;
    uint8_t *bytes = buffer_extend(&loaded->bytes, page->size);
    if (!bytes || !loaded->blocks || !loaded->hashes)
        return FAIL_MEMORY(error);
    return (read_page_bytes(page, bytes, error) && decode_blocks(page, loaded, error)) ||
           FAIL_AT(error, "%s: blocks from %" PRIu64, page->path, page->first_id);
}

void loaded_page_free(LoadedPage *loaded) {
    free(loaded->blocks);
    hash_batch_free(loaded->hashes);
    buffer_free(&loaded->bytes);
    arena_free(&loaded->arena);
    *loaded = (LoadedPage){0};
}
