/* A number that the ledger is asked for: its supply, a balance or an allowance. */
#pragma once

#include "cli/probe/probe.h"

typedef enum {
    READING_SUPPLY,
    READING_BALANCE,
    READING_ALLOWANCE,
    READING_KINDS
} ReadingKind;

typedef struct {
    ReadingKind kind;
    Account account;
    Account spender;
    Nat given;
    TimeField expires_at;
    bool agrees; /* so it is not asked for again */
} Reading;

typedef LIST(Reading) Readings;

/* A replica may lag, so a figure that differs is asked for again. A real difference stays. This
 * pauses before each round but the first, and is false once there have been enough. */
bool readings_start_round(const Probe *probe, unsigned round);
MUST_USE bool readings_take(Probe *probe, Readings *readings, Error *error);
/* The expiry of an allowance of nothing does not count. */
bool reading_is(const Reading *reading, SignedNat amount, TimeField expires_at);
/* "1.5 TKA", and for an allowance when it expires. */
const char *reading_text(const Probe *probe, SignedNat amount, TimeField expires_at);
