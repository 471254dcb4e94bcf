/* Journals as tables. */
#include "tests/support/scenario.h"

#define HEAD "id,ledger,caller,method,to,created_at_time,"
#define ROW(id) id ",$L,$A,icrc1_transfer,$B,$T,"
#define PAID "ts:$T+3s,tx:{op:'xfer',from:[A],to:[B],amt:1500000,ts:$T,memo:#636166c3a9}"
#define FINDS(name, table)                                                                         \
    SCENARIO(csv, name, .blocks = {PAID}, .journal = (table), .verdicts = FOUND)
#define REFUSES(name, table, message)                                                              \
    SCENARIO(csv, name, .blocks = {PAID}, .journal = (table), .verdicts = "unreadable ask 1",      \
             .shows = {{"intents.0.reason", message}})
/* From the examples of ICRC-1. */
#define OWNER "k2t6j-2nvnp-4zjm3-25dtz-6xhaa-c7boj-5gayf-oj3xs-i43lp-teztq-6ae"
#define OWNER_BYTES "b56bf994b37ae8e79f5ce000be1727a6060ae4eef24736b7cc999c3c02"
#define CAFE "caf\xc3\xa9"

FINDS(clean, HEAD "amount,memo_text\n" ROW("a") "1500000," CAFE "\n")
FINDS(as_a_german_spreadsheet_saves_it,
      "sep=;\r\nTimeouts, October\r\n;;;\r\nID;Ledger;Caller;Method;To;Created At Time;Amount;Memo "
      "Text;\r\n;;;\r\n"
      "a;$L;$A;icrc1_transfer;$B;$T;1.500.000;caf\xe9;\r\n\r\n")
FINDS(tabs_and_old_line_ends, "id\tledger\tcaller\tmethod\tto\tcreatedAtTime\tamount\tmemo\ra\t$"
                              "L\t$A\ticrc1_transfer\t$B\t$T\t1 500 000\t0x636166c3a9")
FINDS(padded, "id, ledger, caller, method, to, created_at_time, amount, memo_text\na, $L, $A, "
              "icrc1_transfer, $B, $T, '15,00,000', " CAFE "\n")
FINDS(forced_text_and_placeholders,
      HEAD "amount,memo_text,fee,key,from\n" ROW("a") "'=''1500000'''," CAFE ",NULL,N/A,$A\n")
FINDS(no_break_spaces, HEAD "amount,memo_text\n" ROW("a") "\xc2\xa0"
                                                          "1500000\xc2\xa0," CAFE "\n")
FINDS(a_line_of_totals, HEAD "amount,memo_text\n" ROW("a") "1500000," CAFE "\nTotal,,,,,,1500000")
FINDS(a_repeated_header,
      HEAD "amount,memo_text\n" HEAD "amount,memo_text\n" ROW("a") "1500000," CAFE)

REFUSES(exponent, HEAD "amount\na,$L,$A,icrc1_transfer,$B,1.79155E+18,5",
        "line 2, column F: created_at_time: 1.79155E+18 is in exponent form")
REFUSES(decimal_amount, HEAD "amount\n\n" ROW("a") "1.500",
        "line 3, column G: amount: 1.500 is not a whole number")
REFUSES(ambiguous_mark, "id;ledger;caller;method;to;amount\na;$L;$A;icrc1_transfer;$B;1,500",
        "1,500 is ambiguous")
REFUSES(date_without_zone, HEAD "amount,answered_at\n" ROW("a") "5,2026-10-10 13:00:00",
        "column H: answered_at: \"2026-10-10 13:00:00\" has no time zone")
REFUSES(too_many_cells, HEAD "amount\n" ROW("a") "1,500", "the row has 8 cells")
REFUSES(anothers_account, HEAD "amount,from\n" ROW("a") "5,$C", "column H: from")
REFUSES(tokens_without_decimals, HEAD "amount_tokens\n" ROW("a") "1.5", "decimals are not known")

/* One byte that is not UTF-8 makes the whole table Windows-1252, the other cells too. */
SCENARIO(csv, a_table_has_one_encoding, .blocks = {PAID}, .verdicts = SUSPECT,
         .journal = HEAD "amount,memo_text,note\n" ROW("a") "1500000," CAFE ",\xe9\n",
         .shows = {{"assumptions", "Windows-1252"}})
