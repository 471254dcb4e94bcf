/* Expected values come from RFC 8949, the Candid specification and the ICRC-1 standard. */
#include "decoders/candid/candid_binary.h"
#include "decoders/candid/candid_text.h"
#include "decoders/cbor/cbor_read.h"
#include "decoders/json/json_read.h"
#include "decoders/json/json_write.h"
#include "decoders/value/shell.h"
#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"
#include "decoders/value/value.h"
#include "tests/support/harness.h"

typedef bool Parser(Bytes bytes, Arena *arena, Node **out, Error *error);

/* Each case is the input, and the tree or, after a "!", part of the error. */
static void check_cases(Parser *parse, bool is_hex, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        Node *tree = NULL;
        bool ok = parse(is_hex ? unhex(cases[i][0]) : bytes_of_text(cases[i][0]), &test_arena,
                        &tree, &test_error);
        if (cases[i][1][0] == '!')
            EXPECT_FAILURE(ok, cases[i][1] + 1);
        else
            EXPECT_TEXT(ok ? render(tree) : test_error.message, cases[i][1]);
    }
}

Test(cbor, items) {
    const char *const cases[][2] = {
        {"1bffffffffffffffff", "18446744073709551615"},
        {"c249010000000000000000", "18446744073709551616"},
        {"c2430000ff", "255"},
        {"3bffffffffffffffff", "-18446744073709551616"},
        {"c349010000000000000000", "-18446744073709551617"},
        {"d81b8263496e741840", "+64"},
        {"d9d9f7bf6161016161d9d9f79f5f4101420203ffffff", "{\"a\":1,\"a\":[h'010203']}"},
        {"d81b82634e617401", "![\"Int\", n]"},
        {"d81b9f63496e7401ff", "+1"},
        {"d81b9f63496e740101ff", "![\"Int\", n]"},
        {"d81b8163496e74", "![\"Int\", n]"},
        {"d81b01", "![\"Int\", n]"},
        {"d81b820101", "![\"Int\", n]"},
        {"d81b8263496e7440", "!expected a CBOR integer"},
        {"5f5fffff", "!chunk"},
        {"c101", "!tag 1"},
        {"a10102", "!key"},
        {"62c080", "!UTF-8"},
        {"5f6161ff", "!chunk"},
        {"9fd9d9f7ff", "!no content"},
        {"81ff", "!break"},
        {"0000", "!byte 1: more data"},
        {"9affffffff00", "!ends in the middle"},
        {"5bffffffffffffffff", "!limit"},
        {TEXT("%s00", repeat("81", 513)), "!limit of 512 levels"},
        {TEXT("c2591001%s", repeat("01", 4097)), "!limit of 4096 bytes"},
    };
    check_cases(cbor_parse, true, cases, COUNT_OF(cases));
}

Test(candid, messages) {
    const char *const cases[][2] = {
        {"4449444c00037d7c76ff80007ffeff", "[127,-1,-2]"},
        {"4449444c00017d80808080808080808002", "[18446744073709551616]"},
        {"4449444c00017cffffffffffffffffff7d", "[-18446744073709551617]"},
        {"4449444c036e016c02007d05026d7b0100012a0201ff", "[opt({0:42,5:h'01ff'})]"},
        {"4449444c016b02007f0171010001026869", "[variant(1:\"hi\")]"},
        {"4449444c016a0000000100010101040166", "[[p'04',\"f\"]]"},
        {"4449444c016701ff02007e01000901", "[?,true]"},
        {"4449444c016c02017d007d0100", "!ascend"},
        {"4449444c016e050100", "!type table"},
        {"4449444c00016800", "!opaque"},
        {"4449444c00017e02", "!0 or 1"},
        {TEXT("4449444c000168011e%s", repeat("01", 30)), "!longer than 29"},
        {"4449444c00018080808010", "!out of range"},
        {"4449444c000171ffffffffffffffffff7f", "!does not fit in 64 bits"},
        {"4449444c016a00000100", "!unknown annotation"},
        {"4449444c000000", "!more data"},
        {"4449444c016d7f01008094ebdc03", "!limit"},
        {"4449444c016c0100000100", "!limit"},
        {"4449444cffffff7f", "!limit of 10000"},
    };
    check_cases(candid_parse, true, cases, COUNT_OF(cases));
}

