#include "audit/archive/dump.h"

#include "decoders/cbor_read.h"
#include "decoders/fields.h"
#include "decoders/json_read.h"
#include "decoders/value.h"

typedef struct {
    const char *path;
    Arena *arena;
    Archive *archive;
    Input input;
    bool recognised;
} Dump;

static bool take_record(Dump *dump, const Node *record, uint64_t start, Error *error) {
    uint64_t id = 0;
    if (!read_block_id(node_field(record, "id"), &id, error))
        return FAIL_AT(error, "id");
    if (!value_check(node_field(record, "block"), error))
        return FAIL_AT(error, "block");
    uint32_t size = (uint32_t)(input_offset(&dump->input) - start);
    Archive *archive = dump->archive;
    Page *page = archive->pages.count ? &archive->pages.items[archive->pages.count - 1] : NULL;
    if (!page || page->path != dump->path || page->first_id + page->count != id ||
        page->offset + page->size != start || page->count == PAGE_MAX_BLOCKS ||
        page->size >= PAGE_FULL_BYTES)
        return archive_add_page(archive, (Page){id, start, size, 1, dump->path}, error);
    page->count++;
    page->size += size;
    return true;
}

static bool take_tip(Dump *dump, const Node *tip, Error *error) {
    TipReply reply;
    if (!read_bytes(node_field(tip, "certificate"), dump->arena, &reply.certificate, error) ||
        !read_bytes(node_field(tip, "hash_tree"), dump->arena, &reply.hash_tree, error))
        return FAIL_AT(error, "tip");
    reply = (TipReply){arena_copy(dump->arena, reply.certificate),
                       arena_copy(dump->arena, reply.hash_tree)};
    return archive_add_tip(dump->archive, (ArchiveTip){reply, dump->path}, error);
}

static bool take_cbor(void *context, Node *node, const Node *holder, uint64_t place, Error *error) {
    (void)holder;
    if (node_field(node, "block"))
        return take_record(context, node, place, error);
    if (node_field(node, "hash_tree"))
        return take_tip(context, node, error);
    return FAIL(error, "expected {id, block} or {certificate, hash_tree}");
}

static bool take_json(void *context, Node *node, const Node *holder, uint64_t place, Error *error) {
    (void)holder;
    (void)place;
    Dump *dump = context;
    LedgerInfo info;
    dump->recognised = is_ledger_info(node);
    return dump->recognised && ledger_info_read(node, dump->path, dump->arena, &info, error) &&
           ledger_info_merge(&dump->archive->info, &info, error);
}

bool dump_survey(const char *path, Arena *arena, Archive *archive, const char **stray,
                 Error *error) {
    Dump dump = {.path = path, .arena = arena, .archive = archive};
    Arena scratch = {0};
    Builder builder;
    bool ok = input_open_file(&dump.input, path, error) && input_fill(&dump.input, 1, error);
    uint8_t first = ok && dump.input.window.size ? dump.input.window.data[0] : 0;
    if (first == '{') {
        builder_init(&builder, &scratch, &(NodeSink){take_json, &dump}, error);
        ok = json_read_sequence(&dump.input, &builder) || !dump.recognised;
    } else if ((first >= 0xa0 && first <= 0xbf) || first == 0xd9) {
        builder_init(&builder, &scratch, &(NodeSink){take_cbor, &dump}, error);
        dump.recognised = true;
        ok = cbor_read_sequence(&dump.input, &builder);
    }
    *stray = dump.recognised ? NULL : "it holds no blocks, tip or ledger information";
    if (ok && dump.recognised && !LIST_PUSH(archive->files, path))
        ok = FAIL_MEMORY(error);
    input_close(&dump.input);
    arena_free(&scratch);
    return ok || FAIL_AT(error, "%s", path);
}
