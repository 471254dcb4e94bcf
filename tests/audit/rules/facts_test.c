#include "tests/audit/rules/made_call.h"

Test(facts, the_token_of_a_call_is_that_of_its_archive) {
    MadeCall *call = made_call(STATUS_ABSENT);
    cr_expect_eq(token_of_call(&call->facts), &call->archive.archive.info);
    call->ledger.archive = NULL;
    cr_expect_null(token_of_call(&call->facts));
}
