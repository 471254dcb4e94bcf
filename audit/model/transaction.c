#include "audit/model/transaction.h"

const char *operation_name(Operation operation) {
    static const char *const names[OPERATION_OTHER + 1] = {
        [OPERATION_TRANSFER] = "xfer",
        [OPERATION_MINT] = "mint",
        [OPERATION_BURN] = "burn",
        [OPERATION_APPROVE] = "approve",
    };
    return names[operation];
}

const char *party_name(Party party) {
    static const char *const names[PARTY_COUNT] = {"from", "to", "spender"};
    return names[party];
}

const char *transaction_btype(const Transaction *transaction) {
    if (transaction->decree.operation)
        return transaction->decree.operation == OPERATION_MINT ? "122mint" : "122burn";
    switch (transaction->operation) {
    case OPERATION_MINT:
        return "1mint";
    case OPERATION_BURN:
        return "1burn";
    case OPERATION_APPROVE:
        return "2approve";
    default:
        return HAS(transaction->party[PARTY_SPENDER]) ? "2xfer" : "1xfer";
    }
}

void transaction_keep(Transaction *transaction, Arena *arena) {
    transaction->amount.value = nat_copy(arena, transaction->amount.value);
    transaction->fee.value = nat_copy(arena, transaction->fee.value);
    transaction->expected_allowance.value = nat_copy(arena, transaction->expected_allowance.value);
    if (HAS(transaction->memo))
        transaction->memo.value = arena_copy(arena, transaction->memo.value);
    if (transaction->decree.reason.size)
        transaction->decree.reason = arena_copy(arena, transaction->decree.reason);
}

static void add_nat(Arena *arena, Node *map, const char *name, NatField field) {
    if (HAS(field))
        node_add(arena, map, name, (Node){NODE_NAT, .nat = field.value});
}

static void add_account(Arena *arena, Node *map, const char *name, const Account *account) {
    Node *parts = node_add(arena, map, name, EMPTY_NODE(NODE_ARRAY));
    Bytes subaccount = bytes_of(account->subaccount, SUBACCOUNT_BYTES);
    node_add(arena, parts, NULL, BYTES_NODE(NODE_BLOB, principal_bytes(&account->owner)));
    if (account->subaccount_given)
        node_add(arena, parts, NULL, BYTES_NODE(NODE_BLOB, subaccount));
}

Node transaction_value(const Transaction *tx, Arena *arena) {
    const char *operation = operation_name(tx->operation);
    Node map = EMPTY_NODE(NODE_MAP);
    if (operation)
        node_add(arena, &map, "op", BYTES_NODE(NODE_TEXT, bytes_of_text(operation)));
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(tx->party[party]))
            add_account(arena, &map, party_name(party), &tx->party[party].value);
    add_nat(arena, &map, "amt", tx->amount);
    add_nat(arena, &map, "fee", tx->fee);
    if (HAS(tx->memo))
        node_add(arena, &map, "memo", BYTES_NODE(NODE_BLOB, tx->memo.value));
    add_nat(arena, &map, "ts", (NatField){tx->stamp.state, nat_of(tx->stamp.value)});
    add_nat(arena, &map, "expected_allowance", tx->expected_allowance);
    add_nat(arena, &map, "expires_at",
            (NatField){tx->expires_at.state, nat_of(tx->expires_at.value)});
    if (tx->decree.operation)
        node_add(arena, &map, "caller", BYTES_NODE(NODE_BLOB, principal_bytes(&tx->decree.caller)));
    if (tx->decree.reason.size)
        node_add(arena, &map, "reason", BYTES_NODE(NODE_TEXT, tx->decree.reason));
    return map;
}
