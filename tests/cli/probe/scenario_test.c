#include "cli/probe/scenario.h"
#include "decoders/json/json.h"
#include "tests/support/harness.h"

static Scenario scenario;

static bool reads(const char *step) {
    Node *document = NULL;
    MUST(json_parse(bytes_of_text(quoted(TEXT("{'format':1,'steps':[%s]}", step))), &test_arena,
                    &document, &test_error));
    return scenario_read(document, "test", &scenario, &test_error);
}

static bool reads_transfer(const char *argument, const char *rest) {
    return reads(TEXT("{'by':'a','method':'icrc1_transfer','arg':{%s},%s}", argument, rest));
}

static bool reads_amount(const char *amount) {
    return reads_transfer(TEXT("'to':'b','amount':%s", amount), "'answer':'Ok'");
}

Test(probe_scenario, amounts_count_in_fees_and_base_units) {
    static const char *const amounts[][2] = {
        {"7", "7"}, {"'fee'", "100"}, {"' 2fees+1_000 '", "1200"}, {"'3 fee - 1 - fee'", "199"}};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        MUST(reads_amount(amounts[i][0]));
        EXPECT_TEXT(
            signed_text(quantity_value(scenario.steps.items[0].amount, nat_of(100)), &test_arena),
            amounts[i][1]);
    }
    static const char *const faulty[] = {
        "1.5", "'1,000'", "''", "'fee +'", "'2 * fee'", "1e3", "'9223372036854775808'"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++)
        EXPECT_FAILURE(reads_amount(faulty[i]), "step 1: arg: amount: ");
    EXPECT_FAILURE(reads_amount("-1"), "it is negative");
}

Test(probe_scenario, what_would_go_unchecked_is_refused) {
    const char *plain = "'to':'b','amount':1";
    EXPECT_FAILURE(reads(""), "there is no call");
    EXPECT_FAILURE(reads_transfer(plain, "'about':'x'"), "answer");
    EXPECT_FAILURE(reads_transfer(plain, "'answer':[]"), "answer");
    EXPECT_FAILURE(reads_transfer(plain, "'answer':'ok'"), "is not Ok, refused");
    EXPECT_FAILURE(reads_transfer(plain, "'answer':'Ok','balance':{}"), "balance");
    EXPECT_FAILURE(reads_transfer(plain, "'answer':'Ok','balances':{'a':1,'a':2}"), "balances");
    EXPECT_FAILURE(reads_transfer(plain, "'answer':'Ok','allowances':{'a':1}"), "alice to bob");
    EXPECT_FAILURE(reads_transfer("'amount':1", "'answer':'Ok'"), "to is missing");
    EXPECT_FAILURE(reads_transfer("'to':'b','amount':1,'expires_at':'now'", "'answer':'Ok'"),
                   "expires_at");
    EXPECT_FAILURE(reads_transfer("'to':'2vxsx-fae','amount':1", "'answer':'Ok'"), "no role's");
    EXPECT_FAILURE(reads("{'by':'minter','method':'icrc1_transfer'}"), "no key of the minter");
    EXPECT_FAILURE(reads("{'wait_until':'now + 1h'}"), "now + 5m");
}
