/* books: whose accounts are audited. */
#include "audit/commands/books_steps.h"
#include "audit/tables/register_table.h"

static bool are_all_ours(const Parties *parties, const Register *names) {
    bool all = parties_name_anybody(parties);
    FOR_EACH (owner, parties->owners) {
        const AccountName *name = register_name_of(names, &(Account){.owner = *owner});
        all &= name && name->is_ours;
    }
    FOR_EACH (account, parties->accounts) {
        const AccountName *name = register_name_of(names, account);
        all &= name && name->is_ours;
    }
    return all;
}

/* Options that only repeat some of the register's own accounts narrow the run to those. */
bool books_read_company(Result *base, Parties *parties, Error *error) {
    const Register *names = &base->settings.mapping.names;
    if (!request_parties(base->request, OPTION_OWN_OWNER, true, names, parties, error) ||
        !request_parties(base->request, OPTION_OWN_ACCOUNT, false, names, parties, error) ||
        !parties_check(parties, &base->ledgers, error))
        return false;
    if (names->path && !are_all_ours(parties, names)) {
        parties_add_ours(parties, names);
        assume_register(base);
    }
    return parties_name_anybody(parties) ||
           FAIL(error, "books needs the company's accounts: give --owner, --account, or a "
                       "--register in which some are ours");
}

static bool is_seen(const BooksResult *result, const Account *account, bool as_owner) {
    FOR_EACH (company, result->companies) {
        Account logged = rules_account(&company->ledger->rules, account);
        const Account *seen = company->seen.rows;
        if (row_set_find(&company->seen, &logged) ||
            row_set_find(&company->replay.books->holdings, &logged))
            return true;
        for (size_t i = 0; as_owner && i < company->seen.count; i++)
            if (!seen[i].is_opaque && principal_equal(&seen[i].owner, &account->owner))
                return true;
    }
    return false;
}

/* Books of the wrong principal have nothing to disagree with. */
void books_list_unseen(BooksResult *result, const Parties *parties) {
    FOR_EACH (owner, parties->owners)
        if (!is_seen(result, &(Account){.owner = *owner}, true))
            LIST_PUSH(result->unseen.owners, *owner);
    FOR_EACH (account, parties->accounts)
        if (!is_seen(result, account, false))
            LIST_PUSH(result->unseen.accounts, *account);
}
