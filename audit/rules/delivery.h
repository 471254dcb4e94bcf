/* What is known of a call's sends, as seen from the moment at which the blocks were read. */
#pragma once

#include "audit/journal/intent.h"
#include "audit/model/profile.h"
#include "audit/proof/history.h"

/* Zeroed, it knows nothing: the call may be in flight. */
typedef struct {
    bool never_sent;
    bool says_paid;         /* an answer does */
    uint64_t named_block;   /* by that answer, or NO_BLOCK */
    bool should_show;       /* the export is new enough to hold that payment */
    bool all_answered;      /* every send, before the blocks were read */
    bool all_refused;       /* likewise */
    bool stamp_expired;     /* the ledger said TooOld, late enough to mean it, before that */
    TimeField last_expiry;  /* no send can start after this */
    TimeField lifetime_end; /* none can execute after this, if the declared lifetime is true */

    /* For a call without a stamp. */
    TimeField first_sent;
    TimeField last_seen; /* the latest time that the journal has for it */
    TimeField deadline;  /* a later export closes it once the clock is past this */
    bool may_land;       /* some expiry of it lies ahead, whether or not it binds this ledger */
} Delivery;

Delivery delivery_of(const Intent *intent, const Rules *rules, const History *history);
/* After which no send can have executed, with the margin. It may have none. */
TimeField call_end(const Intent *intent, const Rules *rules);
/* When the call is in flight: from its time to its end, with the margin either side. */
Span call_flight(const Intent *intent, const Rules *rules);

/* Only for a covered answer were the blocks read after it. */
bool answer_is_covered(TimeField answered_at, const Rules *rules, const History *history);
/* Whether the export is simply older than a call with this stamp. */
bool export_predates(uint64_t stamp, const Rules *rules, const History *history);
/* Until when the sender of a stamped call could not know that it would not land after all. */
uint64_t unknown_until(const Intent *intent, const Rules *rules);
/* For a call that was not looked for: whether a deadline that it has lies ahead, for all that is
 * known. Without an archive, `rules` and `history` are NULL. */
bool unsearched_call_may_land(const Intent *intent, const Rules *rules, const History *history);
