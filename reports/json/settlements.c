#include "audit/commands/commands.h"
#include "reports/json/sections.h"

void json_settlement(JsonWriter *json, const char *key, const SettlementRecord *record) {
    json_open_object(json, key);
    json_text(json, "intent", record->intent);
    json_text(json, "outcome", ruling_name(record->ruling));
    if (record_block_number(record) != NO_BLOCK)
        json_u64(json, "block", record->block);
    if (record->block_hash)
        json_hex(json, "hash", hash_bytes(record->block_hash));
    if (record->result)
        json_text(json, "result", record->result);
    json_text(json, "reason", record->reason);
    json_text(json, "by", record->by);
    json_u64(json, "at", record->at);
    json_bool(json, "checked", record->checked);
    if (record->supersedes)
        json_bool(json, "supersedes", true);
    json_close_object(json);
}

void json_log_section(JsonWriter *json, const Result *result) {
    const SettlementLog *log = &result->log;
    json_open_object(json, "settlement_log");
    json_bool(json, "verified", !log->problems.count);
    json_count(json, "records", log->end.count);
    json_count(json, "appended", log->appended);
    JSON_IF(log->end.count && !log->problems.count, json_hex, json, "head",
            hash_bytes(&log->end.head));
    json_problems(json, &log->problems, &log->warnings);
    json_close_object(json);
}

void json_settled_section(JsonWriter *json, const Result *base) {
    const Decisions *decisions = &((const SettleResult *)base)->decisions;
    if (base->request->values[OPTION_ACCEPT]) {
        json_open_array(json, "accepted");
        FOR_EACH (decision, *decisions)
            json_text(json, NULL, decision->record.acceptance->finding);
        json_close_array(json);
        return;
    }
    if (!base->request->values[OPTION_DECISIONS]) {
        FOR_EACH (decision, *decisions)
            json_settlement(json, "settlement", &decision->record);
        return;
    }
    json_open_array(json, "settlements");
    FOR_EACH (decision, *decisions)
        json_settlement(json, NULL, &decision->record);
    json_close_array(json);
    json_count(json, "undecided", decisions->undecided);
}
