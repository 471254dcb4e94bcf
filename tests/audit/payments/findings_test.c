/* Findings, and what they do to actions and units. */
#include "tests/support/scenario.h"

#define PAID(time, rest) "ts:" time ",tx:{op:'xfer',from:[A],to:[B],amt:500" rest "}"
#define AGAIN PAID("$T+1h", ",ts:$T+1h")
#define REFUNDED(amount) "ts:$T+2h,tx:{op:'xfer',from:[B],to:[A],ts:$T+2h,amt:" amount "}"

SCENARIO(executed_twice, field_cases_19_and_20_two_originals, .blocks = {ORIGINAL, ORIGINAL},
         .verdicts = FOUND, .findings = "executed_twice a 3 4",
         .shows = {{"findings.0.overpaid", "500"}})
SCENARIO(executed_twice, respelled, .blocks = {BLOCK(TX ",fee:10"), ORIGINAL, BLOCK(TX ",memo:#")},
         .verdicts = FOUND, .findings = "executed_twice a 3 4 5",
         .shows = {{"findings.0.overpaid", "1000"}})
SCENARIO(executed_twice, not_for_another_memo_or_anothers_block,
         .blocks = {ORIGINAL, BLOCK(TX ",memo:#01"), BLOCK(TX ",fee:10")},
         .journal = INTENT WITH_ARG("b", ARG ",'fee':10"), .verdicts = FOUND "; " FOUND,
         .findings = "possibly_paid_twice a b 3 5; possible_repeat a 4; possible_repeat b 4")
SCENARIO(executed_twice, not_for_a_block_above_the_tip,
         .blocks = {ORIGINAL, ORIGINAL, BLOCK(TX ",fee:10")}, .above_tip = 2, .verdicts = FOUND,
         .findings = "")

#define TWICE KEYED("a", "$T") KEYED("b", "$T+1h")
SCENARIO(paid_twice, two_attempts, .blocks = {ORIGINAL, AGAIN}, .journal = TWICE,
         .verdicts = FOUND "; " FOUND, .findings = "paid_twice a b 3 4; resent_while_unknown a b",
         .shows = {{"findings.0.overpaid", "500"}, {"findings.0.payee", "$B"}})
SCENARIO(paid_twice, recovered, .blocks = {ORIGINAL, AGAIN, REFUNDED("500")},
         .journal = TWICE REFUND("r", "$T+2h"), .verdicts = FOUND "; " FOUND "; " FOUND,
         .findings = "paid_twice a b 3 4 resolved; resent_while_unknown a b resolved",
         .shows = {{"intents.0.unit", "recovered"},
                   {"intents.1.unit", "active"},
                   {"intents.2.unit", "(none)"}})
SCENARIO(paid_twice, recovered_in_part, .blocks = {ORIGINAL, AGAIN, REFUNDED("499")},
         .verdicts = FOUND "; " FOUND "; " FOUND,
         .findings = "paid_twice a b 3 4; recovery_mismatch a r 5; resent_while_unknown a b",
         .journal = TWICE "{'id':'r','ledger':'$L','caller':'$B','method':'icrc1_transfer','"
                          "recovers':'a','arg':{'to':'$A','amount':499,'created_at_time':$T+2h}}")
SCENARIO(paid_twice, not_for_one_block, .blocks = {ORIGINAL},
         .journal = KEYED("a", "$T") KEYED("b", "$T"), .verdicts = FOUND "; " FOUND, .findings = "")

SCENARIO(possible_repeat, holds_back_a_resend,
         .blocks = {PAID("$T-1d", ""), PAID("$T+40h", ",ts:$T+40h,memo:#01,spender:[C]")},
         .verdicts = "absent ask 8", .findings = "possible_repeat a 3 4")
SCENARIO(possible_repeat, and_a_wait, .blocks = {AGAIN}, .tip.time = "$T+2h",
         .verdicts = "not_yet ask 10", .findings = "possible_repeat a 3")
SCENARIO(possible_repeat, not_a_claimed_block, .blocks = {AGAIN},
         .journal = INTENT ATTEMPT("b", "$T+1h", "'floor':0"), .verdicts = "absent ask 8; " FOUND,
         .findings = "possible_retry a b 3")
SCENARIO(possible_repeat, of_a_found_call_within_its_window,
         .blocks = {PAID("$T-1h", ""), ORIGINAL, AGAIN, PAID("$T+25h", "")}, .verdicts = FOUND,
         .findings = "possible_repeat a 5")
SCENARIO(possible_repeat, not_of_an_answered_call, .blocks = {ORIGINAL, AGAIN},
         .journal = SENDS("{'outcome':'Ok','block':3}"), .verdicts = FOUND, .findings = "")

#define AFTER_THE_WINDOW PAID("$T+30h", "")
SCENARIO(possible_repeat, not_after_the_window, .blocks = {ORIGINAL, AFTER_THE_WINDOW},
         .verdicts = FOUND, .findings = "")
