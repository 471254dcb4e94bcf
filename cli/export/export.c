#include "cli/export/export.h"

#include "audit/archive/page.h"
#include "audit/certificate/canister.h"
#include "audit/model/profile.h"
#include "cli/export/folder.h"
#include "cli/export/ownership.h"
#include "cli/network/crew.h"
#include "cli/network/status.h"
#include "cli/program.h"
#include "decoders/json/json.h"
#include "decoders/value/text.h"

#include <unistd.h>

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

static bool can_prove_from(const Export *export, uint64_t start) {
    return !start || tip_reading_for(&export->tip, export->wanted.end - 1) ||
           export->tip.is_empty || export->source.family->certifies_hash_alone;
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
    if (kept->pages.count)
        wanted->start = min_u64(wanted->start, export_folder_first_id(export->folder));
    else if (wanted->start && wanted->start >= wanted->end)
        return FAIL(error, "--from: the ledger's certified log has only %" PRIu64 " blocks",
                    wanted->end);
    if (!can_prove_from(export, wanted->start)) {
        fprintf(stderr,
                "%sThis ledger certifies no usable block index, so the export starts at block 0.\n",
                request->label);
        wanted->start = 0;
    }
    return !kept->is_tail || wanted->start == export_folder_first_id(export->folder) ||
           export_folder_read_all(export->folder, error);
}

static bool fetch_missing(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    Archive held = {0};
    IdRanges missing = {0};
    if (!archive_merge(&held, &folder->kept, error) ||
        !archive_merge(&held, &folder->staged, error))
        return false;
    IdRange wanted = export->wanted;
    if (folder->kept.is_tail)
        wanted.start = folder->kept.pages.items[0].first_id;
    plan_missing(&held, wanted, &missing);
    uint64_t total = 0;
    FOR_EACH (range, missing)
        total += range->end - range->start;
    if (total > MANY_BLOCKS)
        fprintf(stderr,
                "%sThere are %" PRIu64 " blocks to fetch. To check payments, fewer will do: give "
                "--since with the date of the earliest, and a new folder.\n",
                export->request->label, total);
    return download(&export->crew, &export->source, &missing, folder->staging, error) ||
           FAIL_AT(error, "run again to resume");
}

/* It was verified when it was saved, and its id with it if the folder has block 0. */
static bool find_last_kept(const ExportFolder *folder, Landmark *out, Error *error) {
    const Page *page = &folder->kept.pages.items[folder->kept.pages.count - 1];
    LoadedPage loaded = {0};
    if (!page_load(page, &loaded, error))
        return false;
    const Block *last = &loaded.blocks[page->count - 1];
    *out = (Landmark){true, export_folder_first_id(folder) == 0, last->id, last->hash};
    return true;
}

/* One folder, or two as one archive; from the landmark on, if it is set. */
static bool prove(Export *export, const char *folder, const char *other, Landmark landmark,
                  Error *error) {
    Paths archives = {(const char *[]){folder, other}, .count = other ? 2 : 1};
    export->proven =
        (Ledgers){.store = {&export->folder->files, .start = {landmark.id, UINT64_MAX}}};
    if (!ledgers_open(&archives, &export->settings, &export->proven, error))
        return false;
    status_set("Verifying the export");
    FOR_EACH (ledger, export->proven) {
        ledger->landmark = landmark;
        if (!ledger_prove(ledger, &export->settings, NULL, error))
            return false;
    }
    return true;
}

/* On the ICP ledger, a proof passes over a tip whose block it lacks. */
static bool proof_has_failed(const Export *export) {
    const Ledger *ledger = export->proven.items;
    return !ledger || ledgers_have_problems(&export->proven) ||
           ledger->proof.tip.certificate.time < export->tip.certificate.time;
}

static bool fetch_and_verify(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    const char *kept = folder->kept.files.count ? folder->path : NULL;
    Landmark last = {0};
    if (!fetch_missing(export, error) || !export_folder_stage_tip(folder, export->reply, error))
        return false;
    if (!folder->kept.is_tail)
        return prove(export, folder->staging, kept, last, error);
    /* The tail may only confirm. If it does not, the whole folder decides. */
    return (find_last_kept(folder, &last, error) &&
            prove(export, folder->staging, kept, last, error) && !proof_has_failed(export)) ||
           (export_folder_read_all(folder, error) &&
            export_folder_prune(folder, export->wanted.start, export->wanted.end, error) &&
            fetch_and_verify(export, error));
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
        complain(export->request->speaker,
                 lasting_printf("the module hash and controllers are left out: %s",
                                faults.count ? faults.items[0].message : cause.message));
}

static bool stage(Export *export, Error *error) {
    ExportFolder *folder = export->folder;
    if (!choose_range(export, error) ||
        !profile_find(export->is_big_endian ? "motoko" : NULL, &export->settings.defaults.profile,
                      error) ||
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
    if ((resumes || export->source.took_shortcut) && proof_has_failed(export))
        return export_folder_prune(folder, 0, 0, error) && fetch_and_verify(export, error);
    return true;
}

static void complain_of(const Export *export, const Problems *problems) {
    FOR_EACH (problem, *problems)
        complain(export->request->speaker, problem->message);
}

/* `proof` is NULL if verification failed. One write, since other exports may run beside it. */
static void report_as_json(const Export *export, const Proof *proof, uint64_t first) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_open_object(&json, NULL);
    json_principal(&json, "ledger", &export->request->ledger);
    json_bool(&json, "saved", proof != NULL);
    if (proof) {
        json_u64(&json, "first_block", first);
        json_u64(&json, "log_length", proof->history.log_length);
        json_u64(&json, "certified_time", proof->tip.certificate.time);
    }
    json_close_object(&json);
    Bytes line = text_trim(json_finish(&json, lasting()));
    printf("%.*s\n", (int)line.size, line.data);
    fflush(stdout);
}

