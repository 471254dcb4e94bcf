/* Every option of both programs, and the parsing of a command line. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "decoders/base/list.h"

typedef enum {
    OPTION_NONE, /* ends a list */
    OPTION_JOURNAL,
    OPTION_HASH_TREE,
    OPTION_LEDGER,
    OPTION_ROOT_KEY,
    OPTION_PROFILE,
    OPTION_WINDOW,
    OPTION_MARGIN,
    OPTION_MINTING_ACCOUNT,
    OPTION_UNCERTIFIED,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_THREADS,
    OPTION_BLOCK,
    OPTION_OUT,
    OPTION_FROM,
    OPTION_SINCE,
    OPTION_URL,
    OPTION_RETRIES,
    OPTION_SETTLEMENTS,
    OPTION_RECORD,
    OPTION_COMPLETE,
    OPTION_INTENT,
    OPTION_REASON,
    OPTION_BY,
    OPTION_ARCHIVE,
    OPTION_OUTCOME,
    OPTION_RESULT,
    OPTION_NOT_ORIGINAL,
    OPTION_AT_BLOCK,
    OPTION_AT,
    OPTION_ACCOUNT,
    OPTION_STATEMENT_SINCE,
    OPTION_EXPECT,
    OPTION_UPDATE,
    OPTION_BUNDLE,
    OPTION_SETTINGS,
    OPTION_COUNT,
} Option;

/* What a command takes, and its help. */
typedef struct {
    const char *name;
    const char *synopsis;
    const char *summary;
    const char *description;
    const char *operand; /* what its operands are called; NULL if it has none */
    bool many_operands;
    bool operands_are_archives;
    Option required[6];
    Option optional[OPTION_COUNT];
} Usage;

/* Borrows from argv. */
typedef struct {
    const char *values[OPTION_COUNT]; /* NULL if not given; "" for a flag that was */
    LIST(const char *) operands;
    LIST(const char *) archives; /* given as operands, or by --archive */
    bool wants_help;
} Arguments;

MUST_USE bool arguments_parse(const Usage *usage, char *const *words, Arguments *out, Error *error);
/* False if memory ran out. */
MUST_USE bool arguments_add_operand(const Usage *usage, const char *word, Arguments *arguments);
/* Leaves `*out` as it is if the option was not given. */
MUST_USE bool arguments_number(const Arguments *arguments, Option option, uint64_t *out,
                               Error *error);
/* The options that the library takes. */
MUST_USE bool arguments_to_options(const Arguments *arguments, icrc3_options *out, Error *error);
void usage_print(const Usage *usage, FILE *stream);
const char *option_name(Option option);
void arguments_free(Arguments *arguments);
