#include "audit/hash/value_hash.h"
#include "decoders/value/leb128.h"

/* A node that is deeper, longer or otherwise rare goes to value_hash. */
enum {
    DEPTHS = 6,
    MOST_BLOCKS = 16,
    PADDING_BYTES = 9,
    LONGEST_MESSAGE = MOST_BLOCKS * SHA256_BLOCK_BYTES - PADDING_BYTES,
    MOST_ENTRIES = LONGEST_MESSAGE / (2 * HASH_BYTES),
    VALUES_AT_ONCE = 96, /* so that their messages stay in the cache */
    PACKED_BYTES = 7,
    LONG_KEY = 8,
    WORD_BYTES = 24,
    WORD_SLOTS = 512,
    SHAPE_SLOTS = 512,
};

/* A map key or other short text, which is likely to come again. */
typedef struct {
    size_t size_after; /* its size plus 1, so that a free slot matches nothing */
    uint8_t bytes[WORD_BYTES];
    Hash hash;
} KnownWord;

/* One key of a shape, and the number that it last had. Fees come again and again. */
typedef struct {
    Hash key;
    size_t rank;
    uint64_t number;
    bool has_hash;
    Hash hash; /* of the number, once it has come twice in a row */
} ShapeEntry;

/* A ledger's maps have few sequences of keys, so each is hashed and sorted only once. */
typedef struct {
    size_t count;
    uint64_t names[MOST_ENTRIES]; /* by name_of */
    ShapeEntry entries[MOST_ENTRIES];
} Shape;

typedef struct {
    PaddedMessage *items;
    size_t count;
    size_t capacity;
} Queue;

typedef struct {
    const Hash *slot; /* in its parent's message */
    Hash *out;
} PartHash;

struct HashBatch {
    Sha256Engine engine;
    const Node *part; /* whose slot is wanted */
    const Hash *part_slot;
    LIST(PartHash) parts;
    Buffer scratch;
    Queue queues[DEPTHS][MOST_BLOCKS]; /* by depth, and by length in blocks less 1 */
    size_t values;
    Arena arena;
    KnownWord words[WORD_SLOTS];
    Shape *shapes[DEPTHS][SHAPE_SLOTS]; /* by depth, so that no map evicts its parent's */
};

HashBatch *hash_batch_new(Sha256Engine engine) {
    HashBatch *batch = allocate(1, sizeof *batch);
    batch->engine = engine;
    return batch;
}

static const Hash *hash_of_word(HashBatch *batch, Bytes word) {
    KnownWord *known = &batch->words[quick_hash(word) % WORD_SLOTS];
    if (known->size_after != word.size + 1 || word.size > WORD_BYTES ||
        !bytes_equal(word, bytes_of(known->bytes, word.size))) {
        *known = (KnownWord){word.size + 1, .hash = sha256_one(word)};
        if (word.size)
            memcpy(known->bytes, word.data, min_size(word.size, WORD_BYTES));
    }
    return &known->hash;
}

static Hash hash_of_number(Nat number) {
    uint8_t leb128[2 * HASH_BYTES];
    return sha256_one(bytes_of(leb128, leb128_encode(number, LEB128_UNSIGNED, leb128)));
}

static void grow(Queue *queue) {
    size_t capacity = 2 * (queue->capacity + SHA256_MANY);
    *queue =
        (Queue){reallocate(queue->items, capacity, sizeof *queue->items), queue->count, capacity};
}

/* Queues a message of `size` bytes, and returns it for the caller to fill. */
static inline uint8_t *enqueue(HashBatch *batch, size_t depth, size_t size, Hash *digest) {
    size_t last_block = (size + PADDING_BYTES - 1) / SHA256_BLOCK_BYTES;
    size_t padded_size = (last_block + 1) * SHA256_BLOCK_BYTES;
    Queue *queue = &batch->queues[depth][last_block];
    uint8_t *message = arena_alloc(&batch->arena, padded_size);
    if (queue->count == queue->capacity)
        grow(queue);
    uint64_t bits = BIG_ENDIAN_64(8 * size);
    uint8_t *last = message + padded_size - SHA256_BLOCK_BYTES;
    if (last_block)
        memset(last - sizeof bits, 0, sizeof bits);
    memset(last, 0, SHA256_BLOCK_BYTES);
    message[size] = 0x80;
    memcpy(last + SHA256_BLOCK_BYTES - sizeof bits, &bits, sizeof bits);
    queue->items[queue->count++] = (PaddedMessage){message, digest};
    return message;
}

