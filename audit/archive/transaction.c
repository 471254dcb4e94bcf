#include "audit/archive/transaction.h"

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
}

static bool build_nat(Builder *builder, const char *name, NatField field) {
    return !HAS(field) || (builder_name(builder, bytes_of_text(name)) &&
                           builder_number(builder, NODE_NAT, field.value));
}

static bool build_time(Builder *builder, const char *name, TimeField field) {
    return build_nat(builder, name, (NatField){field.state, nat_of(field.value)});
}

static bool build_account(Builder *builder, const char *name, const Account *account) {
    return builder_name(builder, bytes_of_text(name)) && builder_open(builder, NODE_ARRAY) &&
           builder_bytes(builder, NODE_BLOB, principal_bytes(&account->owner)) &&
           (!account->subaccount_given ||
            builder_bytes(builder, NODE_BLOB, bytes_of(account->subaccount, SUBACCOUNT_BYTES))) &&
           builder_close(builder);
}

bool transaction_build(const Transaction *transaction, Builder *builder) {
    const char *operation = operation_name(transaction->operation);
    if (!builder_open(builder, NODE_MAP) ||
        (operation && !builder_field(builder, "op", NODE_TEXT, bytes_of_text(operation))))
        return false;
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(transaction->party[party]) &&
            !build_account(builder, party_name(party), &transaction->party[party].value))
            return false;
    return build_nat(builder, "amt", transaction->amount) &&
           build_nat(builder, "fee", transaction->fee) &&
           (!HAS(transaction->memo) ||
            builder_field(builder, "memo", NODE_BLOB, transaction->memo.value)) &&
           build_time(builder, "ts", transaction->stamp) &&
           build_nat(builder, "expected_allowance", transaction->expected_allowance) &&
           build_time(builder, "expires_at", transaction->expires_at) && builder_close(builder);
}
