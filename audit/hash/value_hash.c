#include "audit/hash/value_hash.h"

#include "decoders/value/leb128.h"

typedef struct {
    Hash key;
    Hash value;
} EntryHashes;

static Hash hash_number(Nat nat, Leb128Sign sign) {
    uint8_t encoded[LEB128_MAX_BYTES];
    return sha256(bytes_of(encoded, leb128_encode(nat, sign, encoded)));
}

static Hash hash_array(const Node *array, Arena *scratch) {
    Sha256 state = sha256_start();
    FOR_CHILDREN (item, array) {
        Hash hash = value_hash(item, scratch);
        sha256_add(&state, hash_bytes(&hash));
    }
    return sha256_finish(&state);
}

static int compare_entries(const void *a, const void *b) {
    return memcmp(a, b, sizeof(EntryHashes));
}

/* Repeated keys all count, ordered by the hashes of their values. */
static Hash hash_map(const Node *map, Arena *scratch) {
    ArenaMark mark = scratch->top;
    EntryHashes *entries = arena_alloc(scratch, map->count * sizeof *entries);

    size_t count = 0;
    FOR_CHILDREN (entry, map)
        entries[count++] = (EntryHashes){sha256(entry->label.name), value_hash(entry, scratch)};
    qsort(entries, count, sizeof *entries, compare_entries);
    Hash hash = sha256(bytes_of(entries, count * sizeof *entries));
    arena_rewind(scratch, mark);
    return hash;
}

Hash value_hash(const Node *value, Arena *scratch) {
    switch (value->kind) {
    case NODE_NAT:
        return hash_number(value->nat, LEB128_UNSIGNED);
    case NODE_INT:
        return hash_number(value->nat, LEB128_POSITIVE);
    case NODE_NEGATIVE:
        return hash_number(value->nat, LEB128_NEGATIVE);
    case NODE_ARRAY:
        return hash_array(value, scratch);
    case NODE_MAP:
        return hash_map(value, scratch);
    default:
        return sha256(value->bytes);
    }
}
