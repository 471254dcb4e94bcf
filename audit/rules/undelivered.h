/* When a call that executed did not deliver, as docs/calls.md has it. */
#pragma once

#include "audit/rules/facts.h"

/* The most that the cycles ledger gives back of a burn. It lasts as long as the heap. */
Nat cycles_refundable(Nat burned);
/* For a later refund to the payer, of the kind that undoes this call. */
bool refund_could_be_for(const Intent *intent, Nat amount, uint64_t time, const Rules *rules);
/* For a withdrawal of cycles that was told of its failure, and whose refund the export must hold:
 * the latest time of that. Any other call has none. */
TimeField refund_is_due_by(const Intent *intent, const Rules *rules, const History *history);
/* Of a withdrawal or a creation that executed, and that no refund could be for. */
Arrival arrival_without_refund(const Intent *intent, uint64_t burned_at, const Rules *rules,
                               const History *history);
