#pragma once

#include "audit/match/rules.h"

enum {
    TRANSACTION_MOST_FIELDS = 11
};

struct icrc3_transaction {
    Call call;
    Rules rules;
    struct {
        const char *name;
        const char *text;
    } fields[TRANSACTION_MOST_FIELDS + 1];
    Arena arena;
};