static void add_node(HashBatch *batch, const Node *node, size_t depth, Hash *out);

/* LEB128 without a loop: each step halves the groups of bits, until they are seven to a byte. */
static inline void write_leb128(uint64_t number, size_t size, uint8_t out[16]) {
    uint64_t low = (number & 0xfffffff) | (number << 4 & 0x0fffffff00000000);
    low = (low & 0x00003fff00003fff) | (low << 2 & 0x3fff00003fff0000);
    low = (low & 0x007f007f007f007f) | (low << 1 & 0x7f007f007f007f00);
    low |= size > 8 ? 0x8080808080808080 : UINT64_C(0x0080808080808080) >> (64 - 8 * size);
    low = BIG_ENDIAN_64(__builtin_bswap64(low));
    memcpy(out, &low, sizeof low);
    out[8] = (uint8_t)(number >> 56);
    out[9] = (uint8_t)(number >> 63);
}

static inline void add_number(HashBatch *batch, uint64_t number, size_t depth, Hash *out) {
    size_t size = (70 - (size_t)__builtin_clzll(number | 1)) / 7;
    uint8_t *message = enqueue(batch, depth, size, out);
    write_leb128(number, size, message);
    message[size] = 0x80;
}

static void add_array(HashBatch *batch, const Node *array, size_t depth, Hash *out) {
    Hash *slot = (Hash *)enqueue(batch, depth, array->count * HASH_BYTES, out);
    for (const Node *item = array->first; item; item = item->next)
        add_node(batch, item, depth + 1, slot++);
}

static inline void add_entry(HashBatch *batch, ShapeEntry *known, const Node *entry, size_t depth,
                             Hash *out) {
    if (entry->kind != NODE_NAT || !nat_is_small(entry->nat) || depth == DEPTHS) {
        add_node(batch, entry, depth, out);
    } else if (entry->nat.small != known->number) {
        known->number = entry->nat.small;
        known->has_hash = false;
        add_number(batch, known->number, depth, out);
    } else {
        if (!known->has_hash)
            known->hash = hash_of_number(entry->nat);
        known->has_hash = true;
        *out = known->hash;
    }
}

/* A short key stands for itself. Long ones of one size are alike, until their hashes are compared.
 */
static inline uint64_t name_of(Bytes key) {
    return key.size <= PACKED_BYTES ? bytes_packed(key) : key.size << 8 | LONG_KEY;
}

/* The keys alone give the order, before any value is hashed. False if they do not. */
static bool learn_shape(HashBatch *batch, const Node *map, Shape *shape) {
    *shape = (Shape){0};
    ShapeEntry *known = shape->entries;
    FOR_CHILDREN (entry, map) {
        shape->names[known - shape->entries] = name_of(entry->label.name);
        known++->key = *hash_of_word(batch, entry->label.name);
    }
    unsigned taken = 0;
    for (ShapeEntry *one = shape->entries; one < known; one++) {
        for (const ShapeEntry *other = shape->entries; other < known; other++)
            one->rank += memcmp(&other->key, &one->key, HASH_BYTES) < 0;
        taken |= 1U << one->rank;
    }
    shape->count = taken + 1 == 1U << map->count ? map->count : 0;
    return shape->count == map->count;
}

static bool has_long_keys_of(HashBatch *batch, const Node *map, const Shape *shape) {
    const ShapeEntry *known = shape->entries;
    for (const Node *entry = map->first; entry; entry = entry->next, known++)
        if (entry->label.name.size > PACKED_BYTES &&
            !hash_equal(hash_of_word(batch, entry->label.name), &known->key))
            return false;
    return true;
}

