#include "audit/model/facets.h"

#include "audit/model/memo.h"

static void set_facet(Facets *facets, unsigned facet, uint64_t hash) {
    facets->present |= facet;
    facets->hash[__builtin_ctz(facet)] = hash;
}

Facets facets_of(const Transaction *transaction) {
    Facets facets = {0};
    for (Party party = 0; party < PARTY_COUNT; party++) {
        const Account *account = &transaction->party[party].value;
        if (!HAS(transaction->party[party]))
            continue;
        set_facet(&facets, 1U << party, quick_hash(account_holder(account)));
        set_facet(&facets, 1U << (PARTY_COUNT + party),
                  quick_hash(bytes_of(account->subaccount, SUBACCOUNT_BYTES)));
    }
    if (transaction->operation != OPERATION_UNREADABLE)
        set_facet(&facets, FACET_IS_APPROVAL, transaction->operation == OPERATION_APPROVE);
    if (HAS(transaction->amount))
        set_facet(&facets, FACET_AMOUNT, nat_hash(transaction->amount.value));
    if (transaction->memo.value.size)
        set_facet(&facets, FACET_MEMO, memo_hash(transaction->memo.value));
    return facets;
}

uint64_t facets_key(const Facets *facets, unsigned shape) {
    uint64_t key = quick_mix(0, shape);
    for (unsigned rest = shape; rest; rest &= rest - 1)
        key = quick_mix(key, facets->hash[__builtin_ctz(rest)]);
    return key;
}
