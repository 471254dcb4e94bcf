/* Receipts: files that each prove one payment. */
#pragma once

#include "audit/proof/ledgers.h"

/* Keeps each block of the page that a receipt is for. */
MUST_USE bool receipts_note_page(const Archive *archive, const Page *page, const Block *blocks,
                                 Error *error);
/* After the pass: adds a problem for each receipt that does not prove what its header says. */
void receipts_check(const Archive *archive, Proof *proof);

/* Proves the ledger, and writes a receipt for the block that `out->id` names, or else `hash`. It
 * ends at the first block that a tip of the archive, or one of `earlier`, certifies. If the proof
 * fails, nothing is written. */
MUST_USE bool ledger_write_receipt(Ledger *ledger, const Settings *settings, const Archive *earlier,
                                   const Hash *hash, FILE *stream, ReceiptFile *out, Error *error);
