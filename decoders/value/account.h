/* Principals and ICRC-1 accounts, and their checksummed text. */
#pragma once

#include "decoders/base/base.h"

enum {
    PRINCIPAL_MAX_BYTES = 29,
    SUBACCOUNT_BYTES = 32
};

/* Unused bytes are zero, so principals compare and hash as plain memory. */
typedef struct {
    uint8_t size;
    uint8_t data[PRINCIPAL_MAX_BYTES];
} Principal;

/* An owner with a subaccount, or an opaque identifier, which shows no owner. */
typedef struct {
    Principal owner;
    uint8_t subaccount[SUBACCOUNT_BYTES]; /* or the identifier */
    bool is_opaque;
    /* Spelling out the zero subaccount names the same account, but in another transaction. */
    bool subaccount_given;
} Account;

/* An account as a key: without the flag for how it was spelled. */
enum {
    ACCOUNT_KEY_BYTES = offsetof(Account, subaccount_given)
};

typedef struct {
    char text[64];
} PrincipalText;

typedef struct {
    char text[140];
} AccountText;

static inline Bytes principal_bytes(const Principal *principal) {
    return bytes_of(principal->data, principal->size);
}

static inline bool principal_equal(const Principal *a, const Principal *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* False if `bytes` is too long to be a principal. */
MUST_USE bool principal_from_bytes(Bytes bytes, Principal *out);
MUST_USE bool principal_parse(Bytes text, Principal *out, Error *error);
PrincipalText principal_text(const Principal *principal);
bool principal_is_canister(const Principal *principal);
/* Whether it is derived from a public key, and so calls through ingress messages. */
bool principal_is_self_authenticating(const Principal *principal);

/* False unless `subaccount` is 32 bytes. */
MUST_USE bool account_set_subaccount(Account *account, Bytes subaccount);
/* What two accounts share if they are known to have one owner: that owner, or the identifier. */
static inline Bytes account_holder(const Account *account) {
    return account->is_opaque ? bytes_of(account->subaccount, SUBACCOUNT_BYTES)
                              : principal_bytes(&account->owner);
}
bool account_is_default(const Account *account);
/* The same owner and subaccount, however spelled. */
bool account_equal(const Account *a, const Account *b);
/* As the ICP ledger hashes it. An identifier stays as it is. */
Account account_identifier(const Account *account);
/* From its 28 bytes, or from 32 with a checksum that fits. */
MUST_USE bool account_from_identifier(Bytes bytes, Account *out);
/* ICRC-1 text, or an identifier in hex. */
MUST_USE bool account_parse(Bytes text, Account *out, Error *error);
AccountText account_text(const Account *account);
