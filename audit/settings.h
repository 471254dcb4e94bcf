/* The options of a run, checked. */
#pragma once

#include "audit/certificate/root_key.h"
#include "audit/include/icrc3_audit.h"
#include "audit/match/rules.h"

typedef struct {
    RootKey root;
    bool has_ledger;
    Principal ledger;
    const Profile *profile;
    TimeField window;
    uint64_t margin;
    AccountField minting_account;
    bool uncertified;
    unsigned threads;
} Settings;

MUST_USE bool settings_read(const icrc3_options *options, Settings *out, Error *error);
