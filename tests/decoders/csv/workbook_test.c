/* A workbook's sheet as a table. */
#include "decoders/csv/sheet.h"
#include "tests/support/test_ledger.h"
#include "tests/support/zipped.h"

#define T(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define N(number) "<c><v>" number "</v></c>"
#define ROW(cells) "<row>" cells "</row>"
#define HEAD ROW(T("name") T("amount_tokens") T("note"))
#define DATA(rows) "<sheetData>" rows "</sheetData>"
#define MERGED(range) "<mergeCells><mergeCell ref='" range "'/></mergeCells>"
#define STYLES                                                                                     \
    "<numFmts><numFmt numFmtId='164' formatCode='d.m.yy h:mm'/></numFmts>"                         \
    "<cellStyleXfs><xf numFmtId='9'/></cellStyleXfs>"                                              \
    "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf "                       \
    "numFmtId='10'/></cellXfs>"

/* Each row's line, name and amount in base units; or the error. */
static const char *rows_in(const char *path, unsigned decimals) {
    static const SheetField fields[] = {{"name", HOLDS_TEXT}, {"amount_tokens", HOLDS_AMOUNT}};
    static const SheetLayout layout = {fields, COUNT_OF(fields), .least = 2};
    static const Mapping none;
    Sheet sheet = {&layout, .mapping = &none};
    Buffer rows = {0};
    if (!sheet_read_file(&sheet, &(Files){0}, path, &test_error))
        return test_error.message;
    FOR_EACH (row, sheet.rows) {
        Bytes amount = sheet_cell(&sheet, row, 1);
        if (!sheet_check_width(row, &test_error) ||
            (amount.size &&
             !sheet_tokens(&sheet, amount, decimals, &test_arena, &amount, &test_error)))
            return test_error.message;
        buffer_printf(&rows, "%" PRIu64 ":%s=%s ", row->source->line,
                      arena_text(&test_arena, sheet_cell(&sheet, row, 0)),
                      arena_text(&test_arena, amount));
    }
    return buffer_text(&rows);
}

static const char *rows_of_parts(WorkbookParts parts, unsigned decimals) {
    enter_scratch();
    parts.styles = BYTES(STYLES);
    write_workbook_parts("w.xlsx", &parts);
    return rows_in("w.xlsx", decimals);
}

static const char *rows_of(const char *sheet, unsigned decimals) {
    return rows_of_parts((WorkbookParts){.sheets = {bytes_of_text(sheet)}}, decimals);
}

static const char *amount_of(const char *cell, unsigned decimals) {
    return rows_of(TEXT(DATA(HEAD ROW(T("a") "%s")), cell), decimals);
}

Test(workbook, every_kind_of_cell) {
    WorkbookParts parts = {
        .is_stored = true,
        .strings = BYTES("<si><t/></si><si><r><rPr><b/></rPr><t>ri</t></r><r><t "
                         "xml:space='preserve'>ch </t></r><rPh><t>guide</t></rPh></si>"),
        .settings = BYTES("<workbookPr date1904='true'/>"),
        .sheets = {BYTES(DATA(
            ROW(T("Title")) HEAD "<row r='7' hidden='1'><c r='A7' t='s'><v>1</v></c></row>" ROW(
                "<c t='b'><v>1</v></c>") ROW("<c s='1'><v>37287</v></c>")
                ROW("<c s='2'><v>37287</v></c>") ROW("<c s='3'><v>0.5</v></c>")
                    ROW("<c t='d' s='1'><v>2025-01-01T00:00:00</v></c>")
                        ROW("<c t='str'><f>A1</f><v>x_x0041_</v></c><c t='str'><f>A1</f><v/></c>")
                            ROW("<c s='1'/>" T(
                                " ")) "<x:row><x:c r='B15'><x:f>1+1</x:f><x:v>2</x:v></x:c><c "
                                      "t='e'><v>#REF!</v></c></x:row>"))}};
    EXPECT_TEXT(rows_of_parts(parts, 0), "7:rich = 8:TRUE= 9:2006-02-01= 10:2006-02-01 00:00:00= "
                                         "11:50%= 12:2025-01-01= 13:xA= 15:=2 ");
}

Test(workbook, a_number_shows_nothing_of_the_locale_of_text) {
    EXPECT_TEXT(
        rows_of(DATA(HEAD ROW(T("a") N("1.234")) ROW(T("b") T("1.234")) ROW(T("c") T("2,5"))), 3),
        "2:a=1234 3:b=1234000 4:c=2500 ");
    EXPECT_PART(rows_of(DATA(HEAD ROW(T("a") N("2.5")) ROW(T("b") T("1.234"))), 3),
                "1.234 is ambiguous");
}

Test(workbook, a_number_that_may_have_lost_digits_is_refused) {
    EXPECT_PART(amount_of(N("1E+15"), 0),
                "line 2, cell B2: amount_tokens: 1000000000000000 is stored as a number");
    EXPECT_PART(amount_of(N("1.2345678901234567"), 18), "may be lost");
    EXPECT_PART(amount_of(N("12345678.12345678"), 8), "may be lost");
    EXPECT_TEXT(amount_of(N("1234567.12345678"), 8), "2:a=123456712345678 ");
    EXPECT_TEXT(amount_of(N("1.5"), 18), "2:a=1500000000000000000 ");
    EXPECT_TEXT(amount_of(T("1.23456789012346"), 15), "2:a=1234567890123460 ");
}

