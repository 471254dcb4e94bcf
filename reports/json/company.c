#include "audit/commands/commands.h"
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
        json_account(json, "account", &difference->account);
        json_signed(json, "expected", difference->expected);
        JSON_IF(!difference->lacks_actual, json_signed, json, "actual", difference->actual);
        json_close_object(json);
    }
    json_wrong_totals(json, &result->opening, "opening_balance");
    json_wrong_totals(json, &result->closing, "balance");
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

static void write_cash_line(JsonWriter *json, const CashLine *line) {
    if (line->line)
        json_count(json, "line", line->line);
    if (line->block != NO_BLOCK)
        json_u64(json, "block", line->block);
    if (line->hash)
        json_hex(json, "hash", hash_bytes(line->hash));
    if (HAS(line->time))
        json_u64(json, "time", line->time.value);
    if (HAS(line->account))
        json_account(json, "account", &line->account.value);
    if (HAS(line->counterparty))
        json_account(json, "counterparty", &line->counterparty.value);
    if (line->terms & TERM_AMOUNT)
        json_signed(json, "amount", line->amount);
    if (line->terms & TERM_FEE)
        json_nat(json, "fee", line->fee);
    if (line->terms & TERM_NET)
        json_signed(json, "net", line->net);
}

static void write_left_over(JsonWriter *json, const char *key, const CashLinks *lines) {
    json_open_array(json, key);
    FOR_EACH (link, *lines) {
        const CashLine *line = *link;
        const CashLine *nearest = line->nearest;
        open_for_ledger(json, line->ledger);
        write_cash_line(json, line);
        if (nearest) {
            json_open_object(json, "nearest");
            write_cash_line(json, nearest);
            json_text(json, "differs_in",
                      cash_terms_in_words(line->line ? cash_differences(line, nearest)
                                                     : cash_differences(nearest, line),
                                          lasting()));
            if (nearest->match)
                json_count(json, "matched_by", nearest->match->line);
            json_close_object(json);
        } else {
            json_null(json, "nearest");
        }
        json_close_object(json);
    }
    json_close_array(json);
}

void json_company_section(JsonWriter *json, const Result *base) {
    const BooksResult *result = (const BooksResult *)base;
    const CashBook *book = &result->cash_book;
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
    if (!book->skipped.path)
        return;
    json_open_object(json, "cash_book");
    json_count(json, "matched", book->matched);
    json_count(json, "outside_period", book->outside_period);
    json_count(json, "other_tokens", book->skipped.other_rows);
    json_bool(json, "fees_compared", !book->without_fees);
    write_left_over(json, "only_in_book", &book->only_in_book);
    write_left_over(json, "only_on_ledger", &book->only_on_ledger);
    json_close_object(json);
}
