/* Which intents are one payment, and what its refunds may come to. */
#include "tests/support/scenario.h"

#define WITH_MEMO(id, stamp, memo, key)                                                            \
    "{'id':'" id "'," CALL ",'key':'" key                                                          \
    "','arg':{'to':'$B','amount':500,'created_at_time':" stamp ",'memo':'" memo "'}}\n"
#define FIRST_PAID BLOCK(TX ",memo:#01")
#define HELD "absent ask 8"
#define PASSED_ON "absent done 8"

SCENARIO(attempts, one_stamp_and_two_memos_are_two_payments, .blocks = {BLOCK(TX ",memo:#01")},
         .journal = WITH_MEMO("a", "$T", "01", "k") WITH_MEMO("b", "$T", "02", "k"),
         .verdicts = FOUND "; " HELD)
SCENARIO(attempts, a_retry_may_draw_a_new_memo, .blocks = {FIRST_PAID},
         .journal = WITH_MEMO("a", "$T", "01", "k") WITH_MEMO("b", "$T+1h", "02", "k"),
         .verdicts = FOUND "; " PASSED_ON)
SCENARIO(attempts, but_not_where_memos_are_unique, .blocks = {FIRST_PAID},
         .journal = WITH_MEMO("a", "$T", "01", "k") WITH_MEMO("b", "$T+1h", "02", "k"),
         .options = "--profile dfinity --unique-memos", .verdicts = FOUND "; " HELD)
SCENARIO(attempts, spaces_around_a_key_do_not_count, .blocks = {FIRST_PAID},
         .journal = WITH_MEMO("a", "$T", "01", "k") WITH_MEMO("b", "$T+1h", "02", "k "),
         .verdicts = FOUND "; " PASSED_ON)

SCENARIO(attempts, a_word_of_json_can_call_it_off, .journal = SENDS("{'outcome':'paid manually'}"),
         .verdicts = HELD)
SCENARIO(attempts, and_so_can_its_status,
         .journal = WITH("'status':'cancelled','sends':[{'outcome':'timeout'}]"), .verdicts = HELD)

#define PART(id, stamp, amount)                                                                    \
    "{'id':'" id "','key':'" id "','ledger':'$L','caller':'$B','method':'icrc1_transfer','"        \
    "recovers':'a','arg':{'to':'$A','amount':" amount ",'created_at_time':" stamp "}}\n"
#define CAME_BACK(stamp, amount)                                                                   \
    "ts:" stamp ",tx:{op:'xfer',from:[B],to:[A],amt:" amount ",ts:" stamp "}"

SCENARIO(refunds, parts_that_add_up_may_be_sent, .blocks = {ORIGINAL},
         .journal = INTENT PART("r", "$T+1h", "200") PART("s", "$T+2h", "300"),
         .verdicts = FOUND "; " ABSENT "; " ABSENT)
SCENARIO(refunds, parts_that_exceed_the_payment_may_not, .blocks = {ORIGINAL},
         .journal = INTENT PART("r", "$T+1h", "201") PART("s", "$T+2h", "300"),
         .verdicts = FOUND "; " HELD "; " HELD,
         .shows = {{"intents.1.way_out.intent", "s"}, {"intents.2.way_out.intent", "r"}})
SCENARIO(refunds, two_whole_ones_are_a_finding,
         .blocks = {ORIGINAL, CAME_BACK("$T+1h", "500"), CAME_BACK("$T+2h", "500")},
         .journal = INTENT PART("r", "$T+1h", "500") PART("s", "$T+2h", "500"),
         .verdicts = FOUND "; " FOUND "; " FOUND,
         .shows = {{"findings.0.message", "1000 base units came back for the 500"}})
