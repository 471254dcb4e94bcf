/* What a table's outcome words mean. docs/journals.md lists those that are built in. */
#pragma once

#include "audit/journal/intent.h"
#include "decoders/csv/mapping.h"

typedef struct {
    const char *text;
    Outcome outcome; /* unknown, if nobody explained it */
    bool is_explained;
} Word;

/* Zeroed but for the mapping, it is ready. */
typedef struct {
    const Mapping *mapping;
    RowSet known;
} Vocabulary;

/* Refuses a --means that names no kind of outcome. */
MUST_USE bool meanings_check(const Mapping *mapping, Error *error);
/* By --means alone. False if none fits. */
bool meaning_given(const Mapping *mapping, Bytes word, Outcome *out);
/* Whether it may say that the payment was called off or seen to, as "timeout, refunded" does. */
bool word_calls_off(const Mapping *mapping, Bytes word);
/* Whether it may say that a call failed after its burn. The ledgers' own refusals do not. */
bool word_says_failure(const Mapping *mapping, Bytes word);
/* Its text lasts as long as the heap. */
Word vocabulary_look_up(Vocabulary *vocabulary, Bytes word);

/* The ledgers' own answers. Any other name is unknown. */
Outcome outcome_of_answer(Bytes name);
