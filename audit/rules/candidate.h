/* How one block relates to one call without a stamp, as docs/verdicts.md has it. */
#pragma once

#include "audit/journal/intent.h"
#include "audit/rules/likeness.h"

typedef struct {
    const PackedTransaction *expected;
    uint64_t floor;
    Span span;               /* from its first sending less the margin, to its end if it has one */
    bool may_show_any_payee; /* as a burn, or by a subaccount that the journal lost */
} UnstampedCall;

UnstampedCall unstamped_call(const Intent *intent, const PackedTransaction *expected,
                             uint64_t floor, const Rules *rules);
/* LIKENESS_CANDIDATE, LIKENESS_NEAR_CANDIDATE or none, whoever may claim the block. */
Likeness candidate_likeness(const UnstampedCall *call, const Rules *rules, const Block *block);

/* Hashes of the amount with the payee, or a burn's payer; and with the payer. */
uint64_t payee_and_amount(const Transaction *tx);
uint64_t payer_and_amount(const Transaction *tx);

/* Its payee is an identifier, which any lost subaccount would have changed altogether. */
static inline bool hides_payee(const Transaction *tx) {
    return tx->party[receiver_of(tx)].value.is_opaque;
}
