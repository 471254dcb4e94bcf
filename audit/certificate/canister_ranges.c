/* Which canisters a delegation lets its subnet speak for. */
#include "audit/certificate/certificate.h"
#include "decoders/cbor/cbor.h"

/* The leaf is CBOR: [[low, high], ...], both ends included. */
static bool ranges_contain(Bytes leaf, Bytes canister, Arena *arena, bool *contained,
                           Error *error) {
    Node *ranges = NULL;
    if (!cbor_parse(leaf, arena, &ranges, error))
        return false;
    if (ranges->kind != NODE_ARRAY)
        return FAIL_EXPECTED(error, "an array of ranges", ranges);
    *contained = false;
    FOR_CHILDREN (range, ranges) {
        const Node *low = node_item(range, 0);
        const Node *high = node_item(range, 1);
        if (!node_is(low, NODE_BLOB) || !node_is(high, NODE_BLOB) || high->next)
            return FAIL(error, "a range is not a pair of canister ids");
        *contained |=
            bytes_compare(low->bytes, canister) <= 0 && bytes_compare(canister, high->bytes) <= 0;
    }
    return true;
}

/* Shards are labelled by their first id. Returns whether any shard is visible at all. */
static bool find_shard(const HashTree *shards, Bytes canister, const HashTree **shard) {
    bool visible = false;
    for (const HashTree *item = shards ? shards->first : NULL; item; item = item->next) {
        if (item->kind != TREE_LABELED || item->left->kind != TREE_LEAF)
            continue;
        visible = true;
        if (bytes_compare(item->bytes, canister) <= 0)
            *shard = item->left;
    }
    return visible;
}

static const HashTree *under(const HashTree *tree, const char *label, const Principal *subnet) {
    return hash_tree_child(hash_tree_child(tree, bytes_of_text(label)), principal_bytes(subnet));
}

bool canister_ranges_check(const HashTree *tree, const Principal *canister, Arena *arena,
                           Delegation *delegation, Problems *problems) {
    const Principal *subnet = &delegation->subnet;
    PrincipalText subnet_name = principal_text(subnet);
    Bytes id = principal_bytes(canister);
    Bytes flat;
    const HashTree *shard = NULL;
    bool has_flat = hash_tree_leaf(under(tree, "subnet", subnet), "canister_ranges", &flat);
    bool has_shards = find_shard(under(tree, "canister_ranges", subnet), id, &shard);
    if (!has_flat && !has_shards)
        return REFUSE(
            problems, PROBLEM_NO_CANISTER_RANGES,
            "the delegation shows no canister ranges for subnet %s, so it authorises no canister",
            subnet_name.text);

    /* As in the replica's own library, each layout that is present must agree. */
    bool in_flat = !has_flat;
    bool in_shard = !has_shards;
    Error cause;
    if ((has_flat && !ranges_contain(flat, id, arena, &in_flat, &cause)) ||
        (shard && !ranges_contain(shard->bytes, id, arena, &in_shard, &cause)))
        return REFUSE_FOR(problems, PROBLEM_BAD_DELEGATION,
                          "the delegation's canister ranges are malformed", &cause);
    if (!in_flat || !in_shard)
        return REFUSE(problems, PROBLEM_CANISTER_OUT_OF_RANGE,
                      "canister %s is outside the ranges that the delegation gives to subnet %s",
                      principal_text(canister).text, subnet_name.text);
    delegation->range_layout = has_shards ? "sharded" : "flat";
    return true;
}
