/* The options that say how a book was kept. */
#include "audit/cashbook/cash_book.h"
#include "decoders/value/text.h"

const char *fees_name(Fees fees) {
    static const char *const names[] = {"column", "included", "rows"};
    return names[fees];
}

static bool says(const char *given, const char *word) {
    return text_equal_ignoring_case(bytes_of_text(given), bytes_of_text(word));
}

bool bookkeeping_parse(const char *fees, const char *internal, const char *batch, const char *round,
                       Bookkeeping *out, Error *error) {
    uint64_t decimals = 0;
    *out = (Bookkeeping){.omits_internal = internal, .is_batched = batch, .is_rounded = round};
    while (fees && out->fees < FEES_CHOICES && !says(fees, fees_name(out->fees)))
        out->fees++;
    if (out->fees == FEES_CHOICES)
        return FAIL(error, "--fees: expected column, included or rows, found \"%s\"", fees);
    if (internal && !says(internal, "omitted"))
        return FAIL(error, "--internal: expected omitted, found \"%s\"", internal);
    if (batch && !says(batch, "day"))
        return FAIL(error, "--batch: expected day, found \"%s\"", batch);
    if (round && (!u64_parse(bytes_of_text(round), &decimals, error) || decimals > UINT8_MAX))
        return FAIL(error, "--round: expected a number of decimals such as 2, found \"%s\"", round);
    out->decimals = (unsigned)decimals;
    return true;
}

bool bookkeeping_rounding(const Bookkeeping *keeping, const Ledger *ledger, Rounding *out,
                          Error *error) {
    unsigned decimals = 0;
    if (keeping->is_rounded && !ledger_decimals(ledger, &decimals, error))
        return FAIL_AT(error, "--round");
    *out = rounding_of(decimals, keeping->decimals);
    return true;
}

const char *cash_book_in_words(const CashBook *book) {
    static const char *const fees[] = {"fees in a column", "fees included in what went out",
                                       "fees on rows of their own"};
    const Bookkeeping *keeping = &book->keeping;
    Buffer words = {0};
    buffer_printf(&words, "%s", book->layout ? book->layout : "no rows");
    if (keeping->fees != FEES_COLUMN || book->terms & TERM_FEE)
        buffer_printf(&words, "; %s", fees[keeping->fees]);
    if (keeping->omits_internal)
        buffer_printf(&words, "; of transfers within the company, only the fee");
    if (book->balances_run_over_accounts)
        buffer_printf(&words, "; a running balance over all accounts");
    if (keeping->is_batched)
        buffer_printf(&words, "; a sum for each day");
    if (keeping->is_rounded)
        buffer_printf(&words, "; rounded to %u decimal%s", keeping->decimals,
                      plural(keeping->decimals));
    return arena_adopt(lasting(), &words);
}
