#include "audit/balances/replay.h"

static Effect fault(const char *what) {
    return (Effect){.schema_fault = what};
}

static void remember_collector(FeeState *fees, uint64_t id, AccountField collector) {
    CollectorRun *last = fees->named.count ? &fees->named.items[fees->named.count - 1] : NULL;
    CollectorRun run = {id, id, collector};
    if (last && account_equal(&last->collector.value, &collector.value))
        last->last = id;
    else
        LIST_PUSH(fees->named, run);
}

static int compare_to_run(const void *key, const void *item) {
    uint64_t id = *(const uint64_t *)key;
    const CollectorRun *run = item;
    return id < run->first ? -1 : id > run->last;
}

/* The older scheme: the block names its collector, or points to an earlier block that does. */
static AccountField older_collector(FeeState *fees, uint64_t id, const Charges *charges) {
    const TimeField *pointer = &charges->collector_block;
    if (HAS(charges->collector))
        remember_collector(fees, id, charges->collector);
    if (charges->collector.state || !pointer->state)
        return charges->collector;
    const CollectorRun *run = NULL;
    if (HAS(*pointer) && fees->named.count)
        run = bsearch(&pointer->value, fees->named.items, fees->named.count, sizeof *run,
                      compare_to_run);
    return run ? run->collector : (AccountField){.state = FIELD_UNREADABLE};
}

static Effect movement_of(const Rules *rules, const Block *block, const Charges *charges) {
    static const char *const kinds[] = {[OPERATION_TRANSFER] = "transfer",
                                        [OPERATION_MINT] = "mint",
                                        [OPERATION_BURN] = "burn",
                                        [OPERATION_APPROVE] = "approve"};
    const Transaction *tx = &block->tx;
    Operation operation = charges->operation;
    bool approves = operation == OPERATION_APPROVE;
    Effect effect = {.kind = kinds[operation], .amount = approves ? nat_of(0) : tx->amount.value};
    if (!HAS(tx->amount) && !charges->may_lack_amount)
        return fault("it has no tx.amt that is a Nat");
    if (operation != OPERATION_MINT)
        effect.from = &tx->party[PARTY_FROM].value;
    if (operation == OPERATION_MINT || operation == OPERATION_TRANSFER)
        effect.to = &tx->party[PARTY_TO].value;
    if ((effect.from && !HAS(tx->party[PARTY_FROM])) || (effect.to && !HAS(tx->party[PARTY_TO])) ||
        (approves && !HAS(tx->party[PARTY_SPENDER])))
        return fault("an account that its operation needs is missing or malformed");
    /* That library burns these tokens, and logs a transfer. */
    if (effect.from && effect.to && rules->profile->transfer_from_never_burns &&
        HAS(rules->minting_account) && account_equal(effect.to, &rules->minting_account.value))
        effect.to = NULL;
    return effect;
}

static Effect with_fee(FeeState *fees, const Block *block, const Charges *charges,
                       AccountField collector) {
    Effect effect = movement_of(fees->rules, block, charges);
    Operation operation = charges->operation;
    NatField fee = charges->fee;
    if (effect.schema_fault)
        return effect;
    if (fee.state == FIELD_UNREADABLE ||
        (operation == OPERATION_MINT && nat_compare(fee.value, effect.amount) > 0))
        return fault("its fee is no Nat, or is more than it mints");
    effect.fee = fee.value;
    effect.lacks_fee = operation == OPERATION_APPROVE && !HAS(fee);
    if (effect.lacks_fee && fees->rules->profile->charged_unlogged_approvals)
        effect.fee = fees->last_fee;
    if (operation == OPERATION_TRANSFER && HAS(fee) && !nat_equal(fee.value, fees->last_fee))
        fees->last_fee = nat_copy(lasting(), fee.value);
    bool is_unknown = !HAS(collector) && HAS(charges->collector_block) &&
                      charges->collector_block.value < fees->first_block;
    if (fees->uses_icrc107) {
        effect.collector = fees->icrc107_collector;
        effect.ignores_collector =
            HAS(collector) &&
            !(HAS(effect.collector) && account_equal(&collector.value, &effect.collector.value));
    } else if (operation == OPERATION_TRANSFER) {
        effect.collector = is_unknown ? (AccountField){0} : collector;
        effect.collector_is_unknown = is_unknown;
    }
    return effect.collector.state == FIELD_UNREADABLE
               ? fault("its fee collector is malformed, or points to a block that names none")
               : effect;
}

static Effect appoint_collector(FeeState *fees, AccountField collector) {
    if (collector.state == FIELD_UNREADABLE)
        return fault("its tx.fee_collector is no account");
    fees->uses_icrc107 = true;
    fees->icrc107_collector = collector;
    return (Effect){0};
}

Effect effect_of(FeeState *fees, const Block *block, const Charges *charges) {
    fees->first_block = fees->has_started ? fees->first_block : block->id;
    fees->has_started = true;
    AccountField collector = older_collector(fees, block->id, charges);
    Operation operation = charges->operation;
    if (charges->appoints_collector)
        return appoint_collector(fees, charges->appointed);
    if (operation == OPERATION_UNREADABLE && !block->type_name.size)
        return fault("it has neither a btype nor a tx.op that is Text");
    if (operation == OPERATION_OTHER || operation == OPERATION_UNREADABLE)
        return (Effect){.is_unknown_type = !charges->has_no_effect};
    return with_fee(fees, block, charges, collector);
}
