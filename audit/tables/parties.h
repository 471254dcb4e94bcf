/* Some accounts, and all the accounts of some owners. */
#pragma once

#include "audit/proof/ledgers.h"
#include "decoders/csv/csv.h"

/* As the user names them. Zeroed, there are none. */
typedef struct {
    LIST(Account) accounts;
    LIST(Principal) owners;
    bool takes_other_chains; /* so a list may hold their addresses too */
    Paths on_other_chains;
} Parties;

static inline bool parties_name_anybody(const Parties *parties) {
    return parties->accounts.count || parties->owners.count || parties->on_other_chains.count;
}

void parties_add_name(Parties *parties, const AccountName *name);
/* The next run of the characters that accounts are written with, less a full stop after it. */
Bytes take_account_word(Bytes *text);
/* A title, a total or a remark is passed over only if no account is written in it. */
MUST_USE bool line_check_names_nobody(const CsvRow *line, Error *error);

/* Adds those of a table of `owner` or `account`, or of a plain list. */
MUST_USE bool parties_read(Files *files, const char *path, const Mapping *mapping, Parties *parties,
                           Error *error);
/* Refuses an identifier, unless one of the ledgers has them. */
MUST_USE bool parties_check(const Parties *parties, const Ledgers *ledgers, Error *error);

/* The same, as one ledger's blocks have them. */
typedef struct {
    RowSet accounts;
    RowSet owners;
} PartySet;

/* On a ledger that logs identifiers, an owner stands for its default account alone. */
PartySet party_set_of(const Parties *parties, const Rules *rules);

/* Adds to `set` those of `some` that `known` lacks. */
void party_set_add_others(PartySet *set, const PartySet *some, const PartySet *known);
void party_set_clear(PartySet *set);

static inline bool party_set_is_empty(const PartySet *set) {
    return !set->accounts.count && !set->owners.count;
}

/* Adds to both each account of the transaction that belongs to one of their owners. */
void parties_note_subaccounts(Parties *parties, PartySet *set, const Transaction *tx);

static inline bool party_set_has(const PartySet *set, const Account *account) {
    return (set->owners.count && !account->is_opaque &&
            row_set_find(&set->owners, &account->owner)) ||
           (set->accounts.count && row_set_find(&set->accounts, account));
}
