#include "audit/family/family.h"

#include "audit/family/icp.h"
#include "audit/family/icrc3.h"

const BlockFamily *family_of_profile(const char *profile) {
    return strcmp(profile, icp_family.profile) == 0 ? &icp_family : &icrc3_family;
}

bool block_keep(const Block *block, Block **out, Error *error) {
    const BlockFamily *family = block->family;
    Buffer record = {0};
    family->write_record(&record, block->id, block->value);
    Input input = input_of_bytes(buffer_bytes(&record));
    const Node *value = NULL;
    if (!family->split(&input, true, lasting(), &value, error))
        return false;
    *out = arena_alloc(lasting(), sizeof **out);
    block_read(family, value, block->id, *out);
    (*out)->hash = block->hash;
    (*out)->has_tx_hash = block->has_tx_hash;
    (*out)->tx_hash = block->tx_hash;
    return true;
}

unsigned block_departures(const Block *block) {
    return block->family->departures ? block->family->departures(block) : 0;
}

const char *departures_text(unsigned departures) {
    static const char *const texts[DEPARTURE_COUNT] = {
        "it states its fee nowhere", "its btype contradicts its tx.op",
        "it has a key twice, and its hash does not fix which comes first",
        "it has no ts outside tx"};
    Buffer text = {0};
    for (Departure departure = 0; departure < DEPARTURE_COUNT; departure++)
        if (departures >> departure & 1)
            buffer_printf(&text, "%s%s", text.size ? "; " : "", texts[departure]);
    return arena_adopt(lasting(), &text);
}
