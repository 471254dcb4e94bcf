/* A model of the ledgers, from their own rules of deduplication and logging. It shares no code with
 * the matcher. Times are seconds after $T, and accounts are letters of the notation. */
#pragma once

#include "tests/support/test_ledger.h"

enum {
    MODEL_DAY = 24 * 3600,
    MINTER = 'F',
    FIRST_CUSTOMER = 256, /* the notation has too few letters for a business's payees */
    NO_SUBACCOUNT = -1,
};

typedef struct {
    const char *name;
    const char *profile;
    const char *window; /* what its user gives as --window */
    size_t grace;       /* how long past a day it still takes a stamp */
    const char *approval_cap;
    bool has_minter;
    bool executes_later;   /* up to a minute after a call has started */
    bool is_motoko;        /* logs btype, no ICRC-2 fee, and no burn by transfer_from */
    bool logs_two_stamps;  /* on transfer_from, which it therefore never deduplicates */
    bool backdates;        /* refunds of its own */
    bool logs_owners_only; /* and no stamp or memo */
    bool is_icp;           /* and so the fee and a zero subaccount make no new transaction */
    int index_bytes;       /* big-endian: how many, or -1 for the fewest; 0 is LEB128 */
} Dialect;

typedef enum {
    TRANSFER,
    APPROVE,
    TRANSFER_FROM
} CallKind;

typedef struct {
    int owner;      /* a letter, or a number from FIRST_CUSTOMER up */
    int subaccount; /* its last byte, or NO_SUBACCOUNT */
} ModelAccount;

typedef struct {
    CallKind kind;
    ModelAccount caller;
    ModelAccount source; /* of a transfer_from */
    ModelAccount payee;  /* or spender */
    size_t amount;
    bool is_unlimited; /* an approval of 2^256 */
    bool has_fee;
    const char *memo; /* in hex, or NULL */
    size_t icp_memo;  /* the memo that is a number */
    size_t stamp;     /* 0 if it has none */
    size_t nanoseconds;
} Request;

typedef struct {
    const char *outcome;
    size_t block; /* 0 if it names none */
    bool executed;
} Reply;

/* Zeroed but for the dialect. */
typedef struct {
    const Dialect *dialect;
    Log log;
    LIST(size_t) added_at; /* for each block */
    Dict by_key;
} ModelLedger;

#define UNLIMITED "115792089237316195423570985008687907853269984665640564039457584007913129639936"

extern const Dialect dialects[];
extern const size_t dialect_count;

Principal model_owner(ModelAccount account);
/* Calls come in the order of time. */
Reply model_call(ModelLedger *ledger, const Request *request, size_t now, bool has_funds);
/* A mint that nobody asked for. */
void model_add_own_block(ModelLedger *ledger, size_t now);
size_t model_length_before(const ModelLedger *ledger, size_t time);
TipSpec model_tip(const ModelLedger *ledger, size_t time);
void model_free(ModelLedger *ledger);
