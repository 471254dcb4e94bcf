/* Which intents are attempts at one payment: those of one method that share a key and undo
 * nothing, or else the recoveries of one intent. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/match/judgement.h"

/* Sets the links between judgements. */
MUST_USE bool payments_link(const Journal *journal, Judgements *judgements, Error *error);
