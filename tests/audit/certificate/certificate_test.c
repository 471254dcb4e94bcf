/* Certificates that are validly signed, and odd in every other way. */
#include "audit/family/icrc3.h"
#include "tests/support/test_ledger.h"

#define LEDGER "000000000230004c0101"
#define SUBNET "aa"
#define PRUNED "[4,#0000000000000000000000000000000000000000000000000000000000000000]"

/* Trees are written in the notation. Labels and leaves are in hex. */

static const char *under(const char *label, const char *tree) {
    return TEXT("[2,#%s,%s]", label, tree);
}

static const char *named(const char *label, const char *tree) {
    return under(hex(bytes_of_text(label)), tree);
}

static const char *leaf(const char *value) {
    return TEXT("[3,#%s]", value);
}

static const char *both(const char *left, const char *right) {
    return TEXT("[1,%s,%s]", left, right);
}

static const char *cbor_of(const char *notation) {
    return hex(encode_value(notation).cbor);
}

static Hash root_of(const char *notation) {
    const HashTree *tree = NULL;
    MUST(hash_tree_parse(encode_value(notation).cbor, &test_arena, &tree, &test_error));
    return tree->hash;
}

static const char *signed_by(uint64_t secret, const char *tree, const char *more) {
    return TEXT("{tree:%s,signature:#%s%s}", tree, hex(sign_root(root_of(tree), secret)), more);
}

static const char *data_of(const char *canister, const char *tip_tree) {
    Hash root = root_of(tip_tree);
    return under(canister, named("certified_data", leaf(hex(hash_bytes(&root)))));
}

static const char *state(const char *canisters) {
    return both(named("canister", canisters), named("time", leaf("01")));
}

/* The first problem, or else the readings of the index. */
static const char *outcome(const char *certificate, const char *tip_tree) {
    RootKey root = {0};
    Principal ledger = principal_named('L');
    Problems problems = {0};
    Tip tip;
    MUST(public_key_from_der(public_key_der(ROOT_SECRET), &root.key, &test_error));
    TipReply reply = {encode_value(certificate).cbor, encode_value(tip_tree).cbor, 0};
    return tip_verify(reply, icrc3_read_tip, &root, &ledger, &tip, &problems)
               ? TEXT("verified: %s %zu, or %zu", index_encoding_text(tip.index.encoding),
                      (size_t)tip.index.value, (size_t)tip.other_index.value)
               : TEXT("%s", problems.items[0].message);
}

static const char *of_state(const char *tree) {
    return outcome(signed_by(ROOT_SECRET, tree, ""), "[0]");
}

