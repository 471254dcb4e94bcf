#include "decoders/json/json.h"
#include "tests/support/harness.h"
#include "tests/support/parser_cases.h"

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

Test(json, writing_escapes_what_a_terminal_would_obey) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_text(&json, NULL, "\xc3\xa9\xff\xf3\xa0\x80\x81");
    EXPECT_TEXT((const char *)json_finish(&json, &test_arena).data,
                "\"\xc3\xa9\\ufffd\\udb40\\udc01\"");
}
