/* Withdrawals and top-ups, and what undoes them. The memos are written out by hand. */
#include "tests/support/scenario.h"

#define MARK(byte) "#" EIGHT(byte byte byte byte)
#define EIGHT(text) text text text text text text text text
#define ENTRY(id, method, fields, rest)                                                            \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'" method "','arg':{" fields "}" rest "}" \
    "\n"
#define ANSWER(outcome, block, at)                                                                 \
    ",'sends':[{'outcome':'" outcome "','block':" block ",'sent_at':" at ",'answered_at':" at      \
    "+5s}]"

#define CYCLES .options = "--profile cycles"
#define WITHDRAW(id, stamp, rest)                                                                  \
    ENTRY(id, "withdraw", "'to':'2vxsx-fae','amount':300000000,'created_at_time':" stamp, rest)
#define BURN(stamp)                                                                                \
    "ts:" stamp "+3s,tx:{op:'burn',from:[A],amt:300000000,memo:#814104,ts:" stamp "}"
#define BACK(at, amount, fee, byte)                                                                \
    "ts:" at ",tx:{op:'mint',to:[A],amt:" amount ",fee:" fee ",memo:" MARK(byte) "}"
#define REFUNDED(at) BACK(at, "200000000", "0", "ff")
#define CREATE ENTRY("a", "create_canister", "'amount':300000000,'created_at_time':$T", "")
#define CREATED(from) BLOCK("op:'burn',from:[" from "],amt:300000000,ts:$T,memo:" MARK("fe"))
#define DOUBTED "found ask 2"

SCENARIO(cycles, arrived, CYCLES, .blocks = {REFUNDED("$T"), BURN("$T")},
         .journal = WITHDRAW("a", "$T", ""), .verdicts = FOUND, .findings = "")
SCENARIO(cycles, came_back, CYCLES, .blocks = {BURN("$T"), REFUNDED("$T+1h")},
         .journal = WITHDRAW("a", "$T", ANSWER("Duplicate", "3", "$T")), .verdicts = DOUBTED,
         .findings = "reimbursed a 3 4")
SCENARIO(cycles, came_back_above_the_tip, CYCLES, .blocks = {BURN("$T"), REFUNDED("$T+1h")},
         .above_tip = 1, .journal = WITHDRAW("a", "$T", ""), .verdicts = DOUBTED)
SCENARIO(cycles, a_refund_long_after_ok_is_anothers, CYCLES,
         .blocks = {BURN("$T"), REFUNDED("$T+1h")},
         .journal = WITHDRAW("a", "$T", ANSWER("Ok", "3", "$T")), .verdicts = FOUND)
SCENARIO(cycles, a_refund_close_to_ok_counts, CYCLES, .blocks = {BURN("$T"), REFUNDED("$T+9s")},
         .journal = WITHDRAW("a", "$T", ANSWER("Ok", "3", "$T")), .verdicts = DOUBTED)
SCENARIO(cycles, a_deposit_is_no_refund, CYCLES,
         .blocks = {BURN("$T"), BACK("$T+9s", "200000000", "100000000", "ff")},
         .journal = WITHDRAW("a", "$T", ""), .verdicts = FOUND)
SCENARIO(cycles, the_answer_says_that_it_failed, CYCLES, .blocks = {BURN("$T")},
         .journal = WITHDRAW("a", "$T", ",'sends':[{'outcome':'FailedToWithdrawFrom'}]"),
         .verdicts = DOUBTED)
SCENARIO(cycles, a_refund_may_yet_come, CYCLES, .blocks = {BURN("$T+2d-1m")},
         .journal = WITHDRAW("a", "$T+2d-1m", ""), .verdicts = "found wait 2")
SCENARIO(cycles, no_refund_follows_ok, CYCLES, .blocks = {BURN("$T+2d-1m")},
         .journal = WITHDRAW("a", "$T+2d-1m", ANSWER("Ok", "3", "$T+2d-1m")), .verdicts = FOUND)
