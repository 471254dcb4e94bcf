#include "cli/bundle.h"

#include "audit/evidence.h"
#include "audit/run.h"
#include "cli/deliver.h"
#include "cli/provenance.h"
#include "decoders/io/folder.h"
#include "decoders/io/output_file.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const Usage *usage;
    const Arguments *original;
    const Report *report;
    const char *staging;
    Arguments inside; /* the same command, with the bundle's own paths */
    bool agrees;
    Arena arena;
} Bundle;

static bool copy_inputs(Bundle *bundle, Error *error) {
    static const struct {
        Option option;
        const char *name;
    } files[] = {{OPTION_JOURNAL, NULL},
                 {OPTION_SETTLEMENTS, "settlements.jsonl"},
                 {OPTION_SETTINGS, "settings.json"},
                 {OPTION_ROOT_KEY, "root-key.der"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = bundle->original->values[files[i].option];
        const char *ending = path ? strrchr(path, '.') : NULL;
        const char *name = files[i].name
                               ? files[i].name
                               : arena_printf(&bundle->arena, "journal%s",
                                              ending && !strchr(ending, '/') ? ending : "");
        bool exists = path && access(path, F_OK) == 0;
        bundle->inside.values[files[i].option] = exists ? name : NULL;
        if (exists &&
            !output_copy(path, arena_printf(&bundle->arena, "%s/%s", bundle->staging, name), error))
            return false;
    }
    return true;
}

static bool write_archives(Bundle *bundle, bool whole, Error *error) {
    const Ledgers *ledgers = &bundle->report->ledgers;
    icrc3_options options;
    bundle->inside.operands.count = bundle->inside.archives.count = 0;
    if (!arguments_to_options(bundle->original, &options, error))
        return false;
    FOR_EACH (ledger, *ledgers) {
        const char *name = ledgers->count == 1 ? "archive"
                                               : arena_printf(&bundle->arena, "archive-%td",
                                                              ledger - ledgers->items + 1);
        const char *folder = arena_printf(&bundle->arena, "%s/%s", bundle->staging, name);
        folder_remove(folder);
        if (bundle->arena.failed || !arguments_add_operand(bundle->usage, name, &bundle->inside))
            return FAIL_MEMORY(error);
        if (!evidence_write(bundle->report, ledger, &options, whole, folder, error))
            return false;
    }
    return true;
}

static bool write_reports(const Report *report, Error *error) {
    static const char *const names[][2] = {{"text", "report.txt"},
                                           {"json", "report.json"},
                                           {"html", "report.html"},
                                           {"csv", "report.csv"}};
    const Format *format = NULL;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!format_find(names[i][0], &format, error) ||
            !write_report_file(report, format, names[i][1], error))
            return false;
    Buffer readme = {0};
    buffer_printf(&readme,
                  "The reports here follow from the other files here alone. To check that, run in "
                  "this folder:\n\n    %s\n\n%s\n",
                  report->provenance.command,
                  report->settings.root.is_mainnet
                      ? "They rest on mainnet's root key, which is built into icrc3-audit."
                      : "They rest on root-key.der, which is NOT mainnet's. Compare it with a copy "
                        "that you trust.");
    bool ok = output_write_whole("README.txt", &readme, error);
    buffer_free(&readme);
    return ok;
}

/* The reports come from a run inside the bundle, which shows that it holds all that they need. */
static bool reconcile_inside(Bundle *bundle, Error *error) {
    int home = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (home < 0)
        return FAIL_ERRNO(error, "cannot open the current folder");
    Report report = {0};
    icrc3_options options;
    bool ok =
        (chdir(bundle->staging) == 0 || FAIL_ERRNO(error, "%s: cannot enter", bundle->staging)) &&
        arguments_to_options(&bundle->inside, &options, error) &&
        run_reconcile(&options, (TimeField){0}, &report, error);
    bundle->agrees = ok && reports_agree(bundle->report, &report);
    ok = ok && (!bundle->agrees ||
                (describe_provenance(bundle->usage, &bundle->inside, NULL, &report, error) &&
                 write_reports(&report, error)));
    report_free(&report);
    ok = (fchdir(home) == 0 || FAIL_ERRNO(error, "cannot return to the current folder")) && ok;
    close(home);
    return ok;
}

static bool stage(Bundle *bundle, Error *error) {
    if (!folder_create(bundle->staging, error) || !copy_inputs(bundle, error))
        return false;
    for (int whole = 0; whole <= 1 && !bundle->agrees; whole++)
        if (!write_archives(bundle, whole, error) || !reconcile_inside(bundle, error))
            return false;
    return bundle->agrees || FAIL(error, "--bundle: copies of the inputs give other verdicts; an "
                                         "input is a pipe, or has changed");
}

bool bundle_write(const Usage *usage, const Arguments *arguments, const Report *report,
                  Error *error) {
    const char *folder = arguments->values[OPTION_BUNDLE];
    Bundle bundle = {.usage = usage, .original = arguments, .report = report};
    memcpy((void *)bundle.inside.values, (const void *)arguments->values,
           sizeof bundle.inside.values);
    bool ok = folder_plan_new(folder, &bundle.arena, &bundle.staging, error) &&
              stage(&bundle, error) && folder_put_in_place(bundle.staging, folder, error);
    FOR_EACH (name, bundle.inside.operands)
        folder_remove(arena_printf(&bundle.arena, "%s/%s", bundle.staging, *name));
    if (bundle.staging)
        folder_remove(bundle.staging);
    ok = ok || (bundle.arena.failed && FAIL_MEMORY(error));
    arguments_free(&bundle.inside);
    arena_free(&bundle.arena);
    return ok;
}
