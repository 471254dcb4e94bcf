#include "tests/support/signer.h"

#include "audit/bls/signature.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

static void append_fp(Buffer *out, Fp element) {
    Uint384 integer = fp_to_integer(element);
    for (int i = FP_BYTES - 1; i >= 0; i--)
        buffer_append_byte(out, (uint8_t)(integer.limb[i / 8] >> (i % 8 * 8)));
}

Bytes compress_point(Point point, size_t size) {
    Buffer out = {0};
    point = point_normalise(point);
    if (size == G2_BYTES)
        append_fp(&out, point.x.imaginary);
    append_fp(&out, point.x.real);
    out.data[0] |= fp2_is_larger_than_negation(point.y) ? 0xa0 : 0x80;
    return keep(&out);
}

/* Nearly every point of either curve is outside the group, so the first small x will do. */
Bytes point_outside_subgroup(size_t size) {
    Fp2 four = fp2_from_fp(fp_from_u64(4));
    for (uint64_t x = 1;; x++) {
        Point point = {.x = fp2_from_fp(fp_from_u64(x)), .z = fp2_one()};
        Fp2 square = fp2_add(fp2_from_fp(fp_from_u64(x * x * x)),
                             size == G1_BYTES ? four : fp2_mul_xi(four));
        if (size == G1_BYTES ? fp_sqrt(square.real, &point.y.real) : fp2_sqrt(square, &point.y))
            return compress_point(point, size);
    }
}

static Bytes der_of(Bytes point) {
    return unhex(TEXT("%s%s", hex(public_key_der_prefix()), hex(point)));
}

Bytes public_key_der(uint64_t secret) {
    return der_of(compress_point(point_mul(g2_generator(), (Uint384){{secret}}), G2_BYTES));
}

/* A hash tree node: `head` starts its CBOR array, and `bytes` is its label or value, if any. */
static Encoded tree_node(const char *head, const char *domain, const Bytes *bytes,
                         const Encoded *children, size_t count) {
    Buffer cbor = {0};
    Buffer hashed = {0};
    buffer_append(&cbor, unhex(head));
    buffer_printf(&hashed, "%cic-hashtree-%s", (char)(12 + strlen(domain)), domain);
    if (bytes) {
        cbor_write_bytes(&cbor, *bytes);
        buffer_append(&hashed, *bytes);
    }
    for (size_t i = 0; i < count; i++) {
        buffer_append(&cbor, children[i].cbor);
        buffer_append(&hashed, hash_bytes(&children[i].hash));
    }
    return (Encoded){keep(&cbor), sha256(keep(&hashed))};
}

static Encoded forked(Encoded left, Encoded right) {
    return tree_node("8301", "fork", NULL, (Encoded[]){left, right}, 2);
}

static Encoded under(Bytes label, Encoded child) {
    return tree_node("8302", "labeled", &label, &child, 1);
}

static Encoded named(const char *label, Encoded child) {
    return under(bytes_of_text(label), child);
}

static Encoded leaf(Bytes value) {
    return tree_node("8203", "leaf", &value, NULL, 0);
}

static Encoded pruned(Encoded tree) {
    return (Encoded){unhex(TEXT("82045820%s", hex(hash_bytes(&tree.hash)))), tree.hash};
}

static Encoded number_leaf(uint64_t value) {
    Buffer leb = {0};
    leb128_append(&leb, value);
    return leaf(keep(&leb));
}

static const Bytes subnet_id = {(const uint8_t *)"test subnet", 11};

Bytes sign_root(Hash root, uint64_t secret) {
    Bytes message =
        unhex(TEXT("0d%s%s", hex(bytes_of_text("ic-state-root")), hex(hash_bytes(&root))));
    return compress_point(
        point_mul(hash_to_g1(message, bytes_of_text(BLS_DOMAIN)), (Uint384){{secret}}), G1_BYTES);
}

static Bytes certify(Encoded tree, uint64_t secret, const char *signature,
                     const Bytes *delegation) {
    Buffer out = {0};
    cbor_write_tag(&out, 55799);
    cbor_write_map_head(&out, delegation ? 3 : 2);
    cbor_write_text(&out, "tree");
    buffer_append(&out, tree.cbor);
    cbor_write_text(&out, "signature");
    cbor_write_bytes(&out, signature ? unhex(signature) : sign_root(tree.hash, secret));
    if (delegation) {
        cbor_write_text(&out, "delegation");
        cbor_write_map_head(&out, 2);
        cbor_write_text(&out, "subnet_id");
        cbor_write_bytes(&out, subnet_id);
        cbor_write_text(&out, "certificate");
        cbor_write_bytes(&out, *delegation);
    }
    return keep(&out);
}