SCENARIO(cycles, a_later_attempt_delivers, CYCLES,
         .blocks = {BURN("$T"), REFUNDED("$T+9s"), BURN("$T+1h")},
         .journal = WITHDRAW("a", "$T", ",'key':'k'" ANSWER("Duplicate", "3", "$T"))
             WITHDRAW("b", "$T+1h", ",'key':'k'"),
         .verdicts = FOUND "; " FOUND, .findings = "reimbursed a 3 4 resolved")
SCENARIO(cycles, a_later_attempt_is_dropped, CYCLES, .blocks = {BURN("$T"), REFUNDED("$T+9s")},
         .journal = WITHDRAW("a", "$T", ",'key':'k'") WITHDRAW("b", "$T+1h", ",'key':'k'"),
         .verdicts = DOUBTED "; absent ask 8",
         .shows = {{"intents.1.advice", "may not have delivered"}})
SCENARIO(cycles, one_key_for_two_canisters, CYCLES, .blocks = {BURN("$T")},
         .journal = WITHDRAW("a", "$T", ",'key':'k'")
             ENTRY("b", "withdraw", "'to':'aaaaa-aa','amount':300000000,'created_at_time':$T+1h",
                   ",'key':'k'"),
         .verdicts = FOUND "; absent ask 8")
SCENARIO(cycles, the_memo_is_no_key, .options = "--profile cycles --unique-memos",
         .blocks = {BURN("$T")}, .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+1h", ""),
         .verdicts = FOUND "; absent ask 8")
SCENARIO(cycles, a_creation_came_back_in_part, CYCLES,
         .blocks = {CREATED("A"), BACK("$T+9s", "5", "0", "fd")}, .journal = CREATE,
         .verdicts = DOUBTED)
SCENARIO(cycles, more_came_back_than_a_creation_burned, CYCLES,
         .blocks = {CREATED("A"), BACK("$T+9s", "200000001", "0", "fd")}, .journal = CREATE,
         .verdicts = FOUND)
SCENARIO(cycles, a_strangers_creation, CYCLES,
         .blocks = {"ts:$T+1h,tx:{op:'burn',from:[C],amt:300000000,ts:$T+1h,memo:" MARK("fe") "}"},
         .journal = CREATE, .verdicts = ABSENT)

/* Under another profile the method is unmapped, as it was in earlier releases. */
Test(cycles, a_settlement_from_before_it_was_mapped_applies) {
    play((Scenario){.journal = WITHDRAW("a", "$T", ""), .verdicts = "unreadable ask 1"});
    EXPECT_EXIT(
        audit("settle --archive a --journal j --profile dfinity --settlements log --intent a "
              "--outcome succeeded --result 1 --reason seen"),
        0);
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j --profile cycles --settlements log")),
                "absent ask 8");
}

#define MINTER .options = "--profile dfinity --minting-account $F"
#define RETRIEVE(id, rest)                                                                         \
    ENTRY(id, "retrieve_btc_with_approval", "'address':'bc1','amount':500", rest)
#define RETRIEVED(at, rest)                                                                        \
    "ts:" at ",tx:{op:'burn',from:[A],spender:[F],amt:500,memo:#82008363626331" rest "}"
#define REIMBURSED(burn) "ts:$T+5h,tx:{op:'mint',to:[A],amt:490,memo:#820381" burn "}"
#define UNANSWERED ",'sends':[{'outcome':'timeout','sent_at':$T}]"

SCENARIO(minter, an_older_memo_has_a_fee, MINTER,
         .blocks = {RETRIEVED("$T+3s", "0a00"), REIMBURSED("02")},
         .journal = RETRIEVE("a", ANSWER("Ok", "3", "$T")), .verdicts = FOUND, .findings = "")
