#include "tests/support/harness.h"
#include "tests/support/hostile.h"

#define KEY " --root-key $C/test-root-key.der"
#define INCIDENT "reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl --profile dfinity"

static const char *const formats[] = {"text", "json", "html", "csv", "junit"};

Test(reports, real_output_fits_the_schema) {
    const char *const commands[] = {
        INCIDENT KEY,
        INCIDENT " --uncertified",
        "reconcile $C/motoko/miscertified --journal $C/motoko/journal.jsonl" KEY,
        "verify $C/cycles/final" KEY,
        "verify $C/cycles/final",
        "certificate $C/dfinity/final/tip.cbor --ledger uxrrr-q7777-77774-qaaaq-cai" KEY,
        "show $C/dfinity/final --block 68" KEY,
        "pack $C/dfinity/final --out packed" KEY,
        "verify receipt" KEY,
        "balances $C/dfinity/final" KEY,
        "balances $C/dfinity/final --account "
        "epb65-nehvy-ikt6j-ex6cb-msxb4-iqkkf-v6uca-fq6uq-c4igw-pvsd7-bae" KEY,
        "diff packed $C/dfinity/final" KEY,
        "corpus $C",
        "find $C/icp/busy" KEY,
        "show $C/icp/final --block 68" KEY,
        "reconcile $C/clear/icp-bare --journal $C/clear/icp-lost.jsonl" KEY,
        "reconcile $C/clear/icp-bare --journal $C/clear/icp-repeated.jsonl" KEY,
        "balances $C/icp/final" KEY,
        "inspect $C/dfinity/final" KEY,
        "diff $C/upgrades/old $C/upgrades/overdraft --strict --profile dfinity" KEY,
        ("books $C/company/ckbtc --since 2026-07-01 --before 2026-10-01 --owner "
         "ia2ah-hkbb2-aetet-uqbna-7kvjh-l2hwh-mgjcg-qhxzu-xchlp-l76ew-3qe --expect "
         "$C/company/closing-wrong.csv "
         "--cash-book $C/company/cash-wrong.csv --column ledger=Token --column account=Wallet "
         "--column balance_tokens=Balance --column 'in_tokens=Money in' --column 'out_tokens=Money "
         "out' --column fee_tokens=Fee" KEY),
        ("books $C/client/ckusdc --since 2025-01-01 --before 2026-01-01 --register "
         "$C/client/register.csv --cash-book $C/client/xero-miscast.csv --column in_tokens=Debit "
         "--column out_tokens=Credit --column 'balance_tokens=Running Balance'" KEY),
    };
    write_hostile_incident(1);
    shell(HOSTILE_RUN " --format json --output settled.json");
    shell("icrc3-audit receipt $C/dfinity/final --block 125 --output receipt --format json" KEY
          " >receipt.json");
    const char *instances = "-i settled.json -i receipt.json";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        shell("icrc3-audit %s --format json --output %zu.json", commands[i], i);
        instances = TEXT("%s -i %zu.json", instances, i);
    }
    /* Closed to other keys, so that the schema cannot fall behind the reports. */
    shell("jq '(.. | select(.type? == \"object\" and .properties?)).additionalProperties = false' "
          "'" SOURCE_FOLDER "/docs/report.schema.json' >closed");
    Run valid = shell(VALIDATE "%s closed", instances);
    EXPECT_EXIT(valid, 0);
    EXPECT_PART(shell("jq 'del(.intents[0].block)' 0.json | " VALIDATE "closed").err,
                "'block' is a required property");
}

Test(reports, each_but_the_csv_states_what_it_rests_on) {
    const char *journal = shell("sha256sum <$C/dfinity/journal.jsonl | head -c 64").out;
    const char *tip = shell("sha256sum <$C/dfinity/final/tip.cbor | head -c 64").out;
    const char *const parts[] = {journal, tip, "mainnet", "margin", "icrc3-audit reconcile /"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Run run = shell("icrc3-audit " INCIDENT KEY " --all --format %s", formats[i]);
        for (size_t j = 0; j < COUNT_OF(parts) && strcmp(formats[i], "csv") != 0; j++)
            EXPECT_PART(run.out, parts[j]);
    }
    Run first = shell("icrc3-audit " INCIDENT KEY " --margin 7m --format json");
    EXPECT_TEXT(shell("%s --format json", text_at(first.json, "command")).out, first.out);
}

Test(reports, hostile_text_stays_text) {
    write_hostile_incident(1);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Run run = shell(HOSTILE_RUN " --format %s", formats[i]);
        EXPECT_PART(run.out, "`touch pwned`");
        cr_expect_null(strchr(run.out, '\x1b'), "%s", formats[i]);
    }
    EXPECT_TEXT(shell(HOSTILE_RUN " --format junit | xmllint --xpath 'concat(count(//img), "
                                  "//testcase[failure]/@name)' -")
                    .out,
                "0" HOSTILE_ID "\n");
}

