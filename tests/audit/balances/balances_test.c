/* Replaying a log. The expected sums are worked out by hand, or are a real ledger's answers. */
#include "tests/support/keep_case.h"
#include "tests/support/test_ledger.h"

#define AT(time, tx) "ts:" time ",tx:{" tx "}"
#define TX_OF(tx) AT("$T", tx)
#define MINT TX_OF("op:'mint',to:[A],amt:1000")
#define PAY(amount) TX_OF("op:'xfer',from:[A],to:[B],amt:" amount)
#define APPROVE(rest) "fee:10," TX_OF("op:'approve',from:[A],spender:[C],amt:" rest)
#define SPEND(time, amount) "fee:10," AT(time, "op:'xfer',from:[A],to:[B],spender:[C],amt:" amount)

typedef struct {
    const char *blocks[8];
    const char *options;
    const char *balances; /* each holder's letter and balance, then the supply */
    const char *findings; /* each one's kind and blocks */
    const char *shows[3][2];
} Replayed;

static Run replay(Replayed given) {
    Log log = {0};
    for (size_t i = 0; i < COUNT_OF(given.blocks) && given.blocks[i]; i++)
        log_add(&log, given.blocks[i]);
    write_archive("a", &log, 0, (TipSpec){0});
    const char *arguments =
        TEXT("balances a %s", given.options ? given.options : "--profile dfinity");
    Run run = audit(arguments);
    EXPECT_EXIT(run, given.findings != NULL);
    Buffer text = {0};
    for (const Node *row = node_at(run.json, "balances.0"); row; row = row->next) {
        Principal owner;
        MUST(principal_parse(node_field(row, "owner")->bytes, &owner, &test_error));
        buffer_printf(&text, "%c %s, ", owner.data[0], text_at(row, "balance"));
    }
    EXPECT_TEXT(TEXT("%s%s", arena_adopt(&test_arena, &text), text_at(run.json, "total_supply")),
                given.balances);
    for (const Node *finding = node_at(run.json, "findings.0"); finding; finding = finding->next)
        buffer_printf(&text, "%s %s", text_at(finding, "kind"), text_at(finding, "blocks"));
    EXPECT_TEXT(arena_adopt(&test_arena, &text), quoted(given.findings ? given.findings : ""));
    for (size_t i = 0; i < COUNT_OF(given.shows) && given.shows[i][0]; i++)
        EXPECT_PART(text_at(run.json, given.shows[i][0]), quoted(expand(given.shows[i][1])));
    const char *supply = strrchr(given.balances, ' ');
    keep_case(arguments, TEXT("{'verified':true,'findings':[],'total_supply':'%s'}",
                              supply ? supply + 1 : given.balances));
    return run;
}

#define REPLAY(suite, name, ...)                                                                   \
    Test(suite, name) {                                                                            \
        replay((Replayed){__VA_ARGS__});                                                           \
    }

REPLAY(fees, burned_without_a_collector, .blocks = {MINT, "fee:10," PAY("100"), PAY("100,fee:5")},
       .balances = "A 785, B 200, 985")
REPLAY(fees, field_case_13_collector_by_reference, .balances = "A 780, B 210, 990",
       .blocks = {MINT, "fee:10,fee_col:[F]," PAY("100"), "fee:10,fee_col_block:1," PAY("100"),
                  "fee:10," TX_OF("op:'xfer',from:[F],to:[B],amt:10")})
REPLAY(fees, motokos_spelling_and_no_fee_from_approvals,
       .blocks = {MINT, "fee:10,fee_collector:[F]," PAY("1"),
                  "fee_collector_block:1," APPROVE("5")},
       .balances = "A 979, B 1, F 10, 990")
REPLAY(fees, field_case_14_cycles_mint_and_burn, .options = "--profile cycles",
       .balances = "A 890, 890",
       .blocks = {"fee:0," TX_OF("op:'mint',to:[A],amt:1000,fee:10"),
                  "fee:10," TX_OF("op:'burn',from:[A],amt:100")})
REPLAY(fees, field_case_15_icrc107_collects_every_fee, .balances = "A 976, B 1, F 13, 990",
       .blocks = {"btype:'107feecol'," TX_OF("fee_collector:[F]"), "fee:3," MINT, APPROVE("5"),
                  "btype:'107feecol'," TX_OF(""), "fee:10,fee_col:[E]," PAY("1")})
