/* One company's period on one ledger: its accounts rolled forward, and held against its books. */
#pragma once

#include "audit/balances/replay.h"
#include "audit/proof/period.h"
#include "audit/tables/rounding.h"

typedef enum {
    FIGURE_OPENING,
    FIGURE_RECEIVED,
    FIGURE_SENT,
    FIGURE_FEES,
    FIGURE_CLOSING,
    FIGURE_COUNT
} Figure;

typedef struct {
    Account account;
    Amount figures[FIGURE_COUNT];
    /* The line that it counts in, among the opening balances and the closing ones; or NULL. */
    const BalanceClaim *listed[2];
} RollRow;

typedef enum {
    DIFFERENCE_AMOUNT,
    DIFFERENCE_UNLISTED, /* the ledger has funds there, and the books lack it */
    DIFFERENCE_FOREIGN,  /* the books list it, and it is not known to be the company's */
} DifferenceKind;

typedef struct {
    const Ledger *ledger;
    Figure figure;
    DifferenceKind kind;
    Account account;
    SignedNat expected;
    SignedNat actual;
    bool lacks_actual; /* of a foreign account, without block 0 */
    ClaimScope scope;  /* `account` is set only for CLAIM_OF_ACCOUNT */
    const AccountName *name;
} Difference;

typedef LIST(Difference) Differences;

/* The accounts that the books list, and that are not the company's. They are replayed apart, so
 * that they add nothing to its movements or findings. */
typedef struct {
    PartySet accounts;
    Replay replay;
    Findings findings;
    RowSet rows; /* of RollRow */
} Outsiders;

/* How far outside the period a movement still bears on it: for cut-off, and for round trips. */
#define FRINGE_TIME (7 * DAY)

/* The days on one side of the period. */
typedef struct {
    Movements movements; /* in the order of the log, and without balances */
    bool is_covered;     /* the archive has all those days, and the effect of each block in them */
    bool has_unknown_effect;
} Fringe;

/* Made by company_start. */
typedef struct {
    const Ledger *ledger;
    Period period;
    PartySet accounts;
    const BalanceClaims *opening; /* of all ledgers */
    Replay replay;
    Outsiders outsiders;
    RowSet seen; /* of Account: those of its own that some proven block names, at any time */
    Fringe before;
    Fringe after;
    bool has_a_block;
    bool has_ended;
    bool is_past_fringe;
    bool assumes_opening;                  /* since the archive lacks block 0 */
    const BalanceClaim *undivided_opening; /* one that cannot be assumed, since it is a sum */
    Rounding rounding;                     /* of the trial balances; set it after the start */
    uint64_t unknown_collectors;
    RowSet rows;                 /* of RollRow; sorted, once it is finished */
    Amount totals[FIGURE_COUNT]; /* without what the company sent to itself */
    Amount internal;
    bool adds_up; /* in every row, opening + received - sent - fees = closing */
} Company;

void company_start(Company *company, const Ledger *ledger, Period period, const Parties *parties,
                   const BalanceClaims *opening, Findings *findings);
/* Between the start and the first block: first each account that is found to belong to one of its
 * owners, and then trial_balance_expect. */
void company_include(Company *company, const Account *account);
/* A BlockConsumer's `take`. */
bool company_take(void *context, const Block *block, ChainPlace place, Error *error);
/* Fails unless the verified archive covers the period. `closing` may be empty. */
MUST_USE bool company_finish(Company *company, const BalanceClaims *closing,
                             Differences *differences, Error *error);

/* Of the block that was last taken. */
static inline bool company_is_in_period(const Company *company) {
    return company->replay.books->statement.has_started && !company->has_ended;
}

static inline const Movements *company_movements(const Company *company) {
    return &company->replay.books->statement.movements;
}

static inline const RollRow *company_rows(const Company *company) {
    return company->rows.rows;
}
const char *figure_name(Figure figure);
const char *difference_kind_name(DifferenceKind kind);
