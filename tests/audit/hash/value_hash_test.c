#include "audit/hash/value_hash.h"
#include "decoders/cbor/cbor.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

static const char *hash_of(Bytes cbor) {
    Node *value = NULL;
    MUST(cbor_parse(cbor, &test_arena, &value, &test_error));
    Hash hash = value_hash(value, &test_arena);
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