Test(workbook, only_the_noise_of_a_sum_is_rounded_away) {
    EXPECT_TEXT(amount_of(N("0.10000000000002274"), 8), "2:a=010000000 ");
    EXPECT_TEXT(amount_of(N("9.9999999999997726"), 8), "2:a=1000000000 ");
    EXPECT_TEXT(amount_of(N("1.2339999999999"), 3), "2:a=1234 ");
    EXPECT_TEXT(amount_of(N("6.9999999999999"), 0), "2:a=7 ");
    EXPECT_PART(amount_of(N("0.33333333333333331"), 8), "more than the token's 8 decimals");
    EXPECT_PART(amount_of(N("1.00000000001"), 8), "more than the token's 8 decimals");
}

Test(workbook, a_cell_with_no_value_to_read_is_named) {
    EXPECT_PART(amount_of("<c><f>1+1</f><v/></c>", 0), "cell B2 has a formula, but not its value");
    EXPECT_PART(amount_of("<c t='str'><f>A1</f></c>", 0), "cell B2 has a formula");
    EXPECT_PART(amount_of("<c t='e'><v>#N/A</v></c>", 0),
                "cell B2: amount_tokens: it holds the error #N/A");
    EXPECT_PART(amount_of("<c s='3'><v>1</v></c>", 0), "found \"100%\"");
    EXPECT_PART(amount_of(N("1") "<c r='AA2'><v>1</v></c>", 0),
                "cell AA2 is in a column with no header");
    WorkbookParts zeros = {.sheets = {BYTES(DATA(HEAD ROW(T("a") "<c><f>1+1</f><v>0</v></c>")))}};
    EXPECT_TEXT(rows_of_parts(zeros, 0), "2:a=0 ");
    zeros.settings = BYTES("<calcPr fullCalcOnLoad='1'/>");
    EXPECT_PART(rows_of_parts(zeros, 0), "cell B2 has a formula");
}

Test(workbook, merged_cells) {
    EXPECT_TEXT(rows_of(DATA(HEAD ROW(T("a") N("1")) ROW("<c/>" N("2"))) MERGED("A2:A9"), 0),
                "2:a=1 3:a=2 ");
    EXPECT_PART(rows_of(DATA(HEAD ROW(T("a") N("1")) ROW(T("b"))) MERGED("B2:B3"), 0),
                "cell B3: amount_tokens: it is merged");
    EXPECT_PART(rows_of(DATA(HEAD ROW(T("a") N("1"))) MERGED("A2:B2"), 0),
                "cell B2: amount_tokens: a merged cell hides");
}

Test(workbook, which_sheet) {
    WorkbookParts parts = {
        .sheets = {BYTES(DATA(ROW("<c s='1'/>"))), BYTES(DATA(HEAD ROW(T("two"))))}};
    EXPECT_TEXT(rows_of_parts(parts, 0), "2:two= ");
    parts.sheets[2] = BYTES(DATA(HEAD ROW(T("three"))));
    EXPECT_PART(rows_of_parts(parts, 0), "several sheets: \"One\", \"Two\" (hidden), \"No. #3\"");
    shell("cp w.xlsx 'w.xlsx#1' && echo name,amount_tokens >t.csv");
    EXPECT_TEXT(rows_in("w.xlsx#TWO", 0), "2:two= ");
    EXPECT_TEXT(rows_in("w.xlsx#1#No. #3", 0), "2:three= ");
    EXPECT_PART(rows_in("w.xlsx#One", 0), "the sheet is empty");
    EXPECT_PART(rows_in("w.xlsx#T*", 0), "no sheet of that name");
    EXPECT_PART(rows_in("t.csv#Two", 0), "no .xlsx workbook");
}

