/* state.json: what icrc3-probe saw of a ledger, beside its blocks. Nothing certifies it. */
#pragma once

#include "audit/archive/archive.h"
#include "decoders/json/json.h"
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
    /* The tip that it belongs to, which is that of the archive beside it. */
    uint64_t log_length;
    Hash tip_hash; /* unless the log is empty */

    const char *name;
    const char *symbol;
    NatField decimals;
    NatField fee;
    NatField memo_limit; /* in bytes */
    TimeField window;    /* a duration */
    LIST(MetadataEntry) metadata;
    LIST(const char *) standards; /* their names, such as "ICRC-2" */
    LIST(ArchiveCanister) archives;
    LIST(Principal) controllers;
    LIST(ProbeCheck) checks;
    Hash module_hash;
    AccountField minting_account;
    Principal ledger;

    bool has_minting_account; /* it was asked for, and may still be absent */
    bool has_metadata;
    bool has_standards;
    bool has_archives;
    bool has_module_hash;
    bool has_controllers;
    bool ran_canaries;
} LedgerState;

const char *probe_result_name(ProbeCheckResult result);

/* `json` is a whole file. The result borrows from it. */
MUST_USE bool ledger_state_read(Bytes json, LedgerState *out, Error *error);
/* Under the key "checks", as the file and the probe's report both have them. */
void probe_checks_write(JsonWriter *json, const LedgerState *state);
/* Writes `folder`/state.json, whole or not at all. */
MUST_USE bool ledger_state_write(const char *folder, const LedgerState *state, Error *error);
