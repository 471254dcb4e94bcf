/* What a run came to, in the shape of a case's expectations: verdicts, and no wording. */
#include "audit/commands/commands.h"
#include "audit/corpus/corpus.h"
#include "audit/diff/waiver.h"
#include "audit/wording/verdict.h"
#include "decoders/json/json.h"

static void write_warnings(JsonWriter *json, const Problems *problems) {
    json_open_array(json, "warnings");
    for (ProblemKind kind = 0; kind < PROBLEM_KIND_COUNT; kind++)
        if (problems->per_kind[kind] && kind != PROBLEM_SKIPPED_FILE)
            json_text(json, NULL, problem_kind_name(kind));
    json_close_array(json);
}

static void write_proof(JsonWriter *json, const Result *result) {
    const Proof *proof = &result->ledgers.items[result->command == &diff_command].proof;
    json_bool(json, "verified", result_is_verified(result));
    json_text(json, "first_problem",
              proof->problems.count ? problem_kind_name(proof->problems.items[0].kind) : NULL);
    write_warnings(json, &proof->warnings);
    if (!history_is_unnumbered(&proof->history))
        json_u64(json, "log_length", proof->history.log_length);
    json_hex(json, "tip_hash", hash_bytes(&proof->tip_hash));
}

static void write_intents(JsonWriter *json, const Reconciliation *all) {
    json_open_object(json, "intents");
    FOR_EACH (judgement, all->judgements) {
        json_open_object(json, id_of(judgement->facts));
        json_text(json, "status", status_name(judgement->facts->verdict.status));
        json_text(json, "action", action_name(judgement->action));
        if (judgement->facts->verdict.status == STATUS_FOUND)
            json_text(json, "block",
                      block_name_for(judgement->facts, judgement->facts->verdict.block).text);
        json_close_object(json);
    }
    json_close_object(json);
}

const char *finding_in_brief(const Result *result, const Finding *finding) {
    Buffer line = {0};
    buffer_printf(&line, "%s", finding_kind_name(finding->kind));
    FOR_EACH (intent, finding->intents)
        buffer_printf(&line, " %s", *intent);
    FOR_EACH (block, finding->blocks)
        buffer_printf(&line, " %s", block_name(history_of_finding(result, finding), *block).text);
    return arena_adopt(lasting(), &line);
}

static void write_findings(JsonWriter *json, const Result *result) {
    json_open_array(json, "findings");
    FOR_EACH (finding, result->findings)
        json_text(json, NULL,
                  lasting_printf("%s%s", finding_in_brief(result, finding),
                                 finding->resolved ? " resolved" : ""));
    json_close_array(json);
}

static void write_books(JsonWriter *json, const Books *books) {
    json_text(json, "total_supply",
              signed_text(amount_value(&books->supply, lasting()), lasting()));
    json_open_object(json, "balances");
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        json_text(json, account_text(&holding->account).text,
                  signed_text(amount_value(&holding->balance, lasting()), lasting()));
    }
    json_close_object(json);
}

static void write_comparison(JsonWriter *json, const ExportComparison *comparison) {
    json_text(json, "relation", relation_name(comparison->relation));
    json_open_array(json, "failures");
    FOR_EACH (change, comparison->changes)
        if (change_fails(change))
            json_text(json, NULL, change_waiver(change));
    json_close_array(json);
}

bool observe(const Result *result, Node **out, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_open_object(&json, NULL);
    json_bool(&json, "readable", result != NULL);
    if (result) {
        write_proof(&json, result);
        if (result->command == &reconcile_command)
            write_intents(&json, &((const ReconcileResult *)result)->calls);
        if (result->command == &diff_command)
            write_comparison(&json, &((const DiffResult *)result)->comparison);
        if (result->command == &balances_command && ((const BalancesResult *)result)->books)
            write_books(&json, ((const BalancesResult *)result)->books);
        write_findings(&json, result);
    }
    json_close_object(&json);
    return json_parse(json_finish(&json, lasting()), lasting(), out, error);
}
