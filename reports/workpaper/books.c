#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/cash_book.h"
#include "reports/views/parts.h"
#include "reports/views/procedures.h"
#include "reports/views/tables.h"
#include "reports/views/view.h"
#include "reports/workpaper/workpaper.h"

static const BooksResult *audited(const Result *result) {
    return (const BooksResult *)result;
}

static size_t openings_compared(const BooksResult *result) {
    size_t count = 0;
    FOR_EACH (company, result->companies)
        FOR_EACH (claim, result->opening)
            count += claim->ledger == company->ledger && !company->assumes_opening;
    return count;
}

/* It names what was compared, and nothing else. */
static const char *agreement_in_words(const BooksResult *result) {
    const CashBook *book = &result->cash_book;
    if (result->closing.count && book->matched)
        return "The books agree with the ledger";
    if (result->closing.count)
        return "The closing balances agree with the ledger";
    if (book->matched)
        return "The cash book agrees with the ledger";
    if (openings_compared(result))
        return "The opening balances agree with the ledger";
    return book->skipped.path ? "Nothing was compared"
                              : "Every account rolls forward; no books were given to compare";
}

static void add_verdict(Buffer *text, const BooksResult *result) {
    const CashBook *book = &result->cash_book;
    add_clause(text, result->differences.count, "balance differs", "balances differ");
    add_cash_verdict(text, book);
    add_table_faults(text, result->opening.wrong_totals.count + result->closing.wrong_totals.count,
                     &result->skipped);
    add_procedure_faults(text, &result->procedures);
    add_clause(text, findings_unresolved(&result->base.findings), "finding is open",
               "findings are open");
    if (!result->is_complete)
        buffer_printf(text, "%s replay is INCOMPLETE", text->size ? ", and the" : "The");
    buffer_printf(text, "%s.", text->size ? "" : agreement_in_words(result));
}

/* What the verdict does not reach. */
static void add_limits(Buffer *text, const BooksResult *result) {
    const CashBook *book = &result->cash_book;
    size_t unseen = result->unseen.owners.count + result->unseen.accounts.count;
    bool assumes_opening = false;
    bool has_nfts = false;
    FOR_EACH (company, result->companies) {
        assumes_opening |= company->assumes_opening;
        has_nfts |= company->replay.books->quirks.per_kind[PROBLEM_NOT_FUNGIBLE] > 0;
    }
    if (unseen)
        buffer_printf(text, " %zu of the owners and accounts given %s in no block.", unseen,
                      unseen == 1 ? "is" : "are");
    add_cash_limits(text, book);
    buffer_printf(text, "%s", ignored_rows_in_words(&result->skipped));
    if (assumes_opening)
        buffer_printf(text, " Without block 0, opening balances are assumed.");
    if (has_nfts)
        buffer_printf(text, " NFTs are not covered.");
    if (result->lacks_subaccounts)
        buffer_printf(text, " Other ICP subaccounts cannot be seen.");
}

static const char *conclude(const Result *base) {
    Buffer text = {0};
    add_verdict(&text, audited(base));
    add_procedure_notes(&text, &audited(base)->procedures);
    add_limits(&text, audited(base));
    return arena_adopt(lasting(), &text);
}

static void push(Cells *cells, Cell cell) {
    LIST_PUSH(*cells, cell);
}

static void push_ledger(Cells *cells, const Ledger *ledger) {
    push(cells, cell_ledger(ledger, lasting()));
    push(cells, cell_token(ledger));
}

static Cell cell_of_sum(const Amount *sum, const Ledger *ledger) {
    return cell_amount(amount_value(sum, lasting()), &ledger->archive.info);
}

static Table roll_forward(const Result *result) {
    static const TableColumn columns[] = {{.key = "ledger"},
                                          {"symbol", "Token", ROLE_TOKEN},
                                          {"account", "Account", ROLE_DETAIL},
                                          {"opening", "Opening", ROLE_NUMBER},
                                          {"received", "Received", ROLE_NUMBER},
                                          {"sent", "Sent", ROLE_NUMBER},
                                          {"fees", "Fees", ROLE_NUMBER},
                                          {"closing", "Closing", ROLE_NUMBER},
                                          {.key = "opening_tokens"},
                                          {.key = "received_tokens"},
                                          {.key = "sent_tokens"},
                                          {.key = "fees_tokens"},
                                          {.key = "closing_tokens"}};
    Cells cells = {0};
    FOR_EACH (company, audited(result)->companies) {
        for (size_t i = 0; i < company->rows.count; i++) {
            const RollRow *row = &company_rows(company)[i];
            push_ledger(&cells, company->ledger);
            push(&cells, (Cell){CELL_ACCOUNT, .account = row->account});
            for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
                push(&cells, cell_of_sum(&row->figures[figure], company->ledger));
            for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
                push(&cells, cell_to_sum(cells.items[cells.count - FIGURE_COUNT]));
        }
    }
    return (Table){COLUMNS(columns), cells.count / COUNT_OF(columns), .rows = cells.items,
                   .name = "roll-forward"};
}

