/* One export: the tip first, then the blocks up to it, then the proof, and only then the folder. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "audit/model/transaction.h"

#define EXPORTER "icrc3-export"

typedef struct {
    const char *const *values; /* of its options */
    const char *ledger;        /* its id, or a known ledger's symbol */
    const char *url;
    unsigned retries;
    uint64_t from;
    TimeField since;
} ExportRequest;

/* Unless it fails, what came of it has been printed. */
MUST_USE bool export_run(const ExportRequest *request, icrc3_outcome *outcome, Error *error);
