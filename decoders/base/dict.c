#include "decoders/base/dict.h"

#include "decoders/base/heap.h"
#include "decoders/base/list.h"

#include <sys/random.h>

static uint64_t process_keys[2];

__attribute__((constructor)) static void choose_process_keys(void) {
    if (getentropy(process_keys, sizeof process_keys) != 0)
        process_keys[0] = process_keys[1] = (uintptr_t)process_keys;
}

static uint64_t folded_product(uint64_t a, uint64_t b) {
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t quick_mix(uint64_t state, uint64_t word) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15; /* 2^64 / phi */
    return folded_product(state ^ word ^ process_keys[0], golden_ratio);
}

static uint64_t absorb(uint64_t state, uint64_t first, uint64_t second) {
    return folded_product(first ^ process_keys[1], second ^ state);
}

/* Takes 16 bytes at a time. The last 16 may overlap those before them. */
uint64_t quick_hash(Bytes bytes) {
    uint64_t state = quick_mix(0, bytes.size);
    if (bytes.size < 8)
        return quick_mix(state, bytes_packed(bytes));
    const uint8_t *last = bytes.data + bytes.size - 8;
    for (const uint8_t *at = bytes.data; last - at > 8; at += 16)
        state = absorb(state, load_word(at), load_word(at + 8));
    return quick_mix(
        0, absorb(state, load_word(bytes.size < 16 ? bytes.data : last - 8), load_word(last)));
}

static void *row_at(const RowSet *set, uint64_t slot) {
    return (uint8_t *)set->rows + ((uint32_t)slot - 1) * set->row_size;
}

static Bytes key_bytes(const RowSet *set, const void *key) {
    return set->key_size ? bytes_of(key, set->key_size) : *(const Bytes *)key;
}

/* The slot of this key, or else a free one. With a NULL key, any of this tag will do. */
static uint64_t *find_slot(const RowSet *set, uint64_t tag, const void *key) {
    for (size_t i = tag;; i++) {
        uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot ||
            (*slot >> 32 == tag &&
             (!key || bytes_equal(key_bytes(set, row_at(set, *slot)), key_bytes(set, key)))))
            return slot;
    }
}

static uint64_t tag_of(const RowSet *set, const void *key) {
    return quick_hash(key_bytes(set, key)) >> 32;
}

void *row_set_find(const RowSet *set, const void *key) {
    uint64_t slot = set->count ? *find_slot(set, tag_of(set, key), key) : 0;
    return slot ? row_at(set, slot) : NULL;
}

void row_set_prefetch(const RowSet *set, const void *const *keys, size_t count) {
    enum {
        AT_ONCE = 32
    };
    for (size_t first = 0; set->count && first < count; first += AT_ONCE) {
        uint64_t tags[AT_ONCE];
        size_t size = min_size(AT_ONCE, count - first);
        for (size_t i = 0; i < size; i++) {
            tags[i] = tag_of(set, keys[first + i]);
            __builtin_prefetch(&set->slots[tags[i] & (set->slot_count - 1)]);
        }
        for (size_t i = 0; i < size; i++) {
            uint64_t slot = *find_slot(set, tags[i], NULL);
            if (slot) {
                __builtin_prefetch(row_at(set, slot));
                __builtin_prefetch((const uint8_t *)row_at(set, slot) + set->row_size - 1);
            }
        }
    }
}

static void grow_slots(RowSet *set) {
    RowSet larger = *set;
    larger.slot_count = set->slot_count ? 2 * set->slot_count : 16;
    if (set->count >= INT32_MAX)
        out_of_memory();
    larger.slots = allocate(larger.slot_count, sizeof *larger.slots);
    for (size_t i = 0; i < set->slot_count; i++) {
        size_t at = set->slots[i] >> 32;
        while (set->slots[i] && larger.slots[at & (larger.slot_count - 1)])
            at++;
        larger.slots[at & (larger.slot_count - 1)] |= set->slots[i];
    }
    release(set->slots);
    *set = larger;
}

void *row_set_obtain(RowSet *set, const void *key) {
    if (set->count >= set->slot_count / 4 * 3)
        grow_slots(set);
    uint64_t tag = tag_of(set, key);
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
