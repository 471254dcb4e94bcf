/* The register, as its user saved it. */
#include "audit/tables/register_table.h"

#include "audit/tables/account_sheet.h"
#include "decoders/value/text.h"

enum {
    REGISTER_NAME = NAMES_COUNT,
    REGISTER_OURS,
    REGISTER_GL_CODE,
    REGISTER_FIELDS
};

static bool read_ours(Bytes cell, bool *is_ours, Error *error) {
    static const char *const words[][2] = {{"no", "yes"},      {"n", "y"},    {"false", "true"},
                                           {"f", "t"},         {"0", "1"},    {"nein", "ja"},
                                           {"falsch", "wahr"}, {"non", "oui"}};
    *is_ours = true;
    for (size_t i = 0; cell.size && i < 2 * COUNT_OF(words); i++) {
        *is_ours = i % 2;
        if (text_equal_ignoring_case(cell, bytes_of_text(words[i / 2][i % 2])))
            return true;
    }
    return !cell.size || FAIL(error, "expected yes or no, found \"%.*s\"", QUOTED(cell)) ||
           FAIL_IN(error, "ours");
}

static bool read_address(const Sheet *sheet, const SheetRow *row, Address *out, Error *error) {
    AccountField named;
    if (!row_account(sheet, row, &named, error))
        return false;
    *out = (Address){named.value, !sheet_cell(sheet, row, NAMES_ACCOUNT).size &&
                                      !named.value.subaccount_given && !named.value.is_opaque};
    return HAS(named) || FAIL(error, "the row has neither an owner nor an account");
}

static bool read_row(const Sheet *sheet, const SheetRow *row, Register *names, Error *error) {
    Bytes text = sheet_cell(sheet, row, REGISTER_NAME);
    Bytes code = sheet_cell(sheet, row, REGISTER_GL_CODE);
    AccountName name = {arena_text(lasting(), text), code.size ? arena_text(lasting(), code) : NULL,
                        .line = row->source->line};
    Address address;
    if (!sheet_check_width(row, error) || !read_address(sheet, row, &address, error))
        return false;
    if (!text.size || account_parse(text, &(Account){0}, &(Error){0}))
        return FAIL(error, "expected a name for people, found \"%.*s\"", QUOTED(text)) ||
               FAIL_IN(error, "name");
    return read_ours(sheet_cell(sheet, row, REGISTER_OURS), &name.is_ours, error) &&
           register_add(names, name, address, error);
}

/* An owner that is ours stands for all its accounts, so none of them can be another's. */
static bool check_owners(Register *names, Error *error) {
    FOR_EACH (name, names->names) {
        FOR_EACH (address, (*name)->addresses) {
            const AccountName *owner = register_owner_of(names, &address->account);
            if (owner && owner->is_ours && !(*name)->is_ours)
                return FAIL(error,
                            "line %" PRIu64 ": \"%s\" is not ours, but its owner \"%s\" is, with "
                            "all its accounts; list that owner's own accounts one by one",
                            (*name)->line, (*name)->text, owner->text);
            if (address->is_owner)
                register_note_account(names, &address->account);
        }
    }
    return true;
}

static bool read_rows(const Sheet *sheet, Register *names, Error *error) {
    Skipped skipped = {0};
    FOR_EACH (header, sheet->headers) {
        if (!sheet_has(sheet, *header, REGISTER_NAME) ||
            !(sheet_has(sheet, *header, NAMES_ACCOUNT) || sheet_has(sheet, *header, NAMES_OWNER)))
            return FAIL(error,
                        "expected the columns name, and owner or account, found %s; name yours as "
                        "in --column name=HEADER --column account=HEADER",
                        sheet_column_names(*header));
        names->says_whose |= sheet_has(sheet, *header, REGISTER_OURS);
    }
    FOR_EACH (title, sheet->table.titles)
        if (!line_check_names_nobody(title, error))
            return false;
    FOR_EACH (row, sheet->rows) {
        error->field = NULL;
        if (row_is_remark(row->source) && line_check_names_nobody(row->source, error))
            continue;
        if (!read_row(sheet, row, names, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
    }
    sheet_note_skipped(sheet, &skipped);
    LIST_APPEND(names->ignored_columns, skipped.columns);
    return (names->names.count || FAIL(error, "it names nobody")) && check_owners(names, error);
}

bool register_read(Files *files, const char *path, Mapping *mapping, Error *error) {
    static const SheetField fields[] = {
        ACCOUNT_FIELDS, {"name", HOLDS_NAME}, {"ours", HOLDS_WORD}, {"gl_code", HOLDS_NAME}};
    static const SheetLayout layout = {fields, REGISTER_FIELDS, .least = 2,
                                       .prefers_own_names = true};
    Sheet sheet = {&layout, .mapping = mapping};
    Register names = {.path = path};
    bool ok = sheet_read_file(&sheet, files, path, error) && read_rows(&sheet, &names, error);
    sheet_free(&sheet);
    mapping->names = names;
    return ok || FAIL_AT(error, "%s", path);
}

void parties_add_ours(Parties *parties, const Register *names) {
    FOR_EACH (name, names->names)
        if ((*name)->is_ours)
            parties_add_name(parties, *name);
}
