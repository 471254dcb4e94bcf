/* A call, written as the entry of a journal that would give it. */
#include "audit/model/system_memo.h"
#include "reports/json/sections.h"

static void write_destination(JsonWriter *json, const char *name, const Transaction *asked) {
    Arena scratch = {0};
    SystemMemo memo = system_memo_by_shape(asked);
    json_text(json, name, system_memo_parts(&memo, &scratch).items[0].text);
    arena_free(&scratch);
}

static void write_parameter(JsonWriter *json, const Parameter *parameter,
                            const Transaction *asked) {
    const void *field = (const char *)asked + parameter->offset;
    const AccountField *account = field;
    const char *name = parameter->name;
    switch (parameter->kind) {
    case PARAMETER_ACCOUNT:
    case PARAMETER_IDENTIFIER:
        json_account(json, name, &account->value);
        break;
    case PARAMETER_SUBACCOUNT:
        if (account->value.subaccount_given)
            json_hex(json, name, bytes_of(account->value.subaccount, SUBACCOUNT_BYTES));
        break;
    case PARAMETER_AMOUNT:
    case PARAMETER_NAT:
        if (HAS(*(const NatField *)field))
            json_nat(json, name, ((const NatField *)field)->value);
        break;
    case PARAMETER_TIME:
        if (HAS(*(const TimeField *)field))
            json_u64(json, name, ((const TimeField *)field)->value);
        break;
    case PARAMETER_MEMO:
        if (HAS(asked->memo) && !asked->memo_is_number)
            json_hex(json, name, asked->memo.value);
        break;
    case PARAMETER_NUMERIC_MEMO:
    case PARAMETER_MEMO_NUMBER:
        if (asked->memo_is_number == (parameter->kind == PARAMETER_MEMO_NUMBER))
            json_u64(json, name, transaction_memo_number(asked));
        break;
    case PARAMETER_REASON:
        if (asked->decree.reason.size)
            json_string(json, name, asked->decree.reason);
        break;
    case PARAMETER_CANISTER:
    case PARAMETER_BITCOIN_ADDRESS:
    case PARAMETER_ETHEREUM_ADDRESS:
    case PARAMETER_TOKEN_ADDRESS:
        write_destination(json, name, asked);
        break;
    case PARAMETER_LEDGER:
    case PARAMETER_UNLOGGED:
    case PARAMETER_MEMO_TEXT:
        break;
    }
}

void json_call(JsonWriter *json, const char *key, const Intent *intent) {
    const Call *call = &intent->call;
    json_open_object(json, key);
    json_text(json, "id", intent->id);
    if (intent->ledger.size)
        json_principal(json, "ledger", &intent->ledger);
    if (call->caller.size)
        json_principal(json, "caller", &call->caller);
    json_text(json, "method", intent->method_name);
    if (call->asked.operation) {
        Transaction asked = call_asked(call);
        json_open_object(json, "arg");
        for (const Parameter *parameter = call->method->parameters; parameter->name; parameter++)
            write_parameter(json, parameter, &asked);
        json_close_object(json);
    }
    if (intent->key)
        json_text(json, "key", intent->key);
    if (intent->recovers)
        json_text(json, "recovers", intent->recovers);
    json_close_object(json);
}
