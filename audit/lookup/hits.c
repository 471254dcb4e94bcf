#include "audit/lookup/hits.h"

/* It comes before each block's record. The spool never leaves this process. */
typedef struct {
    const Ledger *ledger;
    const BlockFamily *family;
    uint64_t id;
    uint64_t size;
} HitHead;

bool hits_add(Hits *hits, const Ledger *ledger, const Block *block, Error *error) {
    Buffer *pending = &hits->spool.pending;
    size_t start = pending->size;
    buffer_extend(pending, sizeof(HitHead));
    block->family->write_record(pending, block->id, block->value);
    memcpy(pending->data + start,
           &(HitHead){ledger, block->family, block->id, pending->size - start - sizeof(HitHead)},
           sizeof(HitHead));
    hits->count = ++hits->found;
    return spool_settle(&hits->spool, error);
}

static bool read_head(const Hits *hits, uint64_t offset, HitHead *head, Error *error) {
    return spool_read(&hits->spool, offset, (uint8_t *)head, sizeof *head, error);
}

void hits_next(HitCursor *cursor) {
    HitHead head;
    Error error;
    const Node *value = NULL;
    cursor->record.size = 0;
    arena_clear(&cursor->arena);
    if (!read_head(cursor->hits, cursor->offset, &head, &error) ||
        !spool_read(&cursor->hits->spool, cursor->offset + sizeof head,
                    buffer_extend(&cursor->record, head.size), head.size, &error) ||
        !head.family->split((Input[]){input_of_bytes(buffer_bytes(&cursor->record))}, true,
                            &cursor->arena, &value, &error))
        heap_abandon(&error);
    cursor->offset += sizeof head + head.size;
    cursor->ledger = head.ledger;
    cursor->hashes = cursor->hashes ? cursor->hashes : hash_batch_new(sha256_best_engine());
    block_read(head.family, value, head.id, &cursor->block);
    head.family->hash(cursor->hashes, &cursor->block, true);
    hash_batch_finish(cursor->hashes);
}

typedef struct {
    Hash rank;
    uint64_t offset;
    uint64_t size;
} Ticket;

static int compare_ranks(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Hash));
}

static int compare_offsets(const void *a, const void *b) {
    return compare_u64(((const Ticket *)a)->offset, ((const Ticket *)b)->offset);
}

bool hits_sample(Hits *hits, uint64_t size, Error *error) {
    LIST(Ticket) drawn = {0};
    Spool kept = {0};
    for (uint64_t offset = 0, left = hits->found; left--;) {
        HitHead head;
        uint8_t message[HASH_BYTES + 8];
        if (!read_head(hits, offset, &head, error))
            return false;
        memcpy(message, &head.ledger->proof.tip_hash, HASH_BYTES);
        memcpy(message + HASH_BYTES, &(uint64_t){BIG_ENDIAN_64(head.id)}, 8);
        LIST_PUSH(drawn, (Ticket){sha256_one(bytes_of(message, sizeof message)), offset,
                                  sizeof head + head.size});
        offset += sizeof head + head.size;
        if (drawn.count / 2 > size || !left) {
            LIST_SORT(drawn, compare_ranks);
            drawn.count = min_size(drawn.count, size);
        }
    }
    LIST_SORT(drawn, compare_offsets);
    FOR_EACH (ticket, drawn)
        if (!spool_read(&hits->spool, ticket->offset, buffer_extend(&kept.pending, ticket->size),
                        ticket->size, error) ||
            !spool_settle(&kept, error))
            return false;
    hits->spool = kept;
    hits->count = drawn.count;
    return true;
}
