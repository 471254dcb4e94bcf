/* --register, on the recorded company's year. */
#include "tests/support/scenario.h"

#define TREASURY "2inah-e6en7-soxkt-sbqth-iqnxj-bpspb-3jquj-4elx4-sajyq-ji53h-4ae"
#define PAYROLL TREASURY "-gdydtui.15e51270dfdd3b30a587ec1de3e2a61b3017959880e37b4a4f3a18501db2710a"
#define LANDLORD "krmbc-5dhiy-l6lk3-tt7jr-wurfa-kdjdy-ab5ep-bxte2-brfqg-zdpgs-bae"
#define KEY " --root-key $C/test-root-key.der"
#define YEAR KEY " --since 2025-01-01 --before 2026-01-01 --time-zone America/New_York"
#define BOOKS "books $C/client/ckusdc --profile dfinity" YEAR
#define NAMES " --register $C/client/register.csv"
#define CLOSING "2087503300000" /* as the ledger answered */

static Run json_of(const char *arguments) {
    return shell("icrc3-audit %s --format json", arguments);
}

static Run with_register(const char *rows) {
    shell("printf '%%s' '%s' > r", rows);
    return json_of(BOOKS " --register r");
}

Test(names, its_own_accounts_are_the_company) {
    Run run = json_of(BOOKS NAMES);
    EXPECT_TEXT(text_at(run.json, "totals.0.closing"), CLOSING);
    EXPECT_PART(run.out, "\"account_name\": \"Customer pool\"");
    EXPECT_PART(text_at(run.json, "assumptions"), "calls ours: 4 of its 20 names");
}

Test(names, options_narrow_it_or_add_to_it) {
    EXPECT_TEXT(text_at(json_of(BOOKS NAMES " --account ' treasury'").json, "totals.0.closing"),
                "414698250000");
    Run more = json_of(BOOKS NAMES " --account Landlord");
    EXPECT_PART(more.out, "\"account_name\": \"Payroll\"");
    EXPECT_PART(more.out, "\"account_name\": \"Landlord\"");
}

Test(names, every_format_shows_them) {
    static const char *const shown[][2] = {{"text", "Landlord (" LANDLORD ")"},
                                           {"html", ">Landlord</b> <code>" LANDLORD},
                                           {"csv", ",to_name"},
                                           {"csv", ",Landlord"},
                                           {"json", "\"to_name\": \"Landlord\""}};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        EXPECT_PART(shell("icrc3-audit find $C/client/ckusdc --payee LANDLORD" KEY NAMES
                          " --format %s",
                          shown[i][0])
                        .out,
                    shown[i][1]);
}

Test(names, an_identifier_has_its_accounts_name) {
    EXPECT_PART(json_of("find $C/client/icp --payer Payroll" KEY NAMES).out,
                "\"from_name\": \"Payroll\"");
}

Test(names, a_journal_may_use_them) {
    play((Scenario){.blocks = {ORIGINAL}, .verdicts = FOUND});
    write_journal("r", "Name;Account\nWir;$A\nM\xc3\xbcller AG;$B\nTwo;$C\nTwo;$L\n");
    write_journal("t", "id,ledger,caller,method,to,amount,created_at_time\n"
                       "a,$L,wir,icrc1_transfer,M\xc3\x9cLLER  AG,500,$T\n"
                       "b,$L,Wir,icrc1_transfer,Two,7,$T\n"
                       "c,$L,Wir,icrc1_transfer,Nobody,9,$T\n");
    Run run = audit("reconcile a --journal t --register r --profile dfinity");
    EXPECT_TEXT(verdicts(run), FOUND "; unreadable ask 1; unreadable ask 1");
    EXPECT_PART(text_at(run.json, "intents.1.reason"), "has 2 addresses for");
}

Test(names, what_is_ambiguous_is_refused) {
    static const char *const cases[][2] = {
        {"name,account\nA," TREASURY "\nB," TREASURY, "already has the name \"A\""},
        {"name,account,ours\nA," TREASURY ",yes\na," LANDLORD ",no", "use two names"},
        {"name,account,ours\nA," TREASURY ",maybe", "line 2, column C: ours: expected yes or no"},
        {"name,owner,account,ours\nA," TREASURY ",,\nB,," PAYROLL ",no", "its owner \"A\" is"},
        {"name,account\n," TREASURY, "expected a name"},
        {"name,account,ours\nA," TREASURY ",no", "in which some are ours"},
        {TREASURY "\nname,account\nA," LANDLORD, "seems to hold an account"},
        {"label,address\nA," TREASURY, "--column name=HEADER"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_PART(with_register(cases[i][0]).err, cases[i][1]);
}

Test(names, a_column_that_may_say_whose_is_named) {
    Run run = with_register("name,account,type\nA," TREASURY ",own\nB," LANDLORD ",supplier");
    EXPECT_PART(text_at(run.json, "assumptions"), "since it has no column ours");
    EXPECT_PART(text_at(run.json, "assumptions"), "\"type\" of r was not read");
}

Test(names, a_bundle_of_find_holds_its_lists) {
    shell("echo Landlord > listed");
    EXPECT_EXIT(json_of("find $C/client/ckusdc --counterparties listed --bundle b" KEY NAMES), 0);
    EXPECT_EXIT(shell("rm listed; cd b && $(grep icrc3-audit.find README.txt) | cmp - report.txt"),
                0);
}
