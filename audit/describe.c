#include "audit/describe.h"

#include "decoders/hex.h"
#include "decoders/text.h"
#include "decoders/timestamp.h"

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

static void describe_memo(Buffer *out, Bytes memo) {
    if (!memo.size) {
        buffer_printf(out, "empty memo, ");
    } else if (text_is_displayable(memo)) {
        buffer_printf(out, "memo \"%.*s\", ", (int)memo.size, (const char *)memo.data);
    } else {
        buffer_printf(out, "memo 0x");
        hex_append(out, memo);
        buffer_printf(out, ", ");
    }
}

void describe_particulars(Buffer *out, const Transaction *transaction, const LedgerInfo *info) {
    TimeText stamp = time_text_exact(transaction->stamp.value);
    if (HAS(transaction->memo))
        describe_memo(out, transaction->memo.value);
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
