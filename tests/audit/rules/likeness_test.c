/* Which block is the original, and which only looks like it. */
#include "tests/audit/rules/given.h"
#include "tests/support/scenario.h"

/* No lookalike, so absent; but a possible repeat, so not to be sent again yet. */
#define REPEATED "absent ask 8"
#define GENERIC "--window 24h2m"
#define MINTER(profile, letter) "--profile " profile " --minting-account $" letter
#define APPROVAL(amount) CALLING("a", "icrc2_approve", "'spender':'$B','amount':" amount)
#define APPROVED(rest) BLOCK("op:'approve',from:[A],spender:[B],ts:$T,amt:" rest)
#define SPENDING(rest)                                                                             \
    CALLING("a", "icrc2_transfer_from", "'from':'$C','to':'$B','amount':500" rest)
#define SPENT "from:[C],to:[B],spender:[A],amt:500,ts:$T"

SCENARIO(original, zero_subaccount_is_the_default,
         .blocks = {BLOCK("op:'xfer',from:[A,s0],to:[B,s0],amt:500,ts:$T")}, .verdicts = FOUND)
SCENARIO(original, btype_outranks_op,
         .blocks = {"btype:'1xfer'," BLOCK("op:'burn',from:[A],to:[B],amt:500,ts:$T")},
         .verdicts = FOUND)
SCENARIO(original, the_other_transfer_btype, .blocks = {"btype:'2xfer'," ORIGINAL},
         .verdicts = SUSPECT)
SCENARIO(original, an_unknown_btype, .blocks = {"btype:'4xfer'," ORIGINAL}, .verdicts = SUSPECT,
         .shows = {{"intents.0.lookalike.op", "4xfer"}})
SCENARIO(original, the_ledgers_own_fee_is_no_part, .blocks = {"fee:10," ORIGINAL},
         .verdicts = FOUND)
SCENARIO(original, fee_set_but_not_logged, .blocks = {ORIGINAL},
         .journal = WITH_ARG("a", ARG ",'fee':10"), .verdicts = SUSPECT)
SCENARIO(original, empty_memo_is_not_none, .blocks = {ORIGINAL},
         .journal = WITH_ARG("a", ARG ",'memo':''"), .verdicts = SUSPECT)
SCENARIO(original, memo_of_the_wrong_type, .blocks = {BLOCK(TX ",memo:'x'")}, .verdicts = SUSPECT)
SCENARIO(original, another_subaccount,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B,s1],amt:500,ts:$T")}, .verdicts = SUSPECT)
SCENARIO(original, approval, .blocks = {APPROVED("5,expires_at:" MAX_64 ",expected_allowance:0")},
         .journal = APPROVAL("5,'expires_at':" MAX_64 ",'expected_allowance':0"), .verdicts = FOUND)
SCENARIO(original, approval_with_another_expiry, .blocks = {APPROVED("5,expires_at:$T+1d")},
         .journal = APPROVAL("5"), .verdicts = SUSPECT)
SCENARIO(original, approval_with_another_expectation, .blocks = {APPROVED("5")},
         .journal = APPROVAL("5,'expected_allowance':0"), .verdicts = SUSPECT)
SCENARIO(original, first_of_two_stamps, .blocks = {"btype:'2xfer',tx:{" SPENT ",ts:$T+9s}"},
         .journal = SPENDING(""), .options = "--profile motoko", .verdicts = FOUND)
SCENARIO(original, field_case_18_transfer_of_two_to_the_64,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],ts:$T,amt:18446744073709551616")},
         .journal = WITH_ARG("a", "'to':'$B','created_at_time':$T,'amount':18446744073709551616"),
         .verdicts = FOUND)
SCENARIO(original, field_case_18_largest_approval, .blocks = {APPROVED(MAX_256)},
         .journal = APPROVAL(MAX_256), .verdicts = FOUND)
SCENARIO(original, belongs_to_the_same_spelling,
         .blocks = {BLOCK("op:'xfer',from:[A,s0],to:[B],amt:500,ts:$T")},
         .journal = INTENT WITH_ARG("b", ARG ",'from_subaccount':'$s0'"),
         .verdicts = SUSPECT "; " FOUND)

SCENARIO(profile, dfinity_burn_drops_the_fee, .blocks = {BLOCK("op:'burn',from:[A],amt:500,ts:$T")},
         .journal = WITH_ARG("a", ARG ",'fee':0"), .options = MINTER("dfinity", "B"),
         .verdicts = FOUND)
SCENARIO(profile, generic_mint_keeps_the_fee,
         .blocks = {BLOCK("op:'mint',to:[B],amt:500,ts:$T,fee:0")},
         .journal = WITH_ARG("a", ARG ",'fee':0"), .options = MINTER("generic", "A"),
         .verdicts = FOUND)
SCENARIO(profile, cycles_never_burns, .blocks = {ORIGINAL}, .options = MINTER("cycles", "B"),
         .verdicts = FOUND)
SCENARIO(profile, motoko_transfer_from_stays_one, .blocks = {"btype:'2xfer'," BLOCK(SPENT)},
         .journal = SPENDING(",'fee':10"), .options = MINTER("motoko", "B"), .verdicts = FOUND)
SCENARIO(profile, unknown_minting_account, .blocks = {BLOCK("op:'burn',from:[A],amt:500,ts:$T")},
         .verdicts = SUSPECT, .shows = {{"intents.0.advice", "--minting-account"}})
SCENARIO(profile, wrong_minting_account, .blocks = {ORIGINAL}, .options = MINTER("dfinity", "B"),
         .verdicts = SUSPECT)

