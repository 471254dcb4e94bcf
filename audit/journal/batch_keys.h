/* A batch's key names the batch, and a retry of a part numbers the elements anew. */
#pragma once

#include "audit/journal/journal.h"

/* What stands for the key of one element. */
typedef struct {
    const char *key;
    uint64_t distinction; /* under one key, elements that differ in this are not one payment */
} ElementKey;

/* One for each intent, zeroed unless it is an element with a key; or NULL if none is. */
ElementKey *element_keys(const Journal *journal);
/* For an element its batch's key, and else its own. It must have one. */
Bytes key_as_given(const Intent *intent);
/* Whether both are elements, of one batch or of two with one key. */
bool share_a_batch_key(const Intent *a, const Intent *b);
