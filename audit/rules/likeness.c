#include "audit/rules/likeness.h"

#include "audit/model/memo.h"

bool is_original(const Transaction *expected, const Block *block) {
    return differences_of(expected, block) == 0;
}

bool is_spelled_alike(const Transaction *expected, const Block *block) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (block->tx.party[party].value.subaccount_given !=
            expected->party[party].value.subaccount_given)
            return false;
    return true;
}

/* 2^64 - 1, 2^128 - 1 or 2^256 - 1. */
bool is_approval_cap(Nat amount) {
    if (amount.big.size != 16 && amount.big.size != 32)
        return amount.small == UINT64_MAX;
    for (size_t i = 0; i < amount.big.size; i++)
        if (amount.big.data[i] != UINT8_MAX)
            return false;
    return true;
}

bool is_capped(const Transaction *expected, const Block *block) {
    Nat amount = block->tx.amount.value;
    return expected->operation == OPERATION_APPROVE && is_approval_cap(amount) &&
           nat_compare(amount, expected->amount.value) < 0;
}

/* An unreadable stamp counts too: it would hide the block from every test for a lookalike. */
bool block_is_opaque(const Block *block) {
    const Transaction *tx = &block->tx;
    return tx->operation == OPERATION_UNREADABLE || tx->stamp.state == FIELD_UNREADABLE ||
           (!HAS(tx->amount) && tx->operation != OPERATION_OTHER);
}

bool block_may_hide_stamp(const Rules *rules, const Block *block) {
    if (!HAS(block->tx.stamp))
        return !rules->records_stamps || block_is_opaque(block);
    /* Some ledgers write their own time there. */
    return !rules->records_stamps && HAS(block->time) && block->time.value == block->tx.stamp.value;
}

/* An account that either side lacks, or that cannot be read, is no difference. */
static bool owners_differ(const Transaction *a, const Transaction *b, Party party) {
    return HAS(a->party[party]) && HAS(b->party[party]) &&
           !bytes_equal(account_holder(&a->party[party].value),
                        account_holder(&b->party[party].value));
}

static bool has_other_payee_or_spender(const Call *call, const Transaction *expected,
                                       const Transaction *tx) {
    const AccountField *spender = &tx->party[PARTY_SPENDER];
    if (HAS(*spender) && !spender->value.is_opaque && !HAS(expected->party[PARTY_SPENDER]) &&
        !principal_equal(&spender->value.owner, &call->caller))
        return true;
    return owners_differ(expected, tx, PARTY_TO) || owners_differ(expected, tx, PARTY_SPENDER);
}

static bool has_accounts_and_operation(const Transaction *expected, const Transaction *tx) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (owners_differ(expected, tx, party))
            return false;
    return tx->operation == OPERATION_UNREADABLE ||
           transaction_is_approval(tx) == transaction_is_approval(expected);
}

Likeness likeness_of(const Rules *rules, const Call *call, const Transaction *expected,
                     const Block *block) {
    const Transaction *tx = &block->tx;
    uint64_t stamp = expected->stamp.value;
    bool same_amount = same_nat(tx->amount, expected->amount);
    bool stamp_and_payee =
        same_time(tx->stamp, expected->stamp) && !has_other_payee_or_spender(call, expected, tx);
    /* A lost subaccount changes all of an identifier, so there the payee rules nothing out. */
    bool stamp_and_payer = tx->party[PARTY_FROM].value.is_opaque &&
                           same_time(tx->stamp, expected->stamp) &&
                           !owners_differ(expected, tx, PARTY_FROM);
    if ((stamp_and_payee || stamp_and_payer) && same_amount)
        return LIKENESS_STAMP_AND_AMOUNT;

    bool same_parties = has_accounts_and_operation(expected, tx);
    if (same_parties && HAS(tx->stamp) && tx->stamp.value >= time_minus(stamp, STAMP_TOLERANCE) &&
        tx->stamp.value <= time_plus(stamp, STAMP_TOLERANCE))
        return LIKENESS_NEAR_STAMP;

    bool amount_fits = same_amount || is_capped(expected, block);
    bool parties_and_no_stamp = same_parties && block_may_hide_stamp(rules, block);
    bool too_early = HAS(block->time) &&
                     time_plus(time_plus(block->time.value, FUTURE_DRIFT), rules->margin) < stamp;
    if (!rules->records_stamps && parties_and_no_stamp && amount_fits && !too_early)
        return LIKENESS_UNSTAMPED;

    if (block_is_opaque(block) && (stamp_and_payee || parties_and_no_stamp) &&
        (amount_fits || !HAS(tx->amount)))
        return LIKENESS_OPAQUE;
    return LIKENESS_NONE;
}

bool calls_differ(const Rules *rules, const Call *a, const Call *b) {
    Transaction both_asked[] = {call_asked(a), call_asked(b)};
    const Transaction *x = &both_asked[0];
    const Transaction *y = &both_asked[1];
    rules_record_accounts(rules, &both_asked[0]);
    rules_record_accounts(rules, &both_asked[1]);
    bool named = rules->records_stamps;
    for (Party party = 0; party < PARTY_COUNT; party++) {
        bool both = HAS(x->party[party]) && HAS(y->party[party]);
        if (owners_differ(x, y, party) ||
            (named && both && !account_equal(&x->party[party].value, &y->party[party].value)))
            return true;
    }
    /* One has a payee where the other has a spender. Or, on a ledger known to record spenders,
     * somebody else made the call. */
    if (transaction_is_approval(x) != transaction_is_approval(y) ||
        (named && !principal_equal(&a->caller, &b->caller)))
        return true;
    return !same_time(x->stamp, y->stamp) || !same_nat(x->amount, y->amount) ||
           memos_differ(memo_of(x), memo_of(y)) || !same_decree(x, y);
}

bool is_respelling(const Transaction *expected, const Block *block) {
    const Transaction *tx = &block->tx;
    unsigned spelling = 0;
    if (tx->fee.state != FIELD_UNREADABLE && HAS(tx->fee) != HAS(expected->fee))
        spelling |= DIFFERS_FEE;
    if (tx->memo.state != FIELD_UNREADABLE && !tx->memo.value.size && !expected->memo.value.size &&
        same_decree(expected, tx))
        spelling |= DIFFERS_MEMO;
    unsigned differences = differences_of(expected, block);
    return differences && !(differences & ~spelling);
}

bool may_be_the_payment(const Transaction *expected, const Block *block) {
    const Transaction *tx = &block->tx;
    return has_accounts_and_operation(expected, tx) &&
           (HAS(tx->amount) ? same_nat(tx->amount, expected->amount) || is_capped(expected, block)
                            : block_is_opaque(block));
}
