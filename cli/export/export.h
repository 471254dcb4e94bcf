/* One export: the tip first, then the blocks up to it, then the proof, and only then the folder. */
#pragma once

#include "audit/certificate/root_key.h"
#include "audit/include/icrc3_audit.h"
#include "audit/model/transaction.h"

#define EXPORTER "icrc3-export"

typedef struct {
    const char *speaker; /* what its complaints start with */
    const char *label;   /* and the rest of what it prints; empty if it is the only export */
    const RootKey *root;
    Principal ledger;
    const char *folder;
    const char *balances; /* the list of accounts, or NULL */
    const char *url;
    unsigned retries;
    uint64_t from;
    TimeField since;
    bool is_json; /* so what came of it is one line of that */
} ExportRequest;

/* After replica_setup. Unless it fails, what came of it has been printed. */
MUST_USE bool export_run(const ExportRequest *request, icrc3_outcome *outcome, Error *error);
