/* From a row in any layout to an entry for each account and token that it books. */
#include "audit/cashbook/reader.h"
#include "decoders/value/text.h"

typedef enum {
    DIRECTION_UNKNOWN,
    DIRECTION_IN,
    DIRECTION_OUT,
    DIRECTION_SKIP,
} Direction;

/* One row, while it is read. */
typedef struct {
    const CashReader *reader;
    const Sheet *sheet;
    const SheetRow *row;
    Skipped *skipped;
    CashEntry common; /* what all its entries have */
    Direction direction;
} RowReader;

static bool has_two_currencies(const Sheet *sheet, const SheetHeader *header) {
    return sheet_has(sheet, header, CASH_IN_LEDGER) || sheet_has(sheet, header, CASH_OUT_LEDGER);
}

static bool has_own_account(const Sheet *sheet, const SheetHeader *header) {
    return sheet_has(sheet, header, NAMES_ACCOUNT) || sheet_has(sheet, header, NAMES_OWNER);
}

static bool has_both_parties(const Sheet *sheet, const SheetHeader *header) {
    return has_figure_column(sheet, header, CASH_AMOUNT) && sheet_has(sheet, header, CASH_FROM) &&
           sheet_has(sheet, header, CASH_TO) && !has_own_account(sheet, header);
}

bool layout_check(const Sheet *sheet, const SheetHeader *header, Error *error) {
    bool has_amount = has_figure_column(sheet, header, CASH_AMOUNT);
    if (has_amount && has_in_or_out(sheet, header))
        return FAIL(error, "it has a column of amounts, and also one of money in or out; give the "
                           "one that is not meant to narrative, with --column");
    if (has_two_currencies(sheet, header) && !has_in_or_out(sheet, header))
        return FAIL(error, "in_ledger and out_ledger need in_tokens and out_tokens beside them");
    if (has_amount || has_in_or_out(sheet, header) || has_figure_column(sheet, header, CASH_NET))
        return true;
    return FAIL(error,
                "expected a column of in_tokens, out_tokens, net_tokens or amount_tokens, found "
                "%s; name yours as in --column in_tokens=HEADER",
                sheet_column_names(header));
}

static const char *figures_in_words(const Sheet *sheet, const SheetHeader *header) {
    if (has_two_currencies(sheet, header))
        return "money in and out, each in its own currency";
    if (has_in_or_out(sheet, header))
        return "money in and out";
    if (has_both_parties(sheet, header))
        return "one row for payer and payee";
    if (!has_figure_column(sheet, header, CASH_AMOUNT))
        return "a net amount with a sign";
    return sheet_has(sheet, header, CASH_DIRECTION) ? "an amount and a direction"
                                                    : "an amount with a sign";
}

const char *layout_in_words(const Sheet *sheet, const SheetHeader *header) {
    bool is_in_tokens = false;
    for (size_t figure = CASH_IN; figure < CASH_FIELDS; figure += 2)
        is_in_tokens |= sheet_has(sheet, header, figure + 1);
    return lasting_printf("%s, in %s", figures_in_words(sheet, header),
                          is_in_tokens ? "tokens" : "base units");
}

static Direction direction_of(const Sheet *sheet, const SheetRow *row) {
    static const char *const kinds[] = {
        [DIRECTION_IN] = "in", [DIRECTION_OUT] = "out", [DIRECTION_SKIP] = "skip"};
    if (!sheet_has(sheet, row->header, CASH_DIRECTION))
        return DIRECTION_UNKNOWN;
    Bytes word = sheet_value(sheet, row, CASH_DIRECTION);
    const char *meaning = mapping_meaning(sheet->mapping, word);
    for (Direction direction = DIRECTION_IN; direction <= DIRECTION_SKIP; direction++)
        if (meaning
                ? text_equal_ignoring_case(bytes_of_text(meaning), bytes_of_text(kinds[direction]))
                : direction != DIRECTION_SKIP &&
                      text_equal_ignoring_case(word, bytes_of_text(kinds[direction])))
            return direction;
    return DIRECTION_UNKNOWN;
}

bool row_is_voided(const Sheet *sheet, const SheetRow *row) {
    return direction_of(sheet, row) == DIRECTION_SKIP;
}

/* Also true of a cell that is no number, since that must not pass for nothing. */
static bool is_something(Bytes cell) {
    cell = cell_as_money(cell).digits;
    for (size_t i = 0; i < cell.size; i++)
        if (cell.data[i] >= '1' && cell.data[i] <= '9')
            return true;
    return cell.size && !cell_is_number(cell);
}