static bool parse_candid_text(Bytes text, Arena *arena, Node **out, Error *error) {
    Input input = input_of_bytes(text);
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    bool ok = candid_text_read_sequence(&input, &builder);
    *out = builder.root;
    return ok;
}

Test(candid, text) {
    const char *const cases[][2] = {
        {"(record { 1_000 = opt (5 : nat); \"a b\" = -1 : int; },)", "{1000:opt(5),\"a b\":-1}"},
        {"record { \"k\"; variant { Tag }; 0xf_f : nat8 } // note",
         "{0:\"k\",1:variant(\"Tag\":null),2:255}"},
        {"vec { blob \"h\\0a\\\"\\\\\"; /* } */ vec {} : vec record { a : nat; b : text } }",
         "[h'680a225c',[]]"},
        {"func \"2vxsx-fae\".\"get\"", "[p'04',\"get\"]"},
        {"\"\\u{26_03}\\t\"", "\"\xe2\x98\x83\t\""},
        {"\"\\u{d800}\"", "!UTF-8"},
        {"\"\\q\"", "!unknown escape"},
        {"variant { a; b }", "!exactly one"},
        {"vec {\n1 2 }", "!line 2: expected \"}\""},
        {"record { a = ", "!the text ends"},
        {"vec { true; false; principal \"2vxsx-fae\"; service \"aaaaa-aa\"; +1; 1.5e-3 }",
         "[true,false,p'04',p'',+1,1.5e-3]"},
        {"record { 0x10 = 0x1_00; b = func \"aaaaa-aa\".f : func (nat) -> () }",
         "{16:256,\"b\":[p'',\"f\"]}"},
        {"\xef\xbb\xbf/** a * b */ 1 : nat", "1"},
        {"/* open", "!not closed"},
        {"record { 4294967296 = 1 }", "!32 bits"},
        {"record { ; = 1 }", "!a field's name or id"},
        {"func \"aaaaa-aa\".5", "!a method's name"},
        {"principal \"aaaaa-ab\"", "!not a principal"},
        {"blob 5", "!expected a string"},
        {"opt (1", "!the text ends"},
        {"\"\\u{}\"", "!unknown escape"},
        {"\"\\u{110000}\"", "!unknown escape"},
        {"\"\\u{41\"", "!unknown escape"},
        {"\"\\az\"", "!unknown escape"},
        {TEXT("0x%s", repeat("f", 8200)), "!limit of 4096 bytes"},
    };
    check_cases(parse_candid_text, false, cases, COUNT_OF(cases));
    Node *text = NULL;
    MUST(parse_candid_text(BYTES("\"\\0a1\""), &test_arena, &text, &test_error));
    EXPECT_TEXT(hex(text->bytes), "006131");
}

Test(json, documents) {
    const char *const cases[][2] = {
        {"[123456789012345678901234567890, 1e3]", "[123456789012345678901234567890,1e3]"},
        {"\"\\ud83d\\ude00 \\\\ud83d\"", "\"\xf0\x9f\x98\x80 \\ud83d\""},
        {"[\n\"\\ud83d\"]", "!line 2: a \\u escape is half"},
        {"\"\\udc00\"", "!half"},
        {"\"\xc0\x80\"", "!UTF-8"},
        {"{\n\n\"a\" 1}", "!line 3: not valid JSON"},
        {"[1", "!not valid JSON"},
        {repeat("[", 513), "!limit"},
        {TEXT("[%s\"\\ud83d\\ude00\"]", repeat(" ", 65530)), "[\"\xf0\x9f\x98\x80\"]"},
    };
    check_cases(json_parse, false, cases, COUNT_OF(cases));
}

