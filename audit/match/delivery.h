/* What is known of a call's sends, as seen from the moment at which the blocks were read. */
#pragma once

#include "audit/archive/history.h"
#include "audit/journal/intent.h"
#include "audit/match/rules.h"

/* Zeroed, it knows nothing: the call may be in flight. */
typedef struct {
    bool names_block; /* an answer does */
    uint64_t named_block;
    bool named_block_is_missing; /* although the export is new enough to hold it */
    bool all_refused;            /* every send, before the blocks were read */
    bool stamp_expired;          /* the ledger said TooOld, late enough to mean it, before that */
    TimeField last_expiry;       /* no send can start after this */
} Delivery;

Delivery delivery_of(const Intent *intent, const Rules *rules, const History *history);
