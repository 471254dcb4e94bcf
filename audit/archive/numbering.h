/* Ids for blocks that came without: by their links to numbered blocks, to block 0, or to the
 * certified tip. This only proposes ids. The chain check then proves them like any others. */
#pragma once

#include "audit/archive/proof.h"

/* Pages that nothing places are a problem of the proof, and are dropped from the archive. */
MUST_USE bool archive_number_pages(Archive *archive, unsigned threads, Proof *proof, Error *error);
