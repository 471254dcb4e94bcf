#include "audit/rules/outline.h"

#include "audit/model/system_memo.h"

/* A mint is from the minting account, and a burn to it. While that is not known, any mint may be
 * from the payer and any burn to the payee. A controller's mint is from that controller. */
static uint64_t owner_of(const Transaction *tx, const Facets *facets, Party party,
                         const Rules *rules) {
    Operation by_minter = party == PARTY_FROM ? OPERATION_MINT : OPERATION_BURN;
    if (tx->party[party].state == FIELD_UNREADABLE)
        return ANYBODY;
    if (transaction_effect(tx) != by_minter)
        return facet_owner(facets, party);
    if (tx->decree.operation == OPERATION_MINT)
        return quick_hash(principal_bytes(&tx->decree.caller));
    if (minting_account_is_unknown(rules))
        return ANYBODY;
    return quick_hash(account_holder(&rules->minting_account.value));
}

Outline outline_of(const Transaction *tx, const Facets *facets, TimeField time,
                   const Rules *rules) {
    Party receiver = receiver_of(tx);
    uint64_t payer = owner_of(tx, facets, PARTY_FROM, rules);
    uint64_t payee = owner_of(tx, facets, receiver, rules);
    uint64_t owners = pair_of(payer, payee);
    uint64_t accounts = quick_mix(quick_mix(owners, facet_subaccount(facets, PARTY_FROM)),
                                  facet_subaccount(facets, receiver));
    uint64_t parties = rules->records_stamps ? accounts : owners;
    return (Outline){
        .payer = payer,
        .payee = payee,
        .pair = payer == payee && payer != ANYBODY ? parties : owners,
        .parties = parties,
        .is_approval = transaction_is_approval(tx),
        .is_mint = transaction_effect(tx) == OPERATION_MINT,
        .is_burn = transaction_effect(tx) == OPERATION_BURN,
        .amount = tx->amount.value,
        .memo = has_creation_memo(tx) ? (Memo){.is_number = false} : memo_of(tx),
        .time = time,
        .stamp = tx->stamp,
    };
}
