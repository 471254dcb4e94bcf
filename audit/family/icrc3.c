#include "audit/family/icrc3.h"

#include "decoders/cbor/cbor.h"
#include "decoders/cbor/cbor_plain.h"
#include "decoders/value/fields.h"

static bool split(Input *page, bool is_record, Arena *arena, const Node **out, Error *error) {
    uint64_t id = 0;
    size_t head = is_record ? plain_record_head(page->window, &id) : 0;
    size_t size =
        head || !is_record ? plain_value_decode(bytes_after(page->window, head), arena, out) : 0;
    if (size) {
        input_skip(page, head + size);
        return true;
    }
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!cbor_read_item(page, &builder))
        return false;
    *out = is_record ? node_field(builder.root, "block") : builder.root;
    return value_check(*out, error);
}

static void hash(HashBatch *batch, Block *block, bool with_tx_hash) {
    const Node *tx = with_tx_hash ? node_field(block->value, "tx") : NULL;
    block->has_tx_hash = tx != NULL;
    if (tx)
        hash_batch_add_with_part(batch, block->value, &block->hash, tx, &block->tx_hash);
    else
        hash_batch_add(batch, block->value, &block->hash);
}

static const Node *fields(const Block *block, Arena *arena) {
    (void)arena;
    return block->value;
}

/* ICRC-3, with the fields of ICRC-7, 37, 107 and 122 to 124, and the older names of Motoko's. */
static bool is_standard_field(const char *path) {
    static const char *const known[] = {"btype",
                                        "ts",
                                        "fee",
                                        "fee_col",
                                        "fee_col_block",
                                        "fee_collector",
                                        "fee_collector_block",
                                        "tx",
                                        "tx.op",
                                        "tx.from",
                                        "tx.to",
                                        "tx.spender",
                                        "tx.amt",
                                        "tx.fee",
                                        "tx.memo",
                                        "tx.ts",
                                        "tx.expires_at",
                                        "tx.expected_allowance",
                                        "tx.mthd",
                                        "tx.caller",
                                        "tx.reason",
                                        "tx.fee_collector",
                                        "tx.account",
                                        "tx.principal",
                                        "tx.tid",
                                        "tx.exp",
                                        NULL};
    return is_one_of(bytes_of_text(path), known) ||
           bytes_start_with(bytes_of_text(path), BYTES("tx.meta"));
}

static void write_record(Buffer *out, uint64_t id, const Node *value) {
    cbor_write_map_head(out, 2);
    cbor_write_text(out, "id");
    cbor_write_unsigned(out, id);
    cbor_write_text(out, "block");
    cbor_write_value(out, value);
}

const BlockFamily icrc3_family = {
    .name = "ICRC-3",
    .archive_format = 1,
    .parent_field = "phash",
    .split = split,
    .hash = hash,
    .read = icrc3_read_block,
    .read_charges = icrc3_read_charges,
    .fields = fields,
    .is_standard_field = is_standard_field,
    .departures = icrc3_departures,
    .readers = icrc3_readers,
    .read_tip = icrc3_read_tip,
    .write_record = write_record,
};
