/* The parts of the JSON report. Each adds its keys to the open object. */
#pragma once

#include "audit/report.h"
#include "decoders/json/json_write.h"

void json_ledgers_section(JsonWriter *json, const Report *report);
void json_certificate_section(JsonWriter *json, const Report *report);
void json_intents_section(JsonWriter *json, const Report *report);
void json_block_section(JsonWriter *json, const Report *report);
void json_packed_section(JsonWriter *json, const Packed *packed);
void json_findings_section(JsonWriter *json, const Findings *findings);
void json_log_section(JsonWriter *json, const Report *report);
void json_books_section(JsonWriter *json, const Report *report);
void json_comparison_section(JsonWriter *json, const ExportComparison *comparison);
void json_corpus_section(JsonWriter *json, const CorpusResults *corpus);

void json_problem_list(JsonWriter *json, const char *key, const Problems *problems);
void json_problems(JsonWriter *json, const Problems *problems, const Problems *warnings);
void json_settlement(JsonWriter *json, const char *key, const SettlementRecord *record);

static inline void json_time(JsonWriter *json, const char *key, TimeField time) {
    if (HAS(time))
        json_u64(json, key, time.value);
    else
        json_null(json, key);
}