SCENARIO(minter, the_address_was_rejected, MINTER, .blocks = {RETRIEVED("$T+3s", "0a01")},
         .journal = RETRIEVE("a", ANSWER("Ok", "3", "$T")), .verdicts = "unreadable ask 5")
SCENARIO(minter, a_refund_names_its_burn, MINTER,
         .blocks = {RETRIEVED("$T+3s", "f6f6"), REIMBURSED("03")},
         .journal = RETRIEVE("a", ANSWER("Ok", "3", "$T")), .verdicts = DOUBTED,
         .findings = "reimbursed a 3 4")
SCENARIO(minter, equal_calls_share_a_refund,
         .options = "--profile dfinity --minting-account $F --complete --send-lifetime 10m",
         .blocks = {RETRIEVED("$T+3s", "f6f6"), RETRIEVED("$T+4s", "f6f6"), REIMBURSED("03")},
         .journal = RETRIEVE("a", UNANSWERED) RETRIEVE("b", UNANSWERED),
         .verdicts = DOUBTED "; " DOUBTED)
SCENARIO(minter, a_recent_burn_is_done, MINTER, .blocks = {RETRIEVED("$T+2d-1m", "f6f6")},
         .journal = RETRIEVE("a", ANSWER("paid", "3", "$T+2d-1m")), .verdicts = FOUND)
SCENARIO(minter, neither_an_error_nor_an_expiry_closes_it, MINTER,
         .journal = RETRIEVE("a", ",'sends':[{'outcome':'TemporarilyUnavailable','sent_at':$T,'"
                                  "answered_at':$T,'ingress_expiry':$T+4m}]"),
         .verdicts = "unreadable ask 10")
SCENARIO(minter, a_complete_journal_answers_for_its_burns,
         .options = "--profile dfinity --minting-account $F --complete",
         .blocks = {RETRIEVED("$T+3s", "f6f6"), RETRIEVED("$T+4s", "f6f6")},
         .journal = RETRIEVE("a", ANSWER("Ok", "3", "$T")), .verdicts = FOUND,
         .findings = "unjournaled 4")
SCENARIO(minter, is_not_known, .journal = RETRIEVE("a", ""), .verdicts = "unreadable ask 1",
         .shows = {{"intents.0.reason", "--minting-account"}})
SCENARIO(minter, another_tokens_ledger, MINTER,
         .journal = ENTRY(
             "a", "withdraw_erc20",
             "'ckerc20_ledger_id':'2vxsx-fae','amount':5,'recipient':'0x" EIGHT("12345") "'", ""),
         .verdicts = "unreadable ask 1", .shows = {{"intents.0.reason", "give that as its ledger"}})
SCENARIO(
    minter, from_a_table, MINTER, .blocks = {RETRIEVED("$T+3s", "f6f6")},
    .journal =
        "id,ledger,caller,method,to,amount,block\na,$L,$A,retrieve_btc_with_approval,bc1,500,3\n",
    .verdicts = FOUND)

#define TOP_UP(id, stamp)                                                                          \
    ENTRY(id, "transfer", "'to':'%s','amount':90000,'memo':1347768404,'created_at_time':" stamp,   \
          ",'key':'" id "'")
#define TOPPED(stamp)                                                                              \
    "ts:" stamp ",tx:{op:'xfer',from:[A],to:[B],amt:90000,number:1347768404,ts:" stamp "}"
#define NOTIFIED "ts:$T+2h,tx:{op:'burn',from:[B],amt:90000}"
#define RETURNED "ts:$T+2h,tx:{op:'xfer',from:[B],to:[A],amt:60000}"

static void play_top_ups(size_t count, Scenario scenario) {
    const char *payee = identifier_of("[B]");
    scenario.is_icp = true;
    scenario.journal = count == 1 ? TEXT(TOP_UP("a", "$T"), payee)
                                  : TEXT(TOP_UP("a", "$T") TOP_UP("b", "$T+1h"), payee, payee);
    play(scenario);
}

