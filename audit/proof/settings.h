/* The options of a run, checked. */
#pragma once

#include "audit/certificate/root_key.h"
#include "audit/model/profile.h"
#include "audit/model/progress.h"
#include "decoders/csv/mapping.h"

/* A night, and time for its export. */
#define DEFAULT_MAX_AGE (26 * HOUR)

/* What the user may say of each ledger. */
typedef struct {
    const Profile *profile;
    bool names_profile;
    TimeField window;
    uint64_t margin;
    AccountField minting_account;
    TimeField send_lifetime;
    uint64_t look_back;
    uint64_t max_age;
    TimeField max_idle;
} LedgerSettings;

typedef struct {
    Principal ledger;
    LedgerSettings settings;
    const char *name;    /* as the file has it */
    const char *archive; /* or NULL */
    const char *url;     /* or NULL */
} LedgerEntry;

/* The same, as the user wrote it. What is NULL is not given. */
typedef struct {
    const char *profile;
    const char *window;
    const char *margin;
    const char *minting_account;
    const char *send_lifetime;
    const char *look_back;
    const char *max_age;
    const char *max_idle;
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

/* Its format, and which keys it has. */
MUST_USE bool settings_check_document(const Node *document, Error *error);
/* From format 3 on it may, and the command line overrides all that it says. */
bool settings_may_have_options(const Node *document);
/* Reads all of a checked document but its options. What an entry leaves out comes from
 * `settings->defaults`. `typed` is what the command line gave. */
MUST_USE bool settings_read(const Node *document, const char *file, const LedgerTexts *typed,
                            Settings *settings, Error *error);
/* For a job on every ledger of the file, which must not pass over one. */
MUST_USE bool settings_check_archives(const Settings *settings, const char *file, Error *error);
/* A path that stands in `file`, and so starts from its folder. */
MUST_USE bool read_path(const Node *node, const char *file, const char **out, Error *error);
