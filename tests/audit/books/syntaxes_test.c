/* A company's tables as records and as logs. */
#include "tests/support/test_ledger.h"

#define BOOKS "books a --owner $A --since $T --before $T+1d "
#define LOG BOOKS "--pattern='^paid.(?<out_tokens>.+)[(](?<fee_tokens>.+)[)]' --cash-book"

/* A opens at 10.00, and pays B 1.50 with a fee of 0.01. */
static void set_up(void) {
    Log log = {0};
    log_add(&log, "ts:$T-2d,tx:{op:'mint',to:[A],amt:1000}");
    log_add(&log, "ts:$T,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:150}");
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
}

Test(books_syntaxes, each_table_in_each, .init = set_up) {
    static const struct {
        const char *command;
        const char *table;
        int code;
        const char *shown;
    } cases[] = {
        {BOOKS "--cash-book", "[{'out_tokens':1.500,'fee_tokens':1e-2}]", 0, ""},
        {BOOKS "--cash-book", "[{'out_tokens':1.51,'fee_tokens':0.01}]", 1, ""},
        {BOOKS "--cash-book", "[]", 1, ""},
        {BOOKS "--cash-book", "{'out_tokens':1.5}\n{'err':'busy'}", 2, "line 2: the row has neith"},
        {LOG, "start\npaid 1.5 (0.01)\n", 0, "\"unmatched_lines\": 1"},
        {LOG, "start\n", 2, "matches none of its 1 line"},
        {BOOKS "--pattern x --expect", "account,balance\n$A,849", 2, "neither is given"},
        {BOOKS "--column account=0 --column balance=1 --expect",
         "(vec { record { record { owner = principal '$A'; subaccount = null }; 849 } })", 0, ""},
        {"balances a --column account=who --expect", "{'balances':[{'who':'$B','balance':150}]}", 0,
         ""},
        {"balances a --expect", "{'ok':{'total_supply':1,'all':[{'owner':'$B','balance':150}]}}", 1,
         "a supply stands beside the list"},
        {"balances a --expect", "{'token':'U','all':[{'owner':'$B','balance':150}]}", 2,
         "--column 'ledger=../token'"},
        {"find a --counterparties", "[{'owner':'$B'}]", 0, ""},
        {"find a --counterparties", "[{'owner':'$C','aliases':['$C','$B']}]", 2,
         "holds an account"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_journal("table", cases[i].table);
        Run run = audit(TEXT("%s table", cases[i].command));
        cr_expect_eq(run.code, cases[i].code, "%s: %s", cases[i].table, run.err);
        EXPECT_PART(TEXT("%s%s", run.out, run.err), cases[i].shown);
    }
}