SCENARIO(possible_repeat, unless_a_late_block_shows_a_wider_one,
         .blocks = {ORIGINAL, AFTER_THE_WINDOW,
                    "ts:$T+31h,tx:{op:'xfer',from:[C],to:[D],amt:1,ts:$T}"},
         .verdicts = FOUND, .findings = "profile_contradicted 5; possible_repeat a 4")

SCENARIO(block_shared, two_payments_one_block, .blocks = {ORIGINAL},
         .journal = KEYED("a", "$T") WITH_ARG("b", ARG) KEYED("c", "$T-2d"),
         .verdicts = "found ask 2; found ask 2; unreadable ask 4", .findings = "block_shared a b 3")

#define THEN(sends) ATTEMPT("a", "$T", "'key':'k','sends':[" sends "]") KEYED("b", "$T+20h")
SCENARIO(resent_while_unknown, within_the_window, .journal = THEN("{}"),
         .verdicts = "absent wait 8; " ABSENT, .findings = "resent_while_unknown a b resolved")
SCENARIO(resent_while_unknown, not_after_the_window, .journal = THEN("{}"),
         .options = "--window 19h", .verdicts = "absent wait 8; " ABSENT, .findings = "")
SCENARIO(resent_while_unknown, not_after_a_refusal, .journal = THEN("{'outcome':'BadFee'}"),
         .verdicts = "absent wait 6; " ABSENT, .findings = "")
SCENARIO(resent_while_unknown, not_after_its_expiry, .journal = THEN("{'ingress_expiry':$T+4m}"),
         .verdicts = "absent wait 8; " ABSENT, .findings = "")

SCENARIO(journal_contradiction, answer_names_another_block, .blocks = {ORIGINAL},
         .journal = SENDS("{'outcome':'Ok','block':1}"), .verdicts = FOUND,
         .findings = "journal_contradiction a 1")
SCENARIO(journal_contradiction, answered_block_has_vanished,
         .journal = SENDS("{'outcome':'Ok','block':9,'answered_at':$T}"),
         .verdicts = "unreadable ask 5", .findings = "journal_contradiction a 9",
         .shows = {{"intents.0.unit", "ambiguous"}})
SCENARIO(journal_contradiction, refused_but_found, .blocks = {ORIGINAL},
         .journal = SENDS("{'outcome':'BadFee'}"), .verdicts = FOUND,
         .findings = "journal_contradiction a 3")
SCENARIO(journal_contradiction, found_below_its_floor, .blocks = {ORIGINAL},
         .journal = WITH("'floor':4"), .verdicts = FOUND, .findings = "journal_contradiction a 3")
SCENARIO(journal_contradiction, floor_beyond_the_log, .journal = WITH("'floor':4"),
         .verdicts = "unreadable ask 5", .findings = "journal_contradiction a")
SCENARIO(journal_contradiction, not_for_an_older_export,
         .journal = WITH("'floor':4,'sends':[{'outcome':'Ok','block':4}]"), .tip.time = "$T-1h",
         .verdicts = "not_yet wait 5", .findings = "")

#define OTHER(time, parties) "ts:" time ",tx:{op:'xfer',amt:7," parties "}"
#define STRAYS                                                                                     \
    {                                                                                              \
        ORIGINAL, OTHER("$T+1h", "from:[A,s1],to:[C]"), OTHER("$T+2h", "from:[C],to:[A]"),         \
            OTHER("$T+3h", "from:[C],to:[D],spender:[A]"),                                         \
            OTHER("$T+4h", "from:[A],to:[D],spender:[C]"), OTHER("$T+2d", "from:[A],to:[C]")       \
    }
SCENARIO(unjournaled, with_complete, .blocks = STRAYS, .options = "--profile dfinity --complete",
         .verdicts = FOUND, .findings = "unjournaled 4; unjournaled 6")
SCENARIO(unjournaled, not_without, .blocks = STRAYS, .verdicts = FOUND, .findings = "")
SCENARIO(unjournaled, not_what_an_intent_explains,
         .blocks = {BLOCK(TX ",memo:#01"), OTHER("$T+1h", "from:[A],to:[C]"),
                    OTHER("$T+1h", "from:[A],to:[C]")},
         .journal = INTENT WITH_ARG("b", "'to':'$C','amount':7"),
         .options = "--profile dfinity --complete", .verdicts = SUSPECT "; " SUSPECT,
         .findings = "possible_repeat a 3; unjournaled 5")

SCENARIO(unit, none, .verdicts = ABSENT, .shows = {{"intents.0.unit", "none"}})
SCENARIO(unit, ambiguous_while_a_recovery_is, .blocks = {ORIGINAL},
         .journal = INTENT REFUND("r", "$T+30h"), .verdicts = FOUND "; " OPEN,
         .shows = {{"intents.0.unit", "ambiguous"}})
SCENARIO(unit, active_again_once_it_failed, .blocks = {ORIGINAL},
         .journal = INTENT REFUND("r", "$T+1h"), .verdicts = FOUND "; " ABSENT,
         .shows = {{"intents.0.unit", "active"}})
