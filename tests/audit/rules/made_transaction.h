/* Transactions and rules, made up, for the rules that compare a call with a block. */
#pragma once

#include "audit/model/profile.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

static inline AccountField account_named(char owner, uint8_t subaccount) {
    return (AccountField){FIELD_PRESENT,
                          {principal_named(owner), .subaccount[SUBACCOUNT_BYTES - 1] = subaccount}};
}

/* Of 500. An owner of 0 is none, as in a mint or a burn. */
static inline Transaction movement(Operation operation, char from, char to) {
    return (Transaction){operation,
                         .party = {from ? account_named(from, 0) : (AccountField){0},
                                   to ? account_named(to, 0) : (AccountField){0}},
                         .amount = {FIELD_PRESENT, nat_of(500)}};
}

/* Its minting account is not known. */
static inline Rules rules_of_profile(const char *name) {
    const Profile *profile = NULL;
    MUST(profile_find(name, &profile, &test_error));
    return rules_make(profile, (TimeField){0}, DEFAULT_MARGIN, (AccountField){0});
}
