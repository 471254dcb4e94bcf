/* An effect, as each account that it touches sees it. */
#include "audit/balances/replay.h"

const Account *posting_account(const Effect *effect, Posting posting) {
    if (posting != POSTING_COLLECTOR)
        return posting == POSTING_PAYER ? effect->from : effect->to;
    return HAS(effect->collector) && !nat_equal(effect->fee, nat_of(0)) ? &effect->collector.value
                                                                        : NULL;
}

static const Account *counterparty(const Block *block, const Effect *effect, Posting posting) {
    if (posting != POSTING_PAYER)
        return effect->from;
    return block->tx.operation == OPERATION_APPROVE ? &block->tx.party[PARTY_SPENDER].value
                                                    : effect->to;
}

Movement posting_movement(const Block *block, const Effect *effect, Posting posting) {
    const Account *other = counterparty(block, effect, posting);
    bool collects = posting == POSTING_COLLECTOR;
    bool pays_fee = posting == POSTING_PAYER || (posting == POSTING_PAYEE && !effect->from);
    Nat amount = nat_copy(lasting(), collects ? effect->fee : effect->amount);
    return (Movement){
        .block = block->id,
        .account = *posting_account(effect, posting),
        .time = block->time,
        .kind = collects ? "collected_fee" : effect->kind,
        .amount = {amount, posting == POSTING_PAYER && !nat_equal(amount, nat_of(0))},
        .fee = pays_fee ? nat_copy(lasting(), effect->fee) : nat_of(0),
        .counterparty = other ? (AccountField){FIELD_PRESENT, *other} : (AccountField){0},
        .memo = {block->tx.memo.state, arena_copy(lasting(), block->tx.memo.value)},
        .hash = block->hash,
        .tx_hash = block->has_tx_hash ? block->tx_hash : (Hash){{0}},
        .has_tx_hash = block->has_tx_hash,
    };
}
