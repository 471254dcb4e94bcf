#include "audit/model/method.h"

#define AT(field) offsetof(Transaction, field)
/* clang-format off */
#define ICRC_PARAMETERS \
    {"amount", PARAMETER_AMOUNT, AT(amount)}, \
    {"fee", PARAMETER_NAT, AT(fee)}, \
    {"memo", PARAMETER_MEMO, AT(memo)}, \
    {"memo_text", PARAMETER_MEMO_TEXT, AT(memo)}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp)}

const Method methods[MOST_METHODS + 1] = {
    {"icrc1_transfer", 1, OPERATION_TRANSFER, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM])},
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO])},
        ICRC_PARAMETERS}},
    {"icrc2_approve", 2, OPERATION_APPROVE, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM])},
        {"spender", PARAMETER_ACCOUNT, AT(party[PARTY_SPENDER])},
        {"expected_allowance", PARAMETER_NAT, AT(expected_allowance)},
        {"expires_at", PARAMETER_TIME, AT(expires_at)},
        ICRC_PARAMETERS}},
    {"icrc2_transfer_from", 2, OPERATION_TRANSFER, PARTY_SPENDER, {
        {"spender_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_SPENDER])},
        {"from", PARAMETER_ACCOUNT, AT(party[PARTY_FROM])},
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO])},
        ICRC_PARAMETERS}},
};
/* clang-format on */

const Method *method_find(const char *name) {
    for (const Method *method = methods; method->name; method++)
        if (strcmp(name, method->name) == 0)
            return method;
    return NULL;
}

const char *method_names(void) {
    const char *names = methods[0].name;
    for (const Method *method = methods + 1; method->name; method++)
        names = lasting_printf("%s%s%s", names, method[1].name ? ", " : " or ", method->name);
    return names;
}

const char *method_subaccount_name(const Method *method) {
    const Parameter *parameter = method->parameters;
    while (parameter->name && parameter->kind != PARAMETER_SUBACCOUNT)
        parameter++;
    return parameter->name;
}

bool method_takes(const Method *method, const char *parameter) {
    const Parameter *known = method->parameters;
    while (known->name && strcmp(known->name, parameter) != 0)
        known++;
    return known->name != NULL;
}
