#include "audit/match/kept.h"

KeptBlock *kept_add(KeptBlocks *kept, const Block *block) {
    if (!kept_is_last(kept, block->id)) {
        Transaction tx = block->tx;
        transaction_keep(&tx, lasting());
        LIST_PUSH(*kept, (KeptBlock){block->id, HAS(block->time) ? block->time : (TimeField){0},
                                     .tx = transaction_pack(tx, lasting())});
    }
    return &kept->items[kept->count - 1];
}

KeptBlock *kept_find(const KeptBlocks *kept, uint64_t id) {
    _Static_assert(offsetof(KeptBlock, id) == 0, "it compares as its id");
    return kept->count ? bsearch(&id, kept->items, kept->count, sizeof(KeptBlock), compare_ids)
                       : NULL;
}

Block kept_block(const KeptBlock *kept) {
    return (Block){.id = kept->id, .time = kept->time, .tx = transaction_unpack(&kept->tx)};
}

Outline kept_outline(const KeptBlock *kept, const Rules *rules) {
    Transaction tx = transaction_unpack(&kept->tx);
    Facets facets = facets_of(&tx);
    return outline_of(&tx, &facets, kept->time, rules);
}
