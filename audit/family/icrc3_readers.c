/* What DFINITY's index and Rosetta need of a log, by their source in dfinity/ic:
 *
 * - The index: rs/ledger_suite/icrc1/index-ng/src/main.rs (41c3b7b) and
 *   rs/ledger_suite/icrc1/src/lib.rs (0452b0a).
 * - Rosetta: rs/rosetta-api/icrc1/src/common/storage/types.rs (6b857d4) and
 *   packages/icrc-ledger-agent/src/lib.rs (062ddb3). */
#include "audit/family/icrc3.h"
#include "decoders/value/fields.h"

static Obstacle stops(const char *why) {
    return (Obstacle){.why = why};
}

static Obstacle stops_older_versions(const char *why) {
    return (Obstacle){why, .depends_on_version = true};
}

/* Both decode a block into the same record, and go by tx.op alone. */
static Obstacle decode(const Block *block, const Node *tx) {
    static const char *const operations[] = {"xfer", "mint", "burn", "approve", NULL};
    static const char *const newer_types[] = {"107feecol", "122mint", "122burn", NULL};
    const Node *op = node_field(tx, "op");
    if (!HAS(block->time))
        return stops("has no ts that is a Nat of 64 bits");
    if (HAS(block->btype) && is_one_of(block->btype.value, newer_types))
        return stops_older_versions("is of a type that only recent versions may know");
    if (!node_is(op, NODE_TEXT) || !is_one_of(op->bytes, operations))
        return stops("has no tx.op that is xfer, mint, burn or approve");
    if (block->fault.field)
        return stops("has a field of the wrong type");
    const AccountField *party = block->tx.party;
    if (!HAS(block->tx.amount) || (!bytes_are(op->bytes, "mint") && !HAS(party[PARTY_FROM])) ||
        ((bytes_are(op->bytes, "mint") || bytes_are(op->bytes, "xfer")) && !HAS(party[PARTY_TO])) ||
        (bytes_are(op->bytes, "approve") && !HAS(party[PARTY_SPENDER])))
        return stops("lacks an amount or an account that its tx.op needs");
    const Node *fee = node_field(block->value, "fee");
    const Node *collector = node_field(block->value, "fee_col");
    const Node *pointer = node_field(block->value, "fee_col_block");
    if ((fee && fee->kind != NODE_NAT) || (pointer && pointer->kind != NODE_NAT) ||
        (collector && !account_from_value(collector, &(Account){0})))
        return stops("has a fee or a collector of the wrong type");
    return (Obstacle){0};
}

static Obstacle index_block(const Block *block, bool follows_a_fee) {
    Obstacle obstacle = decode(block, node_field(block->value, "tx"));
    if (obstacle.why || icrc3_read_charges(block).fee.state)
        return obstacle;
    if (block->tx.operation == OPERATION_TRANSFER)
        return stops("is a transfer that states no fee");
    if (block->tx.operation == OPERATION_APPROVE && !follows_a_fee)
        return stops("is an approval that states no fee, and no block before it does");
    return obstacle;
}

static bool has_only(const Node *map, const char *const *common, const char *const *own) {
    FOR_CHILDREN (field, map)
        if (!is_one_of(field->label.name, common) && !is_one_of(field->label.name, own))
            return false;
    return true;
}

/* It hashes the block as it has rebuilt it, so whatever it drops breaks the chain. */
static Obstacle rosetta_block(const Block *block, bool follows_a_fee) {
    static const char *const top[] = {"phash", "ts", "tx", "fee", "fee_col", "fee_col_block", NULL};
    static const char *const common[] = {"op", "amt", "fee", "memo", "ts", NULL};
    static const char *const own[][5] = {
        [OPERATION_TRANSFER] = {"from", "to", "spender"},
        [OPERATION_MINT] = {"to"},
        [OPERATION_BURN] = {"from", "spender"},
        [OPERATION_APPROVE] = {"from", "spender", "expected_allowance", "expires_at"},
        [OPERATION_OTHER] = {"from", "to", "spender"}};
    (void)follows_a_fee;
    const Node *tx = node_field(block->value, "tx");
    Obstacle obstacle = decode(block, tx);
    if (obstacle.why)
        return obstacle;
    if (icrc3_repeats_a_key(block->value))
        return stops("has a key twice, and Rosetta keeps one, so its hashes would not chain");
    if (!has_only(block->value, top, (const char *[]){"btype", NULL}) ||
        !has_only(tx, common, own[block->tx.operation]))
        return stops("has a field that Rosetta drops, so its hashes would not chain");
    return block->btype.state ? stops_older_versions("has a btype, which only recent versions keep")
                              : obstacle;
}

/* Its agent picks the index's encoding by the hash's label. */
static const char *rosetta_tip(const Tip *tip, uint64_t id) {
    bool is_legacy = strcmp(tip->hash_label, "tip_hash") == 0;
    const IndexReading *reading = tip_reading_for(tip, id);
    if (reading && strcmp(reading->encoding, is_legacy ? "big_endian" : "leb128") == 0)
        return NULL;
    return "the tip has neither last_block_hash with a LEB128 index, nor tip_hash with a "
           "big-endian "
           "one";
}

const LogReader icrc3_readers[] = {
    {"index", "DFINITY's index", index_block, NULL},
    {"rosetta", "Rosetta", rosetta_block, rosetta_tip},
    {0},
};
