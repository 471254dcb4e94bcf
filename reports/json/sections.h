/* The JSON report. Its keys are released, so each command's are written out by name. */
#pragma once

#include "audit/model/system_memo.h"
#include "audit/request/result.h"
#include "decoders/json/json.h"

/* Adds its keys to the open object. */
typedef void JsonSection(JsonWriter *json, const Result *result);

/* Either section may be NULL. */
void json_write_report(FILE *stream, const Result *result, JsonSection *proof, JsonSection *body);
/* In place of a report. */
void json_write_error(FILE *stream, const char *kind, const char *message);

void json_ledgers_section(JsonWriter *json, const Result *result);
void json_log_section(JsonWriter *json, const Result *result);

/* Each of these takes the result of its own command. */
void json_certificate_section(JsonWriter *json, const Result *base);
void json_requests_section(JsonWriter *json, const Result *base);
void json_intents_section(JsonWriter *json, const Result *base);
void json_block_section(JsonWriter *json, const Result *base);
void json_packed_section(JsonWriter *json, const Result *base);
void json_receipts_section(JsonWriter *json, const Result *base);
void json_written_receipt_section(JsonWriter *json, const Result *base);
void json_settled_section(JsonWriter *json, const Result *base);
void json_books_section(JsonWriter *json, const Result *base);
void json_comparison_section(JsonWriter *json, const Result *base);
void json_corpus_section(JsonWriter *json, const Result *base);
void json_alerts_section(JsonWriter *json, const Result *base);

void json_company_section(JsonWriter *json, const Result *base);
void json_inspection_section(JsonWriter *json, const Result *base);
void json_hits_section(JsonWriter *json, const Result *base);

/* Its `from`, `to` and `spender`, those that it has. */
void json_parties(JsonWriter *json, const Transaction *tx);
/* `memo_decoded`, unless the memo is a plain one. */
void json_system_memo(JsonWriter *json, SystemMemo memo);
void json_call(JsonWriter *json, const char *key, const Intent *intent);
void json_period(JsonWriter *json, Period period);
void json_signed(JsonWriter *json, const char *key, SignedNat value);
void json_amount(JsonWriter *json, const char *key, const Amount *amount);
/* As `block`; or, where nothing numbers it, as `hash`. `history` may be NULL. */
void json_block(JsonWriter *json, const History *history, uint64_t id);
void json_blocks(JsonWriter *json, const History *history, const BlockIds *ids);
void json_findings(JsonWriter *json, const Result *result);

void json_problem_list(JsonWriter *json, const char *key, const Problems *problems);

void json_problems(JsonWriter *json, const Problems *problems, const Problems *warnings);

void json_settlement(JsonWriter *json, const char *key, const SettlementRecord *record);

#define JSON_TEXTS(json, key, list) json_texts(json, key, (list).items, (list).count)

static inline void json_texts(JsonWriter *json, const char *key, const char *const *texts,
                              size_t count) {
    json_open_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_text(json, NULL, texts[i]);
    json_close_array(json);
}

/* Null unless `is_given`. */
#define JSON_IF(is_given, write, json, key, value)                                                 \
    ((is_given) ? write(json, key, value) : json_null(json, key))

static inline void json_time(JsonWriter *json, const char *key, TimeField time) {
    JSON_IF(HAS(time), json_u64, json, key, time.value);
}
