#include "cli/export/export.h"
#include "cli/network/replica.h"
#include "cli/program.h"

enum {
    MOST_RETRIES = 1000
};

static const Usage usage = {
    .name = EXPORTER,
    .synopsis = EXPORTER " LEDGER --out DIR",
    .summary = "Fetch a ledger's block log and its tip certificate, for icrc3-audit.",
    .description =
        "LEDGER is a canister id, or ICP, ckBTC, ckETH, ckUSDC, ckUSDT or cycles. Only anonymous\n"
        "requests are sent. Run again on the same folder, it resumes or extends the export; any\n"
        "other folder must be new or empty. Nothing is saved unless it verifies.\n\n"
        "Exit codes: 0 saved, 2 bad usage or no usable answer, 3 verification failed.\n\n"
        "Example:\n"
        "  icrc3-export ckBTC --out export --since 2026-10-09",
    .operand = "LEDGER",
    .required = {OPTION_OUT},
    .optional = {OPTION_SINCE, OPTION_TIME_ZONE, OPTION_FROM, OPTION_BALANCES, OPTION_URL,
                 OPTION_ROOT_KEY, OPTION_RETRIES},
};

static bool read_request(const Request *request, ExportRequest *out, Error *error) {
    const char *const *values = request->values;
    uint64_t retries = 0;
    Zone zone = {0};

    *out = (ExportRequest){values, request->operands.items[0],
                           .url = values[OPTION_URL] ? values[OPTION_URL] : "https://icp-api.io"};
    if (values[OPTION_FROM] && values[OPTION_SINCE])
        return FAIL(error, "give either --from or --since");
    if (!request_number(request, OPTION_FROM, &out->from, error) ||
        !request_number(request, OPTION_RETRIES, &retries, error))
        return false;
    out->retries = values[OPTION_RETRIES] ? (unsigned)min_u64(retries, MOST_RETRIES) : KEEP_TRYING;
    return request_zone(request, &zone, error) &&
           request_time(request, OPTION_SINCE, &zone, &out->since, error);
}

static bool run(void *context, Error *error) {
    Program *program = context;
    Request request = {.usage = &usage};
    ExportRequest wanted;
    bool is_done = program_shows_version(program);
    if (!is_done && !arguments_read(program->argc, program->argv, &request, &is_done, error)) {
        program->misused = &usage;
        return false;
    }
    return is_done || (read_request(&request, &wanted, error) &&
                       export_run(&wanted, &program->outcome, error));
}

int main(int argc, char **argv) {
    return program_run(&(Program){EXPORTER, argc, .argv = argv}, run);
}