Test(top_up, notified) {
    play_top_ups(1, (Scenario){{TOPPED("$T"), NOTIFIED}, .verdicts = FOUND, .findings = ""});
}

Test(top_up, not_notified) {
    play_top_ups(1, (Scenario){{TOPPED("$T")}, .verdicts = FOUND, .findings = "not_notified a 3"});
}

Test(top_up, equal_ones_can_only_be_counted) {
    play_top_ups(2, (Scenario){{TOPPED("$T"), TOPPED("$T+1h"), NOTIFIED},
                               .verdicts = FOUND "; " FOUND,
                               .findings = "not_notified a b 3 4"});
}

Test(top_up, a_refund_counts_against_each_equal_one) {
    play_top_ups(2, (Scenario){{TOPPED("$T"), TOPPED("$T+1h"), NOTIFIED, RETURNED},
                               .verdicts = DOUBTED "; " DOUBTED,
                               .findings = "reimbursed a 3 6; reimbursed b 4 6"});
}

Test(top_up, to_an_identifier_that_spent_it) {
    play_top_ups(1, (Scenario){{TOPPED("$T"), "ts:$T+2h,tx:{op:'xfer',from:[B],to:[C],amt:60000}"},
                               .verdicts = FOUND,
                               .findings = ""});
}

Test(top_up, a_memo_in_the_wrong_byte_order_is_followed) {
    const char *journal =
        TEXT(ENTRY("a", "transfer",
                   "'to':'%s','amount':90000,'memo':1414550864,'created_at_time':$T", ""),
             identifier_of("[B]"));
    const char *paid = "ts:$T,tx:{op:'xfer',from:[A],to:[B],amt:90000,number:1414550864,ts:$T}";
    play((Scenario){{paid},
                    .is_icp = true,
                    .journal = journal,
                    .verdicts = FOUND,
                    .findings = "not_notified a 3"});
    play((Scenario){{paid, "ts:$T+2h,tx:{op:'xfer',from:[B],to:[A],amt:80000}"},
                    .is_icp = true,
                    .journal = journal,
                    .verdicts = DOUBTED});
}

#define COLUMNS_OF(more) "id,ledger,caller,method,amount,created_at_time," more "\n"
#define CREATION_ROW(cells) "a,$L,$A,create_canister,300000000,$T," cells "\n"
#define SAYS(name, more_options, columns, cells, expected)                                         \
    SCENARIO(failure, name, .options = "--profile cycles " more_options, .blocks = {CREATED("A")}, \
             .journal = COLUMNS_OF(columns) CREATION_ROW(cells), .verdicts = (expected))
#define CREATION_RECORD(result)                                                                    \
    "(vec{record{id=\"a\";ledger=\"$L\";caller=\"$A\";method=\"create_canister\";amount="          \
    "300000000;"                                                                                   \
    "created_at_time=$T;outcome=variant{Err=variant{" result "}}}})"

SAYS(an_unexplained_word, "", "outcome", "failed", DOUBTED)
SAYS(a_word_that_means_refused, "--means no=refused", "outcome", "no", DOUBTED)
SAYS(a_word_beside_a_block, "", "outcome,block", "failed,3", DOUBTED)
SAYS(an_ignored_error, "--means failed=unknown", "outcome,why", "failed,FailedToCreate", DOUBTED)
SAYS(an_ignored_status, "", "status", "error", DOUBTED)
SAYS(not_a_word_that_means_unknown, "--means failed=unknown", "outcome", "failed", FOUND)
SAYS(not_any_unexplained_word, "", "outcome", "transferred", FOUND)
SAYS(not_a_timeout, "", "outcome", "timeout error", FOUND)
SAYS(not_the_ledgers_refusal_of_a_resend, "", "outcome", "GenericError", FOUND)
SAYS(not_an_error_before_ok, "", "outcome,last_error", "Ok,FailedToCreate", FOUND)
SCENARIO(failure, a_hashed_tag_in_a_payload, .options = "--profile cycles --means Err=unknown",
         .blocks = {CREATED("A")}, .journal = CREATION_RECORD("3_210_455_508"), .verdicts = DOUBTED)
