#include "decoders/base/dict.h"

#include <stdlib.h>
#include <sys/random.h>

struct DictSlot {
    uint64_t hash; /* never 0 in a used slot */
    Bytes key;
    size_t value;
};

static uint64_t process_key;

__attribute__((constructor)) static void choose_process_key(void) {
    if (getentropy(&process_key, sizeof process_key) != 0)
        process_key = (uintptr_t)&process_key;
}

uint64_t quick_mix(uint64_t state, uint64_t word) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* 2^64 / phi */
    __uint128_t product = (__uint128_t)(state ^ word ^ process_key) * golden_ratio;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t quick_hash(Bytes bytes) {
    uint64_t state = quick_mix(0, bytes.size);
    uint64_t word = 0;
    for (; bytes.size >= sizeof word; bytes = bytes_after(bytes, sizeof word)) {
        memcpy(&word, bytes.data, sizeof word);
        state = quick_mix(state, word);
    }
    word = 0;
    for (size_t i = 0; i < bytes.size; i++)
        word = word << 8 | bytes.data[i];
    return quick_mix(state, word);
}

static DictSlot *find_slot(const Dict *dict, Bytes key, uint64_t hash) {
    for (size_t i = hash >> 1;; i++) {
        DictSlot *slot = &dict->slots[i & (dict->capacity - 1)];
        if (!slot->hash || (slot->hash == hash && bytes_equal(slot->key, key)))
            return slot;
    }
}

size_t dict_get(const Dict *dict, Bytes key) {
    if (!dict->count)
        return DICT_MISSING;
    const DictSlot *slot = find_slot(dict, key, quick_hash(key) | 1);
    return slot->hash ? slot->value : DICT_MISSING;
}

static bool grow(Dict *dict) {
    Dict larger = {.capacity = dict->capacity ? dict->capacity * 2 : 16, .count = dict->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < dict->capacity; i++) {
        const DictSlot *slot = &dict->slots[i];
        if (slot->hash)
            *find_slot(&larger, slot->key, slot->hash) = *slot;
    }
    free(dict->slots);
    *dict = larger;
    return true;
}

bool dict_put(Dict *dict, Bytes key, size_t value) {
    if (dict->count >= dict->capacity / 4 * 3 && !grow(dict))
        return false;
    uint64_t hash = quick_hash(key) | 1;
    DictSlot *slot = find_slot(dict, key, hash);
    dict->count += !slot->hash;
    *slot = (DictSlot){hash, key, value};
    return true;
}

void dict_free(Dict *dict) {
    free(dict->slots);
    *dict = (Dict){0};
}
