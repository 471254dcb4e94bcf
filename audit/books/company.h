/* One company's period on one ledger: its accounts rolled forward, and held against its books. */
#pragma once

#include "audit/balances/replay.h"
#include "audit/proof/period.h"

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
    bool is_listed[2]; /* among the opening balances, and among the closing ones */
} RollRow;

typedef enum {
    DIFFERENCE_AMOUNT,
    DIFFERENCE_UNLISTED, /* the ledger has funds there, and the books lack it */
    DIFFERENCE_FOREIGN,  /* the books have funds there, and it is not the company's */
} DifferenceKind;

typedef struct {
    const Ledger *ledger;
    Figure figure;
    DifferenceKind kind;
    Account account;
    Nat expected;
    SignedNat actual;
} Difference;

typedef LIST(Difference) Differences;

/* Made by company_start. */
typedef struct {
    const Ledger *ledger;
    Period period;
    PartySet accounts;
    const BalanceClaims *opening; /* of all ledgers */
    Replay replay;
    bool has_ended;
    bool assumes_opening; /* since the archive lacks block 0 */
    uint64_t unknown_collectors;
    RowSet rows;                 /* of RollRow; sorted, once it is finished */
    Amount totals[FIGURE_COUNT]; /* without what the company sent to itself */
    Amount internal;
    bool adds_up; /* in every row, opening + received - sent - fees = closing */
} Company;

void company_start(Company *company, const Ledger *ledger, Period period, const Parties *parties,
                   const BalanceClaims *opening, Findings *findings);
/* A BlockConsumer's `take`. */
bool company_take(void *context, const Block *block, ChainPlace place, Error *error);
/* Fails unless the verified archive covers the period. `closing` may be empty. */
MUST_USE bool company_finish(Company *company, const BalanceClaims *closing,
                             Differences *differences, Error *error);

static inline const RollRow *company_rows(const Company *company) {
    return company->rows.rows;
}
const char *figure_name(Figure figure);
const char *difference_kind_name(DifferenceKind kind);
