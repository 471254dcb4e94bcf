/* books: one pass over each ledger. */
#include "audit/books/trial_balance.h"
#include "audit/commands/books_steps.h"

static bool hides_owners(const Ledger *ledger) {
    return !profile_shows_owners(ledger->rules.profile);
}

/* An identifier shows no owner. So there an owner's subaccounts are those that it has on the other
 * ledgers, and those that the books spell out. */
static void include_subaccounts(BooksResult *result, const Parties *parties, Company *company) {
    LIST(Account) known = {0};
    LIST_APPEND(known, result->opening.subaccounts);
    LIST_APPEND(known, result->closing.subaccounts);
    LIST_APPEND(known, result->cash_book.subaccounts);
    FOR_EACH (other, result->companies)
        for (size_t i = 0; i < other->seen.count; i++)
            LIST_PUSH(known, ((const Account *)other->seen.rows)[i]);
    FOR_EACH (account, known)
        FOR_EACH (owner, parties->owners)
            if (!account->is_opaque && principal_equal(&account->owner, owner))
                company_include(company, account);
    FOR_EACH (account, known)
        register_note_account(&result->base.settings.mapping.names, account);
    release(known.items);
}

/* Likewise, a name for an outside owner reaches the subaccounts that the company dealt with. */
static void note_counterparties(Register *names, const Company *company) {
    const Movements *lists[] = {&company->before.movements, company_movements(company),
                                &company->after.movements};
    for (size_t i = 0; names->by_owner.count && i < COUNT_OF(lists); i++)
        FOR_EACH (movement, *lists[i])
            if (HAS(movement->counterparty))
                register_note_account(names, &movement->counterparty.value);
}

static bool replay_one(BooksResult *result, const Parties *parties, size_t index, Error *error) {
    Result *base = &result->base;
    Ledger *ledger = &base->ledgers.items[index];
    Company *company = &result->companies.items[index];
    company_start(company, ledger, result->period, parties, &result->opening, &base->findings);
    if (!bookkeeping_rounding(&result->cash_book.keeping, ledger, &company->rounding, error))
        return false;
    if (hides_owners(ledger) && parties->owners.count) {
        include_subaccounts(result, parties, company);
        result->lacks_subaccounts = true;
    }
    trial_balance_expect(company, &result->opening);
    trial_balance_expect(company, &result->closing);
    base->findings.ledger = ledger->has_canister ? &ledger->canister : NULL;
    if (!procedures_replay(&result->procedures, company, ledger, &base->settings,
                           result->cash_book.terms & TERM_TX_HASH, error))
        return false;
    note_counterparties(&base->settings.mapping.names, company);
    return true;
}

/* The ledgers that show owners go first. */
bool books_replay(BooksResult *result, const Parties *parties, Error *error) {
    const Ledgers *ledgers = &result->base.ledgers;
    result->companies.items = allocate(ledgers->count, sizeof(Company));
    result->companies.count = ledgers->count;
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < ledgers->count; i++)
            if (hides_owners(&ledgers->items[i]) == round && !replay_one(result, parties, i, error))
                return false;
    return true;
}
