#include "audit/cashbook/misdated.h"
#include "tests/support/harness.h"

/* A row is a day inside the period, or < or > for one outside it. A letter starts another series.
 */
static const char *misdated_in(const char *book) {
    DatedRows rows = {0};
    Skipped skipped = {0};
    Buffer lines = {0};
    uint64_t series = 0;
    for (const char *row = book; *row; row++) {
        if (*row >= 'a')
            series = (uint64_t)*row;
        else if (*row == '<' || *row == '>')
            LIST_PUSH(rows, (DatedRow){rows.count + 1, *row == '<' ? 0 : 999, series,
                                       .side = *row == '<' ? BEFORE_PERIOD : AFTER_PERIOD});
        else
            LIST_PUSH(rows, (DatedRow){rows.count + 1, (uint64_t)*row, series, .side = IN_PERIOD});
    }
    size_t count = skip_misdated(&rows, &skipped);
    cr_expect_eq(count, skipped.unchecked.count);
    buffer_printf(&lines, "%s:", book);
    FOR_EACH (row, skipped.unchecked)
        buffer_printf(&lines, " %" PRIu64, row->line);
    return arena_adopt(&test_arena, &lines);
}

Test(misdated, only_a_row_that_breaks_the_books_order) {
    const char *const cases[][2] = {
        {"<<123>", ""},         {">321<<", ""},          {"<><", ""},
        {"<12<3>", " 4"},       {"32>1", " 3"},          {"1<1", " 2"},
        {"1<2>>3", " 2 4 5"},   {"a12b<a3", " 3"},       {"123<", " 4"},
        {">123", " 1"},         {"321>", " 4"},          {"a123b<", ""},
        {"a<1234>b<1234>", ""}, {"a1234>b<12<34", " 9"}, {"a1234>b<5678c12", ""},
        {"1324567<8", " 8"},    {"1234>1234", ""},       {"31<52>84", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(misdated_in(cases[i][0]), TEXT("%s:%s", cases[i][0], cases[i][1]));
}
