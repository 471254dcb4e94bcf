#include "audit/corpus/corpus.h"

#include "audit/commands/commands.h"
#include "audit/corpus/case_file.h"
#include "audit/request/stored_options.h"

/* One case at work. All that it points to is in a heap of its own. */
typedef struct {
    const Request *asked; /* of the command: a new export, a root key, threads */
    Principal ledger;     /* of that export */
    const char *path;
    Files files;
    CorpusCase corpus_case;
    CaseStatus status;
    Notes notes;
    bool failed_verification; /* against the new export */
    Bytes rewritten;
} CaseRun;

static bool open_ledgers(const Request *request, const Paths *archives, Files *files,
                         Ledgers *ledgers, Error *error) {
    Settings settings;
    *ledgers = (Ledgers){.store.files = files};
    return request_with_settings(request, files, &request, error) &&
           request_settings(request, files, &settings, error) &&
           ledgers_open(archives, &settings, ledgers, error);
}

static bool identify(const Request *request, Files *files, Principal *ledger, Error *error) {
    Ledgers ledgers;
    if (!open_ledgers(request, &request->archives, files, &ledgers, error))
        return false;
    *ledger = ledgers.items[0].canister;
    return ledgers.count == 1 ||
           FAIL(error, "--archive: these are of %zu ledgers; run the corpus once for each",
                ledgers.count);
}

/* The new export takes the place of archives that cannot be read. */
static bool are_of_other_ledgers(CaseRun *run, const Request *request, Paths archives) {
    Ledgers ledgers;
    Error unreadable;
    return open_ledgers(request, &archives, &run->files, &ledgers, &unreadable) &&
           ledgers.items[0].has_canister && !ledgers_find(&ledgers, &run->ledger);
}

/* What a case once accepted is no reason: that would switch it off for good. */
static const char *reason_to_skip(CaseRun *run, const Request *request) {
    const CorpusCase *corpus_case = &run->corpus_case;
    bool is_gate = corpus_case->command == &diff_command;
    if (!is_gate && (corpus_case->command != &reconcile_command ||
                     !node_is(node_field(corpus_case->expected, "intents"), NODE_MAP)))
        return "it expects no verdicts";
    Paths own = {request->archives.items, .count = is_gate ? 1 : request->archives.count};
    return are_of_other_ledgers(run, request, own) ? "it is of another ledger" : NULL;
}

/* A diff keeps its OLD, and a journal of several ledgers the archives of the others. */
static Paths with_new_export(CaseRun *run, const Request *request) {
    Paths archives = {0};
    if (run->corpus_case.command == &diff_command)
        LIST_PUSH(archives, request->archives.items[0]);
    else if (request->archives.count > 1)
        FOR_EACH (path, request->archives)
            if (are_of_other_ledgers(run, request, (Paths){path, .count = 1}))
                LIST_PUSH(archives, *path);
    LIST_APPEND(archives, run->asked->archives);
    return archives;
}

static void check_new_export(CaseRun *run, const Result *result) {
    const char *defect = NULL;
    FOR_EACH (ledger, result->ledgers)
        defect = defect ? defect : ledger->proof.history.defect;
    run->failed_verification = result_failed_verification(result);
    if (run->failed_verification)
        LIST_PUSH(run->notes, lasting_printf("verification failed: %s",
                                             defect ? defect : "the settlement log"));
    if (run->failed_verification)
        return;
    if (result->command == &diff_command) {
        const ExportComparison *comparison = &((const DiffResult *)result)->comparison;
        note_gate_failures(node_field(run->corpus_case.expected, "failures"), comparison,
                           &run->notes);
        if (!comparison_keeps_history(comparison))
            LIST_PUSH(run->notes, relation_sentence(comparison));
        return;
    }
    note_changed_verdicts(node_field(run->corpus_case.expected, "intents"),
                          &((const ReconcileResult *)result)->calls, &run->notes);
    note_new_double_payments(run->corpus_case.expected, result, &run->notes);
}

static void check_own_export(CaseRun *run, const Result *result, const Node *actual) {
    const Node *failures = node_field(run->corpus_case.expected, "failures");
    note_changes(run->corpus_case.expected, actual, &run->notes);
    if (!result || result->command != &diff_command)
        return;
    const ExportComparison *comparison = &((const DiffResult *)result)->comparison;
    note_gate_failures(failures, comparison, &run->notes);
    note_missing_failures(failures, comparison, &run->notes);
}

/* Without a result, `cause` says why the input could not be read. */
static bool check(CaseRun *run, const Result *result, const Error *cause, Error *error) {
    const Node *expected = run->corpus_case.expected;
    bool has_new_export = run->asked->archives.count;
    Node *actual = NULL;
    if (!result && (has_new_export || !node_field(expected, "readable")))
        run->status = CASE_FAILED;
    else if (has_new_export)
        check_new_export(run, result);
    else if (!observe(result, &actual, error))
        return false;
    else if (expected && expected->count)
        check_own_export(run, result, actual);
    else
        LIST_PUSH(run->notes, "it expects nothing yet; write that with --update, and review it");
    run->status = run->notes.count ? CASE_FAILED : run->status;
    if (run->status == CASE_FAILED && !result)
        LIST_PUSH(run->notes, lasting_printf("%s", cause->message));
    if (run->status == CASE_PASSED && result)
        note_reservations(result, &run->notes);
    if (run->status == CASE_PASSED && has_new_export &&
        run->corpus_case.command == &reconcile_command)
        note_no_verdicts(node_field(expected, "intents"), &run->notes);
    if (run->status == CASE_PASSED || !run->asked->values[OPTION_UPDATE] || !result)
        return true;
    run->status = CASE_UPDATED;
    return case_rewrite(&run->corpus_case, actual, &run->rewritten, error);
}

