#include "cli/export/export.h"

#include "audit/certificate/canister.h"
#include "audit/model/profile.h"
#include "audit/proof/known_ledgers.h"
#include "cli/export/folder.h"
#include "cli/export/ownership.h"
#include "cli/network/crew.h"
#include "cli/network/status.h"
#include "cli/program.h"

enum {
    MANY_BLOCKS = 1000000,
    CANISTER_RETRIES = 2,
};

typedef struct {
    const ExportRequest *request;
    Settings settings;
    BlockSource source;
    Crew crew;
    ExportFolder *folder;
    TipReply reply;
    Tip tip;
    Problems tip_faults;
    IdRange wanted;
    bool is_big_endian;
    LedgerInfo info;
    Bytes balances;
    Bytes canister; /* the certificate of its module hash and controllers; or empty */
    Ledgers proven;
} Export;

/* A tip that does not verify is no failure here: it leaves `tip_faults`. */
static bool take_tip(Export *export, Error *error) {
    BlockSource *source = &export->source;
    return query_tip(source, &export->reply, error) &&
           (!tip_verify(export->reply, source->family->read_tip, &export->settings.root,
                        &source->ledger, &export->tip, &export->tip_faults) ||
            plan_end(source, &export->tip, &export->wanted.end, &export->is_big_endian, error));
}

/* A figure can be found in the log only if the tip is no earlier than the replica that gave it. */
static bool take_balances(Export *export, const Parties *parties, Error *error) {
    Patience patience = {.retries = export->request->retries};
    if (!query_balances(&export->source, parties, export->tip.certificate.time, &export->balances,
                        error))
        return false;
    uint64_t seen = export->source.longest;
    while (take_tip(export, error)) {
        if (export->tip_faults.count || export->wanted.end >= seen)
            return true;
        error_set(error, ERROR_INPUT,
                  "the certified tip has %" PRIu64 " blocks, and lags behind the %" PRIu64
                  " that were seen with the balances",
                  export->wanted.end, seen);
        if (!patience_wait(&patience, error->message))
            return FAIL_AT(error, "gave up; run again");
    }
    return false;
}

static bool choose_range(Export *export, Error *error) {
    const ExportRequest *request = export->request;
    const Archive *kept = &export->folder->kept;
    IdRange *wanted = &export->wanted;
    wanted->start = request->from;
    if (HAS(request->since) &&
        !plan_start_before(&export->source,
                           time_minus(request->since.value, DEFAULT_LOOK_BACK + DAY), wanted->end,
                           &wanted->start, error))
        return false;
    if (kept->pages.count && kept->pages.items[0].first_id < wanted->start)
        wanted->start = kept->pages.items[0].first_id;
    else if (wanted->start && wanted->start >= wanted->end && !kept->pages.count)
        return FAIL(error, "--from: the ledger's certified log has only %" PRIu64 " blocks",
                    wanted->end);
    if (wanted->start && !tip_reading_for(&export->tip, wanted->end - 1) && !export->tip.is_empty &&
        !export->source.family->certifies_hash_alone) {
        fprintf(stderr,
                "This ledger certifies no usable block index, so the export starts at block 0.\n");
        wanted->start = 0;
    }
    return true;
}

static bool fetch_missing(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    Archive held = {0};
    IdRanges missing = {0};
    if (!archive_merge(&held, &folder->kept, error) ||
        !archive_merge(&held, &folder->staged, error))
        return false;
    plan_missing(&held, export->wanted, &missing);
    uint64_t total = 0;
    FOR_EACH (range, missing)
        total += range->end - range->start;
    if (total > MANY_BLOCKS)
        fprintf(stderr,
                "There are %" PRIu64 " blocks to fetch. To check payments, fewer will do: give "
                "--since with the date of the earliest, and a new folder.\n",
                total);
    return download(&export->crew, &export->source, &missing, folder->staging, error) ||
           FAIL_AT(error, "run again to resume");
}

static bool fetch_and_verify(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    Settings *settings = &export->settings;
    const char *both[] = {folder->staging, folder->path};
    Paths archives = {both, .count = folder->kept.files.count ? 2 : 1};
    export->proven = (Ledgers){.store.files = &folder->files};
    if (!fetch_missing(export, error) || !export_folder_stage_tip(folder, export->reply, error) ||
        !profile_find(export->is_big_endian ? "motoko" : NULL, &settings->defaults.profile,
                      error) ||
        !ledgers_open(&archives, settings, &export->proven, error))
        return false;
    status_set("Verifying the export");
    FOR_EACH (ledger, export->proven)
        if (!ledger_prove(ledger, settings, NULL, error))
            return false;
    return true;
}

