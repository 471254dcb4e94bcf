/* Targets for the parsers that work in memory. */
#include "audit/family/icp.h"
#include "audit/family/icrc3.h"
#include "audit/rules/likeness.h"
#include "decoders/cbor/cbor.h"
#include "decoders/cbor/cbor_plain.h"
#include "decoders/csv/csv.h"
#include "decoders/dump/rosetta.h"
#include "decoders/dump/syntax.h"
#include "decoders/json/json.h"
#include "decoders/value/text.h"
#include "tests/fuzz/fuzz.h"

static void require_hash(const Node *value, const Hash *expected, Arena *arena) {
    Hash hash = value_hash(value, arena);
    REQUIRE(hash_equal(&hash, expected));
}

/* Both ways of hashing agree, and the Value keeps its hash through the archive form. */
static void check_value(const Node *value, Arena *arena, Error *error) {
    HashBatch *batch = hash_batch_new(sha256_best_engine());
    Hash hash;
    hash_batch_add(batch, value, &hash);
    hash_batch_finish(batch);
    release(batch);
    require_hash(value, &hash, arena);

    Block block;
    Block *copy = NULL;
    block_read(&icrc3_family, value, 0, &block);
    REQUIRE(block_keep(&block, &copy, error));
    require_hash(copy->value, &hash, arena);
}

void fuzz_cbor(Bytes input, Arena *arena, Error *error) {
    Node *value = NULL;
    const Node *plain = NULL;
    size_t plain_size = plain_value_decode(input, arena, &plain);
    REQUIRE(plain_size == plain_value_size(input));
    input.size = plain_size ? plain_size : input.size;
    if (!cbor_parse(input, arena, &value, error) || !value_check(value, error)) {
        REQUIRE(!plain_size);
        return;
    }
    check_value(value, arena, error);
    Hash hash = value_hash(plain_size ? plain : value, arena);
    require_hash(value, &hash, arena);
}

static bool take_document(void *arena, Node *node, const Node *holder, uint64_t place,
                          Error *error) {
    (void)holder;
    (void)place;
    Node *block = node_field(node, "block") ? node_field(node, "block") : node;
    if (value_from_variant(block, arena, error))
        check_value(block, arena, error);
    return true;
}

static bool take_short_cut(void *arena, uint64_t id, Bytes cbor, Error *error) {
    (void)id;
    Node *value = NULL;
    REQUIRE(cbor_parse(cbor, arena, &value, error) && value_check(value, error));
    return true;
}

/* As a dump is read. Returns whether it was well-formed. */
static bool stream(Syntax syntax, Bytes bytes, bool short_cut, Arena *arena, Error *error) {
    Input input = input_of_bytes(bytes);
    Builder builder;
    builder_init(&builder, arena,
                 &(NodeSink){take_document, arena, "blocks", short_cut ? take_short_cut : NULL},
                 error);
    bool ok = syntax_read(syntax, &input, &builder);
    input_close(&input);
    return ok;
}

void fuzz_candid(Bytes input, Arena *arena, Error *error) {
    REQUIRE(stream(SYNTAX_CANDID, input, true, arena, error) ==
            stream(SYNTAX_CANDID, input, false, arena, error));
    for (const Method *method = methods; method->name; method++)
        TRY(call_read_candid(&(Call){.method = method}, input, arena, error));
    Node *value = NULL;
    bool is_guess = false;
    if (rosetta_rebuild(input, arena, &value, &is_guess, error))
        check_value(value, arena, error);
}

void fuzz_candid_text(Bytes input, Arena *arena, Error *error) {
    stream(syntax_of(input) == SYNTAX_CANDID_HEX ? SYNTAX_CANDID_HEX : SYNTAX_CANDID_TEXT, input,
           true, arena, error);
}

void fuzz_json(Bytes input, Arena *arena, Error *error) {
    Node *document = NULL;
    stream(SYNTAX_JSON, input, false, arena, error);
    if (!json_parse(input, arena, &document, error))
        return;
    JsonWriter json;
    json_start(&json, NULL, false);
    REQUIRE(!json_node(&json, NULL, document) ||
            json_parse(json_finish(&json, arena), arena, &document, error));
}

