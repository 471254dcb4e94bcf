#include "audit/commands/commands.h"
#include "audit/payments/steps.h"
#include "reports/json/sections.h"
#include "reports/model/way_out.h"

static void write_verdict(JsonWriter *json, const Verdict *verdict) {
    if (verdict->status == STATUS_FOUND)
        json_u64(json, "block", verdict->block);
    if (verdict->closed_by)
        json_text(json, "closed_by", verdict->closed_by);
    if (HAS(verdict->open_until))
        json_u64(json, "open_until", verdict->open_until.value);
    if (HAS(verdict->clock.at)) {
        json_open_object(json, "clock");
        json_u64(json, "at", verdict->clock.at.value);
        json_text(json, "by", verdict->clock.by_tip_block ? "tip_block" : "ledger");
        json_close_object(json);
    }
    if (verdict->suspect) {
        json_open_object(json, "lookalike");
        json_u64(json, "block", verdict->suspect->block);
        json_text(json, "op", verdict->suspect->type_name);
        json_bool(json, "capped", verdict->suspect->capped);
        json_close_object(json);
    }
    if (verdict->relies_on_floor)
        json_bool(json, "relies_on_floor", true);
    json_count(json, "rule", (uint64_t)verdict->rule);
    json_text(json, "reason", verdict->reason);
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

static void write_settlements(JsonWriter *json, const Judgement *judgement) {
    size_t ruled_out = 0;
    if (judgement->settlement)
        json_settlement(json, "settlement", judgement->settlement);
    if (judgement->has_stale_record)
        json_bool(json, "stale_settlement", true);
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        if (record->ruling != RULING_NOT_ORIGINAL)
            continue;
        if (!ruled_out++)
            json_open_array(json, "ruled_out");
        json_settlement(json, NULL, record);
    }
    if (ruled_out)
        json_close_array(json);
}

static void write_way_out(JsonWriter *json, const Result *result, const Judgement *judgement) {
    const Doubt *doubt = judgement->doubt;
    if (!judgement_is_in_question(judgement) || !doubt->way)
        return;
    ArenaMark mark = lasting()->top;
    WayOut way = result_failed_verification(result)
                     ? (WayOut){0}
                     : way_out_of(result->request, judgement, lasting());
    json_open_object(json, "way_out");
    json_text(json, "kind", way_name(doubt->way));
    json_open_array(json, "blocks");
    FOR_EACH (block, doubt->blocks)
        json_u64(json, NULL, *block);
    json_close_array(json);
    json_text(json, "intent", doubt->other ? judgement_id(doubt->other) : NULL);
    json_open_array(json, "commands");
    FOR_EACH (step, way) {
        json_open_object(json, NULL);
        json_text(json, "if", step->condition);
        json_text(json, "run", step->command);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    arena_rewind(lasting(), mark);
}

static void write_payments(JsonWriter *json, const Reconciliation *calls) {
    json_open_array(json, "payments");
    FOR_EACH (totals, calls->payments) {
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

static void write_intent(JsonWriter *json, const Result *result, const Judgement *judgement) {
    const Intent *intent = judgement->intent;
    json_open_object(json, NULL);
    json_text(json, "id", intent->id);
    json_text(json, "status", status_name(judgement->verdict->status));
    json_text(json, "action", action_name(judgement->action));
    write_verdict(json, judgement->verdict);
    json_text(json, "advice", judgement->advice);
    if (intent->key)
        json_text(json, "key", intent->key);
    if (intent->recovers)
        json_text(json, "recovers", intent->recovers);
    else
        json_text(json, "unit", unit_name(judgement->unit));
    write_settlements(json, judgement);
    write_request_ids(json, intent);
    json_call(json, "call", intent);
    write_way_out(json, result, judgement);
    json_close_object(json);
}

void json_intents_section(JsonWriter *json, const Result *base) {
    const Reconciliation *calls = &((const ReconcileResult *)base)->calls;
    JSON_TEXTS(json, "ignored_columns", calls->journal.ignored);

    json_open_object(json, "summary");
    json_count(json, "found", calls->summary.found);
    json_count(json, "absent", calls->summary.absent);
    json_count(json, "ambiguous", calls->summary.ambiguous);
    json_count(json, "settled", calls->summary.settled);
    json_close_object(json);

    write_payments(json, calls);
    write_shared_faults(json, &calls->journal);
    json_open_array(json, "intents");
    FOR_EACH (judgement, ((const ReconcileResult *)base)->listed)
        write_intent(json, base, *judgement);
    json_close_array(json);

    json_findings(json, &base->findings);
}
