/* Expected values come from the Candid specification. */
#include "decoders/candid/candid.h"
#include "tests/support/harness.h"
#include "tests/support/parser_cases.h"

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
