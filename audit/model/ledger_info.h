/* ledger.json: what an exporter noted about the ledger. Nothing certifies it. */
#pragma once

#include "audit/model/transaction.h"

enum {
    LEDGER_INFO_FORMAT = 2
};

typedef struct {
    const char *path; /* NULL if the archive has no such file */
    bool has_canister;
    Principal canister;
    const char *symbol; /* or NULL */
    bool has_decimals;
    unsigned decimals;
    NatField fee;
    AccountField minting_account;
    bool states_minting_account; /* if only as null */
} LedgerInfo;

bool is_ledger_info(const Node *document);
/* The result borrows nothing from the document. */
MUST_USE bool ledger_info_read(const Node *document, const char *path, LedgerInfo *out,
                               Error *error);
/* Fills what `info` lacks from `other`. Fails if the two disagree on what a verdict could use. */
MUST_USE bool ledger_info_merge(LedgerInfo *info, const LedgerInfo *other, Error *error);
