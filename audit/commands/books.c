/* books: a company's period on its ledgers, held against the accountant's own files. */
#include "audit/books/trial_balance.h"
#include "audit/commands/commands.h"
#include "audit/tables/register_table.h"

static bool read_files(BooksResult *result, Error *error) {
    Result *base = &result->base;
    const char *const *values = base->request->values;
    const Mapping *mapping = &base->settings.mapping;
    const Paths *ignored = &base->request->repeats[OPTION_IGNORE_TOKEN];
    result->opening.kind = result->closing.kind = CLAIMS_OF_A_COMPANY;
    result->opening.skipped.tokens_to_ignore = *ignored;
    result->closing.skipped.tokens_to_ignore = *ignored;
    result->cash_book.skipped.tokens_to_ignore = *ignored;
    return ignored_tokens_check(ignored, &base->ledgers, error) &&
           (!values[OPTION_EXPECT] ||
            claims_read(base->files, values[OPTION_EXPECT], &base->ledgers, mapping,
                        &result->closing, error)) &&
           (!values[OPTION_OPENING] ||
            claims_read(base->files, values[OPTION_OPENING], &base->ledgers, mapping,
                        &result->opening, error)) &&
           (!values[OPTION_CASH_BOOK] ||
            cash_book_read(&result->cash_book, base->files, values[OPTION_CASH_BOOK],
                           &base->ledgers, mapping, result->period, error)) &&
           mapping_check_used(mapping, error);
}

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

static bool replay_one(BooksResult *result, const Parties *parties, size_t index, Error *error) {
    Result *base = &result->base;
    Ledger *ledger = &base->ledgers.items[index];
    Company *company = &result->companies.items[index];
    company_start(company, ledger, result->period, parties, &result->opening, &base->findings);
    if (hides_owners(ledger) && parties->owners.count) {
        include_subaccounts(result, parties, company);
        result->lacks_subaccounts = true;
    }
    trial_balance_expect(company, &result->opening);
    trial_balance_expect(company, &result->closing);
    base->findings.ledger = ledger->has_canister ? &ledger->canister : NULL;
    BlockConsumer consumer = {company_take, company, .needs_tx_hashes = result->needs_tx_hashes};
    return ledger_prove(ledger, &base->settings, &consumer, error);
}

/* The ledgers that show owners go first. */
static bool replay_all(BooksResult *result, const Parties *parties, Error *error) {
    const Ledgers *ledgers = &result->base.ledgers;
    result->companies.items = allocate(ledgers->count, sizeof(Company));
    result->companies.count = ledgers->count;
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < ledgers->count; i++)
            if (hides_owners(&ledgers->items[i]) == round && !replay_one(result, parties, i, error))
                return false;
    return true;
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
static void list_unseen(BooksResult *result, const Parties *parties) {
    FOR_EACH (owner, parties->owners)
        if (!is_seen(result, &(Account){.owner = *owner}, true))
            LIST_PUSH(result->unseen.owners, *owner);
    FOR_EACH (account, parties->accounts)
        if (!is_seen(result, account, false))
            LIST_PUSH(result->unseen.accounts, *account);
}

/* Only the company's accounts are replayed here. */
static void skip_supply(BalanceClaims *claims) {
    size_t kept = 0;
    FOR_EACH (claim, *claims) {
        if (claim->scope != CLAIM_OF_SUPPLY)
            claims->items[kept++] = *claim;
        else
            skip_row(
                &claims->skipped, claim->line,
                "it claims the total supply; take it out, and check that with balances --expect");
    }
    claims->count = kept;
}

static void gather_skipped(BooksResult *result) {
    Skipped *files[] = {&result->opening.skipped, &result->closing.skipped,
                        &result->cash_book.skipped};
    skip_supply(&result->opening);
    skip_supply(&result->closing);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        skipped_gather(&result->skipped, files[i]);
        assume_skipped(&result->base, files[i]);
    }
}

static bool close_all(BooksResult *result, const Parties *parties, Error *error) {
    Result *base = &result->base;
    CashBook *book = &result->cash_book;
    result->is_complete = true;
    FOR_EACH (company, result->companies) {
        base->findings.ledger = company->ledger->has_canister ? &company->ledger->canister : NULL;
        if (!company_finish(company, &result->closing, &result->differences, error))
            return FAIL_AT(error, "%s",
                           company->ledger->archive.info.symbol
                               ? company->ledger->archive.info.symbol
                               : principal_text(&company->ledger->canister).text);
        result->is_complete &= company->replay.books->is_complete && company->adds_up;
        if (book->skipped.path)
            cash_book_add_movements(book, company);
        assume_for_company(base, company);
    }
    base->findings.ledger = NULL;
    cash_book_match(book);
    findings_sort(&base->findings);
    gather_skipped(result);
    list_unseen(result, parties);
    base->needs_attention = !result->is_complete || result->differences.count ||
                            result->opening.wrong_totals.count ||
                            result->closing.wrong_totals.count || result->skipped.unchecked.count ||
                            book->only_in_book.count || book->only_on_ledger.count ||
                            findings_unresolved(&base->findings);
    base->leaves_work = result->unseen.owners.count || result->unseen.accounts.count;
    return true;
}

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
static bool read_company(Result *base, Parties *parties, Error *error) {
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

static bool run(Result *base, Error *error) {
    BooksResult *result = (BooksResult *)base;
    Parties parties = {0};
    if (!request_period(base->request, &base->settings.mapping.zone, &result->period, error) ||
        !result_open_ledgers(base, error))
        return false;
    assume_trust(base);
    if (!read_company(base, &parties, error) || !read_files(result, error) ||
        !replay_all(result, &parties, error))
        return false;
    assume_for_parties(base);
    if (result->lacks_subaccounts)
        LIST_PUSH(base->assumptions,
                  "On ICP an owner has no accounts but its default one, and those that the other "
                  "archives or the books show, since ICP's blocks show no owners. Give any other "
                  "with --account.");
    if (!result_failed_verification(base))
        return close_all(result, &parties, error);
    result->companies.count = 0;
    base->findings = (Findings){0};
    return true;
}

const Command books_command = {
    .usage.name = "books",
    .usage.synopsis = "icrc3-audit books ARCHIVE... --since T --before T\n"
                      "         (--register FILE | (--owner P | --account A)...)",
    .usage.summary = "Audit a company's period against its own books.",
    .usage.description =
        "It rolls each account forward, compares the trial balance in both directions, and\n"
        "matches the cash book both ways. Without block 0 it needs --opening.\n\n"
        "Example:\n"
        "  icrc3-audit books ckbtc/ --owner PRINCIPAL --since 2026-07-01 --before 2026-10-01 \\\n"
        "      --expect closing.csv --format xlsx --output q3.xlsx",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.required = {OPTION_PERIOD_START, OPTION_BEFORE},
    .usage.optional = {OPTION_OWN_OWNER, OPTION_OWN_ACCOUNT, OPTION_EXPECT, OPTION_OPENING,
                       OPTION_CASH_BOOK, OPTION_IGNORE_TOKEN, TABLE_OPTIONS, OPTION_PATTERN,
                       OPTION_BUNDLE, ARCHIVE_OPTIONS},
    .result_size = sizeof(BooksResult),
    .run = run,
};
