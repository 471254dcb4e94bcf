#include "audit/match/sighting.h"

uint64_t parties_key(const Facets *facets, const Rules *rules) {
    bool approves = facets->hash[__builtin_ctz(FACET_IS_APPROVAL)];
    unsigned owners = FACET_FROM | (approves ? FACET_SPENDER : FACET_TO);
    return facets_key(facets, owners | (rules->records_stamps ? owners << PARTY_COUNT : 0));
}

Outline outline_of_block(const Block *block, const Facets *facets, const Rules *rules) {
    const Transaction *tx = &block->tx;
    return (Outline){
        .parties = parties_key(facets, rules),
        .amount = tx->amount.value,
        .fee = block->family->read_charges(block).fee.value,
        .memo = tx->memo.value,
        .time = HAS(block->time) ? block->time : (TimeField){0},
        .stamp = tx->stamp,
    };
}

size_t sightings_from(const Sightings *sightings, uint64_t id) {
    size_t low = 0;
    for (size_t high = sightings->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sightings->items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Sighting *sightings_find(const Sightings *sightings, uint64_t id) {
    size_t index = sightings_from(sightings, id);
    return index < sightings->count && sightings->items[index].id == id ? &sightings->items[index]
                                                                        : NULL;
}
