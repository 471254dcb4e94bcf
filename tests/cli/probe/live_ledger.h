/* A small ICRC-1 and ICRC-2 ledger behind the mock replica, written from the standards. It checks
 * signatures, certifies its replies, and can have faults planted. Its log is `replica.log`. */
#pragma once

#include "tests/support/mock_replica.h"

typedef enum {
    FAULT_NONE,
    /* In its state. */
    FAULT_BALANCE_LOST,
    FAULT_ALLOWANCE_LOST,
    FAULT_ALLOWANCE_REVIVED,
    FAULT_SUPPLY_DRIFTS,
    FAULT_METADATA_DISAGREES,
    FAULT_METADATA_REPEATS,
    FAULT_NEW_BALANCES_READ_ZERO,
    /* In its blocks. */
    FAULT_STAMP_UNLOGGED,
    FAULT_MEMO_CUT,
    FAULT_SUBACCOUNT_UNLOGGED,
    FAULT_FEE_UNLOGGED,
    FAULT_TIME_WRONG,
    FAULT_REFUSAL_LOGGED,
    /* In what it does. */
    FAULT_DUPLICATE_EXECUTED,
    FAULT_APPROVAL_REPEATED,
    FAULT_BURN_REPEATED,
    FAULT_ICRC2_TAKES_OLD_STAMPS,
    FAULT_BURNS_STAY_IN_SUPPLY,
    FAULT_DUPLICATE_MISNAMED,
    FAULT_EXPIRY_IGNORED,
    FAULT_EXPIRED_STILL_SPENT,
    FAULT_FEE_FROM_AMOUNT,
    FAULT_LOW_FEE_TAKEN,
    FAULT_ERROR_MISSTATES,
    FAULT_ONCE_UNAVAILABLE,
    /* On the way. */
    FAULT_REPLY_FORGED,
    FAULT_REPLY_OF_ANOTHER_CALL,
    FAULT_REPLY_UNCERTIFIED,
    FAULT_REPLIES_LOST, /* every other one, in turn before and after it executes */
} Fault;

/* live_start sets the first six. Change any only while no probe runs. */
typedef struct {
    const char *name;
    uint64_t fee;
    uint64_t window;
    size_t memo_limit;
    Principal minter; /* empty if it has none */
    bool has_icrc2;
    bool identity_mints; /* set it before the start */
    bool checks_funds_first;
    bool is_busy;      /* others pay one another between any two requests */
    const char *traps; /* unless NULL, every method whose name starts so */
    Fault fault;
    unsigned kill_at_call; /* unless 0: the probe is killed once so many have executed */

    unsigned calls;      /* different envelopes */
    unsigned repeats;    /* of an envelope */
    bool keys_were_safe; /* each was in a file of mode 0600 before it was first paid */
} LiveLedger;

extern LiveLedger live;

/* With some history, an archive, and the funded key id.pem, which `openssl genpkey` makes from
 * these options. */
void live_start(const char *key_options);
Principal live_identity(void);
uint64_t live_balance(Principal owner);
/* What all accounts hold that are neither the identity's nor of that history. */
uint64_t live_strays(void);
/* A block that the ledger does not certify, until it writes the next. */
void live_add_uncertified_block(void);
/* Runs a shell command against it. */
Run live_run(const char *command);
/* Runs icrc3-probe into a folder, for a JSON report. */
Run probe_into(const char *folder, const char *arguments);
/* The names of the checks that have this result, with spaces. */
const char *checks_with(Run run, const char *result);
const char *reason_of(Run run, const char *check);
