#include "audit/lookup/query.h"

void condition_add_value(Condition *condition, Bytes value) {
    dict_put(&condition->values, arena_copy(lasting(), value), 0);
}

void condition_add_amount(Condition *condition, Nat amount) {
    uint8_t scratch[8];
    condition_add_value(condition, nat_big_endian(amount, scratch));
    if (!HAS(condition->least) || nat_compare(amount, condition->least.value) < 0)
        condition->least = (NatField){FIELD_PRESENT, amount};
}

Bytes block_op(const Block *block) {
    const char *name = block->tx.operation == OPERATION_TRANSFER
                           ? "transfer"
                           : operation_name(block->tx.operation);
    return name ? bytes_of_text(name) : block->type_name;
}

static bool has_party(const Condition *condition, const Transaction *tx, Party party) {
    return HAS(tx->party[party]) && party_set_has(&condition->parties, &tx->party[party].value);
}

static bool has_value(const Condition *condition, Bytes value) {
    return dict_get(&condition->values, value) != DICT_MISSING;
}

static bool meets(const Condition *condition, const Block *block) {
    const Transaction *tx = &block->tx;
    uint8_t scratch[8];
    switch (condition->aspect) {
    case ASPECT_ANY_SIDE:
        return has_party(condition, tx, PARTY_FROM) || has_party(condition, tx, PARTY_TO) ||
               has_party(condition, tx, PARTY_SPENDER);
    case ASPECT_PAYER:
        return has_party(condition, tx, PARTY_FROM);
    case ASPECT_PAYEE:
        return has_party(condition, tx, PARTY_TO);
    case ASPECT_OP:
        return has_value(condition, block_op(block)) || has_value(condition, block->type_name);
    case ASPECT_AMOUNT:
        return HAS(tx->amount) && has_value(condition, nat_big_endian(tx->amount.value, scratch));
    case ASPECT_LEAST_AMOUNT:
        return HAS(tx->amount) && nat_compare(tx->amount.value, condition->least.value) >= 0;
    case ASPECT_MEMO:
        return has_value(condition, tx->memo.value) ||
               (tx->icp_memo.number &&
                has_value(condition, memo_number_bytes(tx->icp_memo.number, scratch)));
    case ASPECT_TX_HASH:
        return block->has_tx_hash && has_value(condition, hash_bytes(&block->tx_hash));
    }
    return false;
}

/* A block without a time may be of any period. */
bool query_matches(const Query *query, const Block *block) {
    TimeField time = HAS(block->time) ? block->time : block->tx.stamp;
    if (HAS(time) && !period_holds(query->period, time.value))
        return false;
    FOR_EACH (condition, query->conditions)
        if (!meets(condition, block))
            return false;
    return true;
}

bool query_needs_tx_hashes(const Query *query) {
    FOR_EACH (condition, query->conditions)
        if (condition->aspect == ASPECT_TX_HASH)
            return true;
    return false;
}