REPLAY(fees, icrc122_and_blocks_without_effect, .balances = "A 600, 600",
       .shows = {{"complete", "true"}},
       .blocks = {"btype:'122mint'," TX_OF("to:[A],amt:1000"),
                  "btype:'122burn'," TX_OF("from:[A],amt:400"), "btype:'124pause'," TX_OF(""),
                  "btype:'7xfer'," TX_OF("tid:1")})
#define FEELESS TX_OF("op:'approve',from:[A],spender:[C],amt:5")
REPLAY(fees, old_approvals_are_one_warning, .blocks = {MINT, "fee:10," PAY("1"), FEELESS, FEELESS},
       .balances = "A 969, B 1, 970",
       .shows = {{"warnings.0.message", "no fee: 2, from block 2"}, {"warnings.1", "(none)"}})
REPLAY(fees, beyond_128_bits,
       .balances =
           "A 510423550381407695195061911147652317182, B "
           "170141183460469231731687303715884105727, 680564733841876926926749214863536422909",
       .blocks = {TX_OF("op:'mint',to:[A],amt:340282366920938463463374607431768211455"),
                  TX_OF("op:'mint',to:[A],amt:340282366920938463463374607431768211455"),
                  "fee:1," PAY("170141183460469231731687303715884105727")})

REPLAY(fees, a_pointer_finds_its_collector_after_a_change,
       .balances = "A 945, B 5, E 10, F 40, 1000",
       .blocks = {MINT, "fee:10,fee_col:[F]," PAY("1"), "fee:10,fee_col:[F]," PAY("1"),
                  "fee:10,fee_col:[E]," PAY("1"), "fee:10,fee_col_block:1," PAY("1"),
                  "fee:10,fee_col_block:2," PAY("1")})
REPLAY(fees, motokos_clean_up_ends_an_allowance, .balances = "A 990, 990",
       .options = "--profile motoko",
       .blocks = {MINT, APPROVE("5"), "memo:#01," TX_OF("op:'approve',from:[A],spender:[C]")},
       .shows = {{"allowances", "[]"}})
REPLAY(violations, blocks_whose_effect_cannot_be_read, .balances = "A 1000, 1000",
       .shows = {{"complete", "false"}},
       .blocks = {MINT, TX_OF("op:'burn',from:[A]"), TX_OF("op:'approve',from:[A],amt:1"),
                  TX_OF("amt:1"), "fee:2," TX_OF("op:'mint',to:[A],amt:1"),
                  "btype:'107feecol'," TX_OF("fee_collector:5")},
       .findings = "schema_violation ['1']schema_violation ['2']schema_violation "
                   "['3']schema_violation ['4']schema_violation ['5']")
REPLAY(violations, overdraft, .blocks = {MINT, "fee:10," PAY("991")},
       .balances = "A -1, B 991, 990", .findings = "overdraft ['1']")
REPLAY(violations, allowance_exceeded,
       .blocks = {MINT, APPROVE("110"), SPEND("$T", "100"), SPEND("$T", "0")},
       .balances = "A 870, B 100, 970", .findings = "allowance_exceeded ['3']")
REPLAY(violations, allowance_expired,
       .blocks = {MINT, APPROVE("110,expires_at:$T+1h"), SPEND("$T+1h", "1")},
       .balances = "A 979, B 1, 980", .findings = "allowance_exceeded ['2']")
REPLAY(violations, executed_twice,
       .blocks = {MINT, PAY("1,ts:$T"), PAY("1,ts:$T,memo:#"),
                  TX_OF("ts:$T,amt:1,to:[B],from:[A],op:'xfer'"), PAY("1"), PAY("1")},
       .balances = "A 995, B 5, 1000", .findings = "executed_twice ['1','3']")
REPLAY(violations, stamps_outside_the_window,
       .blocks = {MINT, PAY("1,ts:$T-24h-2m"), PAY("1,ts:$T-24h-2m-1n"), PAY("1,ts:$T+2m+1n")},
       .balances = "A 997, B 3, 1000",
       .findings = "stamp_outside_window ['2']stamp_outside_window ['3']")
REPLAY(violations, broken_schema,
       .blocks = {MINT, TX_OF("op:'xfer',from:[A],amt:1"), "fee_col_block:0," PAY("1"),
                  PAY("1,memo:5")},
       .balances = "A 999, B 1, 1000",
       .findings = "schema_violation ['1']schema_violation ['2']schema_violation ['3']",
       .shows = {{"complete", "false"}})
REPLAY(violations, unknown_effect, .blocks = {MINT, "btype:'999rebase'," TX_OF("")},
       .balances = "A 1000, 1000", .findings = "unknown_effect ['1']",
       .shows = {{"complete", "false"}, {"findings.0.message", "999rebase"}})

