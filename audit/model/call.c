#include "audit/model/call.h"

#include "audit/model/send_request.h"
#include "audit/model/system_memo.h"
#include "decoders/candid/candid.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static bool read_optional_time(Node *given, TimeField *out, Error *error) {
    const Node *node = optional_value(given);
    out->state = node ? FIELD_PRESENT : FIELD_ABSENT;
    return !node || read_time(node, &out->value, error);
}

static bool read_identifier(const Node *node, Arena *arena, Account *out, Error *error) {
    Bytes bytes;
    if (!node || node->kind == NODE_TEXT || node_field(node, "owner"))
        return read_account(node, arena, out, error);
    return read_bytes(node, arena, &bytes, error) &&
           ((bytes.size == SUBACCOUNT_BYTES && account_from_identifier(bytes, out)) ||
            FAIL(error, "expected an account identifier: 32 bytes that start with the checksum of "
                        "the rest"));
}

static bool read_icp_memo(const Node *node, Arena *arena, Transaction *out, Error *error) {
    if (node && !read_u64(node, &out->icp_memo.number, error))
        return false;
    if (out->icp_memo.number)
        out->memo = (BytesField){FIELD_PRESENT,
                                 memo_number_bytes(out->icp_memo.number, arena_alloc(arena, 8))};
    return true;
}

bool read_time_field(const Node *map, const char *name, TimeField *out, Error *error) {
    return read_optional_time(node_field(map, name), out, error) || FAIL_IN(error, name);
}

static bool read_memo(const Node *node, Arena *arena, BytesField *out, Error *error) {
    out->state = node ? FIELD_PRESENT : FIELD_ABSENT;
    if (!node || read_bytes(node, arena, &out->value, error))
        return true;
    error->field = "memo";
    return FAIL_AT(error, "memo (bytes; for text, use memo_text)");
}

/* No ledger knows a journal's other names for the memo, so in bytes as sent they are fields like
 * any other unknown one. */
static bool is_written_in_journal(const Node *node) {
    return node && node->kind != NODE_NULL && !node->label.has_id;
}

static bool read_memo_number(const Node *node, Arena *arena, Transaction *out, Error *error) {
    if (!is_written_in_journal(node))
        return true;
    if (HAS(out->memo))
        return FAIL(error, "another memo is given too; keep one");
    bool ok = read_icp_memo(node, arena, out, error);
    out->memo_is_number = HAS(out->memo);
    return ok;
}

static bool read_memo_text(const Node *node, BytesField *out, Error *error) {
    if (!is_written_in_journal(node))
        return true;
    if (HAS(*out))
        return FAIL(error, "memo is given too; keep one");
    *out = (BytesField){FIELD_PRESENT, node->bytes};
    return node->kind == NODE_TEXT || FAIL_EXPECTED(error, "text", node);
}

static bool read_reason(const Node *node, Bytes *out, Error *error) {
    if (node && node->kind != NODE_TEXT)
        return FAIL_EXPECTED(error, "text", node);
    *out = node ? node->bytes : (Bytes){0};
    return true;
}

static bool read_address(const Node *node, ParameterKind kind, Arena *arena, SystemMemo *memo,
                         Error *error) {
    const size_t longest_bitcoin_address = 90;
    if (!node_is(node, NODE_TEXT))
        return FAIL_EXPECTED(error, "an address, as text", node);
    if (kind == PARAMETER_BITCOIN_ADDRESS) {
        bool is_sound = node->bytes.size && node->bytes.size <= longest_bitcoin_address;
        for (size_t i = 0; i < node->bytes.size; i++)
            is_sound &= is_letter(node->bytes.data[i]) || is_digit(node->bytes.data[i]);
        memo->bitcoin_address = node->bytes;
        return is_sound || FAIL(error, "expected a Bitcoin address, of letters and digits");
    }
    memo->names_gas_burn = kind == PARAMETER_TOKEN_ADDRESS;
    return (hex_decode(node->bytes, arena, &memo->ethereum_address, error) &&
            memo->ethereum_address.size == ETHEREUM_ADDRESS_BYTES) ||
           FAIL(error, "expected an Ethereum address: 0x and 40 hex digits");
}

