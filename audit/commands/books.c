/* books: a company's period on its ledgers, held against the accountant's own files. */
#include "audit/commands/commands.h"

static bool read_files(BooksResult *result, Error *error) {
    Result *base = &result->base;
    const char *const *values = base->request->values;
    const Mapping *mapping = &base->settings.mapping;
    return (!values[OPTION_EXPECT] ||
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

static bool replay_all(BooksResult *result, const Parties *parties, Error *error) {
    Result *base = &result->base;
    result->companies.items = allocate(base->ledgers.count, sizeof(Company));
    FOR_EACH (ledger, base->ledgers) {
        Company *company = &result->companies.items[result->companies.count++];
        base->findings.ledger = ledger->has_canister ? &ledger->canister : NULL;
        company_start(company, ledger, result->period, parties, &result->opening, &base->findings);
        if (!ledger_prove(ledger, &base->settings,
                          &(BlockConsumer){company_take, .context = company}, error))
            return false;
    }
    base->findings.ledger = NULL;
    return true;
}

static bool close_all(BooksResult *result, Error *error) {
    Result *base = &result->base;
    CashBook *book = &result->cash_book;
    result->is_complete = true;
    FOR_EACH (company, result->companies) {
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
    cash_book_match(book);
    findings_sort(&base->findings);
    base->needs_attention = !result->is_complete || result->differences.count ||
                            book->only_in_book.count || book->only_on_ledger.count ||
                            findings_unresolved(&base->findings);
    base->leaves_work = result->closing.skipped.other_rows || book->skipped.other_rows;
    assume_skipped(base, &result->opening.skipped);
    assume_skipped(base, &result->closing.skipped);
    assume_skipped(base, &book->skipped);
    return true;
}

static bool run(Result *base, Error *error) {
    BooksResult *result = (BooksResult *)base;
    Parties parties = {0};
    if (!request_parties(base->request, OPTION_OWN_OWNER, true, &parties, error) ||
        !request_parties(base->request, OPTION_OWN_ACCOUNT, false, &parties, error) ||
        !(parties.owners.count || parties.accounts.count ||
          FAIL(error, "books needs the company's accounts: give --owner or --account")) ||
        !request_period(base->request, &base->settings.mapping.zone, &result->period, error) ||
        !result_open_ledgers(base, error) || !parties_check(&parties, &base->ledgers, error) ||
        !read_files(result, error) || !replay_all(result, &parties, error))
        return false;
    assume_trust(base);
    assume_for_parties(base, parties.owners.count);
    if (!result_failed_verification(base))
        return close_all(result, error);
    result->companies.count = 0;
    base->findings = (Findings){0};
    return true;
}

const Command books_command = {
    .usage.name = "books",
    .usage.synopsis =
        "icrc3-audit books ARCHIVE... (--owner P | --account A)... --since T --before T",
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
                       OPTION_CASH_BOOK, TABLE_OPTIONS, OPTION_BUNDLE, ARCHIVE_OPTIONS},
    .result_size = sizeof(BooksResult),
    .run = run,
};
