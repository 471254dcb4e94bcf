/* Why an entry may disagree with its block, and the option that would mend that. Either is only
 * ever printed. */
#pragma once

#include "audit/rules/facts.h"

enum {
    MOST_HOURS_APART = 26 /* between any two zones */
};

typedef struct {
    const Facts *call;
    const Transaction *expected;
    const Block *block;
    Span flight;
    unsigned how; /* as in audit/rules/agreement.h */
    const Mapping *mapping;
} Disagreement;

/* Entries that are misread in one way get one sentence. Zeroed, if none is known. */
Cause cause_of(const Disagreement *disagreement, Arena *arena);
/* "block 7, which it names, has another amount". */
const char *disagreement_in_words(unsigned how, const char *block, Arena *arena);