SCENARIO(csv, an_empty_memo_is_0x, .blocks = {BLOCK(TX ",memo:#")},
         .journal = HEAD "amount,memo,note\n" ROW("a") "500,0x,'two\nlines'", .verdicts = FOUND,
         .shows = {{"ignored_columns", "note"}})
SCENARIO(csv, an_earlier_send_is_assumed, .tip.time = "$T+1h",
         .verdicts = OPEN "; absent resend 6; " OPEN "; absent resend 6",
         .journal = HEAD
         "amount,outcome,attempts\n" ROW("a") "1,BadFee\n" ROW("b") "2,BadFee,1\n" ROW(
             "c") "3,BadFee,2\n" ROW("d") "4,BadFee,2\n" ROW("d") "4,TooOld,2\n")
SCENARIO(csv, the_spender_column_gives_the_callers_subaccount,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:5,ts:$T,spender:[#" OWNER_BYTES ",s1]")},
         .journal =
             "id,ledger,caller,method,from,to,spender,amount,created_at_time,spender_subaccount\n"
             "a,$L," OWNER ",icrc2_transfer_from,$A,$B," OWNER "-6cc627i.1,5,$T,\n"
             "b,$L," OWNER ",icrc2_transfer_from,$A,$B," OWNER "-6cc627i.1,5,$T,$s2\n",
         .verdicts = FOUND "; unreadable ask 1")
SCENARIO(csv, json_array, .blocks = {ORIGINAL}, .journal = "\xef\xbb\xbf[\n" INTENT "]",
         .verdicts = FOUND)

Test(csv, amounts_in_tokens) {
    const char *const cases[][2] = {{"1.5", FOUND},
                                    {"'1,50'", FOUND},
                                    {"1.5000000", FOUND},
                                    {"1.5000001", "unreadable ask 1"},
                                    {"1.5 TKA", "unreadable ask 1"},
                                    {"1.500", FOUND},
                                    {"'1,500'", "unreadable ask 1"},
                                    {"15", SUSPECT}};
    write_journal("a/ledger.json", "{'format':1,'canister':'$L','decimals':6}");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        play((Scenario){.blocks = {PAID},
                        .journal =
                            TEXT(HEAD "amount_tokens,memo_text\n" ROW("a") "%s," CAFE, cases[i][0]),
                        .verdicts = cases[i][1]});
}

Test(csv, what_stops_the_run) {
    const char *const cases[][2] = {
        {"some,other,table\n1,2,3\n", "Its columns are \"some\", \"other\", \"table\""},
        {HEAD "amount,Amount\n", "line 1: two columns are named amount"},
        {HEAD "amount\n" ROW("a") "'5\n" ROW("b") "6\n", "line 2: a quote that opens"},
        {HEAD "amount\n" ROW("a") "5\n" ROW("a") "6\n", "line 3: the id \"a\""},
        {"\xef\xbb\xbf" HEAD "note\n" ROW("a") "\xe9", "line 2 is not UTF-8"},
        {"PK\3\4", "the workbook is damaged"},
    };
    write_archive("a", &(Log){0}, 0, (TipSpec){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_journal("j", cases[i][0]);
        Run run = audit("reconcile a --journal j");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
}

Test(csv, base_units_beside_tokens_are_an_error) {
    play((Scenario){.blocks = {PAID},
                    .verdicts = FOUND,
                    .journal = HEAD "amount,memo_text\n" ROW("a") "1500000," CAFE "\n"});
    shell("sed '1s/$/,service_fee_tokens/; 2s/$/,1/' j > mixed; sed '1s/$/,fee_tokens/' j > fee");
    Run mixed = audit("reconcile a --journal mixed --profile dfinity");
    EXPECT_EXIT(mixed, 2);
    EXPECT_PART(mixed.err, "service_fee_tokens is in tokens, but the column \"amount\"");
    EXPECT_TEXT(verdicts(audit("reconcile a --journal fee --profile dfinity")), FOUND);
}
