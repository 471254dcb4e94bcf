/* The least of an archive that still gives the same verdicts and findings. */
#pragma once

#include "audit/payments/reconciliation.h"

typedef struct {
    const Reconciliation *calls; /* may be NULL with `whole` */
    const Settings *settings;
    bool whole; /* nothing is cut */
} EvidenceFor;

/* Writes that part of one ledger's archive to a new folder. An archive that failed verification is
 * copied as it is. */
bool evidence_write(const Ledger *ledger, const EvidenceFor *claims, const char *folder,
                    Error *error);
