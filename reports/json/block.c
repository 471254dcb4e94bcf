#include "audit/commands/commands.h"
#include "audit/model/describe.h"
#include "decoders/cbor/cbor.h"
#include "reports/json/sections.h"

/* yajl writes 128 levels at most, and a level of a Map takes three. */
enum {
    DEEPEST_VARIANT = 40
};

static void write_value(JsonWriter *json, const char *key, const Node *value, int depth);

static void write_children(JsonWriter *json, const Node *parent, int depth) {
    bool is_map = parent->kind == NODE_MAP;
    json_open_array(json, is_map ? "Map" : "Array");
    FOR_CHILDREN (child, parent) {
        if (is_map) {
            json_open_array(json, NULL);
            json_string(json, NULL, child->label.name);
        }
        write_value(json, NULL, child, depth + 1);
        if (is_map)
            json_close_array(json);
    }
    json_close_array(json);
}

static void write_value(JsonWriter *json, const char *key, const Node *value, int depth) {
    Buffer text = {0};
    json_open_object(json, key);
    if (value->kind == NODE_BLOB) {
        json_hex(json, "Blob", value->bytes);
    } else if (value->kind == NODE_TEXT) {
        json_string(json, "Text", value->bytes);
    } else if (value->kind != NODE_ARRAY && value->kind != NODE_MAP) {
        describe_integer(&text, value);
        json_string(json, value->kind == NODE_NAT ? "Nat" : "Int", buffer_bytes(&text));
    } else if (depth < DEEPEST_VARIANT) {
        write_children(json, value, depth);
    } else {
        cbor_write_value(&text, value);
        json_hex(json, "Cbor", buffer_bytes(&text));
    }
    json_close_object(json);

    buffer_free(&text);
}

void json_block(JsonWriter *json, const History *history, uint64_t id) {
    json_text(json, hash_for_number(history, id) ? "hash" : "block", block_name(history, id).text);
}

void json_blocks(JsonWriter *json, const History *history, const BlockIds *ids) {
    json_open_array(json, "blocks");
    FOR_EACH (id, *ids)
        json_text(json, NULL, block_name(history, *id).text);
    json_close_array(json);
}

void json_block_section(JsonWriter *json, const Result *base) {
    const ShowResult *result = (const ShowResult *)base;
    if (!result->block)
        return;
    json_open_object(json, "block");
    JSON_IF(!history_is_unnumbered(&base->ledgers.items[0].proof.history), json_u64, json, "id",
            result->block->id);
    json_hex(json, "hash", hash_bytes(&result->block->hash));
    json_bool(json, "proven", result->is_proven);
    if (result->block->has_tx_hash)
        json_hex(json, "tx_hash", hash_bytes(&result->block->tx_hash));
    json_system_memo(json, system_memo_of(&base->ledgers.items[0].rules, &result->block->tx));
    const Node *fields = result->block->family->fields(result->block, lasting());
    if (fields != result->block->value)
        json_hex(json, "encoded", result->block->value->bytes);
    write_value(json, "value", fields, 0);
    json_close_object(json);
}

void json_packed_section(JsonWriter *json, const Result *base) {
    const Packed *packed = &((const PackResult *)base)->packed;
    if (result_failed_verification(base)) {
        json_null(json, "packed");
        return;
    }
    json_open_object(json, "packed");
    json_text(json, "folder", base->request->values[OPTION_OUT]);
    json_u64(json, "first_block", packed->first_id);
    json_count(json, "blocks", packed->count);
    json_close_object(json);
}

static void write_receipt(JsonWriter *json, const Ledger *ledger, const ReceiptFile *receipt) {
    const Block *block = receipt->block;
    json_open_object(json, NULL);
    json_text(json, "file", receipt->path);
    json_count(json, "blocks", receipt->count);
    json_principal(json, "ledger", &ledger->canister);
    JSON_IF(!ledger->proof.history.ids_are_uncertified, json_u64, json, "block", block->id);
    json_u64(json, "time", block->time.value);
    json_text(json, "op", operation_name(block->tx.operation));
    json_parties(json, &block->tx);
    json_nat(json, "amount", block->tx.amount.value);
    if (HAS(block->tx.memo))
        json_hex(json, "memo", block->tx.memo.value);
    json_close_object(json);
}

void json_receipts_section(JsonWriter *json, const Result *base) {
    size_t count = 0;
    FOR_EACH (ledger, base->ledgers)
        count += ledger->archive.receipts.count;
    if (!count)
        return;
    json_open_array(json, "receipts");
    FOR_EACH (ledger, base->ledgers)
        for (size_t i = 0; ledger->proof.verified && i < ledger->archive.receipts.count; i++)
            write_receipt(json, ledger, ledger->archive.receipts.items[i]);
    json_close_array(json);
}

void json_written_receipt_section(JsonWriter *json, const Result *base) {
    json_open_array(json, "receipts");
    if (!result_failed_verification(base))
        write_receipt(json, base->ledgers.items, &((const ReceiptResult *)base)->receipt);
    json_close_array(json);
}
