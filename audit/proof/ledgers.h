/* The ledgers of a run. Archives of one ledger that are given together are one archive. */
#pragma once

#include "audit/proof/known_ledgers.h"
#include "audit/proof/proof.h"

typedef struct {
    bool has_canister;
    Principal canister;
    const char *title; /* for a report that has two archives of one ledger; else NULL */
    Archive archive;
    Rules rules;
    bool minting_account_was_given; /* by the user, not by ledger.json */
    const KnownLedger *known;       /* NULL unless mainnet certifies that it is this one */
    const KnownLedger *namesake;    /* another ledger of mainnet, whose symbol it gives itself */
    Landmark landmark;              /* for its proof */

    Proof proof;
} Ledger;

/* Zeroed but for the store's files, it is empty. */
typedef struct {
    Ledger *items;
    size_t count;
    size_t capacity;
    ArchiveStore store;
    RootKey root;
} Ledgers;

/* Takes the quick look at each archive, and sorts them by ledger. */
MUST_USE bool ledgers_open(const Paths *paths, const Settings *settings, Ledgers *ledgers,
                           Error *error);
/* The same, but each archive is an entry of its own, in the order given. */
MUST_USE bool ledgers_open_apart(const Paths *paths, const Settings *settings, Ledgers *ledgers,
                                 Error *error);
/* Puts the archive of one ledger in the place of `ledger`, which is among `ledgers`. With no
 * `path`, it is a ledger without blocks or tips. */
MUST_USE bool ledger_open(const char *path, const Principal *canister, const Settings *settings,
                          Ledgers *ledgers, Ledger *ledger, Error *error);
/* The first that has it, in any case of letters, or NULL. */
const Ledger *ledgers_with_symbol(const Ledgers *ledgers, Bytes symbol);
/* A canister id, the symbol of exactly one of the ledgers, or that of a known ledger. */
MUST_USE bool ledgers_name(const Ledgers *ledgers, Bytes name, Principal *out, Error *error);
/* Fails, and says what to do, if they are not known. `ledger` may be NULL. */
MUST_USE bool ledger_decimals(const Ledger *ledger, unsigned *out, Error *error);
/* NULL if there is no archive of this canister. */
Ledger *ledgers_find(const Ledgers *ledgers, const Principal *canister);
MUST_USE bool ledger_prove(Ledger *ledger, const Settings *settings, const BlockConsumer *consumer,
                           Error *error);
/* Whether its certified index would fix the ids without block 0. */
bool ledger_index_suffices(const Ledger *ledger);
/* Whether any archive failed verification. */
bool ledgers_have_problems(const Ledgers *ledgers);

/* Writing a ledger's archive in our own form, while it is being proven. */
typedef struct {
    uint64_t first_id;
    uint64_t count;
} Packed;

/* Proves the ledger, and writes its blocks from `from` on, or with NO_BLOCK all, into a folder that
 * exists. If the proof fails, the folder is left unfinished. */
MUST_USE bool ledger_pack(Ledger *ledger, const Settings *settings, const char *folder,
                          uint64_t from, Packed *packed, Error *error);

/* Proves the ledger, and writes a receipt for the block that `out->id` names, or else `hash`. It
 * ends at the first block that a tip of the archive, or one of `earlier`, certifies. If the proof
 * fails, nothing is written. */
MUST_USE bool ledger_write_receipt(Ledger *ledger, const Settings *settings, const Archive *earlier,
                                   const Hash *hash, FILE *stream, ReceiptFile *out, Error *error);
