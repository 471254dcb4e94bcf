#include "audit/model/describe.h"

#include "decoders/value/text.h"

void describe_amount(Buffer *out, Nat amount, const LedgerInfo *info) {
    bool scaled = info && info->has_decimals;
    nat_append_scaled(out, amount, scaled ? info->decimals : 0);
    if (scaled)
        buffer_printf(out, " %s", info->symbol ? info->symbol : "tokens");
    else
        buffer_printf(out, " base units");
}

void describe_movement(Buffer *out, const Transaction *transaction, const LedgerInfo *info) {
    static const char *const verbs[] = {
        [OPERATION_UNREADABLE] = "an unreadable operation of",
        [OPERATION_TRANSFER] = "transfer",
        [OPERATION_MINT] = "mint",
        [OPERATION_BURN] = "burn",
        [OPERATION_APPROVE] = "approve",
        [OPERATION_OTHER] = "another operation of",
    };
    buffer_printf(out, "%s ", verbs[transaction_effect(transaction)]);
    if (HAS(transaction->amount))
        describe_amount(out, transaction->amount.value, info);
    else
        buffer_printf(out, "no readable amount");
    if (transaction_is_approval(transaction) && HAS(transaction->party[PARTY_SPENDER]))
        buffer_printf(out, " for %s", account_text(&transaction->party[PARTY_SPENDER].value).text);
    if (HAS(transaction->party[PARTY_TO]))
        buffer_printf(out, " to %s", account_text(&transaction->party[PARTY_TO].value).text);
}

void describe_bits(Buffer *out, unsigned bits, const char *const *names) {
    while (bits) {
        buffer_printf(out, "%s", names[__builtin_ctz(bits)]);
        bits &= bits - 1;
        if (bits)
            buffer_printf(out, "%s", bits & (bits - 1) ? ", " : " and ");
    }
}

void describe_integer(Buffer *out, const Node *value) {
    Arena arena = {0};
    bool is_negative = value->kind == NODE_NEGATIVE;
    buffer_printf(out, "%s", is_negative ? "-" : "");
    nat_append_decimal(out, is_negative ? nat_add(value->nat, nat_of(1), &arena) : value->nat);
    arena_free(&arena);
}

void describe_value(Buffer *out, const Node *value) {
    bool is_map = value->kind == NODE_MAP;
    if (is_map || value->kind == NODE_ARRAY) {
        buffer_printf(out, is_map ? "{" : "[");
        FOR_CHILDREN (child, value) {
            buffer_append(out, child->label.name);
            buffer_printf(out, "%s", is_map ? ": " : "");
            describe_value(out, child);
            buffer_printf(out, "%s", child->next ? ", " : "");
        }
        buffer_printf(out, is_map ? "}" : "]");
    } else if (value->kind == NODE_BLOB) {
        buffer_printf(out, "0x");
        hex_append(out, value->bytes);
    } else if (value->kind == NODE_TEXT) {
        buffer_append_byte(out, '"');
        text_append_escaped(out, value->bytes);
        buffer_append_byte(out, '"');
    } else {
        describe_integer(out, value);
        buffer_printf(out, "%s", value->kind == NODE_NAT ? "" : " (Int)");
    }
}