static bool has_plus(const Sheet *sheet, const SheetRow *row, size_t figure) {
    Money money = cell_as_money(figure_cell(sheet, row, figure));
    return !money.is_negative && money.digits.size && !is_letter(money.digits.data[0]) &&
           is_something(money.digits) && !row_is_called_total(sheet, row);
}

/* The same for a payer and a payee in any case of letters. */
static uint64_t parties_key(const Sheet *sheet, const SheetRow *row) {
    uint64_t key = 0;
    for (size_t field = CASH_FROM; field <= CASH_TO; field++) {
        Bytes cell = sheet_value(sheet, row, field);
        key = quick_mix(key, field);
        for (size_t i = 0; i < cell.size; i++)
            key = cell.data[i] == ' ' ? key : quick_mix(key, to_lower(cell.data[i]));
    }
    return key;
}

static void learn_parties_signs(CashReader *reader) {
    const Sheet *sheet = reader->sheet;
    bool has_minus = false;
    reader->parties_with_plus = (RowSet){sizeof(uint64_t), .row_size = sizeof(uint64_t)};
    FOR_EACH (row, sheet->rows)
        has_minus |= has_both_parties(sheet, row->header) &&
                     cell_as_money(figure_cell(sheet, row, CASH_AMOUNT)).is_negative;
    FOR_EACH (row, sheet->rows)
        if (has_minus && has_plus(sheet, row, CASH_AMOUNT))
            row_set_obtain(&reader->parties_with_plus, &(uint64_t){parties_key(sheet, row)});
}

void layout_learn_signs(CashReader *reader) {
    static const size_t figures[] = {CASH_OUT, CASH_FEE, CASH_NET, CASH_AMOUNT};
    const Sheet *sheet = reader->sheet;
    FOR_EACH (row, sheet->rows)
        for (const size_t *figure = figures; figure < figures + COUNT_OF(figures); figure++)
            if (!reader->pays_with_plus[*figure] &&
                (*figure < CASH_NET || direction_of(sheet, row) == DIRECTION_OUT))
                reader->pays_with_plus[*figure] = has_plus(sheet, row, *figure);
    learn_parties_signs(reader);
}

static Bytes cell_of(const RowReader *in, size_t figure) {
    return figure_cell(in->sheet, in->row, figure);
}

/* With the sign of its effect on the account. */
static bool read_signed(const RowReader *in, size_t figure, const CashToken *token, SignedNat *out,
                        Error *error) {
    if (!read_cash_figure(in->sheet, in->row, figure, token, out, error))
        return false;
    bool is_payment = figure == CASH_OUT || (figure >= CASH_NET && in->direction == DIRECTION_OUT);
    bool is_reversal = out->is_negative && in->reader->pays_with_plus[figure];
    if (is_payment)
        out->is_negative = !is_reversal && !signed_is_zero(*out);
    return true;
}

static bool read_fee(const RowReader *in, CashEntry *entry, Error *error) {
    SignedNat fee;
    if (!read_cash_figure(in->sheet, in->row, CASH_FEE, entry->token, &fee, error))
        return false;
    entry->fee = fee.magnitude;
    return !fee.is_negative || !in->reader->pays_with_plus[CASH_FEE] ||
           FAIL(error, "this fee is negative and others are not; a ledger refunds no fee") ||
           FAIL_IN(error, "fee_tokens");
}

/* `own` and `other` are the fields of its two parties, where no column has their own names. */
static bool add_entry(const RowReader *in, CashEntry entry, size_t own, size_t other,
                      Error *error) {
    const Sheet *sheet = in->sheet;
    const SheetRow *row = in->row;
    SignedNat balance;
    own = has_own_account(sheet, row->header) ? NAMES_ACCOUNT : own;
    other = sheet_has(sheet, row->header, CASH_COUNTERPARTY) && !entry.has_both_parties
                ? CASH_COUNTERPARTY
                : other;
    if (!read_references(sheet, row, &entry, error) ||
        !read_cash_party(in->reader, row, own, TERM_ACCOUNT, &entry, error) ||
        !read_cash_party(in->reader, row, other, TERM_COUNTERPARTY, &entry, error) ||
        !read_cash_figure(sheet, row, CASH_BALANCE, entry.token, &balance, error))
        return false;
    entry.balance = cell_of(in, CASH_BALANCE).size ? LASTING_COPY(balance) : NULL;
    entry.terms |= has_figure_column(sheet, row->header, CASH_FEE) ? TERM_FEE : 0U;
    LIST_PUSH(in->reader->book->booked, entry);
    return true;
}

