#include "decoders/csv/register.h"

#include "decoders/value/text.h"

#include <utf8proc.h>

typedef struct {
    Account account;
    AccountName *name;
    Account revealed; /* with its owner, if that is known */
} AccountRow;

typedef struct {
    Principal owner;
    AccountName *name;
} OwnerRow;

static bool is_plain_ascii(Bytes text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] < ' ' || text.data[i] > '~')
            return false;
    return true;
}

/* Like utf8proc_decompose. Each address in a table is looked up, so ASCII has a short cut. */
static utf8proc_ssize_t fold(Bytes text, utf8proc_int32_t *points, utf8proc_ssize_t room) {
    const utf8proc_option_t form =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    if (!is_plain_ascii(text))
        return utf8proc_decompose(text.data, (utf8proc_ssize_t)text.size, points, room, form);
    for (utf8proc_ssize_t i = 0; i < room; i++)
        points[i] = to_lower(text.data[i]);
    return (utf8proc_ssize_t)text.size;
}

/* Two spellings that a reader takes for one name have one key. Text that is no UTF-8 has none. */
static Bytes key_of(Bytes text, Arena *arena) {
    utf8proc_ssize_t count = fold(text, NULL, 0);
    if (count <= 0)
        return (Bytes){0};
    utf8proc_int32_t *points = arena_array(arena, (size_t)count, sizeof *points);
    count = fold(text, points, count);
    size_t kept = 0;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        if (!is_space(points[i]))
            points[kept++] = points[i];
    return bytes_of(points, kept * sizeof *points);
}

static AccountName *name_with_text(const Register *names, Bytes text) {
    if (!names->names.count)
        return NULL;
    Arena scratch = {0};
    size_t index = dict_get(&names->by_text, key_of(text, &scratch));
    arena_free(&scratch);
    return index == DICT_MISSING ? NULL : names->names.items[index];
}

const AccountName *register_find(const Register *names, Bytes text) {
    return name_with_text(names, text);
}

static const AccountName *own_name(const Register *names, const Account *account) {
    const AccountRow *row = row_set_find(&names->by_account, account);
    if (!row && names->has_identifiers && !account->is_opaque)
        row = row_set_find(&names->by_account, (Account[]){account_identifier(account)});
    return row ? row->name : NULL;
}

const AccountName *register_owner_of(const Register *names, const Account *account) {
    const OwnerRow *row =
        account->is_opaque ? NULL : row_set_find(&names->by_owner, &account->owner);
    return row ? row->name : NULL;
}

const AccountName *register_name_of(const Register *names, const Account *account) {
    if (!names->names.count)
        return NULL;
    const AccountName *name = own_name(names, account);
    return name ? name : register_owner_of(names, account);
}

Account register_reveal(const Register *names, const Account *account) {
    const AccountRow *row = account->is_opaque ? row_set_find(&names->by_account, account) : NULL;
    return row ? row->revealed : *account;
}

bool register_covers(const Register *names, const AccountName *name, const Account *account) {
    Account known = register_reveal(names, account);
    return own_name(names, account) == name || register_owner_of(names, &known) == name;
}

static void file_under(Register *names, Account key, const Account *account, AccountName *name) {
    AccountRow *row = row_set_obtain(&names->by_account, &key);
    if (!row->name || !account->is_opaque)
        row->revealed = *account;
    row->name = row->name ? row->name : name;
}

void register_note_account(Register *names, const Account *account) {
    const OwnerRow *row = names->names.count && !account->is_opaque
                              ? row_set_find(&names->by_owner, &account->owner)
                              : NULL;
    if (row)
        file_under(names, account_identifier(account), account, row->name);
}

static bool obtain_name(Register *names, AccountName row, AccountName **out, Error *error) {
    *out = name_with_text(names, bytes_of_text(row.text));
    if (!*out) {
        *out = LASTING_COPY(row);
        dict_put(&names->by_text, key_of(bytes_of_text(row.text), lasting()), names->names.count);
        LIST_PUSH(names->names, *out);
    }
    (*out)->gl_code = (*out)->gl_code ? (*out)->gl_code : row.gl_code;
    return (*out)->is_ours == row.is_ours ||
           FAIL(error, "\"%s\" is %s on line %" PRIu64 ", and here it is %s; use two names",
                row.text, row.is_ours ? "not ours" : "ours", (*out)->line,
                row.is_ours ? "ours" : "not");
}

bool register_add(Register *names, AccountName row, Address address, Error *error) {
    AccountName *name = NULL;
    Account identifier = account_identifier(&address.account);
    if (!names->names.count) {
        names->by_account = (RowSet){.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(AccountRow)};
        names->by_owner = (RowSet){.key_size = sizeof(Principal), .row_size = sizeof(OwnerRow)};
    }
    if (!obtain_name(names, row, &name, error))
        return false;
    const AccountName *earlier = address.is_owner ? register_owner_of(names, &address.account)
                                                  : own_name(names, &identifier);
    if (earlier && earlier != name)
        return FAIL(error, "that %s already has the name \"%s\", from line %" PRIu64 "; keep one",
                    address.is_owner ? "owner" : "account", earlier->text, earlier->line);
    if (!earlier)
        LIST_PUSH(name->addresses, address);
    /* An account says more than its identifier does. */
    FOR_EACH (known, name->addresses)
        if (earlier && !address.is_owner && account_equal(&known->account, &identifier))
            *known = address;
    names->has_identifiers |= address.account.is_opaque;
    if (address.is_owner) {
        ((OwnerRow *)row_set_obtain(&names->by_owner, &address.account.owner))->name = name;
    } else {
        file_under(names, address.account, &address.account, name);
        file_under(names, identifier, &address.account, name);
    }
    return true;
}

bool register_account(const Register *names, Bytes text, Account *out, Error *error) {
    if (account_parse(text, out, error))
        return true;
    const AccountName *name = register_find(names, text);
    if (!name)
        return names->path && FAIL(error, "\"%.*s\" is no name in %s, and no account: %s",
                                   QUOTED(text), names->path, lasting_printf("%s", error->message));
    *out = name->addresses.items[0].account;
    return name->addresses.count == 1 ||
           FAIL(error, "%s has %zu addresses for \"%s\"; write the one that is meant", names->path,
                name->addresses.count, name->text);
}
