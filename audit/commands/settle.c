/* settle: a person's decision, checked as far as it can be, and appended to the log. */
#include "audit/commands/commands.h"
#include "audit/decisions/proofs.h"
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
    if (name && *name)
        return lasting_printf("%s", name);
    const struct passwd *account = getpwuid(getuid());
    return account ? lasting_printf("%s", account->pw_name)
                   : lasting_printf("uid %u", (unsigned)getuid());
}

static bool check_signature(const SettlementRecord *record, Error *error) {
    return check_text(record->reason, "--reason", error) && check_text(record->by, "--by", error) &&
           (strcmp(record->reason, REASON_PLACEHOLDER) != 0 ||
            FAIL(error, "--reason: that is the report's placeholder; write how you know"));
}

static bool check_record(const SettlementRecord *record, Error *error) {
    Node *result = NULL;
    bool has_block = record_names_block(record);
    if (!check_signature(record, error))
        return false;
    if (record->ruling == RULING_SUCCEEDED && has_block == (record->result != NULL))
        return FAIL(error, "--outcome succeeded needs the exact result: either --block N or, for a "
                           "method that leaves no block, --result JSON");
    if (record->ruling != RULING_SUCCEEDED &&
        (record->result || (record->ruling == RULING_FAILED && has_block)))
        return FAIL(error, "only --outcome succeeded takes --block or --result");
    return !record->result ||
           json_parse(bytes_of_text(record->result), lasting(), &result, error) ||
           FAIL_AT(error, "--result");
}

static bool read_options(const Request *request, SettlementRecord *record, Error *error) {
    const char *outcome = request->values[OPTION_OUTCOME];
    const char *ruled_out = request->values[OPTION_NOT_ORIGINAL];
    if (!record->intent)
        return FAIL(error, "settle needs --intent ID, --decisions FILE or --accept FINDING");
    if (!ruled_out == !outcome || (ruled_out && request->values[OPTION_BLOCK]))
        return FAIL(error,
                    "give either --outcome succeeded, --outcome failed, or --not-original N");
    if (outcome && strcmp(outcome, "succeeded") != 0 && strcmp(outcome, "failed") != 0)
        return FAIL(error, "--outcome: expected succeeded or failed, found \"%s\"", outcome);
    record->ruling = RULING_NOT_ORIGINAL;
    if (outcome)
        record->ruling = strcmp(outcome, "failed") == 0 ? RULING_FAILED : RULING_SUCCEEDED;
    Option block = ruled_out ? OPTION_NOT_ORIGINAL : OPTION_BLOCK;
    return !request->values[block] || (ruled_out && strcmp(ruled_out, "all") == 0) ||
           record_take_hash(record, bytes_of_text(request->values[block])) ||
           request_number(request, block, &record->block, error);
}

static SettlementRecord record_given(const char *const *values) {
    return (SettlementRecord){.intent = values[OPTION_INTENT],
                              .block = NO_BLOCK,
                              .result = values[OPTION_RESULT],
                              .reason = values[OPTION_REASON],
                              .by = values[OPTION_BY] ? values[OPTION_BY] : user_name(),
                              .supersedes = values[OPTION_SUPERSEDE] != NULL};
}

static bool read_decisions(Result *base, Decisions *decisions, Error *error) {
    const char *const *values = base->request->values;
    SettlementRecord given = record_given(values);
    if (values[OPTION_DECISIONS] && (given.intent || given.result || values[OPTION_OUTCOME] ||
                                     values[OPTION_BLOCK] || values[OPTION_NOT_ORIGINAL]))
        return FAIL(error, "with --decisions, the table gives each intent, outcome and block");
    if (!(values[OPTION_DECISIONS]
              ? decisions_read_table(base->files, values[OPTION_DECISIONS], &base->settings.mapping,
                                     &given, decisions, error)
              : read_options(base->request, &given, error)))
        return false;
    if (!values[OPTION_DECISIONS])
        LIST_PUSH(*decisions, (Decision){.record = given});
    FOR_EACH (decision, *decisions)
        if (!check_record(&decision->record, error))
            return decision_fail(decision, error);
    return true;
}

