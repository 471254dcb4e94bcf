/* Mainnet's best-known ledgers. known_ledgers.c gives the source of each value. */
#pragma once

#include "audit/certificate/root_key.h"
#include "audit/model/transaction.h"

typedef struct {
    const char *symbol;
    const char *id;
    unsigned decimals;
    const char *minter; /* whose default account is the minting account, or NULL */
    const char *profile;
    const char *other_name; /* by which people know it, or NULL */
} KnownLedger;

/* Each is NULL if there is no such ledger. On another network, the same id may be any canister, so
 * under its root key there is none. */
const KnownLedger *known_ledger_with_id(const RootKey *root, const Principal *id);
/* In any case of letters. */
const KnownLedger *known_ledger_with_symbol(const RootKey *root, Bytes symbol);

bool known_ledger_is_called(const KnownLedger *ledger, Bytes name);
Principal known_ledger_id(const KnownLedger *ledger);
AccountField known_ledger_minting_account(const KnownLedger *ledger);

/* A canister id, or the symbol of a known ledger. */
MUST_USE bool ledger_name_parse(const RootKey *root, Bytes name, Principal *out, Error *error);
