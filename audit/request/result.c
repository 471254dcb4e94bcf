#include "audit/request/result.h"

#include "audit/request/stored_options.h"

static void list_sources(Result *result) {
    FOR_EACH (ledger, result->ledgers)
        FOR_EACH (file, ledger->archive.files)
            LIST_PUSH(result->sources, (Source){"archive", *file});
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++) {
        const char *role = option_table[option].role;
        const char *path = role ? result->request->values[option] : NULL;
        const InputFile *file = files_find(result->files, path);
        if (file)
            LIST_PUSH(result->sources, (Source){role, file});
        else if (path) /* the run ended before it was needed */
            LIST_PUSH(result->files->guarded, files_locate(result->files, path));
    }
}

bool command_run(const Command *command, const Request *request, Files *files, Result **out,
                 Error *error) {
    if (!request_with_settings(request, files, &request, error))
        return false;
    Result *result = allocate(1, command->result_size);
    *result = (Result){command, request, files, .ledgers.store.files = files};
    if (!request_settings(request, files, &result->settings, error) || !command->run(result, error))
        return false;
    list_sources(result);
    *out = result;
    return true;
}

bool result_open_ledgers(Result *result, Error *error) {
    return ledgers_open(&result->request->archives, &result->settings, &result->ledgers, error);
}

bool result_open_log(Result *result, bool for_writing, Error *error) {
    const char *path = result->request->values[OPTION_SETTLEMENTS];
    return !path || settlement_log_open(result->files, path, for_writing, &result->log, error);
}

bool result_failed_verification(const Result *result) {
    return ledgers_have_problems(&result->ledgers) || result->log.problems.count ||
           result->has_other_failure;
}

icrc3_outcome result_outcome(const Result *result) {
    if (result_failed_verification(result))
        return ICRC3_UNVERIFIED;
    return result->needs_attention ? ICRC3_ATTENTION : ICRC3_CLEAN;
}

const History *history_of_finding(const Result *result, const Finding *finding) {
    const Ledger *ledger = finding->ledger ? ledgers_find(&result->ledgers, finding->ledger) : NULL;
    return ledger ? &ledger->proof.history : NULL;
}
