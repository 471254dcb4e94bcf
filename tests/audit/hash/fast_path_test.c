/* Each short cut against the general code that it stands in for, on generated input. */
#include "audit/hash/value_hash.h"
#include "decoders/candid/candid.h"
#include "decoders/candid/candid_plain.h"
#include "decoders/cbor/cbor.h"
#include "decoders/cbor/cbor_plain.h"
#include "tests/support/candid_reply.h"
#include "tests/support/random.h"

static uint64_t seed = 7;

/* In notation. Lengths, counts, depths and keys reach past every bound of the short cuts. */
static const char *random_value(size_t depth) {
    static const char *const keys[] = {"ts",
                                       "tx",
                                       "amt",
                                       "a_key_of_twenty_four_let",
                                       "expected_allowance",
                                       "a_key_of_twenty_five_lett",
                                       "expected_allowancf",
                                       "to",
                                       "op",
                                       "b",
                                       "c",
                                       "d",
                                       "e",
                                       "f",
                                       "g",
                                       "h",
                                       "i"};
    static const char *const scalars[] = {"0",   "127", "128",    "18446744073709551615", "+64",
                                          "-65", "''",  "'xfer'", "'caf\xc3\xa9'"};
    size_t kind = random_below(&seed, depth ? 6 : 3);
    if (kind == 0)
        return scalars[random_below(&seed, COUNT_OF(scalars))];
    if (kind == 1)
        return TEXT("%zu", random_below(&seed, 1U << 30) << random_below(&seed, 34));
    if (kind == 2)
        return TEXT("#%s",
                    repeat("a7", random_below(&seed, 130) + (random_below(&seed, 9) ? 0 : 950)));
    bool is_wide = !random_below(&seed, 8);
    size_t first_key = random_below(&seed, COUNT_OF(keys));
    const char *items = "";
    for (size_t i = random_below(&seed, is_wide ? 35 : 4); i > 0; i--)
        items = TEXT("%s%s%s%s%s", items, kind == 3 ? "" : keys[(first_key + i) % COUNT_OF(keys)],
                     kind == 3 ? "" : ":", random_value(is_wide ? 0 : depth - 1), i > 1 ? "," : "");
    return TEXT(kind == 3 ? "[%s]" : "{%s}", items);
}

Test(fast_path, every_engine_hashes_as_the_standard_says) {
    enum {
        VALUES = 1500
    };
    static Encoded values[VALUES];
    static Hash hashes[VALUES];
    for (size_t i = 0; i < VALUES; i++)
        values[i] = encode_value(random_value(10));
    for (const Sha256Engine *engine = sha256_engines(); *engine; engine++) {
        HashBatch *batch = hash_batch_new(*engine);
        memset(hashes, 0, sizeof hashes);
        for (size_t i = 0; i < VALUES; i++) {
            Node *value = NULL;
            MUST(cbor_parse(values[i].cbor, &test_arena, &value, &test_error));
            hash_batch_add(batch, value, &hashes[i]);
        }
        hash_batch_finish(batch);
        for (size_t i = 0; i < VALUES; i++)
            EXPECT_TEXT(hash_text(&hashes[i]).text, hash_text(&values[i].hash).text);
    }
}

/* An engine that fails its self-test is dropped in silence, which would hide it from the above. */
Test(fast_path, no_engine_is_dropped) {
#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 12)
    size_t count = 0;
    while (sha256_engines()[count + 1])
        count++;
    EXPECT_TEXT(
        TEXT("%zu\n", count),
        shell("grep -m1 ^flags /proc/cpuinfo | grep -owE 'avx2|avx512f|sha_ni' | wc -l").out);
#else
    cr_skip_test("this build has only OpenSSL");
#endif
}

/* A copy with exactly its own memory, so that ASan sees a read past the end. */
static Bytes damaged(Bytes bytes, size_t keep_first) {
    size_t size = bytes.size;
    if (!random_below(&seed, 8))
        size -= random_below(&seed, size - keep_first);
    uint8_t *copy = malloc(size);
    MUST(copy);
    memcpy(copy, bytes.data, size);
    if (random_below(&seed, 4))
        copy[keep_first + random_below(&seed, size - keep_first)] =
            (uint8_t)random_below(&seed, 256);
    return bytes_of(copy, size);
}

Test(fast_path, plain_cbor_is_read_as_by_the_general_reader) {
    size_t accepted = 0;
    for (int i = 0; i < 4000; i++) {
        Bytes cbor = damaged(encode_value(random_value(10)).cbor, 0);
        const Node *quick = NULL;
        Node *general = NULL;
        size_t size = plain_value_decode(cbor, &test_arena, &quick);
        MUST(plain_value_size(cbor) == size);
        if (size) {
            MUST(cbor_parse(bytes_of(cbor.data, size), &test_arena, &general, &test_error) &&
                 value_check(general, &test_error));
            EXPECT_TEXT(render(quick), render(general));
            accepted++;
        }
        free((void *)cbor.data);
    }
    cr_expect_gt(accepted, 1000);
}

Test(fast_path, plain_candid_is_read_as_by_the_general_reader) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'xfer',from:[A,s1],to:[B],amt:500,memo:#,note:{}}");
    Bytes reply = blocks_reply(&log, (ReplySpec){.log_length = 1, .to = 1});
    Input input = input_of_bytes(reply);
    CandidHeader header;
    MUST(candid_read_header(&input, &test_arena, &header, &test_error));
    size_t start = input_offset(&input) + 2; /* past log_length and the count of blocks */
    int32_t type =
        header.table[header.table[header.arguments.fields[0].type].fields[1].type].element;
    size_t accepted = 0;
    for (int i = 0; i < 4000; i++) {
        Bytes message = damaged(reply, start);
        PlainRecord quick;
        size_t size = candid_plain_record(&header, type, bytes_after(message, start), &quick);
        if (size) {
            Buffer whole = {0};
            Buffer cbor = {0};
            Node *general = NULL;
            buffer_append(&whole, bytes_of(message.data, start + size));
            buffer_append_byte(&whole, 0); /* no archived blocks */
            MUST(candid_parse(keep(&whole), &test_arena, &general, &test_error));
            Node *record = node_item(node_field(general->first, "blocks"), 0);
            MUST(value_from_variant(node_field(record, "block"), &test_arena, &test_error));
            cbor_write_value(&cbor, node_field(record, "block"));
            EXPECT_TEXT(hex(bytes_of(quick.cbor, quick.size)), hex(keep(&cbor)));
            MUST(quick.id == node_field(record, "id")->nat.small);
            accepted++;
        }
        free((void *)message.data);
    }
    cr_expect_gt(accepted, 1000);
}
