#include "audit/commands/commands.h"
#include "audit/wording/verdict.h"
#include "reports/json/sections.h"
#include "reports/model/way_out.h"

static void write_verdict(JsonWriter *json, const Verdict *verdict, const History *history) {
    if (verdict->status == STATUS_FOUND)
        json_block(json, history, verdict->block);
    if (closed_by(verdict))
        json_text(json, "closed_by", closed_by(verdict));
    if (HAS(verdict->open_until))
        json_u64(json, "open_until", verdict->open_until.value);
    if (HAS(verdict->clock.at)) {
        json_open_object(json, "clock");
        json_u64(json, "at", verdict->clock.at.value);
        json_text(json, "by", verdict->clock.by_tip_block ? "tip_block" : "ledger");
        json_close_object(json);
    }
    if (verdict->lookalike) {
        json_open_object(json, "lookalike");
        json_block(json, history, verdict->lookalike->block);
        json_text(json, "op", verdict->lookalike->type_name);
        json_bool(json, "capped", verdict->lookalike->capped);
        json_close_object(json);
    }
    if (verdict->relies_on_floor)
        json_bool(json, "relies_on_floor", true);
    json_count(json, "rule", (uint64_t)verdict->rule);
}

static void write_request_ids(JsonWriter *json, const Intent *intent) {
    size_t count = 0;
    FOR_EACH (send, intent->sends) {
        if (send->request_id && !count++)
            json_open_array(json, "request_ids");
        if (send->request_id)
            json_text(json, NULL, send->request_id);
    }
    if (count)
        json_close_array(json);
}

static void write_settlements(JsonWriter *json, const Records *records) {
    size_t ruled_out = 0;
    if (records->settlement)
        json_settlement(json, "settlement", records->settlement);
    if (records->has_stale)
        json_bool(json, "stale_settlement", true);
    FOR_EACH (item, records->in_force) {
        const SettlementRecord *record = *item;
        if (record->ruling != RULING_NOT_ORIGINAL)
            continue;
        if (!ruled_out++)
            json_open_array(json, "ruled_out");
        json_settlement(json, NULL, record);
    }
    if (ruled_out)
        json_close_array(json);
}

static void write_way_out(JsonWriter *json, const ReconcileResult *result,
                          const Judgement *judgement, Arena *arena) {
    const Facts *other = judgement->doubt.other;
    WayOut way = result_failed_verification(&result->base)
                     ? (WayOut){0}
                     : way_out_of(result->base.request, &result->calls, judgement, arena);
    json_open_object(json, "way_out");
    json_text(json, "kind", way_name(way_of(judgement)));
    const BlockIds *blocks = &judgement->facts->resembling->blocks;
    json_blocks(json, history_of_call(judgement->facts), blocks);
    json_text(json, "intent", other ? id_of(other) : NULL);
    json_open_array(json, "commands");
    FOR_EACH (step, way) {
        json_open_object(json, NULL);
        json_text(json, "if", step->condition);
        json_text(json, "run", step->command);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void write_questions(JsonWriter *json, const Reconciliation *calls) {
    json_open_array(json, "questions");
    FOR_EACH (group, calls->questions) {
        json_open_object(json, NULL);
        json_text(json, "kind", group->question.kind);
        json_text(json, "question", group->question.text);
        if (group->question.option)
            json_text(json, "option", group->question.option);
        JSON_TEXTS(json, "intents", group->intents);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_payments(JsonWriter *json, const Reconciliation *calls) {
    json_open_array(json, "payments");
    FOR_EACH (totals, calls->totals) {
        json_open_object(json, NULL);
        JSON_IF(totals->canister.size, json_principal, json, "ledger", &totals->canister);
        for (size_t which = 0; which < TOTAL_COUNT; which++) {
            json_open_object(json, total_name(which));
            json_count(json, "count", totals->of[which].count);
            json_amount(json, "amount", &totals->of[which].amount);
            json_close_object(json);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_shared_faults(JsonWriter *json, const Journal *journal) {
    json_open_array(json, "shared_faults");
    FOR_EACH (shared, journal->shared_faults) {
        json_open_object(json, NULL);
        json_text(json, "field", shared->first->fault_field);
        json_count(json, "count", shared->count);
        json_text(json, "first", shared->first->fault);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_intent(JsonWriter *json, const ReconcileResult *result,
                         const Judgement *judgement, Arena *arena) {
    const Facts *call = judgement->facts;
    const Intent *intent = call->intent;
    json_open_object(json, NULL);
    json_text(json, "id", intent->id);
    json_text(json, "status", status_name(call->verdict.status));
    json_text(json, "action", action_name(judgement->action));
    if (intent->said)
        json_text(json, "said", intent->said);
    write_verdict(json, &call->verdict, history_of_call(call));
    const Hash *tx_hash = tx_hash_of(&result->calls, call);
    if (tx_hash)
        json_hex(json, "tx_hash", hash_bytes(tx_hash));
    json_text(json, "reason", call->words.reason);
    json_text(json, "advice", advice_for(judgement, arena));
    if (intent->key)
        json_text(json, "key", intent->key);
    if (intent->recovers)
        json_text(json, "recovers", intent->recovers);
    else
        json_text(json, "unit", unit_name(call->undoing.unit));
    write_settlements(json, call->records);
    write_request_ids(json, intent);
    json_call(json, "call", intent);
    if (needs_a_person(judgement))
        write_way_out(json, result, judgement, arena);
    json_close_object(json);
}

void json_intents_section(JsonWriter *json, const Result *base) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    const Reconciliation *calls = &result->calls;
    Arena scratch = {0};
    JSON_TEXTS(json, "ignored_columns", calls->input->journal.ignored);
    if (calls->input->journal.torn.line)
        json_count(json, "torn_line", calls->input->journal.torn.line);
    if (calls->input->journal.unmatched.is_of_a_log)
        json_count(json, "unmatched_lines", calls->input->journal.unmatched.count);

    json_open_object(json, "summary");
    json_count(json, "found", calls->summary.found);
    json_count(json, "absent", calls->summary.absent);
    json_count(json, "ambiguous", calls->summary.ambiguous);
    json_count(json, "settled", calls->summary.settled);
    if (calls->summary.unsent)
        json_count(json, "unsent", calls->summary.unsent);
    json_close_object(json);

    write_payments(json, calls);
    write_questions(json, calls);
    write_shared_faults(json, &calls->input->journal);
    json_open_array(json, "intents");
    FOR_EACH (judgement, result->listed) {
        arena_clear(&scratch);
        write_intent(json, result, *judgement, &scratch);
    }
    arena_free(&scratch);
    json_close_array(json);

    json_findings(json, base);
}