static Bytes delegate(TipSpec spec) {
    Encoded here = leaf(encode_value("[[L,M]]").cbor);
    Encoded elsewhere = leaf(encode_value("[[N,N]]").cbor);
    Principal first = principal_named('L');
    Encoded flat = named("canister_ranges", spec.ranges == RANGES_ELSEWHERE ? elsewhere : here);
    Encoded shards =
        named("canister_ranges",
              under(subnet_id, under(principal_bytes(&first),
                                     spec.ranges == RANGES_DISAGREEING ? elsewhere : here)));
    Encoded subnet =
        forked(spec.ranges == RANGES_SHARDED || spec.ranges == RANGES_NONE ? pruned(flat) : flat,
               named("public_key", leaf(spec.subnet_key ? der_of(unhex(spec.subnet_key))
                                                        : public_key_der(SUBNET_SECRET))));
    if (spec.subnet_type)
        subnet = forked(subnet, named("type", leaf(bytes_of_text(spec.subnet_type))));
    uint64_t time = spec.delegation_time ? time_of(spec.delegation_time)
                    : spec.time ? max_u64(time_of("$T-1d"), time_of(TEXT("%s-29d", spec.time)))
                                : time_of("$T-1d");
    Encoded tree = forked(forked(spec.ranges == RANGES_SHARDED || spec.ranges == RANGES_DISAGREEING
                                     ? shards
                                     : pruned(shards),
                                 named("subnet", under(subnet_id, subnet))),
                          named("time", number_leaf(time)));
    Bytes delegation = certify(tree, spec.root_secret, NULL, NULL);
    return spec.nested ? certify(tree, SUBNET_SECRET, NULL, &delegation) : delegation;
}

static Encoded tip_tree(TipSpec spec) {
    if (spec.empty)
        return tree_node("8100", "empty", NULL, NULL, 0);
    Encoded index = named("last_block_index",
                          spec.index_leaf ? leaf(unhex(spec.index_leaf)) : number_leaf(spec.index));
    if (spec.prune_index)
        index = pruned(index);
    Encoded hash = leaf(hash_bytes(&spec.hash));
    return spec.label ? forked(index, named(spec.label, hash))
                      : forked(named("last_block_hash", hash), index);
}

SignedTip sign_tip(TipSpec spec) {
    spec.root_secret = spec.root_secret ? spec.root_secret : ROOT_SECRET;
    spec.subnet_secret = spec.subnet_secret ? spec.subnet_secret : SUBNET_SECRET;
    Principal canister = principal_named((char)(spec.canister ? spec.canister : 'L'));
    MUST(!spec.canister_id ||
         principal_parse(bytes_of_text(spec.canister_id), &canister, &test_error));
    Encoded tip = spec.is_bare ? (Encoded){.hash = spec.hash} : tip_tree(spec);
    Encoded state =
        forked(named("canister", under(principal_bytes(&canister),
                                       named(spec.data_label ? spec.data_label : "certified_data",
                                             leaf(hash_bytes(&tip.hash))))),
               named("time", number_leaf(time_of(spec.time ? spec.time : "$T+2d"))));
    Bytes delegation = delegate(spec);
    return (SignedTip){
        .certificate = spec.undelegated
                           ? certify(state, spec.root_secret, spec.signature, NULL)
                           : certify(state, spec.subnet_secret, spec.signature, &delegation),
        .hash_tree = spec.tree ? unhex(spec.tree) : tip.cbor,
    };
}

Bytes sign_leaves(const char *branch, Bytes id, const Leaf *leaves, size_t count, uint64_t time,
                  uint64_t secret) {
    Encoded state = named("time", number_leaf(time));
    Encoded shown = tree_node("8100", "empty", NULL, NULL, 0);
    for (size_t i = 0; i < count; i++)
        shown = forked(shown, named(leaves[i].label, leaf(leaves[i].value)));
    return certify(count ? forked(named(branch, under(id, shown)), state) : state, secret, NULL,
                   NULL);
}

Bytes sign_module(const char *module, uint64_t time, uint64_t secret) {
    Principal ledger = principal_named('L');
    Hash hash = sha256(bytes_of_text(module));
    Leaf leaves[] = {{"controllers", unhex(TEXT("d9d9f7%s", hex(encode_value("[E]").cbor)))},
                     {"module_hash", hash_bytes(&hash)}};
    return sign_leaves("canister", principal_bytes(&ledger), leaves, COUNT_OF(leaves), time,
                       secret);
}
