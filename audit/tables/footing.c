#include "audit/tables/footing.h"

#include "decoders/value/text.h"

/* Enough for the rows of a token that has no archive to say how many it has. */
enum {
    LEAST_DECIMALS = 18
};

typedef struct {
    Bytes name; /* the key */
    Sums above;
    Sums since_total;
    size_t totals; /* the footing's, when `since_total` was last started */
} TokenSums;

void footing_start(Footing *footing, const Sheet *sheet, const Ledgers *ledgers) {
    *footing =
        (Footing){sheet, ledgers, .decimals = LEAST_DECIMALS, .tokens.row_size = sizeof(TokenSums)};
    FOR_EACH (ledger, *ledgers)
        if (ledger->archive.info.decimals > footing->decimals)
            footing->decimals = ledger->archive.info.decimals;
    FOR_EACH (row, sheet->rows)
        footing->is_needed = footing->is_needed || row_is_called_total(sheet, row);
}

static void clear(Sums *sums) {
    for (size_t field = 0; field < MOST_FIELDS; field++)
        amount_clear(&sums->of_fields[field]);
    *sums = (Sums){0};
}

static const Ledger *ledger_named(const Footing *footing, Bytes name) {
    const Ledgers *ledgers = footing->ledgers;
    Principal canister;
    Error is_none;
    if (!name.size)
        return ledgers->count == 1 ? ledgers->items : NULL;
    return ledgers_name(ledgers, name, &canister, &is_none) ? ledgers_find(ledgers, &canister)
                                                            : NULL;
}

/* A token is one, whether a row has its id or its symbol, and in any case of letters. */
static Bytes key_of(Footing *footing, Bytes name) {
    const Ledger *ledger = ledger_named(footing, name);
    if (ledger)
        return principal_bytes(&ledger->canister);
    uint8_t *lower = arena_alloc(&footing->arena, name.size + 1);
    for (size_t i = 0; i < name.size; i++)
        lower[i] = to_lower(name.data[i]);
    return bytes_of(lower, name.size);
}

static TokenSums *up_to_date(const Footing *footing, TokenSums *token) {
    if (token->totals != footing->totals) {
        clear(&token->since_total);
        token->totals = footing->totals;
    }
    return token;
}

/* NULL if it is neither an archive's token nor that of a row above. */
static TokenSums *token_named(Footing *footing, Bytes name) {
    if (!name.size)
        return NULL;
    Bytes key = key_of(footing, name);
    TokenSums *token = ledger_named(footing, name) ? row_set_obtain(&footing->tokens, &key)
                                                   : row_set_find(&footing->tokens, &key);
    return token ? up_to_date(footing, token) : NULL;
}

/* As in "Total ckBTC". */
static TokenSums *token_in_label(Footing *footing, const CsvRow *row) {
    for (const Bytes *cell = row->cells; cell < row->cells + row->count; cell++) {
        bool is_label = cell_says_total(*cell);
        for (size_t start = 0, end = 0; is_label && end <= cell->size; end++) {
            if (end < cell->size && !text_contains(BYTES(" :,()"), cell->data[end]))
                continue;
            TokenSums *token = token_named(footing, bytes_of(cell->data + start, end - start));
            if (token)
                return token;
            start = end + 1;
        }
    }
    return NULL;
}

/* Rows of other currencies are added up too, whatever their symbols are. */
static Bytes without_unit(Bytes cell) {
    while (cell.size > 1 && !is_digit(cell.data[0]) && !text_contains(BYTES(".,(-"), cell.data[0]))
        cell = bytes_after(cell, 1);
    while (cell.size > 1 && !is_digit(cell.data[cell.size - 1]) &&
           !text_contains(BYTES(")-"), cell.data[cell.size - 1]))
        cell.size--;
    return cell;
}

static bool is_in_tokens(const Footing *footing, size_t field) {
    return field_is_in_tokens(&footing->sheet->layout->fields[field]);
}

