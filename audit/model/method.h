/* The methods whose blocks are known. Each is one entry of a table, which maps its argument to the
 * transactions that it leaves. */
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
    PARAMETER_NUMERIC_MEMO,
    PARAMETER_MEMO_NUMBER, /* a journal's way to write either that, or 8 bytes in either order */
    PARAMETER_REASON,      /* of a controller's mint or burn */
    /* Each of these four is required, and becomes the memo of a withdrawal. */
    PARAMETER_CANISTER,
    PARAMETER_BITCOIN_ADDRESS,
    PARAMETER_ETHEREUM_ADDRESS,
    PARAMETER_TOKEN_ADDRESS,
    PARAMETER_LEDGER,   /* the token's */
    PARAMETER_UNLOGGED, /* it is in no block of that ledger */
} ParameterKind;

/* A field of the argument, and the field of the transaction that it becomes. */
typedef struct {
    const char *name;
    ParameterKind kind;
    size_t offset;       /* in a Transaction */
    const char *wrapper; /* the one field of a record that may hold it, or NULL */
} Parameter;

enum {
    MOST_METHODS = 16,
    MOST_PARAMETERS = 10
};

typedef enum {
    ARGUMENT_RECORD,
    ARGUMENT_PROTOBUF, /* as bytes; a journal may give the record instead */
    ARGUMENT_BATCH,    /* a list of records, each of which leaves a transaction of its own */
} ArgumentForm;

/* How settlement logs know a call. It is fixed by the release that first read the method's name. */
typedef enum {
    KNOWN_AS_UNMAPPED, /* by its argument as written, whether or not that can be read */
    KNOWN_AS_WRITTEN,  /* the same, if it can be */
    KNOWN_BY_FIELDS,
} KnownBy;

/* What can give back the tokens of a call that executed. */
typedef enum {
    UNDONE_BY_NOTHING,
    UNDONE_BY_MINTER, /* which also makes the burn, as its spender */
    UNDONE_BY_CYCLES_REFUND,
    UNDONE_BY_CREATION_REFUND,
} UndoneBy;

/* For `caller_is`: the caller is a controller, and no party. */
#define NO_PARTY PARTY_COUNT

typedef struct {
    const char *name;
    Operation operation;
    Party caller_is;
    Parameter parameters[MOST_PARAMETERS + 1]; /* up to one without a name */
    const char *profile; /* unless NULL, its name means nothing on a ledger with another */
    const char *coin;    /* unless NULL, the symbol of a chain-key token must have this in it */
    ArgumentForm form;
    KnownBy known_by;
    UndoneBy undone_by;
    bool is_of_icrc2;
    bool burns_gas;            /* first, on another ledger, in an amount that the minter chooses */
    bool may_await;            /* before its block, so an envelope's expiry does not bound that */
    bool errors_prove_nothing; /* so no answer is a refusal */
} Method;

/* Up to one without a name. */
extern const Method methods[MOST_METHODS + 1];

/* NULL for any other name. `profile` is the ledger's, or NULL if that is not known. */
const Method *method_find(const char *name, const char *profile);
/* The column of a table that gives it, which may not be its name. */
const char *parameter_column(const Parameter *parameter);
bool method_takes(const Method *method, const char *parameter);
bool method_takes_identifiers(const Method *method);
/* As a table has it. NULL if the caller has no account in it. */
const char *method_subaccount_name(const Method *method);
