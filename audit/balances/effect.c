#include "audit/balances/effect.h"

#include "decoders/value/fields.h"

/* Freezes and pauses (ICRC-123 and 124), and NFTs (ICRC-7 and 37). */
static const char *const without_effect[] = {"123freezeaccount",
                                             "123unfreezeaccount",
                                             "123freezeprincipal",
                                             "123unfreezeprincipal",
                                             "124pause",
                                             "124unpause",
                                             "124deactivate",
                                             "7mint",
                                             "7burn",
                                             "7xfer",
                                             "7update_token",
                                             "37approve",
                                             "37approve_coll",
                                             "37revoke",
                                             "37revoke_coll",
                                             "37xfer",
                                             NULL};

static Effect fault(const char *what) {
    return (Effect){.schema_fault = what};
}

NatField block_fee(const Block *block) {
    const Node *fee = node_field(block->value, "fee");
    if (!fee)
        return block->tx.fee;
    return fee->kind == NODE_NAT ? (NatField){FIELD_PRESENT, fee->nat}
                                 : (NatField){.state = FIELD_UNREADABLE};
}

static AccountField account_field(const Node *node) {
    AccountField field = {0};
    if (node)
        field.state = account_from_value(node, &field.value) ? FIELD_PRESENT : FIELD_UNREADABLE;
    return field;
}

/* Early Motoko ledgers use the longer name. */
static const Node *either_field(const Block *block, const char *name, const char *longer_name) {
    const Node *field = node_field(block->value, name);
    return field ? field : node_field(block->value, longer_name);
}

static void remember_collector(FeeState *fees, uint64_t id, AccountField collector) {
    CollectorRun *last = fees->named.count ? &fees->named.items[fees->named.count - 1] : NULL;
    CollectorRun run = {id, id, collector};
    if (last && account_equal(&last->collector.value, &collector.value))
        last->last = id;
    else
        fees->arena.failed |= !LIST_PUSH(fees->named, run);
}

static int compare_to_run(const void *key, const void *item) {
    uint64_t id = *(const uint64_t *)key;
    const CollectorRun *run = item;
    return id < run->first ? -1 : id > run->last;
}

/* The older scheme: the block names its collector, or points to an earlier block that does. */
static AccountField older_collector(FeeState *fees, const Block *block) {
    AccountField named = account_field(either_field(block, "fee_col", "fee_collector"));
    if (HAS(named))
        remember_collector(fees, block->id, named);
    const Node *pointer =
        named.state ? NULL : either_field(block, "fee_col_block", "fee_collector_block");
    if (!pointer)
        return named;
    const CollectorRun *run = NULL;
    if (pointer->kind == NODE_NAT && nat_is_small(pointer->nat) && fees->named.count)
        run = bsearch(&pointer->nat.small, fees->named.items, fees->named.count, sizeof *run,
                      compare_to_run);
    return run ? run->collector : (AccountField){.state = FIELD_UNREADABLE};
}

static Effect set_icrc107_collector(FeeState *fees, const Block *block) {
    const Node *named = node_field(node_field(block->value, "tx"), "fee_collector");
    AccountField collector =
        account_field(node_is(named, NODE_ARRAY) && !named->count ? NULL : named);
    if (collector.state == FIELD_UNREADABLE)
        return fault("its tx.fee_collector is no account");
    fees->uses_icrc107 = true;
    fees->icrc107_collector = collector;
    return (Effect){0};
}

static Effect movement_of(const Rules *rules, const Block *block, Operation operation) {
    static const char *const kinds[] = {[OPERATION_TRANSFER] = "transfer",
                                        [OPERATION_MINT] = "mint",
                                        [OPERATION_BURN] = "burn",
                                        [OPERATION_APPROVE] = "approve"};
    const Transaction *tx = &block->tx;
    bool approves = operation == OPERATION_APPROVE;
    Effect effect = {.kind = kinds[operation], .amount = approves ? nat_of(0) : tx->amount.value};
    /* Motoko's clean-up of an approval has no amount, and a memo at the top level. */
    if (!HAS(tx->amount) && !(approves && !tx->amount.state && node_field(block->value, "memo")))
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

static Effect with_fee(FeeState *fees, const Block *block, Operation operation,
                       AccountField collector) {
    Effect effect = movement_of(fees->rules, block, operation);
    NatField fee = block_fee(block);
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
        fees->last_fee = nat_copy(&fees->arena, fee.value);
    if (fees->uses_icrc107)
        effect.collector = fees->icrc107_collector;
    else if (operation == OPERATION_TRANSFER)
        effect.collector = collector;
    return effect.collector.state == FIELD_UNREADABLE
               ? fault("its fee collector is malformed, or points to a block that names none")
               : effect;
}

Effect effect_of(FeeState *fees, const Block *block) {
    AccountField collector = older_collector(fees, block);
    Operation operation = block->tx.operation;
    Bytes type = block->type_name;
    if (operation == OPERATION_OTHER && bytes_are(type, "107feecol"))
        return set_icrc107_collector(fees, block);
    if (operation == OPERATION_OTHER && (bytes_are(type, "122mint") || bytes_are(type, "122burn")))
        operation = bytes_are(type, "122mint") ? OPERATION_MINT : OPERATION_BURN;
    if (operation == OPERATION_UNREADABLE && !type.size)
        return fault("it has neither a btype nor a tx.op that is Text");
    if (operation == OPERATION_OTHER || operation == OPERATION_UNREADABLE)
        return (Effect){.is_unknown_type = !is_one_of(type, without_effect)};
    return with_fee(fees, block, operation, collector);
}

void fee_state_free(FeeState *fees) {
    free(fees->named.items);
    arena_free(&fees->arena);
}
