/* Adding a claim, whether JSON or a table made it. */
#include "audit/tables/claim_reader.h"

/* False if there was such a claim before. */
static bool note_listed(ClaimReader *reader, const BalanceClaim *claim) {
    size_t listed = reader->listed.count;
    ClaimKey key = {.scope = (uint8_t)claim->scope};
    memcpy(key.ledger, &claim->ledger->canister, sizeof key.ledger);
    memcpy(key.account, &claim->account.value, sizeof key.account);
    memcpy(key.name, &(uint64_t){claim->name ? claim->name->line : 0}, sizeof key.name);
    row_set_obtain(&reader->listed, &key);
    return reader->listed.count > listed;
}

bool add_claim(ClaimReader *reader, BalanceClaim claim, Error *error) {
    if (claim.account.value.subaccount_given)
        LIST_PUSH(reader->claims->subaccounts, claim.account.value);
    claim.account.value = HAS(claim.account)
                              ? rules_account(&claim.ledger->rules, &claim.account.value)
                              : claim.account.value;
    LIST_PUSH(*reader->claims, claim);
    if (HAS(claim.account) &&
        !rules_check_account(&claim.ledger->rules, &claim.account.value, error))
        return false;
    if (claim.scope > CLAIM_OF_TOKEN || note_listed(reader, &claim))
        return true;
    return claim.scope == CLAIM_OF_TOKEN
               ? FAIL(error, "this token has a second line without an account; keep one, or name "
                             "the column of accounts with --column account=HEADER")
               : FAIL(error, "this account is listed twice; keep one");
}