static bool run_case(void *context, Error *error) {
    CaseRun *run = context;
    const Request *asked = run->asked;
    Request *own = &run->corpus_case.request;
    if (!case_read(&run->files, run->path, &run->corpus_case, error))
        return false;
    own->values[OPTION_THREADS] = asked->values[OPTION_THREADS];
    Request request = *own;
    if (asked->values[OPTION_ROOT_KEY] && (asked->archives.count || !own->values[OPTION_ROOT_KEY]))
        request.values[OPTION_ROOT_KEY] = asked->values[OPTION_ROOT_KEY];
    const char *reason = asked->archives.count ? reason_to_skip(run, &request) : NULL;
    if (reason) {
        run->status = CASE_SKIPPED;
        LIST_PUSH(run->notes, reason);
        return true;
    }
    if (asked->archives.count)
        request.archives = with_new_export(run, &request);
    Result *result = NULL;
    Error cause;
    /* A failing disk says nothing about a case, even one that expects to be unreadable. */
    if (!command_run(run->corpus_case.command, &request, &run->files, &result, &cause) &&
        cause.kind != ERROR_INPUT) {
        *error = cause;
        return false;
    }
    return check(run, result, &cause, error);
}

/* No output may replace what a case names, whether or not this run came to read it. */
static void guard_inputs(Files *files, const CaseRun *run) {
    const Request *request = &run->corpus_case.request;
    FOR_EACH (input, run->files.inputs)
        LIST_PUSH(files->guarded, lasting_printf("%s", (*input)->location));
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++)
        if (option_table[option].role && request->values[option])
            LIST_PUSH(files->guarded, lasting_printf("%s", request->values[option]));
    FOR_EACH (archive, request->archives) {
        Paths entries = {0};
        Error is_no_folder;
        if (!folder_list(*archive, &entries, &is_no_folder))
            LIST_PUSH(entries, lasting_printf("%s", *archive));
        LIST_APPEND(files->guarded, entries);
    }
}

/* Takes what is worth keeping out of the case's heap. */
static bool keep(CorpusResult *result, const CaseRun *run, const char *name, Error *error) {
    Result *base = &result->base;
    CaseResult kept = {name, .status = run->status};
    InputFile *file = allocate(1, sizeof *file);
    *file = (InputFile){.path = run->path, .hash = run->files.inputs.items[0]->hash};
    LIST_PUSH(base->sources, (Source){"case", file});
    guard_inputs(base->files, run);
    FOR_EACH (note, run->notes)
        LIST_PUSH(kept.notes, lasting_printf("%s", *note));
    LIST_PUSH(result->cases, kept);
    result->with_status[run->status]++;
    base->has_other_failure |= run->failed_verification;
    base->needs_attention |= run->status == CASE_FAILED;
    return run->status != CASE_UPDATED ||
           files_stage_update(base->files, run->path, run->rewritten, error);
}

static bool run(Result *base, Error *error) {
    CorpusResult *result = (CorpusResult *)base;
    const Request *request = base->request;
    const char *folder = request->operands.items[0];
    Principal ledger = {0};
    Paths paths = {0};
    base->has_many_keys = true;
    if (request->values[OPTION_UPDATE] && request->archives.count)
        return FAIL(
            error,
            "--update writes what a case's own archive gives, so it cannot go with --archive");
    if (!case_find_all(folder, &paths, error))
        return false;
    if (!paths.count)
        return FAIL(error, "%s: no case.json or *.case.json is under this folder", folder);
    if (request->archives.count && !identify(request, base->files, &ledger, error))
        return false;
    FOR_EACH (path, paths) {
        const char *name = *path + strlen(folder);
        CaseRun one = {request, ledger, .path = *path};
        Heap *heap = heap_nested();
        if (!heap_run(heap, run_case, &one, error) ||
            !keep(result, &one, name + (*name == '/'), error))
            return false;
        release(heap);
    }
    return result->with_status[CASE_SKIPPED] < paths.count ||
           FAIL(error, "%s: no case has verdicts on the ledger of %s", folder,
                request->archives.items[0]);
}

const char *case_status_name(CaseStatus status) {
    static const char *const names[] = {"passed", "failed", "skipped", "updated"};
    return names[status];
}

const Command corpus_command = {
    .usage.name = "corpus",
    .usage.synopsis = "icrc3-audit corpus DIR",
    .usage.summary = "Run every case under a folder, and say what changed.",
    .usage.description =
        "A case is a file named case.json or *.case.json. With --archive, the cases of\n"
        "that ledger run against that export: no found or absent may change, nothing\n"
        "may have been paid again, and a case's diff must pass.",
    .usage.operand = "DIR",
    .usage.optional = {OPTION_ARCHIVE, OPTION_UPDATE, OPTION_ROOT_KEY, OPTION_REGISTER,
                       OPTION_THREADS, REPORT_OPTIONS},
    .result_size = sizeof(CorpusResult),
    .run = run,
};
