/* What a rule is given, made from the notation, for tests that call the rule directly. */
#pragma once

#include "audit/family/family.h"
#include "audit/journal/intent.h"
#include "audit/model/profile.h"
#include "tests/support/test_ledger.h"

/* A time, and a field that holds one, so long after $T. */
#define AFTER(delay) (BASE_TIME + (delay))
#define AT(delay)                                                                                  \
    { FIELD_PRESENT, AFTER(delay) }

#define MAX_64 "18446744073709551615"
#define MAX_128 "340282366920938463463374607431768211455"
#define MAX_256 "115792089237316195423570985008687907853269984665640564039457584007913129639935"

/* With the default margin, and no minting account. */
Rules given_rules(const char *profile);
/* `argument` is the fields of a journal's `arg`. */
Call given_call(char caller, const char *method, const char *argument);
/* Block 3, with its accounts as a ledger under these rules records them. */
Block given_block(const Rules *rules, const char *fields);