static bool has_figure(const Footing *footing, const SheetRow *row, size_t field) {
    return footing->sheet->layout->fields[field].holds == HOLDS_AMOUNT &&
           !(footing->unsummed >> field & 1) && sheet_cell(footing->sheet, row, field).size &&
           !cell_says_total(sheet_cell(footing->sheet, row, field));
}

static bool read_figure(Footing *footing, const SheetRow *row, size_t field, const Ledger *ledger,
                        Arena *arena, SignedNat *out, Error *error) {
    const Sheet *sheet = footing->sheet;
    Money money = cell_as_money(cell_without_symbol(sheet_cell(sheet, row, field), ledger));
    Bytes cell = without_unit(cell_magnitude(without_unit(money.digits), &out->is_negative));
    Bytes digits;
    out->is_negative |= money.is_negative;
    if (!is_in_tokens(footing, field))
        return cell_to_integer(cell, &sheet->presumed, arena, &digits, error) &&
               nat_parse(digits, arena, &out->magnitude, error);
    /* A figure with an exponent is read only to as many decimals as it shows. */
    unsigned decimals = footing->decimals;
    Error again;
    for (Error *why = error; !sheet_tokens(sheet, cell, decimals, arena, &digits, why);
         why = &again)
        if (!decimals--)
            return false;
    Buffer scaled = {0};
    buffer_append(&scaled, digits);
    for (; decimals < footing->decimals; decimals++)
        buffer_append_byte(&scaled, '0');
    return nat_parse(bytes_of_text(arena_adopt(arena, &scaled)), arena, &out->magnitude, error);
}

void footing_add(Footing *footing, const SheetRow *row) {
    if (!footing->is_needed)
        return;
    Bytes name = row_token(footing->sheet, row);
    Bytes key = key_of(footing, name);
    const Ledger *ledger = ledger_named(footing, name);
    TokenSums *token = up_to_date(footing, row_set_obtain(&footing->tokens, &key));
    Sums *sums[] = {&footing->above, &footing->since_total, &token->above, &token->since_total};
    ArenaMark mark = footing->arena.top;
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        sums[i]->ledger = !sums[i]->rows++ || sums[i]->ledger == ledger ? ledger : NULL;
    for (size_t field = 0; field < footing->sheet->layout->field_count; field++) {
        SignedNat figure;
        Error is_none; /* a spreadsheet's sum passes over text too */
        if (has_figure(footing, row, field) &&
            read_figure(footing, row, field, ledger, &footing->arena, &figure, &is_none))
            for (size_t i = 0; i < COUNT_OF(sums); i++)
                amount_add_signed(&sums[i]->of_fields[field], figure, 1);
    }
    arena_rewind(&footing->arena, mark);
}

/* One of the sums that a line could be. */
typedef struct {
    const Sums *sums;
    Nat gap;      /* over all the line's figures */
    size_t field; /* the first that differs */
} Comparison;

static Comparison hold_against(Footing *footing, const SheetRow *row, const SignedNat *stated,
                               const Sums *sums) {
    Arena *arena = &footing->arena;
    Comparison comparison = {.sums = sums};
    for (size_t field = footing->sheet->layout->field_count; field--;) {
        if (!has_figure(footing, row, field))
            continue;
        SignedNat sum = amount_value(&sums->of_fields[field], arena);
        if (is_in_tokens(footing, field) &&
            rounding_hides(&footing->rounding, stated[field], sum, sums->rows))
            continue;
        SignedNat gap = signed_difference(stated[field], sum, arena);
        comparison.gap = nat_add(comparison.gap, gap.magnitude, arena);
        if (!nat_equal(gap.magnitude, nat_of(0)))
            comparison.field = field;
    }
    return comparison;
}

