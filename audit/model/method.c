#include "audit/model/method.h"

#define AT(field) offsetof(Transaction, field)
/* clang-format off */
#define ICRC_PARAMETERS \
    {"amount", PARAMETER_AMOUNT, AT(amount), NULL}, \
    {"fee", PARAMETER_NAT, AT(fee), NULL}, \
    {"memo", PARAMETER_MEMO, AT(memo), NULL}, \
    {"memo_text", PARAMETER_MEMO_TEXT, AT(memo), NULL}, \
    {"memo_number", PARAMETER_MEMO_NUMBER, AT(memo), NULL}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp), NULL}

#define ICP_PARAMETERS \
    {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL}, \
    {"to", PARAMETER_IDENTIFIER, AT(party[PARTY_TO]), NULL}, \
    {"amount", PARAMETER_AMOUNT, AT(amount), "e8s"}, \
    {"fee", PARAMETER_NAT, AT(fee), "e8s"}, \
    {"memo", PARAMETER_ICP_MEMO, AT(memo), NULL}, \
    {"memo_number", PARAMETER_MEMO_NUMBER, AT(memo), NULL}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp), "timestamp_nanos"}

const Method methods[MOST_METHODS + 1] = {
    {"icrc1_transfer", 1, OPERATION_TRANSFER, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO]), NULL},
        ICRC_PARAMETERS}, NULL},
    {"icrc2_approve", 2, OPERATION_APPROVE, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"spender", PARAMETER_ACCOUNT, AT(party[PARTY_SPENDER]), NULL},
        {"expected_allowance", PARAMETER_NAT, AT(expected_allowance), NULL},
        {"expires_at", PARAMETER_TIME, AT(expires_at), NULL},
        ICRC_PARAMETERS}, NULL},
    {"icrc2_transfer_from", 2, OPERATION_TRANSFER, PARTY_SPENDER, {
        {"spender_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_SPENDER]), NULL},
        {"from", PARAMETER_ACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO]), NULL},
        ICRC_PARAMETERS}, NULL},
    {"transfer", 0, OPERATION_TRANSFER, PARTY_FROM, {ICP_PARAMETERS}, "icp"},
    {"send_dfx", 0, OPERATION_TRANSFER, PARTY_FROM, {ICP_PARAMETERS}, "icp"},
};
/* clang-format on */

const Method *method_find(const char *name, const char *profile) {
    for (const Method *method = methods; method->name; method++)
        if (strcmp(name, method->name) == 0 &&
            (!method->profile || (profile && strcmp(profile, method->profile) == 0)))
            return method;
    return NULL;
}

const char *method_names(void) {
    const char *names = methods[0].name;
    for (const Method *method = methods + 1; method->standard; method++)
        names = lasting_printf("%s%s%s", names, method[1].standard ? ", " : " or ", method->name);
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