static void refuse(Export *export, icrc3_outcome *outcome) {
    complain_of(export, &export->tip_faults);
    FOR_EACH (ledger, export->proven)
        complain_of(export, &ledger->proof.problems);
    complain(export->request->speaker,
             export->folder->kept.files.count
                 ? "verification failed: what the ledger serves does not extend the "
                   "export that is there, which is unchanged"
                 : "verification failed, so nothing was saved");
    if (export->request->is_json)
        report_as_json(export, NULL, 0);
    *outcome = ICRC3_UNVERIFIED;
}

/* A replica that lies, or a folder that is damaged, is no fork. It takes two histories that each
 * verify, and do not verify together. */
static bool keep_fork(Export *export, const char *path, Error *error) {
    const char *archive = export->folder->path;
    Staged *evidence = NULL;
    if (!prove(export, archive, NULL, (Landmark){0}, error))
        return false;
    if (ledgers_have_problems(&export->proven))
        return true;
    uint64_t shared = export->wanted.end;
    FOR_EACH (ledger, export->proven)
        shared = min_u64(shared, ledger->proof.history.log_length);
    export->wanted.start = shared && can_prove_from(export, shared - 1) ? shared - 1 : 0;
    if (!stage_folder(path, &evidence, error))
        return false;
    export->folder = export_folder_new(evidence->temporary);
    if (!export_folder_open(export->folder, &export->source.ledger, error) ||
        !fetch_and_verify(export, error))
        return false;
    if (proof_has_failed(export))
        return true;
    if (!export_folder_commit(export->folder, true, &export->info, (Bytes){0}, error) ||
        !prove(export, evidence->temporary, archive, (Landmark){0}, error))
        return false;
    return !proof_has_failed(export) || staged_commit(evidence, error);
}

/* The first evidence stays, until a person moves it. */
static void look_for_fork(Export *export) {
    const char *path = archive_fork_path(export->folder->path);
    Error cause;
    if (access(path, F_OK) != 0 && !keep_fork(export, path, &cause))
        complain(export->request->speaker,
                 lasting_printf("no evidence of a fork could be kept: %s", cause.message));
    if (access(path, F_OK) == 0)
        complain(export->request->speaker,
                 lasting_printf("the ledger has forked, and %s holds the other history", path));
}

static void report_saved(const Export *export, uint64_t first) {
    const char *label = export->request->label;
    const Proof *proof = &export->proven.items[0].proof;
    const History *history = &proof->history;
    TimeText time = time_text(proof->tip.certificate.time);
    if (export->request->is_json) {
        report_as_json(export, proof, first);
        return;
    }
    if (history->log_length)
        printf("%sSaved and verified blocks %" PRIu64 " to %" PRIu64
               ", certified at %s.%s\n%sTip hash: %s\n",
               label, first, history->log_length - 1, time.text,
               first < history->first_proven
                   ? lasting_printf(" Those before %" PRIu64 " were not read again.",
                                    history->first_proven)
                   : "",
               label, hash_text(&proof->tip_hash).text);
    else
        printf("%sSaved and verified an empty ledger, certified at %s.\n", label, time.text);
    if (history->ids_are_uncertified)
        printf("%sWithout block 0, this ledger's block numbers are not certified.\n", label);
    if (export->is_big_endian && first)
        printf("%sThis ledger's index is big-endian: audit it with --profile motoko.\n", label);
    fflush(stdout);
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
    report_saved(export, export->folder->kept.is_tail ? export_folder_first_id(export->folder)
                                                      : proof->history.first_proven);
    return true;
}

bool export_run(const ExportRequest *request, icrc3_outcome *outcome, Error *error) {
    const Principal *ledger = &request->ledger;
    Export export = {
        .request = request,
        .settings = {*request->root, true, .ledger = *ledger},
        .source = {.replica = {.url = request->url, .retries = request->retries},
                   .ledger = *ledger},
        .folder = export_folder_new(request->folder),
    };
    const char *listed = request->balances;
    Parties parties = {0};
    status_start(request->label);
    if (listed && !parties_read(&export.folder->files, listed, &(Mapping){0}, &parties, error))
        return false;
    if (!take_tip(&export, error))
        return false;
    if (!export.tip_faults.count &&
        (!export_folder_open(export.folder, ledger, error) ||
         (listed && (!ownership_check_balances(export.folder->path, ledger, error) ||
                     !take_balances(&export, &parties, error)))))
        return false;
    if (export.tip_faults.count) {
        refuse(&export, outcome);
        return true;
    }
    if (!stage(&export, error))
        return false;
    if (proof_has_failed(&export)) {
        if (!export_folder_prune(export.folder, 0, 0, error))
            return false;
        refuse(&export, outcome);
        if (export.folder->kept.tips.count)
            look_for_fork(&export);
        return true;
    }
    take_canister(&export);
    return commit(&export, error);
}
