/* Transactions as `find` lists them. */
#pragma once

#include "audit/lookup/hits.h"
#include "reports/model/table.h"

Table hits_table(const Hits *hits, const char *name, bool shows_tokens);
