/* Adding blocks and tips to an archive, whatever document they came in. */
#include "audit/archive/collect.h"
#include "audit/family/icp.h"
#include "decoders/cbor/cbor.h"
#include "decoders/cbor/cbor_plain.h"
#include "decoders/value/fields.h"

static const char no_certificate[] = "it is a reply that holds no certificate; ask the ledger "
                                     "itself, not an archive, and with --query";

/* `next` is a page of one block. `record` is that block, if it is to be read from its file again.
 */
static bool add_block(Collector *collector, Page next, Bytes record, Error *error) {
    Archive *archive = collector->archive;
    Page *page = collector->run_is_open ? &archive->pages.items[archive->pages.count - 1] : NULL;
    bool continues = page && page->family == next.family && page->lacks_ids == next.lacks_ids &&
                     (next.lacks_ids || page->first_id + page->count == next.first_id);
    next.offset += next.spool ? 0 : collector->file->start;
    collector->run_is_open = true;
    collector->store->blocks_seen++;
    if (collector->receipt)
        receipt_note_record(collector->receipt, next.first_id);
    if (continues && page->spool == next.spool && page->has_records == next.has_records &&
        page->offset + page->size == next.offset && page->count < PAGE_MAX_BLOCKS &&
        page->size < PAGE_FULL_BYTES) {
        page->count++;
        page->size += next.size;
        page->checksum = page_checksum_after(page->checksum, record);
        return true;
    }
    next.continues_run = continues;
    next.checksum = page_checksum_after(0, record);
    next.file = collector->file;
    progress_report(collector->store->progress, collector->store->blocks_seen, 0);
    return archive_add_page(archive, next, error);
}

/* For the block that is about to be written to the spool. */
static Page spooled_page(const Collector *collector, const BlockFamily *family, uint64_t id) {
    return (Page){.family = family,
                  .first_id = id == NO_BLOCK ? 0 : id,
                  .offset = spool_size(&collector->store->spool),
                  .count = 1,

                  .spool = &collector->store->spool,
                  .lacks_ids = id == NO_BLOCK};
}

static bool add_spooled_block(Collector *collector, Page page, Error *error) {
    Spool *spool = &collector->store->spool;
    page.size = (uint32_t)(spool_size(spool) - page.offset);
    return spool_settle(spool, error) && add_block(collector, page, (Bytes){0}, error);
}

bool collect_value(Collector *collector, const BlockFamily *family, uint64_t id, const Node *value,
                   Error *error) {
    Page page = spooled_page(collector, family, id);
    cbor_write_value(&collector->store->spool.pending, value);
    return add_spooled_block(collector, page, error);
}

bool collect_block(Collector *collector, Node *node, bool is_record, uint64_t start, Error *error) {
    Node *value = is_record ? node_field(node, "block") : node;
    uint64_t id = NO_BLOCK;
    if (is_record && !read_block_id(node_field(node, "id"), &id, error))
        return FAIL_AT(error, "id");
    if (!(collector->syntax == SYNTAX_CBOR ? value_check(value, error)
                                           : value_from_variant(value, collector->scratch, error)))
        return FAIL_AT(error, "block");
    Bytes record;
    if (!collector->in_place || start == NO_BLOCK ||
        !input_look_back(collector->in_place, start, &record))
        return collect_value(collector, &icrc3_family, id, value, error);
    Page page = {.family = &icrc3_family,
                 .first_id = is_record ? id : 0,
                 .offset = start,
                 .size = (uint32_t)record.size,
                 .count = 1,

                 .has_records = is_record,
                 .lacks_ids = !is_record};
    return add_block(collector, page, record, error);
}

bool collect_tip(Collector *collector, const BlockFamily *family, const Node *certificate,
                 const Node *hash_tree, uint64_t stated_length, Error *error) {
    TipReply reply = {.stated_length = stated_length};
    if (!certificate)
        return archive_skip(collector->archive, collector->file->path, no_certificate, error);
    if (!read_bytes(certificate, collector->scratch, &reply.certificate, error) ||
        (hash_tree && !read_bytes(hash_tree, collector->scratch, &reply.hash_tree, error)))
        return FAIL_AT(error, "tip");
    if (archive_has_tip(collector->archive, reply))
        return true;
    reply.certificate = arena_copy(lasting(), reply.certificate);
    reply.hash_tree = arena_copy(lasting(), reply.hash_tree);
    return archive_add_tip(collector->archive, (ArchiveTip){reply, family, collector->file->path},
                           error);
}

/* The first id may come after the blocks that it numbers. */
bool collect_end_reply(Collector *collector, const Node *reply, const Node *first_index,
                       Error *error) {
    Archive *archive = collector->archive;
    uint64_t id = 0;
    if (first_index && collector->run_is_open && !read_block_id(first_index, &id, error))
        return FAIL_AT(error, "first_index");
    for (size_t i = collector->run_start; first_index && i < archive->pages.count; i++) {
        Page *page = &archive->pages.items[i];
        if (!page->lacks_ids)
            continue;
        if (id + page->count - 1 > LIMIT_BLOCK_ID)
            return FAIL(error, "first_index leads past the limit of 2^63 - 1 for a block id");
        page->first_id = id;
        page->lacks_ids = false;
        id += page->count;
    }
    collector->run_start = archive->pages.count;
    collector->run_is_open =
        collector->run_is_open && !archive->pages.items[archive->pages.count - 1].lacks_ids;
    return reply_read_archived(reply, &archive->archived, error);
}

static bool spool_block(Collector *collector, const BlockFamily *family, uint64_t id,
                        bool has_records, Bytes cbor, Error *error) {
    Page page = spooled_page(collector, family, id);
    page.has_records = has_records;
    collector->recognised = true;
    buffer_append(&collector->store->spool.pending, cbor);
    return add_spooled_block(collector, page, error);
}

bool collect_encoded_block(void *context, uint64_t id, Bytes cbor, Error *error) {
    return spool_block(context, &icrc3_family, id, false, cbor, error);
}

bool collect_plain_records(void *context, Input *input, Error *error) {
    enum {
        USUAL_RECORD_BYTES = 4096
    };
    Collector *collector = context;
    while (input_fill(input, USUAL_RECORD_BYTES, error)) {
        Page page = {.offset = input_offset(input), .count = 1, .has_records = true};
        size_t head = plain_record_head(input->window, &page.first_id);
        size_t size = head ? plain_value_size(bytes_after(input->window, head))
                           : plain_encoded_record(input->window, &page.first_id, &(Bytes){0});
        if (!size || page.first_id > LIMIT_BLOCK_ID)
            return true;
        page.family = head ? &icrc3_family : &icp_family;
        page.size = (uint32_t)(head + size);
        Bytes record = bytes_of(input->window.data, page.size);
        collector->recognised = true;
        if (!(input == collector->in_place ? add_block(collector, page, record, error)
                                           : spool_block(collector, page.family, page.first_id,
                                                         !head, bytes_after(record, head), error)))
            return false;
        input_skip(input, page.size);
    }
    return false;
}
