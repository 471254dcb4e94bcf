/* A transaction's fields: what a block records, and what a call should leave. */
#pragma once

#include "decoders/value/account.h"
#include "decoders/value/node.h"

/* A field that is there but cannot be read is neither absent nor any particular value. */
enum {
    FIELD_ABSENT,
    FIELD_PRESENT,
    FIELD_UNREADABLE
};

typedef struct {
    uint8_t state;
    Account value;
} AccountField;

typedef struct {
    uint8_t state;
    Nat value;
} NatField;

typedef struct {
    uint8_t state;
    uint64_t value;
} TimeField;

typedef struct {
    uint8_t state;
    Bytes value;
} BytesField;

#define HAS(field) ((field).state == FIELD_PRESENT)

static inline TimeField time_field(uint64_t time) {
    return (TimeField){FIELD_PRESENT, time};
}

static inline bool same_nat(NatField a, NatField b) {
    return a.state == b.state && nat_equal(a.value, b.value);
}

static inline bool same_time(TimeField a, TimeField b) {
    return a.state == b.state && a.value == b.value;
}

typedef enum {
    OPERATION_UNREADABLE,
    OPERATION_TRANSFER,
    OPERATION_MINT,
    OPERATION_BURN,
    OPERATION_APPROVE,
    OPERATION_OTHER, /* a well-formed btype of another standard */
} Operation;

typedef enum {
    PARTY_FROM,
    PARTY_TO,
    PARTY_SPENDER,
    PARTY_COUNT
} Party;

typedef struct {
    Operation operation;
    bool memo_is_number; /* of a call: the journal does not say how its ledger logs that */
    AccountField party[PARTY_COUNT];
    NatField amount;
    NatField fee;
    NatField expected_allowance;
    TimeField stamp; /* the caller's created_at_time */
    TimeField expires_at;
    BytesField memo;
    /* The ICP ledger has two memos. `memo` is then the bytes, unless they are empty, or else the
     * number, unless it is 0. */
    struct {
        uint64_t number;
        bool has_bytes;
    } icp_memo;
    /* A controller's mint or burn (ICRC-152), whose own operation is OPERATION_OTHER. */
    struct {
        uint8_t operation; /* OPERATION_MINT or OPERATION_BURN; 0 in any other transaction */
        Principal caller;
        Bytes reason;
    } decree;
} Transaction;

/* Its memo, where that is a number; else 0. */
static inline uint64_t transaction_memo_number(const Transaction *transaction) {
    return transaction->icp_memo.number;
}

/* As 8 big-endian bytes; 0 is no memo at all. */
static inline Bytes memo_number_bytes(uint64_t number, uint8_t bytes[8]) {
    for (int i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(number >> (56 - 8 * i));
    return bytes_of(bytes, number ? 8 : 0);
}

/* Its `tx.op`, or NULL for an operation that has none. */
const char *operation_name(Operation operation);
const char *party_name(Party party);
/* The `btype` that stands for a call's transaction. */
const char *transaction_btype(const Transaction *transaction);
static inline bool transaction_is_approval(const Transaction *transaction) {
    return transaction->operation == OPERATION_APPROVE;
}
/* Its operation, where a controller's mint is a mint and a controller's burn a burn. */
static inline Operation transaction_effect(const Transaction *transaction) {
    return transaction->decree.operation ? transaction->decree.operation : transaction->operation;
}
/* Whether both have one caller and one reason, or neither is a controller's. */
static inline bool same_decree(const Transaction *a, const Transaction *b) {
    return principal_equal(&a->decree.caller, &b->decree.caller) &&
           bytes_equal(a->decree.reason, b->decree.reason);
}
/* Who receives the tokens, or the allowance. */
static inline Party receiver_of(const Transaction *transaction) {
    return transaction_is_approval(transaction) ? PARTY_SPENDER : PARTY_TO;
}
/* Makes what the transaction borrows last as long as `arena`. */
void transaction_keep(Transaction *transaction, Arena *arena);

/* The `tx` map that a block would hold. It borrows from the transaction. */
Node transaction_value(const Transaction *tx, Arena *arena);