static bool read_token(const RowReader *in, size_t field, CashEntry *entry, Error *error) {
    *entry = in->common;
    entry->terms |= TERM_AMOUNT;
    return read_cash_token(in->reader, in->row, field, in->skipped, &entry->token, error);
}

static bool same_cells(const RowReader *in, size_t a, size_t b) {
    return text_equal_ignoring_case(sheet_value(in->sheet, in->row, a),
                                    sheet_value(in->sheet, in->row, b));
}

/* The fee goes with the first of these sides that is in its token, or else stands alone. */
static bool place_fee(const RowReader *in, CashEntry *const *sides, size_t count, Error *error) {
    CashEntry alone;
    if (!is_something(cell_of(in, CASH_FEE)))
        return true;
    if (count && !sheet_value(in->sheet, in->row, CASH_FEE_LEDGER).size)
        return !sides[0]->token || read_fee(in, sides[0], error);
    if (!read_token(in, CASH_FEE_LEDGER, &alone, error))
        return false;
    if (!alone.token)
        return true;
    for (size_t i = 0; i < count; i++)
        if (sides[i]->token == alone.token)
            return read_fee(in, sides[i], error);
    return read_fee(in, &alone, error) && add_entry(in, alone, CASH_FROM, CASH_COUNTERPARTY, error);
}

/* A trade, a transfer within the company, or a day's sums have both sides. */
static bool read_two_sides(const RowReader *in, Error *error) {
    CashEntry paid = {0};
    CashEntry received = {0};
    CashEntry *sides[2];
    size_t count = 0;
    bool receives = is_something(cell_of(in, CASH_IN));
    bool pays = is_something(cell_of(in, CASH_OUT)) ||
                (!receives && sheet_value(in->sheet, in->row, CASH_OUT_LEDGER).size);
    receives |= !pays && sheet_value(in->sheet, in->row, CASH_IN_LEDGER).size;
    if ((pays && !read_token(in, CASH_OUT_LEDGER, sides[count++] = &paid, error)) ||
        (receives && !read_token(in, CASH_IN_LEDGER, sides[count++] = &received, error)) ||
        !place_fee(in, sides, count, error))
        return false;
    /* The two wallets of a trade did not pay each other. */
    bool is_trade = count == 2 && !same_cells(in, CASH_IN_LEDGER, CASH_OUT_LEDGER);
    received.is_receipt = true;
    if (paid.token &&
        !(read_signed(in, CASH_OUT, paid.token, &paid.amount, error) &&
          add_entry(in, paid, CASH_FROM, is_trade ? CASH_COUNTERPARTY : CASH_TO, error)))
        return false;
    return !received.token ||
           (read_signed(in, CASH_IN, received.token, &received.amount, error) &&
            add_entry(in, received, CASH_TO, is_trade ? CASH_COUNTERPARTY : CASH_FROM, error));
}

/* A mint has no payer, and a burn no payee. A minus reverses a row, if the same two parties have
 * another without one. */
static bool read_both_parties(const RowReader *in, Error *error) {
    bool is_reversal =
        cell_as_money(cell_of(in, CASH_AMOUNT)).is_negative &&
        row_set_find(&in->reader->parties_with_plus, &(uint64_t){parties_key(in->sheet, in->row)});
    size_t payer = is_reversal ? CASH_TO : CASH_FROM;
    size_t payee = is_reversal ? CASH_FROM : CASH_TO;
    bool has_payer = sheet_value(in->sheet, in->row, payer).size;
    bool has_payee = sheet_value(in->sheet, in->row, payee).size;
    CashEntry paid;
    if (!read_token(in, NAMES_LEDGER, &paid, error))
        return false;
    if (!paid.token)
        return true;
    if (!has_payer && !has_payee)
        return FAIL(error, "the row has neither a payer nor a payee; add one, or take the row out");
    if (!read_cash_figure(in->sheet, in->row, CASH_AMOUNT, paid.token, &paid.amount, error))
        return false;
    paid.has_both_parties = true;
    paid.is_gross = false;
    paid.amount.is_negative = false; /* the parties give the direction */
    CashEntry received = paid;
    received.is_receipt = true;
    paid.amount = signed_negated(paid.amount);
    return (!has_payer || (place_fee(in, (CashEntry *[]){&paid}, 1, error) &&
                           add_entry(in, paid, payer, payee, error))) &&
           (!has_payee || add_entry(in, received, payee, payer, error));
}

