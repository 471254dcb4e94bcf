/* What tells one withdrawal from another. */
#include "tests/support/scenario.h"

#define TO_CANISTER(id, canister, stamp)                                                           \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'withdraw','arg':{'to':'" canister        \
    "','amount':300000000,'created_at_time':" stamp "}}\n"
#define BURN(memo, stamp)                                                                          \
    "ts:" stamp "+3s,tx:{op:'burn',from:[A],amt:300000000,memo:#" memo ",ts:" stamp "}"

SCENARIO(withdrawals, to_two_canisters_are_two, .options = "--profile cycles",
         .blocks = {BURN("814104", "$T")},
         .journal = TO_CANISTER("a", "2vxsx-fae", "$T") TO_CANISTER("b", "aaaaa-aa", "$T+1h"),
         .verdicts = FOUND "; " ABSENT, .findings = "")
SCENARIO(withdrawals, to_two_canisters_are_no_double_payment, .options = "--profile cycles",
         .blocks = {BURN("814104", "$T"), BURN("8140", "$T+1h")},
         .journal = TO_CANISTER("a", "2vxsx-fae", "$T") TO_CANISTER("b", "aaaaa-aa", "$T+1h"),
         .verdicts = FOUND "; " FOUND, .findings = "")
SCENARIO(withdrawals, a_burn_for_another_canister_may_be_the_entry_gone_wrong,
         .options = "--profile cycles", .blocks = {BURN("814104", "$T")},
         .journal = TO_CANISTER("b", "aaaaa-aa", "$T+1h"), .verdicts = "absent ask 8")

#define BY_MINTER .options = "--profile dfinity --minting-account $C --send-lifetime 10m"
#define TO_ADDRESS(id, address, send)                                                              \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'retrieve_btc_with_approval','arg':{"     \
    "'address':'" address "','amount':500},'sends':[{" send "}]}\n"
#define PAID_TO_BC1Q TO_ADDRESS("a", "bc1q", "'sent_at':$T,'outcome':'Ok','block':3")
#define BURN_FOR_BC1Q BLOCK("op:'burn',from:[A],spender:[C],amt:500,memo:#8200836462633171f6f6")

SCENARIO(withdrawals, to_two_addresses_are_two, BY_MINTER, .blocks = {BURN_FOR_BC1Q},
         .journal = PAID_TO_BC1Q TO_ADDRESS("b", "bc1p", "'sent_at':$T+1h"),
         .verdicts = FOUND "; absent resend 9", .findings = "")
SCENARIO(withdrawals, an_address_in_capitals_is_the_same, BY_MINTER, .blocks = {BURN_FOR_BC1Q},
         .journal = PAID_TO_BC1Q TO_ADDRESS("b", "BC1Q", "'sent_at':$T+1h"),
         .verdicts = FOUND "; absent ask 9", .findings = "possible_retry b a 3")

Test(withdrawals, reports_say_where_a_burn_went) {
    play((Scenario){.options = "--profile cycles",
                    .blocks = {BURN("814104", "$T")},
                    .journal = TO_CANISTER("b", "aaaaa-aa", "$T+1h"),
                    .verdicts = "absent ask 8"});
    Run run = audit("balances a --profile cycles --account $A");
    const Node *movements = node_at(run.json, "statement.movements");
    EXPECT_TEXT(text_at(node_item(movements, movements->count - 1), "memo_decoded.canister"),
                "2vxsx-fae");
    run = shell(
        "icrc3-audit balances a --root-key root.der --profile cycles --account %s --format csv",
        expand("$A"));
    EXPECT_PART(run.out, "withdrawal, canister 2vxsx-fae");
    run = shell("icrc3-audit reconcile a --root-key root.der --profile cycles --journal j --format "
                "decisions");
    EXPECT_PART(run.out, "withdrawal, canister 2vxsx-fae");
    EXPECT_PART(run.out, "withdrawal, canister aaaaa-aa");
}