static Shape *shape_of(HashBatch *batch, const Node *map, size_t depth) {
    uint64_t names[MOST_ENTRIES];
    uint64_t mixed = 0;
    uint64_t all = 0;
    size_t count = 0;
    FOR_CHILDREN (entry, map) {
        all |= names[count] = name_of(entry->label.name);
        mixed = (mixed + names[count++]) * 0x9e3779b97f4a7c15;
    }
    Shape **slot = &batch->shapes[depth][(mixed >> 48) % SHAPE_SLOTS];
    Shape *shape = *slot = *slot ? *slot : allocate(1, sizeof *shape);
    uint64_t difference = shape->count ^ count;
    for (size_t i = 0; i < count; i++)
        difference |= shape->names[i] ^ names[i];
    bool is_known = !difference && (!(all & LONG_KEY) || has_long_keys_of(batch, map, shape));
    return is_known || learn_shape(batch, map, shape) ? shape : NULL;
}

static bool add_map(HashBatch *batch, const Node *map, size_t depth, Hash *out) {
    Shape *shape = shape_of(batch, map, depth);
    if (!shape)
        return false;
    Hash *slots = (Hash *)enqueue(batch, depth, 2 * map->count * HASH_BYTES, out);
    ShapeEntry *known = shape->entries;
    for (const Node *entry = map->first; entry; entry = entry->next, known++) {
        Hash *pair = &slots[2 * known->rank];
        pair[0] = known->key;
        if (entry == batch->part)
            batch->part_slot = &pair[1];
        add_entry(batch, known, entry, depth + 1, &pair[1]);
    }
    return true;
}

static bool add_usual_node(HashBatch *batch, const Node *node, size_t depth, Hash *out) {
    if (node->kind == NODE_TEXT) {
        *out = *hash_of_word(batch, node->bytes);
    } else if (node->kind == NODE_BLOB && node->bytes.size <= LONGEST_MESSAGE) {
        uint8_t *message = enqueue(batch, depth, node->bytes.size, out);
        if (node->bytes.size)
            memmove(message, node->bytes.data, node->bytes.size);
    } else if (node->kind == NODE_NAT && nat_is_small(node->nat)) {
        add_number(batch, node->nat.small, depth, out);
    } else if (node->kind == NODE_NAT && node->nat.big.size <= HASH_BYTES) {
        *out = hash_of_number(node->nat);
    } else if (node->kind == NODE_ARRAY && node->count <= LONGEST_MESSAGE / HASH_BYTES) {
        add_array(batch, node, depth, out);
    } else {
        return node->kind == NODE_MAP && node->count <= MOST_ENTRIES &&
               add_map(batch, node, depth, out);
    }
    return true;
}

static void add_node(HashBatch *batch, const Node *node, size_t depth, Hash *out) {
    if (depth == DEPTHS || !add_usual_node(batch, node, depth, out))
        *out = value_hash(node, &batch->arena);
}

void hash_batch_finish(HashBatch *batch) {
    for (size_t depth = DEPTHS; depth-- > 0;) {
        for (size_t blocks = 1; blocks <= MOST_BLOCKS; blocks++) {
            Queue *queue = &batch->queues[depth][blocks - 1];
            /* Spare lanes repeat a message. The capacity is a multiple of their number. */
            for (size_t spare = queue->count; spare % SHA256_MANY; spare++)
                queue->items[spare] = queue->items[0];
            if (queue->count)
                batch->engine(queue->items, queue->count, blocks);
            queue->count = 0;
        }
    }
    FOR_EACH (part, batch->parts)
        *part->out = *part->slot;
    batch->values = batch->parts.count = 0;
    arena_clear(&batch->arena);
}

void hash_batch_add(HashBatch *batch, const Node *value, Hash *out) {
    add_node(batch, value, 0, out);
    if (++batch->values == VALUES_AT_ONCE)
        hash_batch_finish(batch);
}

void hash_batch_add_with_part(HashBatch *batch, const Node *value, Hash *out, const Node *part,
                              Hash *part_out) {
    batch->part = part;
    batch->part_slot = NULL;
    add_node(batch, value, 0, out);
    batch->part = NULL;
    if (batch->part_slot)
        LIST_PUSH(batch->parts, (PartHash){batch->part_slot, part_out});
    else
        add_node(batch, part, 0, part_out);
    if (++batch->values == VALUES_AT_ONCE)
        hash_batch_finish(batch);
}

Buffer *hash_batch_scratch(HashBatch *batch) {
    batch->scratch.size = 0;
    return &batch->scratch;
}
