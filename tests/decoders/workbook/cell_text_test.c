/* Stored values as text. The dates' numbers are those of ECMA-376 part 1, 18.17.4, and of Python's
 * datetime. */
#include "decoders/workbook/cell_text.h"
#include "tests/support/harness.h"

static const char *shown(const char *stored, Shows shows, bool counts_from_1904) {
    Buffer text = {0};
    return number_cell_append(&text, bytes_of_text(stored), shows, counts_from_1904)
               ? buffer_text(&text)
               : "no number";
}

Test(cell_text, a_number_has_15_digits_and_no_exponent) {
    const char *const cases[][2] = {{"8524.889999999999", "8524.89"},
                                    {"0.30000000000000004", "0.3"},
                                    {"1E-8", "0.00000001"},
                                    {"-1.5e3", "-1500"},
                                    {"0", "0"},
                                    {"-0", "0"},
                                    {"0.0", "0"},
                                    {"12.50", "12.5"},
                                    {"007", "7"},
                                    {".5", "0.5"},
                                    {"999999999999999", "999999999999999"},
                                    {"0.99999999999999989", "1"},
                                    {"1.7915600085624E+18", "1791560008562400000"},
                                    {"1e999", "no number"},
                                    {"nan", "no number"},
                                    {"0x10", "no number"},
                                    {"1,5", "no number"},
                                    {"1.2.3", "no number"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(shown(cases[i][0], SHOWS_NUMBER, false), cases[i][1]);
    EXPECT_TEXT(shown("0.075", SHOWS_PERCENT, false), "7.5%");
}

Test(cell_text, dates_in_both_systems) {
    EXPECT_TEXT(shown("38749", SHOWS_DAY, false), "2006-02-01");
    EXPECT_TEXT(shown("37287", SHOWS_DAY, true), "2006-02-01");
    EXPECT_TEXT(shown("45658", SHOWS_CLOCK, false), "2025-01-01 00:00:00");
    EXPECT_TEXT(shown("45658.33333", SHOWS_DAY, false), "2025-01-01 08:00:00");
    EXPECT_TEXT(shown("45657.999997", SHOWS_CLOCK, false), "2024-12-31 23:59:59");
    EXPECT_TEXT(shown("45657.99999999999", SHOWS_DAY, false), "2025-01-01");
    EXPECT_TEXT(shown("0.5", SHOWS_CLOCK, true), "12:00:00");
    EXPECT_TEXT(shown("1791560008", SHOWS_DAY, false), "1791560008");
}

Test(cell_text, what_a_format_shows) {
    const struct {
        const char *code;
        Shows shows;
    } cases[] = {{"General", SHOWS_NUMBER},
                 {"@", SHOWS_NUMBER},
                 {"#,##0.00\" days\";[Red]\\-0", SHOWS_NUMBER},
                 {"0.00 USD", SHOWS_NUMBER},
                 {"[Red]General\\ \\d", SHOWS_NUMBER},
                 {"0\"%\"", SHOWS_NUMBER},
                 {"0.0%", SHOWS_PERCENT},
                 {"[$-409]d\\-mmm\\-yy;@", SHOWS_DAY},
                 {"DD.MM.YYYY", SHOWS_DAY},
                 {"yyyy-mm-dd hh:mm:ss.000", SHOWS_CLOCK},
                 {"\"open", SHOWS_NUMBER}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(shows_by_format_code(cases[i].code), cases[i].shows, "%s", cases[i].code);
}

Test(cell_text, escapes) {
    Buffer text = {0};
    text_cell_append(&text, BYTES("a_x000D__x005F_x0041__xD83D__xDE00__xD83D_ _x12_"));
    EXPECT_TEXT(buffer_text(&text), "a\r_x0041_\xf0\x9f\x98\x80_xD83D_ _x12_");
}
