#include "reports/json/cash_book.h"

#include "reports/json/sections.h"

static void open_for_token(JsonWriter *json, const CashToken *token) {
    json_open_object(json, NULL);
    JSON_IF(token->ledger->has_canister, json_principal, json, "ledger", &token->ledger->canister);
}

static void write_party(JsonWriter *json, const char *key, const CashParty *party) {
    if (party->address)
        json_account(json, key, party->address);
    else if (party->name)
        json_text(json, lasting_printf("%s_name", key), party->name->text);
}

static void write_block(JsonWriter *json, const CashEntry *entry) {
    if (entry->block != NO_BLOCK)
        json_u64(json, "block", entry->block);
    if (cash_block_hash(entry))
        json_hex(json, "hash", hash_bytes(cash_block_hash(entry)));
}

static void write_entry(JsonWriter *json, const CashEntry *entry) {
    if (entry->place)
        json_count(json, "line", entry->line);
    write_block(json, entry);
    if (HAS(entry->time))
        json_u64(json, "time", entry->time.value);
    write_party(json, "account", &entry->account);
    write_party(json, "counterparty", &entry->counterparty);
    if (entry->terms & TERM_AMOUNT)
        json_signed(json, "amount", entry->amount);
    if (entry->terms & TERM_FEE)
        json_nat(json, "fee", entry->fee);
    if (entry->terms & TERM_NET)
        json_signed(json, "net", entry->net);
}

static void write_nearest(JsonWriter *json, const CashEntry *entry) {
    const CashEntry *nearest = entry->partner ? entry->partner : cash_repeated_movement(entry);
    if (!nearest) {
        json_null(json, "nearest");
        return;
    }
    unsigned differing =
        entry->place ? cash_differences(entry, nearest) : cash_differences(nearest, entry);
    json_open_object(json, "nearest");
    write_entry(json, nearest);
    json_text(json, "differs_in",
              cash_terms_in_words(entry->kind == ITEM_CUT_OFF ? TERM_DATE : differing, lasting()));
    if (cash_is_matched(nearest))
        json_count(json, "matched_by", nearest->partner->line);
    json_close_object(json);
}

static void write_left_over(JsonWriter *json, const char *key, const CashLinks *entries) {
    json_open_array(json, key);
    FOR_EACH (entry, *entries) {
        open_for_token(json, (*entry)->token);
        write_entry(json, *entry);
        write_nearest(json, *entry);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_item(JsonWriter *json, const CashItem *item) {
    json_open_object(json, NULL);
    json_text(json, "kind", item_kind_name(item->kind));
    json_signed(json, "amount", item->amount);
    json_nat(json, "misposted", item->misposted);
    if (item->row)
        json_count(json, "line", item->row->line);
    if (item->movement)
        write_block(json, item->movement);
    const CashEntry *entry = item->movement ? item->movement : item->row;
    if (entry)
        write_party(json, "account", &entry->account);
    if (item->row && item->row->narrative)
        json_text(json, "narrative", item->row->narrative);
    if (cash_system_memo(item->movement))
        json_system_memo(json, *cash_system_memo(item->movement));
    json_close_object(json);
}

static void write_reconciliation(JsonWriter *json, const CashBook *book) {
    json_open_array(json, "reconciliation");
    FOR_EACH (token, book->tokens) {
        open_for_token(json, token);
        json_signed(json, "book_balance", token->book_balance);
        json_open_array(json, "items");
        FOR_EACH (item, token->items)
            write_item(json, item);
        json_close_array(json);
        json_amount(json, "rounding", &token->rounding);
        json_signed(json, "ledger_balance", token->ledger_balance);
        json_signed(json, "unexplained", token->unexplained);
        json_bool(json, "cut_off_checked", cash_token_shows_cut_off(token));
        json_close_object(json);
    }
    json_close_array(json);
}

void json_wrong_balances(JsonWriter *json, const CashBook *book) {
    FOR_EACH (wrong, book->wrong_balances) {
        open_for_token(json, wrong->row->token);
        json_text(json, "of", wrong->figure == FIGURE_OPENING ? "opening_balance" : "balance");
        json_text(json, "kind", wrong->is_running ? "running_balance" : "balance_row");
        json_count(json, "line", wrong->row->line);
        write_party(json, "account", &wrong->row->account);
        json_signed(json, "expected", wrong->stated);
        json_signed(json, "actual", wrong->actual);
        json_close_object(json);
    }
}

void json_cash_book(JsonWriter *json, const CashBook *book) {
    if (!book->skipped.path)
        return;
    json_open_object(json, "cash_book");
    json_count(json, "matched", book->matched);
    json_count(json, "outside_period", book->outside_period);
    json_count(json, "other_tokens", book->skipped.other_rows);
    json_bool(json, "fees_compared", !book->lacks_fees);
    json_count(json, "rows", book->row_count);
    json_count(json, "skipped", book->voided);
    json_text(json, "read_as", cash_book_in_words(book));
    if (book->better_matched)
        json_text(json, "suggestion", lasting_printf("--fees %s", fees_name(book->better_fees)));
    write_left_over(json, "only_in_book", &book->only_in_book);
    write_left_over(json, "only_on_ledger", &book->only_on_ledger);
    json_close_object(json);
    write_reconciliation(json, book);
}
