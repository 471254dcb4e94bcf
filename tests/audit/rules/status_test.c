/* The ten rules, in order, and their edges. */
#include "tests/support/scenario.h"

#define GENERIC ""
#define REASON "intents.0.reason"

SCENARIO(rule_1, another_method, .journal = CALLING("a", "icrc4_transfer_batch", "'any':[1,null]"),
         .verdicts = "unreadable ask 1")
SCENARIO(rule_10, no_stamp_and_no_deadline, .journal = WITH_ARG("a", "'to':'$B','amount':500"),
         .verdicts = "unreadable ask 10", .shows = {{REASON, "no stamp"}})
SCENARIO(rule_1, no_archive_of_its_ledger,
         .journal = "{'id':'a','ledger':'$M','caller':'$A','method':'icrc1_transfer','arg':{" ARG
                    "}}",
         .blocks = {ORIGINAL}, .verdicts = "unreadable ask 1", .shows = {{REASON, "$M"}})

SCENARIO(rule_2, original, .blocks = {ORIGINAL}, .verdicts = FOUND,
         .shows = {{"intents.0.block", "3"}})
SCENARIO(rule_2, below_the_floor, .blocks = {ORIGINAL, "ts:$T+4s,tx:{op:'mint',to:[F],amt:1}"},
         .journal = WITH("'floor':5"), .verdicts = FOUND)
SCENARIO(rule_2, after_a_lookalike, .blocks = {BLOCK(TX ",memo:#"), ORIGINAL}, .verdicts = FOUND,
         .shows = {{"intents.0.block", "4"}})
SCENARIO(rule_2, lowest_of_two, .blocks = {ORIGINAL, ORIGINAL}, .verdicts = FOUND,
         .shows = {{"intents.0.block", "3"}})
SCENARIO(rule_2, field_case_1_rejected_but_committed, .blocks = {ORIGINAL},
         .journal = SENDS("{'outcome':'CANISTER_ERROR','answered_at':$T+5s}"), .verdicts = FOUND)

SCENARIO(rule_3, lookalike, .blocks = {BLOCK(TX ",memo:#01")}, .verdicts = SUSPECT,
         .shows = {{"intents.0.lookalike", "{\"block\":\"3\",\"op\":\"xfer\",\"capped\":false}"},
                   {REASON, "memo"}})
SCENARIO(rule_3, outranks_a_refusal, .blocks = {BLOCK(TX ",fee:10")},
         .journal = SENDS("{'outcome':'BadFee'}"), .verdicts = SUSPECT)
SCENARIO(rule_3, field_case_17_amount_as_int,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:+64")}, .verdicts = SUSPECT,
         .shows = {{REASON, "tx.amt is an Int, expected a Nat"},
                   {"ledgers.0.warnings.0.kind", "unreadable_field"}})
SCENARIO(rule_3, no_transaction_at_all, .blocks = {"ts:$T,payload:'x'"}, .verdicts = SUSPECT,
         .shows = {{REASON, "block 3"}})
SCENARIO(rule_3, unknown_op, .blocks = {BLOCK("op:'xfer_from',from:[A],to:[B],amt:500")},
         .verdicts = SUSPECT)
SCENARIO(rule_3, malformed_btype, .blocks = {"btype:'Transfer'," BLOCK("from:[A],to:[B],amt:500")},
         .verdicts = SUSPECT)
SCENARIO(rule_3, unreadable_stamp, .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500,ts:'noon'")},
         .verdicts = SUSPECT)
SCENARIO(rule_3, unreadable_amount_from_another_sender,
         .blocks = {BLOCK("op:'xfer',from:[C],to:[B],amt:'500',ts:$T")}, .verdicts = SUSPECT)
SCENARIO(rule_3, unreadable_below_the_floor, .blocks = {"ts:$T,payload:'x'"},
         .journal = WITH("'floor':4"), .verdicts = ABSENT,
         .shows = {{"assumptions", "a (floor 4)"}})
SCENARIO(rule_3, unreadable_at_the_floor, .blocks = {"ts:$T,payload:'x'"},
         .journal = WITH("'floor':3"), .verdicts = SUSPECT)
SCENARIO(rule_3, unreadable_but_ruled_out,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[C]"), BLOCK("op:'xfer',from:[A],to:[B],ts:$T+2s"),
                    BLOCK("op:'pay',amt:7"), BLOCK("op:'approve',from:[A]")},
         .verdicts = ABSENT)
SCENARIO(rule_3, field_case_15_unknown_btype_needs_no_amount, .fresh = true,
         .blocks = {"btype:'107feecol',ts:$T-1d,tx:{fee_collector:[F]}",
                    "ts:$T-1h,tx:{op:'mint',to:[A],amt:9}"},
         .verdicts = ABSENT, .shows = {{"ledgers.0.warnings", "[]"}})

#define LATE_BLOCK "ts:$T-7m,tx:{op:'mint',to:[F],amt:1}"
SCENARIO(rule_4, not_verified, .tip.subnet_secret = STRANGER_SECRET, .blocks = {ORIGINAL},
         .verdicts = "unreadable ask 4", .shows = {{REASON, "signature"}})
