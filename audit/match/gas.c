#include "audit/match/gas.h"

#include "audit/model/system_memo.h"

typedef struct {
    uint64_t key;       /* a hash of its caller, amount and address */
    LIST(size_t) burns; /* as places in the list of all */
} Withdrawal;

/* Gas may come from another subaccount than the token does. */
static uint64_t withdrawal_of(const Transaction *burn, const SystemMemo *memo) {
    uint64_t amount = memo->kind == MEMO_GAS ? memo->token_amount : nat_hash(burn->amount.value);
    uint64_t owner = quick_hash(account_holder(&burn->party[PARTY_FROM].value));
    return quick_mix(quick_mix(owner, amount), quick_hash(memo->ethereum_address));
}

static bool burns_gas(const Call *call) {
    return call->asked.operation && call->method->burns_gas;
}

static uint64_t withdrawal_of_call(const Call *call) {
    Transaction asked = call_asked(call);
    SystemMemo memo = system_memo_by_shape(&asked);
    return withdrawal_of(&asked, &memo);
}

void gas_watch(Gas *gas, const Call *call) {
    if (!burns_gas(call))
        return;
    gas->withdrawals.key_size = gas->spent.key_size = gas->spent.row_size = sizeof(uint64_t);
    gas->withdrawals.row_size = sizeof(Withdrawal);
    row_set_obtain(&gas->withdrawals, &(uint64_t){withdrawal_of_call(call)});
}

static GasBurn *burn_in(const Gas *gas, uint64_t block) {
    _Static_assert(offsetof(GasBurn, block) == 0, "it compares as its id");
    return gas->burns.count
               ? bsearch(&block, gas->burns.items, gas->burns.count, sizeof(GasBurn), compare_ids)
               : NULL;
}

void gas_take(Gas *gas, const Rules *rules, const Block *block) {
    if (!gas->withdrawals.count)
        return;
    SystemMemo memo = system_memo_of(rules, &block->tx);
    GasBurn *refunded = HAS(memo.refunded_burn) ? burn_in(gas, memo.refunded_burn.value) : NULL;
    if (refunded)
        refunded->is_refunded = true;
    if (memo.kind != MEMO_GAS && !memo.names_gas_burn)
        return;
    uint64_t key = withdrawal_of(&block->tx, &memo);
    Withdrawal *withdrawal = row_set_find(&gas->withdrawals, &key);
    if (!withdrawal)
        return;
    if (memo.names_gas_burn) {
        row_set_obtain(&gas->spent, &(uint64_t){quick_mix(key, memo.gas_burn)});
        return;
    }
    LIST_PUSH(withdrawal->burns, gas->burns.count);
    LIST_PUSH(gas->burns, (GasBurn){block->id, .time = block->time});
}

bool gas_explains(const Gas *gas, uint64_t block) {
    return burn_in(gas, block);
}

bool gas_is_outstanding(const Gas *gas, const Gas *of_token, const Call *call, uint64_t since) {
    if (!gas->burns.count || !burns_gas(call))
        return false;
    uint64_t key = withdrawal_of_call(call);
    const Withdrawal *withdrawal = row_set_find(&gas->withdrawals, &key);
    for (size_t i = 0; withdrawal && i < withdrawal->burns.count; i++) {
        const GasBurn *burn = &gas->burns.items[withdrawal->burns.items[i]];
        if (!burn->is_refunded && (!HAS(burn->time) || burn->time.value >= since) &&
            !row_set_find(&of_token->spent, &(uint64_t){quick_mix(key, burn->block)}))
            return true;
    }
    return false;
}
