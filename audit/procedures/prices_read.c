/* A price list, as its user saved it. */
#include "audit/procedures/prices.h"
#include "decoders/value/text.h"

enum {
    PRICE_FIGURE = NAMES_COUNT,
    PRICE_CURRENCY,
    PRICE_FIELDS
};

/* A figure with an exponent is read only to as many decimals as it shows. */
static bool read_price(const Sheet *sheet, Bytes cell, Decimal *out, Error *error) {
    Bytes digits;
    Error again;
    cell = cell_magnitude(cell, &out->digits.is_negative);
    if (!cell.size || out->digits.is_negative)
        return FAIL(error, "expected a price of 0 or more");
    out->scale = LIMIT_PRICE_DECIMALS;
    for (Error *why = error; !sheet_tokens(sheet, cell, out->scale, lasting(), &digits, why);
         why = &again)
        if (!out->scale--)
            return false;
    return nat_parse(digits, lasting(), &out->digits.magnitude, error);
}

/* Its first spelling stands for all. */
static const char *currency_of(const Prices *prices, Bytes cell) {
    FOR_EACH (known, prices->of_tokens)
        if (text_equal_ignoring_case(bytes_of_text(known->currency), cell))
            return known->currency;
    return arena_text(lasting(), cell);
}

/* As in 1.25 USD. */
static Bytes without_currency(Bytes cell, const char *currency) {
    return cell_without_symbol(cell, &(Ledger){.archive.info.symbol = currency});
}

/* A slip in a name does no harm here, since a token without a price is reported. */
static bool is_of_another_token(Bytes name, const Ledgers *ledgers) {
    Principal canister;
    return name.size && !ledgers_with_symbol(ledgers, name) &&
           !(principal_parse(name, &canister, &(Error){0}) && ledgers_find(ledgers, &canister));
}

static bool read_row(Prices *prices, const Sheet *sheet, const SheetRow *row,
                     const Ledgers *ledgers, Error *error) {
    Price price = {.currency = currency_of(prices, sheet_value(sheet, row, PRICE_CURRENCY))};
    unsigned decimals = 0;
    if (is_of_another_token(row_token(sheet, row), ledgers)) {
        prices->of_other_tokens++;
        return true;
    }
    if (!sheet_check_width(row, error) ||
        !row_ledger(sheet, row, ledgers, &(Skipped){0}, &price.ledger, error))
        return false;
    if (!read_price(sheet, without_currency(sheet_cell(sheet, row, PRICE_FIGURE), price.currency),
                    &price.price, error))
        return FAIL_IN(error, "price");
    if (!*price.currency)
        return FAIL(error, "expected a currency, such as USD") || FAIL_IN(error, "currency");
    FOR_EACH (known, prices->of_tokens)
        if (known->ledger == price.ledger && known->currency == price.currency)
            return FAIL(error, "this token has a second price in %s; keep that of the period's end",
                        price.currency);
    LIST_PUSH(prices->of_tokens, price);
    return ledger_decimals(price.ledger, &decimals, error);
}

static bool read_rows(Prices *prices, Sheet *sheet, const Ledgers *ledgers, Error *error) {
    /* Any other --set is meant for the books. */
    sheet->defaults[PRICE_CURRENCY] = mapping_value(sheet->mapping, "currency");
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, PRICE_FIGURE) || !sheet_has(sheet, *header, PRICE_CURRENCY))
            return FAIL(error,
                        "expected the columns ledger, price and currency, found %s; name yours as "
                        "in --column price=HEADER, or give --set currency=USD",
                        sheet_column_names(*header));
    if (!sheet_check_ignored(sheet, ledgers, error))
        return false;
    FOR_EACH (row, sheet->rows) {
        error->field = NULL;
        if (!(row_is_remark(row->source) && row_is_decoration(sheet, row)) &&
            !read_row(prices, sheet, row, ledgers, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
    }
    return prices->of_tokens.count || FAIL(error, "it has no price for any of the archives given");
}

bool prices_read(Prices *prices, Files *files, const char *path, const Ledgers *ledgers,
                 const Mapping *mapping, Error *error) {
    static const SheetField fields[] = {
        ACCOUNT_FIELDS, {"price", HOLDS_AMOUNT}, {"currency", HOLDS_WORD}};
    static const SheetLayout layout = {fields, PRICE_FIELDS, .least = 2, .prefers_own_names = true};
    Sheet sheet = {&layout, .mapping = mapping};
    prices->path = path;
    bool ok =
        sheet_read_file(&sheet, files, path, error) && read_rows(prices, &sheet, ledgers, error);
    sheet_free(&sheet);
    return ok || FAIL_AT(error, "%s", path);
}
