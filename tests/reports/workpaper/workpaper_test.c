#include "tests/support/test_ledger.h"

#define CLIENT                                                                                     \
    "cd $C/client && icrc3-audit books icp ckbtc ckusdc --register register.csv --since "          \
    "2025-01-01 --before 2026-01-01 --time-zone America/New_York --settings settings.json "        \
    "--column ledger=Token "
#define KEY "--root-key ../test-root-key.der "
#define CASH_BOOK                                                                                  \
    "--column date=Date --column account=Wallet --column counterparty=Counterparty --column "      \
    "'in_tokens=Money in' --column 'out_tokens=Money out' --column 'fee_tokens=Network fee' "      \
    "--cash-book "
#define BALANCES "--column 'balance_tokens=Closing balance' "

/* Makes both documents. Sheet N is then x/xl/worksheets/sheetN.xml. */
static void file_documents(const char *command) {
    shell("rm -rf x; (%s --format xlsx) >w.xlsx; (%s --format html) >w.html; unzip -qd x w.xlsx",
          command, command);
}

static const char *in_sheet(int sheet, const char *xpath) {
    return shell(
               "sed 's/ xmlns=\"[^\"]*\"//' x/xl/worksheets/sheet%d.xml | xmllint --xpath '%s' - | "
               "tr -d '\\n'",
               sheet, xpath)
        .out;
}

static const char *first_page(void) {
    return in_sheet(1, "string(//sheetData)");
}

/* Its formula, if it has one, and its value. */
static const char *lead_cell(const char *name) {
    return in_sheet(2, TEXT("concat(//c[@r=\"%s\"]/f, \"=\", //c[@r=\"%s\"]/v)", name, name));
}

static void write_holdings(unsigned decimals, const char *first, const char *second,
                           const char *third) {
    Log log = {0};
    log_add(&log, TEXT("ts:$T-3d,tx:{op:'mint',to:[A],amt:%s}", first));
    log_add(&log, TEXT("ts:$T-2d,tx:{op:'mint',to:[A,s1],amt:%s}", second));
    log_add(&log, TEXT("ts:$T-1d,tx:{op:'mint',to:[A,s2],amt:%s}", third));
    log_add(&log, "ts:$T+1d,tx:{op:'mint',to:[B],amt:1}");
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("a/ledger.json", TEXT("{'canister':'$L','symbol':'T','decimals':%u}", decimals));
}

static void file_own_documents(const char *options) {
    file_documents(text_at(
        audit(TEXT("books a --owner $A --since $T --before $T+1d %s", options)).json, "command"));
}

Test(workpaper, the_first_page_is_a_partners) {
    file_documents(CLIENT KEY "--title '=R&G Inc.' --prices prices.csv " BALANCES
                              "--expect per-token.csv");
    const char *pages[] = {
        first_page(),
        shell("xmllint --html --xpath '//section[not(@class) and not(preceding::section[@class])]' "
              "w.html 2>/dev/null | sed 's/<[^>]*>//g; s/&amp;/\\&/g'")
            .out};
    const char *const wanted[] = {"=R&G Inc.",
                                  "1 January 2025 to 31 December 2025, both days included",
                                  "America/New_York",
                                  "NOT mainnet's",
                                  "0 ckBTC in the closing balances",
                                  "No exception: 3 balances agree",
                                  "Not performed: no cash book",
                                  "Not performed: no list",
                                  "Not performed: no liabilities",
                                  "Not performed: no earlier export",
                                  "Prepared by",
                                  "Reviewed by"};
    const char *const unwanted[] = {"ubnet", "Dialect", "base units"};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        for (size_t j = 0; j < COUNT_OF(wanted); j++)
            EXPECT_PART(pages[i], wanted[j]);
        for (size_t j = 0; j < COUNT_OF(unwanted); j++)
            cr_expect_null(strstr(pages[i], unwanted[j]), "%s", unwanted[j]);
    }
    EXPECT_TEXT(in_sheet(1, "count(//f)"), "0");
    EXPECT_TEXT(shell("grep -o '<sheet name=\"[^\"]*' x/xl/workbook.xml | tail -1").out,
                "<sheet name=\"Proof\n");
}

Test(workpaper, a_failed_or_missing_proof_is_on_the_first_page) {
    file_documents(CLIENT BALANCES "--expect per-token.csv");
    EXPECT_PART(first_page(), "FAILED verification, so no procedure was performed");
    EXPECT_PART(first_page(), "31 December 2025");
    cr_expect_null(strstr(first_page(), "No exception"));
    file_documents(CLIENT "--uncertified " BALANCES "--expect per-token.csv");
    EXPECT_PART(first_page(), "NOT PROVEN");
}

Test(workpaper, what_was_not_reached_does_not_pass) {
    write_holdings(2, "100", "200", "300");
    file_own_documents("");
    EXPECT_PART(first_page(), "Not known, since no books were compared");
    EXPECT_PART(first_page(), "Round tripsIncomplete");
    cr_expect_null(strstr(first_page(), "No exception"));
    write_journal("balances", "ledger,balance_tokens\nT,6\nU,1\n");
    write_journal("owed", "ledger,balance_tokens\nT,1\nU,1\n");
    write_journal("cash", "date,net_tokens\n2001-01-01,5\n");
    file_own_documents("--expect balances --liabilities owed --cash-book cash");
    EXPECT_PART(first_page(), "Closing balancesIncomplete: 1 row was not checked");
    EXPECT_PART(first_page(), "CoverageIncomplete: 1 row was not checked");
    cr_expect_null(strstr(first_page(), "No exception"));
}

