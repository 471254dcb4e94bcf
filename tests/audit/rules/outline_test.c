/* Who the pair of a transaction is. */
#include "audit/rules/resemblance.h"
#include "tests/audit/rules/made_transaction.h"

static Outline outlined(Transaction tx, Rules rules) {
    Facets facets = facets_of(&tx);
    return outline_of(&tx, &facets, (TimeField){0}, &rules);
}

static bool have_one_pair(Transaction call, Transaction block, Rules rules) {
    Outline own = outlined(call, rules);
    Outline its = outlined(block, rules);
    return has_the_pair(&own, &its);
}

Test(outline, the_pair_is_the_owners_where_they_differ_and_else_the_accounts) {
    Rules rules = rules_of_profile("dfinity");
    Transaction block = movement(OPERATION_TRANSFER, 'A', 'B');
    block.party[PARTY_TO] = account_named('B', 1);
    cr_expect(have_one_pair(movement(OPERATION_TRANSFER, 'A', 'B'), block, rules));
    cr_expect_not(have_one_pair(movement(OPERATION_TRANSFER, 'A', 'C'), block, rules));
    block.party[PARTY_TO] = account_named('A', 1);
    Transaction to_itself = movement(OPERATION_TRANSFER, 'A', 'A');
    cr_expect_not(have_one_pair(to_itself, block, rules));
    cr_expect(have_one_pair(to_itself, block, rules_of_profile("generic")));
}

Test(outline, any_mint_or_burn_may_be_the_pairs_until_the_minting_account_is_known) {
    Rules rules = rules_of_profile("dfinity");
    Transaction call = movement(OPERATION_TRANSFER, 'A', 'B');
    Transaction mint = movement(OPERATION_MINT, 0, 'B');
    Transaction burn = movement(OPERATION_BURN, 'A', 0);
    cr_expect(have_one_pair(call, mint, rules));
    cr_expect(have_one_pair(call, burn, rules));
    rules.minting_account = account_named('A', 0);
    cr_expect(have_one_pair(call, mint, rules));
    cr_expect_not(have_one_pair(call, burn, rules));
    rules.minting_account = account_named('B', 0);
    cr_expect_not(have_one_pair(call, mint, rules));
    cr_expect(have_one_pair(call, burn, rules));
}

Test(outline, a_party_that_cannot_be_read_may_be_anybody) {
    Transaction block = movement(OPERATION_TRANSFER, 0, 0);
    block.party[PARTY_FROM].state = block.party[PARTY_TO].state = FIELD_UNREADABLE;
    Rules rules = rules_of_profile("dfinity");
    cr_expect(have_one_pair(movement(OPERATION_TRANSFER, 'A', 'B'), block, rules));
    /* The index looks for it under that key. */
    cr_expect_eq(outlined(block, rules).pair, pair_of(ANYBODY, ANYBODY));
}
