/* What several steps need to know of one call. */
#pragma once

#include "audit/payments/reconciliation.h"

/* As its ledger's blocks would have it. */
AccountField party_of(const Facts *call, Party party);
/* The fee that it pays, as far as anything says. */
Nat fee_of(const Facts *call);

bool has_system_memo(const Facts *call);
bool is_recovered_in_full(const Facts *call);
/* For calls of two payments: whether the one key of their batches says that they are two. */
bool are_apart_in_a_batch(const Facts *call, const Facts *other);
/* Whether a block that spells a found call another way counts as an execution of it. */
bool is_execution(const Facts *call, const Search *search, uint64_t respelling);

/* These are of a call whose method is known, and of which there is an archive. */
Outline outline_of_call(const Facts *call);
/* The same, for an index. */
Outline outline_of_item(const void *unused, const void *call);
OutlinedCall outlined_call(const Reconciliation *all, const Facts *call);
/* A payment by hand may forget the service fee. False, and no change, if the call has none. */
bool outline_gross_amount(OutlinedCall *outlined, const Facts *call);
/* Whether it is a candidate that a call without a stamp could have made. */
bool could_have_sent(const Reconciliation *all, const Facts *call, const KeptBlock *block);
/* Whether sharing out equal blocks gave this one to another call, and might as well not have. */
bool could_swap_for(const Reconciliation *all, const Facts *call, const KeptBlock *block);

void finding_add_intent(Finding *finding, const Intent *intent);

static inline Finding *finding_about(const Facts *call, Finding *finding) {
    finding_add_intent(finding, call->intent);
    return finding;
}
