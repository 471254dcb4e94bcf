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
    {"memo", PARAMETER_NUMERIC_MEMO, AT(memo), NULL}, \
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

#define OWN_CYCLES {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL}
#define APPROVED_CYCLES \
    {"spender_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_SPENDER]), NULL}, \
    {"from", PARAMETER_ACCOUNT, AT(party[PARTY_FROM]), NULL}
#define WITHDRAWAL_OF_CYCLES(payer) { \
    payer, \
    {"to", PARAMETER_CANISTER, AT(memo), NULL}, \
    {"amount", PARAMETER_AMOUNT, AT(amount), NULL}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp), NULL}}, \
    .profile = "cycles", .undone_by = UNDONE_BY_CYCLES_REFUND
#define CREATION(payer) { \
    payer, \
    {"amount", PARAMETER_AMOUNT, AT(amount), NULL}, \
    {"created_at_time", PARAMETER_TIME, AT(stamp), NULL}, \
    {"creation_args", PARAMETER_UNLOGGED, 0, NULL}}, \
    .profile = "cycles", .undone_by = UNDONE_BY_CREATION_REFUND

/* A minter checks the address first, and gives an error even where the ledger may have burned. */
#define BY_MINTER .undone_by = UNDONE_BY_MINTER, .may_await = true, .errors_prove_nothing = true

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
    {"withdraw", OPERATION_BURN, PARTY_FROM, WITHDRAWAL_OF_CYCLES(OWN_CYCLES)},
    {"withdraw_from", OPERATION_BURN, PARTY_SPENDER, WITHDRAWAL_OF_CYCLES(APPROVED_CYCLES)},
    {"create_canister", OPERATION_BURN, PARTY_FROM, CREATION(OWN_CYCLES)},
    {"create_canister_from", OPERATION_BURN, PARTY_SPENDER, CREATION(APPROVED_CYCLES)},
    {"retrieve_btc_with_approval", OPERATION_BURN, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"address", PARAMETER_BITCOIN_ADDRESS, AT(memo), NULL},
        {"amount", PARAMETER_AMOUNT, AT(amount), NULL}},
        BY_MINTER, .coin = "BTC"},
    {"withdraw_eth", OPERATION_BURN, PARTY_FROM, {
        {"from_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"recipient", PARAMETER_ETHEREUM_ADDRESS, AT(memo), NULL},
        {"amount", PARAMETER_AMOUNT, AT(amount), NULL}},
        BY_MINTER, .coin = "ETH"},
    {"withdraw_erc20", OPERATION_BURN, PARTY_FROM, {
        {"from_ckerc20_subaccount", PARAMETER_SUBACCOUNT, AT(party[PARTY_FROM]), NULL},
        {"from_cketh_subaccount", PARAMETER_UNLOGGED, 0, NULL},
        {"ckerc20_ledger_id", PARAMETER_LEDGER, 0, NULL},
        {"recipient", PARAMETER_TOKEN_ADDRESS, AT(memo), NULL},
        {"amount", PARAMETER_AMOUNT, AT(amount), NULL}},
        BY_MINTER, .burns_gas = true},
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

const char *parameter_column(const Parameter *parameter) {
    switch (parameter->kind) {
    case PARAMETER_BITCOIN_ADDRESS:
    case PARAMETER_ETHEREUM_ADDRESS:
    case PARAMETER_TOKEN_ADDRESS:
        return "to";
    case PARAMETER_SUBACCOUNT:
        return parameter->offset == AT(party[PARTY_FROM]) ? "from_subaccount" : parameter->name;
    default:
        return parameter->name;
    }
}

const char *method_subaccount_name(const Method *method) {
    return parameter_column(parameter_of_kind(method, PARAMETER_SUBACCOUNT));
}

bool method_takes_identifiers(const Method *method) {
    return parameter_of_kind(method, PARAMETER_IDENTIFIER)->name;
}

bool method_takes(const Method *method, const char *parameter) {
    const Parameter *known = method->parameters;
    while (known->name && strcmp(parameter_column(known), parameter) != 0)
        known++;
    return known->name != NULL;
}
