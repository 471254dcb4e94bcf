/* What is asked of one command: its operands, and its options as the user wrote them. */
#pragma once

#include "audit/proof/period.h"
#include "audit/request/options.h"
#include "audit/tables/parties.h"

/* Zeroed but for `usage`, it is empty. It borrows its texts. */
typedef struct Request {
    const Usage *usage;
    const char *values[OPTION_COUNT]; /* NULL if not given; "" for a flag that was */
    Paths repeats[OPTION_COUNT];      /* every value of one that may be repeated */
    Paths operands;
    Paths archives; /* given as operands, or by --archive */
    Progress progress;
    bool is_case; /* so that its settings file cannot make it write */
    /* Once its settings file is read: that, and the request as it was before. Else NULL. */
    const Node *settings;
    const struct Request *typed;
} Request;

static inline const Request *request_as_typed(const Request *request) {
    return request->typed ? request->typed : request;
}

#define FOR_VALUES(value, request, option) FOR_EACH (value, (request)->repeats[option])

/* The option that the command has under this name, dashes and all. */
MUST_USE bool usage_find(const Usage *usage, Bytes name, Option *out, Error *error);

/* As it is typed: "icrc3-audit verify", or a program's name. */
const char *usage_invocation(const Usage *usage, Arena *arena);

/* `value` is NULL for a flag. */
MUST_USE bool request_set(Request *request, Option option, const char *value, Error *error);
void request_add_operand(Request *request, const char *operand);
/* What is missing is no fault while a settings file, not yet read, may give it. */
MUST_USE bool request_check_complete(const Request *request, Error *error);

/* These two leave `*out` as it is if the option was not given. */
MUST_USE bool request_number(const Request *request, Option option, uint64_t *out, Error *error);
/* A date alone is the start of that day in `zone`. */
MUST_USE bool request_time(const Request *request, Option option, const Zone *zone, TimeField *out,
                           Error *error);

/* From --since and --before. */
MUST_USE bool request_period(const Request *request, const Zone *zone, Period *out, Error *error);
/* Adds the accounts of one option, or with `are_owners` its principals. */
MUST_USE bool request_parties(const Request *request, Option option, bool are_owners,
                              const Register *names, Parties *out, Error *error);
/* Checks the options that are about ledgers, and reads the files that they name. The request has
 * been through request_with_settings. */
MUST_USE bool request_settings(const Request *request, Files *files, Settings *out, Error *error);

/* For a shell: the command line again, in a fixed order, less what cannot change the result. */
const char *request_command(const Request *request, Arena *arena);
/* Appends those of the listed options that were typed. */
void request_append_options(const Request *request, const Option *list, Buffer *command);
