/* The candidates that --unique-memos and --complete give to calls. Both reorder the calls. */
#pragma once

#include "audit/match/unstamped.h"

void share_by_unique_memos(Candidates *candidates);
void share_among_all_sends(Candidates *candidates);
