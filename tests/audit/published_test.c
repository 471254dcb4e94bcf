/* Mainnet captures and published vectors. They are not ours to ship, so these may be skipped. */
#include "audit/bls/signature.h"
#include "audit/certificate/hash_tree.h"
#include "audit/hash/value_hash.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/account.h"
#include "tests/support/harness.h"

static const Node *vectors(const char *name) {
    return read_json(public_file(TEXT("vectors/%s.json", name)));
}

static void check_certificate(const Node *entry, const Node *test) {
    const char *folder = public_file("certificates");
    const char *key = text_at(test, "root_key");
    Run run = shell("icrc3-audit certificate %s/%s --ledger %s --format json %s %s", folder,
                    text_at(entry, "file"), text_at(test, "canister_id"),
                    strstr(key, "mainnet") ? "" : TEXT("--root-key %s/%s", folder, key),
                    node_field(entry, "hash_tree")
                        ? TEXT("--hash-tree %s/%s", folder, text_at(entry, "hash_tree.file"))
                        : "");
    bool valid = strcmp(text_at(test, "expected"), "valid") == 0;
    EXPECT_EXIT(run, valid ? 0 : 3);
    if (!valid) {
        EXPECT_TEXT(text_at(run.json, "problems.0.kind"), text_at(test, "expected"));
        return;
    }
    EXPECT_TEXT(text_at(run.json, "certified_time"), text_at(entry, "time_ns"));
    EXPECT_TEXT(text_at(run.json, "root_hash"), text_at(entry, "root_hash"));
    EXPECT_TEXT(text_at(run.json, "certified_data"), text_at(entry, "certified_data"));
    EXPECT_TEXT(text_at(run.json, "delegation.subnet"), text_at(entry, "delegation.subnet_id"));
    EXPECT_TEXT(text_at(run.json, "tip_hash"), text_at(entry, "hash_tree.last_block_hash"));
    EXPECT_TEXT(text_at(run.json, "last_block_index"),
                text_at(entry, "hash_tree.last_block_index"));
}

Test(published, certificates) {
    const Node *manifest = read_json(public_file("certificates/manifest.json"));
    size_t cases = 0;
    FOR_CHILDREN (list, manifest)
        for (const Node *entry = node_item(list, 0); entry; entry = entry->next)
            for (const Node *test = node_at(entry, "cases.0"); test; test = test->next, cases++)
                check_certificate(entry, test);
    cr_expect_geq(cases, 33);
}

Test(published, bls_signatures) {
    FOR_CHILDREN (vector, vectors("ic-bls-signatures")) {
        PublicKey key;
        bool valid =
            public_key_from_bytes(unhex(text_at(vector, "public_key")), &key, &test_error) &&
            signature_verify(&key, unhex(text_at(vector, "message")),
                             unhex(text_at(vector, "signature")), &test_error);
        EXPECT_TEXT(valid ? "true" : "false", text_at(vector, "valid"));
    }
}

Test(published, hash_to_curve) {
    const Node *suite = vectors("rfc9380-bls12381g1-xmd-sha256-sswu-ro");
    FOR_CHILDREN (vector, node_field(suite, "vectors")) {
        Point point = point_normalise(
            hash_to_g1(node_field(vector, "msg")->bytes, node_field(suite, "dst")->bytes));
        cr_expect(fp2_equal(point.x, fp2_from_fp(fp_from_hex(text_at(vector, "P.x") + 2))));
        cr_expect(fp2_equal(point.y, fp2_from_fp(fp_from_hex(text_at(vector, "P.y") + 2))));
    }
}

Test(published, expand_message) {
    const Node *suites[] = {vectors("rfc9380-expand-xmd-sha256-38"),
                            vectors("rfc9380-expand-xmd-sha256-256")};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        FOR_CHILDREN (vector, node_field(suites[i], "tests")) {
            uint8_t uniform[256];
            size_t size = unhex(text_at(vector, "len_in_bytes")).data[0];
            expand_message_xmd(node_field(vector, "msg")->bytes,
                               node_field(suites[i], "DST")->bytes, uniform, size);
            EXPECT_TEXT(hex(bytes_of(uniform, size)), text_at(vector, "uniform_bytes"));
        }
    }
}

Test(published, hash_tree) {
    static const char *const results[] = {"Found", "Absent", "Unknown", "Error"};
    const Node *example = vectors("ic-hash-tree-example");
    const HashTree *tree = NULL;
    MUST(hash_tree_parse(unhex(text_at(example, "tree_cbor")), &test_arena, &tree, &test_error));
    EXPECT_TEXT(hex(hash_bytes(&tree->hash)), text_at(example, "root_hash"));
    MUST(hash_tree_parse(unhex(text_at(example, "pruned_tree_cbor")), &test_arena, &tree,
                         &test_error));
    EXPECT_TEXT(hex(hash_bytes(&tree->hash)), text_at(example, "root_hash"));
    FOR_CHILDREN (lookup, node_field(example, "lookups_in_pruned_tree")) {
        Bytes path[] = {bytes_of_text(text_at(lookup, "path.0")),
                        bytes_of_text(text_at(lookup, "path.1"))};
        Bytes value = bytes_of_text("(none)");
        EXPECT_TEXT(
            results[hash_tree_lookup(tree, path, node_field(lookup, "path")->count, &value)],
            text_at(lookup, "result"));
        EXPECT_TEXT(arena_text(&test_arena, value), text_at(lookup, "value"));
    }
}

Test(published, value_hashes) {
    FOR_CHILDREN (vector, vectors("icrc3-value-hashes")) {
        Node *value = node_field(vector, "value");
        MUST(value_from_variant(value, &test_arena, &test_error));
        Hash hash = value_hash(value, &test_arena);
        EXPECT_TEXT(hex(hash_bytes(&hash)), text_at(vector, "hash"));
    }
}

Test(published, account_texts) {
    FOR_CHILDREN (vector, vectors("icrc1-account-text")) {
        Account account;
        bool valid = account_parse(node_field(vector, "text")->bytes, &account, &test_error);
        EXPECT_TEXT(valid ? "true" : "false", text_at(vector, "valid"));
        if (!valid)
            continue;
        AccountText again = account_text(&account);
        EXPECT_TEXT(again.text, text_at(vector, "text"));
        EXPECT_TEXT(hex(principal_bytes(&account.owner)), text_at(vector, "owner_hex"));
        EXPECT_TEXT(account.subaccount_given ? hex(bytes_of(account.subaccount, SUBACCOUNT_BYTES))
                                             : "null",
                    text_at(vector, "subaccount"));
    }
}

/* A float decodes as opaque. Other tags, simple values and keys are in no ledger's data. */
Test(published, cbor_examples) {
    size_t compared = 0;
    FOR_CHILDREN (example, vectors("cbor-appendix-a")) {
        Bytes bytes = unhex(text_at(example, "hex"));
        const Node *decoded = node_field(example, "decoded");
        Node *item = NULL;
        bool read = cbor_parse(bytes, &test_arena, &item, &test_error);
        bool is_float = bytes.data[0] >= 0xf9 && bytes.data[0] <= 0xfb;
        bool is_bytes = bytes.data[0] >> 5 == 2;
        cr_expect_eq(read, decoded || is_float || is_bytes || bytes.data[0] == 0xf7, "%s",
                     hex(bytes));
        if (read && (is_float || decoded)) {
            EXPECT_TEXT(render(item), is_float ? "?" : render(decoded));
            compared++;
        }
    }
    cr_expect_geq(compared, 59);
}