REPLAY(violations, minting_account_funded, .blocks = {MINT, PAY("5")},
       .options = "--minting-account $B", .balances = "A 995, B 5, 1000",
       .findings = "minting_account_funded []")

#define DAYS                                                                                       \
    { MINT, APPROVE("500,expires_at:$T+30h"), SPEND("$T+1h", "100"), SPEND("$T+2h", "200") }
REPLAY(period, at_a_block, .blocks = DAYS, .options = "--at-block 2",
       .balances = "A 880, B 100, 980",
       .shows = {{"allowances", "'spender':'$C','allowance':'390','expires_at':'$T+30h'"}})
REPLAY(period, at_the_certificate_an_allowance_has_expired, .blocks = DAYS,
       .balances = "A 670, B 300, 970", .shows = {{"allowances", "[]"}})
REPLAY(period, a_statement, .blocks = DAYS, .options = "--account $A --since $T+1h --at $T+2h-1n",
       .balances = "A 880, 980",
       .shows = {{"statement", "'opening_balance':'990','movements':[{'block':'2','time':'$T+1h','"
                               "kind':'transfer','amount':'-100','fee':'10','balance':'880','"
                               "counterparty':'$B'}],'closing_balance':'880'"}})

Test(period, says_what_is_missing) {
    Log log = {0};
    log_fill(&log, 4);
    write_archive("q1", &log, 0, (TipSpec){.time = "$T"});
    log_fill(&log, 4);
    write_archive("q2", &log, 4, (TipSpec){0});
    EXPECT_TEXT(text_at(audit("balances q2 q1").json, "total_supply"), "8000028");
    const char *const cases[][2] = {{"q2", "blocks 0 to 3 are missing"},
                                    {"q1 --at $T+1n", "past the certificate's"},
                                    {"q1 --at-block 4", "block 4 is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = audit(TEXT("balances %s", cases[i][0]));
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, cases[i][1]);
    }
    write_file("q1/blocks.cbor", log_records(&log, 0, 3, 0));
    Run broken = audit("balances q1 q2");
    EXPECT_EXIT(broken, 3);
    EXPECT_TEXT(text_at(broken.json, "balances"), "(none)");
}

Test(expect, json_and_tables) {
    replay((Replayed){.blocks = {MINT, TX_OF("op:'mint',to:[B,s1],amt:2500")},
                      .balances = "A 1000, B 2500, 3500"});
    const char *const cases[][2] = {
        {"{'note':1,'total_supply':3500,'balances':[{'owner':'$B','subaccount':'$s1','balance':'"
         "2500'},{'account':'$C','balance':0}]}",
         "[]"},
        {"{'balances':{'$A':'999'}}",
         "[{'of':'balance','account':'$A','expected':'999','actual':'1000'}]"},
        {"{'balances':[{'owner':'$A','balance':-1000}]}",
         "[{'of':'balance','account':'$A','expected':'-1000','actual':'1000'}]"},
        {"account,balance\n$A,1000\nTotal,1001", "[{'ledger':'$L','of':'balance','kind':'total','"
                                                 "line':3,'expected':'1001','actual':'1000'}]"},
        {"{'balances':[{'symbol':'U','owner':'$A','balance':1000}]}", "[]"},
        {"ledger,account,balance\n$L,$A,1000\nU,$A,1", "[]"},
        {"Books\nOwner,Subaccount,Balance,Note\n$A,,'1,000'\n$B,$s1,2500,x\nTotal supply,,3501",
         "[{'of':'total_supply','expected':'3501','actual':'3500'}]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_journal("claims", cases[i][0]);
        Run run = audit("balances a --expect claims");
        EXPECT_EXIT(run, i > 0);
        EXPECT_TEXT(text_at(run.json, "differences"), quoted(expand(cases[i][1])));
    }
    write_journal("claims", "{'balance_sheet':[]}");
    EXPECT_PART(audit("balances a --expect claims").err, "claims nothing");
}

Test(expect, exposes_the_motoko_builds_unrecorded_fees) {
    write_json("claims", node_at(read_json(CORPORA "/motoko/truth.json"), "exports.final"));
    Run run = shell("icrc3-audit balances $C/motoko/final --profile motoko --expect claims "
                    "--root-key $C/test-root-key.der");
    EXPECT_EXIT(run, 1);
    EXPECT_PART(run.out, "the claimed balances differ");
}