static bool parse_variant(Bytes text, Arena *arena, Node **out, Error *error) {
    return json_parse(bytes_of_text(quoted((const char *)text.data)), arena, out, error) &&
           value_from_variant(*out, arena, error);
}

Test(value, variants_as_javascript_and_dfx_write_them) {
    const char *const cases[][2] = {
        {"{'Array':[{'Int':5},{'Int':'+5'},{'Int':'-0'},{'Int':-18446744073709551616}]}",
         "[+5,+5,+0,-18446744073709551616]"},
        {"{'Map':[{'1':{'Text':'v'},'0':'k'}]}", "{\"k\":\"v\"}"},
        {"{'Blob':{'type':'Buffer','data':[1,255]}}", "h'01ff'"},
        {"{'Blob':{'0':1,'2':2}}", "!count up"},
        {"{'Blob':[256]}", "!not a byte"},
        {"{'Blob':['1']}", "!not a byte"},
        {"{'Int':'-x'}", "!whole number"},
        {"{'Int':null}", "!natural number"},
        {"{'Text':5}", "!text under Text"},
        {"{'Array':5}", "!a list"},
        {"{'Map':[5]}", "!a pair"},
        {"{'Map':[['k']]}", "!a pair"},
        {"{'Map':[[5,{'Nat':1}]]}", "!a pair of Text"},
        {"{'Map':[{'key':'k','value':{'Nat':1}}]}", "!a pair of Text"},
        {"{'Map':[['k',{'Float':1}]]}", "!k: expected a variant"},
        {TEXT("%s%s", repeat("{'Array':[", 129), repeat("]}", 129)), "!limit of 128 levels"},
    };
    check_cases(parse_variant, false, cases, COUNT_OF(cases));
}

Test(json, writing_escapes_what_a_terminal_would_obey) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_text(&json, NULL, "\xc3\xa9\xff\xf3\xa0\x80\x81");
    EXPECT_TEXT(buffer_text(&json.text), "\"\xc3\xa9\\ufffd\\udb40\\udc01\"");
    json_free(&json);
}

Test(text, a_shell_gets_each_word_back) {
    const char *const words[] = {"", "it's $HOME", "a\n'b'\\\x1b\xff", "-x"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Buffer command = {0};
        shell_append_option(&command, "--o", words[i]);
        cr_expect(text_is_displayable(buffer_bytes(&command)));
        EXPECT_TEXT(shell("printf '%%s|'%s", arena_adopt(&test_arena, &command)).out,
                    TEXT("--o%c%s|", *words[i] == '-' ? '=' : '|', words[i]));
    }
}

static const char *tokens(const char *digits, unsigned decimals) {
    Nat nat;
    Buffer text = {0};
    if (!nat_parse(bytes_of_text(digits), &test_arena, &nat, &test_error))
        return test_error.message;
    nat_append_scaled(&text, nat, decimals);
    return arena_adopt(&test_arena, &text);
}

Test(numbers, decimal) {
    EXPECT_TEXT(tokens("150_000_000", 8), "1.5");
    EXPECT_TEXT(tokens("7", 8), "0.00000007");
    EXPECT_TEXT(tokens("0", 8), "0");
    EXPECT_TEXT(tokens("340282366920938463463374607431768211456", 18),
                "340282366920938463463.374607431768211456");
    EXPECT_PART(tokens("1.79155E+18", 0), "exponent form");
    EXPECT_PART(tokens("1.5", 0), "base units");
    EXPECT_PART(tokens("-1", 0), "not negative");
    EXPECT_PART(tokens("", 0), "expected a whole number");
    EXPECT_PART(tokens("1\n2", 0), "expected a whole number");
    EXPECT_PART(tokens(repeat("9", 10000), 0), "limit");
}

