/* An incident in which every text that a user or a ledger controls tries to be more than text. */
#pragma once

#include "decoders/base/base.h"

#define HOSTILE_ID "=1+1<img src=x id=injected>`touch pwned`"
#define HOSTILE_RUN                                                                                \
    "icrc3-audit reconcile archive --journal journal --settlements log --profile dfinity "         \
    "--root-key root.der"

/* Writes what HOSTILE_RUN reads. HOSTILE_ID has a lookalike in block 1, and "settled" one in block
 * 2; "found" is block 3. The calls pay-1 to pay-N, of 1001 to 1000 + N, are absent. */
void write_hostile_incident(unsigned absent_calls);
