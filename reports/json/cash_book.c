#include "reports/json/cash_book.h"

#include "reports/json/sections.h"

static void open_for_ledger(JsonWriter *json, const Ledger *ledger) {
    json_open_object(json, NULL);
    JSON_IF(ledger->has_canister, json_principal, json, "ledger", &ledger->canister);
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

void json_cash_book(JsonWriter *json, const CashBook *book) {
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
