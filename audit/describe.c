#include "audit/describe.h"

#include "decoders/value/hex.h"
#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

void describe_amount(Buffer *out, Nat amount, const LedgerInfo *info) {
    bool scaled = info && info->has_decimals;
    nat_append_scaled(out, amount, scaled ? info->decimals : 0);
    if (scaled)
        buffer_printf(out, " %s", info->symbol ? info->symbol : "tokens");
    else
        buffer_printf(out, " base units");
}

static void describe_party(Buffer *out, const char *preposition, const AccountField *party) {
    if (!HAS(*party))
        return;
    AccountText name = account_text(&party->value);
    buffer_printf(out, "%s %s", preposition, name.text);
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
    buffer_printf(out, "%s ", verbs[transaction->operation]);
    if (HAS(transaction->amount))
        describe_amount(out, transaction->amount.value, info);
    else
        buffer_printf(out, "no readable amount");
    if (transaction->operation == OPERATION_APPROVE)
        describe_party(out, " for", &transaction->party[PARTY_SPENDER]);
    describe_party(out, " to", &transaction->party[PARTY_TO]);
}

void describe_memo(Buffer *out, Bytes memo) {
    if (!memo.size) {
        buffer_printf(out, "empty memo");
    } else if (text_is_displayable(memo)) {
        buffer_printf(out, "memo \"%.*s\"", (int)memo.size, (const char *)memo.data);
    } else {
        buffer_printf(out, "memo 0x");
        hex_append(out, memo);
    }
}

void describe_particulars(Buffer *out, const Transaction *transaction, const LedgerInfo *info) {
    TimeText stamp = time_text_exact(transaction->stamp.value);
    if (HAS(transaction->memo)) {
        describe_memo(out, transaction->memo.value);
        buffer_printf(out, ", ");
    }
    if (HAS(transaction->fee)) {
        buffer_printf(out, "fee ");
        describe_amount(out, transaction->fee.value, info);
        buffer_printf(out, ", ");
    }
    if (HAS(transaction->stamp))
        buffer_printf(out, "stamped %s", stamp.text);
    else
        buffer_printf(out, "no stamp");
    describe_party(out, ", from", &transaction->party[PARTY_FROM]);
    if (transaction->operation != OPERATION_APPROVE)
        describe_party(out, ", by spender", &transaction->party[PARTY_SPENDER]);
}

void describe_integer(Buffer *out, const Node *value) {
    Arena arena = {0};
    bool is_negative = value->kind == NODE_NEGATIVE;
    buffer_printf(out, "%s", is_negative ? "-" : "");
    nat_append_decimal(out, is_negative ? nat_add(value->nat, nat_of(1), &arena) : value->nat);
    out->failed |= arena.failed;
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

void describe_signed(Buffer *out, SignedNat value, const LedgerInfo *info, bool in_words) {
    if (value.is_negative)
        buffer_append_byte(out, '-');
    if (in_words)
        describe_amount(out, value.magnitude, info);
    else
        nat_append_decimal(out, value.magnitude);
}

const char *signed_text(SignedNat value, Arena *arena) {
    Buffer text = {0};
    describe_signed(&text, value, NULL, false);
    return arena_adopt(arena, &text);
}
