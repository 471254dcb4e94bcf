/* What an auditor does with a company's period, besides comparing its books. */
#pragma once

#include "audit/procedures/earlier.h"
#include "audit/procedures/levels.h"
#include "audit/procedures/liabilities.h"
#include "audit/procedures/prices.h"
#include "audit/procedures/round_trips.h"
#include "audit/procedures/screening.h"

/* It may still be spent from one of the company's accounts at the period's end. */
typedef struct {
    const Ledger *ledger;
    const Allowance *allowance;
} LiveAllowance;

/* Zeroed, and then given its inputs. */
typedef struct {
    LIST(Levels) levels; /* one for each company, in their order */
    LIST(LiveAllowance) allowances;
    size_t without_allowances; /* ledgers whose archives lack block 0 */
    RoundTrips round_trips;
    Screening screening;
    uint64_t sample_size; /* 0 for none */
    Hits sample;
    Liabilities liabilities;
    Prices prices;
    Earlier earlier;
} Procedures;

/* Proves the company's ledger, and replays it for the company and for the procedures at once. */
MUST_USE bool procedures_replay(Procedures *procedures, Company *company, Ledger *ledger,
                                const Settings *settings, bool needs_tx_hashes, Error *error);
/* The companies are finished. */
MUST_USE bool procedures_finish(Procedures *procedures, const Company *companies, size_t count,
                                const Register *names, Error *error);
/* Rows of the liabilities that were not checked are the caller's to count. */
bool procedures_need_attention(const Procedures *procedures);
/* Something was asked for, or could matter, and has no answer. */
bool procedures_leave_work(const Procedures *procedures);
