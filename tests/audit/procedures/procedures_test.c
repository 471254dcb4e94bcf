#include "audit/tables/other_chains.h"
#include "tests/support/test_ledger.h"

#define BOOKS "books a --owner $A --since $T --before $T+10d "
#define ADDRESS "dd2851cdd40ae6536831558dd46db62fac7a844d"

/* A opens at 9.00. */
static Log opened(void) {
    Log log = {0};
    log_add(&log, "ts:$T-9d,tx:{op:'mint',to:[A],amt:900}");
    log_add(&log, "ts:$T-8d,tx:{op:'mint',to:[B],amt:5000}");
    log_add(&log, "ts:$T-8d,tx:{op:'mint',to:[C],amt:5000}");
    return log;
}

static void pay(Log *log, const char *time, const char *from, const char *to, int amount) {
    log_add(log, TEXT("ts:%s,tx:{op:'xfer',from:[%s],to:[%s],amt:%d}", time, from, to, amount));
}

static void certify(const Log *log, size_t from, const char *time) {
    shell("rm -rf a");
    write_archive("a", log, from, (TipSpec){.time = time});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':2}");
}

static Run with_table(const char *options, const char *table) {
    write_journal("table", table);
    return audit(TEXT(BOOKS "%s table", options));
}

Test(procedures, a_round_trip_at_each_of_its_edges) {
    const struct {
        const char *in_time, *out_time, *payee;
        int in, out, code;
    } cases[] = {
        {"$T+3d", "$T+17d-1n", "B,s1", 100, 90, 1}, {"$T+3d-1n", "$T+10d", "B", 100, 90, 0},
        {"$T+3d", "$T+17d", "B", 100, 90, 0},       {"$T+3d", "$T+10d", "B", 99, 99, 0},
        {"$T+3d", "$T+10d", "B", 100, 89, 0},       {"$T+3d", "$T+10d", "C", 100, 90, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Log log = opened();
        pay(&log, cases[i].in_time, "B", "A", cases[i].in - 40);
        pay(&log, "$T+9d", "B", "A,s2", 40);
        pay(&log, cases[i].out_time, "A", cases[i].payee, cases[i].out);
        certify(&log, 0, "$T+17d");
        Run run = audit(BOOKS);
        EXPECT_EXIT(run, cases[i].code);
        EXPECT_TEXT(text_at(run.json, "round_trips_checked"), "true");
    }
}

Test(procedures, a_name_joins_the_owners_of_a_round_trip) {
    Log log = opened();
    pay(&log, "$T+9d", "B", "A", 100);
    certify(&log, 0, "$T+17d-1n");
    Run run = audit(BOOKS);
    EXPECT_TEXT(text_at(run.json, "round_trips_checked"), "false");
    EXPECT_PART(text_at(run.json, "assumptions"), "the export does not cover");
    pay(&log, "$T+11d", "A", "C", 100);
    certify(&log, 0, "$T+12d");
    run = with_table("--register", "name,owner,ours\nLender,$B,no\nLender,$C,no\n");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(text_at(run.json, "round_trips"), quoted("'in_block':'3','out_block':'4'"));
}

Test(procedures, on_icp_the_register_joins_identifiers) {
    Log log = {.is_icp = true};
    log_add(&log, "ts:$T-9d,tx:{op:'mint',to:[B],amt:900}");
    log_add(&log, "ts:$T+9d,tx:{op:'xfer',from:[B],to:[A],amt:100,fee:0}");
    log_add(&log, "ts:$T+11d,tx:{op:'xfer',from:[A],to:[B,s1],amt:100,fee:0}");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+20d"});
    EXPECT_EXIT(audit(BOOKS), 0);
    EXPECT_EXIT(with_table("--register", "name,owner,subaccount,ours\nX,$B,,no\nY,$B,$s1,no\n"), 1);
}

Test(procedures, levels_and_allowances) {
    Log log = opened();
    pay(&log, "$T+1d", "A", "A,s1", 800);
    pay(&log, "$T+2d", "A,s1", "B", 500);
    pay(&log, "$T+5d", "C", "A", 7);
    log_add(&log, "ts:$T+6d,tx:{op:'approve',from:[A],spender:[B],amt:1,expires_at:$T+10d-1n}");
    log_add(&log, "ts:$T+6d,tx:{op:'approve',from:[A],spender:[C],amt:2,expires_at:$T+10d}");
    log_add(&log, "ts:$T+10d,tx:{op:'approve',from:[A],spender:[C],amt:0}");
    certify(&log, 0, "$T+20d");
    Run run = audit(BOOKS);
    EXPECT_TEXT(text_at(run.json, "totals.0.lowest"), "400");
    EXPECT_TEXT(text_at(run.json, "totals.0.average"), "503"); /* (2*900 + 3*400 + 5*407) / 10 */
    cr_expect_eq(node_at(run.json, "allowances")->count, 1);
    EXPECT_TEXT(text_at(run.json, "allowances.0.allowance"), "2");
    certify(&log, 2, "$T+20d");
    run = with_table("--opening", "account,balance\n$A,900\n");
    EXPECT_TEXT(text_at(run.json, "allowances_checked"), "false");
}

Test(procedures, screening_sees_spenders_and_memos) {
    Log log = opened();
    pay(&log, "$T-1n", "A", "D", 1);
    pay(&log, "$T", "B", "D", 1);
    log_add(&log, "ts:$T+1d,tx:{op:'approve',from:[B],spender:[E,s1],amt:9}");
    log_add(&log, "ts:$T+1d,tx:{op:'xfer',from:[B],to:[A],spender:[E,s1],amt:1}");
    log_add(&log, "ts:$T+1d,tx:{op:'approve',from:[A],spender:[F],amt:9}");
    log_add(&log, "ts:$T+2d,tx:{op:'burn',from:[A],spender:[F],amt:5,memo:#82008154" ADDRESS "}");
    pay(&log, "$T+10d", "A", "D", 1);
    certify(&log, 0, "$T+20d");
    EXPECT_EXIT(with_table("--counterparties", "# our list\n$D\n"), 0);
    EXPECT_EXIT(with_table("--counterparties", "$D\n# and $E\n"), 2);
    EXPECT_TEXT(text_at(with_table("--counterparties", "$E\n").json, "screening.0.block"), "6");
    Run run = with_table("--minting-account $F --counterparties", "name,owner\nX,0x" ADDRESS "\n");
    EXPECT_EXIT(run, 1);
    EXPECT_TEXT(text_at(run.json, "screening.0.block"), "8");
    run = with_table("--counterparties", "0x" ADDRESS "\n");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(text_at(run.json, "screened"), quoted("'skipped_addresses':1,'unreadable':1"));
    EXPECT_EXIT(with_table("--counterparties", "$D\n0x" ADDRESS "0\n"), 2);
    run = audit(BOOKS "--sample 2");
    cr_expect_eq(node_at(run.json, "sample")->count, 2);
    EXPECT_TEXT(text_at(run.json, "sampled_from"), "3");
}

/* From BIP 173 and BIP 350, and the address of Bitcoin's first block. */
Test(procedures, bitcoin_addresses_need_their_checksums) {
    const char *const valid[] = {"BC1QW508D6QEJXTDG4Y5R3ZARVARY0C5XW7KV8F3T4",
                                 "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa",
                                 "bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0",
                                 "3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy"};
    for (size_t i = 0; i < COUNT_OF(valid); i++) {
        cr_expect(is_address_on_other_chain(bytes_of_text(valid[i])), "%s", valid[i]);
        cr_expect_not(is_address_on_other_chain(
            bytes_of_text(TEXT("%.*s2", (int)strlen(valid[i]) - 1, valid[i]))));
    }
    cr_expect_not(is_address_on_other_chain(BYTES("")));
}

Test(procedures, liabilities) {
    const struct {
        const char *rows;
        int code;
    } cases[] = {{"x,T,4.5\nx,T,4.50\nTotal,,9\n", 0},
                 {"x,T,4.5\ny,T,4.51\n", 1},
                 {"x,T,1\ny,T,-0.01\n", 1},
                 {"x,T,1\ny,U,1\n", 1},
                 {"x,T,1\nTotal,,12\n", 1},
                 {"x,T,9 Cr\n", 0},
                 {"x,T,9.01 Cr\n", 1},
                 {"x,T,1 Dr\n", 1},
                 {"x,T,5\nTotal T,T,5\n", 0},
                 {"x,T,5\nTotal Energies,T,5\n", 1},
                 {"x,T,1\ny,T,\n", 2}};
    Log log = opened();
    certify(&log, 0, "$T+20d");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = with_table("--liabilities", TEXT("who,ledger,balance_tokens\n%s", cases[i].rows));
        EXPECT_EXIT(run, cases[i].code);
    }
    Run run = with_table("--liabilities", "a,T,99\nwho,ledger,balance_tokens\nx,T,1\n");
    EXPECT_TEXT(text_at(run.json, "unchecked_rows.0.line"), "1");
    EXPECT_EXIT(with_table("--liabilities", "ledger,who,balance\nT,x,1\n,y,\n"), 2);
    EXPECT_EXIT(with_table("--liabilities", "ledger,balance\nT,10 T\n"), 2);
    run = with_table("--liabilities", "ledger,balance_tokens,T\nT,1,99\n");
    EXPECT_PART(text_at(run.json, "unchecked_rows.0.reason"), "is not read");
}

