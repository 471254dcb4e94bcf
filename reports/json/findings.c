#include "reports/json/sections.h"

static void write_finding(JsonWriter *json, const Finding *finding, const History *history) {
    if (finding->id)
        json_text(json, "id", finding->id);
    json_text(json, "kind", finding_kind_name(finding->kind));
    JSON_IF(finding->ledger, json_principal, json, "ledger", finding->ledger);
    JSON_TEXTS(json, "intents", finding->intents);
    json_blocks(json, history, &finding->blocks);
    if (HAS(finding->overpaid)) {
        json_nat(json, "overpaid", finding->overpaid.value);
        if (HAS(finding->payee))
            json_account(json, "payee", &finding->payee.value);
    }
    if (finding->shortfall.calls) {
        json_count(json, "calls", finding->shortfall.calls);
        json_count(json, "candidates", finding->shortfall.blocks);
    }
    json_bool(json, "resolved", finding->resolved);
    if (finding->accepted) {
        json_open_object(json, "accepted");
        json_text(json, "reason", finding->accepted->reason);
        json_text(json, "by", finding->accepted->by);
        json_u64(json, "at", finding->accepted->at);
        json_close_object(json);
    }
    json_text(json, "message", finding->message);
}

void json_findings(JsonWriter *json, const Result *result) {
    json_open_array(json, "findings");
    FOR_EACH (finding, result->findings) {
        json_open_object(json, NULL);
        write_finding(json, finding, history_of_finding(result, finding));
        json_close_object(json);
    }
    json_close_array(json);
}
