/* The keys of the procedures of books. `find` and `balances` share some. */
#pragma once

#include "audit/procedures/procedures.h"
#include "decoders/json/json.h"

void json_procedures(JsonWriter *json, const Procedures *procedures);
/* These two add their keys to the open object. */
void json_levels(JsonWriter *json, const Levels *levels);
void json_allowance(JsonWriter *json, const Allowance *allowance);
void json_hits(JsonWriter *json, const char *key, const Hits *hits);
