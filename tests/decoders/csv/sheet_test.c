/* Which column a field is read from, and in which order its dates are. */
#include "decoders/csv/sheet.h"
#include "decoders/value/timestamp.h"
#include "tests/support/test_ledger.h"

static const SheetField fields[] = {
    {"date", HOLDS_TIME}, {"coin", HOLDS_WORD}, {"fee", HOLDS_WORD}};
static const SheetLayout layout = {fields, COUNT_OF(fields), .least = 2};

static bool read_sheet(Sheet *sheet, const char *text) {
    Input input = input_of_bytes(bytes_of_text(text));
    return sheet_read(sheet, &input, &test_error);
}

static const char *coin_from(const char *column, const char *text) {
    Mapping mapping = {0};
    Sheet sheet = {&layout, .mapping = &mapping};
    MUST(mapping_add(&mapping.columns, column, &test_error) && read_sheet(&sheet, text));
    return arena_text(lasting(), sheet_cell(&sheet, sheet.rows.items, 1));
}

Test(sheet, a_header_that_repeats_is_numbered) {
    const char *text = "a,b,c,d,e\ndate,Cur.,Cur.,Cur.\n1,x,y,z\n";
    EXPECT_TEXT(coin_from("coin=Cur.", text), "x");
    EXPECT_TEXT(coin_from("coin=Cur.#1", text), "x");
    EXPECT_TEXT(coin_from("coin=cur.#3", text), "z");
    EXPECT_TEXT(coin_from("coin=Cur.#4", text), "");
    EXPECT_TEXT(coin_from("coin=No#2", "date,No,No,No #2\n1,x,y,z\n"), "z");
    EXPECT_TEXT(coin_from("coin=fee#2", "date,fee,fee\n1,x,y\n"), "y");
    static const Mapping none;
    Sheet sheet = {&layout, .mapping = &none};
    EXPECT_FAILURE(read_sheet(&sheet, "date,fee,fee\n"), "fee=fee#2");
}

static const char *first_date(const char *order, const char *rows) {
    Mapping mapping = {0};
    Sheet sheet = {&layout, .mapping = &mapping};
    Date date;
    MUST(!order || mapping_set_date_order(&mapping, order, &test_error));
    return read_sheet(&sheet, TEXT("date,coin\n%s", rows)) &&
                   sheet_date(&sheet, sheet_cell(&sheet, sheet.rows.items, 0), &date, &test_error)
               ? TEXT("%.10s", time_text(date.time).text)
               : test_error.message;
}

Test(sheet, the_date_order_settles_only_what_is_open) {
    EXPECT_PART(first_date(NULL, "01/02/2026\n"), "give --date-order");
    EXPECT_TEXT(first_date("day", "01/02/2026\n"), "2026-02-01");
    EXPECT_TEXT(first_date("Month", "01/02/2026\n2026-03-20\n"), "2026-01-02");
    EXPECT_PART(first_date("day", "01/02/2026\n01/13/2026\n"),
                "line 3, column A: \"01/13/2026\" has its month first");
    EXPECT_PART(first_date("month", "01.02.2026\n"), "contradicts --date-order month");
}
