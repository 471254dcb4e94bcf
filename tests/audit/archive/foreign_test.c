/* Files that are taken for an export, and what a verified archive leaves out. */
#include "tests/support/test_ledger.h"

#define ROSETTA "{'block_identifier':{'index':1,'hash':'00'},'transactions':[]}"

Test(foreign, replies_are_named) {
    const char *const cases[][3] = {
        {"{'result':{'blocks':[" ROSETTA "]},'idempotent':true}", "Rosetta's API", "db.sqlite"},
        {"{'block':" ROSETTA "}", "Rosetta's API", "icrc3-export"},
        {"{'transactions':[" ROSETTA "],'total_count':1}", "Rosetta's API", "icrc3-export"},
        {"{'total':1,'blocks':[{'block_height':'0','transfer_type':'mint'}]}", "dashboard",
         "query_encoded_blocks"},
        {"{'data':[],'total_transactions':0}", "dashboard", "icrc3_get_blocks"},
        {"(variant { Ok = record { balance = 1; transactions = vec { record { id = 0; transaction "
         "= record { operation = variant { Mint } } } } } })",
         "ICP index", "query_encoded_blocks"},
        {"{'Ok':{'balance':'0','transactions':[]}}", "index canister", "icrc3-export"},
        {hex(encode_value("[['TRANSACTION',[{update:{}}]]]").cbor), "signed call", "icrc3-export"},
        {hex(encode_value("{status:'replied',reply:{arg:#00}}").cbor), "body of a query",
         "reply.arg"},
        {hex(encode_value("{reject_code:3,reject_message:'no'}").cbor), "rejected", "icrc3-export"},
    };
    Log log = {0};
    log_fill(&log, 2);
    write_archive("a", &log, 0, (TipSpec){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_journal("a/reply", cases[i][0]);
        Run alone = audit("verify a/reply");
        EXPECT_EXIT(alone, 2);
        EXPECT_PART(alone.err, cases[i][1]);
        EXPECT_PART(alone.err, cases[i][2]);
        EXPECT_PART(audit("certificate a/reply --ledger $L").err, cases[i][1]);
        EXPECT_PART(text_at(audit("verify a").json, "ledgers.0.warnings.0.message"), cases[i][1]);
    }
}

Test(foreign, one_after_blocks_does_not_end_the_file_in_silence) {
    write_journal("dump", "{'id':'0','block':{'Map':[]}}\n{'transactions':[]}\n");
    Run run = shell("icrc3-audit verify dump --uncertified");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "get_transactions");
}

Test(foreign, the_advice_on_icp_names_a_method_that_is_read) {
    write_journal("reply", "{'chain_length':9,'first_block_index':9,'blocks':[],'archived_blocks':["
                           "{'start':0,'length':9,'callback':['$L','get_blocks']}]}");
    EXPECT_PART(shell("icrc3-audit verify reply").out, "by get_encoded_blocks with start = 0");
}

Test(foreign, real_replies) {
    const char *const cases[][2] = {{"query_block_range.json", "Rosetta's API"},
                                    {"dashboard-transactions.json", "dashboard"},
                                    {"get_account_transactions.candid.txt", "ICP index"},
                                    {"signed_transaction.hex", "signed call"},
                                    {"call-response.hex", "body of a call"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(
            shell("icrc3-audit verify %s", public_file(TEXT("replies/%s", cases[i][0]))).err,
            cases[i][1]);
    EXPECT_PART(shell("icrc3-audit certificate %s --ledger ryjl3-tyaaa-aaaaa-aaaba-cai",
                      public_file("replies/call-response.hex"))
                    .out,
                "replied: Err InsufficientFunds");
}

Test(foreign, the_headline_says_what_a_proof_does_not_cover) {
    Log log = {0};
    log_fill(&log, 4);
    write_archive("a", &log, 0, (TipSpec){0});
    EXPECT_PART(shell("icrc3-audit verify a --root-key root.der").out, "is verified.\n");
    EXPECT_PART(shell("icrc3-audit verify a --uncertified --format junit").out, "<skipped");
    write_archive("a", &log, 1, (TipSpec){0});
    write_tip("a/tip.cbor", log_tip(&log, 3, (TipSpec){0}));
    write_journal("a/notes", "hello");
    const char *const commands[] = {"verify a", "verify a --format junit", "pack a --out b"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        EXPECT_PART(shell("icrc3-audit %s --root-key root.der | tr -s ' \\n' ' '", commands[i]).out,
                    "first; the blocks above the tip; what was skipped.");
}

Test(foreign, a_settlement_log_that_is_not_there_is_not_verified) {
    write_archive("a", &(Log){0}, 0, (TipSpec){0});
    EXPECT_PART(audit("verify a --settlements log").err, "no such settlement log");
    write_journal("log", "");
    cr_expect_eq(audit("verify a --settlements log").code, 0);
}
