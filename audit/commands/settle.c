/* settle: a person's decision, checked as far as it can be, and appended to the log. */
#include "audit/commands/commands.h"
#include "audit/payments/standing.h"
#include "decoders/json/json.h"
#include "decoders/value/text.h"

#include <pwd.h>
#include <unistd.h>

static bool check_text(const char *text, const char *option, Error *error) {
    return (text && text_trim(bytes_of_text(text)).size && utf8_is_valid(bytes_of_text(text))) ||
           FAIL(error, "%s: expected some text, in UTF-8", option);
}

static const char *user_name(void) {
    const char *name = getenv("USER");
    const struct passwd *account = name && *name ? NULL : getpwuid(getuid());
    return account         ? lasting_printf("%s", account->pw_name)
           : name && *name ? lasting_printf("%s", name)
                           : lasting_printf("uid %u", (unsigned)getuid());
}

static bool read_ruling(const Request *request, SettlementRecord *wanted, Error *error) {
    const char *outcome = request->values[OPTION_OUTCOME];
    bool rules_out = request->values[OPTION_NOT_ORIGINAL];
    if (rules_out == (outcome != NULL) || (rules_out && request->values[OPTION_BLOCK]))
        return FAIL(error,
                    "give either --outcome succeeded, --outcome failed, or --not-original N");
    if (outcome && strcmp(outcome, "succeeded") != 0 && strcmp(outcome, "failed") != 0)
        return FAIL(error, "--outcome: expected succeeded or failed, found \"%s\"", outcome);
    wanted->ruling = !outcome                         ? RULING_NOT_ORIGINAL
                     : strcmp(outcome, "failed") == 0 ? RULING_FAILED
                                                      : RULING_SUCCEEDED;
    return request_number(request, rules_out ? OPTION_NOT_ORIGINAL : OPTION_BLOCK, &wanted->block,
                          error);
}

static bool read_decision(const Request *request, SettlementRecord *wanted, Error *error) {
    const char *const *values = request->values;
    *wanted = (SettlementRecord){.block = NO_BLOCK,
                                 .result = values[OPTION_RESULT],
                                 .reason = values[OPTION_REASON],
                                 .by = values[OPTION_BY] ? values[OPTION_BY] : user_name()};
    if (!read_ruling(request, wanted, error) || !check_text(wanted->reason, "--reason", error) ||
        !check_text(wanted->by, "--by", error))
        return false;
    if (strcmp(wanted->reason, REASON_PLACEHOLDER) == 0)
        return FAIL(error, "--reason: that is the report's placeholder; write how you know");
    Node *result = NULL;
    bool has_block = wanted->block != NO_BLOCK;
    if (wanted->ruling == RULING_SUCCEEDED && has_block == (wanted->result != NULL))
        return FAIL(error, "--outcome succeeded needs the exact result: either --block N or, for a "
                           "method that leaves no block, --result JSON");
    if (wanted->ruling != RULING_SUCCEEDED &&
        (wanted->result || (wanted->ruling == RULING_FAILED && has_block)))
        return FAIL(error, "only --outcome succeeded takes --block or --result");
    return !wanted->result ||
           json_parse(bytes_of_text(wanted->result), lasting(), &result, error) ||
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

static bool check_against_archive(const Judgement *judgement, const SettlementRecord *record,
                                  Error *error) {
    if (!judgement->ledger)
        return FAIL(error, "--archive is not an archive of its ledger");
    const char *conflict = settlement_conflict(judgement, record);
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

static bool check_record(const ReconcileResult *judged, const Judgement *judgement,
                         const SettlementRecord *record, Error *error) {
    const Intent *intent = judgement->intent;
    if (!check_open(judgement, record, error))
        return false;
    if (record->result && intent->call.asked.operation)
        return FAIL(error, "%s leaves a block, so give that with --block", intent->method_name);
    if (intent->lacks_decimals)
        return FAIL(
            error,
            "its amount is in tokens, so give --archive, with a ledger.json that has the decimals");
    FOR_EACH (other, judged->calls.judgements)
        if (record->ruling == RULING_SUCCEEDED && record->block != NO_BLOCK &&
            other->first_attempt != judgement->first_attempt && other->settlement &&
            other->settlement->block == record->block && intent->call.asked.operation &&
            principal_equal(&other->intent->ledger, &intent->ledger))
            return FAIL(error, "block %" PRIu64 " is already settled as that of %s", record->block,
                        other->intent->id);
    return !judged->base.ledgers.count || check_against_archive(judgement, record, error);
}

static bool run(Result *base, Error *error) {
    SettleResult *result = (SettleResult *)base;
    const Reconciliation *calls = &result->judged.calls;
    const char *id = base->request->values[OPTION_INTENT];
    SettlementRecord *record = allocate(1, sizeof *record);
    if (!read_decision(base->request, record, error) ||
        !reconcile_judge(&result->judged, true, record->block, error))
        return false;
    if (result_failed_verification(base))
        return true;
    Judgement *named = judgement_find(&calls->judgements, &calls->journal, id);
    Judgement *target = named;
    if (!named)
        return FAIL(error, "%s: no intent has the id \"%s\"", calls->journal.path, id);
    if (record->ruling != RULING_NOT_ORIGINAL && !choose_target(named, &target, error))
        return FAIL_AT(error, "cannot settle %s", id);
    record_bind(record, target, wall_time());
    record->via = target == named ? NULL : named->intent->id;
    if (!check_record(&result->judged, target, record, error))
        return FAIL_AT(error, "cannot settle %s", target->intent->id);
    result->record = record;
    return settlement_log_append(&base->log, record, 1, error);
}

const Command settle_command = {
    .usage.name = "settle",
    .usage.synopsis =
        "icrc3-audit settle --journal FILE --settlements FILE --intent ID --reason TEXT\n"
        "         (--outcome succeeded (--block N | --result JSON) | --outcome failed |\n"
        "          --not-original N)",
    .usage.summary = "Put on record how an ambiguous call was decided.",
    .usage.description =
        "It appends to a hash-chained log, and rewrites nothing. With --archive, it\n"
        "refuses what the proven history contradicts; without, the record is marked\n"
        "unchecked.",
    .usage.required = {OPTION_JOURNAL, OPTION_SETTLEMENTS, OPTION_INTENT, OPTION_REASON},
    .usage.optional = {OPTION_OUTCOME, OPTION_BLOCK, OPTION_RESULT, OPTION_NOT_ORIGINAL, OPTION_BY,
                       OPTION_ARCHIVE, ARCHIVE_OPTIONS},
    .result_size = sizeof(SettleResult),
    .run = run,
};