static Table totals(const BooksResult *result) {
    static const TableColumn columns[] = {{.key = "ledger"},
                                          {"symbol", "Token", ROLE_TOKEN},
                                          {"opening", "Opening", ROLE_NUMBER},
                                          {"received", "From others", ROLE_NUMBER},
                                          {"sent", "To others", ROLE_NUMBER},
                                          {"fees", "Fees", ROLE_NUMBER},
                                          {"closing", "Closing", ROLE_NUMBER},
                                          {"internal", "Within the company", ROLE_DETAIL}};
    Cells cells = {0};
    FOR_EACH (company, result->companies) {
        push_ledger(&cells, company->ledger);
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            push(&cells, cell_of_sum(&company->totals[figure], company->ledger));
        push(&cells, cell_of_sum(&company->internal, company->ledger));
    }
    return (Table){COLUMNS(columns), result->companies.count, .rows = cells.items,
                   .name = "totals"};
}

static const char *difference_in_words(const Difference *difference) {
    static const char *const words[] = {[DIFFERENCE_AMOUNT] = "The amounts differ",
                                        [DIFFERENCE_UNLISTED] = "Funded, but not in the books",
                                        [DIFFERENCE_FOREIGN] =
                                            "Not one of the company's accounts given"};
    return words[difference->kind];
}

static Cell cell_actual(const Difference *difference) {
    return difference->lacks_actual
               ? cell_text("an unknown balance")
               : cell_amount(difference->actual, &difference->ledger->archive.info);
}

static void fill_difference(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const Difference *difference = (const Difference *)table->rows + row;
    const LedgerInfo *token = &difference->ledger->archive.info;
    SignedNat gap = signed_difference(difference->expected, difference->actual, arena);
    *cells++ = cell_token(difference->ledger);
    *cells++ = cell_text(figure_name(difference->figure));
    *cells++ = cell_amount(difference->expected, token);
    *cells++ = cell_actual(difference);
    *cells++ = difference->lacks_actual ? (Cell){0} : cell_amount(gap, token);
    *cells++ = cell_text(difference_in_words(difference));
    *cells = cell_difference_subject(difference);
}

static void present_scope(const BooksResult *result, Presenter *out) {
    const char *client = result->base.request->values[OPTION_TITLE];
    show(out, "Client", cell_text(client));
    SAY(out, "Period", "from %s until %s", time_text_exact(result->period.since.value).text,
        time_text_exact(result->period.before.value).text);
    FOR_EACH (owner, result->unseen.owners)
        WARN(out, "In no block", TONE_WAIT, "%s", principal_text(owner).text);
    FOR_EACH (account, result->unseen.accounts)
        WARN(out, "In no block", TONE_WAIT, "%s", account_text(account).text);
    if (openings_compared(result))
        SAY(out, "Opening", "%zu compared with %s, in both directions", openings_compared(result),
            result->opening.skipped.path);
    if (result->closing.count)
        SAY(out, "Balances", "%zu compared with %s, in both directions", result->closing.count,
            result->closing.skipped.path);
    present_cash_reading(out, &result->cash_book);
    present_reading(out, &result->skipped);
    FOR_EACH (company, result->companies)
        present_problems(out, &(Problems){0}, &company->replay.books->quirks);
}

static void present_differences(const BooksResult *result, Presenter *out) {
    static const TableColumn columns[] = {{NULL, "Token", ROLE_TOKEN},
                                          {NULL, "Balance", ROLE_PLAIN},
                                          {NULL, "In the books", ROLE_NUMBER},
                                          {NULL, "On the ledger", ROLE_NUMBER},
                                          {NULL, "Books less ledger", ROLE_NUMBER},
                                          {NULL, "What", ROLE_DETAIL},
                                          {NULL, "Account", ROLE_DETAIL}};
    if (result->differences.count)
        SECTION(out, "Differences: %zu", result->differences.count);
    out->table(out, &(Table){COLUMNS(columns), result->differences.count, fill_difference,
                             result->differences.items, .name = "differences"});
    present_wrong_totals(out, &result->opening, &result->closing);
    present_unchecked(out, &result->skipped);
}

