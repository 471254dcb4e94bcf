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
    WORD_BYTES = 24,
    WORD_SLOTS = 512,
};

/* A map key or other short text, which is likely to come again. */
typedef struct {
    uint64_t packed[1 + WORD_BYTES / 8]; /* its length plus 1, then its bytes */
    Hash hash;
} KnownWord;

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
};

HashBatch *hash_batch_new(Sha256Engine engine) {
    HashBatch *batch = allocate(1, sizeof *batch);
    batch->engine = engine;
    return batch;
}

static inline Hash hash_of_word(HashBatch *batch, Bytes word) {
    if (word.size > WORD_BYTES)
        return sha256_one(word);
    uint64_t packed[1 + WORD_BYTES / 8] = {word.size + 1};
    for (size_t i = 0; i < word.size && i < 8; i++)
        packed[1] = packed[1] << 8 | word.data[i];
    if (word.size > 8)
        memcpy(&packed[2], word.data + 8, word.size - 8);
    KnownWord *known =
        &batch->words[((packed[1] + packed[2]) * 0x9e3779b97f4a7c15 >> 48) % WORD_SLOTS];
    if (known->packed[0] != packed[0] || known->packed[1] != packed[1] ||
        known->packed[2] != packed[2] || known->packed[3] != packed[3]) {
        memcpy(known->packed, packed, sizeof packed);
        known->hash = sha256_one(word);
    }
    return known->hash;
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
    memset(message + size / SHA256_BLOCK_BYTES * SHA256_BLOCK_BYTES, 0, SHA256_BLOCK_BYTES);
    memset(message + padded_size - SHA256_BLOCK_BYTES, 0, SHA256_BLOCK_BYTES);
    message[size] = 0x80;
    memcpy(message + padded_size - sizeof bits, &bits, sizeof bits);
    queue->items[queue->count++] = (PaddedMessage){message, digest};
    return message;
}

static void add_node(HashBatch *batch, const Node *node, size_t depth, Hash *out);

static void add_number(HashBatch *batch, uint64_t number, size_t depth, Hash *out) {
    size_t size = (70 - (size_t)__builtin_clzll(number | 1)) / 7;
    uint8_t *leb128 = enqueue(batch, depth, size, out);

    for (; number > 0x7f; number >>= 7)
        *leb128++ = (uint8_t)(number | 0x80);
    *leb128 = (uint8_t)number;
}

static void add_array(HashBatch *batch, const Node *array, size_t depth, Hash *out) {
    Hash *slot = (Hash *)enqueue(batch, depth, array->count * HASH_BYTES, out);
    for (const Node *item = array->first; item; item = item->next)
        add_node(batch, item, depth + 1, slot++);
}

/* The keys alone give the order, before any value is hashed. False if they do not. */
static bool add_map(HashBatch *batch, const Node *map, size_t depth, Hash *out) {
    Hash keys[MOST_ENTRIES];
    uint64_t prefixes[MOST_ENTRIES];
    size_t ranks[MOST_ENTRIES];
    size_t count = 0;
    FOR_CHILDREN (entry, map) {
        keys[count] = hash_of_word(batch, entry->label.name);
        memcpy(&prefixes[count], &keys[count], sizeof *prefixes);
        prefixes[count] = BIG_ENDIAN_64(prefixes[count]);
        count++;
    }
    unsigned taken = 0;
    for (size_t i = 0; i < count; i++) {
        size_t rank = 0;
        for (size_t j = 0; j < count; j++)
            rank += prefixes[j] < prefixes[i];
        ranks[i] = rank;
        taken |= 1U << rank;
    }
    if (taken + 1 != 1U << count)
        return false;
    Hash *slots = (Hash *)enqueue(batch, depth, 2 * count * HASH_BYTES, out);
    const Node *entry = map->first;
    for (size_t i = 0; i < count; i++, entry = entry->next) {
        slots[2 * ranks[i]] = keys[i];
        batch->part_slot = entry == batch->part ? &slots[2 * ranks[i] + 1] : batch->part_slot;
        add_node(batch, entry, depth + 1, &slots[2 * ranks[i] + 1]);
    }
    return true;
}

static bool add_usual_node(HashBatch *batch, const Node *node, size_t depth, Hash *out) {
    if (node->kind == NODE_TEXT) {
        *out = hash_of_word(batch, node->bytes);
    } else if (node->kind == NODE_BLOB && node->bytes.size <= LONGEST_MESSAGE) {
        uint8_t *message = enqueue(batch, depth, node->bytes.size, out);
        if (node->bytes.size)
            memmove(message, node->bytes.data, node->bytes.size);
    } else if (node->kind == NODE_NAT && nat_is_small(node->nat)) {
        add_number(batch, node->nat.small, depth, out);
    } else if (node->kind == NODE_NAT && node->nat.big.size <= HASH_BYTES) {
        uint8_t leb128[2 * HASH_BYTES];
        *out = sha256_one(bytes_of(leb128, leb128_encode(node->nat, LEB128_UNSIGNED, leb128)));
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
            for (; queue->count % SHA256_MANY; queue->count++)
                queue->items[queue->count] = queue->items[0];
            for (size_t i = 0; i < queue->count; i += SHA256_MANY)
                batch->engine(&queue->items[i], blocks);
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
