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

#define TRANSFER_PARAMETERS \
    {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL}, \
    {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO]), NULL}, \
    ICRC_PARAMETERS

#define DECREE_PARAMETERS \
    {"amount", PARAMETER_AMOUNT, AT(amount), NULL}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp), NULL}, \
    {"reason", PARAMETER_REASON, AT(decree.reason), NULL}

const Method methods[MOST_METHODS + 1] = {
    {"icrc1_transfer", OPERATION_TRANSFER, PARTY_FROM, {TRANSFER_PARAMETERS},
        .known_by = KNOWN_BY_FIELDS},
    {"icrc2_approve", OPERATION_APPROVE, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"spender", PARAMETER_ACCOUNT, AT(party[PARTY_SPENDER]), NULL},
        {"expected_allowance", PARAMETER_NAT, AT(expected_allowance), NULL},
        {"expires_at", PARAMETER_TIME, AT(expires_at), NULL},
        ICRC_PARAMETERS},
        .known_by = KNOWN_BY_FIELDS, .is_of_icrc2 = true},
    {"icrc2_transfer_from", OPERATION_TRANSFER, PARTY_SPENDER, {
        {"spender_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_SPENDER]), NULL},
        {"from", PARAMETER_ACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO]), NULL},
        ICRC_PARAMETERS},
        .known_by = KNOWN_BY_FIELDS, .is_of_icrc2 = true},
    {"transfer", OPERATION_TRANSFER, PARTY_FROM, {ICP_PARAMETERS},
        .profile = "icp", .known_by = KNOWN_AS_WRITTEN},
    {"send_dfx", OPERATION_TRANSFER, PARTY_FROM, {ICP_PARAMETERS},
        .profile = "icp", .known_by = KNOWN_AS_WRITTEN},
    {"send_pb", OPERATION_TRANSFER, PARTY_FROM, {ICP_PARAMETERS},
        .profile = "icp", .form = ARGUMENT_PROTOBUF},
    {"icrc4_transfer_batch", OPERATION_TRANSFER, PARTY_FROM, {TRANSFER_PARAMETERS},
        .form = ARGUMENT_BATCH, .may_await = true, .errors_prove_nothing = true},
    {"icrc152_mint", OPERATION_MINT, NO_PARTY, .parameters = {
        {"to", PARAMETER_ACCOUNT, AT(party[PARTY_TO]), NULL},
        DECREE_PARAMETERS}},
    {"icrc152_burn", OPERATION_BURN, NO_PARTY, .parameters = {
        {"from", PARAMETER_ACCOUNT, AT(party[PARTY_FROM]), NULL},
        DECREE_PARAMETERS}},
};
/* clang-format on */

const Method *method_find(const char *name, const char *profile) {
    for (const Method *method = methods; method->name; method++)
        if (strcmp(name, method->name) == 0 &&
            (!method->profile || (profile && strcmp(profile, method->profile) == 0)))
            return method;
    return NULL;
}

static const Parameter *parameter_of_kind(const Method *method, ParameterKind kind) {
    const Parameter *parameter = method->parameters;
    while (parameter->name && parameter->kind != kind)
        parameter++;
    return parameter;
}

const char *method_subaccount_name(const Method *method) {
    return parameter_of_kind(method, PARAMETER_SUBACCOUNT)->name;
}

bool method_takes_identifiers(const Method *method) {
    return parameter_of_kind(method, PARAMETER_IDENTIFIER)->name;
}

bool method_takes(const Method *method, const char *parameter) {
    const Parameter *known = method->parameters;
    while (known->name && strcmp(known->name, parameter) != 0)
        known++;
    return known->name != NULL;
}