static bool read_destination(const Node *node, ParameterKind kind, Arena *arena, BytesField *out,
                             Error *error) {
    SystemMemo memo = {MEMO_WITHDRAWAL, .is_of_cycles = kind == PARAMETER_CANISTER};
    Principal canister = {0};
    if (!(memo.is_of_cycles ? read_principal(node, &canister, error)
                            : read_address(node, kind, arena, &memo, error)))
        return false;
    memo.canister = principal_bytes(&canister);
    *out = (BytesField){FIELD_PRESENT, system_memo_write(&memo, arena)};
    return true;
}

static bool read_named_ledger(const Node *node, Call *call, Error *error) {
    CallExtras extras = {0};
    if (!node)
        return true;
    if (!read_principal(node, &extras.ledger, error))
        return false;
    call->extras = LASTING_COPY(extras);
    return true;
}

/* That is how a record keeps a stamp that the call did not have. */
static bool is_stamp_of_zero(const Parameter *parameter, Node *node) {
    uint64_t time = 0;
    Error is_not;
    return parameter->offset == offsetof(Transaction, stamp) && optional_value(node) &&
           read_u64(optional_value(node), &time, &is_not) && !time;
}

static bool read_parameter(Call *call, Transaction *asked, const Parameter *parameter,
                           const Node *argument, Arena *arena, Error *error) {
    Node *node = node_field(argument, parameter->name);
    const char *column = parameter_column(parameter);
    Node *in_column = strcmp(column, parameter->name) ? node_field(argument, column) : NULL;
    if (is_written_in_journal(in_column)) {
        if (node)
            return FAIL(error, "%s and %s are both given; keep one", parameter->name, column);
        node = in_column;
    }
    Node *wrapped =
        parameter->wrapper ? node_field(optional_value(node), parameter->wrapper) : NULL;
    node = wrapped ? wrapped : node;
    void *field = (char *)asked + parameter->offset;
    AccountField *account = field;
    NatField *number = field;
    bool ok = true;
    switch (parameter->kind) {
    case PARAMETER_ACCOUNT:
        account->state = FIELD_PRESENT;
        ok = read_account(node, arena, &account->value, error);
        break;
    case PARAMETER_SUBACCOUNT:
        ok = read_subaccount(node, arena, &account->value, error);
        break;
    case PARAMETER_AMOUNT:
        number->state = FIELD_PRESENT;
        ok = read_nat(node, arena, &number->value, error);
        break;
    case PARAMETER_NAT:
        number->state = optional_value(node) ? FIELD_PRESENT : FIELD_ABSENT;
        ok = !HAS(*number) || read_nat(optional_value(node), arena, &number->value, error);
        break;
    case PARAMETER_MEMO_TEXT:
        ok = read_memo_text(node, field, error);
        break;
    case PARAMETER_MEMO:
        return read_memo(optional_bytes(node), arena, field, error);
    case PARAMETER_TIME:
        ok = is_stamp_of_zero(parameter, node) || read_optional_time(node, field, error);
        break;
    case PARAMETER_IDENTIFIER:
        account->state = FIELD_PRESENT;
        ok = read_identifier(node, arena, &account->value, error);
        break;
    case PARAMETER_NUMERIC_MEMO:
        ok = read_icp_memo(optional_value(node), arena, asked, error);
        break;
    case PARAMETER_MEMO_NUMBER:
        ok = read_memo_number(node, arena, asked, error);
        break;
    case PARAMETER_REASON:
        ok = read_reason(optional_value(node), field, error);
        break;
    case PARAMETER_CANISTER:
    case PARAMETER_BITCOIN_ADDRESS:
    case PARAMETER_ETHEREUM_ADDRESS:
    case PARAMETER_TOKEN_ADDRESS:
        ok = read_destination(node, parameter->kind, arena, field, error);
        break;
    case PARAMETER_LEDGER:
        ok = read_named_ledger(node, call, error);
        break;
    case PARAMETER_UNLOGGED:
        break;
    }
    return ok || FAIL_IN(error, parameter->name);
}

static Transaction before_argument(const Call *call) {
    const Method *method = call->method;
    Transaction asked = {.operation = method->operation};
    if (method->caller_is == NO_PARTY)
        return (Transaction){OPERATION_OTHER,
                             .decree = {(uint8_t)method->operation, .caller = call->caller}};
    asked.party[method->caller_is] = (AccountField){FIELD_PRESENT, {.owner = call->caller}};
    return asked;
}

