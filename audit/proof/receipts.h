/* Receipts: files that each prove one payment. */
#pragma once

#include "audit/proof/proof.h"

/* NULL if a receipt can be for this block. */
const char *why_it_is_no_payment(const Block *block);
/* Keeps each block of the page that a receipt is for. */
MUST_USE bool receipts_note_page(const Archive *archive, const Page *page, const Block *blocks,
                                 Error *error);
/* After the pass: adds a problem for each receipt that does not prove what its header says. */
void receipts_check(const Archive *archive, Proof *proof);
