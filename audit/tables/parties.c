#include "audit/tables/parties.h"

#include "audit/tables/account_sheet.h"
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

bool parties_read(Files *files, const char *path, const Mapping *mapping, Parties *parties,
                  Error *error) {
    static const SheetField fields[] = {ACCOUNT_FIELDS};
    static const SheetLayout layout = {fields, NAMES_COUNT, .least = 1};
    Sheet sheet = {&layout, .mapping = mapping};
    return (sheet_read_file(&sheet, files, path, error) && read_rows(&sheet, parties, error)) ||
           FAIL_AT(error, "%s", path);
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
