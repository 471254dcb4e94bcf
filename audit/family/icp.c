#include "audit/family/icp.h"

#include "decoders/cbor/cbor.h"
#include "decoders/cbor/cbor_plain.h"

static bool split(Input *page, bool is_record, Arena *arena, const Node **out, Error *error) {
    uint64_t id = 0;
    Bytes encoded;
    size_t size = is_record ? plain_encoded_record(page->window, &id, &encoded) : 0;
    if (size) {
        input_skip(page, size);
        *out = node_add(arena, NULL, NULL, BYTES_NODE(NODE_BLOB, encoded));
        return true;
    }
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!cbor_read_item(page, &builder))
        return false;
    *out = is_record ? node_field(builder.root, "encoded") : builder.root;
    return node_is(*out, NODE_BLOB) || FAIL_EXPECTED(error, "the bytes of a block", *out);
}

static void hash(HashBatch *batch, Block *block, bool with_tx_hash) {
    hash_batch_add(batch, block->value, &block->hash);
    block->has_tx_hash = with_tx_hash && !block->fault.field;
    if (!block->has_tx_hash)
        return;
    Buffer *cbor = hash_batch_scratch(batch);
    icp_write_transaction(cbor, block);
    hash_batch_add(batch, &BYTES_NODE(NODE_BLOB, buffer_bytes(cbor)), &block->tx_hash);
}

static bool hash_transaction(const Block *block, Arena *scratch, Hash *out) {
    Buffer cbor = {0};
    if (block->fault.field)
        return false;
    icp_write_transaction(&cbor, block);
    *out = value_hash(&BYTES_NODE(NODE_BLOB, buffer_bytes(&cbor)), scratch);
    buffer_free(&cbor);
    return true;
}

/* Every fee is burned. */
static Charges read_charges(const Block *block) {
    return (Charges){.operation = block->tx.operation,
                     .fee = block->decoded.fee,
                     .identity = BYTES_NODE(NODE_BLOB, block->decoded.transaction)};
}

static void add_number(Arena *arena, Node *map, const char *name, uint8_t state, uint64_t number) {
    if (state == FIELD_PRESENT)
        node_add(arena, map, name, (Node){NODE_NAT, .nat = nat_of(number)});
}

static const Node *fields(const Block *block, Arena *arena) {
    const Transaction *tx = &block->tx;
    Node *map = node_add(arena, NULL, NULL, EMPTY_NODE(NODE_MAP));
    if (block->parent_state == FIELD_PRESENT)
        node_add(arena, map, "parent_hash", BYTES_NODE(NODE_BLOB, hash_bytes(&block->parent)));
    add_number(arena, map, "timestamp", block->time.state, block->time.value);
    if (!tx->operation) {
        node_add(arena, map, "encoded", *block->value);
        return map;
    }
    node_add(arena, map, "operation", BYTES_NODE(NODE_TEXT, block->type_name));
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(tx->party[party]))
            node_add(arena, map, party_name(party),
                     BYTES_NODE(NODE_BLOB, account_holder(&tx->party[party].value)));
    add_number(arena, map, "amount", tx->amount.state, tx->amount.value.small);
    add_number(arena, map, "fee", block->decoded.fee.state, block->decoded.fee.value.small);
    add_number(arena, map, "expected_allowance", tx->expected_allowance.state,
               tx->expected_allowance.value.small);
    add_number(arena, map, "expires_at", tx->expires_at.state, tx->expires_at.value);
    add_number(arena, map, "memo", tx->icp_memo.number != 0, tx->icp_memo.number);
    if (tx->icp_memo.has_bytes)
        node_add(arena, map, "icrc1_memo",
                 BYTES_NODE(NODE_BLOB, tx->memo.value.data == block->decoded.memo
                                           ? (Bytes){0}
                                           : tx->memo.value));
    add_number(arena, map, "created_at_time", tx->stamp.state, tx->stamp.value);
    return map;
}

/* The certified data is the last block's hash, or zeros while there is none. */
static bool read_tip(TipReply reply, Tip *tip, Problems *problems) {
    Bytes data = tip->certificate.certified_data;
    if (!hash_from_bytes(data, &tip->hash))
        return REFUSE(problems, PROBLEM_NO_TIP_HASH,
                      "the certified_data is %zu bytes long, so it is no block's hash", data.size);
    tip->is_empty = hash_equal(&tip->hash, &(Hash){0});
    tip->hash_label = tip->is_empty ? NULL : "certified_data";
    tip->stated_length = reply.stated_length;
    return true;
}

static void write_record(Buffer *out, uint64_t id, const Node *value) {
    cbor_write_map_head(out, 2);
    cbor_write_text(out, "id");
    cbor_write_unsigned(out, id);
    cbor_write_text(out, "encoded");
    cbor_write_bytes(out, value->bytes);
}

const BlockFamily icp_family = {
    .name = "ICP",
    .profile = "icp",
    .archive_format = 2,
    .parent_field = "parent_hash",
    .has_encoded_blocks = true,
    .split = split,
    .hash = hash,
    .hash_transaction = hash_transaction,
    .read = icp_read_block,
    .read_charges = read_charges,
    .fields = fields,
    .read_tip = read_tip,
    .certifies_hash_alone = true,
    .write_record = write_record,
};
