#include "audit/proof/known_ledgers.h"
#include "audit/request/stored_options.h"
#include "cli/export/fleet.h"
#include "cli/network/replica.h"
#include "cli/program.h"

enum {
    MOST_RETRIES = 1000
};

static const Usage usage = {
    .name = EXPORTER,
    .synopsis = EXPORTER " (LEDGER --out DIR | [LEDGER] --settings FILE)",
    .summary = "Fetch a ledger's block log and its tip certificate, for icrc3-audit.",
    .description =
        "LEDGER is a canister id, or ICP, ckBTC, ckETH, ckUSDC, ckUSDT or cycles. Only anonymous\n"
        "requests are sent. Run again on the same folder, it resumes or extends the export; any\n"
        "other folder must be new or empty. Nothing is saved unless it verifies. With\n"
        "--settings and no LEDGER, all the ledgers in that file are exported at once.\n\n"
        "Exit codes: 0 saved, 2 bad usage or no usable answer, 3 verification failed.\n\n"
        "Example:\n"
        "  icrc3-export ckBTC --out export --since 2026-10-09",
    .operand = "LEDGER",
    .required = {OPTION_OUT},
    .optional = {OPTION_SETTINGS, OPTION_SINCE, OPTION_TIME_ZONE, OPTION_FROM, OPTION_BALANCES,
                 OPTION_URL, OPTION_ROOT_KEY, OPTION_RETRIES, OPTION_EXPORT_FORMAT},
};

/* What all the ledgers share. */
static bool read_request(const Request *request, const Settings *settings, ExportRequest *out,
                         Error *error) {
    const char *const *values = request->values;
    uint64_t retries = 0;
    *out = (ExportRequest){EXPORTER,
                           "",
                           &settings->root,
                           .folder = values[OPTION_OUT],
                           .balances = values[OPTION_BALANCES],
                           .url = values[OPTION_URL] ? values[OPTION_URL] : "https://icp-api.io"};
    /* That of a settings file is for the reports. */
    const char *format = request_as_typed(request)->values[OPTION_EXPORT_FORMAT];
    out->is_json = format && strcmp(format, "json") == 0;
    if (format && !out->is_json && strcmp(format, "text") != 0)
        return FAIL(error, "unknown format \"%s\"; expected text or json", format);
    if (values[OPTION_FROM] && values[OPTION_SINCE])
        return FAIL(error, "give either --from or --since");
    if (!request_number(request, OPTION_FROM, &out->from, error) ||
        !request_number(request, OPTION_RETRIES, &retries, error))
        return false;
    out->retries = values[OPTION_RETRIES] ? (unsigned)min_u64(retries, MOST_RETRIES) : KEEP_TRYING;
    return request_time(request, OPTION_SINCE, &settings->mapping.zone, &out->since, error);
}

static void take_entry(const Request *request, const LedgerEntry *entry, ExportRequest *wanted) {
    const char *const *typed = request_as_typed(request)->values;
    wanted->ledger = entry->ledger;
    if (entry->archive && !typed[OPTION_OUT])
        wanted->folder = entry->archive;
    if (entry->url && !typed[OPTION_URL])
        wanted->url = entry->url;
}

static bool export_named(const Request *request, const Settings *settings, ExportRequest wanted,
                         icrc3_outcome *outcome, Error *error) {
    const char *name = request->operands.items[0];
    if (!ledger_name_parse(&settings->root, bytes_of_text(name), &wanted.ledger, error))
        return false;
    FOR_EACH (entry, settings->entries)
        if (principal_equal(&entry->ledger, &wanted.ledger))
            take_entry(request, entry, &wanted);
    return (wanted.folder || FAIL(error, "the settings have no archive of %s; give --out", name)) &&
           export_run(&wanted, outcome, error);
}

static bool export_all(const Request *request, const Settings *settings, ExportRequest shared,
                       icrc3_outcome *outcome, Error *error) {
    LIST(ExportRequest) all = {0};
    if (request->typed->values[OPTION_OUT])
        return FAIL(error, "--out is the folder of one ledger, so name that LEDGER");
    if (!settings_check_archives(settings, request->values[OPTION_SETTINGS], error))
        return false;
    FOR_EACH (entry, settings->entries) {
        ExportRequest wanted = shared;
        take_entry(request, entry, &wanted);
        wanted.speaker = lasting_printf(EXPORTER ": %s", entry->name);
        wanted.label = lasting_printf("%s: ", entry->name);
        LIST_PUSH(all, wanted);
    }
    return fleet_export(all.items, all.count, outcome, error);
}

static bool carry_out(const Request *request, icrc3_outcome *outcome, Error *error) {
    Files files = {0};
    Settings settings;
    ExportRequest wanted;
    if (!request_with_settings(request, &files, &request, error) ||
        !request_settings(request, &files, &settings, error) ||
        !read_request(request, &settings, &wanted, error) || !replica_setup(error))
        return false;
    return (request->operands.count ? export_named : export_all)(request, &settings, wanted,
                                                                 outcome, error);
}

static bool run(void *context, Error *error) {
    Program *program = context;
    Request request = {.usage = &usage};
    bool is_done = program_shows_version(program);
    if (!is_done && !arguments_read(program->argc, program->argv, &request, &is_done, error)) {
        program->misused = &usage;
        return false;
    }
    return is_done || carry_out(&request, &program->outcome, error);
}

int main(int argc, char **argv) {
    return program_run(&(Program){EXPORTER, argc, .argv = argv}, run);
}
