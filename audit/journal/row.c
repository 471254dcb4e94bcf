#include "audit/journal/row.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#define COLUMN_FIELD(constant, name, holds) {#name, HOLDS_##holds},
const SheetField journal_fields[COLUMN_COUNT] = {JOURNAL_COLUMNS(COLUMN_FIELD)};
/* Programs pass these to the ledger in base units, and a slip in one only makes a lookalike. */
static const char *const held_against_the_block[] = {"fee", "expected_allowance", NULL};
const SheetLayout journal_layout = {journal_fields, COLUMN_COUNT, .least = 3,
                                    .in_any_unit = held_against_the_block};

/* A stamp or an expiry is the call's own, so no other unit can stand for it. */
static bool normalise_time(const Sheet *sheet, Column column, Arena *arena, Bytes *cell,
                           Error *error) {
    bool is_noted = column == COLUMN_SENT_AT || column == COLUMN_ANSWERED_AT;
    Date date;
    if (!is_noted && !text_contains(*cell, ':'))
        return cell_to_integer(*cell, &sheet->presumed, arena, cell, error);
    if (!sheet_date(sheet, *cell, &date, error))
        return false;
    if (!date.has_clock)
        return FAIL(error, "\"%.*s\" has no time of day", QUOTED(*cell));
    if (!date.has_zone)
        return FAIL(error, "\"%.*s\" has no time zone; say which it is in, as with --time-zone UTC",
                    QUOTED(*cell));
    *cell = bytes_of_text(nat_text(nat_of(date.time), arena));
    return true;
}

static bool normalise(const Sheet *sheet, Column column, Arena *arena, Bytes *cell, Error *error) {
    if (journal_fields[column].holds == HOLDS_COUNT)
        return cell_to_integer(*cell, NULL, arena, cell, error);
    if (journal_fields[column].holds == HOLDS_TIME)
        return normalise_time(sheet, column, arena, cell, error);
    return journal_fields[column].holds != HOLDS_AMOUNT || column >= COLUMN_AMOUNT_TOKENS ||
           cell_to_integer(*cell, &sheet->presumed, arena, cell, error);
}

static bool apply_tokens(const Sheet *sheet, Row *row, Column column, const EntryContext *context,
                         Error *error) {
    const JournalContext *journal = context->journal;
    Arena *arena = context->scratch;
    Bytes *amount = &row->cell[column_in_base_units(column)];
    Principal ledger;
    Bytes digits;
    unsigned decimals = 0;
    if (!journal_ledger(journal, row->cell[COLUMN_LEDGER], &ledger, error))
        return FAIL_IN(error, "ledger");
    if (!ledger_decimals(ledgers_find(journal->ledgers, &ledger), &decimals, error)) {
        row->needs_archive |= !amount->size;
        return amount->size || FAIL_IN(error, journal_fields[column].name);
    }
    Nat in_tokens;
    Nat in_units;
    return (sheet_tokens(sheet, row->cell[column], decimals, arena, &digits, error) &&
            nat_parse(digits, arena, &in_tokens, error) &&
            nat_parse(*amount = amount->size ? *amount : digits, arena, &in_units, error) &&
            (nat_equal(in_tokens, in_units) ||
             FAIL(error, "it disagrees with %s; keep one of the two",
                  journal_fields[column_in_base_units(column)].name))) ||
           FAIL_IN(error, journal_fields[column].name);
}

static bool is_identifier_of(const Account *identifier, Bytes owner, Bytes subaccount,
                             Arena *arena) {
    Account account = {0};
    Error cause;
    return principal_parse(owner, &account.owner, &cause) &&
           read_subaccount(subaccount.size ? &BYTES_NODE(NODE_TEXT, subaccount) : NULL, arena,
                           &account, &cause) &&
           account_equal((Account[]){account_identifier(&account)}, identifier);
}

/* A table of several methods has a `from` column, and people fill it in for a transfer too. */
static bool fold_callers_account(Row *row, const Method *method, Arena *arena, Error *error) {
    const char *names[] = {party_name(method->caller_is), method_subaccount_name(method)};
    Bytes *text = &row->cell[sheet_field_named(&journal_layout, bytes_of_text(names[0]))];
    Bytes *subaccount = &row->cell[sheet_field_named(&journal_layout, bytes_of_text(names[1]))];
    Bytes *caller = &row->cell[COLUMN_CALLER];
    Account account;
    if (!text->size)
        return true;
    if (!account_parse(*text, &account, error))
        return FAIL_IN(error, names[0]);
    if (account.is_opaque) {
        text->size = 0;
        return is_identifier_of(&account, *caller, *subaccount, arena) ||
               FAIL(error,
                    "that is not the identifier of caller and %s; give those, since an identifier "
                    "shows neither",
                    names[1]) ||
               FAIL_IN(error, names[0]);
    }
    Bytes owner = arena_copy(arena, bytes_of_text(principal_text(&account.owner).text));
    Bytes named = bytes_of_text(hex_text(
        bytes_of(account.subaccount, account.subaccount_given ? SUBACCOUNT_BYTES : 0), arena));
    *caller = caller->size ? *caller : owner;
    if (!text_equal_ignoring_case(*caller, owner) ||
        (named.size && subaccount->size && !text_equal_ignoring_case(named, *subaccount)))
        return FAIL(error,
                    "for this method that is the caller's account, but it disagrees with caller or "
                    "%s",
                    names[1]) ||
               FAIL_IN(error, names[0]);
    *subaccount = named.size ? named : *subaccount;
    text->size = 0;
    return true;
}