Test(workbook, damage_and_limits) {
    const char *const cases[][2] = {
        {"<sheetData>" HEAD, "xl/1.xml: mismatched tag"},
        {"<chart/>", "is no sheet"},
        {DATA(HEAD "<row r='1'/>"), "row after row 1 is out of order"},
        {DATA(HEAD ROW("<c r='B2'/><c r='A2'/>")), "out of order"},
        {DATA(HEAD ROW("<c r='A3'/>")), "out of order"},
        {DATA(HEAD ROW("<c t='s'><v>0</v></c>")), "cell A2 has a text that does not exist"},
        {DATA(HEAD ROW("<c s='4'/>")), "cell A2 has a style that does not exist"},
        {DATA(HEAD ROW("<c t='z'/>")), "of no known type"},
        {DATA(HEAD ROW(N("five"))), "cell A2 holds no number"},
        {repeat("<a>", 600), "512 levels"},
        {repeat(" ", 8 << 20), "unpacks to more than the limit"},
        {repeat(" ", 5 << 18), "longer than the limit of 1 MiB"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(rows_of(cases[i][0], 0), cases[i][1]);
    Buffer far = {0};
    for (int row = 1; row < 300; row++)
        buffer_printf(&far, ROW("<c r='XFD%d'><v>1</v></c>"), row);
    EXPECT_PART(rows_of(TEXT(DATA("%s"), buffer_text(&far)), 0), "more cells than the limit");
}

Test(workbook, no_changed_byte_gives_other_rows) {
    const char *rows = amount_of(N("12"), 0);
    Bytes whole = read_file("w.xlsx");
    for (size_t i = 4; i < whole.size; i += 3) {
        ((uint8_t *)whole.data)[i] ^= 1;
        remove("changed");
        write_file("changed", whole);
        ((uint8_t *)whole.data)[i] ^= 1;
        const char *read = rows_in("changed", 0);
        cr_expect(read == test_error.message || strcmp(read, rows) == 0, "byte %zu: %s", i, read);
    }
}

Test(workbook, other_files_are_named) {
    const struct {
        const char *names[3];
        const char *message;
    } cases[] = {{{"mimetype", "content.xml"}, ".ods"},
                 {{"xl/workbook.bin"}, ".xlsb"},
                 {{"books.csv"}, "unzip"},
                 {{"a", "A"}, "two parts"},
                 {{"_rels/.rels"}, "document type"}};
    enter_scratch();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_zip("z", cases[i].names, (Bytes[]){BYTES("<!DOCTYPE a><a/>"), BYTES("b")}, false);
        EXPECT_PART(rows_in("z", 0), cases[i].message);
    }
    write_file("z", unhex("d0cf11e0a1b11ae10000"));
    EXPECT_PART(rows_in("z", 0), ".xls format, or an encrypted one");
}

static Bytes sheet_of(const char *rows) {
    return bytes_of_text(expand(rows));
}

static void write_company(void) {
    Log log = {0};
    log_add(&log, "ts:$T,tx:{op:'mint',to:[A],amt:1250}");
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
    write_workbook_parts(
        "w.xlsx",
        &(WorkbookParts){
            .sheets = {
                sheet_of(DATA(ROW(T("date") T("in_tokens")) ROW(T("$T") N("12.5")))),
                sheet_of(DATA(ROW(T("intent") T("outcome") T("reason")) ROW(T("a")))),
                sheet_of(DATA(ROW(T("account") T("balance_tokens")) ROW(T("$A") N("12.5"))))}});
}

#define BOOKS "books a --owner $A --since $T --before $T+1d "
#define SHEETS "--cash-book w.xlsx#One --expect 'w.xlsx#No. #3' "

Test(workbook, two_sheets_in_one_bundle) {
    write_company();
    Run run = audit(BOOKS SHEETS "--bundle b");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, TEXT("%.64s", shell("sha256sum w.xlsx").out));
    run = shell("mv w.xlsx piped && cd b && sed -n 's/^    //p' README.txt | sh");
    EXPECT_EXIT(run, 0);
    run = audit(BOOKS "--cash-book=-#One <piped");
    EXPECT_EXIT(run, 0);
}

Test(workbook, a_corpus_case_names_a_sheet) {
    write_company();
    write_workbook_parts(
        "j.xlsx",
        &(WorkbookParts){
            .sheets = {[1] = sheet_of(DATA(
                           ROW(T("id") T("ledger") T("caller") T("method") T("to") T("amount"))
                               ROW(N("7") T("$L") T("$A") T("icrc1_transfer") T("$B") N("5"))))}});
    write_journal("c.case.json", "{'format':1,'archive':'a','journal':'j.xlsx#Two','options':{'"
                                 "root_key':'root.der'},'expected':{'verified':true}}");
    Run run = shell("icrc3-audit corpus .");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(shell("icrc3-audit corpus . --output j.xlsx").err, "input");
}

Test(workbook, only_a_report_is_replaced) {
    write_company();
    EXPECT_PART(audit(BOOKS SHEETS "--output w.xlsx").err, "input");
    EXPECT_PART(audit(BOOKS SHEETS "--output w.xlsx#One").err, "input");
    EXPECT_PART(audit(BOOKS "--output w.xlsx").err, "looks like a journal");
    write_workbook_parts("d.xlsx",
                         &(WorkbookParts){.sheets = {BYTES(DATA(ROW(T("intent") T("outcome"))
                                                                    ROW(T("a") T("failed"))))}});
    EXPECT_PART(audit(BOOKS "--output d.xlsx").err, "d.xlsx#One: line 2 has a decision");
    write_workbook_parts("d.xlsx",
                         &(WorkbookParts){.sheets = {BYTES(DATA(ROW(T("This report rests on")))),
                                                     BYTES(DATA(ROW(T("advice") T("outcome"))))}});
    EXPECT_PART(audit(BOOKS "--output d.xlsx").err, "looks like a journal");
    for (int turn = 0; turn < 2; turn++) {
        Run run = shell("icrc3-audit %s",
                        expand(BOOKS SHEETS "--root-key root.der --format xlsx --output r.xlsx"));
        EXPECT_EXIT(run, 0);
    }
}
