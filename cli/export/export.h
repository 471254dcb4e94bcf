/* One export: the tip first, then the blocks up to it, then the proof, and only then the folder. */
#pragma once

#include "audit/archive/transaction.h"
#include "audit/include/icrc3_audit.h"
#include "cli/exit.h"

#define EXPORTER "icrc3-export"

typedef struct {
    icrc3_options audit; /* the ledger and the root key */
    const char *folder;
    const char *url;
    unsigned retries;
    uint64_t from;
    TimeField since;
} ExportRequest;

/* With EXIT_BAD_INPUT, `error` says why. Otherwise the result has been printed. */
ExitCode export_run(const ExportRequest *request, Error *error);
