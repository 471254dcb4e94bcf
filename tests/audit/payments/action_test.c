/* From statuses to what to do about a payment. */
#include "tests/support/scenario.h"

#define REFUNDED "ts:$T+1h,tx:{op:'xfer',from:[B],to:[A],amt:500,ts:$T+1h}"

SCENARIO(action, another_attempt_was_found, .blocks = {ORIGINAL},
         .journal = KEYED("a", "$T") KEYED("b", "$T+25h") KEYED("c", "$T-1h"),
         .verdicts = FOUND "; not_yet done 10; absent done 8")
SCENARIO(action, only_the_last_attempt_is_resent,
         .journal = KEYED("a", "$T") KEYED("b", "$T+2h") KEYED("c", "$T+1h"),
         .verdicts = "absent wait 8; " ABSENT "; absent wait 8")
SCENARIO(action, another_attempt_is_open, .journal = KEYED("a", "$T") KEYED("b", "$T+30h"),
         .verdicts = "absent wait 8; " OPEN)
SCENARIO(action, another_attempt_is_faulty, .journal = KEYED("a", "12") KEYED("b", "$T"),
         .verdicts = "unreadable ask 1; absent ask 8")
SCENARIO(action, another_attempt_has_no_method,
         .journal = "{'id':'a','key':'k'}\n" KEYED("b", "$T"),
         .verdicts = "unreadable ask 1; absent ask 8")
SCENARIO(action, another_method_is_another_payment,
         .blocks = {BLOCK("op:'approve',from:[A],spender:[C],amt:9,ts:$T")},
         .verdicts = FOUND "; " ABSENT,
         .journal = "{'id':'a','key':'k','ledger':'$L','caller':'$A','method':'icrc2_approve','arg'"
                    ":{'spender':'$C','amount':9,'created_at_time':$T}}\n" KEYED("b", "$T"))

SCENARIO(recovery, of_a_found_call, .blocks = {ORIGINAL}, .journal = INTENT REFUND("r", "$T+1h"),
         .verdicts = FOUND "; " ABSENT)
SCENARIO(recovery, of_an_absent_call, .journal = INTENT REFUND("r", "$T+1h"),
         .verdicts = ABSENT "; absent ask 8")
SCENARIO(recovery, of_an_ambiguous_call, .blocks = {BLOCK(TX ",memo:#")},
         .journal = INTENT REFUND("r", "$T+1h"), .verdicts = SUSPECT "; absent ask 8")
SCENARIO(recovery, of_a_call_not_in_the_journal, .journal = REFUND("r", "$T+1h"),
         .verdicts = "absent ask 8")
SCENARIO(recovery, one_of_two_was_found, .blocks = {ORIGINAL, REFUNDED},
         .journal = INTENT REFUND("r", "$T+1h") REFUND("s", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; absent done 8")
SCENARIO(recovery, executed_although_the_call_did_not, .blocks = {REFUNDED},
         .journal = INTENT REFUND("r", "$T+1h"), .verdicts = "absent ask 8; " FOUND)
SCENARIO(recovery, may_execute_although_the_call_did_not, .journal = INTENT REFUND("r", "$T+30h"),
         .verdicts = "absent ask 8; " OPEN, .shows = {{"intents.0.advice", "may have"}})
SCENARIO(recovery, shares_the_key_but_is_no_attempt, .blocks = {ORIGINAL},
         .journal = KEYED("a", "$T") "{'id':'r','ledger':'$L','caller':'$B','method':'icrc1_"
                                     "transfer','key':'k','recovers':'a',"
                                     "'arg':{'to':'$A','amount':500,'created_at_time':$T+1h}}",
         .verdicts = FOUND "; " ABSENT)

#define SHARED_BY_TWO KEYED("a", "$T") ATTEMPT("b", "$T", "'key':'other'")

SCENARIO(recovery, of_a_call_whose_block_is_anothers_too, .blocks = {ORIGINAL},
         .journal = SHARED_BY_TWO REFUND("r", "$T+1h"),
         .verdicts = "found ask 2; found ask 2; absent ask 8",
         .shows = {{"intents.2.advice", "a is in doubt"}})
SCENARIO(action, a_later_attempt_has_a_block_of_its_own,
         .blocks = {ORIGINAL, "ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+1h}"},
         .journal = SHARED_BY_TWO KEYED("c", "$T+1h"), .verdicts = FOUND "; found ask 2; " FOUND)
SCENARIO(action, an_attempt_that_waiting_cannot_decide_outranks_one_that_it_can,
         .journal = KEYED("a", "12") KEYED("b", "$T+30h") KEYED("c", "$T"),
         .verdicts = "unreadable ask 1; " OPEN "; absent ask 8")
SCENARIO(action, a_doubt_on_an_earlier_attempt_holds_the_last_back,
         .blocks = {"ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500}"},
         .journal = KEYED("a", "$T") "{'id':'b','key':'k'," CALL
                                     ",'arg':{'to':'$B','amount':500,'created_at_time':$T+9d}}",
         .tip.time = "$T+12d", .verdicts = "absent ask 8; absent ask 8",
         .shows = {{"intents.1.advice", "as to a"}})
SCENARIO(action, a_key_that_only_a_faulty_entry_has, .journal = "{'id':'b','key':'k'}\n" INTENT,
         .verdicts = "unreadable ask 1; " ABSENT)
SCENARIO(action, two_attempts_that_can_both_still_land,
         .journal = KEYED("a", "$T+30h") KEYED("b", "$T+31h") KEYED("c", "$T"),
         .verdicts = OPEN "; " OPEN "; absent wait 8")
