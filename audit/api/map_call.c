/* The public header's mapping from a call to its transaction. */
#include "audit/api/publish.h"
#include "audit/api/transaction.h"
#include "decoders/json/json_read.h"
#include "decoders/value/hex.h"

const char *const *icrc3_mapped_methods(void) {
    return mapped_methods;
}

static bool read_argument(icrc3_data argument, icrc3_transaction *out, Error *error) {
    Arena *arena = &out->arena;
    Bytes bytes = arena_copy(arena, bytes_of(argument.bytes, argument.size));
    Node *fields = NULL;
    if (argument.encoding == ICRC3_CANDID)
        return call_read_candid(&out->call, bytes, arena, error);
    if (argument.encoding != ICRC3_JSON)
        return FAIL(error, "expected ICRC3_JSON or ICRC3_CANDID");
    return json_parse(bytes, arena, &fields, error) &&
           call_read_argument(&out->call, fields, arena, error);
}

static const char *field_text(const Node *field, Arena *arena) {
    Account account;
    Buffer text = {0};
    if (account_from_value(field, &account)) {
        AccountText name = account_text(&account);
        buffer_printf(&text, "%s", name.text);
    } else if (field->kind == NODE_NAT) {
        nat_append_decimal(&text, field->nat);
    } else if (field->kind == NODE_BLOB) {
        hex_append(&text, field->bytes);
    } else {
        buffer_append(&text, field->bytes);
    }
    return arena_adopt(arena, &text);
}

static bool list_fields(icrc3_transaction *out, Error *error) {
    Transaction expected = rules_map_call(&out->rules, &out->call);
    Builder builder;
    builder_init(&builder, &out->arena, NULL, error);
    if (!transaction_build(&expected, &builder))
        return false;
    out->fields[0].name = "btype";
    out->fields[0].text = transaction_btype(&expected);
    size_t count = 1;
    FOR_CHILDREN (field, builder.root) {
        out->fields[count].name = arena_text(&out->arena, field->label.name);
        out->fields[count++].text = field_text(field, &out->arena);
    }
    return !out->arena.failed || FAIL_MEMORY(error);
}

static bool map_call(const icrc3_call *call, icrc3_transaction *out, Error *error) {
    const Profile *profile = NULL;
    AccountField minting = {.state = call->minting_account ? FIELD_PRESENT : FIELD_ABSENT};
    if (!call->method || !call->caller)
        return FAIL(error, "a call needs its method and its caller");
    out->call.method = method_from_name(call->method);
    if (out->call.method == METHOD_UNMAPPED)
        return FAIL(error, "the block that %s would leave is not known; see icrc3_mapped_methods",
                    call->method);
    if (!principal_parse(bytes_of_text(call->caller), &out->call.caller, error))
        return FAIL_AT(error, "caller");
    if (HAS(minting) && !account_parse(bytes_of_text(call->minting_account), &minting.value, error))
        return FAIL_AT(error, "minting_account");
    if (!read_argument(call->argument, out, error))
        return FAIL_AT(error, "argument");
    if (!profile_find(call->profile, &profile, error))
        return false;
    out->rules = rules_make(profile, (TimeField){0}, DEFAULT_MARGIN, minting);
    return list_fields(out, error);
}

bool icrc3_map_call(const icrc3_call *call, icrc3_transaction **transaction, icrc3_error *error) {
    Error cause;
    icrc3_transaction *result = calloc(1, sizeof *result);
    bool ok = result ? map_call(call, result, &cause) : FAIL_MEMORY(&cause);
    if (!ok)
        icrc3_transaction_free(result);
    *transaction = ok ? result : NULL;
    return publish_outcome(ok, &cause, error);
}

const char *icrc3_transaction_field(const icrc3_transaction *transaction, const char *name) {
    for (size_t i = 0; transaction->fields[i].name; i++)
        if (strcmp(transaction->fields[i].name, name) == 0)
            return transaction->fields[i].text;
    return NULL;
}

void icrc3_transaction_free(icrc3_transaction *transaction) {
    if (transaction)
        arena_free(&transaction->arena);
    free(transaction);
}
