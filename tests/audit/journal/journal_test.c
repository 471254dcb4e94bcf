/* JSON journals: what is read, what makes one intent unreadable, and what stops the run. */
#include "tests/support/scenario.h"

#define FAULTY(name, entry, message)                                                               \
    SCENARIO(faulty_entry, name,                                                                   \
             .journal = "{'id':'first'," CALL                                                      \
                        ",'arg':{'to':'$C','amount':1,'created_at_time':$T}}\n\n" entry,           \
             .verdicts = ABSENT "; unreadable ask 1",                                              \
             .shows = {{"intents.1.reason", "line 3: " message}})

FAULTY(bad_principal, WITH_ARG("a", "'to':{'owner':'aaaaa-ab'},'amount':5"),
       "arg: to: owner: \"aaaaa-ab\" is not a principal")
FAULTY(stamp_in_milliseconds, WITH_ARG("a", "'to':'$B','amount':5,'created_at_time':1790000000000"),
       "arg: created_at_time: 1790000000000 is below 10^18")
FAULTY(exponent, WITH_ARG("a", "'to':'$B','amount':5e2"), "arg: amount: 5e2 is in exponent form")
FAULTY(misspelt_field, WITH_ARG("a", ARG ",'meno':'00'"), "arg: unknown field \"meno\"")
FAULTY(field_of_another_method, WITH_ARG("a", ARG ",'expires_at':$T"),
       "arg: unknown field \"expires_at\"")
FAULTY(repeated_field, WITH_ARG("a", ARG ",'amount':6"), "arg: the field \"amount\" is given twice")
FAULTY(short_subaccount, WITH_ARG("a", ARG ",'from_subaccount':'01'"),
       "arg: from_subaccount: expected 32 bytes")
FAULTY(two_memos, WITH_ARG("a", ARG ",'memo':'00','memo_text':'x'"),
       "arg: memo_text: memo is given too")
FAULTY(two_arguments, WITH("'arg_hex':'00'"), "arg and arg_hex")
FAULTY(empty_sends, SENDS(""), "sends: expected")
FAULTY(success_without_block, SENDS("{'outcome':'Ok'}"), "sends[0]: block")
FAULTY(outcome_outside_sends, WITH("'outcome':'Ok','block':1"), "outcome belongs to a send")
FAULTY(time_without_zone, SENDS("{'answered_at':'2026-10-10T13:00:00'}"), "sends[0]: answered_at")
FAULTY(no_ledger, "{'id':'a','caller':'$A','method':'icrc1_transfer','arg':{" ARG "}}",
       "ledger: missing")
FAULTY(no_argument, "{'id':'a'," CALL "}", "arg: missing")
FAULTY(argument_in_a_list, "{'id':'a'," CALL ",'arg':[]}", "arg: expected a record")
FAULTY(cut_candid, "{'id':'a'," CALL ",'arg_hex':'4449444c01'}", "arg_hex: Candid byte 5")
FAULTY(bad_caller, "{'id':'a','ledger':'$L','caller':'me','method':'icrc1_transfer'}", "caller: ")
FAULTY(bad_ledger, "{'id':'a','ledger':'ckBTC','method':'icrc1_transfer'}", "ledger: ")
FAULTY(negative_floor, WITH("'floor':-1"), "floor: ")
FAULTY(text_as_memo, WITH_ARG("a", ARG ",'memo':'lunch'"),
       "arg: memo (bytes; for text, use memo_text)")
FAULTY(number_as_memo_text, WITH_ARG("a", ARG ",'memo_text':7"), "arg: memo_text: expected text")
FAULTY(send_as_a_word, SENDS("'Ok'"), "sends[0]: expected an object")
FAULTY(two_outcomes, SENDS("{'outcome':'BadFee','outcome':'Ok'}"), "sends[0]: the field")
FAULTY(block_that_is_no_id, SENDS("{'outcome':'Ok','block':'x'}"), "sends[0]: block: ")
FAULTY(no_id, "{" CALL ",'arg':{" ARG "}}", "id: missing")
/* record { to = record { owner = principal "aaaaa-aa" }; amount = "5" } */
FAULTY(candid_of_the_wrong_type,
       "{'id':'a'," CALL
       ",'arg_hex':'4449444c026c02fbca0101d8a38ca80d716c01b3b0dac30368010001000135'}",
       "arg_hex: amount is Text")

SCENARIO(journal, further_entries_add_their_key_and_lower_the_floor, .from = 2,
         .options = "--window 24h2m",
         .journal = WITH("'floor':3,'key':null") WITH("'floor':1,'key':'k'")
             WITH("'key':'k','floor':2,'sends':[{'request_id':[171,205]}]"),
         .verdicts = "unreadable ask 4",
         .shows = {{"intents.0.key", "k"}, {"intents.0.request_ids", "abcd"}})
SCENARIO(journal, a_fault_in_a_further_entry_counts, .journal = INTENT WITH("'floor':'x'") INTENT,
         .verdicts = "unreadable ask 1")

SCENARIO(journal, every_spelling,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B,s1],amt:500,ts:$T,memo:'x'"),
                    BLOCK("op:'xfer',from:[A],to:[B],amt:500,ts:$T,memo:#6869")},
         .options = "--profile dfinity --ledger $L", .verdicts = "found ask 2; found ask 2",
         .shows = {{"ignored_columns", "[\"note\"]"}, {"intents.0.request_ids", "[\"r1\"]"}},
         .journal =
             "{'id':7,'note':1,'caller':'$A','method':'icrc1_transfer','sends':[{'request_id':'r1'}"
             "],'arg':{'to':{'owner':'$B','subaccount':null},"
             "'amount':'500','fee':null,'memo_text':'hi','created_at_time':'2026-09-21T16:13:20+02:"
             "00'}}\r\n" WITH_ARG("b", "'to':{'owner':'$B','subaccount':[]},'amount':500,'fee':[],'"
                                       "memo':[104,105],'created_at_time':['$T']"))

SCENARIO(journal, a_repeated_entry_adds_its_sends, .journal = INTENT SENDS("{'outcome':'BadFee'}"),
         .tip.time = "$T+1h", .verdicts = OPEN)

static void expect_bad_journal(const char *entries, const char *message) {
    write_archive("a", &(Log){0}, 0, (TipSpec){0});
    write_journal("j", entries);
    Run run = audit("reconcile a --journal j");
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, message);
}

Test(journal, what_stops_the_run) {
    expect_bad_journal(INTENT "{'id':'b',\n", "j: line 3: not valid JSON");
    expect_bad_journal(INTENT "17\n", "j: line 2: expected a JSON object");
    expect_bad_journal(INTENT WITH_ARG("a", ARG ",'memo':''"),
                       "j: line 2: the id \"a\" is already that of a different call, on line 1");
    expect_bad_journal(CALLING("a", "other", "'x':true") CALLING("a", "other", "'x':false"),
                       "different call");
}
