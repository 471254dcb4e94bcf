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
    family->read(value, block->id, *out);
    (*out)->hash = block->hash;
    (*out)->has_tx_hash = block->has_tx_hash;
    (*out)->tx_hash = block->tx_hash;
    return true;
}
