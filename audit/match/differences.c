#include "audit/match/likeness.h"

unsigned differences_of(const Transaction *expected, const Block *block) {
    const Transaction *tx = &block->tx;
    unsigned found = 0;
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (tx->party[party].state != expected->party[party].state ||
            !account_equal(&tx->party[party].value, &expected->party[party].value))
            found |= 1U << party;
    if (tx->operation != expected->operation ||
        (HAS(block->btype) && !bytes_are(block->btype.value, transaction_btype(expected))))
        found |= DIFFERS_OPERATION;
    if (!same_nat(tx->amount, expected->amount))
        found |= DIFFERS_AMOUNT;
    if (!same_time(tx->stamp, expected->stamp))
        found |= DIFFERS_STAMP;
    if (!same_nat(tx->fee, expected->fee))
        found |= DIFFERS_FEE;
    if (tx->memo.state != expected->memo.state ||
        !bytes_equal(tx->memo.value, expected->memo.value) ||
        tx->icp_memo.number != expected->icp_memo.number ||
        tx->icp_memo.has_bytes != expected->icp_memo.has_bytes)
        found |= DIFFERS_MEMO;
    if (expected->operation != OPERATION_APPROVE)
        return found;
    if (!same_time(tx->expires_at, expected->expires_at))
        found |= DIFFERS_EXPIRES_AT;
    if (!same_nat(tx->expected_allowance, expected->expected_allowance))
        found |= DIFFERS_EXPECTED_ALLOWANCE;
    return found;
}

const char *describe_differences(const Transaction *expected, const Block *block, Arena *arena) {
    static const char *const names[] = {
        "sender", "payee", "spender", "operation",  "amount",
        "stamp",  "fee",   "memo",    "expires_at", "expected_allowance"};
    unsigned rest = differences_of(expected, block);
    if (!rest && block->second_stamp.state)
        return "having another tx.ts before that one";
    if (!rest)
        return "how a zero subaccount is spelled, which makes it another intent's";
    Buffer words = {0};
    while (rest) {
        const char *name = names[__builtin_ctz(rest)];
        rest &= rest - 1;
        buffer_printf(&words, "%s%s", !words.size ? "" : rest ? ", " : " and ", name);
    }
    return arena_adopt(arena, &words);
}
