/* An ICRC-3 ledger certifies the root of a hash tree, which names its last block. */
#include "audit/family/icrc3.h"
#include "decoders/value/leb128.h"

static IndexReading read_big_endian(Bytes leaf) {
    Nat number = nat_from_big_endian(leaf);
    bool valid = nat_is_small(number) && number.small <= LIMIT_BLOCK_ID;
    return valid ? (IndexReading){number.small, "big_endian"} : (IndexReading){0};
}

/* The standard says LEB128. Older DFINITY and cycles ledgers wrote eight big-endian bytes, and
 * Motoko's library the fewest. Padded LEB128 is refused, because 300 in big-endian (01 2c) must
 * not pass for something else. */
static void read_index(Bytes leaf, bool standard_label, Tip *tip) {
    uint64_t value = 0;
    bool is_leb128 = standard_label && leb128_to_u64(leaf, &value) && value <= LIMIT_BLOCK_ID &&
                     (leaf.size == 1 || leaf.data[leaf.size - 1] != 0);
    tip->has_index = true;
    tip->index = is_leb128 ? (IndexReading){value, "leb128"} : read_big_endian(leaf);
    if (is_leb128 && leaf.size > 1)
        tip->other_index = read_big_endian(leaf);
}

static bool read_tree(const HashTree *tree, Tip *tip, Problems *problems) {
    tip->is_empty = tree->kind == TREE_EMPTY;
    if (tip->is_empty)
        return true;
    Bytes leaf;
    bool standard_label = hash_tree_leaf(tree, "last_block_hash", &leaf);
    tip->hash_label = standard_label ? "last_block_hash" : "tip_hash";
    if (!standard_label && !hash_tree_leaf(tree, "tip_hash", &leaf))
        return REFUSE(
            problems, PROBLEM_NO_TIP_HASH,
            "the tip's hash_tree shows neither last_block_hash nor tip_hash, so it names no block");
    if (!hash_from_bytes(leaf, &tip->hash))
        return REFUSE(problems, PROBLEM_NO_TIP_HASH, "the tip's %s is %zu bytes long, not 32",
                      tip->hash_label, leaf.size);
    if (hash_tree_leaf(tree, "last_block_index", &leaf))
        read_index(leaf, standard_label, tip);
    return true;
}

bool icrc3_read_tip(TipReply reply, Tip *tip, Problems *problems) {
    const HashTree *tree = NULL;
    Error cause;
    if (!hash_tree_parse(reply.hash_tree, lasting(), &tree, &cause))
        return REFUSE_FOR(problems, PROBLEM_MALFORMED_TREE, "the tip's hash_tree is malformed",
                          &cause);
    if (!bytes_equal(hash_bytes(&tree->hash), tip->certificate.certified_data))
        return REFUSE(problems, PROBLEM_TREE_NOT_CERTIFIED,
                      "the certificate is valid, but its certified_data is not the root of the "
                      "tip's hash_tree: the tree was changed, or the ledger serves a tree that it "
                      "has not certified");
    return read_tree(tree, tip, problems);
}
