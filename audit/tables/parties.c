#include "audit/tables/parties.h"

#include "audit/tables/account_sheet.h"
#include "audit/tables/other_chains.h"
#include "decoders/value/text.h"

/* A principal alone is an owner. */
static void add_party(Parties *parties, const Account *account) {
    if (account->subaccount_given)
        LIST_PUSH(parties->accounts, *account);
    else
        LIST_PUSH(parties->owners, account->owner);
}

/* False if it is no such address, or the list may have none. */
static bool add_on_other_chain(Parties *parties, Bytes text) {
    if (!parties->takes_other_chains || !is_address_on_other_chain(text))
        return false;
    LIST_PUSH(parties->on_other_chains, arena_text(lasting(), text));
    return true;
}

void parties_add_name(Parties *parties, const AccountName *name) {
    FOR_EACH (address, name->addresses)
        if (address->is_owner)
            LIST_PUSH(parties->owners, address->account.owner);
        else
            LIST_PUSH(parties->accounts, address->account);
}

/* An owner beside one of its own accounts only says whose that is. Beside any other, it is listed
 * too. */
static void add_row(const Sheet *sheet, const SheetRow *row, const Account *named,
                    Parties *parties) {
    Account owner;
    if (!sheet_cell(sheet, row, NAMES_ACCOUNT).size) {
        add_party(parties, named);
        return;
    }
    LIST_PUSH(parties->accounts, *named);
    if (account_parse(sheet_cell(sheet, row, NAMES_OWNER), &owner, &(Error){0}) &&
        !bytes_equal(account_holder(&owner), account_holder(named)))
        add_party(parties, &owner);
}

static bool is_same_account(const Account *a, const Account *b) {
    return account_equal((Account[]){account_identifier(a)}, (Account[]){account_identifier(b)});
}

Bytes take_account_word(Bytes *text) {
    Bytes word = bytes_of(text->data, 0);
    while (word.size < text->size &&
           (is_letter(text->data[word.size]) || is_digit(text->data[word.size]) ||
            text_contains(BYTES("-."), text->data[word.size])))
        word.size++;
    *text = bytes_after(*text, min_size(word.size + 1, text->size));
    word.size -= word.size && word.data[word.size - 1] == '.';
    return word;
}

static bool is_a_ledger(const Account *account, Bytes label) {
    return principal_is_canister(&account->owner) &&
           (text_has_word(label, "ledger") || text_has_word(label, "token"));
}

/* Whoever stands in a column that is not read would be missed. `named` may be NULL. */
static bool check_unread(const Sheet *sheet, const SheetRow *row, const Account *named,
                         Error *error) {
    for (size_t i = 0; i < min_size(row->source->count, row->header->names->count); i++) {
        Bytes header = text_trim(row->header->names->cells[i]);
        Account other;
        if (sheet_reads_column(sheet, row->header, i))
            continue;
        for (Bytes rest = row->source->cells[i]; rest.size;)
            if (account_parse(take_account_word(&rest), &other, &(Error){0}) &&
                !(named && is_same_account(&other, named)) && !is_a_ledger(&other, header))
                return FAIL(
                    error,
                    "the column \"%.*s\" is not read, but holds an account; give that a row "
                    "of its own, or call the column owner or account, or take it out",
                    QUOTED(header));
    }
    return true;
}

/* Even with a slip in it: groups of five, or an identifier's run of hex digits. */
static bool is_shaped_like_an_account(Bytes word) {
    enum {
        LONG_RUN = 40
    };
    size_t groups = 0;
    for (size_t i = 5; i < word.size; i++)
        groups += word.data[i] == '-' && (i == 5 || word.data[i - 6] == '-');
    return groups >= 3 || (word.size >= LONG_RUN && !text_contains(word, '-'));
}

bool line_check_names_nobody(const CsvRow *line, Error *error) {
    for (size_t i = 0; i < line->count; i++) {
        for (Bytes rest = line->cells[i]; rest.size;) {
            Bytes word = take_account_word(&rest);
            Account account;
            if (account_parse(word, &account, &(Error){0}) ? !is_a_ledger(&account, line->cells[i])
                                                           : is_shaped_like_an_account(word))
                return FAIL(error,
                            "line %" PRIu64 " reads as a title or a total, but seems to hold an "
                            "account; put that below the header, whole and alone in its cell, or "
                            "take the line out",
                            line->line);
        }
    }
    return true;
}

/* In any column. True if the row names such addresses, and nothing else where parties stand. */
static bool take_other_chains(const Sheet *sheet, const SheetRow *row, Parties *parties) {
    size_t known = parties->on_other_chains.count;
    for (size_t i = 0; i < row->source->count; i++)
        for (Bytes rest = row->source->cells[i]; rest.size;)
            add_on_other_chain(parties, take_account_word(&rest));
    Bytes account = sheet_cell(sheet, row, NAMES_ACCOUNT);
    Bytes owner = sheet_cell(sheet, row, NAMES_OWNER);
    return parties->on_other_chains.count > known &&
           (!account.size || is_address_on_other_chain(account)) &&
           (!owner.size || is_address_on_other_chain(owner));
}