Test(procedures, values_are_exact) {
    Log log = opened();
    certify(&log, 0, "$T+20d");
    Run run = with_table("--prices", "ledger;price;currency\nT;1.000,000000000000000000001;EUR\n"
                                     "t;0,1;USD\nU;n/a;USD\n");
    EXPECT_TEXT(text_at(run.json, "closing_values.0.value"), "9000.000000000000000000009");
    EXPECT_TEXT(text_at(run.json, "total_values.1.value"), "0.9");
    EXPECT_PART(with_table("--prices", "price,currency\n1,USD\n2,usd\n").err, "a second price");
    run = with_table("--set currency=CHF --prices",
                     "symbol,price\nT,2 CHF\nUSD-Coin on Ethereum,1\n");
    EXPECT_TEXT(text_at(run.json, "closing_values.0.value"), "18");
    EXPECT_PART(with_table("--prices", "price,currency\n-1,USD\n").err, "0 or more");
    EXPECT_PART(with_table("--prices", "Coin,price,currency\nU,1,USD\n").err, "ledger=Coin");
}

Test(procedures, an_earlier_export_must_verify_and_be_in_the_chain) {
    Log log = opened();
    Log other = opened();
    write_archive("old", &log, 0, (TipSpec){0});
    write_archive("forged", &log, 0, (TipSpec){.root_secret = 99, .undelegated = true});
    write_archive("elsewhere", &log, 0, (TipSpec){.canister = 'M'});
    pay(&other, "$T-1d", "B", "C", 2);
    write_archive("fork", &other, 0, (TipSpec){0});
    pay(&log, "$T-1d", "B", "C", 1);
    pay(&log, "$T-1h", "B", "C", 1);
    certify(&log, 0, "$T+20d");
    EXPECT_EXIT(audit(BOOKS "--earlier old --bundle b"), 0);
    EXPECT_EXIT(shell("cd b && $(grep '^    icrc3' README.txt) --format json | cmp - report.json"),
                0);
    const char *const cases[][2] = {
        {"forged", "null"}, {"elsewhere", "unrelated"}, {"fork", "diverges"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = audit(TEXT(BOOKS "--earlier old --earlier %s", cases[i][0]));
        EXPECT_EXIT(run, 1);
        EXPECT_TEXT(text_at(run.json, "earlier.1.relation"), cases[i][1]);
    }
    for (size_t from = 3; from <= 4; from++) {
        certify(&log, from, "$T+20d");
        Run run = with_table("--earlier old --opening", "account,balance\n$A,900\n");
        EXPECT_TEXT(text_at(run.json, "earlier.0.relation"), from == 3 ? "extends" : "disjoint");
    }
}