Test(reports, no_cell_is_a_formula_or_a_long_number) {
    write_hostile_incident(1);
    const char *cells = HOSTILE_RUN " --format csv | /usr/bin/python3 -c 'import csv, sys; "
                                    "[print(*row, sep=chr(10)) for row in csv.reader(sys.stdin)]'";
    EXPECT_TEXT(shell("%s | grep -E '^([-=+@]|[0-9]{12,}$)'", cells).out, "");
    EXPECT_PART(shell("%s", cells).out, "\n'" HOSTILE_ID "\nunreadable\nask\n");
    EXPECT_TEXT(shell("%s | grep -cE \"^'[0-9]{19}$\"", cells).out, "4\n");
}

static const char *in_terminal(const char *environment, const char *filter) {
    return shell("C=$C TERM=xterm NO_COLOR= %s script -qc 'stty cols 60; icrc3-audit " INCIDENT KEY
                 "' /dev/null </dev/null | %s",
                 environment, filter)
        .out;
}

Test(reports, only_a_terminal_gets_colour_and_wrapping) {
    EXPECT_PART(in_terminal("", "cat"), "\x1b[");
    cr_expect_null(strchr(in_terminal("NO_COLOR=1", "cat"), '\x1b'));
    EXPECT_TEXT(in_terminal("NO_COLOR=1",
                            "tr -d '\\r' | grep -v -e icrc3-audit -e --reason -e --intent | wc -L"),
                "60\n");
    Run piped = shell("TERM=xterm icrc3-audit " INCIDENT KEY);
    cr_expect_null(strchr(piped.out, '\x1b'));
    EXPECT_TEXT(piped.err, "");
}

#define BOOKS                                                                                      \
    "icrc3-audit books $C/client/ckbtc $C/client/ckusdc --register $C/client/register.csv" KEY
#define YEAR " --since 2025-01-01 --before 2026-01-01"

Test(reports, a_period_before_the_ledger_began_has_nothing_in_it) {
    Run run = shell(BOOKS " --since 2001-01-01 --before 2002-01-01");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, "ckBTC         0            0          0     0        0");
}

Test(reports, opening_balances_are_books_too) {
    write_file("opening.csv", BYTES("ledger,balance\nckBTC,0\nckUSDC,0\n"));
    EXPECT_PART(shell(BOOKS " --since 2001-01-01 --before 2002-01-01 --opening opening.csv").out,
                "The opening balances agree with the ledger.");
}

Test(reports, a_token_without_liabilities_is_not_called_covered) {
    write_file("owed.csv", BYTES("customer,ledger,balance\nC1,ckBTC,5\n"));
    const char *text = shell(BOOKS YEAR " --liabilities owed.csv --all").out;
    EXPECT_PART(text, "are covered; nothing is listed as owed in ckUSDC.");
    EXPECT_PART(
        shell(BOOKS YEAR " --liabilities owed.csv --all | grep 'ckUSDC.* 0 .* nothing'").out,
        "nothing is listed as owed");
    EXPECT_PART(shell(BOOKS YEAR " --liabilities owed.csv --format junit").out,
                "nothing is listed as owed\"");
}

/* 220.11279013 ckBTC and 2,089,015.64 ckUSDC. */
Test(reports, values_are_in_cents_and_have_no_base_units) {
    write_file("prices.csv",
               BYTES("ledger,price,currency\nckBTC,87512.25,USD\nckUSDC,0.9998,USD\n"));
    EXPECT_PART(shell(BOOKS YEAR " --prices prices.csv --all").out, "21,351,163.35 USD");
    const char *sheets =
        shell(BOOKS YEAR
              " --prices prices.csv --format xlsx --output r.xlsx; unzip -p r.xlsx 'xl/*'")
            .out;
    EXPECT_PART(sheets, "<v>19262565.52</v>");
    EXPECT_PART(sheets, "Closing (base units)");
    cr_expect(!strstr(sheets, "Price (base units)") && !strstr(sheets, "Value (base units)"));
}

Test(reports, a_statement_has_totals_and_its_account_in_its_title) {
    const char *account = "epb65-nehvy-ikt6j-ex6cb-msxb4-iqkkf-v6uca-fq6uq-c4igw-pvsd7-bae";
    const char *command = TEXT("icrc3-audit balances $C/dfinity/final --account %s" KEY, account);
    EXPECT_PART(shell("%s --format html", command).out, TEXT("<title>Statement of %s", account));
    EXPECT_TEXT(shell("%s | awk '/^  Total / {gsub(/,/, \"\"); print $3}'", command).out,
                shell("%s --format csv | /usr/bin/python3 -c 'import csv, sys, decimal; rows = "
                      "list(csv.DictReader(sys.stdin)); "
                      "[print(sum(decimal.Decimal(row[key + \"_tokens\"]) for row in rows)) for "
                      "key in (\"in\", \"out\", \"fee\")]'",
                      command)
                    .out);
}
