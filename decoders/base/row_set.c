#include "decoders/base/row_set.h"

#include "decoders/base/dict.h"
#include "decoders/base/list.h"

static void *row_at(const RowSet *set, uint64_t slot) {
    return (uint8_t *)set->rows + ((uint32_t)slot - 1) * set->row_size;
}

/* With a NULL key, the first free slot for this tag. */
static uint64_t *find_slot(const RowSet *set, uint64_t tag, const void *key) {
    for (size_t i = tag;; i++) {
        uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot ||
            (key && *slot >> 32 == tag && memcmp(row_at(set, *slot), key, set->key_size) == 0))
            return slot;
    }
}

static uint64_t tag_of(const RowSet *set, const void *key) {
    return quick_hash(bytes_of(key, set->key_size)) >> 32;
}

void *row_set_find(const RowSet *set, const void *key) {
    uint64_t slot = set->count ? *find_slot(set, tag_of(set, key), key) : 0;
    return slot ? row_at(set, slot) : NULL;
}

static bool grow_slots(RowSet *set) {
    RowSet larger = *set;
    larger.slot_count = set->slot_count ? 2 * set->slot_count : 64;
    larger.slots = set->count < INT32_MAX ? calloc(larger.slot_count, sizeof *larger.slots) : NULL;
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < set->slot_count; i++)
        if (set->slots[i])
            *find_slot(&larger, set->slots[i] >> 32, NULL) = set->slots[i];
    free(set->slots);
    set->slots = larger.slots;
    set->slot_count = larger.slot_count;
    return true;
}

void *row_set_obtain(RowSet *set, const void *key) {
    if (set->count >= set->slot_count / 4 * 3 && !grow_slots(set))
        return NULL;
    uint64_t tag = tag_of(set, key);
    uint64_t *slot = find_slot(set, tag, key);
    if (*slot)
        return row_at(set, *slot);
    set->rows = list_grown(set->rows, set->count, &set->capacity, set->row_size);
    if (set->count == set->capacity)
        return NULL;
    *slot = tag << 32 | ++set->count;
    return memcpy(memset(row_at(set, *slot), 0, set->row_size), key, set->key_size);
}

void row_set_clear(RowSet *set) {
    free(set->rows);
    free(set->slots);
    *set = (RowSet){.key_size = set->key_size, .row_size = set->row_size};
}