/* The business keeps that much, so the call is for the rest. */
static bool take_off_service_fee(Row *row, Arena *arena, Error *error) {
    Bytes kept = row->cell[COLUMN_SERVICE_FEE];
    Nat amount;
    Nat fee;
    row->cell[COLUMN_SERVICE_FEE].size = 0;
    if (!kept.size || !row->cell[COLUMN_AMOUNT].size)
        return true;
    if (!nat_parse(row->cell[COLUMN_AMOUNT], arena, &amount, error))
        return FAIL_IN(error, "amount");
    if (!nat_parse(kept, arena, &fee, error) ||
        (nat_compare(fee, amount) > 0 &&
         !FAIL(error, "it is more than the amount; check its unit")))
        return FAIL_IN(error, "service_fee");
    Nat gross = nat_copy(lasting(), amount);
    row->gross_amount = LASTING_COPY(gross);
    row->cell[COLUMN_AMOUNT] = bytes_of_text(nat_text(nat_subtract(amount, fee, arena), arena));
    return true;
}

/* --set gives an argument only to the methods that take it. */
static bool takes_default(const Row *row, const Method *method, Column column) {
    Column meant = column_in_base_units(column);
    if (meant < COLUMN_FROM || meant > COLUMN_EXPIRES_AT)
        return true;
    if (!method || row->cell[COLUMN_ARG_HEX].size || row->cell[meant].size)
        return false;
    if (meant == COLUMN_SERVICE_FEE)
        return method->operation == OPERATION_TRANSFER;
    return (meant == COLUMN_FROM && method->caller_is != NO_PARTY) ||
           method_takes(method, journal_fields[meant].name);
}

/* What is no name is left for the method to read, which may take another chain's address. */
static bool replace_names(const Register *names, Row *row, Arena *arena, Error *error) {
    static const Column parties[] = {COLUMN_CALLER, COLUMN_FROM, COLUMN_TO, COLUMN_SPENDER};
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        Bytes *cell = &row->cell[parties[i]];
        Account account;
        if (!register_find(names, *cell))
            continue;
        if (!register_account(names, *cell, &account, error))
            return FAIL_IN(error, journal_fields[parties[i]].name);
        *cell = arena_copy(arena, bytes_of_text(account_text(&account).text));
    }
    return true;
}

bool row_read(const Sheet *sheet, const SheetRow *source, const EntryContext *context, Row *row,
              Error *error) {
    Arena *arena = context->scratch;
    const Method *method = journal_method(context, sheet_value(sheet, source, COLUMN_LEDGER),
                                          sheet_value(sheet, source, COLUMN_METHOD));
    for (Column column = 0; column < COLUMN_COUNT; column++)
        row->cell[column] = sheet_cell(sheet, source, column);
    for (Column column = COLUMN_COUNT; column-- > 0;)
        if (!row->cell[column].size && takes_default(row, method, column) &&
            !(column >= COLUMN_AMOUNT && column <= COLUMN_SERVICE_FEE &&
              row->cell[column - COLUMN_AMOUNT + COLUMN_AMOUNT_TOKENS].size))
            row->cell[column] = sheet->defaults[column];
    if (!sheet_check_width(source, error) ||
        !replace_names(&sheet->mapping->names, row, arena, error))
        return false;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (row->cell[column].size && !normalise(sheet, column, arena, &row->cell[column], error))
            return FAIL_IN(error, journal_fields[column].name);
    for (Column column = COLUMN_AMOUNT_TOKENS; method && column < COLUMN_COUNT; column++)
        if (row->cell[column].size && !apply_tokens(sheet, row, column, context, error))
            return false;
    return (!method ||
            ((method->caller_is == NO_PARTY || fold_callers_account(row, method, arena, error)) &&
             take_off_service_fee(row, arena, error))) &&
           (!row->cell[COLUMN_ATTEMPTS].size ||
            u64_parse(row->cell[COLUMN_ATTEMPTS], &row->attempts, error) ||
            FAIL_IN(error, "attempts"));
}

static Node map_of(const Row *row, Column first, Column last, Arena *arena) {
    Node map = EMPTY_NODE(NODE_MAP);
    for (Column column = first; column <= last; column++)
        if (row->cell[column].size)
            node_add(arena, &map, journal_fields[column].name,
                     BYTES_NODE(NODE_TEXT, row->cell[column]));
    return map;
}

Node row_to_entry(const Row *row, Arena *arena) {
    Node entry = map_of(row, COLUMN_ID, COLUMN_FLOOR, arena);
    Node argument = map_of(row, COLUMN_FROM, COLUMN_EXPIRES_AT, arena);
    if (argument.count)
        node_add(arena, &entry, "arg", argument);
    node_add(arena, node_add(arena, &entry, "sends", EMPTY_NODE(NODE_ARRAY)), NULL,
             map_of(row, COLUMN_SENT_AT, COLUMN_REQUEST_ID, arena));
    return entry;
}

const Hash *row_unmapped_fingerprint(const Sheet *sheet, const SheetRow *source,
                                     EntryContext context) {
    Row row = {0};
    Error fault;
    context.maps_no_method = true;
    bool is_sound = row_read(sheet, source, &context, &row, &fault);
    (void)is_sound; /* a faulty row has a fingerprint too */
    Node entry = row_to_entry(&row, context.scratch);
    return entry_unmapped_fingerprint(&entry, &context);
}
