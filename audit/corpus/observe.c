#include "audit/corpus/observe.h"

#include "audit/describe.h"
#include "audit/match/action.h"
#include "decoders/json/json_read.h"
#include "decoders/json/json_write.h"

#include <inttypes.h>

static void write_warnings(JsonWriter *json, const Problems *problems) {
    json_open_array(json, "warnings");
    for (ProblemKind kind = 0; kind < PROBLEM_KIND_COUNT; kind++)
        if (problems->per_kind[kind] && kind != PROBLEM_SKIPPED_FILE)
            json_text(json, NULL, problem_kind_name(kind));
    json_close_array(json);
}

static void write_proof(JsonWriter *json, const Report *report) {
    const Proof *proof = &report->ledgers.items[0].proof;
    json_bool(json, "verified",
              !report->settings.uncertified && !report_failed_verification(report));
    json_text(json, "first_problem",
              proof->problems.count ? problem_kind_name(proof->problems.items[0].kind) : NULL);
    write_warnings(json, &proof->warnings);
    json_u64(json, "log_length", proof->history.log_length);
    json_hex(json, "tip_hash", hash_bytes(&proof->tip_hash));
}

static void write_intents(JsonWriter *json, const Judgements *judgements) {
    json_open_object(json, "intents");
    FOR_EACH (judgement, *judgements) {
        json_open_object(json, judgement->intent->id);
        json_text(json, "status", status_name(judgement->verdict.status));
        json_text(json, "action", action_name(judgement->action));
        if (judgement->verdict.status == STATUS_FOUND)
            json_u64(json, "block", judgement->verdict.block);
        json_close_object(json);
    }
    json_close_object(json);
}

static void write_findings(JsonWriter *json, const Findings *findings, Arena *arena) {
    json_open_array(json, "findings");
    FOR_EACH (finding, *findings) {
        Buffer line = {0};
        buffer_printf(&line, "%s", finding_kind_name(finding->kind));
        FOR_EACH (intent, finding->intents)
            buffer_printf(&line, " %s", (*intent)->id);
        FOR_EACH (block, finding->blocks)
            buffer_printf(&line, " %" PRIu64, *block);
        buffer_printf(&line, "%s", finding->resolved ? " resolved" : "");
        json_text(json, NULL, arena_adopt(arena, &line));
    }
    json_close_array(json);
}

static void write_books(JsonWriter *json, const Books *books, Arena *arena) {
    json_text(json, "total_supply", signed_text(amount_value(&books->supply, arena), arena));
    json_open_object(json, "balances");
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        AccountText name = account_text(&holding->account);
        json_text(json, name.text, signed_text(amount_value(&holding->balance, arena), arena));
    }
    json_close_object(json);
}

bool observe(const Report *report, Arena *arena, Node **out, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_open_object(&json, NULL);
    json_bool(&json, "readable", report != NULL);
    if (report) {
        write_proof(&json, report);
        if (report->reconciled)
            write_intents(&json, &report->judgements);
        if (report->books)
            write_books(&json, report->books, arena);
        write_findings(&json, &report->findings, arena);
    }
    json_close_object(&json);
    bool ok = json_finish(&json, error) && json_parse(buffer_bytes(&json.text), arena, out, error);
    json_free(&json);
    return ok;
}
