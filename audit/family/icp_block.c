/* The field numbers are those of the ledger's types.proto. Every leaf is a message that wraps its
 * value as field 1. */
#include "audit/family/icp.h"
#include "decoders/protobuf/protobuf.h"

enum {
    BLOCK_PARENT = 1,
    BLOCK_TIME,
    BLOCK_TRANSACTION
};
enum {
    TX_BURN = 1,
    TX_MINT,
    TX_SEND,
    TX_MEMO,
    TX_STAMP = 6,
    TX_MEMO_BYTES
};
enum {
    MOVE_FROM = 1,
    MOVE_TO,
    MOVE_AMOUNT,
    MOVE_FEE,
    MOVE_APPROVE,
    MOVE_SPEND,
    BURN_SPENDER = 4
};
enum {
    APPROVE_ALLOWANCE = 1,
    APPROVE_EXPIRY,
    APPROVE_EXPECTED
};
enum {
    WRAPPED = 1,
    FEE_IF_MISSING = 10000
};

/* False unless it is a message with no field past `last`. */
static inline bool open_field(const ProtobufMessage *outer, unsigned field, unsigned last,
                              ProtobufMessage *out) {
    Bytes bytes;
    out->present = out->are_numbers = 0;
    return protobuf_bytes(outer, field, &bytes) && protobuf_split(bytes, out) &&
           out->present >> (last + 1) == 0;
}

static uint8_t note_fault(Block *block, const char *field, const char *expected) {
    if (!block->fault.field)
        block->fault = (FieldFault){field, "malformed", expected};
    return FIELD_UNREADABLE;
}

static inline TimeField read_number(Block *block, const char *name, const ProtobufMessage *outer,
                                    unsigned field) {
    ProtobufMessage leaf;
    TimeField number = {.state = protobuf_has(outer, field)};
    if (number.state && !(open_field(outer, field, WRAPPED, &leaf) &&
                          protobuf_number(&leaf, WRAPPED, &number.value)))
        number.state = note_fault(block, name, "a number");
    return number;
}

static NatField read_tokens(Block *block, const char *name, const ProtobufMessage *outer,
                            unsigned field) {
    TimeField number = read_number(block, name, outer, field);
    return (NatField){number.state, nat_of(number.value)};
}

static inline BytesField read_bytes(Block *block, const char *name, const ProtobufMessage *outer,
                                    unsigned field) {
    ProtobufMessage leaf;
    BytesField bytes = {.state = protobuf_has(outer, field)};
    if (bytes.state &&
        !(open_field(outer, field, WRAPPED, &leaf) && protobuf_bytes(&leaf, WRAPPED, &bytes.value)))
        bytes.state = note_fault(block, name, "bytes");
    return bytes;
}

/* The ledger has checked the checksum of 32 bytes, and the block's hash covers it. */
static void read_party(Block *block, Party party, const ProtobufMessage *outer, unsigned field) {
    BytesField bytes = read_bytes(block, party_name(party), outer, field);
    AccountField *out = &block->tx.party[party];
    out->value.is_opaque = bytes.value.size == SUBACCOUNT_BYTES;
    out->state = !bytes.state || account_set_subaccount(&out->value, bytes.value) ||
                         account_from_identifier(bytes.value, &out->value)
                     ? bytes.state
                     : note_fault(block, party_name(party), "an account identifier");
}

/* An approval is a Send of nothing, to the spender. */
static bool read_send(Block *block, const ProtobufMessage *send) {
    Transaction *tx = &block->tx;
    bool approves = protobuf_has(send, MOVE_APPROVE);
    ProtobufMessage extension;
    tx->operation = approves ? OPERATION_APPROVE : OPERATION_TRANSFER;
    read_party(block, PARTY_FROM, send, MOVE_FROM);
    read_party(block, approves ? PARTY_SPENDER : PARTY_TO, send, MOVE_TO);
    block->decoded.fee = protobuf_has(send, MOVE_FEE)
                             ? read_tokens(block, "fee", send, MOVE_FEE)
                             : (NatField){FIELD_PRESENT, nat_of(FEE_IF_MISSING)};
    if (!approves) {
        bool is_sound = open_field(send, MOVE_SPEND, WRAPPED, &extension);
        read_party(block, PARTY_SPENDER, &extension, WRAPPED);
        return is_sound && protobuf_has(send, MOVE_SPEND) == protobuf_has(&extension, WRAPPED);
    }
    bool is_sound = open_field(send, MOVE_APPROVE, APPROVE_EXPECTED, &extension);
    tx->amount = read_tokens(block, "amount", &extension, APPROVE_ALLOWANCE);
    tx->expires_at = read_number(block, "expires_at", &extension, APPROVE_EXPIRY);
    tx->expected_allowance = read_tokens(block, "expected_allowance", &extension, APPROVE_EXPECTED);
    return is_sound && !protobuf_has(send, MOVE_SPEND);
}