SCENARIO(lookalike_1, any_sender_and_shape,
         .blocks = {BLOCK("op:'approve',from:[C],amt:500,ts:$T")}, .verdicts = SUSPECT)
SCENARIO(lookalike_1, unreadable_payee,
         .blocks = {BLOCK("op:'xfer',from:[C],to:'B',amt:500,ts:$T")}, .verdicts = SUSPECT)
SCENARIO(lookalike_1, another_payee, .blocks = {BLOCK("op:'xfer',from:[A],to:[C],amt:500,ts:$T")},
         .verdicts = REPEATED)
SCENARIO(lookalike_1, another_spender,
         .blocks = {BLOCK("op:'xfer',from:[C],to:[B],spender:[D],amt:500,ts:$T")},
         .verdicts = ABSENT)
SCENARIO(lookalike_1, the_caller_as_spender, .blocks = {BLOCK("op:'xfer'," SPENT)},
         .verdicts = SUSPECT)
SCENARIO(lookalike_1, below_the_floor, .blocks = {BLOCK(TX ",memo:#")},
         .journal = WITH("'floor':4"), .verdicts = SUSPECT)

SCENARIO(lookalike_2, a_second_later,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:7,memo:#01,ts:$T+1s")},
         .verdicts = SUSPECT)
SCENARIO(lookalike_2, a_second_earlier, .blocks = {BLOCK("op:'burn',from:[A],amt:7,ts:$T-1s")},
         .verdicts = SUSPECT)
SCENARIO(lookalike_2, beyond_a_second_or_another_operation_or_sender, .verdicts = REPEATED,
         .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500,ts:$T+1s+1n"),
                    BLOCK("op:'xfer',from:[A],to:[B],amt:500,ts:$T-1s-1n"),
                    BLOCK("op:'approve',from:[A],spender:[B],amt:7,ts:$T"),
                    BLOCK("op:'xfer',from:[C],to:[B],amt:7,ts:$T")})
SCENARIO(lookalike_2, field_case_18_capped_at_64_bits, .blocks = {APPROVED(MAX_64)},
         .journal = APPROVAL(MAX_256), .verdicts = SUSPECT,
         .shows = {{"intents.0.lookalike.capped", "true"}})
SCENARIO(lookalike_2, field_case_18_capped_at_128_bits, .blocks = {APPROVED(MAX_128)},
         .journal = APPROVAL(MAX_256), .verdicts = SUSPECT,
         .shows = {{"intents.0.lookalike.capped", "true"}})

#define UNSTAMPED(time) "ts:" time ",tx:{op:'xfer',from:[A],to:[B],amt:500}"
SCENARIO(lookalike_3, field_case_19_no_stamp_and_no_subaccount, .blocks = {UNSTAMPED("$T+1h")},
         .journal = WITH_ARG("a", ARG ",'from_subaccount':'$s1'"), .options = GENERIC,
         .verdicts = SUSPECT)
SCENARIO(lookalike_3, stamp_is_the_blocks_time,
         .blocks = {"ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+1h}"}, .options = GENERIC,
         .verdicts = SUSPECT)
SCENARIO(lookalike_3, capped, .blocks = {BLOCK("op:'approve',from:[A],spender:[B],amt:" MAX_64)},
         .journal = APPROVAL(MAX_256), .options = GENERIC, .verdicts = SUSPECT)
SCENARIO(lookalike_3, barely_late_enough, .blocks = {UNSTAMPED("$T-7m")}, .options = GENERIC,
         .verdicts = SUSPECT)
SCENARIO(lookalike_3, too_early, .blocks = {UNSTAMPED("$T-7m-1n")}, .options = GENERIC,
         .verdicts = REPEATED)
SCENARIO(lookalike_3, not_under_a_named_profile, .blocks = {UNSTAMPED("$T+1h")},
         .verdicts = REPEATED)

#define TO_SUBACCOUNT "'to':{'owner':'$B','subaccount':'$s1'},'amount':500,'created_at_time':$T"
SCENARIO(claimed, by_another_stamp_or_amount, .blocks = {ORIGINAL},
         .verdicts = FOUND "; absent ask 8; " ABSENT,
         .journal = INTENT WITH_ARG("b", "'to':'$B','amount':500,'created_at_time':$T+1n")
             WITH_ARG("c", "'to':'$B','amount':7,'created_at_time':$T"))
SCENARIO(claimed, by_another_memo, .blocks = {BLOCK(TX ",memo:#01")},
         .verdicts = FOUND "; absent ask 8; " SUSPECT "; " SUSPECT,
         .journal = WITH_ARG("a", ARG ",'memo':'01'") WITH_ARG("b", ARG ",'memo':'02'")
             WITH_ARG("c", ARG ",'memo':''") WITH_ARG("d", ARG))
SCENARIO(claimed, by_another_subaccount, .blocks = {ORIGINAL},
         .journal = INTENT WITH_ARG("b", TO_SUBACCOUNT), .verdicts = FOUND "; " REPEATED)
SCENARIO(claimed, subaccounts_do_not_count_under_generic, .blocks = {ORIGINAL},
         .journal = INTENT WITH_ARG("b", TO_SUBACCOUNT), .options = GENERIC,
         .verdicts = FOUND "; " SUSPECT)
SCENARIO(claimed, a_fee_does_not_count, .blocks = {ORIGINAL},
         .journal = INTENT WITH_ARG("b", ARG ",'fee':10"), .verdicts = FOUND "; " SUSPECT)
