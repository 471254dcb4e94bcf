/* The parts of the JSON report. Each adds its keys to the open object. */
#pragma once

#include "audit/report.h"
#include "decoders/json_write.h"

void json_ledgers_section(JsonWriter *json, const Report *report);
void json_certificate_section(JsonWriter *json, const Report *report);
void json_intents_section(JsonWriter *json, const Report *report);
void json_block_section(JsonWriter *json, const Report *report);
void json_packed_section(JsonWriter *json, const Packed *packed);

static inline void json_time(JsonWriter *json, const char *key, TimeField time) {
    if (HAS(time))
        json_u64(json, key, time.value);
    else
        json_null(json, key);
}
