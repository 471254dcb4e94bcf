/* What the exporter asks a ledger, other than for blocks. */
#include "cli/export/ledger.h"
#include "decoders/value/fields.h"

bool query_tip(Replica *replica, const Principal *ledger, Arena *arena, TipReply *out,
               Error *error) {
    PrincipalText name = principal_text(ledger);
    Answer answer;
    if (!replica_query(replica, ledger, "icrc3_get_tip_certificate", CANDID_NO_ARGUMENT, &answer,
                       error) &&
        !(answer.lacks_method && replica_query(replica, ledger, "get_data_certificate",
                                               CANDID_NO_ARGUMENT, &answer, error)))
        return answer.lacks_method &&
               FAIL(error,
                    "canister %s has no block log that this tool reads: it has neither "
                    "icrc3_get_tip_certificate nor get_data_certificate. The ICP ledger is one "
                    "such; so is any minter, index or wallet",
                    name.text);
    const Node *tip = optional_value(answer.value);
    const Node *certificate = optional_value(node_field(tip, "certificate"));
    const Node *tree = node_field(tip, "hash_tree");
    if (!node_is(certificate, NODE_BLOB) || !node_is(tree, NODE_BLOB))
        return FAIL(error,
                    "canister %s gave no tip certificate; if it is an archive canister, give its "
                    "ledger's id",
                    name.text);
    *out = (TipReply){arena_copy(arena, certificate->bytes), arena_copy(arena, tree->bytes), 0};
    return true;
}

static bool query_optional(Replica *replica, const Principal *ledger, const char *method,
                           const Node **value, Error *error) {
    Answer answer;
    bool answered = replica_query(replica, ledger, method, CANDID_NO_ARGUMENT, &answer, error);
    *value = optional_value(answer.value);
    return answered || answer.was_rejected;
}

bool query_info(Replica *replica, const Principal *ledger, Arena *arena, LedgerInfo *out,
                Error *error) {
    const Node *value = NULL;
    Error unusable;
    *out = (LedgerInfo){.path = "the ledger's answers", .has_canister = true, .canister = *ledger};
    if (!query_optional(replica, ledger, "icrc1_symbol", &value, error))
        return false;
    if (!read_name(value, arena, &out->symbol, &unusable))
        out->symbol = NULL;
    if (!query_optional(replica, ledger, "icrc1_decimals", &value, error))
        return false;
    out->has_decimals = node_is(value, NODE_NAT) && nat_compare(value->nat, nat_of(UINT8_MAX)) <= 0;
    out->decimals = out->has_decimals ? (unsigned)value->nat.small : 0;
    if (!query_optional(replica, ledger, "icrc1_fee", &value, error))
        return false;
    if (node_is(value, NODE_NAT))
        out->fee = (NatField){FIELD_PRESENT, nat_copy(arena, value->nat)};
    if (!query_optional(replica, ledger, "icrc1_minting_account", &value, error))
        return false;
    if (read_account(value, arena, &out->minting_account.value, &unusable))
        out->minting_account.state = FIELD_PRESENT;
    return true;
}
