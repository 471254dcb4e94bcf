/* Batches, a controller's mints and burns, and send_pb. */
#include "tests/support/scenario.h"

#define BATCH(id, elements, rest)                                                                  \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'icrc4_transfer_batch','arg':[" elements  \
    "]" rest "}\n"
#define TO_C(stamp) "{'to':'$C','amount':70,'created_at_time':" stamp "}"
#define BOTH "{" ARG "}," TO_C("$T")

SCENARIO(batch, is_not_atomic, .blocks = {ORIGINAL}, .journal = BATCH("p", BOTH, ",'key':'k'"),
         .verdicts = FOUND "; " ABSENT, .findings = "", .shows = {{"intents.1.call.key", "k#1"}})
SCENARIO(batch, an_answer_is_no_elements, .blocks = {ORIGINAL},
         .journal = BATCH("p", BOTH, ",'sends':[{'outcome':'Ok','block':3}]"),
         .verdicts = FOUND "; " ABSENT, .findings = "")
SCENARIO(batch, neither_an_error_nor_an_expiry_closes_it,
         .journal =
             BATCH("p", TO_C("$T+30h"),
                   ",'sends':[{'outcome':'BadFee','answered_at':$T+30h,'ingress_expiry':$T+31h}]"),
         .verdicts = OPEN)
SCENARIO(batch, a_retry_of_a_part_numbers_it_anew,
         .blocks = {ORIGINAL, "ts:$T+1h,tx:{op:'xfer',from:[A],to:[C],amt:70,ts:$T+1h}"},
         .journal = BATCH("p", BOTH, ",'key':'k'") BATCH("q", TO_C("$T+1h"), ",'key':'k'"),
         .verdicts = FOUND "; absent done 8; " FOUND)
#define PAID_C(stamp) "ts:" stamp ",tx:{op:'xfer',from:[A],to:[C],amt:70,ts:" stamp "}"
#define MARKED(memo, stamp) "{'to':'$C','amount':70,'memo':'" memo "','created_at_time':" stamp "}"
#define KEY(key) ",'key':'" key "'"
SCENARIO(batch, a_retry_may_have_another_key, .blocks = {ORIGINAL, PAID_C("$T+1h")},
         .journal = BATCH("p", BOTH, KEY("k")) BATCH("q", TO_C("$T+1h"), KEY("l")),
         .verdicts = FOUND "; absent ask 8; " FOUND)
#define SINGLE(stamp)                                                                              \
    "{'id':'s','ledger':'$L','caller':'$A','method':'icrc1_transfer','arg':" TO_C(stamp) "}\n"
SCENARIO(batch, may_be_retried_as_a_transfer, .blocks = {PAID_C("$T+1h")},
         .journal = BATCH("p", TO_C("$T"), KEY("k")) SINGLE("$T+1h"),
         .verdicts = "absent ask 8; " FOUND, .shows = {{"intents.0.advice", "key of a batch"}})
SCENARIO(batch, may_retry_a_transfer, .blocks = {PAID_C("$T+1h")},
         .journal = SINGLE("$T") BATCH("p", TO_C("$T+1h"), KEY("k")),
         .verdicts = "absent ask 8; " FOUND, .shows = {{"intents.0.advice", "key of a batch"}})
SCENARIO(batch, one_debt_is_sent_again_once, .blocks = {ORIGINAL},
         .journal = BATCH("p", BOTH, KEY("k")) BATCH("q", TO_C("$T+1h"), KEY("l")),
         .verdicts = FOUND "; absent ask 8; " ABSENT)
SCENARIO(batch, its_own_elements_are_known_apart, .blocks = {PAID_C("$T")},
         .journal = BATCH("p", TO_C("$T") "," TO_C("$T+1m"), KEY("k")),
         .verdicts = FOUND "; " ABSENT)
SCENARIO(batch, a_retry_is_joined_by_its_memo,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[C],amt:70,memo:#01,ts:$T")},
         .journal = BATCH("p", MARKED("01", "$T") "," MARKED("02", "$T"), KEY("k"))
             BATCH("q", MARKED("02", "$T+1h"), KEY("k")),
         .verdicts = FOUND "; absent wait 8; " ABSENT)