/* An export does without it, and so without one that would fail the archive. */
static void take_canister(Export *export) {
    BlockSource *source = &export->source;
    Replica replica = replica_like(&source->replica);
    Problems faults = {0};
    Error cause;
    Bytes given;
    replica.retries = (unsigned)min_size(replica.retries, CANISTER_RETRIES);
    if (query_canister(&replica, &source->ledger, &given, &cause) &&
        canister_verify(given, &export->settings.root, &source->ledger, &(CertifiedCanister){0},
                        &faults))
        export->canister = given;
    else
        complain(EXPORTER, lasting_printf("the module hash and controllers are left out: %s",
                                          faults.count ? faults.items[0].message : cause.message));
}

static bool stage(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    if (!choose_range(export, error) ||
        !query_info(&export->source.replica, &export->source.ledger, lasting(), &export->info,
                    error) ||
        !export_folder_prune(folder, export->wanted.start, export->wanted.end, error))
        return false;
    bool resumes = folder->staged.pages.count > 0;
    if (!fetch_and_verify(export, error))
        return false;
    export->source.keeps_to_standard = true;
    export->source.known.count = export->source.archived.count = 0;
    /* The fault may lie in what an interrupted run left, or in a get_blocks that is not DFINITY's.
     * So all is fetched anew, once. */
    if ((resumes || export->source.took_shortcut) && ledgers_have_problems(&export->proven))
        return export_folder_prune(folder, 0, 0, error) && fetch_and_verify(export, error);
    return true;
}

static void complain_of(const Problems *problems) {
    FOR_EACH (problem, *problems)
        complain(EXPORTER, problem->message);
}

static bool refuse(Export *export, icrc3_outcome *outcome) {
    complain_of(&export->tip_faults);
    FOR_EACH (ledger, export->proven)
        complain_of(&ledger->proof.problems);
    complain(EXPORTER, export->folder->kept.files.count
                           ? "verification failed: what the ledger serves does not extend the "
                             "export that is there, which is unchanged"
                           : "verification failed, so nothing was saved");
    *outcome = ICRC3_UNVERIFIED;
    return true;
}

static bool commit(Export *export, Error *error) {
    const Proof *proof = &export->proven.items[0].proof;
    Error outdated; /* where the two disagree, today's answers stand */
    (void)!ledger_info_merge(&export->info, &export->folder->kept.info, &outdated);
    if (!export_folder_commit(export->folder,
                              proof->tip.certificate.time == export->tip.certificate.time,
                              &export->info, export->canister, error))
        return false;
    if (export->balances.size &&
        !write_whole_file(lasting_printf("%s/" BALANCES_FILE, export->folder->path),
                          export->balances, error))
        return false;
    TimeText time = time_text(proof->tip.certificate.time);
    const History *history = &proof->history;
    if (history->log_length)
        printf("Saved and verified blocks %" PRIu64 " to %" PRIu64
               ", certified at %s.\nTip hash: %s\n",
               history->first_proven, history->log_length - 1, time.text,
               hash_text(&proof->tip_hash).text);
    else
        printf("Saved and verified an empty ledger, certified at %s.\n", time.text);
    if (history->ids_are_uncertified)
        printf("Without block 0, this ledger's block numbers are not certified.\n");
    if (export->is_big_endian && history->first_proven)
        printf("This ledger's index is big-endian: audit it with --profile motoko.\n");
    return true;
}

bool export_run(const ExportRequest *request, icrc3_outcome *outcome, Error *error) {
    Export export = {
        .request = request,
        .settings.has_ledger = true,
        .source.replica = {.url = request->url, .retries = request->retries},
        .folder = export_folder_new(request->values[OPTION_OUT]),
    };
    Principal *ledger = &export.source.ledger;
    const char *listed = request->values[OPTION_BALANCES];
    Parties parties = {0};
    status_start();
    if (!replica_setup(error) ||
        (listed && !parties_read(&export.folder->files, listed, &(Mapping){0}, &parties, error)) ||
        !root_key_load(&export.folder->files, request->values[OPTION_ROOT_KEY],
                       &export.settings.root, error) ||
        !ledger_name_parse(&export.settings.root, bytes_of_text(request->ledger), ledger, error))
        return false;
    export.settings.ledger = *ledger;
    if (!take_tip(&export, error))
        return false;
    if (!export.tip_faults.count &&
        (!export_folder_open(export.folder, ledger, error) ||
         (listed && (!ownership_check_balances(export.folder->path, ledger, error) ||
                     !take_balances(&export, &parties, error)))))
        return false;
    if (export.tip_faults.count)
        return refuse(&export, outcome);
    if (!stage(&export, error))
        return false;
    if (ledgers_have_problems(&export.proven))
        return export_folder_prune(export.folder, 0, 0, error) && refuse(&export, outcome);
    take_canister(&export);
    return commit(&export, error);
}
