#include "audit/commands/commands.h"
#include "audit/payments/steps.h"
#include "reports/json/sections.h"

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

static void write_intent(JsonWriter *json, const Judgement *judgement) {
    const Intent *intent = judgement->intent;
    json_open_object(json, NULL);
    json_text(json, "id", intent->id);
    json_text(json, "status", status_name(judgement->verdict.status));
    json_text(json, "action", action_name(judgement->action));
    write_verdict(json, &judgement->verdict);
    json_text(json, "advice", judgement->advice);
    if (intent->key)
        json_text(json, "key", intent->key);
    if (intent->recovers)
        json_text(json, "recovers", intent->recovers);
    else
        json_text(json, "unit", unit_name(judgement->unit));
    write_settlements(json, judgement);
    write_request_ids(json, intent);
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

    json_open_array(json, "intents");
    FOR_EACH (judgement, calls->judgements)
        write_intent(json, judgement);
    json_close_array(json);

    json_findings(json, &base->findings);
}
