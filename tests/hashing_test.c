#include "audit/certificate/hash_tree.h"
#include "audit/hash/value_hash.h"
#include "decoders/cbor/cbor_read.h"
#include "tests/support/notation.h"

static const char *hash_of(Bytes cbor) {
    Node *value = NULL;
    Hash hash;
    MUST(cbor_parse(cbor, &test_arena, &value, &test_error) &&
         value_hash(value, &test_arena, &hash, &test_error));
    return hex(hash_bytes(&hash));
}

Test(value_hash, agrees_with_the_tests_own) {
    const char *const values[] = {
        "0",
        "127",
        "128",
        "+0",
        "+63",
        "+64",
        "-1",
        "-64",
        "-65",
        "18446744073709551615",
        "18446744073709551616",
        "+18446744073709551615",
        "-18446744073709551616",
        "-18446744073709551617",
        "+590295810358705651712",
        "-590295810358705651712",
        "''",
        "#",
        "[]",
        "{}",
        "[[],{},'a',#61]",
        "{ts:2,ts:1,a:{b:[A,s1]}}",
        TEXT("#%s", repeat("ab", 300)),
        TEXT("{%s}", repeat("k:1,", 40)),
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Encoded value = encode_value(values[i]);
        cr_expect_str_eq(hash_of(value.cbor), hex(hash_bytes(&value.hash)), "%s", values[i]);
    }
}

/* The digests are those of the bytes 40 and c0 00, from sha256sum. */
Test(value_hash, an_int_is_not_a_nat) {
    EXPECT_TEXT(hash_of(encode_value("64").cbor),
                "c3641f8544d7c02f3580b07c0f9887f0c6a27ff5ab1d4a3e29caf197cfc299ae");
    EXPECT_TEXT(hash_of(encode_value("+64").cbor),
                "e9aff84fdb699ca706c0a1fed47bb095cb25e3c95aa5d1c5d216ff2cfbcd4998");
}

static bool read_tree(const char *notation, const HashTree **tree) {
    return hash_tree_parse(encode_value(notation).cbor, &test_arena, tree, &test_error);
}

Test(hash_tree, well_formedness) {
    const HashTree *tree = NULL;
    EXPECT_FAILURE(read_tree("[1,[2,#62,[0]],[2,#61,[0]]]", &tree), "ascend");
    EXPECT_FAILURE(read_tree("[1,[2,#61,[0]],[1,[0],[2,#61,[0]]]]", &tree), "ascend");
    EXPECT_FAILURE(read_tree("[2,#61,[1,[3,#],[0]]]", &tree), "leaf");
    EXPECT_FAILURE(read_tree("[4,#00]", &tree), "not 32");
    EXPECT_FAILURE(read_tree("[3,'text']", &tree), "wrong items");
    EXPECT_FAILURE(read_tree("[0,[0]]", &tree), "wrong items");
    EXPECT_FAILURE(read_tree("[5]", &tree), "0 to 4");
}

Test(hash_tree, lookups) {
    static const struct {
        const char *label;
        Lookup result;
    } cases[] = {{"", LOOKUP_ABSENT},   {"a", LOOKUP_FOUND},  {"aa", LOOKUP_ERROR},
                 {"b", LOOKUP_UNKNOWN}, {"d", LOOKUP_ABSENT}, {"e", LOOKUP_UNKNOWN},
                 {"f", LOOKUP_ABSENT}};
    const HashTree *tree = NULL;
    MUST(read_tree(
        "[1,[1,[2,#61,[3,#01]],[2,#6161,[2,#00,[0]]]],[1,[4,s0],[1,[2,#64,[0]],[2,#65,[4,s0]]]]]",
        &tree));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes label = bytes_of_text(cases[i].label);
        Bytes value;
        cr_expect_eq(hash_tree_lookup(tree, &label, 1, &value), cases[i].result, "%s",
                     cases[i].label);
    }
}