SCENARIO(batch, a_retry_of_one_of_two_equal_elements, .blocks = {PAID_C("$T")},
         .journal = BATCH("p", TO_C("$T") "," TO_C("$T+1m"), KEY("k"))
             BATCH("q", TO_C("$T+1h"), KEY("k")),
         .verdicts = FOUND "; absent ask 8; absent ask 8",
         .shows = {{"findings.0.kind", "key_conflict"}})
SCENARIO(batch, a_retry_for_another_amount, .blocks = {ORIGINAL},
         .journal = BATCH("p", BOTH, KEY("k"))
             BATCH("q", "{'to':'$C','amount':7777777,'created_at_time':$T+1h}", KEY("k")),
         .verdicts = FOUND "; absent ask 8; absent ask 8")
SCENARIO(batch, answered_rounds_raise_no_alarm, .blocks = {PAID_C("$T"), PAID_C("$T+1h")},
         .journal = BATCH("p", TO_C("$T"), KEY("k") ",'sends':[{'outcome':'Ok'}]")
             BATCH("q", TO_C("$T+1h"), KEY("l")),
         .verdicts = FOUND "; " FOUND, .findings = "")

Test(batch, is_settled_by_its_id) {
    play((Scenario){.journal = BATCH("p", "{'to':'$B','amount':5},{'to':'$C','amount':7}", ""),
                    .verdicts = "unreadable ask 10; unreadable ask 10"});
    const char *settle = "settle --archive a --journal j --profile dfinity --settlements log "
                         "--intent p --reason seen";
    EXPECT_EXIT(audit(TEXT("%s --outcome succeeded --block 1", settle)), 2);
    EXPECT_EXIT(audit(TEXT("%s --outcome failed", settle)), 0);
    EXPECT_EXIT(audit("reconcile a --journal j --profile dfinity --settlements log"), 0);
}

SCENARIO(batch, a_faulty_attempt_holds_every_element_back,
         .journal = BATCH("p", TO_C("$T"), ",'key':'k'") BATCH("q", "", ",'key':'k'"),
         .verdicts = "absent ask 8; unreadable ask 1")
SCENARIO(batch, a_faulty_entry_may_be_a_further_send,
         .journal = BATCH("p", TO_C("$T"), "") BATCH("p", "", ""),
         .verdicts = "absent ask 8; unreadable ask 1")

#define MINT(id, reason) CALLING(id, "icrc152_mint", "'to':'$B','amount':500,'reason':'" reason "'")
#define MINTED(caller, rest) "btype:'122mint'," BLOCK("to:[B],amt:500,caller:" caller "," rest)

SCENARIO(decree, a_mint, .blocks = {MINTED("A", "ts:$T,reason:'x'")}, .journal = MINT("a", "x"),
         .verdicts = FOUND)
SCENARIO(decree, another_controllers, .blocks = {MINTED("C", "ts:$T,reason:'x'")},
         .journal = MINT("a", "x"), .verdicts = SUSPECT)
SCENARIO(decree, another_reason, .blocks = {MINTED("A", "ts:$T,reason:'y'")},
         .journal = MINT("a", "x"), .verdicts = SUSPECT)
SCENARIO(decree, two_reasons_are_two_calls, .blocks = {MINTED("A", "ts:$T,reason:'y'")},
         .journal = MINT("a", "x") MINT("b", "y"), .verdicts = "absent ask 8; " FOUND)
SCENARIO(decree, the_controller_paid_by_hand,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500")}, .journal = MINT("a", "x"),
         .verdicts = "absent ask 8")
SCENARIO(decree, another_reason_is_no_respelling,
         .blocks = {MINTED("A", "ts:$T,reason:'x'"), MINTED("A", "ts:$T,reason:'y'")},
         .journal = MINT("a", "x"), .verdicts = FOUND, .findings = "possible_repeat a 4")
