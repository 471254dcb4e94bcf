#include "cli/network/block_methods.h"

#include "audit/family/icp.h"
#include "decoders/value/fields.h"
#include "decoders/value/leb128.h"

const BlockMethod icrc3_get_blocks = {"icrc3_get_blocks", &icrc3_family, .takes_list = true,
                                      .is_standard = true};
const BlockMethod get_blocks = {"get_blocks", .family = &icrc3_family};
const BlockMethod query_encoded_blocks = {"query_encoded_blocks", &icp_family, .is_standard = true};
const BlockMethod get_encoded_blocks = {"get_encoded_blocks", &icp_family, .is_standard = true,
                                        .gives_variant = true};

bool block_method_of_callback(const char *name, const BlockMethod *pointed_by, BlockMethod *out) {
    const char *usual[] = {icrc3_get_blocks.name, get_blocks.name, get_encoded_blocks.name, NULL};
    if (!*name || is_one_of(bytes_of_text(name), usual))
        return false;
    *out = pointed_by->family == &icp_family ? get_encoded_blocks : *pointed_by;
    snprintf(out->name, sizeof out->name, "%s", name);
    return true;
}

/* The Candid type is record { start; length }, of nat or for the ICP ledger of nat64. */
void block_method_argument(const BlockMethod *method, IdRange range, Buffer *out) {
    bool is_fixed = method->family == &icp_family;
    const uint64_t numbers[] = {range.start, range.end - range.start};
    int type = is_fixed ? 0x78 : 0x7d;
    buffer_append(out, method->takes_list ? BYTES("DIDL\x02\x6d\x01") : BYTES("DIDL\x01"));
    buffer_printf(out, "\x6c\x02\xe2\xe8\xad\xa0\x08%c\xe6\xa9\x9e\xf8\x09%c\x01", type, type);
    buffer_append(out, method->takes_list ? BYTES("\0\1") : BYTES("\0"));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        for (int shift = 0; is_fixed && shift < 64; shift += 8)
            buffer_append_byte(out, (uint8_t)(numbers[i] >> shift));
        if (!is_fixed)
            leb128_append(out, numbers[i]);
    }
}

Node *block_method_blocks(const BlockMethod *method, const Node *reply) {
    static Node none = {.kind = NODE_ARRAY};
    Node *blocks = node_field(reply, "blocks");
    /* An archive says Err of blocks that it has yet to get. */
    if (method->gives_variant && node_is(reply, NODE_VARIANT))
        blocks = label_is(&reply->first->label, "Ok") ? reply->first : &none;
    return node_is(blocks, NODE_ARRAY) ? blocks : NULL;
}

bool block_method_read(const BlockMethod *method, Node *item, Arena *arena, uint64_t *id,
                       const Node **value, Error *error) {
    Node *block = item->kind == NODE_MAP ? node_field(item, "block") : item;
    *value = block;
    if (method->family == &icp_family)
        return node_is(block, NODE_BLOB) || FAIL_EXPECTED(error, "the bytes of a block", block);
    return (block == item || read_block_id(node_field(item, "id"), id, error) ||
            FAIL_AT(error, "its id")) &&
           value_from_variant(block, arena, error);
}