Test(certificate, envelopes) {
    const char *const cases[][2] = {
        {"[1]", "expected a CBOR map"},
        {"{tree:[18446744073709551616],signature:#}", "starts with 0 to 4"},
        {"{tree:[0],signature:#,delegation:5}", "delegation: expected a CBOR map"},
        {"{tree:[0],signature:#,delegation:{certificate:#}}", "subnet_id is missing"},
        {"{tree:[0],signature:#,delegation:{subnet_id:#}}", "certificate is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(outcome(cases[i][0], "[0]"), cases[i][1]);
}

Test(certificate, states) {
    const char *ours = data_of(LEDGER, "[0]");
    EXPECT_PART(of_state(state(ours)), "verified");
    EXPECT_PART(of_state(named("canister", ours)), "shows no /time");
    const char *const bad_times[] = {"", "80", "0101", "ffffffffffffffffff02"};
    for (size_t i = 0; i < COUNT_OF(bad_times); i++)
        EXPECT_PART(of_state(both(named("canister", ours), named("time", leaf(bad_times[i])))),
                    "shows no /time");
    EXPECT_PART(of_state(state(both(under(LEDGER, PRUNED), data_of(repeat("01", 30), "[0]")))),
                "shows no certified_data for canister");
    EXPECT_PART(of_state(state(both(data_of("04", "[0]"), data_of("05", "[0]")))),
                "is that of canister 2vxsx-fae");
}

static const char *of_tip(const char *hash, const char *index) {
    const char *tree =
        both(named("last_block_hash", leaf(hash)), named("last_block_index", leaf(index)));
    return outcome(signed_by(ROOT_SECRET, state(data_of(LEDGER, tree)), ""), tree);
}

Test(certificate, tips) {
    const char *const cases[][2] = {
        {"8101", "a LEB128 index 129, or 33025"},
        {"8100", "a big-endian index 33024, or 0"}, /* padded LEB128 */
        {"8000000000000001", "no usable index"},
        {"80808080808080808001", "no usable index"}, /* 2^63 */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(of_tip(repeat("07", 32), cases[i][0]), cases[i][1]);
    EXPECT_PART(of_tip(repeat("07", 31), "00"), "31 bytes long, not 32");
}

static const char *of_delegation_with(const char *subnet, const char *shards, const char *key,
                                      const char *time) {
    const char *tree =
        both(named("canister_ranges", under(subnet, shards)),
             both(named("subnet", under(subnet, named("public_key", leaf(key)))), time));
    const char *delegation = TEXT(",delegation:{subnet_id:#%s,certificate:#%s}", subnet,
                                  cbor_of(signed_by(ROOT_SECRET, tree, "")));
    return outcome(signed_by(SUBNET_SECRET, state(data_of(LEDGER, "[0]")), delegation), "[0]");
}

static const char *of_delegation(const char *subnet, const char *shards, const char *key) {
    return of_delegation_with(subnet, shards, key, named("time", leaf("01")));
}

static const char *shard(const char *ranges) {
    return under("00", leaf(cbor_of(ranges)));
}

Test(certificate, delegations) {
    const char *key = hex(public_key_der(SUBNET_SECRET));
    const char *const cases[][2] = {
        {both(shard("[[L,L]]"), PRUNED), "verified"},
        {under("00", PRUNED), "no canister ranges"},
        {shard("5"), "expected an array of ranges"},
        {shard("[[5,M]]"), "not a pair"},
        {shard("[[L]]"), "not a pair"},
        {shard("[[L,M,N]]"), "not a pair"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(of_delegation(SUBNET, cases[i][0], key), cases[i][1]);
    EXPECT_PART(of_delegation(repeat("aa", 30), cases[0][0], key), "subnet id is not a principal");
    EXPECT_PART(of_delegation(SUBNET, cases[0][0], TEXT("31%s", key + 2)), "bytes of DER");
}

Test(certificate, a_delegation_lasts_30_days) {
    const char *const cases[][2] = {
        {"$T-30d", "(none)"}, {"$T-30d-1n", "stale_delegation"}, {"$T+1h", "(none)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_tip("tip", (TipSpec){.time = "$T", .delegation_time = cases[i][0]});
        EXPECT_TEXT(text_at(audit("certificate tip --ledger $L").json, "problems.0.kind"),
                    cases[i][1]);
    }
    EXPECT_PART(
        of_delegation_with(SUBNET, shard("[[L,L]]"), hex(public_key_der(SUBNET_SECRET)), PRUNED),
        "of any age");
}

#define CERTIFICATE "icrc3-audit certificate --root-key root.der --ledger 2vxsx-fae "

static const char *text_leaf(const char *label, const char *text) {
    return named(label, leaf(hex(bytes_of_text(text))));
}

/* The HTTP body of a call with the id 07..07. Its own status is not certified. */
static void write_body(const char *status, const char *request, uint64_t secret) {
    const char *tree =
        both(named("request_status", under(repeat("07", 32), request)), named("time", leaf("01")));
    Bytes body =
        encode_value(TEXT("{%scertificate:#%s}", status, cbor_of(signed_by(secret, tree, ""))))
            .cbor;
    write_tip("tip", (TipSpec){0});
    write_file("body", body);
    write_file("body.hex", bytes_of_text(TEXT("0x%s\r\n", hex(body))));
}

Test(certificate, the_body_of_a_call) {
    /* variant { Ok : nat; Err : variant { TooOld } } */
#define RESULT "4449444c026b02bc8a017dc5fed201016b0193e5bec80c7f0100"
    const char *replied = text_leaf("status", "replied");
    const char *const cases[][2] = {
        {both(named("reply", leaf(RESULT "002a")), replied), "as replied: Ok 42."},
        {both(named("reply", leaf(RESULT "0100")), replied), "as replied: Err TooOld."},
        {both(named("reply", leaf("0a00")), replied), "as replied."},
        {both(text_leaf("reject_message", "trapped"), text_leaf("status", "rejected")),
         "as rejected: trapped."},
        {text_leaf("status", "done"), "its answer is forgotten"},
        {PRUNED, "and no request's status"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_body("status:'replied',", cases[i][0], ROOT_SECRET);
        EXPECT_PART(shell(CERTIFICATE "body").out, cases[i][1]);
        EXPECT_PART(shell(CERTIFICATE "body.hex").out, cases[i][1]);
    }
    write_body("", cases[0][0], ROOT_SECRET);
    EXPECT_TEXT(text_at(shell(CERTIFICATE "body --format json").json, "requests.0.request_id"),
                repeat("07", 32));
    EXPECT_PART(shell(CERTIFICATE "body --format junit").out, "name=\"tip\"><skipped");
    EXPECT_PART(shell("icrc3-audit verify body").err, "body: it is the HTTP body of a call");
    EXPECT_PART(shell("icrc3-audit verify body.hex").err, "it is the HTTP body of a call");
    write_body("status:'replied',", cases[0][0], STRANGER_SECRET);
    EXPECT_PART(shell(": >none; " CERTIFICATE "none").err, "it is empty");
    Run forged = shell(CERTIFICATE "body --format json");
    EXPECT_EXIT(forged, 3);
    EXPECT_TEXT(text_at(forged.json, "requests"), "[]");
}
