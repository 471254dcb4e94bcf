/* settle: a person's decision, checked as far as it can be, and appended to the log. */
#include "audit/journal/row.h"
#include "audit/reconcile.h"
#include "audit/run.h"
#include "audit/settlement/standing.h"
#include "decoders/json/json_read.h"
#include "decoders/value/text.h"

#include <inttypes.h>

static bool check_text(const char *text, const char *option, Error *error) {
    return (text && text_trim(bytes_of_text(text)).size && utf8_is_valid(bytes_of_text(text))) ||
           FAIL(error, "%s: expected some text, in UTF-8", option);
}

static bool check_request(const SettleRequest *request, Arena *arena, Error *error) {
    Node *result = NULL;
    bool has_block = request->block != NO_BLOCK;
    if (!check_text(request->reason, "--reason", error) || !check_text(request->by, "--by", error))
        return false;
    if (request->ruling == RULING_SUCCEEDED && has_block == (request->result != NULL))
        return FAIL(error, "--outcome succeeded needs the exact result: either --block N or, for a "
                           "method that leaves no block, --result JSON");
    if (request->ruling != RULING_SUCCEEDED &&
        (request->result || (request->ruling == RULING_FAILED && has_block)))
        return FAIL(error, "only --outcome succeeded takes --block or --result");
    return !request->result || json_parse(bytes_of_text(request->result), arena, &result, error) ||
           FAIL_AT(error, "--result");
}

static bool is_closed(const Judgement *judgement) {
    return judgement->settlement || fate_by_answers(judgement->intent) != FATE_UNKNOWN;
}

static bool is_finished(const Judgement *judgement) {
    return is_closed(judgement) || !status_is_ambiguous(judgement->verdict.status);
}

/* Naming a finished original means its one unknown recovery, if it has one. */
static bool choose_target(Judgement *named, Judgement **target, Error *error) {
    *target = named;
    if (!is_finished(named))
        return true;
    FOR_ATTEMPTS (recovery, named->first_recovery) {
        if (is_finished(recovery))
            continue;
        if (*target != named)
            return FAIL(error,
                        "it is finished, and has several unknown recoveries, such as %s and %s; "
                        "name one with --intent",
                        (*target)->intent->id, recovery->intent->id);
        *target = recovery;
    }
    return true;
}

static bool check_open(const Judgement *judgement, const SettlementRecord *record, Error *error) {
    const SettlementRecord *earlier = judgement->settlement;
    for (const SettlementRecord *other = judgement->records; other; other = other->next)
        if (record->ruling == RULING_NOT_ORIGINAL && other->ruling == RULING_NOT_ORIGINAL &&
            other->block == record->block)
            return FAIL(error,
                        "block %" PRIu64 " is already ruled out, on line %" PRIu64 " of the log",
                        record->block, other->line);
    /* A possible repeat can turn up, and need ruling out, after a call is known to have failed. */
    bool may_go_on = record->ruling == RULING_NOT_ORIGINAL;
    if (earlier && !(may_go_on && (earlier->ruling == RULING_FAILED || earlier->is_proof)))
        return FAIL(error, "it is already settled as %s, by %s on line %" PRIu64 " of the log",
                    ruling_name(earlier->ruling), earlier->by, earlier->line);
    Fate answered = fate_by_answers(judgement->intent);
    if (answered == FATE_EXECUTED || (answered == FATE_NOT_EXECUTED && !may_go_on))
        return FAIL(error, "it is already settled by its own answers, which say that it %s",
                    answered == FATE_EXECUTED ? "succeeded" : "was refused");
    return true;
}

static bool check_against_archive(Report *report, const Judgement *judgement,
                                  const SettlementRecord *record, Error *error) {
    if (!judgement->ledger)
        return FAIL(error, "--archive is not an archive of its ledger");
    const char *conflict = settlement_conflict(judgement, record, &report->arena);
    if (conflict)
        return FAIL(error, "that contradicts the archive: %s", conflict);
    if (record->block != NO_BLOCK &&
        !history_proves(&judgement->ledger->proof.history, record->block))
        return FAIL(error, "the archive does not prove a block %" PRIu64 "; give one that does",
                    record->block);
    if (record->ruling == RULING_FAILED && judgement->verdict.can_still_land)
        return FAIL(error, "it can still land, as far as this archive shows; %s",
                    HAS(judgement->ledger->rules.window) ? "export again once its window has passed"
                                                         : "give --profile or --window");
    return true;
}

static bool check_record(Report *report, const Judgement *judgement, const SettlementRecord *record,
                         Error *error) {
    const Intent *intent = judgement->intent;
    if (!check_open(judgement, record, error))
        return false;
    if (record->result && intent->call.asked.operation)
        return FAIL(error, "%s leaves a block, so give that with --block", intent->method_name);
    if (intent->fault && strstr(intent->fault, DECIMALS_UNKNOWN))
        return FAIL(
            error,
            "its amount is in tokens, so give --archive, with a ledger.json that has the decimals");
    FOR_EACH (other, report->judgements)
        if (record->ruling == RULING_SUCCEEDED && record->block != NO_BLOCK &&
            other->first_attempt != judgement->first_attempt && other->settlement &&
            other->settlement->block == record->block && intent->call.asked.operation &&
            principal_equal(&other->intent->ledger, &intent->ledger))
            return FAIL(error, "block %" PRIu64 " is already settled as that of %s", record->block,
                        other->intent->id);
    return !report->ledgers.count || check_against_archive(report, judgement, record, error);
}

static bool settle(const icrc3_options *options, const SettleRequest *request, Report *report,
                   bool *outrun, Error *error) {
    if (!check_request(request, &report->arena, error) ||
        !reconcile_all(options, true, request->block, report, error))
        return false;
    report->is_settling = true;
    if (report_failed_verification(report))
        return true;
    Judgement *named = report_find_judgement(report, request->intent);
    Judgement *target = named;
    SettlementRecord *record = arena_alloc(&report->arena, sizeof *record);
    if (!named)
        return FAIL(error, "%s: no intent has the id \"%s\"", options->journal, request->intent);
    if (!record)
        return FAIL_MEMORY(error);
    if ((request->ruling != RULING_NOT_ORIGINAL && !choose_target(named, &target, error)) ||
        !record_start(target, request->now, record, error))
        return FAIL_AT(error, "cannot settle %s", request->intent);
    record->ruling = request->ruling;
    record->block = request->block;
    record->result = request->result;
    record->reason = request->reason;
    record->by = arena_text(&report->arena, bytes_of_text(request->by));
    record->via = target == named ? NULL : named->intent->id;
    if (!check_record(report, target, record, error))
        return FAIL_AT(error, "cannot settle %s", target->intent->id);
    report->settled = record;
    if (report->arena.failed)
        return FAIL_MEMORY(error);
    return settlement_log_append(&report->log, record, 1, outrun, error);
}

bool run_settle(const icrc3_options *options, const SettleRequest *request, Report *report,
                Error *error) {
    bool outrun = false;
    do {
        report_free(report);
        if (!settle(options, request, report, &outrun, error))
            return false;
    } while (outrun);
    return true;
}
