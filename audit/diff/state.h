/* state.json: what icrc3-probe saw of a ledger, beside its blocks. Nothing certifies it. */
#pragma once

#include "audit/archive/archive.h"
#include "decoders/value/timestamp.h"

enum {
    LEDGER_STATE_FORMAT = 1
};

typedef enum {
    PROBE_PASSED,
    PROBE_FAILED,
    PROBE_SKIPPED,
} ProbeCheckResult;

typedef struct {
    const char *name; /* the same in every run, so that two runs can be compared */
    ProbeCheckResult result;
    const char *reason; /* or NULL */
} ProbeCheck;

/* An entry of icrc1_metadata. */
typedef struct {
    const char *key;
    const char *type;  /* "Nat", "Int", "Text" or "Blob" */
    const char *value; /* decimal, the text itself, or hex */
} MetadataEntry;

/* One of the ledger's archive canisters. */
typedef struct {
    Principal canister;
    IdRange blocks;
} ArchiveCanister;

/* What was not measured is NULL, absent, or has its flag unset; the file has null for it. */
typedef struct {
    Principal ledger;
    /* The tip that it belongs to, which is that of the archive beside it. */
    uint64_t log_length;
    Hash tip_hash; /* unless the log is empty */

    const char *name;
    const char *symbol;
    NatField decimals;
    NatField fee;
    bool has_minting_account; /* it was asked for, and may still be absent */
    AccountField minting_account;
    bool has_metadata;
    LIST(MetadataEntry) metadata;
    bool has_standards;
    LIST(const char *) standards; /* their names, such as "ICRC-2" */
    bool has_archives;
    LIST(ArchiveCanister) archives;
    bool has_module_hash;
    Hash module_hash;
    bool has_controllers;
    LIST(Principal) controllers;
    NatField memo_limit; /* in bytes */
    TimeField window;    /* a duration */

    bool ran_canaries;
    LIST(ProbeCheck) checks;
} LedgerState;

const char *probe_result_name(ProbeCheckResult result);

/* `json` is a whole file. The result borrows from it. */
MUST_USE bool ledger_state_read(Bytes json, LedgerState *out, Error *error);
/* Writes `folder`/state.json, whole or not at all. */
MUST_USE bool ledger_state_write(const char *folder, const LedgerState *state, Error *error);
