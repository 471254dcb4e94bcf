/* The documents of the ICP ledger. */
#include "audit/archive/collect.h"
#include "audit/family/icp.h"
#include "decoders/csv/csv.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

/* An archive answers with a variant, which JSON writes as an object. */
static Node *variant_case(const Node *node, const char *name) {
    return node_is(node, NODE_VARIANT) ? node_field(&(Node){NODE_MAP, .first = node->first}, name)
                                       : node_field(node, name);
}

static bool is_decoded_block(const Node *node) {
    return node_field(node, "transaction") && node_field(node, "parent_hash");
}

bool is_icp_document(const Node *node, const Node *holder) {
    if (holder)
        return node->kind == NODE_BLOB || node->kind == NODE_TEXT || node->kind == NODE_ARRAY ||
               is_decoded_block(node);
    const Node *refusal = variant_case(node, "Err");
    const Node *answer = variant_case(node, "Ok");
    return (node_field(node, "encoded") && node_field(node, "id")) ||
           node_field(node, "first_block_index") || node_field(node, "tip_index") ||
           (node_field(node, "certificate") && node->count == 1) || node_is(answer, NODE_ARRAY) ||
           node_field(answer, "blocks") || variant_case(refusal, "BadFirstBlockIndex") ||
           variant_case(refusal, "Other");
}

static bool take_block(Collector *collector, const Node *encoded, uint64_t id, Error *error) {
    Bytes bytes;
    if (is_decoded_block(encoded))
        return FAIL(
            error,
            "these blocks of the ICP ledger are decoded, and their bytes cannot be told from that; "
            "save the replies of query_encoded_blocks and get_encoded_blocks, or use icrc3-export");
    return read_bytes(encoded, collector->scratch, &bytes, error) &&
           collect_value(collector, &icp_family, id, &BYTES_NODE(NODE_BLOB, bytes), error);
}

/* Its length is not certified, and only ever proposes ids. */
static bool take_tip(Collector *collector, const Node *document, bool is_needed, Error *error) {
    const Node *index = node_field(document, "tip_index");
    const Node *length = index ? index : node_field(document, "chain_length");
    const Node *certificate =
        optional_bytes(node_field(document, index ? "certification" : "certificate"));
    uint64_t stated = 0;
    certificate = node_is(certificate, NODE_ARRAY) && !certificate->count ? NULL : certificate;
    return (!length || read_block_id(length, &stated, error) ||
            FAIL_AT(error, "the length of the chain")) &&
           ((!certificate && !is_needed) || collect_tip(collector, &icp_family, certificate, NULL,
                                                        stated + (index != NULL), error));
}

/* A reply of query_blocks points to get_blocks, whose decoded blocks are of no use. */
static bool end_reply(Collector *collector, const Node *reply, Error *error) {
    ArchivedRanges *ranges = &collector->archive->archived;
    size_t known = ranges->count;
    if (!collect_end_reply(collector, reply, node_field(reply, "first_block_index"), error))
        return false;
    for (; known < ranges->count; known++)
        snprintf(ranges->items[known].method, sizeof ranges->items->method, "get_encoded_blocks");
    return true;
}

bool collect_icp_document(Collector *collector, Node *node, const Node *holder, Error *error) {
    const Node *answer = variant_case(node, "Ok");
    const Node *blocks =
        node_is(answer, NODE_ARRAY) ? answer : node_field(answer ? answer : node, "blocks");
    uint64_t id = NO_BLOCK;
    if (holder)
        return take_block(collector, node, NO_BLOCK, error);
    if (node_field(node, "encoded"))
        return (read_block_id(node_field(node, "id"), &id, error) || FAIL_AT(error, "id")) &&
               take_block(collector, node_field(node, "encoded"), id, error);
    if (variant_case(node, "Err"))
        return archive_skip(collector->archive, collector->file->path,
                            "it is an archive's refusal, and holds no blocks", error);
    for (const Node *block = node_item(blocks, 0); block; block = block->next)
        if (!take_block(collector, block, NO_BLOCK, error))
            return false;
    return end_reply(collector, node, error) &&
           (answer || take_tip(collector, node, !blocks, error));
}

bool collect_hex_lines(Collector *collector, Input *input, Error *error) {
    Arena scratch = {0};
    collector->recognised = true;
    collector->scratch = &scratch;
    for (uint64_t number = 1; input_fill(input, LIMIT_DRAWN_LINE_BYTES, error);
         number++, arena_clear(&scratch)) {
        Bytes line = csv_first_line(input->window);
        if (!line.size) {
            collector->scratch = NULL;
            arena_free(&scratch);
            return true;
        }
        if (!(line.size < LIMIT_DRAWN_LINE_BYTES ||
              FAIL(error, "it is longer than the limit of %d KiB",
                   LIMIT_DRAWN_LINE_BYTES / 1024)) ||
            (text_trim(line).size &&
             !take_block(collector, &BYTES_NODE(NODE_TEXT, text_trim(line)), NO_BLOCK, error))) {
            error_prefix(error, "line %" PRIu64, number);
            break;
        }
        input_skip(input, line.size);
    }
    collector->scratch = NULL;
    return false;
}
