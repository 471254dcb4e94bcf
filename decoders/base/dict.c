#include "decoders/base/dict.h"

#include "decoders/base/heap.h"
#include "decoders/base/list.h"

#include <sys/random.h>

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

static void *row_at(const RowSet *set, uint64_t slot) {
    return (uint8_t *)set->rows + ((uint32_t)slot - 1) * set->row_size;
}

static Bytes key_bytes(const RowSet *set, const void *key) {
    return set->key_size ? bytes_of(key, set->key_size) : *(const Bytes *)key;
}

/* With a NULL key, the first free slot for this tag. */
static uint64_t *find_slot(const RowSet *set, uint64_t tag, const void *key) {
    for (size_t i = tag;; i++) {
        uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot || (key && *slot >> 32 == tag &&
                       bytes_equal(key_bytes(set, row_at(set, *slot)), key_bytes(set, key))))
            return slot;
    }
}

void *row_set_find(const RowSet *set, const void *key) {
    uint64_t slot = set->count ? *find_slot(set, quick_hash(key_bytes(set, key)) >> 32, key) : 0;
    return slot ? row_at(set, slot) : NULL;
}

static void grow_slots(RowSet *set) {
    RowSet larger = *set;
    larger.slot_count = set->slot_count ? 2 * set->slot_count : 16;
    if (set->count >= INT32_MAX)
        out_of_memory();
    larger.slots = allocate(larger.slot_count, sizeof *larger.slots);
    for (size_t i = 0; i < set->slot_count; i++)
        if (set->slots[i])
            *find_slot(&larger, set->slots[i] >> 32, NULL) = set->slots[i];
    release(set->slots);
    *set = larger;
}

void *row_set_obtain(RowSet *set, const void *key) {
    if (set->count >= set->slot_count / 4 * 3)
        grow_slots(set);
    uint64_t tag = quick_hash(key_bytes(set, key)) >> 32;
    uint64_t *slot = find_slot(set, tag, key);
    if (*slot)
        return row_at(set, *slot);
    set->rows = list_grown(set->rows, set->count, &set->capacity, set->row_size);
    *slot = tag << 32 | ++set->count;
    return memcpy(memset(row_at(set, *slot), 0, set->row_size), key,
                  set->key_size ? set->key_size : sizeof(Bytes));
}

void row_set_clear(RowSet *set) {
    release(set->rows);
    release(set->slots);
    *set = (RowSet){.key_size = set->key_size, .row_size = set->row_size};
}

typedef struct {
    Bytes key;
    size_t value;
} DictRow;

size_t dict_get(const Dict *dict, Bytes key) {
    const DictRow *row = row_set_find(dict, &key);
    return row ? row->value : DICT_MISSING;
}

void dict_put(Dict *dict, Bytes key, size_t value) {
    dict->row_size = sizeof(DictRow);
    *(DictRow *)row_set_obtain(dict, &key) = (DictRow){key, value};
}
