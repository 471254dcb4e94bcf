#include "cli/settle.h"

#include "audit/run.h"

#include <pwd.h>
#include <time.h>
#include <unistd.h>

uint64_t wall_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

static const char *user_name(char *fallback, size_t size) {
    const char *name = getenv("USER");
    const struct passwd *account = getpwuid(getuid());
    snprintf(fallback, size, "uid %u", (unsigned)getuid());
    return name && *name ? name : account ? account->pw_name : fallback;
}

static bool read_ruling(const Arguments *arguments, SettleRequest *request, Error *error) {
    const char *outcome = arguments->values[OPTION_OUTCOME];
    bool rules_out = arguments->values[OPTION_NOT_ORIGINAL];
    if (rules_out == (outcome != NULL) || (rules_out && arguments->values[OPTION_BLOCK]))
        return FAIL(error,
                    "give either --outcome succeeded, --outcome failed, or --not-original N");
    if (outcome && strcmp(outcome, "succeeded") != 0 && strcmp(outcome, "failed") != 0)
        return FAIL(error, "--outcome: expected succeeded or failed, found \"%s\"", outcome);
    request->ruling = !outcome                         ? RULING_NOT_ORIGINAL
                      : strcmp(outcome, "failed") == 0 ? RULING_FAILED
                                                       : RULING_SUCCEEDED;
    return arguments_number(arguments, rules_out ? OPTION_NOT_ORIGINAL : OPTION_BLOCK,
                            &request->block, error);
}

bool command_settle(const Arguments *arguments, const icrc3_options *options, Report *report,
                    Error *error) {
    const char *const *values = arguments->values;
    char fallback[32];
    SettleRequest request = {
        .intent = values[OPTION_INTENT],
        .block = NO_BLOCK,
        .result = values[OPTION_RESULT],
        .reason = values[OPTION_REASON],
        .by = values[OPTION_BY] ? values[OPTION_BY] : user_name(fallback, sizeof fallback),
        .now = wall_time(),
    };
    return read_ruling(arguments, &request, error) && run_settle(options, &request, report, error);
}
