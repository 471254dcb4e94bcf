/* What an answer says of whether cycles arrived. */
#include "audit/rules/undelivered.h"
#include "tests/audit/rules/made_call.h"

Test(arrival, an_ok_that_was_given_another_meaning_shows_nothing) {
    MadeCall *call = made_call(STATUS_FOUND);
    const History exported_at_once = {.certified_time = time_field(BASE_TIME)};
    const Rules rules = {.margin = MINUTE};
    call->intent.call.method = method_find("withdraw", "cycles");
    call->send =
        (Send){OUTCOME_SUCCESS, .outcome_name = "Ok", .answered_at = time_field(BASE_TIME)};
    cr_expect_eq(arrival_without_refund(&call->intent, BASE_TIME, &rules, &exported_at_once),
                 ARRIVAL_UNDOUBTED);
    call->send.outcome = OUTCOME_UNKNOWN;
    cr_expect_eq(arrival_without_refund(&call->intent, BASE_TIME, &rules, &exported_at_once),
                 ARRIVAL_UNDER_WAY);
}
