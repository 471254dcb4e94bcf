#include "cli/commands.h"

#include "audit/run.h"
#include "cli/settle.h"
#include "cli/usages.h"

static bool verify(const Arguments *arguments, const icrc3_options *options, Report *report,
                   Error *error) {
    (void)arguments;
    return run_verify(options, report, error);
}

static bool reconcile(const Arguments *arguments, const icrc3_options *options, Report *report,
                      Error *error) {
    bool records = arguments->values[OPTION_RECORD];
    if (records && !options->settlements)
        return FAIL(error, "--record needs --settlements FILE");
    return run_reconcile(options, records ? time_field(wall_time()) : (TimeField){0}, report,
                         error);
}

static bool certificate(const Arguments *arguments, const icrc3_options *options, Report *report,
                        Error *error) {
    return run_certificate(options, arguments->operands.items[0],
                           arguments->values[OPTION_HASH_TREE], report, error);
}

static bool show(const Arguments *arguments, const icrc3_options *options, Report *report,
                 Error *error) {
    uint64_t id = 0;
    return arguments_number(arguments, OPTION_BLOCK, &id, error) &&
           run_show(options, id, report, error);
}

static bool pack(const Arguments *arguments, const icrc3_options *options, Report *report,
                 Error *error) {
    uint64_t from = NO_BLOCK;
    return arguments_number(arguments, OPTION_FROM, &from, error) &&
           run_pack(options, arguments->values[OPTION_OUT], from, report, error);
}

static bool balances(const Arguments *arguments, const icrc3_options *options, Report *report,
                     Error *error) {
    const char *const *values = arguments->values;
    BalancesRequest request = {NO_BLOCK, values[OPTION_AT], values[OPTION_ACCOUNT],
                               values[OPTION_STATEMENT_SINCE], values[OPTION_EXPECT]};
    return arguments_number(arguments, OPTION_AT_BLOCK, &request.at_block, error) &&
           run_balances(options, &request, report, error);
}

static bool diff(const Arguments *arguments, const icrc3_options *options, Report *report,
                 Error *error) {
    (void)arguments;
    return run_diff(options, report, error);
}

static bool corpus(const Arguments *arguments, const icrc3_options *options, Report *report,
                   Error *error) {
    return run_corpus(options, arguments->operands.items[0], arguments->values[OPTION_UPDATE],
                      report, error);
}

const Command commands[] = {
    {&reconcile_usage, reconcile, .has_no_checks = false},
    {&verify_usage, verify, .has_no_checks = false},
    {&certificate_usage, certificate, .has_no_checks = false},
    {&show_usage, show, .has_no_checks = true},
    {&pack_usage, pack, .has_no_checks = true},
    {&settle_usage, command_settle, .has_no_checks = true},
    {&balances_usage, balances, .has_no_checks = false},
    {&diff_usage, diff, .has_no_checks = false},
    {&corpus_usage, corpus, .has_no_checks = false},
    {0},
};
