/* From the status of each call to what to do about each payment. */
#pragma once

#include "audit/match/judgement.h"

/* Sets each action and unit, from the fates and doubts. `general_doubt`, unless NULL, holds back
 * every resend. Advice goes into `arena`. */
void actions_decide(Judgements *judgements, const char *general_doubt, Arena *arena);
const char *action_name(Action action);
const char *unit_name(Unit unit);
