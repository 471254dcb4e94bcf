/* Every option of all programs. The one table serves the command line, its help, corpus cases,
 * bundles and the library. */
#pragma once

#include "decoders/base/base.h"

typedef enum {
    OPTION_NONE, /* ends a list */
#define OPTION(constant, ...) OPTION_##constant,
#include "audit/request/options.def"
#undef OPTION
    OPTION_COUNT,
} Option;

typedef struct {
    const char *name;
    const char *value; /* what its value is called; NULL for a flag */
    const char *help;
    const char *role;      /* if it names an input file: what reports call that */
    const char *in_bundle; /* the name of that file's copy; without a dot, it keeps its ending */
    bool is_repeatable;
    bool is_for_cases;  /* a corpus case may give it */
    bool is_incidental; /* it cannot change a result */
} OptionInfo;

extern const OptionInfo option_table[OPTION_COUNT];

/* What a command takes, and its help. */
typedef struct {
    const char *name;
    const struct View *own_view; /* of a program of its own; NULL for a command of icrc3-audit */
    const char *synopsis;
    const char *summary;
    const char *description;
    const char *operand; /* what its operands are called; NULL if it has none */
    bool many_operands;
    bool operands_are_archives;
    Option required[6];
    Option optional[OPTION_COUNT];
} Usage;

#define TABLE_OPTIONS OPTION_COLUMN, OPTION_SET, OPTION_TIME_ZONE, OPTION_DATE_ORDER
#define JOURNAL_OPTIONS                                                                            \
    TABLE_OPTIONS, OPTION_PATTERN, OPTION_MEANS, OPTION_COMPLETE, OPTION_UNIQUE_MEMOS,             \
        OPTION_SEND_LIFETIME, OPTION_LOOKBACK
#define REPORT_OPTIONS OPTION_FORMAT, OPTION_OUTPUT, OPTION_ALL
#define ARCHIVE_OPTIONS                                                                            \
    OPTION_PROFILE, OPTION_SETTINGS, OPTION_ROOT_KEY, OPTION_LEDGER, OPTION_WINDOW, OPTION_MARGIN, \
        OPTION_MINTING_ACCOUNT, OPTION_REGISTER, OPTION_UNCERTIFIED, OPTION_THREADS,               \
        REPORT_OPTIONS
