#include "reports/json/tables.h"

#include "reports/json/sections.h"

void json_wrong_totals(JsonWriter *json, const BalanceClaims *claims, const char *of) {
    FOR_EACH (total, claims->wrong_totals) {
        json_open_object(json, NULL);
        JSON_IF(total->ledger && total->ledger->has_canister, json_principal, json, "ledger",
                &total->ledger->canister);
        json_text(json, "of", of);
        json_text(json, "kind", "total");
        json_count(json, "line", total->line);
        json_signed(json, "expected", total->stated);
        json_signed(json, "actual", total->sum);
        if (!total->ledger)
            json_count(json, "decimals", total->unit.decimals);
        json_close_object(json);
    }
}

void json_skipped(JsonWriter *json, const Skipped *skipped) {
    json_open_array(json, "unchecked_rows");
    FOR_EACH (row, skipped->unchecked) {
        json_open_object(json, NULL);
        json_text(json, "file", row->file);
        json_count(json, "line", row->line);
        json_text(json, "reason", row->reason);
        json_close_object(json);
    }
    json_close_array(json);
    JSON_TEXTS(json, "ignored_columns", skipped->columns);
    if (skipped->unmatched.is_of_a_log)
        json_count(json, "unmatched_lines", skipped->unmatched.count);
}
