/* One typed value in a report. Each format decides how a type is written; no view does. */
#pragma once

#include "audit/proof/ledgers.h"
#include "decoders/value/amount.h"

/* Colour only ever repeats what the words say. The gravest comes last. */
typedef enum {
    TONE_NONE,
    TONE_GOOD,
    TONE_NEUTRAL,
    TONE_WAIT,
    TONE_BAD
} Tone;

typedef enum {
    CELL_EMPTY,
    CELL_UNREADABLE,
    CELL_TEXT,
    CELL_STATE,   /* text: a word that has a tone */
    CELL_CODE,    /* text: a hash, an id or a path */
    CELL_COMMAND, /* text: for a shell, so it is never broken */
    CELL_NUMBER,
    CELL_TIME,    /* number: people see it to the second */
    CELL_STAMP,   /* number: a time that everyone sees exactly */
    CELL_AMOUNT,  /* people see it in tokens, and sheets in base units */
    CELL_TOKENS,  /* amount: in tokens without the symbol, if the decimals are known */
    CELL_SUMMAND, /* the same, signed, and a number to a spreadsheet even if that loses digits */
    CELL_ACCOUNT,
    CELL_MEMO,
    CELL_SHARE,     /* a fraction of a whole */
    CELL_SIGNATURE, /* room for a name and a date, by hand */
} CellKind;

/* How an amount follows from others in its table. A workbook makes a formula of it. */
typedef enum {
    DERIVED_NOT,
    DERIVED_DIFFERENCE, /* the last column but one before it, less the last */
    DERIVED_SUBTOTAL,   /* of the `summed_rows` above it */
    DERIVED_TOTAL,      /* of all above it, but for subtotals */
} Derivation;

/* It borrows what it points to. */
typedef struct {
    CellKind kind;
    Tone tone;
    const LedgerInfo *token; /* of an amount; NULL if it is not known */
    const char *name;        /* of an account, by the register; or NULL */
    const char *link;        /* an entry's state has its name in a page; a cell leads there */
    bool is_money;           /* an amount in a currency, which has no base units */
    Derivation derived;
    uint32_t summed_rows;
    union {
        const char *text;
        uint64_t number;
        SignedNat amount;
        Account account;
        Bytes memo;
        double share;
    };
} Cell;

/* Each gives an empty cell for what is NULL, absent or NO_BLOCK. */
Cell cell_text(const char *text);
Cell cell_code(const char *text);
Cell cell_state(const char *word, Tone tone);
Cell cell_number(uint64_t number);
Cell cell_time(TimeField time);
Cell cell_stamp(TimeField time);
Cell cell_amount(SignedNat amount, const LedgerInfo *token);
Cell cell_nat(NatField amount, const LedgerInfo *token);
Cell cell_account(const AccountField *account);
Cell cell_memo(BytesField memo);

/* Its number, or else its hash. `history` may be NULL. */
Cell cell_block(const History *history, uint64_t id, Arena *arena);

/* The same amount as CELL_TOKENS, or as CELL_SUMMAND. */
Cell cell_in_tokens(Cell amount);
Cell cell_to_sum(Cell amount);
/* Its canister id; and its symbol, or else that id. */
Cell cell_ledger(const Ledger *ledger, Arena *arena);
Cell cell_token(const Ledger *ledger);

/* The text may hold anything; a writer must escape it. */
const char *cell_for_people(Cell cell, Arena *arena);
const char *cell_for_sheets(Cell cell, Arena *arena);