SCENARIO(failure, a_field_of_a_send, CYCLES, .blocks = {BURN("$T")},
         .journal = WITHDRAW("a", "$T", ",'sends':[{'reply':{'FailedToWithdraw':{}}}]"),
         .verdicts = DOUBTED)
SCENARIO(failure, does_not_hide_a_second_payment, CYCLES, .blocks = {BURN("$T"), BURN("$T+1h")},
         .journal = WITHDRAW("a", "$T", ",'key':'k','sends':[{'outcome':'failed'}]")
             WITHDRAW("b", "$T+1h", ",'key':'k'"),
         .verdicts = FOUND "; " FOUND, .shows = {{"findings.0.kind", "paid_twice"}})

#define LOG_OPTIONS(method)                                                                        \
    "--profile cycles --ledger $L --set caller=$A --set amount=300000000 --set method=" method     \
    " --pattern '^sent (?<id>[^@]+)@(?<created_at_time>[0-9]+)'"
#define LOGGED(name, line, expected)                                                               \
    SCENARIO(unmatched, name, .options = LOG_OPTIONS("create_canister"),                           \
             .blocks = {"ts:$T,tx:{op:'xfer',from:[A],to:[C],amt:7}"},                             \
             .journal = "sent 10@$T\n" line "\n", .verdicts = (expected))
LOGGED(calls_it_off, "job #10: cancelled by hand", "absent ask 8")
LOGGED(calls_another_off, "12:10:10 job 110 cancelled", ABSENT)
LOGGED(only_mentions_it, "job 10 queued", ABSENT)
SCENARIO(unmatched, tells_of_its_failure, .options = LOG_OPTIONS("create_canister"),
         .blocks = {CREATED("A")}, .journal = "sent a/1@$T\nend (a/1) FailedToCreate\n",
         .verdicts = DOUBTED)

#define FLAGGED(name, column, cell, expected)                                                      \
    SCENARIO(flag, name, CYCLES, .journal = COLUMNS_OF(column) CREATION_ROW(cell),                 \
             .verdicts = (expected))
FLAGGED(cancelled, "isCancelled", "TRUE", "absent ask 8")
FLAGGED(a_date_of_cancelling, "cancelled_at", "yesterday", "absent ask 8")
FLAGGED(not_cancelled, "cancelled,cancelled_at", "false,0", ABSENT)
FLAGGED(no_flag, "refund_address", "somewhere", ABSENT)
SCENARIO(flag, in_json, CYCLES, .journal = WITHDRAW("a", "$T", ",'refunded':true"),
         .verdicts = "absent ask 8")

#define FAILED(at)                                                                                 \
    ",'sends':[{'outcome':'FailedToWithdraw','sent_at':" at ",'answered_at':" at "+9s}]"

SCENARIO(claim, a_failure_owns_the_only_refund, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+5s"), REFUNDED("$T+9s")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+5s", FAILED("$T+5s")),
         .verdicts = FOUND "; " DOUBTED, .findings = "reimbursed b 4 5")
SCENARIO(claim, one_failure_does_not_own_two, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+5s"), REFUNDED("$T+9s"), REFUNDED("$T+10s")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+5s", FAILED("$T+5s")),
         .verdicts = DOUBTED "; " DOUBTED)
SCENARIO(claim, two_failures_do, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+1s"), BURN("$T+2s"), REFUNDED("$T+9s"),
                    REFUNDED("$T+10s")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+1s", FAILED("$T+1s"))
             WITHDRAW("c", "$T+2s", FAILED("$T+2s")),
         .verdicts = FOUND "; " DOUBTED "; " DOUBTED)