static bool read_operation(Block *block, const ProtobufMessage *transaction) {
    static const unsigned last_field[] = {
        [TX_BURN] = BURN_SPENDER, [TX_MINT] = MOVE_AMOUNT, [TX_SEND] = MOVE_SPEND};
    unsigned given = transaction->present & (1U << TX_BURN | 1U << TX_MINT | 1U << TX_SEND);
    ProtobufMessage move;
    if (__builtin_popcount(given) != 1)
        return false;
    unsigned kind = (unsigned)__builtin_ctz(given);
    if (!open_field(transaction, kind, last_field[kind], &move))
        return false;
    block->tx.amount = read_tokens(block, "amount", &move, MOVE_AMOUNT);
    if (kind == TX_SEND)
        return read_send(block, &move);
    block->tx.operation = kind == TX_MINT ? OPERATION_MINT : OPERATION_BURN;
    read_party(block, kind == TX_MINT ? PARTY_TO : PARTY_FROM, &move,
               kind == TX_MINT ? MOVE_TO : MOVE_FROM);
    read_party(block, PARTY_SPENDER, &move, BURN_SPENDER);
    return true;
}

static void read_memos(Block *block, const ProtobufMessage *transaction) {
    Transaction *tx = &block->tx;
    TimeField number = read_number(block, "memo", transaction, TX_MEMO);
    tx->memo = read_bytes(block, "icrc1_memo", transaction, TX_MEMO_BYTES);
    tx->icp_memo.number = number.value;
    tx->icp_memo.has_bytes = HAS(tx->memo);
    if (number.state == FIELD_UNREADABLE)
        tx->memo.state = FIELD_UNREADABLE;
    else if (number.value && !tx->memo.value.size && tx->memo.state != FIELD_UNREADABLE)
        tx->memo =
            (BytesField){FIELD_PRESENT, memo_number_bytes(number.value, block->decoded.memo)};
}

void icp_read_block(const Node *value, uint64_t id, Block *out) {
    ProtobufMessage block;
    ProtobufMessage transaction;
    *out = (Block){.id = id, .value = value};
    bool is_sound =
        protobuf_split(value->bytes, &block) && block.present >> (BLOCK_TRANSACTION + 1) == 0;
    BytesField parent = read_bytes(out, "parent_hash", &block, BLOCK_PARENT);
    out->parent_state = (!parent.state && is_sound) || hash_from_bytes(parent.value, &out->parent)
                            ? parent.state
                            : note_fault(out, "parent_hash", "32 bytes");
    out->may_be_first = !out->parent_state;
    out->time = read_number(out, "timestamp", &block, BLOCK_TIME);
    is_sound &= open_field(&block, BLOCK_TRANSACTION, TX_MEMO_BYTES, &transaction);
    is_sound &= protobuf_bytes(&block, BLOCK_TRANSACTION, &out->decoded.transaction);
    out->tx.stamp = read_number(out, "created_at_time", &transaction, TX_STAMP);
    read_memos(out, &transaction);
    if (read_operation(out, &transaction) && is_sound) {
        out->type_name = bytes_of_text(operation_name(out->tx.operation));
        return;
    }
    /* What it says cannot be relied on, so it may be any call. */
    out->tx =
        (Transaction){.stamp.state = note_fault(out, "transaction",
                                                "one burn, mint or send, and no unknown field")};
}
