/* The public header's mapping from a call to its transaction. */
#include "api/publish.h"
#include "decoders/json/json.h"
#include "decoders/value/text.h"

#include <pthread.h>

static const char *mapped_methods[MOST_METHODS + 1];

static void list_methods(void) {
    for (size_t i = 0; methods[i].name; i++)
        mapped_methods[i] = methods[i].name;
}

const char *const *icrc3_mapped_methods(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_methods);
    return mapped_methods;
}

static bool read_argument(icrc3_data argument, icrc3_transaction *out, Error *error) {
    Arena *arena = lasting();
    Bytes bytes = bytes_of(argument.bytes, argument.size);
    Node *fields = NULL;
    if (argument.encoding == ICRC3_CANDID)
        return call_read_candid(&out->call, bytes, arena, error);
    if (argument.encoding != ICRC3_JSON)
        return FAIL(error, "expected ICRC3_JSON or ICRC3_CANDID");
    return json_parse(bytes, arena, &fields, error) &&
           call_read_argument(&out->call, fields, arena, error);
}

static const char *field_text(const Node *field, Arena *arena) {
    Principal caller;
    if (field->kind == NODE_ARRAY) /* an account, which may be an identifier */
        return "";
    if (label_is(&field->label, "caller") && principal_from_bytes(field->bytes, &caller))
        return arena_printf(arena, "%s", principal_text(&caller).text);
    if (field->kind == NODE_NAT)
        return nat_text(field->nat, arena);
    return field->kind == NODE_BLOB ? hex_text(field->bytes, arena)
                                    : arena_text(arena, field->bytes);
}

static void list_fields(icrc3_transaction *out) {
    Transaction expected = rules_map_call(&out->rules, &out->call);
    Bytes btype = bytes_of_text(transaction_btype(&expected));
    out->fields = transaction_value(&expected, lasting());
    node_add(lasting(), &out->fields, "btype", BYTES_NODE(NODE_TEXT, btype));
    FOR_CHILDREN (field, &out->fields)
        field->bytes = bytes_of_text(field_text(field, lasting()));
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(expected.party[party]))
            node_field(&out->fields, party_name(party))->bytes = arena_copy(
                lasting(), bytes_of_text(account_text(&expected.party[party].value).text));
}

static void list_parts(icrc3_transaction *batch) {
    for (size_t i = 0; i < batch->call.extras->elements.count; i++) {
        LIST_PUSH(batch->parts, (icrc3_transaction){.call = batch_element(&batch->call, i),
                                                    .rules = batch->rules});
        list_fields(&batch->parts.items[i]);
    }
}

static bool map_call(void *object, const void *given, Error *error) {
    icrc3_transaction *out = object;
    const icrc3_call *call = given;
    const Profile *profile = NULL;
    AccountField minting = {.state = call->minting_account ? FIELD_PRESENT : FIELD_ABSENT};
    if (!call->method || !call->caller)
        return FAIL(error, "a call needs its method and its caller");
    out->call.method = method_find(call->method, call->profile);
    if (!out->call.method)
        return FAIL(error,
                    "the block that %s would leave is not known under this profile; see "
                    "icrc3_mapped_methods",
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
    if (!rules_check_call(&out->rules, &out->call, error))
        return FAIL_AT(error, "argument");
    (call_is_batch(&out->call) ? list_parts : list_fields)(out);
    return true;
}

bool icrc3_map_call(const icrc3_call *call, icrc3_transaction **transaction, icrc3_error *error) {
    *transaction = publish_object(sizeof **transaction, map_call, call, error);
    return *transaction != NULL;
}

const icrc3_transaction *icrc3_transaction_part(const icrc3_transaction *transaction,
                                                size_t index) {
    if (index < transaction->parts.count)
        return &transaction->parts.items[index];
    return index ? NULL : transaction;
}

const char *icrc3_transaction_field(const icrc3_transaction *transaction, const char *name) {
    const Node *field = node_field(&transaction->fields, name);
    return field ? (const char *)field->bytes.data : NULL;
}

void icrc3_transaction_free(icrc3_transaction *transaction) {
    publish_free(transaction);
}
