/* What several views show. */
#pragma once

#include "audit/commands/commands.h"
#include "audit/wording/verdict.h"
#include "reports/model/presenter.h"

/* Its canister id and its symbol. */
const char *ledger_in_words(const Ledger *ledger);
void present_problems(Presenter *out, const Problems *problems, const Problems *warnings);

/* The steps from the root key to the blocks, and what the certificate says. Each of the last three
 * is NULL if it was not established. */
void present_chain(Presenter *out, const Settings *settings, const Problems *problems,
                   const Certificate *certificate, const Tip *tip, const char *blocks);

/* What the proofs that follow mean. */
void present_proof_in_words(const Result *result, Presenter *out);
/* Of the ledgers and the settlement log. */
void present_canister(Presenter *out, const CertifiedCanister *canister);
void present_proofs(const Result *result, Presenter *out);

void present_findings(Presenter *out, const Result *result);

/* Field by field, and where `lookalike` is not NULL and differs, with what that has. */
void present_transaction(Presenter *out, const Transaction *tx, const Lookalike *lookalike,
                         const Ledger *archive);

const char *settlement_in_words(const SettlementRecord *record, Arena *arena);
