/* The known ledgers. Nobody can sign for mainnet, so most of these run icrc3-gullible. */
#include "audit/proof/known_ledgers.h"
#include "tests/support/test_ledger.h"

#define CKBTC "mxzaz-hqaaa-aaaar-qaada-cai"
#define OTHER "mc6ru-gyaaa-aaaar-qaaaq-cai"

static void write_ledger(const char *folder, const char *id, const char *info) {
    Log log = {0};
    log_fill(&log, 3);
    write_archive(folder, &log, 0, (TipSpec){.canister_id = id, .undelegated = true});
    write_journal(TEXT("%s/ledger.json", folder), TEXT("{'canister':'%s'%s}", id, info));
}

static Run on_mainnet(const char *arguments) {
    return shell("icrc3-gullible %s --format json", expand(arguments));
}

static Run reconcile_on(const char *archives, const char *ledger) {
    write_journal("j", TEXT("{'id':'a','ledger':'%s','caller':'$A','method':'icrc1_transfer',"
                            "'arg':{" ARG "}}",
                            ledger));
    return on_mainnet(TEXT("reconcile %s --journal j", archives));
}

Test(known_ledgers, each_is_found_by_its_symbol_and_its_id) {
    const RootKey mainnet = {.is_mainnet = true};
    const char *const symbols[] = {"icp",    "CKBTC",  "ckETH",  "ckusdc",
                                   "ckUSDT", "Cycles", "tcycles"};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        Principal id;
        MUST(ledger_name_parse(&mainnet, bytes_of_text(symbols[i]), &id, &test_error));
        const KnownLedger *known = known_ledger_with_id(&mainnet, &id);
        MUST(known == known_ledger_with_symbol(&mainnet, bytes_of_text(symbols[i])) && known);
        AccountField minter = known_ledger_minting_account(known);
        cr_expect_eq(principal_is_canister(&minter.value.owner), i < 5);
        cr_expect_null(known_ledger_with_id(&(RootKey){0}, &id));
        EXPECT_FAILURE(
            ledger_name_parse(&(RootKey){0}, bytes_of_text(symbols[i]), &id, &test_error),
            "another network's");
    }
    EXPECT_FAILURE(ledger_name_parse(&mainnet, BYTES("BTC"), &(Principal){0}, &test_error),
                   "ckBTC");
}

Test(known_ledgers, need_no_option_and_no_ledger_json) {
    write_ledger("a", CKBTC, "");
    Run run = reconcile_on("a", "ckbtc");
    EXPECT_TEXT(verdicts(run), "absent resend 8");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.known_as"), "ckBTC");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.warnings"), "[]");
    EXPECT_PART(text_at(run.json, "assumptions"), "mqygn-kiaaa-aaaar-qaadq-cai, as DFINITY's");
    EXPECT_PART(shell("icrc3-gullible balances a --ledger ckBTC").out, "0.03000003 ckBTC");
    EXPECT_EXIT(on_mainnet("verify a --ledger ckETH"), 3);
    EXPECT_EXIT(on_mainnet("diff a a --strict --allow nothing_new"), 0);
    EXPECT_PART(text_at(reconcile_on("a", "ckETH").json, "intents.0.reason"),
                "ss2fx-dyaaa-aaaar-qacoq-cai");
    write_journal("s", "{'format':2,'ledgers':{'ckBTC':{'window':'1h'}}}");
    run = on_mainnet("verify a --settings s");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.profile"), "dfinity");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.window"), "3600000000000");
    write_journal("s", "{'format':2,'ledgers':{'ckBTC':{},'" CKBTC "':{}}}");
    EXPECT_PART(on_mainnet("verify a --settings s").err, "has an entry already");
}

Test(known_ledgers, apply_only_where_mainnet_certifies_the_id) {
    write_ledger("a", CKBTC, ",'decimals':6");
    EXPECT_PART(on_mainnet("verify a").err, "it says 6, but " CKBTC " is mainnet's ckBTC");
    const Run others[] = {audit("verify a"), on_mainnet("verify a --uncertified"),
                          shell("icrc3-audit verify a --format json")};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        EXPECT_TEXT(text_at(others[i].json, "ledgers.0.profile"), "generic");
    write_tip("a/tip.cbor", (TipSpec){.canister_id = OTHER, .undelegated = true});
    EXPECT_TEXT(text_at(on_mainnet("verify a").json, "ledgers.0.profile"), "generic");
}

Test(known_ledgers, what_is_said_otherwise_is_followed_with_a_warning) {
    write_ledger("a", CKBTC, ",'symbol':'BTC','minting_account':'$E'");
    Run run = on_mainnet("verify a --profile motoko");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(text_at(run.json, "ledgers.0.warnings.0.message"), "the symbol BTC");
    EXPECT_PART(text_at(run.json, "ledgers.0.warnings.1.message"), expand("$E, which is followed"));
    EXPECT_PART(text_at(run.json, "ledgers.0.warnings.2.message"), "gives motoko");
    EXPECT_TEXT(verdicts(reconcile_on("a", "BTC")), "absent resend 8");
    EXPECT_TEXT(verdicts(reconcile_on("a", "ckBTC")), "absent resend 8");
}

Test(known_ledgers, a_payment_is_never_looked_for_on_a_namesake) {
    write_ledger("fake", OTHER, ",'symbol':'ckBTC'");
    Run run = reconcile_on("fake --profile dfinity", "ckBTC");
    EXPECT_PART(text_at(run.json, "intents.0.reason"), "no archive of its ledger, " CKBTC);
    cr_expect_null(strstr(verdicts(run), "resend"));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.warnings.0.kind"), "unlike_known_ledger");
}

Test(known_ledgers, the_minting_account_of_icp_is_the_same_in_either_spelling) {
    Log log = {.is_icp = true};
    log_fill(&log, 3);
    write_archive("a", &log, 0,
                  (TipSpec){.canister_id = "ryjl3-tyaaa-aaaaa-aaaba-cai", .undelegated = true});
    Run run = on_mainnet("verify a --minting-account "
                         "082ecf2e3f647ac600f43f38a68342fba5b8e68b085f02592b77f39808a8d2b5");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.known_as"), "ICP");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.warnings"), "[]");
}

Test(published, a_real_tip_of_ckbtc_is_known) {
    Bytes certificate = read_file(public_file("certificates/ckbtc-tip-4683245.cbor"));
    Bytes tree = read_file(public_file("certificates/ckbtc-tip-4683245.hash_tree.cbor"));
    write_file(
        "a/tip.cbor",
        encode_value(TEXT("{certificate:#%s,hash_tree:#%s}", hex(certificate), hex(tree))).cbor);
    Run run = shell("icrc3-audit verify a --ledger ckBTC --format json");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.profile"), "dfinity");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), "tip_missing");
}