static uint64_t parsed(bool (*parse)(Bytes, uint64_t *, Error *), const char *text) {
    uint64_t value = 0;
    return parse(bytes_of_text(text), &value, &test_error) ? value : 1;
}

Test(times, dates_and_durations) {
    cr_expect_eq(parsed(time_parse, "2001-09-09T01:46:40Z"), SECOND * SECOND);
    cr_expect_eq(parsed(time_parse, "2001-09-08 20:16:40.000000025-05:30"), SECOND * SECOND + 25);
    cr_expect_eq(parsed(time_parse, "2554-07-21T23:34:33.709551615Z"), UINT64_MAX);
    const char *const refused[] = {"2026-10-10T13:00:00",
                                   "2026-02-30T00:00:00Z",
                                   "2026-10-10",
                                   "1969-12-31T23:59:59Z",
                                   "2554-07-21T23:34:34Z",
                                   "2026-10-10T13:00:00.1234567891Z",
                                   "2554-07-21T23:34:33.8Z",
                                   "2026-10-10T24:00:00Z",
                                   "2026-10-10T13:60:00Z",
                                   "2026-10-10T13:00:60Z",
                                   "2026-10-10T13:00Z",
                                   "2026-10-10T13:00:00.Z",
                                   "2026-10-10T13:00:00+24:00",
                                   "2026-10-10T13:00:00+01:60",
                                   "2026-10-10T13:00:00+1",
                                   "2026-10-10T13:00:00+01:000",
                                   "10/10/2026",
                                   "2026-1-1"};
    const char *const zones[] = {"01:46:40z", "01:46:40 UTC", "03:46:40+02", "04:16:40+0230"};
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        cr_expect_eq(parsed(time_parse, TEXT("2001-09-09 %s", zones[i])), SECOND * SECOND, "%s",
                     zones[i]);
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        cr_expect_eq(parsed(time_parse, refused[i]), 1, "%s", refused[i]);
    cr_expect_eq(parsed(duration_parse, "24h2m"), 86520 * SECOND);
    cr_expect_eq(parsed(duration_parse, "0s"), 0);
    cr_expect(parsed(duration_parse, "5") == 1 && parsed(duration_parse, "") == 1 &&
              parsed(duration_parse, "999999d") == 1);
}

Test(accounts, text) {
    static const char owner[] = "k2t6j-2nvnp-4zjm3-25dtz-6xhaa-c7boj-5gayf-oj3xs-i43lp-teztq-6ae";
    Account account;
    MUST(account_parse(bytes_of_text("EM77E-BVLZU-AQ"), &account, &test_error));
    EXPECT_TEXT(hex(principal_bytes(&account.owner)), "abcd01");
    MUST(account_parse(bytes_of_text("aaaaa-aa"), &account, &test_error) &&
         account.owner.size == 0);
    MUST(account_parse(bytes_of_text(TEXT("%s-6cc627i.1", owner)), &account, &test_error));
    cr_expect_eq(account.subaccount[31], 1);
    const char *const refused[] = {"",
                                   "em77e-bvlzu-ar",
                                   "em77ebvlzuaq",
                                   "em77e-bvlzu-aq=",
                                   "em77f-bvlzu-aq",
                                   TEXT("%s-6cc627i.01", owner),
                                   TEXT("%s.1", owner),
                                   TEXT("%s-q6bn32y.", owner),
                                   TEXT("%s-6cc627i.2", owner)};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        EXPECT_FAILURE(account_parse(bytes_of_text(refused[i]), &account, &test_error), "is not a");
}

Test(text, escapes_what_a_terminal_would_obey) {
    Buffer out = {0};
    text_append_escaped(&out, bytes_of_text("\xc3\xa9\x1b[2J\n\xc2\x9b\xff\xe2\x80\x8f"));
    EXPECT_TEXT(arena_adopt(&test_arena, &out), "\xc3\xa9\\x1b[2J\\x0a\\u{9b}\\xff\\u{200f}");
}
