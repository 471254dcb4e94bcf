#include "audit/match/wanted.h"

#include "audit/rules/candidate.h"

static uint64_t payee_and_memo(uint64_t payee, const Outline *outline) {
    return quick_mix(quick_mix(1, payee), memo_hash(outline->memo.bytes));
}

static uint64_t payer_with_amount(uint64_t payer, const Outline *outline) {
    return quick_mix(quick_mix(2, payer), nat_hash(outline->amount));
}

static uint64_t mint_of_amount(const Outline *outline) {
    return quick_mix(quick_mix(3, outline->payee), nat_hash(outline->amount));
}

static void want(Wanted *wanted, uint64_t key) {
    wanted->keys.key_size = wanted->keys.row_size = sizeof key;
    row_set_obtain(&wanted->keys, &key);
}

void wanted_add_call(Wanted *wanted, const Transaction *expected, const Facets *facets,
                     const Rules *rules) {
    Outline call = outline_of(expected, facets, (TimeField){0}, rules);
    want(wanted, call.pair);
    want(wanted, payer_with_amount(call.payer, &call));
    if (call.memo.bytes.size)
        want(wanted, payee_and_memo(call.payee, &call));
    if (call.is_mint)
        want(wanted, mint_of_amount(&call));
    if (minting_account_is_unknown(rules)) {
        want(wanted, pair_of(ANYBODY, call.payee));
        want(wanted, pair_of(call.payer, ANYBODY));
        want(wanted, payer_with_amount(ANYBODY, &call));
        want(wanted, payee_and_memo(ANYBODY, &call));
    }
    if (!HAS(expected->stamp)) {
        want(wanted, payee_and_amount(expected));
        want(wanted, payer_and_amount(expected));
        wanted->has_unstamped_calls = true;
    }
}

static bool is_wanted(Wanted *wanted, uint64_t key) {
    if (!wanted->sieve.words) {
        wanted->sieve = sieve_for(wanted->keys.count);
        for (size_t i = 0; i < wanted->keys.count; i++)
            sieve_add(&wanted->sieve, ((const uint64_t *)wanted->keys.rows)[i]);
    }
    return sieve_may_hold(&wanted->sieve, key) && row_set_find(&wanted->keys, &key);
}

static bool has_unreadable_party(const Transaction *tx) {
    return tx->party[PARTY_FROM].state == FIELD_UNREADABLE ||
           tx->party[receiver_of(tx)].state == FIELD_UNREADABLE;
}

bool wanted_has(Wanted *wanted, const Transaction *tx, const Facets *facets, const Rules *rules) {
    if (!HAS(tx->amount))
        return false;
    Outline block = outline_of(tx, facets, (TimeField){0}, rules);
    return has_unreadable_party(tx) || is_wanted(wanted, block.pair) ||
           is_wanted(wanted, payer_with_amount(block.payer, &block)) ||
           (block.memo.bytes.size && is_wanted(wanted, payee_and_memo(block.payee, &block))) ||
           (block.is_mint && is_wanted(wanted, mint_of_amount(&block))) ||
           (wanted->has_unstamped_calls &&
            (is_wanted(wanted, payee_and_amount(tx)) ||
             (hides_payee(tx) && is_wanted(wanted, payer_and_amount(tx)))));
}

void wanted_free(Wanted *wanted) {
    row_set_clear(&wanted->keys);
    release(wanted->sieve.words);
    *wanted = (Wanted){0};
}
