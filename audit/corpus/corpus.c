/* corpus: every case under a folder, run and compared with what it expects. */
#include "audit/corpus/case_file.h"
#include "audit/corpus/observe.h"
#include "audit/describe.h"
#include "audit/run.h"
#include "decoders/json/json_write.h"

typedef struct {
    const icrc3_options *options; /* of the command: a new export, a root key, threads */
    bool updates;
    Report *report;
    Principal ledger; /* of that archive */
    CaseResult *result;
    Arena scratch;
} CorpusRun;

#define NOTE(run, ...) note(run, arena_printf(&(run)->report->arena, __VA_ARGS__))

static void note(CorpusRun *run, const char *text) {
    run->report->arena.failed |= !LIST_PUSH(run->result->notes, text);
}

/* "5" and 5 are one number. */
static const char *json_of(const Node *node, Arena *arena) {
    if (!node || node->kind == NODE_TEXT || node->kind == NODE_NUMERAL)
        return node ? arena_text(arena, node->bytes) : "nothing";
    JsonWriter json;
    json_start(&json, NULL, false);
    json_node(&json, NULL, node);
    const char *text = arena_adopt(arena, &json.text);
    json_free(&json);
    return text;
}

static void compare(CorpusRun *run, const char *path, const Node *expected, const Node *actual);

/* Only what is expected is compared, but an intent or an account too many is a change as well. */
static void compare_maps(CorpusRun *run, const char *path, const Node *expected,
                         const Node *actual) {
    bool is_listing = strcmp(path, "intents") == 0 || strcmp(path, "balances") == 0;
    const Node **fields = arena_array(&run->scratch, actual->count, sizeof(Node *));
    Dict by_name = {0};
    size_t count = 0;
    for (const Node *field = actual->first; fields && field; field = field->next) {
        fields[count] = field;
        run->scratch.failed |= !dict_put(&by_name, field->label.name, count++);
    }
    for (const Node *field = expected->first; fields && field; field = field->next) {
        size_t index = dict_get(&by_name, field->label.name);
        compare(
            run,
            arena_printf(&run->scratch, "%s%s%s", path, *path ? "." : "", field->label.name.data),
            field, index < count ? fields[index] : NULL);
        if (index < count)
            fields[index] = NULL;
    }
    for (size_t i = 0; is_listing && i < count; i++)
        if (fields[i])
            compare(run, arena_printf(&run->scratch, "%s.%s", path, fields[i]->label.name.data),
                    NULL, fields[i]);
    dict_free(&by_name);
}

static void compare(CorpusRun *run, const char *path, const Node *expected, const Node *actual) {
    if (node_is(expected, NODE_MAP) && node_is(actual, NODE_MAP)) {
        compare_maps(run, path, expected, actual);
        return;
    }
    const char *before = json_of(expected, &run->scratch);
    const char *now = json_of(actual, &run->scratch);
    if (strcmp(before, now) != 0)
        NOTE(run, "%s: expected %s, now %s", path, before, now);
}

static bool has_status(const Node *intent, const char *status) {
    const Node *field = node_field(intent, "status");
    return node_is(field, NODE_TEXT) && bytes_are(field->bytes, status);
}

/* Against a new export, an open call may close; a found or absent one must stay so. */
static void compare_decided(CorpusRun *run, const Node *intents, const Report *report) {
    if (report_failed_verification(report)) {
        const char *defect = report->ledgers.items[0].proof.history.defect;
        NOTE(run, "verification failed: %s", defect ? defect : "the settlement log");
        run->report->corpus.archive_failed = true;
        return;
    }
    FOR_CHILDREN (intent, intents) {
        const char *id = (const char *)intent->label.name.data;
        const Judgement *judgement = report_find_judgement(report, id);
        const Node *block = node_field(intent, "block");
        if (!has_status(intent, "found") && !has_status(intent, "absent"))
            continue;
        const char *status =
            judgement ? status_name(judgement->verdict.status) : "not in the journal";
        const char *now =
            judgement ? signed_text((SignedNat){.magnitude = nat_of(judgement->verdict.block)},
                                    &run->scratch)
                      : "";
        if (!has_status(intent, status))
            NOTE(run, "%s: was %s, now %s%s%s", id,
                 has_status(intent, "found") ? "found" : "absent", status, judgement ? ": " : "",
                 judgement ? judgement->verdict.reason : "");
        else if (block && strcmp(json_of(block, &run->scratch), now) != 0)
            NOTE(run, "%s: was found in block %s, now in block %s", id,
                 json_of(block, &run->scratch), now);
    }
}

static bool identify(const icrc3_options *options, Principal *ledger, Error *error) {
    Report look = {0};
    bool ok = run_open(options, &look, error);
    if (ok)
        *ledger = look.ledgers.items[0].canister;
    report_free(&look);
    return ok;
}

