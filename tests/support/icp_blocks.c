/* An encoder of the ICP ledger's blocks, from its types.proto. */
#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"
#include "tests/support/test_ledger.h"

#include <openssl/evp.h>
#include <zlib.h>

static void put_bytes(Buffer *out, unsigned field, Bytes bytes) {
    leb128_append(out, field << 3 | 2);
    leb128_append(out, bytes.size);
    buffer_append(out, bytes);
}

static Bytes identifier(const Node *account) {
    uint8_t *bytes = arena_array(&test_arena, 32, 1);
    Buffer text = {0};
    buffer_printf(&text, "\naccount-id");
    buffer_append(&text, account->first->bytes);
    buffer_append(&text, account->count > 1 ? account->first->next->bytes : bytes_of(bytes, 32));
    Bytes message = keep(&text);
    MUST(EVP_Digest(message.data, message.size, bytes + 4, NULL, EVP_sha224(), NULL));
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(crc32(0, bytes + 4, 28) >> (24 - 8 * i));
    return bytes_of(bytes, 32);
}

/* A leaf is a message of one field, and of none if that is 0 or empty. */
static void put_leaf(Buffer *out, unsigned field, const Node *value) {
    Buffer leaf = {0};
    if (!value)
        return;
    if (value->kind == NODE_NAT && value->nat.small) {
        leb128_append(&leaf, 1 << 3);
        leb128_append(&leaf, value->nat.small);
    } else if (value->kind != NODE_NAT && (value->kind == NODE_ARRAY || value->bytes.size)) {
        put_bytes(&leaf, 1, value->kind == NODE_ARRAY ? identifier(value) : value->bytes);
    }
    put_bytes(out, field, keep(&leaf));
}

static void put_operation(Buffer *out, const Node *tx) {
    const char *op = text_at(tx, "op");
    bool approves = strcmp(op, "approve") == 0;
    unsigned kind = strcmp(op, "burn") == 0 ? 1 : strcmp(op, "mint") == 0 ? 2 : 3;
    const Node *spender = node_field(tx, "spender");
    Buffer move = {0};
    Buffer extension = {0};
    put_leaf(&move, 1, node_field(tx, "from"));
    put_leaf(&move, 2, approves ? spender : node_field(tx, "to"));
    put_leaf(&move, 3, approves ? &EMPTY_NODE(NODE_NAT) : node_field(tx, "amt"));
    put_leaf(&move, 4, kind == 3 ? &(Node){NODE_NAT, .nat = nat_of(10)} : spender);
    put_leaf(&extension, 1, approves ? node_field(tx, "amt") : spender);
    put_leaf(&extension, 2, node_field(tx, "expires_at"));
    put_leaf(&extension, 3, node_field(tx, "expected_allowance"));
    Bytes extended = keep(&extension);
    if (kind == 3 && spender)
        put_bytes(&move, approves ? 5 : 6, extended);
    if (node_field(tx, "unknown"))
        put_leaf(&move, 7, node_field(tx, "unknown"));
    put_bytes(out, kind, keep(&move));
}

static Node *tree_of(const char *notation) {
    Node *tree = NULL;
    MUST(cbor_parse(encode_value(notation).cbor, &test_arena, &tree, &test_error));
    return tree;
}

const char *identifier_of(const char *notation) {
    return hex(identifier(tree_of(notation)));
}

Encoded encode_icp_block(const char *notation) {
    return encode_icp_fields(tree_of(notation));
}

Encoded encode_icp_fields(const Node *fields) {
    const Node *tx = node_field(fields, "tx");
    Buffer transaction = {0};
    Buffer block = {0};
    Buffer cbor = {0};
    put_operation(&transaction, tx);
    put_leaf(&transaction, 4,
             node_field(tx, "number") ? node_field(tx, "number") : &EMPTY_NODE(NODE_NAT));
    put_leaf(&transaction, 6, node_field(tx, "ts"));
    put_leaf(&transaction, 7, node_field(tx, "memo"));
    put_leaf(&block, 1, node_field(fields, "phash"));
    put_leaf(&block, 2, node_field(fields, "ts"));
    put_bytes(&block, 3, keep(&transaction));
    Bytes bytes = keep(&block);
    cbor_write_bytes(&cbor, bytes);
    return (Encoded){keep(&cbor), sha256(bytes)};
}
