/* A hash table from bytes to an index. Keys are borrowed. A zeroed Dict is empty. */
#pragma once

#include "decoders/base/bytes.h"
#include "decoders/base/error.h"

#define DICT_MISSING SIZE_MAX

typedef struct DictSlot DictSlot;

typedef struct {
    DictSlot *slots;
    size_t capacity;
    size_t count;
} Dict;

/* The value under `key`, or DICT_MISSING. */
size_t dict_get(const Dict *dict, Bytes key);
MUST_USE bool dict_put(Dict *dict, Bytes key, size_t value);
void dict_free(Dict *dict);

/* Not cryptographic. It is keyed anew in each process, so that input cannot be made to collide;
 * no result may depend on its values. */
uint64_t quick_hash(Bytes bytes);
uint64_t quick_mix(uint64_t state, uint64_t word);
