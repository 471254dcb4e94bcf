#include "cli/network/argument.h"

#include "decoders/value/leb128.h"

/* Every message has the same table, and then its own record. */
enum {
    TYPE_BLOB,
    TYPE_OPTIONAL_BLOB,
    TYPE_ACCOUNT,
    TYPE_OPTIONAL_NAT,
    TYPE_OPTIONAL_NAT64,
    TYPE_OWN,
    TYPE_PRINCIPAL = 0x68,
    TYPE_NAT = 0x7d,
};

#define TYPE_TABLE                                                                                 \
    "DIDL\6"                                                                                       \
    "\x6d\x7b"                                                                                     \
    "\x6e\0"                                                                                       \
    "\x6c\2\xb3\xb0\xda\xc3\3\x68\xad\x86\xca\x83\5\1"                                             \
    "\x6e\x7d"                                                                                     \
    "\x6e\x78"                                                                                     \
    "\x6c"

static Buffer *add_field(Argument *record, const char *name, uint8_t type) {
    record->fields[record->count++] =
        (ArgumentField){candid_field_id(bytes_of_text(name)), type, .start = record->values.size};
    return &record->values;
}

static void append_sized(Buffer *out, Bytes bytes) {
    leb128_append(out, bytes.size);
    buffer_append(out, bytes);
}

static void append_nat(Buffer *out, Nat value) {
    uint8_t encoded[LEB128_MAX_BYTES];
    buffer_append(out, bytes_of(encoded, leb128_encode(value, LEB128_UNSIGNED, encoded)));
}

static void append_principal(Buffer *out, const Principal *principal) {
    buffer_append_byte(out, 1);
    append_sized(out, principal_bytes(principal));
}

static void append_subaccount(Buffer *out, const Account *account) {
    bool is_given = account->subaccount_given || !account_is_default(account);
    buffer_append_byte(out, is_given);
    if (is_given)
        append_sized(out, bytes_of(account->subaccount, SUBACCOUNT_BYTES));
}

void argument_nat(Argument *record, const char *name, Nat value) {
    append_nat(add_field(record, name, TYPE_NAT), value);
}

void argument_account(Argument *record, const char *name, const Account *account) {
    Buffer *out = add_field(record, name, TYPE_ACCOUNT);
    append_principal(out, &account->owner);
    append_subaccount(out, account);
}

void argument_optional_nat(Argument *record, const char *name, NatField value) {
    Buffer *out = add_field(record, name, TYPE_OPTIONAL_NAT);
    buffer_append_byte(out, HAS(value));
    if (HAS(value))
        append_nat(out, value.value);
}

void argument_optional_time(Argument *record, const char *name, TimeField value) {
    Buffer *out = add_field(record, name, TYPE_OPTIONAL_NAT64);
    buffer_append_byte(out, HAS(value));
    for (int shift = 0; HAS(value) && shift < 64; shift += 8)
        buffer_append_byte(out, (uint8_t)(value.value >> shift));
}

void argument_optional_bytes(Argument *record, const char *name, BytesField value) {
    Buffer *out = add_field(record, name, TYPE_OPTIONAL_BLOB);
    buffer_append_byte(out, HAS(value));
    if (HAS(value))
        append_sized(out, value.value);
}

void argument_subaccount(Argument *record, const char *name, const Account *account) {
    append_subaccount(add_field(record, name, TYPE_OPTIONAL_BLOB), account);
}

static int compare_fields(const void *a, const void *b) {
    return compare_u64(((const ArgumentField *)a)->id, ((const ArgumentField *)b)->id);
}

Bytes argument_finish(Argument *record, Arena *arena) {
    ArgumentField *fields = record->fields;
    Buffer out = {0};
    for (size_t i = 0; i < record->count; i++)
        fields[i].end = i + 1 < record->count ? fields[i + 1].start : record->values.size;
    qsort(fields, record->count, sizeof *fields, compare_fields);
    buffer_append(&out, BYTES(TYPE_TABLE));
    leb128_append(&out, record->count);
    for (size_t i = 0; i < record->count; i++) {
        leb128_append(&out, fields[i].id);
        buffer_append_byte(&out, fields[i].type);
    }
    buffer_append(&out, bytes_of((uint8_t[]){1, TYPE_OWN}, 2));
    for (size_t i = 0; i < record->count; i++)
        buffer_append(
            &out, bytes_of(record->values.data + fields[i].start, fields[i].end - fields[i].start));
    Bytes message = arena_copy(arena, buffer_bytes(&out));
    buffer_free(&out);
    buffer_free(&record->values);
    return message;
}

Bytes account_argument(const Account *account, Arena *arena) {
    Argument record = {0};
    if (account->is_opaque) {
        append_sized(add_field(&record, "account", TYPE_BLOB), account_holder(account));
    } else {
        append_principal(add_field(&record, "owner", TYPE_PRINCIPAL), &account->owner);
        argument_subaccount(&record, "subaccount", account);
    }
    return argument_finish(&record, arena);
}
