/* From the status of each call to what to do about each payment. */
#pragma once

#include "audit/match/judgement.h"

/* The judgements have their verdicts and links. Advice goes into `arena`. */
void actions_decide(Judgements *judgements, bool uncertified, Arena *arena);
const char *action_name(Action action);