static const char *reason_to_skip(CorpusRun *run, const CorpusCase *corpus_case) {
    const Node *verified = node_field(corpus_case->expected, "verified");
    Principal ledger;
    Error unreadable;
    if (!corpus_case->options.journal ||
        !node_is(node_field(corpus_case->expected, "intents"), NODE_MAP))
        return "it expects no verdicts";
    if (node_is(verified, NODE_BOOL) && !verified->nat.small && !corpus_case->options.uncertified)
        return "it is about an archive that fails";
    if (!identify(&corpus_case->options, &ledger, &unreadable))
        return NULL; /* the new export takes the place of its own */
    return principal_equal(&ledger, &run->ledger) ? NULL : "it is of another ledger";
}

static bool execute(const CorpusCase *corpus_case, Report *report, Error *error) {
    const icrc3_options *options = &corpus_case->options;
    if (options->journal)
        return run_reconcile(options, (TimeField){0}, report, error);
    return corpus_case->replays_balances
               ? run_balances(options, &(BalancesRequest){.at_block = NO_BLOCK}, report, error)
               : run_verify(options, report, error);
}

static bool judge(CorpusRun *run, const CorpusCase *corpus_case, const Report *report,
                  const Error *cause, Error *error) {
    const Node *expected = corpus_case->expected;
    CaseResult *result = run->result;
    Node *actual = NULL;
    if (!report && !node_field(expected, "readable")) {
        NOTE(run, "%s", cause->message);
    } else if (run->options->archive_count) {
        if (report)
            compare_decided(run, node_field(expected, "intents"), report);
        else
            NOTE(run, "%s", cause->message);
    } else if (!observe(report, &run->scratch, &actual, error)) {
        return false;
    } else if (expected && expected->count) {
        compare(run, "", expected, actual);
    } else {
        note(run, "it expects nothing yet; write that with --update, and review it");
    }
    if (!report && actual && result->notes.count)
        NOTE(run, "%s", cause->message);
    result->status = result->notes.count ? CASE_FAILED : CASE_PASSED;
    if (result->status == CASE_PASSED || !run->updates || !report)
        return true;
    result->status = CASE_UPDATED;
    if (run->scratch.failed)
        return FAIL_MEMORY(error);
    return case_update(corpus_case, actual, error);
}

static bool run_case(CorpusRun *run, const char *path, Error *error) {
    CorpusCase corpus_case;
    if (!case_read(path, &run->scratch, &corpus_case, error))
        return false;
    icrc3_options *options = &corpus_case.options;
    options->threads = run->options->threads;
    if (run->options->root_key && (run->options->archive_count || !options->root_key))
        options->root_key = run->options->root_key;
    if (run->options->archive_count) {
        const char *reason = reason_to_skip(run, &corpus_case);
        if (reason) {
            run->result->status = CASE_SKIPPED;
            note(run, reason);
            return true;
        }
        options->archives = run->options->archives;
        options->archive_count = run->options->archive_count;
    }
    Report report = {0};
    Error cause;
    bool is_readable = execute(&corpus_case, &report, &cause);
    /* A failing disk says nothing about a case, even one that expects to be unreadable. */
    bool ok = is_readable || cause.kind == ERROR_INPUT
                  ? judge(run, &corpus_case, is_readable ? &report : NULL, &cause, error)
                  : FAIL(error, "%s", cause.message);
    report_free(&report);
    return ok && (!run->scratch.failed || FAIL_MEMORY(error));
}

static bool run_all(CorpusRun *run, const char *folder, const CasePaths *paths, Error *error) {
    CorpusResults *results = &run->report->corpus;
    if (!paths->count)
        return FAIL(error, "%s: no case.json or *.case.json is under this folder", folder);
    if (run->options->archive_count && !identify(run->options, &run->ledger, error))
        return false;
    FOR_EACH (path, *paths) {
        CaseResult fresh = {.name = *path + strlen(folder) + ((*path)[strlen(folder)] == '/')};
        if (!LIST_PUSH(*results, fresh))
            return FAIL_MEMORY(error);
        run->result = &results->items[results->count - 1];
        arena_clear(&run->scratch);
        if (!provenance_add(&run->report->provenance, "case", *path, error) ||
            !run_case(run, *path, error))
            return false;
        results->with_status[run->result->status]++;
    }
    return results->with_status[CASE_SKIPPED] < results->count ||
           FAIL(error, "%s: no case has verdicts on the ledger of %s", folder,
                run->options->archives[0]);
}

bool run_corpus(const icrc3_options *options, const char *folder, bool updates, Report *report,
                Error *error) {
    if (updates && options->archive_count)
        return FAIL(
            error,
            "--update writes what a case's own archive gives, so it cannot go with --archive");
    CorpusRun run = {.options = options, .updates = updates, .report = report};
    CasePaths paths = {0};
    bool ok = case_find_all(folder, &report->arena, &paths, error) &&
              run_all(&run, folder, &paths, error);
    free((void *)paths.items);
    arena_free(&run.scratch);
    return ok && (!report->arena.failed || FAIL_MEMORY(error));
}
