/* Expected values come from RFC 3339 and the ICRC-1 and ICRC-3 standards. */
#include "decoders/json/json.h"
#include "decoders/value/date.h"
#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"
#include "tests/support/harness.h"
#include "tests/support/parser_cases.h"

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
                                   "2026-10-10T13:00 CET",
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

Test(times, as_databases_and_spreadsheets_write_them) {
    const char *const spellings[] = {"2001-09-09 01:46:00+00",       "09/09/2001 01:46:00.000 UTC",
                                     "Sun Sep 09 01:46:00 2001 UTC", "09.09.2001 03:46 +02:00",
                                     "9/9/01 1:46 AM GMT",           "8 Sept 2001 8:46 pm -05",
                                     "2001年9月9日 1:46 Z",          "9-Sep-01 01:46Z"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        cr_expect_eq(parsed(time_parse, spellings[i]), SECOND * SECOND - 40 * SECOND, "%s",
                     spellings[i]);
}

Test(times, the_order_of_day_and_month_comes_from_the_column) {
    const char *const cases[][2] = {
        {"13/01/2026", "2026-02-01"}, {"1/13/2026", "2026-01-02"}, {"5.6.2026", "2026-02-01"}};
    Date date;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DateStyle style = {0};
        date_style_learn(&style, bytes_of_text(cases[i][0]));
        MUST(date_parse(BYTES("01/02/2026"), style, &date, &test_error));
        EXPECT_PART(time_text(date.time).text, cases[i][1]);
    }
    EXPECT_FAILURE(date_parse(BYTES("01/02/2026"), (DateStyle){0}, &date, &test_error),
                   "ambiguous");
    EXPECT_FAILURE(date_parse(BYTES("01/02/2026"), (DateStyle){true, true}, &date, &test_error),
                   "ambiguous");
}

Test(value, a_repeated_field_is_found_wherever_the_two_stand) {
    enum {
        FIELDS = 20
    };
    for (int second = 0; second < FIELDS; second++) {
        for (int first = 0; first <= second; first++) {
            Node map = EMPTY_NODE(NODE_MAP);
            for (int i = 0; i < FIELDS; i++)
                node_add(&test_arena, &map, TEXT("f%d", i == second ? first : i),
                         EMPTY_NODE(NODE_NULL));
            cr_expect_eq(node_check_unique_fields(&map, &test_error), first == second);
        }
    }
}
