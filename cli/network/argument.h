/* The Candid argument of a ledger's method: one record, of the few types that ledgers take. */
#pragma once

#include "audit/model/transaction.h"

enum {
    MOST_ARGUMENT_FIELDS = 10
};

typedef struct {
    uint32_t id;
    uint8_t type;
    size_t start; /* of its value */
    size_t end;
} ArgumentField;

/* Zeroed, it has no fields. They may be added in any order. */
typedef struct {
    ArgumentField fields[MOST_ARGUMENT_FIELDS];
    size_t count;
    Buffer values;
} Argument;

void argument_nat(Argument *record, const char *name, Nat value);
void argument_account(Argument *record, const char *name, const Account *account);
/* Each of these is an opt, which is empty unless the field is present. */
void argument_optional_nat(Argument *record, const char *name, NatField value);
void argument_optional_time(Argument *record, const char *name, TimeField value);
void argument_optional_bytes(Argument *record, const char *name, BytesField value);
void argument_subaccount(Argument *record, const char *name, const Account *account);
/* Gives the message, and frees the record. */
Bytes argument_finish(Argument *record, Arena *arena);

/* An account alone, or for an identifier what the ICP ledger's account_balance takes. */
Bytes account_argument(const Account *account, Arena *arena);