SCENARIO(decree, a_burn, .blocks = {"btype:'122burn'," BLOCK("from:[B],amt:500,ts:$T,caller:A")},
         .journal = CALLING("a", "icrc152_burn", "'from':'$B','amount':500"), .verdicts = FOUND)

#define BY_C(type, fields) "btype:'" type "',ts:$T+1h,tx:{" fields ",ts:$T+1h,caller:C}"
#define MINT_BY_C(key)                                                                             \
    "{'id':'b','ledger':'$L','caller':'$C','method':'icrc152_mint'," key "'arg':{'to':'$B',"       \
    "'amount':500,'created_at_time':$T+1h}}\n"

SCENARIO(decree, another_controller_minted_it_later, .blocks = {BY_C("122mint", "to:[B],amt:500")},
         .journal = MINT("a", "x"), .verdicts = "absent ask 8", .findings = "possible_repeat a 3")
SCENARIO(decree, the_minting_account_minted_it_later,
         .options = "--profile dfinity --minting-account $C",
         .blocks = {"ts:$T+1h,tx:{op:'mint',to:[B],amt:500}"}, .journal = MINT("a", "x"),
         .verdicts = "absent ask 8", .findings = "possible_repeat a 3")
SCENARIO(decree, another_controllers_other_mints,
         .blocks = {BY_C("122mint", "to:[B],amt:501"), BY_C("122mint", "to:[C],amt:500")},
         .journal = MINT("a", "x"), .verdicts = ABSENT, .findings = "")
SCENARIO(decree, another_controllers_intent, .blocks = {BY_C("122mint", "to:[B],amt:500")},
         .journal = MINT("a", "x") MINT_BY_C(""), .verdicts = "absent ask 8; " FOUND,
         .findings = "possible_retry a b 3")
SCENARIO(decree, keys_tell_two_controllers_mints_apart,
         .blocks = {BY_C("122mint", "to:[B],amt:500")},
         .journal = "{'id':'a','ledger':'$L','caller':'$A','method':'icrc152_mint','key':'j','arg':"
                    "{'to':'$B','amount':500,'created_at_time':$T}}\n" MINT_BY_C("'key':'k',"),
         .verdicts = ABSENT "; " FOUND)
SCENARIO(decree, another_controller_burned_it_later,
         .blocks = {BY_C("122burn", "from:[B],amt:500")},
         .journal = CALLING("a", "icrc152_burn", "'from':'$B','amount':500"),
         .verdicts = "absent ask 8")

SCENARIO(send_pb, as_transfer, .is_icp = true, .blocks = {ORIGINAL},
         .journal = CALLING("a", "send_pb", "'to':'$B','amount':500"), .verdicts = FOUND)
SCENARIO(
    send_pb, that_is_no_protobuf, .is_icp = true,
    .journal = "{'id':'a','ledger':'$L','caller':'$A','method':'send_pb','arg_hex':'4449444c'}",
    .verdicts = "unreadable ask 1", .shows = {{"intents.0.reason", "SendRequest"}})

/* The second of these transactions never executed. */
static const char *action_beside(const char *fields) {
    Run run =
        shell("sed 's/^{/{%s,/' $C/calls/rosetta-submitted.jsonl > j && icrc3-audit reconcile "
              "$C/calls/icp --journal j --format json --root-key $C/test-root-key.der",
              fields);
    return text_at(run.json, "intents.1.action");
}

Test(send_pb, fields_beside_a_signed_transaction_count) {
    EXPECT_TEXT(action_beside("\"id\":\"w\",\"outcome\":\"timeout\""), "resend");
    EXPECT_TEXT(action_beside("\"status\":\"cancelled\""), "ask");
    EXPECT_TEXT(action_beside("\"outcome\":\"cancelled\""), "ask");
    EXPECT_TEXT(action_beside("\"refunded\":true"), "ask");
}

Test(send_pb, signed_transactions_may_be_in_quotes) {
    EXPECT_EXIT(shell("sed 's/.*/\"&\"/' $C/calls/rosetta-signed.hex > j && icrc3-audit reconcile "
                      "$C/calls/icp --journal j --root-key $C/test-root-key.der"),
                0);
}
