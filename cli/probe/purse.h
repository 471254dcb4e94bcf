/* The throw-away keys: how they are funded from the identity's account, and swept back. */
#pragma once

#include "cli/probe/sender.h"

typedef struct {
    Key key;
    uint8_t seed[SEED_BYTES];
    Principal funder;
    unsigned subaccounts; /* a bit for each that may hold tokens */
    uint64_t busy_until;  /* a call that pays it may execute until then */
    bool is_inherited;    /* from an earlier run */
} ThrowAway;

/* A call that was answered with Ok. */
typedef struct {
    const char *check;
    const char *about;
    Transaction expected;
    uint64_t block;
    Span time;
    bool is_seen;
} Receipt;

typedef struct {
    Probe *probe;
    Key identity;
    Nat fee;
    LIST(ThrowAway *) keys;
    LIST(Receipt) receipts;
} Purse;

/* Takes over the keys that an earlier run left in the folder. */
MUST_USE bool purse_inherit(Purse *purse, Error *error);
MUST_USE bool purse_add_key(Purse *purse, ThrowAway **out, Error *error);
/* Subaccount N has 32 bytes of N. With NO_SUBACCOUNT none is spelled out. */
Account throw_away_account(const ThrowAway *key, int subaccount);
bool purse_is_minter(const Purse *purse, const Principal *owner);

Order transfer_order(const Key *key, Account from, Account to, Nat amount);
/* Sends it, and keeps a receipt of an Ok for the check of this name. */
MUST_USE bool purse_send(Purse *purse, const char *check, const char *about, const Order *order,
                         CallOutcome *out, Error *error);
/* Saves all keys first, so any that can get tokens from this one must be there by now. */
MUST_USE bool purse_fund(Purse *purse, const char *check, ThrowAway *key, int subaccount,
                         Nat amount, Error *error);

/* Sends back what each key holds, by the ledger's word or by the replay. It goes on after the
 * ledger's fault, and gives the first. */
MUST_USE bool purse_sweep(Purse *purse, bool by_replay, Error *error);
/* Forgets each key that the replay, which must be current, shows to be empty. Gives what the
 * others hold. */
MUST_USE bool purse_close(Purse *purse, Nat *left, Error *error);
