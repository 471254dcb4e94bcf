/* Which block a record means, in the archive at hand. No certificate of the ICP ledger vouches for
 * a block's number, so there it goes by the block's hash. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/proof/ledgers.h"
#include "audit/settlement/record.h"

typedef struct {
    const Journal *journal;
    const Ledgers *ledgers;
    const Settings *settings;
    LIST(SettlementRecord *) records;
} RecordsToPlace;

/* Gives each record the id that its block has here. An archive of ICP whose blocks came without
 * numbers is proven in any case, so that its history then says whether anything gave them some. */
MUST_USE bool records_place(const RecordsToPlace *all, Error *error);
/* For new records: gives each that names a block of ICP that block's hash. */
MUST_USE bool records_add_hashes(const RecordsToPlace *all, Error *error);