static bool decide_calls(SettleResult *result, Decisions *decisions, Error *error) {
    Result *base = &result->base;
    ReconciliationInput *input = &result->input;
    Reconciliation calls;
    BlockIds blocks = {0};
    if (!read_decisions(base, decisions, error) || !reconcile_open(base, input, true, error) ||
        (!base->log.problems.count && (!decisions_aim(decisions, input, error) ||
                                       !decisions_prepare(decisions, input, &blocks, error))) ||
        !reconcile(input, &blocks, &calls, error))
        return false;
    return result_failed_verification(base) || decisions_check(decisions, &calls, error);
}

static bool accept_findings(SettleResult *result, Decisions *decisions, Error *error) {
    static const Option of_calls[] = {OPTION_INTENT,   OPTION_OUTCOME,      OPTION_BLOCK,
                                      OPTION_RESULT,   OPTION_NOT_ORIGINAL, OPTION_DECISIONS,
                                      OPTION_SUPERSEDE};
    Result *base = &result->base;
    SettlementRecord given = record_given(base->request->values);
    Reconciliation calls;
    for (size_t i = 0; i < COUNT_OF(of_calls); i++)
        if (base->request->values[of_calls[i]])
            return FAIL(error, "--accept is about a finding, so it takes no %s",
                        option_table[of_calls[i]].name);
    if (!check_signature(&given, error) || !reconcile_open(base, &result->input, true, error) ||
        !(base->ledgers.count ||
          FAIL(error, "--accept is about what an archive shows, so it needs --archive")) ||
        !reconcile(&result->input, &(BlockIds){0}, &calls, error))
        return false;
    FOR_VALUES (id, base->request, OPTION_ACCEPT)
        if (!result_failed_verification(base) &&
            !decisions_accept(decisions, *id, &given, &calls, error))
            return false;
    return true;
}

static bool run(Result *base, Error *error) {
    SettleResult *result = (SettleResult *)base;
    Decisions decisions = {0};
    SettlementRecords records = {0};
    if (!(base->request->values[OPTION_ACCEPT] ? accept_findings : decide_calls)(result, &decisions,
                                                                                 error))
        return false;
    if (result_failed_verification(base))
        return true;
    FOR_EACH (decision, decisions)
        LIST_PUSH(records, decision->record);
    if (!records_append(&base->log, &result->input, records.items, records.count, error))
        return false;
    for (size_t i = 0; i < records.count; i++)
        decisions.items[i].record = records.items[i];
    result->decisions = decisions;
    return true;
}

const Command settle_command = {
    .usage.name = "settle",
    .usage.synopsis = "icrc3-audit settle --journal FILE --settlements FILE --reason TEXT\n"
                      "         (--intent ID (--outcome succeeded (--block N | --result JSON) |\n"
                      "                       --outcome failed | --not-original N|all) |\n"
                      "          --decisions FILE | --accept FINDING...)",
    .usage.summary = "Put on record how a person decided a call, or close a finding.",
    .usage.description =
        "It appends to a hash-chained log, and rewrites nothing. With --archive, it\n"
        "refuses what the proven history contradicts; without, the record is marked\n"
        "unchecked. A table of decisions is recorded whole or not at all.",
    .usage.required = {OPTION_JOURNAL, OPTION_SETTLEMENTS},
    .usage.optional = {OPTION_INTENT, OPTION_REASON, OPTION_OUTCOME, OPTION_BLOCK, OPTION_RESULT,
                       OPTION_NOT_ORIGINAL, OPTION_DECISIONS, OPTION_ACCEPT, OPTION_SUPERSEDE,
                       OPTION_BY, OPTION_ARCHIVE, JOURNAL_OPTIONS, ARCHIVE_OPTIONS},
    .result_size = sizeof(SettleResult),
    .run = run,
};
