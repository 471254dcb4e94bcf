/* The options of a run, checked. */
#pragma once

#include "audit/archive/progress.h"
#include "audit/certificate/root_key.h"
#include "audit/include/icrc3_audit.h"
#include "audit/match/rules.h"

/* What the user may say of each ledger. */
typedef struct {
    const Profile *profile;
    TimeField window;
    uint64_t margin;
    AccountField minting_account;
} LedgerSettings;

typedef struct {
    RootKey root;
    bool has_ledger;
    Principal ledger;
    LedgerSettings defaults;
    const char *file; /* borrowed: settings for single ledgers, or NULL */
    bool uncertified;
    unsigned threads;
    Progress progress;
} Settings;

MUST_USE bool settings_read(const icrc3_options *options, Settings *out, Error *error);
/* Takes each of the four that the options give. */
MUST_USE bool ledger_settings_override(LedgerSettings *settings, const icrc3_options *options,
                                       Error *error);
