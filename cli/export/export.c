#include "cli/export/export.h"

#include "audit/run.h"
#include "cli/export/folder.h"
#include "cli/export/ledger_queries.h"
#include "cli/export/plan.h"

#include <inttypes.h>

typedef struct {
    const ExportRequest *request;
    Settings settings;
    BlockSource source;
    ExportFolder folder;
    TipReply reply;
    Tip tip;
    Problems tip_faults;
    IdRange wanted;
    bool is_big_endian;
    LedgerInfo info;
    Report report;
    Arena arena;
} Export;

static bool choose_range(Export *export, Error *error) {
    const ExportRequest *request = export->request;
    const Archive *kept = &export->folder.kept;
    IdRange *wanted = &export->wanted;
    wanted->start = request->from;
    if (!plan_end(&export->source, &export->tip, &wanted->end, &export->is_big_endian, error) ||
        (HAS(request->since) &&
         !plan_start_before(&export->source, time_minus(request->since.value, DAY), wanted->end,
                            &wanted->start, error)))
        return false;
    if (kept->pages.count && kept->pages.items[0].first_id < wanted->start)
        wanted->start = kept->pages.items[0].first_id;
    else if (wanted->start && wanted->start >= wanted->end && !kept->pages.count)
        return FAIL(error, "--from: the ledger's certified log has only %" PRIu64 " blocks",
                    wanted->end);
    if (wanted->start && !tip_reading_for(&export->tip, wanted->end - 1) && !export->tip.is_empty) {
        fprintf(stderr,
                "This ledger certifies no usable block index, so the export starts at block 0.\n");
        wanted->start = 0;
    }
    return true;
}

static bool fetch_missing(Export *export, Error *error) {
    ExportFolder *folder = &export->folder;
    Archive held = {0};
    IdRanges missing = {0};
    bool ok = archive_merge(&held, &folder->kept, error) &&
              archive_merge(&held, &folder->staged, error) &&
              plan_missing(&held, export->wanted, &missing, error) &&
              download(&export->source, &missing, folder->staging, error);
    archive_free(&held);
    free(missing.items);
    return ok;
}

static bool fetch_and_verify(Export *export, Error *error) {
    ExportFolder *folder = &export->folder;
    const char *archives[] = {folder->staging, folder->path};
    icrc3_options options = export->request->audit;
    options.archives = archives;
    options.archive_count = folder->kept.files.count ? 2 : 1;
    options.profile = export->is_big_endian ? "motoko" : NULL;
    report_free(&export->report);
    return fetch_missing(export, error) && export_folder_stage_tip(folder, export->reply, error) &&
           run_verify(&options, &export->report, error);
}

static bool stage(Export *export, Error *error) {
    ExportFolder *folder = &export->folder;
    if (!choose_range(export, error) ||
        !query_info(&export->source.replica, &export->source.ledger, &export->arena, &export->info,
                    error) ||
        !export_folder_prune(folder, export->wanted.start, export->wanted.end, error))
        return false;
    bool resumes = folder->staged.pages.count > 0;
    if (!fetch_and_verify(export, error))
        return false;
    /* The fault may lie in what an interrupted run left, so that is fetched anew, once. */
    if (resumes && report_failed_verification(&export->report))
        return export_folder_prune(folder, 0, 0, error) && fetch_and_verify(export, error);
    return true;
}

static void complain_of(const Problems *problems) {
    FOR_EACH (problem, *problems)
        complain(EXPORTER, problem->message);
}

static ExitCode refuse(Export *export) {
    complain_of(&export->tip_faults);
    FOR_EACH (ledger, export->report.ledgers)
        complain_of(&ledger->proof.problems);
    complain(EXPORTER, export->folder.kept.files.count
                           ? "verification failed: what the ledger serves does not extend the "
                             "export that is there, which is unchanged"
                           : "verification failed, so nothing was saved");
    return EXIT_UNVERIFIED;
}

static bool commit(Export *export, Error *error) {
    const Proof *proof = &export->report.ledgers.items[0].proof;
    Error outdated; /* where the two disagree, today's answers stand */
    (void)!ledger_info_merge(&export->info, &export->folder.kept.info, &outdated);
    if (!export_folder_commit(&export->folder,
                              proof->tip.certificate.time == export->tip.certificate.time,
                              &export->info, error))
        return false;
    HashText hash = hash_text(&proof->tip_hash);
    TimeText time = time_text(proof->tip.certificate.time);
    const History *history = &proof->history;
    if (history->log_length)
        printf("Saved and verified blocks %" PRIu64 " to %" PRIu64
               ", certified at %s.\nTip hash: %s\n",
               history->first_proven, history->log_length - 1, time.text, hash.text);
    else
        printf("Saved and verified an empty ledger, certified at %s.\n", time.text);
    if (export->is_big_endian && history->first_proven)
        printf("This ledger's index is big-endian: audit it with --profile motoko.\n");
    return true;
}

static ExitCode run(Export *export, Error *error) {
    ExportFolder *folder = &export->folder;
    const Principal *ledger = &export->settings.ledger;
    if (!settings_read(&export->request->audit, &export->settings, error))
        return EXIT_BAD_INPUT;
    export->source.ledger = *ledger;
    if (!query_tip(&export->source.replica, ledger, &export->arena, &export->reply, error))
        return EXIT_BAD_INPUT;
    if (!tip_verify(export->reply, &export->settings.root, ledger, &export->arena, &export->tip,
                    &export->tip_faults))
        return refuse(export);
    if (!export_folder_open(folder, error) || !stage(export, error))
        return EXIT_BAD_INPUT;
    if (report_failed_verification(&export->report))
        return export_folder_prune(folder, 0, 0, error) ? refuse(export) : EXIT_BAD_INPUT;
    return commit(export, error) ? EXIT_CLEAN : EXIT_BAD_INPUT;
}

ExitCode export_run(const ExportRequest *request, Error *error) {
    if (!replica_setup(error))
        return EXIT_BAD_INPUT;
    Export export = {.request = request,
                     .folder.path = request->folder,
                     .source.replica = {.url = request->url, .retries = request->retries}};
    ExitCode code = run(&export, error);
    block_source_close(&export.source);
    export_folder_close(&export.folder);
    problems_free(&export.tip_faults);
    report_free(&export.report);
    arena_free(&export.arena);
    replica_teardown();
    return code;
}