static bool read_rows(const Sheet *sheet, Parties *parties, Error *error) {
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, NAMES_ACCOUNT) && !sheet_has(sheet, *header, NAMES_OWNER))
            return FAIL(error,
                        "expected a column named owner or account, found %s; name yours as in "
                        "--column owner=HEADER",
                        sheet_column_names(*header));
    FOR_EACH (row, sheet->rows) {
        const AccountName *name = row_account_name(sheet, row);
        AccountField named;
        if (take_other_chains(sheet, row, parties)) {
            if (!check_unread(sheet, row, NULL, error))
                return FAIL_AT(error, "%s", sheet_place(sheet, row, NULL));
            continue;
        }
        if (name) {
            parties_add_name(parties, name);
            if (!check_unread(sheet, row, &name->addresses.items[0].account, error))
                return FAIL_AT(error, "%s", sheet_place(sheet, row, NULL));
            continue;
        }
        if (row_is_decoration(sheet, row) &&
            (row_is_total(row->source) || row_is_remark(row->source))) {
            if (!line_check_names_nobody(row->source, error))
                return false;
            continue;
        }
        if (!sheet_check_width(row, error) || !row_account(sheet, row, &named, error) ||
            !(HAS(named) || FAIL(error, "the row has neither an owner nor an account")) ||
            !check_unread(sheet, row, &named.value, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
        add_row(sheet, row, &named.value, parties);
    }
    FOR_EACH (title, sheet->table.titles)
        if (!line_check_names_nobody(title, error))
            return false;
    return parties_name_anybody(parties) || FAIL(error, "it lists nobody");
}

static bool is_comment(Bytes line) {
    return bytes_start_with(text_trim(line), BYTES("#"));
}

/* A list with no header. */
static bool read_lines(Input *input, const Register *names, Parties *parties, Error *error) {
    for (uint64_t number = 1; input_fill(input, LIMIT_DRAWN_LINE_BYTES, error); number++) {
        Bytes line = csv_first_line(input->window);
        Account account;
        if (!line.size)
            return true;
        input_skip(input, line.size);
        if (is_comment(line) &&
            !line_check_names_nobody(&(CsvRow){.line = number, .cells = &line, .count = 1}, error))
            return false;
        if (!text_trim(line).size || is_comment(line) ||
            add_on_other_chain(parties, text_trim(line)))
            continue;
        const AccountName *name = register_find(names, text_trim(line));
        if (name)
            parties_add_name(parties, name);
        else if (register_account(names, text_trim(line), &account, error))
            add_party(parties, &account);
        else
            return FAIL_AT(error, "line %" PRIu64, number);
    }
    return false;
}

/* Too long for a header: an address, even with a slip in it. */
static bool is_one_long_word(Bytes line) {
    enum {
        SHORTEST_ADDRESS = 26
    };
    Bytes rest = line;
    return take_account_word(&rest).size == line.size && line.size >= SHORTEST_ADDRESS;
}

static bool is_a_plain_list(const Input *input, const Register *names) {
    Bytes rest = text_trim(input->window);
    while (is_comment(rest))
        rest = text_trim(bytes_after(rest, csv_first_line(rest).size));
    Bytes first = text_trim(csv_first_line(rest));
    return account_parse(first, &(Account){0}, &(Error){0}) || register_find(names, first) ||
           is_one_long_word(first);
}

bool parties_read(Files *files, const char *path, const Mapping *mapping, Parties *parties,
                  Error *error) {
    static const SheetField fields[] = {ACCOUNT_FIELDS};
    static const SheetLayout layout = {fields, NAMES_COUNT, .least = 1};
    Sheet sheet = {&layout, .mapping = mapping};
    Input input;
    bool ok = sheet_open(files, path, false, NULL, &input, error) &&
              (is_a_plain_list(&input, &mapping->names)
                   ? read_lines(&input, &mapping->names, parties, error)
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
        if (account.is_opaque != profile_shows_owners(rules->profile))
            row_set_obtain(&set.accounts, &account);
    }
    FOR_EACH (owner, parties->owners) {
        Account account = rules_account(rules, &(Account){.owner = *owner});
        row_set_obtain(account.is_opaque ? &set.accounts : &set.owners,
                       account.is_opaque ? (const void *)&account : owner);
    }
    return set;
}

void party_set_add_others(PartySet *set, const PartySet *some, const PartySet *known) {
    const Account *accounts = some->accounts.rows;
    const Principal *owners = some->owners.rows;
    for (size_t i = 0; i < some->accounts.count; i++)
        if (!party_set_has(known, &accounts[i]))
            row_set_obtain(&set->accounts, &accounts[i]);
    for (size_t i = 0; i < some->owners.count; i++)
        if (!row_set_find(&known->owners, &owners[i]))
            row_set_obtain(&set->owners, &owners[i]);
}

void party_set_clear(PartySet *set) {
    row_set_clear(&set->accounts);
    row_set_clear(&set->owners);
}

void parties_note_subaccounts(Parties *parties, PartySet *set, const Transaction *tx) {
    for (const AccountField *side = tx->party; side < tx->party + PARTY_COUNT; side++) {
        if (HAS(*side) && party_set_has(set, &side->value) &&
            !row_set_find(&set->accounts, &side->value)) {
            row_set_obtain(&set->accounts, &side->value);
            LIST_PUSH(parties->accounts, side->value);
        }
    }
}
