/* What rows each syntax gives. */
#include "decoders/csv/table.h"
#include "tests/support/harness.h"

/* Each row as LINE:CELL|CELL, or ! and the error. */
static const char *rows_of(const char *text, const char *pattern) {
    WantedColumn wanted[] = {{.name = BYTES("id")},
                             {.name = BYTES("to")},
                             {.name = BYTES("payer.owner")},
                             {BYTES("amount"), .is_number = true},
                             {BYTES("memo"), .is_bytes = true}};
    TableQuery query = {.columns = {wanted, .count = COUNT_OF(wanted)}, .pattern = pattern};
    Input input = input_of_bytes(bytes_of_text(pattern ? text : quoted(text)));
    CsvTable table = {0};
    Buffer out = {0};
    if (!table_read(&input, &query, &table, &test_error))
        return TEXT("!%s", test_error.message);
    FOR_EACH (row, table.rows) {
        if (row->record)
            buffer_printf(&out, " %" PRIu64 ":", row->line);
        for (size_t i = 0; i < row->count; i++) {
            buffer_printf(&out, "%s", i ? "|" : "");
            buffer_append(&out, row->cells[i]);
        }
    }
    if (table.unmatched.count)
        buffer_printf(&out, " -%s", unmatched_in_words(&table.unmatched));
    return buffer_text(&out);
}

static void expect_rows(const char *text, const char *pattern, const char *expected) {
    if (*expected == '!')
        EXPECT_PART(rows_of(text, pattern), expected + 1);
    else
        EXPECT_TEXT(rows_of(text, pattern), expected);
}

static void expect_all(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++)
        expect_rows(cases[i][0], NULL, cases[i][1]);
}

/* From the examples of ICRC-1. */
#define OWNER "k2t6j-2nvnp-4zjm3-25dtz-6xhaa-c7boj-5gayf-oj3xs-i43lp-teztq-6ae"
#define ONE "0000000000000000000000000000000000000000000000000000000000000001"

