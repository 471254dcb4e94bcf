#include "audit/model/memo.h"
#include "audit/rules/likeness.h"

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
    if (!has_exact_memo(expected, tx) || !same_decree(expected, tx))
        found |= DIFFERS_MEMO;
    if (expected->operation != OPERATION_APPROVE)
        return found;
    if (!same_time(tx->expires_at, expected->expires_at))
        found |= DIFFERS_EXPIRES_AT;
    if (!same_nat(tx->expected_allowance, expected->expected_allowance))
        found |= DIFFERS_EXPECTED_ALLOWANCE;
    return found;
}