SCENARIO(claim, not_one_long_after_its_answer, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+5s"), REFUNDED("$T+1h")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+5s", FAILED("$T+5s")),
         .verdicts = DOUBTED "; " DOUBTED)
SCENARIO(claim, not_while_its_own_may_be_yet_to_come, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+2d-1m"), REFUNDED("$T+2d-50s")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+2d-1m", FAILED("$T+2d-1m")),
         .verdicts = DOUBTED "; " DOUBTED)

SCENARIO(claim, as_soon_as_its_answer_is_covered, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+2d-7m"), REFUNDED("$T+2d-6m-51s")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+2d-7m", FAILED("$T+2d-7m")),
         .verdicts = FOUND "; " DOUBTED)

#define TOLD_OF_FAILURE ",'sends':[{'outcome':'FailedToWithdraw'}]"
#define UNSTAMPED(id, rest) ENTRY(id, "withdraw", "'to':'2vxsx-fae','amount':300000000", rest)

SCENARIO(claim, an_undated_failure_owns_a_late_refund, CYCLES,
         .blocks = {BURN("$T"), BURN("$T+5s"), REFUNDED("$T+30h")},
         .journal = WITHDRAW("a", "$T", "") WITHDRAW("b", "$T+5s", TOLD_OF_FAILURE),
         .verdicts = FOUND "; " DOUBTED)
SCENARIO(claim, not_one_whose_burn_has_no_stamp,
         .options = "--profile cycles --complete --send-lifetime 10m",
         .blocks = {BURN("$T"), "ts:$T+6s,tx:{op:'burn',from:[A],amt:300000000,memo:#814104}",
                    REFUNDED("$T+9s")},
         .journal = WITHDRAW("a", "$T", "")
             UNSTAMPED("b", ANSWER("FailedToWithdraw", "4", "$T+5s")),
         .verdicts = DOUBTED "; " DOUBTED)
SCENARIO(claim, not_a_creation_which_may_get_no_refund, CYCLES,
         .blocks = {CREATED("A"),
                    "ts:$T+6s,tx:{op:'burn',from:[A],amt:300000000,ts:$T+5s,memo:" MARK("fe") "}",
                    BACK("$T+9s", "200000000", "0", "fd")},
         .journal = CREATE ENTRY(
             "b", "create_canister", "'amount':300000000,'created_at_time':$T+5s",
             ",'sends':[{'outcome':'FailedToCreate','sent_at':$T+5s,'answered_at':$T+14s}]"),
         .verdicts = DOUBTED "; " DOUBTED)

SCENARIO(failure, the_ledgers_answer_is_not_outweighed_by_an_ok, CYCLES, .blocks = {BURN("$T")},
         .journal = WITHDRAW(
             "a", "$T", ",'sends':[{'outcome':'FailedToWithdraw'},{'outcome':'Ok','block':3}]"),
         .verdicts = DOUBTED, .shows = {{"intents.0.advice", "answered that it did not deliver"}})
SCENARIO(retry, is_not_spoken_of_where_there_is_none, CYCLES,
         .blocks = {BURN("$T"), REFUNDED("$T+9s")}, .journal = WITHDRAW("a", "$T", FAILED("$T")),
         .verdicts = DOUBTED, .shows = {{"intents.0.advice", "takes a new attempt"}})

static void retry_after_accepting(Scenario scenario, const char *expected) {
    play(scenario);
    Run before = audit(TEXT("reconcile a --journal j %s", scenario.options));
    EXPECT_EXIT(audit(TEXT("settle --archive a --journal j %s --settlements log --reason owed "
                           "--accept %s",
                           scenario.options, text_at(before.json, "findings.0.id"))),
                0);
    EXPECT_TEXT(
        verdicts(audit(TEXT("reconcile a --journal j %s --settlements log", scenario.options))),
        expected);
}