Test(record_rows, cells) {
    const char *const cases[][2] = {
        {"{'a':{'b':1,'c':{'d':true,'e':null}}}", "a.b|a.c.d|a.c.e 1:1|true|"},
        {"{'id':123456789012345678901234567890}", "id 1:123456789012345678901234567890"},
        {"{'amount':1.500,'id':1.500}", "amount|id 1:1.5000|1.500"},
        {"{'id':1,'a':[],'b':['7'],'c':[7],'d':[1,255],'e':[[1,2]]}",
         "id|a|b|c|d|e 1:1||7|7|01ff|0102"},
        {"{'id':1,'memo':[12]}\n{'id':2,'memo':[[12]]}\n{'id':3,'memo':[[]]}",
         "id|memo 1:1|0c 2:2|0c 3:3|0x"},
        {"{'memo':{'0':1,'1':2},'b':{'type':'Buffer','data':[3]}}", "memo|b 1:0102|03"},
        {"{'amount':[1,2]}", "amount 1:0x0102"},
        {"{'s':{'Ok':null}}\n{'s':{'Err':{'TooOld':null}}}", "s|s.Err 1:Ok 2:Err|TooOld"},
        {"{'to':{'owner':{'__principal__':'" OWNER "'},'subaccount':['" ONE "']}}",
         "to 1:" OWNER "-6cc627i.1"},
        {"{'payer':{'owner':'2vxsx-fae','subaccount':[]}}",
         "payer|payer.owner|payer.subaccount 1:2vxsx-fae|2vxsx-fae|"},
        {"{'to':{'a':1,'b':2}}", "to|to.a|to.b 1:(a record)|1|2"},
        {"{'id':1,'to':['x','y'],'log':[{'s':'a','n':1},{'s':'b','n':2}]}",
         "id|to|log.s|log.n 1:1|(several values)|a, b|1, 2"},
        {"(vec { record { id = 3_595 : nat; m = opt blob '\\01a'; s = variant { Ok = 0x10 } } })",
         "id|m|s|s.Ok 1:3595|0161|Ok|16"},
        {"vec { record { 23_515 = 1; 7 = variant { 17_724 } } }", "id|7 1:1|Ok"},
        {"vec { record { principal '2vxsx-fae'; record { a = 1; b = 2 } } }",
         "0|1.a|1.b 1:2vxsx-fae|1|2"},
        {"[['k',{'a':1,'b':2}]]", "0|1.a|1.b 1:k|1|2"},
        {"{'id':1,'id':2}", "!\"id\" is given twice"},
        {"{'a.b':1,'a':{'b':2,'c':3}}", "!\"a.b\" is given twice"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record_rows, wrappers) {
    const char *const cases[][2] = {
        {"{'ok':[\n{'id':1},\n{'id':2}]}", "id 2:1 3:2"},
        {"(opt variant { Ok = vec {\nopt record { a = 1 }; null } })", "a 2:1"},
        {"[[{'id':1},{'id':2}]]", "id 1:1 1:2"},
        {"{'Ok':{'rows':[{'id':1}],'token':'ckETH','next':[{'at':5}]}}",
         "../token|../next|../next.at|id 1:ckETH|at|5|1"},
        {"{'n':1,'rows':[{'id':1}]}\n{'n':2,'rows':[{'id':2}]}\n{'ok':[]}", "../n|id 1:1|1 2:2|2"},
        {"{'id':1,'tries':[{'id':8}]}", "id|tries|tries.id 1:1|id|8"},
        {"{'seq':1,'height':[]}", "seq|height 1:1|"},
        {"{'ok':[{'id':1}]}\n{'err':null}", "id|err 1:1 2:|"},
        {"{'ok':[]}", ""},
        {"{'open':[{'id':1}],'done':[{'id':2}]}", "!several lists, such as \"open\" and \"done\""},
        {"vec { 1; 2 }", "!expected a record for each row"},
        {"[{'id':1},\n{'id':", "!line 2: not valid JSON"},
    };
    expect_all(cases, COUNT_OF(cases));
}

static const char *with_fields(size_t count) {
    Buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&text, "%s'f%zu':1", i ? "," : "{", i);
    return TEXT("%s}", buffer_text(&text));
}

Test(record_rows, limits) {
    const char *const cases[][2] = {
        {with_fields(1001), "!limit of 1000 different fields"},
        {TEXT("%s%s", with_fields(1000), repeat("{'f1':1}", 5000)), "!32 cells for each value"},
        {TEXT("{'%s':1}", repeat("a", 1025)), "!limit of 1024 bytes"},
        {TEXT("{'a':'%s','b':[{'id':1}]}", repeat("a", 4097)), "!limit of 4096 bytes"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(log_rows, lines) {
    const char *const cases[][3] = {
        {"x\r\npay a 5\r\npay\rpay b 6", "^pay (?<id>.) (?<amount>.*)$",
         "amount|id 2:5|a 4:6|b -2 lines, of which line 3 comes nearest to a match"},
        {"{ok a}\nb failed", "ok (?<id>.)|(?<id>.) (?<why>failed)", "id|why 1:a| 2:b|failed"},
        {"5,17 5,123", "^(?<amount>\\d+),\\d+ (?<a>.),(?<b>\\d+)", "a|amount|b 1:5|5|123"},
        {"\x1b[1;31mpay\x1b[0m\xc2\xa0z", "^pay (?<id>.)$", "id 1:z"},
        {"5,123", "(?<amount>\\d+),(?<id>\\d+)", "amount|id 1:5|123"},
        {"of 1_500", "of (?<amount>\\d+)", "!line 1: the group amount takes \"1\""},
        {"of 1,500", "^.*,(?<amount>\\d+)", "!only part of a number"},
        {"of 15", "^.*(?<amount>\\d+)", "!only part of a number"},
        {"of 15", "of (?<amount>\\d)", "!only part of a number"},
        {"pay a pay b", "pay (?<id>.)", "!matches it twice"},
        {"a b", "(?<id>.) (?<id>.)", "!two groups named id"},
        {"a", "(a)", "!names no group"},
        {"a", "(?<id>a", "!--pattern: missing closing parenthesis"},
        {"a", repeat("a", 4097), "!limit of 4096 bytes"},
        {"a", repeat("(?<a>a)", 101), "!limit of 100 groups"},
        {repeat("a", MEBIBYTE + 1), "(?<id>b)", "!limit of 1 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_rows(cases[i][0], cases[i][1], cases[i][2]);
}

Test(log_rows, backtracking_is_refused_however_it_is_spread) {
    const char *refusal = "!backtracks past its limit";
    expect_rows(TEXT("%s!", repeat("a", 60)), "^(?<id>(a+)+)$", refusal);
    expect_rows(repeat("aaaaaaaaaaaaaaaa!\n", 1000), "^(?<id>(a+)+)$", refusal);
    expect_rows(TEXT("%s b", repeat("a", 100000)), "(?<id>a+)b", refusal);
}