static bool read_record(Call *call, const Node *argument, Arena *scratch, Error *error) {
    const Method *method = call->method;
    const char *names[2 * MOST_PARAMETERS + 1] = {0};
    const char **next = names;
    for (const Parameter *parameter = method->parameters; parameter->name; parameter++) {
        *next++ = parameter->name;
        if (strcmp(parameter_column(parameter), parameter->name) != 0)
            *next++ = parameter_column(parameter);
    }
    if (!node_is(argument, NODE_MAP))
        return FAIL_EXPECTED(error, "a record of the method's fields", argument);
    if (!check_field_names(argument, names, error))
        return false;

    Transaction asked = before_argument(call);
    for (const Parameter *parameter = method->parameters; parameter->name; parameter++)
        if (!read_parameter(call, &asked, parameter, argument, scratch, error))
            return false;
    if (method->undone_by == UNDONE_BY_CREATION_REFUND)
        asked.memo = (BytesField){FIELD_PRESENT,
                                  system_memo_write(&(SystemMemo){.kind = MEMO_CREATION}, scratch)};
    transaction_keep(&asked, lasting());
    call->asked = transaction_pack(asked, lasting());
    return true;
}

/* The readers above take JSON's spellings too, but a ledger takes none of them: it would refuse
 * text for a number, or read it as null and execute a call that is not the one we would look for.
 */
static bool check_wire_type(const Node *record, const char *name, Error *error) {
    const Node *field = node_field(record, name);
    if (node_is(field, NODE_OPTION))
        field = field->first;
    if (node_is(field, NODE_TEXT) || node_is(field, NODE_ARRAY))
        return FAIL(error, "%s is %s, which is not its Candid type", name, node_kind_name(field));
    return !node_is(field, NODE_MAP) ||
           (check_wire_type(field, "owner", error) && check_wire_type(field, "subaccount", error));
}

static bool is_text_in_candid(ParameterKind kind) {
    return kind == PARAMETER_MEMO_TEXT || kind == PARAMETER_MEMO_NUMBER ||
           kind == PARAMETER_IDENTIFIER || kind == PARAMETER_REASON ||
           kind == PARAMETER_BITCOIN_ADDRESS || kind == PARAMETER_ETHEREUM_ADDRESS ||
           kind == PARAMETER_TOKEN_ADDRESS || kind == PARAMETER_UNLOGGED;
}

static bool read_sent_record(Call *call, const Node *record, Arena *scratch, Error *error) {
    for (const Parameter *parameter = call->method->parameters; parameter->name; parameter++)
        if (!is_text_in_candid(parameter->kind) && !check_wire_type(record, parameter->name, error))
            return false;
    return read_record(call, record, scratch, error);
}

typedef bool RecordReader(Call *call, const Node *record, Arena *scratch, Error *error);

static bool read_records(Call *call, const Node *argument, RecordReader *read, Arena *scratch,
                         Error *error) {
    CallExtras extras = {0};
    if (call->method->form != ARGUMENT_BATCH)
        return read(call, argument, scratch, error);
    if (!node_is(argument, NODE_ARRAY) || !argument->count)
        return FAIL(error, "expected a list of one or more transfers");
    FOR_CHILDREN (record, argument) {
        Call element = *call;
        if (!read(&element, record, scratch, error))
            return FAIL_AT(error, "element %zu", extras.elements.count);
        LIST_PUSH(extras.elements, element.asked);
    }
    call->extras = LASTING_COPY(extras);
    return true;
}

bool call_read_argument(Call *call, const Node *argument, Arena *scratch, Error *error) {
    return read_records(call, argument, read_record, scratch, error);
}

bool call_read_candid(Call *call, Bytes sent, Arena *scratch, Error *error) {
    Node record = EMPTY_NODE(NODE_MAP);
    Node *arguments = NULL;
    if (call->method->form == ARGUMENT_PROTOBUF)
        return send_request_read(sent, scratch, &record, error) &&
               read_record(call, &record, scratch, error);
    return candid_parse(sent, scratch, &arguments, error) &&
           read_records(call, arguments->first, read_sent_record, scratch, error);
}