static void present_totals(const BooksResult *result, Presenter *out) {
    SECTION(out, "Totals");
    out->table(out, (Table[]){totals(result)});
}

static void present_roll_forward(const BooksResult *result, Presenter *out) {
    SECTION(out, "Roll-forward: opening + received - sent - fees = closing");
    out->table(out, (Table[]){roll_forward(&result->base)});
}

/* Elsewhere, paper has only their names. */
static void present_own_accounts(const Register *names, Presenter *out) {
    static const TableColumn columns[] = {{NULL, "GL code", ROLE_PLAIN},
                                          {NULL, "Name", ROLE_PLAIN},
                                          {NULL, "Stands for", ROLE_PLAIN},
                                          {NULL, "Address", ROLE_WIDE}};
    Cells cells = {0};
    FOR_EACH (name, names->names) {
        if (!(*name)->is_ours)
            continue;
        FOR_EACH (address, (*name)->addresses) {
            push(&cells, cell_text((*name)->gl_code));
            push(&cells, cell_text((*name)->text));
            push(&cells, cell_text(address->is_owner ? "An owner's accounts" : "One account"));
            push(&cells, cell_code(lasting_printf("%s", account_text(&address->account).text)));
        }
    }
    if (cells.count)
        SECTION(out, "The company's accounts in the register");
    out->table(out, &(Table){COLUMNS(columns), cells.count / COUNT_OF(columns), .rows = cells.items,
                             .name = "register"});
}

/* A terminal gives what is wrong first. */
static void present_in_short(const BooksResult *result, Presenter *out) {
    present_scope(result, out);
    present_totals(result, out);
    present_differences(result, out);
    present_reconciliation(out, &result->cash_book);
    present_findings(out, &result->base);
    present_procedures(out, result);
    present_roll_forward(result, out);
}

static void present_workpaper(const BooksResult *result, Presenter *out) {
    const Procedures *procedures = &result->procedures;
    start_part(out, "Lead schedules");
    present_lead_schedules(result, out);
    present_values(out, procedures);
    present_differences(result, out);
    start_part(out, "Reconciliation");
    present_reconciliation(out, &result->cash_book);
    present_cut_off(out, &result->cash_book);
    present_matches(out, &result->cash_book);
    start_part(out, "Procedures");
    present_round_trips(out, procedures);
    present_allowances(out, procedures);
    present_screening(out, procedures);
    present_sample(out, procedures);
    present_coverage(out, procedures);
    present_earlier(out, procedures);
    present_findings(out, &result->base);
    start_part(out, "Scope");
    present_totals(result, out);
    present_levels(out, result);
    present_roll_forward(result, out);
    present_own_accounts(&result->base.settings.mapping.names, out);
    SECTION(out, "What was compared");
    present_scope(result, out);
}

static void present(const Result *base, Presenter *out) {
    if (!audited(base)->companies.count)
        return;
    if (is_document(out))
        present_workpaper(audited(base), out);
    else
        present_in_short(audited(base), out);
}

static void check(const Result *base, Checklist *list) {
    const BooksResult *result = audited(base);
    const CashBook *book = &result->cash_book;
    if (!result->companies.count)
        return;
    check_add(list, "books", "roll-forward", result->is_complete,
              result->is_complete ? "complete" : "incomplete", conclude(base));
    FOR_EACH (difference, result->differences)
        check_add(
            list, "books",
            lasting_printf("%s of %s", figure_name(difference->figure),
                           in_words(cell_difference_subject(difference))),
            false, "difference",
            lasting_printf(
                "%s: the books have %s, and the ledger %s", difference_in_words(difference),
                in_words(cell_amount(difference->expected, &difference->ledger->archive.info)),
                in_words(cell_actual(difference))));
    check_wrong_totals(list, "books", &result->opening);
    check_wrong_totals(list, "books", &result->closing);
    check_skipped(list, "books", &result->skipped);
    check_cash_book(list, book);
    check_procedures(list, &result->procedures);
    check_findings(list, &base->findings);
}

const View books_view = {
    &books_command, conclude,       "Nothing was compared.",      present,
    roll_forward,   .check = check, .json = json_company_section, .first_page = present_first_page};
