#include "audit/commands/commands.h"
#include "reports/json/cash_book.h"
#include "reports/json/procedures.h"
#include "reports/json/sections.h"
#include "reports/json/tables.h"

static void open_for_ledger(JsonWriter *json, const Ledger *ledger) {
    json_open_object(json, NULL);
    JSON_IF(ledger->has_canister, json_principal, json, "ledger", &ledger->canister);
}

static void write_figures(JsonWriter *json, const Amount *figures) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        json_amount(json, figure_name(figure), &figures[figure]);
}

static void write_roll_forward(JsonWriter *json, const BooksResult *result) {
    json_open_array(json, "totals");
    FOR_EACH (company, result->companies) {
        open_for_ledger(json, company->ledger);
        write_figures(json, company->totals);
        json_amount(json, "internal", &company->internal);
        json_levels(json, &result->procedures.levels.items[company - result->companies.items]);
        json_bool(json, "opening_assumed", company->assumes_opening);
        json_problem_list(json, "warnings", &company->replay.books->quirks);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "roll_forward");
    FOR_EACH (company, result->companies) {
        for (size_t i = 0; i < company->rows.count; i++) {
            open_for_ledger(json, company->ledger);
            json_account(json, "account", &company_rows(company)[i].account);
            write_figures(json, company_rows(company)[i].figures);
            json_close_object(json);
        }
    }
    json_close_array(json);
}

static void write_differences(JsonWriter *json, const BooksResult *result) {
    json_open_array(json, "differences");
    FOR_EACH (difference, result->differences) {
        open_for_ledger(json, difference->ledger);
        json_text(json, "of", difference->figure == FIGURE_OPENING ? "opening_balance" : "balance");
        json_text(json, "kind", difference_kind_name(difference->kind));
        if (difference->scope == CLAIM_OF_ACCOUNT)
            json_account(json, "account", &difference->account);
        if (difference->name)
            json_text(json, "account_name", difference->name->text);
        json_signed(json, "expected", difference->expected);
        JSON_IF(!difference->lacks_actual, json_signed, json, "actual", difference->actual);
        json_close_object(json);
    }
    json_wrong_balances(json, &result->cash_book);
    json_wrong_totals(json, &result->opening, "opening_balance");
    json_wrong_totals(json, &result->closing, "balance");
    json_wrong_totals(json, &result->procedures.liabilities.rows, "liabilities");
    json_close_array(json);
}

static void write_unseen(JsonWriter *json, const Parties *unseen) {
    json_open_array(json, "unseen_accounts");
    FOR_EACH (owner, unseen->owners)
        json_principal(json, NULL, owner);
    FOR_EACH (account, unseen->accounts)
        json_account(json, NULL, account);
    json_close_array(json);
}

void json_company_section(JsonWriter *json, const Result *base) {
    const BooksResult *result = (const BooksResult *)base;
    if (!result->companies.count)
        return;
    json_period(json, result->period);
    json_bool(json, "complete", result->is_complete);
    json_findings(json, base);
    write_roll_forward(json, result);
    json_count(json, "compared", result->closing.count);
    write_differences(json, result);
    json_skipped(json, &result->skipped);
    write_unseen(json, &result->unseen);
    json_procedures(json, &result->procedures);
    json_cash_book(json, &result->cash_book);
}
