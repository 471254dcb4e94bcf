/* The ledger methods whose block is known. Each is one row of a table. */
#pragma once

#include "audit/model/transaction.h"

typedef enum {
    PARAMETER_ACCOUNT,    /* required */
    PARAMETER_SUBACCOUNT, /* of the caller's own account */
    PARAMETER_AMOUNT,     /* required */
    PARAMETER_NAT,
    PARAMETER_TIME,
    PARAMETER_MEMO,
    PARAMETER_MEMO_TEXT,  /* a journal's other way to write the memo */
    PARAMETER_IDENTIFIER, /* required: an account, or the bytes of its identifier */
    PARAMETER_ICP_MEMO,
    PARAMETER_MEMO_NUMBER, /* a journal's way to write either that, or 8 bytes in either order */
} ParameterKind;

/* A field of the argument, and the field of the transaction that it becomes. */
typedef struct {
    const char *name;
    ParameterKind kind;
    size_t offset;       /* in a Transaction */
    const char *wrapper; /* the one field of a record that may hold it, or NULL */
} Parameter;

enum {
    MOST_METHODS = 8,
    MOST_PARAMETERS = 10
};

typedef struct {
    const char *name;
    int standard; /* the number of the ICRC that defines it, or 0 */
    Operation operation;
    Party caller_is;
    Parameter parameters[MOST_PARAMETERS + 1]; /* up to one without a name */
    const char *profile; /* unless NULL, its name means nothing on a ledger with another */
} Method;

/* Up to one without a name. */
extern const Method methods[MOST_METHODS + 1];

/* NULL for any other name. `profile` is the ledger's, or NULL if that is not known. */
const Method *method_find(const char *name, const char *profile);
/* "a, b or c": those of every ledger. */
const char *method_names(void);
bool method_takes(const Method *method, const char *parameter);
const char *method_subaccount_name(const Method *method);
