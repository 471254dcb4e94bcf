#include "audit/commands/commands.h"
#include "reports/json/procedures.h"
#include "reports/json/sections.h"
#include "reports/json/tables.h"

static void write_balances(JsonWriter *json, const Books *books) {
    json_open_array(json, "balances");
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        json_open_object(json, NULL);
        json_account(json, "account", &holding->account);
        JSON_IF(!holding->account.is_opaque, json_principal, json, "owner",
                &holding->account.owner);
        if (holding->account.is_opaque || account_is_default(&holding->account))
            json_null(json, "subaccount");
        else
            json_hex(json, "subaccount", bytes_of(holding->account.subaccount, SUBACCOUNT_BYTES));
        json_amount(json, "balance", &holding->balance);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_allowances(JsonWriter *json, const Books *books) {
    json_open_array(json, "allowances");
    for (size_t i = 0; i < books->allowances.count; i++) {
        const Allowance *allowance = &books_allowances(books)[i];
        json_open_object(json, NULL);
        json_allowance(json, allowance);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_statement(JsonWriter *json, const Statement *statement) {
    json_open_object(json, "statement");
    json_account(json, "account", &statement->account);
    json_signed(json, "opening_balance", statement->opening);
    json_open_array(json, "movements");
    FOR_EACH (movement, statement->movements) {
        json_open_object(json, NULL);
        json_u64(json, "block", movement->block);
        json_time(json, "time", movement->time);
        json_text(json, "kind", movement->kind);
        json_signed(json, "amount", movement->amount);
        json_nat(json, "fee", movement->fee);
        json_signed(json, "balance", movement->balance);
        if (HAS(movement->counterparty))
            json_account(json, "counterparty", &movement->counterparty.value);
        if (HAS(movement->memo))
            json_hex(json, "memo", movement->memo.value);
        if (movement->system_memo)
            json_system_memo(json, *movement->system_memo);
        json_close_object(json);
    }
    json_close_array(json);
    json_signed(json, "closing_balance", statement->closing);
    json_close_object(json);
}

static void write_mismatches(JsonWriter *json, const Books *books) {
    json_count(json, "compared", books->compared);
    json_open_array(json, "differences");
    FOR_EACH (mismatch, books->mismatches) {
        json_open_object(json, NULL);
        json_text(json, "of",
                  HAS(mismatch->account) || mismatch->name ? "balance" : "total_supply");
        if (mismatch->name)
            json_text(json, "account_name", mismatch->name->text);
        if (HAS(mismatch->account))
            json_account(json, "account", &mismatch->account.value);
        json_signed(json, "expected", mismatch->expected);
        json_signed(json, "actual", mismatch->actual);
        json_close_object(json);
    }
    json_wrong_totals(json, &books->claims, "balance");
    json_close_array(json);
}

void json_books_section(JsonWriter *json, const Result *base) {
    const Books *books = ((const BalancesResult *)base)->books;
    if (!books)
        return;
    json_u64(json, "blocks_replayed", books->blocks);
    json_time(json, "as_of", books->as_of);
    json_bool(json, "complete", books->is_complete);
    json_findings(json, base);
    json_problem_list(json, "warnings", &books->quirks);
    if (books->claims.skipped.path) {
        write_mismatches(json, books);
        json_skipped(json, &((const BalancesResult *)base)->skipped);
    }
    json_amount(json, "total_supply", &books->supply);
    write_balances(json, books);
    write_allowances(json, books);
    if (books->has_statement)
        write_statement(json, &books->statement);
}
