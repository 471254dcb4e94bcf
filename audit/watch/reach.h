/* How far back a night has to read, and whether a tail that was read will do. */
#pragma once

#include "audit/settlement/log.h"
#include "audit/watch/state.h"

/* Moves `start` back to the look-back before the ledger's earliest call, and to each block that an
 * answer or a settlement gives a call. */
void reach_for_journal(TailStart *start, const Ledger *ledger, const Journal *journal,
                       const SettlementLog *log);

/* Whether its proof holds, and shows all that was asked for. */
bool tail_is_proven(const Ledger *ledger, TailStart start);

/* Whether a block of any age may bear on the call: a memo can name its payment for ever, and
 * `resend` takes all the evidence. Old blocks do not change, so each such call is held against them
 * only once, and `*key` then says so. */
bool call_needs_whole_archive(const Judgement *judgement, Hash *key);
