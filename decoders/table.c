#include "decoders/table.h"

#include <stdlib.h>
#include <sys/random.h>

struct TableSlot {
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

static TableSlot *find_slot(const Table *table, Bytes key, uint64_t hash) {
    for (size_t i = hash >> 1;; i++) {
        TableSlot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->hash || (slot->hash == hash && bytes_equal(slot->key, key)))
            return slot;
    }
}

size_t table_get(const Table *table, Bytes key) {
    if (!table->count)
        return TABLE_MISSING;
    const TableSlot *slot = find_slot(table, key, quick_hash(key) | 1);
    return slot->hash ? slot->value : TABLE_MISSING;
}

static bool grow(Table *table) {
    Table larger = {.capacity = table->capacity ? table->capacity * 2 : 16, .count = table->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const TableSlot *slot = &table->slots[i];
        if (slot->hash)
            *find_slot(&larger, slot->key, slot->hash) = *slot;
    }
    free(table->slots);
    *table = larger;
    return true;
}

bool table_put(Table *table, Bytes key, size_t value) {
    if (table->count >= table->capacity / 4 * 3 && !grow(table))
        return false;
    uint64_t hash = quick_hash(key) | 1;
    TableSlot *slot = find_slot(table, key, hash);
    table->count += !slot->hash;
    *slot = (TableSlot){hash, key, value};
    return true;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){0};
}