SCENARIO(rule_4, starts_above_the_floor, .blocks = {LATE_BLOCK}, .from = 3,
         .journal = WITH("'floor':2"), .verdicts = "unreadable ask 4",
         .shows = {{REASON, "blocks 2 to 2 are missing"}})
SCENARIO(rule_4, starts_at_the_floor, .blocks = {LATE_BLOCK}, .from = 3,
         .journal = WITH("'floor':3"), .verdicts = "absent ask 8",
         .shows = {{"intents.0.relies_on_floor", "true"}})
SCENARIO(rule_4, starts_early_enough_by_time, .blocks = {"ts:$T-7m-1n,tx:{op:'mint',to:[F],amt:1}"},
         .from = 3, .verdicts = "absent ask 8", .shows = {{"intents.0.relies_on_floor", "(none)"}})
SCENARIO(rule_4, time_is_no_start_under_generic, .from = 1, .options = "--window 24h2m",
         .verdicts = "unreadable ask 4")
SCENARIO(rule_4, cycles_needs_a_stamped_block, .blocks = {"ts:$T-1d,tx:{op:'mint',to:[F],amt:1}"},
         .from = 3, .options = "--profile cycles", .verdicts = "unreadable ask 4")
SCENARIO(rule_4, cycles_with_a_stamped_block,
         .blocks = {"ts:$T-1h,tx:{op:'xfer',from:[F],to:[E],amt:1,ts:$T-1h}"}, .from = 1,
         .options = "--profile cycles --lookback 1h", .verdicts = ABSENT)
SCENARIO(rule_4, reinstalled, .fresh = true, .blocks = {"ts:$T+5m+1n,tx:{op:'mint',to:[F],amt:1}"},
         .verdicts = "unreadable ask 4", .shows = {{REASON, "reinstalled"}})
SCENARIO(rule_4, installed_within_the_margin, .fresh = true,
         .blocks = {"ts:$T+5m,tx:{op:'mint',to:[F],amt:1}"}, .verdicts = ABSENT)
SCENARIO(rule_4, empty_ledger, .fresh = true, .verdicts = ABSENT,
         .shows = {{"ledgers.0.log_length", "0"}})

SCENARIO(rule_5, answer_names_a_newer_block, .journal = SENDS("{'outcome':'Ok','block':3}"),
         .verdicts = "not_yet wait 5")
SCENARIO(rule_5, answer_names_another_block, .journal = SENDS("{'outcome':'Duplicate','block':2}"),
         .verdicts = "unreadable ask 5")
SCENARIO(rule_5, answered_block_has_vanished,
         .journal = SENDS("{'outcome':'Ok','block':3,'answered_at':$T+1s}"),
         .verdicts = "unreadable ask 5")
SCENARIO(rule_5, unknown_outcome_that_names_a_block,
         .journal = SENDS("{'outcome':'success','block':3}"), .verdicts = "not_yet wait 5")
SCENARIO(rule_5, original_above_the_tip, .blocks = {ORIGINAL}, .above_tip = 1,
         .verdicts = "not_yet wait 5",
         .shows = {{"ledgers.0.warnings.0.kind", "above_tip"}, {"ledgers.0.verified", "true"}})
SCENARIO(rule_5, export_older_than_the_call, .journal = WITH("'floor':4"), .tip.time = "$T-1h",
         .verdicts = "not_yet wait 5")
SCENARIO(rule_5, floor_beyond_a_newer_export, .journal = WITH("'floor':4"),
         .verdicts = "unreadable ask 5")

#define REFUSED(time) "{'outcome':'InsufficientFunds','answered_at':" time "}"
SCENARIO(rule_6, refused, .journal = SENDS(REFUSED("$T+55m")), .tip.time = "$T+1h",
         .verdicts = "absent resend 6", .shows = {{"intents.0.closed_by", "answered"}})
SCENARIO(rule_6, answer_not_covered, .journal = SENDS(REFUSED("$T+55m+1n")), .tip.time = "$T+1h",
         .verdicts = OPEN)
SCENARIO(rule_6, stamp_stands_in, .journal = SENDS("{'outcome':'BadFee'}"), .tip.time = "$T+5m",
         .options = GENERIC, .verdicts = "absent resend 6")
SCENARIO(rule_6, stamp_not_covered, .journal = SENDS("{'outcome':'BadFee'}"),
         .tip.time = "$T+5m-1n", .verdicts = OPEN)
SCENARIO(rule_6, one_send_unknown, .journal = SENDS("{'outcome':'timeout'}," REFUSED("$T+1m")),
         .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_6, field_case_1_reject_is_no_refusal,
         .journal = SENDS("{'outcome':'CANISTER_ERROR','answered_at':$T+5s}"), .tip.time = "$T+1h",
         .verdicts = OPEN)

#define TOO_OLD(time) SENDS("{'outcome':'unknown'},{'outcome':'TooOld','answered_at':" time "}")
SCENARIO(rule_7, too_old, .journal = TOO_OLD("$T+12h"), .options = GENERIC,
         .verdicts = "absent resend 7", .shows = {{"intents.0.closed_by", "too_old"}})
