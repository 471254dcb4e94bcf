/* Gives the calls without a stamp their blocks, in the order of these steps. */
#pragma once

#include "audit/match/unstamped.h"

/* The candidates that their answers name. */
Candidates candidates_take_answers(Matcher *matcher, const History *history);
/* After the blocks that decisions name are claimed too: the earliest free candidate for each row
 * that says it was paid. Then marks the blocks that some call has in flight. */
void candidates_take_paid(Candidates *candidates);
/* What the declarations give, and then a lookalike for each call that is left. */
void candidates_finish(Candidates *candidates, bool is_complete);
