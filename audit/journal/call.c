#include "audit/journal/call.h"

#include "decoders/candid/candid_binary.h"
#include "decoders/value/fields.h"

const char *const mapped_methods[] = {"icrc1_transfer", "icrc2_approve", "icrc2_transfer_from",
                                      NULL};

#define COMMON_FIELDS "amount", "fee", "memo", "memo_text", "created_at_time", NULL

static const struct {
    const char *fields[11]; /* that the argument may have in JSON, ending with NULL */
    Party caller_is;
    const char *caller_subaccount;
    bool names[PARTY_COUNT]; /* the accounts that the argument holds */
} shapes[] = {
    [METHOD_TRANSFER] = {{"from_subaccount", "to", COMMON_FIELDS},
                         PARTY_FROM,
                         "from_subaccount",
                         {[PARTY_TO] = true}},
    [METHOD_APPROVE] = {{"from_subaccount", "spender", "expected_allowance", "expires_at",
                         COMMON_FIELDS},
                        PARTY_FROM,
                        "from_subaccount",
                        {[PARTY_SPENDER] = true}},
    [METHOD_TRANSFER_FROM] = {{"spender_subaccount", "from", "to", COMMON_FIELDS},
                              PARTY_SPENDER,
                              "spender_subaccount",
                              {[PARTY_FROM] = true, [PARTY_TO] = true}},
};

Method method_from_name(const char *name) {
    Method method = 0;
    while (mapped_methods[method] && strcmp(name, mapped_methods[method]) != 0)
        method++;
    return method;
}

static bool read_optional_nat(const Node *argument, const char *name, Arena *arena, NatField *out,
                              Error *error) {
    const Node *node = optional_value(node_field(argument, name));
    out->state = node ? FIELD_PRESENT : FIELD_ABSENT;
    return !node || read_nat(node, arena, &out->value, error) || FAIL_AT(error, "%s", name);
}

bool read_time_field(const Node *map, const char *name, TimeField *out, Error *error) {
    const Node *node = optional_value(node_field(map, name));
    out->state = node ? FIELD_PRESENT : FIELD_ABSENT;
    return !node || read_time(node, &out->value, error) || FAIL_AT(error, "%s", name);
}

static bool read_memo(const Node *argument, Arena *arena, BytesField *out, Error *error) {
    const Node *bytes = optional_bytes(node_field(argument, "memo"));
    const Node *text = node_field(argument, "memo_text");
    /* No ledger knows that name, so in bytes as sent it is a field like any other unknown one. */
    if (node_is(text, NODE_NULL) || (text && text->label.has_id))
        text = NULL;
    out->state = bytes || text ? FIELD_PRESENT : FIELD_ABSENT;
    if (bytes && text)
        return FAIL(error, "memo and memo_text are both given; keep one");
    if (text && text->kind != NODE_TEXT)
        return FAIL(error, "memo_text: expected text, found %s", node_kind_name(text));
    if (text)
        out->value = text->bytes;
    return !bytes || read_bytes(bytes, arena, &out->value, error) ||
           FAIL_AT(error, "memo (bytes; for text, use memo_text)");
}

static bool read_parties(Call *call, const Node *argument, Arena *arena, Error *error) {
    for (Party party = 0; party < PARTY_COUNT; party++) {
        if (!shapes[call->method].names[party])
            continue;
        AccountField *field = &call->asked.party[party];
        field->state = FIELD_PRESENT;
        if (!read_account(node_field(argument, party_name(party)), arena, &field->value, error))
            return FAIL_AT(error, "%s", party_name(party));
    }
    const char *name = shapes[call->method].caller_subaccount;
    AccountField *caller = &call->asked.party[shapes[call->method].caller_is];
    *caller = (AccountField){FIELD_PRESENT, {.owner = call->caller}};
    return read_subaccount(node_field(argument, name), arena, &caller->value, error) ||
           FAIL_AT(error, "%s", name);
}

bool call_read_argument(Call *call, const Node *argument, Arena *arena, Error *error) {
    Transaction *asked = &call->asked;
    bool approves = call->method == METHOD_APPROVE;
    *asked = (Transaction){.operation = approves ? OPERATION_APPROVE : OPERATION_TRANSFER,
                           .amount.state = FIELD_PRESENT};
    if (!node_is(argument, NODE_MAP))
        return FAIL_EXPECTED(error, "a record of the method's fields", argument);
    return check_field_names(argument, shapes[call->method].fields, error) &&
           read_parties(call, argument, arena, error) &&
           (read_nat(node_field(argument, "amount"), arena, &asked->amount.value, error) ||
            FAIL_AT(error, "amount")) &&
           read_optional_nat(argument, "fee", arena, &asked->fee, error) &&
           read_memo(argument, arena, &asked->memo, error) &&
           read_time_field(argument, "created_at_time", &asked->stamp, error) &&
           (!approves || (read_optional_nat(argument, "expected_allowance", arena,
                                            &asked->expected_allowance, error) &&
                          read_time_field(argument, "expires_at", &asked->expires_at, error)));
}

/* The readers above take JSON's spellings too, but a ledger takes none of them: it would refuse
 * text for a number, or read it as null and execute a call that is not the one we would look for.
 */
static bool check_wire_types(const Node *node, Error *error) {
    static const char *const read_here[] = {"amount",
                                            "fee",
                                            "memo",
                                            "created_at_time",
                                            "expected_allowance",
                                            "expires_at",
                                            "from",
                                            "to",
                                            "spender",
                                            "owner",
                                            "subaccount",
                                            "from_subaccount",
                                            "spender_subaccount"};
    for (size_t i = 0; i < COUNT_OF(read_here); i++) {
        const Node *field = node_field(node, read_here[i]);
        if (node_is(field, NODE_OPTION))
            field = field->first;
        if (node_is(field, NODE_TEXT) || node_is(field, NODE_ARRAY))
            return FAIL(error, "%s is %s, which is not its Candid type", read_here[i],
                        node_kind_name(field));
        if (node_is(field, NODE_MAP) && !check_wire_types(field, error))
            return false;
    }
    return true;
}

bool call_read_candid(Call *call, Bytes candid, Arena *arena, Error *error) {
    Node *arguments = NULL;
    return candid_parse(candid, arena, &arguments, error) &&
           check_wire_types(arguments->first, error) &&
           call_read_argument(call, arguments->first, arena, error);
}