Test(workpaper, exceptions_do_not_offset_each_other) {
    write_holdings(2, "100", "200", "300");
    write_journal("books", "owner,subaccount,balance_tokens\n$A,,1.5\n$A,$s1,1.5\n$B,,7\n");
    write_journal("prices", "ledger,price,currency\nT,100.5,EUR\n");
    file_own_documents("--expect books --prices prices");
    /* 0.5 too much, 0.5 too little, 3 unlisted and 7 that are another's. */
    EXPECT_PART(first_page(), "11 T (1,105.50 EUR) in the closing balances");
    EXPECT_TEXT(lead_cell("B8"), "ROUND(SUBTOTAL(9,B4:B7),1)=10");
    EXPECT_TEXT(lead_cell("C8"), "ROUND(SUBTOTAL(9,C4:C7),1)=6");
    EXPECT_TEXT(lead_cell("D8"), "ROUND(B8-C8,1)=4");
}

Test(workpaper, accounts_with_one_code_have_a_subtotal) {
    write_holdings(2, "100", "200", "300");
    write_journal("names", "name,owner,subaccount,ours,gl_code\nTill,$A,$s2,yes,10\n"
                           "Safe,$A,,yes,20\nFloat,$A,$s1,yes,10\n");
    write_journal("books", "account,balance_tokens\nSafe,1\nFloat,2\nTill,4\n");
    file_own_documents("--register names --expect books");
    EXPECT_PART(in_sheet(2, "string(//row[@r=6])"), "Subtotal of 10");
    EXPECT_TEXT(lead_cell("D6"), "ROUND(SUBTOTAL(9,D4:D5),0)=6");
    EXPECT_TEXT(lead_cell("D8"), "ROUND(SUBTOTAL(9,D4:D7),0)=7");
    EXPECT_TEXT(lead_cell("F8"), "ROUND(D8-E8,0)=1");
}

/* The books have one base unit less, in the 20th digit, and the last digits carry in the total. */
Test(workpaper, a_long_amount_loses_no_digit) {
    write_holdings(18, "10000000000000000000", "999999999999999999", "2");
    write_journal("books", "owner,subaccount,balance\n$A,,9999999999999999999\n"
                           "$A,$s1,999999999999999999\n$A,$s2,2\n");
    file_own_documents("--expect books");
    EXPECT_TEXT(lead_cell("B4"), "=9.999999999999");
    EXPECT_TEXT(lead_cell("C4"), "=999999");
    EXPECT_TEXT(lead_cell("F4"), "(ROUND((B4-D4)*10^12,0)*10^6+(C4-E4))/10^18=-1E-18");
    EXPECT_TEXT(lead_cell("D7"),
                "ROUND(SUBTOTAL(9,D4:D6)+INT(SUBTOTAL(9,E4:E6)/10^6)/10^12,12)=11");
    EXPECT_TEXT(lead_cell("E7"), "MOD(SUBTOTAL(9,E4:E6),10^6)=1");
    write_journal("books", "owner,subaccount,balance\n$A,,1000000000000000000000000000000001\n");
    file_own_documents("--expect books");
    EXPECT_TEXT(in_sheet(2, "count(//f) + count(//col[@hidden])"), "0");
    EXPECT_PART(in_sheet(2, "string(//sheetData)"), "1000000000000000000000000000000001");
}

/* A4 has 784 points between these margins, and a digit of DejaVu Sans is 0.636 of its size. */
Test(workpaper, every_sheet_fits_a_page_at_9_points) {
    file_documents(CLIENT KEY CASH_BOOK
                   "six-mistakes.csv " BALANCES
                   "--expect subtotals-wrong.csv --prices prices.csv --sample 5 --counterparties "
                   "listed.txt --liabilities owed.csv");
    int sheets = (int)strtol(shell("ls x/xl/worksheets | wc -l").out, NULL, 10);
    cr_expect_gt(sheets, 12);
    for (int sheet = 1; sheet <= sheets; sheet++)
        EXPECT_TEXT(in_sheet(sheet, "sum(//col[not(@hidden)]/@width) * 0.636 * 9 < 784 and "
                                    "//pageSetup[@orientation=\"landscape\"] and //@fitToPage"),
                    "true");
    EXPECT_TEXT(shell("grep -o 'sz val=\"[0-9]*' x/xl/styles.xml | sort -u | tr -dc '0-9\\n'").out,
                "10\n12\n15\n");
}

Test(workpaper, a_sheet_that_is_too_wide_is_not_shrunk) {
    file_documents("icrc3-audit reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl "
                   "--profile dfinity --root-key $C/test-root-key.der");
    EXPECT_TEXT(in_sheet(2, "count(//@fitToPage | //col[@hidden])"), "0");
    EXPECT_PART(shell("cat x/xl/workbook.xml").out, "Calls!$A:$A,Calls!$1:$1");
}