Test(retry, is_sent_again_once_a_certain_refund_is_accepted) {
    retry_after_accepting((Scenario){{BURN("$T"), REFUNDED("$T+9s")},
                                     CYCLES,
                                     .journal = WITHDRAW("a", "$T", ",'key':'k'" FAILED("$T"))
                                         WITHDRAW("b", "$T+1h", ",'key':'k'"),
                                     .verdicts = DOUBTED "; absent ask 8",
                                     .shows = {{"intents.1.advice", "settle --accept"}}},
                          FOUND "; " ABSENT);
}

Test(retry, is_not_if_the_refund_may_be_anothers) {
    retry_after_accepting((Scenario){{BURN("$T"), REFUNDED("$T+9s")},
                                     CYCLES,
                                     .journal = WITHDRAW("a", "$T", ",'key':'k'")
                                         WITHDRAW("b", "$T+1h", ",'key':'k'"),
                                     .verdicts = DOUBTED "; absent ask 8",
                                     .shows = {{"intents.0.advice", "a refund may be for it"}}},
                          FOUND "; absent ask 8");
}

Test(retry, is_not_if_another_intent_resembles_it) {
    retry_after_accepting((Scenario){{BURN("$T"), REFUNDED("$T+9s"), BURN("$T+2h")},
                                     CYCLES,
                                     .journal = WITHDRAW("a", "$T", ",'key':'k'" FAILED("$T"))
                                         WITHDRAW("b", "$T+1h", ",'key':'k'")
                                             WITHDRAW("c", "$T+2h", ""),
                                     .verdicts = DOUBTED "; absent ask 8; " FOUND},
                          FOUND "; absent ask 8; " FOUND);
}

/* The first call shows the amounts to be right. */
#define BY_HAND(name, at, from, amount, canister, expected)                                        \
    SCENARIO(by_hand, name, CYCLES,                                                                \
             .blocks = {CREATED("A"), "ts:" at ",tx:{op:'burn',from:[" from "],amt:" amount        \
                                      ",memo:#8141" canister "}"},                                 \
             .journal = ENTRY("a", "create_canister", "'amount':300000000,'created_at_time':$T",   \
                              ",'key':'a'") WITHDRAW("b", "$T+2h", ",'key':'b'"),                  \
             .verdicts = FOUND "; " expected)
BY_HAND(for_more, "$T+3h", "A", "400000000", "04", "absent ask 8")
BY_HAND(by_another_for_nearly_that, "$T+1h", "C", "303000000", "04", "absent ask 8")
BY_HAND(not_an_earlier_one_for_more, "$T+1h", "A", "400000000", "04", ABSENT)
BY_HAND(not_anothers_for_more, "$T+3h", "C", "400000000", "04", ABSENT)
BY_HAND(not_to_another_canister, "$T+3h", "A", "303000000", "05", ABSENT)

SCENARIO(failure, a_meaning_fits_the_hash_of_its_word,
         .options = "--profile cycles --means Lost=unknown",
         .journal = COLUMNS_OF("outcome") CREATION_ROW("848352772"), .verdicts = ABSENT)

Test(cycles, a_table_without_its_columns_gets_a_command) {
    play((Scenario){.verdicts = ABSENT});
    write_journal("j",
                  "id,ledger,caller,method,args.to,args.amount\na,$L,$A,withdraw,2vxsx-fae,5\n");
    EXPECT_PART(audit("reconcile a --journal j --profile cycles").err,
                "--column to=args.to --column amount=args.amount");
}

SCENARIO(top_up, any_memo_to_the_cycles_minter_is_followed, .is_icp = true,
         .blocks = {"ts:$T,tx:{op:'xfer',from:[A],to:[#00000000000000040101],amt:90000,ts:$T}"},
         .journal = CALLING("a", "icrc1_transfer",
                            "'to':'rkp4c-7iaaa-aaaaa-aaaca-cai','amount':90000"),
         .verdicts = FOUND, .findings = "not_notified a 3")
