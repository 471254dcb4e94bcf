/* --bundle: the reports, with the least evidence that gives them again. */
#include "api/bundle.h"

#include "audit/commands/commands.h"
#include "audit/payments/evidence.h"
#include "audit/request/stored_options.h"
#include "reports/format.h"

typedef struct {
    const Result *original;
    const char *staging;
    Request inside; /* the same request, with the bundle's own paths */
    bool has_whole_archives;
    bool agrees;
} Bundle;

/* Only verdicts can do with a part of an archive. */
static const Reconciliation *calls_of(const Result *result) {
    return result->command == &reconcile_command ? &((const ReconcileResult *)result)->calls : NULL;
}

static const char *in_bundle(const Bundle *bundle, const char *name) {
    return lasting_printf("%s/%s", bundle->staging, name);
}

static bool copy_input(const Request *request, Option option, const InputFile *file,
                       const char *path, Error *error) {
    Bytes portable = option == OPTION_SETTINGS ? request_portable_settings(request) : (Bytes){0};
    return portable.size ? write_whole_file(path, portable, error)
                         : input_file_copy(file, path, error);
}

/* The copies are of the very bytes that were read, so an input may have been a pipe. Only a
 * settings file loses what would lead out of the bundle. */
static bool copy_inputs(Bundle *bundle, Error *error) {
    const Result *base = bundle->original;
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_table[option];
        const Request *giver =
            option_names_path(option) ? base->request : request_as_typed(base->request);
        const char *value = giver->values[option];
        const InputFile *file = info->in_bundle ? files_find(base->files, value) : NULL;
        if (!info->role && (!info->is_incidental || option == OPTION_THREADS))
            bundle->inside.values[option] = value;
        bundle->inside.repeats[option] = giver->repeats[option];
        if (option == OPTION_SETTLEMENTS && base->log.warnings.per_kind[PROBLEM_NO_LOG])
            bundle->inside.values[option] = info->in_bundle; /* where it is missing too */
        if (!file)
            continue;
        const char *ending =
            strchr(info->in_bundle, '.') ? NULL : strrchr(path_name(file->location), '.');
        const char *name = lasting_printf("%s%s", info->in_bundle, ending ? ending : "");
        bundle->inside.values[option] =
            file->sheet ? lasting_printf("%s#%s", name, file->sheet) : name;
        if (!copy_input(base->request, option, file, in_bundle(bundle, name), error))
            return false;
    }
    return true;
}

/* `names` gets those of the copies. */
static bool write_archives(const Bundle *bundle, const Ledgers *ledgers, const char *stem,
                           Paths *names, Error *error) {
    Settings settings = bundle->original->settings;
    EvidenceFor claims = {calls_of(bundle->original), &settings, bundle->has_whole_archives};
    settings.progress = (Progress){0};
    FOR_EACH (ledger, *ledgers) {
        const char *name = ledgers->count == 1
                               ? stem
                               : lasting_printf("%s-%td", stem, ledger - ledgers->items + 1);
        LIST_PUSH(*names, name);
        folder_remove(in_bundle(bundle, name));
        if (!evidence_write(ledger, &claims, in_bundle(bundle, name), error))
            return false;
    }
    return true;
}

static bool write_evidence(const Bundle *bundle, Request *request, Error *error) {
    const Result *original = bundle->original;
    Paths archives = {0};
    if (!write_archives(bundle, &original->ledgers, "archive", &archives, error))
        return false;
    FOR_EACH (name, archives)
        request_add_operand(request, *name);
    request->repeats[OPTION_EARLIER] = (Paths){0};
    return original->command != &books_command ||
           write_archives(bundle, &((const BooksResult *)original)->procedures.earlier.ledgers,
                          "earlier", &request->repeats[OPTION_EARLIER], error);
}

static bool write_reports(const Bundle *bundle, const Result *result, Error *error) {
    static const char *const names[][2] = {{"text", "report.txt"},
                                           {"json", "report.json"},
                                           {"html", "report.html"},
                                           {"csv", "report.csv"},
                                           {"xlsx", "report.xlsx"}};
    for (size_t i = 0; i < COUNT_OF(names) - (calls_of(result) != NULL); i++) {
        const Format *format = NULL;
        Staged *file = NULL;
        if (!format_find(names[i][0], view_find(result->command->usage.name), &format, error) ||
            !stage_file(in_bundle(bundle, names[i][1]), &file, error) ||
            !format_write(format, result, (Destination){.stream = file->stream}, error) ||
            !staged_commit(file, error))
            return false;
    }
    const char *readme =
        lasting_printf("The reports here follow from the other files here alone. To check that, "
                       "run in this folder:\n\n    %s --all\n\n%s\n",
                       request_command(result->request, lasting()),
                       result->settings.root.is_mainnet
                           ? "They rest on mainnet's root key, which is built into icrc3-audit."
                           : "They rest on root-key.der, which is NOT mainnet's. Compare it with a "
                             "copy that you trust.");
    return write_whole_file(in_bundle(bundle, "README.txt"), bytes_of_text(readme), error);
}

/* The reports come from a run inside the bundle, which shows that it holds all that they need. */
static bool try_evidence(void *context, Error *error) {
    Bundle *bundle = context;
    const Result *original = bundle->original;
    Request request = bundle->inside;
    Files files = {.folder = bundle->staging};
    Result *result = NULL;
    if (!write_evidence(bundle, &request, error) ||
        !command_run(original->command, &request, &files, &result, error))
        return false;
    bundle->agrees =
        (!calls_of(original) || reconciliations_agree(calls_of(original), calls_of(result))) &&
        original->findings.count == result->findings.count &&
        result_outcome(original) == result_outcome(result);
    return !bundle->agrees || write_reports(bundle, result, error);
}

bool bundle_stage(const Result *result, Error *error) {
    const Request *request = result->request;
    Bundle bundle = {result, .inside.usage = request->usage};
    if (!files_stage_folder(result->files, request->values[OPTION_BUNDLE], &bundle.staging,
                            error) ||
        !copy_inputs(&bundle, error))
        return false;
    for (int whole = !calls_of(result); whole <= 1 && !bundle.agrees; whole++) {
        Heap *heap = heap_nested();
        bundle.has_whole_archives = whole;
        if (!heap_run(heap, try_evidence, &bundle, error))
            return false;
        release(heap);
    }
    return bundle.agrees ||
           FAIL(error,
                "--bundle: copies of the inputs give other verdicts, so no bundle is written");
}
