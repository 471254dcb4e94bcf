/* The least of an archive that still gives a report's verdicts. */
#pragma once

#include "audit/report.h"

/* Writes that part of one ledger's archive to a new folder; with `whole`, all of it. An archive
 * that failed verification is copied as it is. */
MUST_USE bool evidence_write(const Report *report, const Ledger *ledger,
                             const icrc3_options *options, bool whole, const char *folder,
                             Error *error);
