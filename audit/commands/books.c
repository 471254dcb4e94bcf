/* books: a company's period on its ledgers, held against the accountant's own files. */
#include "audit/commands/books_steps.h"

/* Each would be passed over in silence. --round also goes with a trial balance. */
static bool check_cash_options(const Request *request, Error *error) {
    static const Option options[] = {OPTION_FEES, OPTION_INTERNAL, OPTION_BATCH, OPTION_MEANS};
    for (size_t i = 0; !request->values[OPTION_CASH_BOOK] && i < COUNT_OF(options); i++)
        if (request->values[options[i]])
            return FAIL(error, "%s says how a cash book was kept; give that with --cash-book",
                        option_table[options[i]].name);
    return true;
}

static bool read_files(BooksResult *result, Error *error) {
    Result *base = &result->base;
    const char *const *values = base->request->values;
    const Mapping *mapping = &base->settings.mapping;
    const Paths *ignored = &base->request->repeats[OPTION_IGNORE_TOKEN];
    result->opening.kind = result->closing.kind = CLAIMS_OF_A_COMPANY;
    if (values[OPTION_ROUND])
        result->opening.rounded_to = result->closing.rounded_to =
            &result->cash_book.keeping.decimals;
    result->opening.skipped.tokens_to_ignore = *ignored;
    result->closing.skipped.tokens_to_ignore = *ignored;
    result->cash_book.skipped.tokens_to_ignore = *ignored;
    return check_cash_options(base->request, error) &&
           bookkeeping_parse(values[OPTION_FEES], values[OPTION_INTERNAL], values[OPTION_BATCH],
                             values[OPTION_ROUND], &result->cash_book.keeping, error) &&
           ignored_tokens_check(ignored, &base->ledgers, error) &&
           (!values[OPTION_EXPECT] ||
            claims_read(base->files, values[OPTION_EXPECT], &base->ledgers, mapping,
                        &result->closing, error)) &&
           (!values[OPTION_OPENING] ||
            claims_read(base->files, values[OPTION_OPENING], &base->ledgers, mapping,
                        &result->opening, error)) &&
           (!values[OPTION_CASH_BOOK] ||
            cash_book_read(&result->cash_book, base->files, values[OPTION_CASH_BOOK],
                           &base->ledgers, mapping, result->period, error)) &&
           books_read_procedures(result, error) && mapping_check_used(mapping, error);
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
                        &result->cash_book.skipped, &result->procedures.liabilities.rows.skipped};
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
        assume_for_company(base, company);
    }
    base->findings.ledger = NULL;
    if (book->skipped.path)
        cash_book_reconcile(book, result->companies.items);
    if (!procedures_finish(&result->procedures, result->companies.items, result->companies.count,
                           &base->settings.mapping.names, error))
        return false;
    books_assume_for_procedures(result);
    findings_sort(&base->findings);
    gather_skipped(result);
    books_list_unseen(result, parties);
    base->needs_attention = !result->is_complete || result->differences.count ||
                            result->opening.wrong_totals.count ||
                            result->closing.wrong_totals.count || result->skipped.unchecked.count ||
                            cash_book_disagrees(book) || findings_unresolved(&base->findings) ||
                            procedures_need_attention(&result->procedures);
    base->leaves_work = result->unseen.owners.count || result->unseen.accounts.count ||
                        procedures_leave_work(&result->procedures);
    return true;
}

static bool run(Result *base, Error *error) {
    BooksResult *result = (BooksResult *)base;
    Parties parties = {0};
    if (!request_period(base->request, &base->settings.mapping.zone, &result->period, error) ||
        !result_open_ledgers(base, error))
        return false;
    assume_trust(base);
    if (!books_read_company(base, &parties, error) || !read_files(result, error) ||
        !books_replay(result, &parties, error))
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
        "reconciles the cash book. Without block 0 it needs --opening.\n\n"
        "Example:\n"
        "  icrc3-audit books ckbtc/ --owner PRINCIPAL --since 2026-07-01 --before 2026-10-01 \\\n"
        "      --expect closing.csv --format xlsx --output q3.xlsx",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.required = {OPTION_PERIOD_START, OPTION_BEFORE},
    .usage.optional = {OPTION_OWN_OWNER,    OPTION_OWN_ACCOUNT,    OPTION_EXPECT,
                       OPTION_OPENING,      OPTION_CASH_BOOK,      OPTION_FEES,
                       OPTION_INTERNAL,     OPTION_BATCH,          OPTION_ROUND,
                       OPTION_MEANS,        OPTION_COUNTERPARTIES, OPTION_SAMPLE,
                       OPTION_LIABILITIES,  OPTION_PRICES,         OPTION_EARLIER,
                       OPTION_IGNORE_TOKEN, TABLE_OPTIONS,         OPTION_PATTERN,
                       OPTION_TITLE,        OPTION_BUNDLE,         ARCHIVE_OPTIONS},
    .result_size = sizeof(BooksResult),
    .run = run,
};