/* Takes off a last zero that both have. */
static bool drop_zero(Bytes digits[2]) {
    if (digits[0].data[digits[0].size - 1] != '0' || digits[1].data[digits[1].size - 1] != '0')
        return false;
    digits[0].size -= digits[0].size > 1;
    digits[1].size -= digits[1].size > 1;
    return true;
}

/* In the ledger's base units if both figures fit those, else with as few decimals as they need. */
static bool describe(Footing *footing, Comparison nearest, SignedNat stated, TotalLine *out,
                     Error *error) {
    const Ledger *ledger = nearest.sums->ledger;
    Arena *arena = &footing->arena;
    SignedNat sum = amount_value(&nearest.sums->of_fields[nearest.field], arena);
    Bytes digits[] = {bytes_of_text(nat_text(stated.magnitude, arena)),
                      bytes_of_text(nat_text(sum.magnitude, arena))};
    bool is_scaled = is_in_tokens(footing, nearest.field);
    unsigned least = ledger && is_scaled ? ledger->archive.info.decimals : 0;
    unsigned decimals = is_scaled ? footing->decimals : 0;
    while (decimals > least && drop_zero(digits))
        decimals--;
    out->ledger = decimals == least ? ledger : NULL;
    out->unit = out->ledger ? ledger->archive.info
                            : (LedgerInfo){.has_decimals = is_scaled, .decimals = decimals};
    out->stated.is_negative = stated.is_negative && !nat_equal(stated.magnitude, nat_of(0));
    out->sum.is_negative = sum.is_negative;
    return nat_parse(digits[0], lasting(), &out->stated.magnitude, error) &&
           nat_parse(digits[1], lasting(), &out->sum.magnitude, error);
}

/* A line that has a token in the token's column is a total of that token's rows alone. */
bool footing_check(Footing *footing, const SheetRow *row, TotalLine *out, Error *error) {
    const Sheet *sheet = footing->sheet;
    Bytes name = row_own_token(sheet, row);
    const TokenSums *own = token_named(footing, name);
    const TokenSums *token = own ? own : token_in_label(footing, row->source);
    const Sums *sums[] = {token ? &token->above : NULL, token ? &token->since_total : NULL,
                          own ? NULL : &footing->above, own ? NULL : &footing->since_total};
    SignedNat stated[MOST_FIELDS] = {0};
    Comparison nearest = {0};
    for (size_t field = 0; field < sheet->layout->field_count; field++)
        if (has_figure(footing, row, field) &&
            !read_figure(footing, row, field, (token ? &token->above : &footing->above)->ledger,
                         &footing->arena, &stated[field], error))
            return FAIL_IN(error, sheet->layout->fields[field].name);
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        if (!sums[i])
            continue;
        Comparison comparison = hold_against(footing, row, stated, sums[i]);
        bool is_exact = nat_equal(comparison.gap, nat_of(0));
        if (!nearest.sums ||
            (nat_compare(comparison.gap, nearest.gap) < 0 && (is_exact || sums[i]->rows)))
            nearest = comparison;
    }
    *out = (TotalLine){row->source->line, nat_equal(nearest.gap, nat_of(0)),
                       .rows = nearest.sums->rows};
    return out->adds_up || describe(footing, nearest, stated[nearest.field], out, error);
}

void footing_pass_total(Footing *footing, const SheetRow *row) {
    TokenSums *token = token_named(footing, row_own_token(footing->sheet, row));
    token = token ? token : token_in_label(footing, row->source);
    clear(&footing->since_total);
    if (token)
        clear(&token->since_total);
    else
        footing->totals++;
}

void footing_free(Footing *footing) {
    clear(&footing->above);
    clear(&footing->since_total);
    for (size_t i = 0; i < footing->tokens.count; i++) {
        clear(&((TokenSums *)footing->tokens.rows)[i].above);
        clear(&((TokenSums *)footing->tokens.rows)[i].since_total);
    }
    row_set_clear(&footing->tokens);
    arena_free(&footing->arena);
}
