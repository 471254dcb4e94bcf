#include "audit/rules/candidate.h"

#include "audit/model/memo.h"
#include "audit/rules/delivery.h"

/* Ledgers cut a large approval down, so from the lowest cap on all are alike. */
static uint64_t amount_class(const Transaction *tx) {
    bool may_be_capped =
        transaction_is_approval(tx) && nat_compare(tx->amount.value, nat_of(UINT64_MAX)) >= 0;
    return may_be_capped ? UINT64_MAX : nat_hash(tx->amount.value);
}

static uint64_t party_and_amount(const Transaction *tx, Party party) {
    uint64_t holder = quick_hash(account_holder(&tx->party[party].value));
    return quick_mix(quick_mix(quick_mix(0, party), holder), amount_class(tx));
}

uint64_t payer_and_amount(const Transaction *tx) {
    return party_and_amount(tx, PARTY_FROM);
}

uint64_t payee_and_amount(const Transaction *tx) {
    return party_and_amount(tx, tx->operation == OPERATION_BURN ? PARTY_FROM : receiver_of(tx));
}

UnstampedCall unstamped_call(const Intent *intent, const PackedTransaction *expected,
                             uint64_t floor, const Rules *rules) {
    Transaction asked = call_asked(&intent->call);
    Transaction logged = transaction_unpack(expected);
    TimeField end = call_end(intent, rules);
    bool may_burn = minting_account_is_unknown(rules) && !transaction_is_approval(&asked);
    return (UnstampedCall){
        .expected = expected,
        .floor = floor,
        .span = {time_minus(intent_time(intent).value, rules->margin),
                 HAS(end) ? end.value : UINT64_MAX},
        .may_show_any_payee = may_burn || (hides_payee(&logged) && !hides_payee(&asked)),
    };
}

static bool has_accounts_and_amount(const Transaction *expected, const Block *block) {
    const unsigned bits =
        DIFFERS_FROM | DIFFERS_TO | DIFFERS_SPENDER | DIFFERS_OPERATION | DIFFERS_AMOUNT;
    return !(differences_of(expected, block) & bits);
}

static bool has_payee_and_amount(const UnstampedCall *call, const Transaction *expected,
                                 const Transaction *tx) {
    return payee_and_amount(tx) == payee_and_amount(expected) ||
           (call->may_show_any_payee && (tx->operation == OPERATION_BURN || hides_payee(tx)) &&
            payer_and_amount(tx) == payer_and_amount(expected));
}

Likeness candidate_likeness(const UnstampedCall *call, const Rules *rules, const Block *block) {
    Transaction expected = transaction_unpack(call->expected);
    const Transaction *tx = &block->tx;
    if (block->id < call->floor || (HAS(block->time) && block->time.value < call->span.from))
        return LIKENESS_NONE;
    bool has_memo = !expected.memo.value.size || memos_equal(memo_of(&expected), memo_of(tx));
    if (has_memo && has_accounts_and_amount(&expected, block))
        return LIKENESS_CANDIDATE;
    /* A ledger that is not known to log stamps may not log memos either. */
    bool may_hide_memo = !tx->memo.value.size && !rules->records_stamps;
    bool is_near = (has_memo || may_hide_memo || memo_is_rounded(&expected, tx)) &&
                   has_payee_and_amount(call, &expected, tx) && block->time.value <= call->span.to;
    return is_near ? LIKENESS_NEAR_CANDIDATE : LIKENESS_NONE;
}
