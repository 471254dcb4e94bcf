/* The options of a run, checked. */
#pragma once

#include "audit/certificate/root_key.h"
#include "audit/model/profile.h"
#include "audit/model/progress.h"
#include "decoders/csv/mapping.h"

/* What the user may say of each ledger. */
typedef struct {
    const Profile *profile;
    bool names_profile;
    TimeField window;
    uint64_t margin;
    AccountField minting_account;
    TimeField send_lifetime;
    uint64_t look_back;
} LedgerSettings;

typedef struct {
    Principal ledger;
    LedgerSettings settings;
} LedgerEntry;

/* The same, as the user wrote it. What is NULL is not given. */
typedef struct {
    const char *profile;
    const char *window;
    const char *margin;
    const char *minting_account;
    const char *send_lifetime;
    const char *look_back;
} LedgerTexts;

typedef struct {
    RootKey root;
    bool has_ledger;
    Principal ledger;
    LedgerSettings defaults;
    LIST(LedgerEntry) entries; /* for single ledgers */
    Mapping mapping;
    bool uncertified;
    bool has_unique_memos;
    bool is_complete;
    unsigned threads;
    Progress progress;
} Settings;

MUST_USE bool ledger_settings_override(LedgerSettings *settings, const LedgerTexts *given,
                                       Error *error);

/* Reads the entries of a settings file. What one leaves out comes from `settings->defaults`. */
MUST_USE bool settings_read_file(Files *files, const char *path, Settings *settings, Error *error);
