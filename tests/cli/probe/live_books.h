/* The two halves of the live ledger: its books, and the replica that serves them. */
#pragma once

#include "tests/cli/probe/live_ledger.h"

extern uint64_t live_now;

void live_mint(Principal owner, uint64_t amount);
void live_history(void);
void live_traffic(void);
/* Each gives Candid, or nothing if it has no such method or traps. */
Bytes live_query(Bytes method, const Node *argument);
Bytes live_update(Principal caller, Bytes method, const Node *argument);