static void check_number(Bytes text, Arena *arena, Error *error) {
    Nat number;
    Nat again;
    Buffer digits = {0};
    if (!nat_parse(text, arena, &number, error))
        return;
    nat_append_decimal(&digits, number);
    REQUIRE(nat_parse(buffer_bytes(&digits), arena, &again, error) && nat_equal(number, again));
    buffer_free(&digits);
}

static void check_times(Bytes text, Error *error) {
    uint64_t time = 0;
    uint64_t again = 0;
    if (time_parse(text, &time, error)) {
        TimeText printed = time_text_exact(time);
        REQUIRE(time_parse(bytes_of_text(printed.text), &again, error) && again == time);
    }
    if (duration_parse(text, &time, error)) {
        TimeText printed = duration_text(time);
        REQUIRE(duration_parse(bytes_of_text(printed.text), &again, error) && again == time);
    }
}

/* Whatever is read prints as something that reads the same. */
void fuzz_scalars(Bytes input, Arena *arena, Error *error) {
    Account account;
    if (account_parse(input, &account, error)) {
        AccountText printed = account_text(&account);
        REQUIRE(text_equal_ignoring_case(input, bytes_of_text(printed.text)));
    }
    check_times(input, error);
    check_number(input, arena, error);
    NumberStyle style = {0};
    Bytes digits;
    number_style_learn(&style, input);
    if (cell_to_integer(input, &style, arena, &digits, error))
        check_number(digits, arena, error);
    if (cell_to_base_units(input, &style, 8, arena, &digits, error))
        check_number(digits, arena, error);
    TRY(hex_decode(input, arena, &digits, error));
    Buffer escaped = {0};
    text_append_escaped(&escaped, input);
    REQUIRE(text_is_displayable(buffer_bytes(&escaped)));
    buffer_free(&escaped);
}

void fuzz_points(Bytes input, Arena *arena, Error *error) {
    (void)arena;
    Point point;
    if (g1_decompress(input, &point, error) || g2_decompress(input, &point, error))
        REQUIRE(!point_is_infinity(point));
}

/* The input is a certificate and then a hash tree. A fuzzer cannot hash, so the certified data is
 * made to fit the tree. */
void fuzz_certificate(Bytes input, Arena *arena, Error *error) {
    input = arena_copy(arena, input);
    Input rest = input_of_bytes(input);
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    TRY(cbor_read_item(&rest, &builder));
    TipReply reply = {bytes_of(input.data, input_offset(&rest)), rest.window, 0};
    const RootKey root = {0};
    const HashTree *tree = NULL;
    Principal canister = {0};
    Problems problems = {0};
    Tip tip;
    certificate_canisters(reply.certificate, arena, &canister);
    if (certificate_verify(reply.certificate, &root, &canister, arena, &tip.certificate,
                           &problems) &&
        tip.certificate.certified_data.size == HASH_BYTES &&
        hash_tree_parse(reply.hash_tree, arena, &tree, error))
        memcpy((uint8_t *)tip.certificate.certified_data.data, &tree->hash, HASH_BYTES);
    problems = (Problems){0};
    REQUIRE(tip_verify(reply, icrc3_read_tip, &root, &canister, &tip, &problems) ==
            (problems.count == 0));
}

/* A block that cannot be read must say so, since only then does it keep calls in doubt. */
void fuzz_protobuf(Bytes input, Arena *arena, Error *error) {
    (void)error;
    Block block;
    HashBatch *batch = hash_batch_new(sha256_best_engine());
    icp_family.read(&BYTES_NODE(NODE_BLOB, input), 1, &block);
    icp_family.hash(batch, &block, true);
    hash_batch_finish(batch);
    REQUIRE(hash_equal(&block.hash, (Hash[]){sha256(input)}));
    REQUIRE(block.tx.operation || (block.fault.field && block_is_opaque(&block)));
    REQUIRE(icp_family.fields(&block, arena)->count);
}
