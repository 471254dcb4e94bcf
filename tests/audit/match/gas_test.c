/* A withdrawal of a token burns gas on one ledger, and then the token on another. */
#include "tests/support/scenario.h"

#define ADDRESS "dd2851cdd40ae6536831558dd46db62fac7a844d"
#define TOKEN "$M"
#define WITHDRAWAL(id, ledger, method, amount, send)                                               \
    "{'id':'" id "','key':'" id "','ledger':'" ledger "','caller':'$A','method':'" method          \
    "','arg':{"                                                                                    \
    "'recipient':'0x" ADDRESS "','amount':" amount "},'sends':[{" send "}]}\n"
#define OF_TOKEN(id, send) WITHDRAWAL(id, TOKEN, "withdraw_erc20", "500", send)
#define TIMED_OUT OF_TOKEN("a", "'sent_at':$T")
#define BURN(at, owner, amount, memo)                                                              \
    "ts:" at ",tx:{op:'burn',from:[" owner "],spender:[C],amt:" amount ",memo:#" memo "}"
/* [1, ["X", amount, address]], and [2, [the gas's block, address]] */
#define GAS_FOR(at, owner, amount) BURN(at, owner, "77", "820183615819" amount "54" ADDRESS)
#define GAS(at) GAS_FOR(at, "A", "01f4")
#define TOKEN_BURN(at, gas) BURN(at, "A", "500", "820282" gas "54" ADDRESS)
#define REFUND_OF(gas) "ts:$T+1h,tx:{op:'mint',to:[A],amt:70,memo:#820281" gas "}"

#define OPTIONS "--journal j --profile dfinity --minting-account $C --send-lifetime 10m"

static void write_ledger(const char *folder, const char *const *blocks, TipSpec tip) {
    Log log = {0};
    log_fill(&log, 3);
    for (; *blocks; blocks++)
        log_add(&log, *blocks);
    write_archive(folder, &log, 0, tip);
}

#define BLOCKS(...) ((const char *[]){__VA_ARGS__, NULL})

static Run reconciled(const char *const *of_gas, const char *const *of_token, const char *journal) {
    write_ledger("gas", of_gas, (TipSpec){0});
    write_ledger("token", of_token, (TipSpec){.canister = 'M'});
    write_journal("j", journal);
    return audit("reconcile gas token " OPTIONS " --complete");
}

#define EXPECT_ACTION(run, action) EXPECT_TEXT(text_at((run).json, "intents.0.action"), action)

Test(gas, without_its_token_burn_takes_a_person) {
    Run run = reconciled(BLOCKS(GAS("$T+3s")), BLOCKS(NULL), TIMED_OUT);
    EXPECT_ACTION(run, "ask");
    EXPECT_PART(text_at(run.json, "intents.0.advice"), "burned gas");
    audit("settle --archive gas --archive token " OPTIONS
          " --settlements s --intent a --outcome failed --reason asked --by me");
    EXPECT_ACTION(audit("reconcile gas token " OPTIONS " --settlements s"), "resend");
}

Test(gas, is_not_cleared_by_a_recorded_proof) {
    reconciled(BLOCKS(GAS("$T+3s")), BLOCKS(NULL), TIMED_OUT);
    audit("reconcile gas token " OPTIONS " --settlements s --record");
    EXPECT_ACTION(audit("reconcile gas token " OPTIONS " --settlements s"), "ask");
}

Test(gas, that_came_back_holds_nothing_up) {
    Run run = reconciled(BLOCKS(GAS("$T+3s"), REFUND_OF("03")), BLOCKS(NULL), TIMED_OUT);
    EXPECT_ACTION(run, "resend");
}

Test(gas, the_refund_of_another_burn_is_not_its_own) {
    Run run = reconciled(BLOCKS(GAS("$T+3s"), REFUND_OF("02")), BLOCKS(NULL), TIMED_OUT);
    EXPECT_ACTION(run, "ask");
}

Test(gas, of_other_withdrawals_holds_nothing_up) {
    Run run = reconciled(
        BLOCKS(GAS("$T-1h"), GAS_FOR("$T+3s", "B", "01f4"), GAS_FOR("$T+3s", "A", "01f5")),
        BLOCKS(NULL), TIMED_OUT);
    EXPECT_ACTION(run, "resend");
}

Test(gas, that_an_equal_withdrawal_used_holds_nothing_up) {
    const char *journal = TIMED_OUT OF_TOKEN("b", "'sent_at':$T+1h,'outcome':'Ok','block':3");
    Run run = reconciled(BLOCKS(GAS("$T+1h")), BLOCKS(TOKEN_BURN("$T+1h+3s", "03")), journal);
    EXPECT_ACTION(run, "resend");
    run = reconciled(BLOCKS(GAS("$T+3s"), GAS("$T+1h")), BLOCKS(TOKEN_BURN("$T+1h+3s", "04")),
                     journal);
    EXPECT_ACTION(run, "ask");
}

Test(gas, of_a_journaled_call_is_explained) {
    Run run = reconciled(BLOCKS(GAS("$T+3s")), BLOCKS(TOKEN_BURN("$T+6s", "03")),
                         WITHDRAWAL("a", "$L", "withdraw_eth", "9000", "'sent_at':$T")
                             OF_TOKEN("b", "'sent_at':$T,'outcome':'Ok','block':3"));
    EXPECT_ACTION(run, "resend");
    cr_expect_eq(node_at(run.json, "findings")->count, 0);
}
