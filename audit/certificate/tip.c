#include "audit/certificate/tip.h"

#include "audit/certificate/hash_tree.h"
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

static bool refuse_other_ledger(TipReply reply, const Principal *canister, Arena *arena,
                                Problems *problems) {
    Principal other;
    PrincipalText name = principal_text(canister);
    if (!certificate_canisters(reply.certificate, arena, &other))
        return REFUSE(problems, PROBLEM_WRONG_LEDGER,
                      "the certificate shows no certified_data for canister %s", name.text);
    PrincipalText other_name = principal_text(&other);
    return REFUSE(problems, PROBLEM_WRONG_LEDGER,
                  "the certificate is that of canister %s, and shows no certified_data for %s",
                  other_name.text, name.text);
}

bool tip_verify(TipReply reply, const RootKey *root, const Principal *canister, Arena *arena,
                Tip *out, Problems *problems) {
    *out = (Tip){0};
    if (!certificate_verify(reply.certificate, root, canister, arena, &out->certificate, problems))
        return false;
    if (!out->certificate.has_certified_data)
        return refuse_other_ledger(reply, canister, arena, problems);
    const HashTree *tree = NULL;
    Error cause;
    if (!hash_tree_parse(reply.hash_tree, arena, &tree, &cause))
        return REFUSE_FOR(problems, PROBLEM_MALFORMED_TREE, "the tip's hash_tree is malformed",
                          &cause);
    if (!bytes_equal(hash_bytes(&tree->hash), out->certificate.certified_data))
        return REFUSE(problems, PROBLEM_TREE_NOT_CERTIFIED,
                      "the certificate is valid, but its certified_data is not the root of the "
                      "tip's hash_tree: the tree was changed, or the ledger serves a tree that it "
                      "has not certified");
    return read_tree(tree, out, problems);
}

const IndexReading *tip_reading_for(const Tip *tip, uint64_t id) {
    if (tip->index.encoding && tip->index.value == id)
        return &tip->index;
    return tip->other_index.encoding && tip->other_index.value == id ? &tip->other_index : NULL;
}

const char *index_encoding_text(const char *encoding) {
    return !encoding                         ? "no usable index"
           : strcmp(encoding, "leb128") == 0 ? "a LEB128 index"
                                             : "a big-endian index";
}

void certificate_add_warnings(const Certificate *certificate, Problems *warnings) {
    const char *type = certificate->delegation.subnet_type;
    if (type && strcmp(type, "cloud_engine") == 0)
        problems_add(warnings, PROBLEM_CLOUD_ENGINE, NO_BLOCK,
                     "the certificate comes from a cloud_engine subnet, a type that the network "
                     "does not accept for canister signatures");
}