static bool read_one_side(RowReader *in, Error *error) {
    bool has_net = cell_of(in, CASH_NET).size;
    SignedNat parts[3];
    CashEntry entry;
    if (!read_token(in, NAMES_LEDGER, &entry, error))
        return false;
    if (!entry.token)
        return place_fee(in, (CashEntry *[]){&entry}, 1, error);
    /* An explorer lists one account's transfers with both parties, and no sign. */
    if (!in->direction && !has_net && sheet_value(in->sheet, in->row, CASH_FROM).size &&
        same_cells(in, CASH_FROM, NAMES_ACCOUNT))
        in->direction = DIRECTION_OUT;
    if (!read_signed(in, CASH_IN, entry.token, &parts[0], error) ||
        !read_signed(in, CASH_OUT, entry.token, &parts[1], error) ||
        !read_signed(in, CASH_AMOUNT, entry.token, &parts[2], error) ||
        !read_signed(in, CASH_NET, entry.token, &entry.net, error) ||
        !place_fee(in, (CashEntry *[]){&entry}, 1, error))
        return false;
    if (!signed_is_zero(parts[0]) && !signed_is_zero(parts[1]))
        return FAIL(error, "the row has money both in and out; give each side a row of its own, "
                           "or if it sums a day, give --batch day");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        entry.amount = signed_sum(entry.amount, parts[i], lasting());
    if (has_net)
        entry.terms |= TERM_NET;
    if (has_net && !cell_of(in, CASH_IN).size && !cell_of(in, CASH_OUT).size &&
        !cell_of(in, CASH_AMOUNT).size)
        entry.terms &= ~(unsigned)TERM_AMOUNT;
    entry.is_gross &= (entry.terms & TERM_AMOUNT) != 0;
    SignedNat figure = entry.terms & TERM_AMOUNT ? entry.amount : entry.net;
    entry.is_receipt = signed_is_zero(figure) ? in->direction == DIRECTION_IN : !figure.is_negative;
    return entry.is_receipt ? add_entry(in, entry, CASH_TO, CASH_FROM, error)
                            : add_entry(in, entry, CASH_FROM, CASH_TO, error);
}

static bool check_direction(const RowReader *in, Error *error) {
    Bytes word = sheet_value(in->sheet, in->row, CASH_DIRECTION);
    if (in->direction || !sheet_has(in->sheet, in->row->header, CASH_DIRECTION) ||
        (!word.size && !is_something(cell_of(in, CASH_AMOUNT))))
        return true;
    Buffer option = {0};
    shell_append_option(&option, "--means", lasting_printf("%.*s=in", QUOTED(word)));
    return FAIL(error, "\"%.*s\" is no direction; say whether it means in, out or skip, as with %s",
                QUOTED(word), arena_adopt(lasting(), &option)) ||
           FAIL_IN(error, "direction");
}

bool layout_read_row(const CashReader *reader, const SheetRow *row, const CashEntry *dated,
                     Skipped *skipped, Error *error) {
    const Sheet *sheet = reader->sheet;
    const Bookkeeping *keeping = &reader->book->keeping;
    RowReader in = {reader, sheet, row, skipped, *dated, direction_of(sheet, row)};
    bool has_figure = keeping->is_rounded; /* then nothing may be left of it */
    for (size_t figure = CASH_IN; figure < CASH_BALANCE; figure += 2)
        has_figure = has_figure || cell_of(&in, figure).size;
    if (skipped_ignores(skipped, row_token(sheet, row)))
        has_figure = true;
    else if (!check_direction(&in, error))
        return false;
    if (!has_figure)
        return FAIL(error, "the row has neither an amount nor a fee; add one, or %s",
                    cell_of(&in, CASH_BALANCE).size ? "call it Opening balance or Closing balance"
                                                    : "take the row out");
    in.common.is_gross = has_in_or_out(sheet, row->header) || in.direction;
    in.common.narrative = read_narrative(sheet, row);
    if (has_both_parties(sheet, row->header))
        return read_both_parties(&in, error);
    bool may_have_two = keeping->is_batched || (sheet_has(sheet, row->header, CASH_FROM) &&
                                                sheet_has(sheet, row->header, CASH_TO));
    if (has_two_currencies(sheet, row->header) ||
        (may_have_two && is_something(cell_of(&in, CASH_IN)) &&
         is_something(cell_of(&in, CASH_OUT))))
        return read_two_sides(&in, error);
    return read_one_side(&in, error);
}
