#include "cli/export/export.h"
#include "cli/options.h"
#include "decoders/value/timestamp.h"

enum {
    DEFAULT_RETRIES = 7,
    MOST_RETRIES = 1000
};

static const Usage usage = {
    .name = EXPORTER,
    .synopsis = EXPORTER " LEDGER --out DIR",
    .summary = "Fetch a ledger's block log and its tip certificate, for icrc3-audit.",
    .description =
        "LEDGER is the ledger's canister id. Only anonymous queries are sent. Run again on the\n"
        "same folder, it resumes or extends the export. Nothing is saved unless it verifies.\n\n"
        "Exit codes: 0 saved, 2 bad usage or no usable answer, 3 verification failed.\n\n"
        "Example:\n"
        "  icrc3-export mxzaz-hqaaa-aaaar-qaada-cai --out export --since 2026-10-09",
    .operand = "LEDGER",
    .required = {OPTION_OUT},
    .optional = {OPTION_SINCE, OPTION_FROM, OPTION_URL, OPTION_ROOT_KEY, OPTION_RETRIES},
};

/* A date needs no zone here, since the export starts a day earlier anyway. */
static bool read_since(const char *text, TimeField *out, Error *error) {
    char midnight[32];
    if (strlen(text) == strlen("2026-10-09") && text[4] == '-') {
        snprintf(midnight, sizeof midnight, "%sT00:00:00Z", text);
        text = midnight;
    }
    out->state = FIELD_PRESENT;
    return (time_parse(bytes_of_text(text), &out->value, error) &&
            time_check_unit(out->value, error)) ||
           FAIL_AT(error, "--since");
}

static bool read_request(const Arguments *arguments, ExportRequest *out, Error *error) {
    const char *const *values = arguments->values;
    uint64_t retries = DEFAULT_RETRIES;
    Principal ledger;
    *out = (ExportRequest){
        .audit = {.ledger = arguments->operands.items[0], .root_key = values[OPTION_ROOT_KEY]},
        .folder = values[OPTION_OUT],
        .url = values[OPTION_URL] ? values[OPTION_URL] : "https://icp-api.io",
    };
    if (values[OPTION_FROM] && values[OPTION_SINCE])
        return FAIL(error, "give either --from or --since");
    if (!principal_parse(bytes_of_text(out->audit.ledger), &ledger, error) ||
        !arguments_number(arguments, OPTION_FROM, &out->from, error) ||
        !arguments_number(arguments, OPTION_RETRIES, &retries, error))
        return false;
    out->retries = (unsigned)min_size(retries, MOST_RETRIES);
    return !values[OPTION_SINCE] || read_since(values[OPTION_SINCE], &out->since, error);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf(EXPORTER " " ICRC3_AUDIT_VERSION "\n");
        return (int)finish_output(EXPORTER, EXIT_CLEAN);
    }
    Arguments arguments;
    ExportRequest request;
    Error error;
    ExitCode code = EXIT_BAD_INPUT;
    bool parsed = arguments_parse(&usage, argv + (argc > 0), &arguments, &error);
    if (parsed && arguments.wants_help) {
        usage_print(&usage, stdout);
        code = EXIT_CLEAN;
    } else if (parsed && read_request(&arguments, &request, &error)) {
        code = export_run(&request, &error);
    }
    if (code == EXIT_BAD_INPUT)
        complain(EXPORTER, error.message);
    if (!parsed)
        fprintf(stderr, "Usage: %s\nSee: " EXPORTER " --help\n", usage.synopsis);
    arguments_free(&arguments);
    return (int)finish_output(EXPORTER, code);
}
