/* Opening and closing rows, which state a balance and book nothing. */
#include "audit/cashbook/reader.h"
#include "decoders/value/text.h"

static const char *const opening_labels[] = {"opening balance",   "beginning balance",
                                             "starting balance",  "balance brought forward",
                                             "brought forward",   "balance b/f",
                                             "balance b/d",       "balance forward",
                                             "anfangsbestand",    "anfangssaldo",
                                             "saldovortrag",      "solde initial",
                                             "saldo inicial",     "saldo iniziale",
                                             "beginsaldo",        "eröffnungssaldo",
                                             "eröffnungsbestand", NULL};
static const char *const closing_labels[] = {
    "closing balance", "ending balance", "balance carried forward",
    "carried forward", "balance c/f",    "balance c/d",
    "endbestand",      "endsaldo",       "schlusssaldo",
    "schlussbestand",  "solde final",    "saldo final",
    "saldo finale",    "eindsaldo",      NULL};

/* `word` alone, or a label with perhaps a date or a token after it. */
static bool is_label(Bytes cell, const char *word, const char *const *labels) {
    if (!cell.size || !is_letter(cell.data[0]))
        return false;
    for (; *labels; labels++) {
        if ((uint8_t) * *labels != to_lower(cell.data[0]))
            continue;
        Bytes label = bytes_of_text(*labels);
        if (cell.size >= label.size &&
            text_equal_ignoring_case(bytes_of(cell.data, label.size), label) &&
            (cell.size == label.size || !is_letter(cell.data[label.size])))
            return true;
    }
    return text_equal_ignoring_case(cell, bytes_of_text(word));
}

static ptrdiff_t find_label(const CsvRow *row, bool *is_opening) {
    for (size_t i = 0; i < row->count; i++) {
        Bytes cell = text_trim(row->cells[i]);
        *is_opening = is_label(cell, "opening", opening_labels);
        if (*is_opening || is_label(cell, "closing", closing_labels))
            return (ptrdiff_t)i;
    }
    return NO_COLUMN;
}

/* A payment may be described as "Closing balance of invoice 7". */
static bool tells_of_a_movement(const Sheet *sheet, const SheetRow *row) {
    static const size_t fields[] = {CASH_BLOCK, CASH_TX_HASH, CASH_COUNTERPARTY, CASH_FROM,
                                    CASH_TO};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (sheet_cell(sheet, row, fields[i]).size)
            return true;
    return false;
}

/* It may stand among the amounts, among the balances, or in both. Anything else is a movement. */
static bool read_stated(const Sheet *sheet, const SheetRow *row, const CashToken *token,
                        SignedNat *out, bool *is_balance, Error *error) {
    SignedNat figures[CASH_FIELDS];
    bool has_figure = false;
    for (size_t figure = CASH_IN; figure < CASH_FIELDS; figure += 2) {
        if (!read_cash_figure(sheet, row, figure, token, &figures[figure], error))
            return false;
        has_figure |= figure_cell(sheet, row, figure).size > 0;
    }
    /* A closing row may stand on the side that balances the account. */
    SignedNat amount = signed_sum(figures[CASH_IN], figures[CASH_OUT], lasting());
    amount = signed_is_zero(amount) ? figures[CASH_AMOUNT] : amount;
    amount = signed_is_zero(amount) ? figures[CASH_NET] : amount;
    *out = figure_cell(sheet, row, CASH_BALANCE).size ? figures[CASH_BALANCE] : amount;
    *is_balance = has_figure && signed_is_zero(figures[CASH_FEE]) &&
                  (signed_is_zero(amount) || signed_equal(amount, *out));
    return true;
}

bool read_balance_row(const CashReader *reader, const SheetRow *labelled, bool *is_one,
                      Error *error) {
    const Sheet *sheet = reader->sheet;
    CashBook *book = reader->book;
    bool is_opening = false;
    ptrdiff_t label = find_label(labelled->source, &is_opening);
    *is_one = false;
    if (label == NO_COLUMN)
        return true;
    /* The label may stand in any column, such as that of the dates. */
    SheetHeader header = *labelled->header;
    const SheetRow *row = &(SheetRow){labelled->source, &header};
    for (size_t field = 0; field < CASH_FIELDS; field++)
        if (header.column[field] == label)
            header.column[field] = NO_COLUMN;
    if (tells_of_a_movement(sheet, row))
        return true;
    CashEntry entry;
    SignedNat stated;
    if (!sheet_check_width(row, error) ||
        !start_entry(reader, labelled, sheet_cell(sheet, row, CASH_DATE), &entry, error) ||
        !read_cash_token(reader, row, CASH_IN_LEDGER, &book->skipped, &entry.token, error))
        return false;
    *is_one = true;
    if (!entry.token)
        return true;
    if (!read_stated(sheet, row, entry.token, &stated, is_one, error))
        return false;
    if (!*is_one)
        return true;
    entry.balance = LASTING_COPY(stated);
    if (!read_cash_party(reader, row, NAMES_ACCOUNT, TERM_ACCOUNT, &entry, error))
        return false;
    /* Last period's closing balance is this one's opening. */
    is_opening = entry.side == IN_PERIOD ? is_opening : entry.side == BEFORE_PERIOD;
    CashEntries *list = is_opening ? &book->openings : &book->closings;
    LIST_PUSH(*list, entry);
    return true;
}
