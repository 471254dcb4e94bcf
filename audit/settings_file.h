/* A settings file: for each ledger, what the command line would say of one. */
#pragma once

#include "audit/settings.h"

/* It lives in the arena that it was read into. Zeroed, it names no ledger. */
typedef struct {
    struct {
        Principal ledger;
        LedgerSettings settings;
    } * items;
    size_t count;
} SettingsFile;

/* What an entry leaves out comes from `defaults`. */
MUST_USE bool settings_file_read(const char *path, const LedgerSettings *defaults, Arena *arena,
                                 SettingsFile *out, Error *error);