SCENARIO(rule_7, field_case_20_too_old_on_a_fresh_stamp, .journal = TOO_OLD("$T+12h-1n"),
         .options = GENERIC, .verdicts = OPEN)
SCENARIO(rule_7, first_half_of_a_given_window, .journal = TOO_OLD("$T+25h"),
         .options = "--window 4d", .verdicts = OPEN)
SCENARIO(rule_7, not_covered, .journal = TOO_OLD("$T+2d-1m"), .options = GENERIC, .verdicts = OPEN)
SCENARIO(rule_7, without_a_time, .journal = SENDS("{'outcome':'unknown'},{'outcome':'TooOld'}"),
         .options = GENERIC, .verdicts = OPEN)

SCENARIO(rule_8, just_past, .tip.time = "$T+24h+7m+1n", .verdicts = ABSENT,
         .shows = {{"intents.0.closed_by", "window_passed"},
                   {"intents.0.clock", "{\"at\":\"$T+24h+2m+1n\",\"by\":\"ledger\"}"}})
SCENARIO(rule_8, exactly_at_the_end, .tip.time = "$T+24h+7m", .verdicts = OPEN,
         .shows = {{"intents.0.open_until", "$T+24h+2m"}})
SCENARIO(rule_8, by_the_tip_block, .blocks = {"ts:$T+24h+2m+1n,tx:{op:'mint',to:[F],amt:1}"},
         .tip.time = "$T+24h+3m", .verdicts = ABSENT,
         .shows = {{"intents.0.clock.by", "tip_block"}})
SCENARIO(rule_8, not_by_a_block_above_the_tip, .blocks = {"ts:$T+9d,tx:{op:'mint',to:[F],amt:1}"},
         .above_tip = 1, .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_8, own_window_and_margin, .tip.time = "$T+1h+1n",
         .options = "--window 1h --margin 0s", .verdicts = ABSENT)
SCENARIO(rule_8, field_case_12_deadline_overflows,
         .journal = WITH_ARG("a", "'to':'$B','amount':500,'created_at_time':18446744073709551615"),
         .verdicts = OPEN)
SCENARIO(rule_8, uncertified, .blocks = {"ts:$T+2d,tx:{op:'mint',to:[F],amt:1}"},
         .options = "--profile dfinity --uncertified", .verdicts = "absent ask 8",
         .shows = {{"uncertified", "true"}, {"ledgers.0.verified", "false"}})
SCENARIO(rule_8, uncertified_has_no_certificate_time, .options = "--profile dfinity --uncertified",
         .journal = SENDS(REFUSED("$T+1s")), .verdicts = OPEN)

#define EXPIRING "{'outcome':'unknown','ingress_expiry':$T+4m}"
SCENARIO(rule_9, expired, .journal = SENDS(EXPIRING "," REFUSED("$T+1m")), .tip.time = "$T+9m+1n",
         .verdicts = "absent resend 9", .shows = {{"intents.0.closed_by", "ingress_expired"}})
SCENARIO(rule_9, under_cycles, .journal = SENDS(EXPIRING), .tip.time = "$T+1h",
         .options = "--profile cycles", .verdicts = "absent resend 9")
SCENARIO(rule_9, not_past, .journal = SENDS(EXPIRING), .tip.time = "$T+9m", .verdicts = OPEN)
SCENARIO(rule_9, a_later_send_is_not_past, .journal = SENDS("{'ingress_expiry':$T+2h}," EXPIRING),
         .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_9, a_send_without_expiry, .journal = SENDS(EXPIRING ",{'outcome':'unknown'}"),
         .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_9, a_refusal_without_a_time, .journal = SENDS(EXPIRING ",{'outcome':'BadFee'}"),
         .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_9, field_case_1_reject_after_the_certificate,
         .journal = SENDS("{'outcome':'reject','ingress_expiry':$T+4m,'answered_at':$T+2h}"),
         .tip.time = "$T+1h", .verdicts = OPEN)
SCENARIO(rule_9, not_under_motoko, .journal = SENDS(EXPIRING), .tip.time = "$T+1h",
         .options = "--profile motoko", .verdicts = OPEN)
SCENARIO(rule_9, not_for_a_canister, .tip.time = "$T+1h", .verdicts = OPEN,
         .journal = "{'id':'a','ledger':'$L','caller':'$M','method':'icrc1_transfer','arg':{" ARG
                    "},'sends':[" EXPIRING "]}")

SCENARIO(rule_10, no_window_is_known, .options = GENERIC, .verdicts = OPEN,
         .shows = {{REASON, "no window is known"}, {"intents.0.open_until", "(none)"}})
SCENARIO(rule_10, field_case_16_time_steps_back, .tip.time = "$T+1h", .verdicts = FOUND,
         .blocks = {"ts:$T+30m,tx:{op:'mint',to:[F],amt:1}", ORIGINAL},
         .shows = {{"ledgers.0.warnings.0.kind", "time_steps_back"},
                   {"ledgers.0.verified", "true"}})
