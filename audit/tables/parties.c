#include "audit/tables/parties.h"

#include "audit/tables/account_sheet.h"
#include "decoders/dump/syntax.h"
#include "decoders/value/text.h"

static bool read_rows(const Sheet *sheet, Parties *parties, Error *error) {
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, NAMES_ACCOUNT) && !sheet_has(sheet, *header, NAMES_OWNER))
            return FAIL(error,
                        "expected a column named owner or account, found %s; name yours as in "
                        "--column owner=HEADER",
                        sheet_column_names(*header));
    FOR_EACH (row, sheet->rows) {
        AccountField named;
        if (row_is_decoration(sheet, row) &&
            (row_is_total(row->source) || row_is_remark(row->source)))
            continue;
        if (!sheet_check_width(row, error) || !row_account(sheet, row, &named, error) ||
            !(HAS(named) || FAIL(error, "the row has neither an owner nor an account")))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
        if (sheet_cell(sheet, row, NAMES_ACCOUNT).size || named.value.subaccount_given)
            LIST_PUSH(parties->accounts, named.value);
        else
            LIST_PUSH(parties->owners, named.value.owner);
    }
    FOR_EACH (title, sheet->table.titles) {
        Account account;
        if (account_parse(text_trim(title->cells[0]), &account, error))
            return FAIL(error,
                        "line %" PRIu64
                        " stands above the header, but holds an account; move it below",
                        title->line);
    }
    return parties->accounts.count || parties->owners.count || FAIL(error, "it lists nobody");
}

/* With no header, a principal alone is an owner. */
static bool read_lines(Input *input, Parties *parties, Error *error) {
    for (uint64_t number = 1; input_fill(input, LIMIT_DRAWN_LINE_BYTES, error); number++) {
        Bytes line = csv_first_line(input->window);
        Account account;
        if (!line.size)
            return true;
        input_skip(input, line.size);
        if (!text_trim(line).size)
            continue;
        if (!account_parse(text_trim(line), &account, error))
            return FAIL_AT(error, "line %" PRIu64, number);
        if (account.subaccount_given)
            LIST_PUSH(parties->accounts, account);
        else
            LIST_PUSH(parties->owners, account.owner);
    }
    return false;
}

bool parties_read(Files *files, const char *path, const Mapping *mapping, Parties *parties,
                  Error *error) {
    static const SheetField fields[] = {ACCOUNT_FIELDS};
    static const SheetLayout layout = {fields, NAMES_COUNT, .least = 1};
    Sheet sheet = {&layout, .mapping = mapping};
    Input input;
    bool ok =
        files_open_text(files, path, syntax_is_table, NULL, &input, error) &&
        (account_parse(text_trim(csv_first_line(text_trim(input.window))), &(Account){0}, error)
             ? read_lines(&input, parties, error)
             : sheet_read(&sheet, &input, error) && read_rows(&sheet, parties, error));
    input_close(&input);
    return ok || FAIL_AT(error, "%s", path);
}

bool parties_check(const Parties *parties, const Ledgers *ledgers, Error *error) {
    FOR_EACH (account, parties->accounts) {
        bool fits = false;
        FOR_EACH (ledger, *ledgers)
            fits = fits || rules_check_account(&ledger->rules, account, error);
        if (!fits)
            return false;
    }
    return true;
}

PartySet party_set_of(const Parties *parties, const Rules *rules) {
    PartySet set = {{.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(Account)},
                    {.key_size = sizeof(Principal), .row_size = sizeof(Principal)}};
    FOR_EACH (given, parties->accounts) {
        Account account = rules_account(rules, given);
        if (account.is_opaque == rules->profile->logs_identifiers)
            row_set_obtain(&set.accounts, &account);
    }
    FOR_EACH (owner, parties->owners) {
        Account account = rules_account(rules, &(Account){.owner = *owner});
        row_set_obtain(account.is_opaque ? &set.accounts : &set.owners,
                       account.is_opaque ? (const void *)&account : owner);
    }
    return set;
}
