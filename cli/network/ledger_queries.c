/* What is asked of a ledger, other than for blocks. */
#include "audit/family/icp.h"
#include "cli/network/argument.h"
#include "cli/network/envelope.h"
#include "cli/network/ledger.h"
#include "cli/network/status.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

bool query_tip(BlockSource *source, TipReply *out, Error *error) {
    static const char *const names[] = {"icrc3_get_tip_certificate", "get_data_certificate",
                                        "query_encoded_blocks"};
    PrincipalText name = principal_text(&source->ledger);
    Answer answer = {.lacks_method = true};
    Buffer no_blocks = {0};
    bool ok = false;
    block_method_argument(&query_encoded_blocks, (IdRange){0}, &no_blocks);
    for (size_t i = 0; !ok && answer.lacks_method && i < COUNT_OF(names); i++) {
        source->family =
            strcmp(names[i], query_encoded_blocks.name) == 0 ? &icp_family : &icrc3_family;
        ok = replica_query(&source->replica, &source->ledger, names[i],
                           source->family == &icp_family ? buffer_bytes(&no_blocks)
                                                         : CANDID_NO_ARGUMENT,
                           &answer, error);
    }
    if (!ok)
        return answer.lacks_method &&
               FAIL(error,
                    "canister %s has no block log that this tool reads: it has none of %s, %s and "
                    "%s. Is it a minter, an index or a wallet?",
                    name.text, names[0], names[1], names[2]);
    const Node *tip = optional_value(answer.value);
    const Node *certificate = optional_value(node_field(tip, "certificate"));
    const Node *tree = node_field(tip, "hash_tree");
    const Node *length = node_field(tip, "chain_length");
    if (!node_is(certificate, NODE_BLOB) ||
        !(source->family->certifies_hash_alone || node_is(tree, NODE_BLOB)))
        return FAIL(error,
                    "canister %s gave no tip certificate; if it is an archive canister, give its "
                    "ledger's id",
                    name.text);
    *out = (TipReply){
        arena_copy(lasting(), certificate->bytes),
        .hash_tree = arena_copy(lasting(), node_is(tree, NODE_BLOB) ? tree->bytes : (Bytes){0})};
    return !length || read_block_id(length, &out->stated_length, error) ||
           FAIL_AT(error, "chain_length");
}

static bool query_optional(Replica *replica, const Principal *ledger, const char *method,
                           const Node **value, Error *error) {
    Answer answer;
    bool was_tentative = replica->is_tentative;
    replica->is_tentative = true;
    bool answered = replica_query(replica, ledger, method, CANDID_NO_ARGUMENT, &answer, error);
    replica->is_tentative = was_tentative;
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
    if (!read_name(value, arena, &out->symbol, &unusable) ||
        strlen(out->symbol) > LIMIT_SYMBOL_BYTES)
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

bool query_figure(Replica *replica, const Principal *ledger, const Account *account, Arena *arena,
                  Nat *out, Error *error) {
    const char *method = "icrc1_total_supply";
    if (account)
        method = account->is_opaque ? "account_balance" : "icrc1_balance_of";
    Answer answer;
    if (!replica_query(replica, ledger, method,
                       account ? account_argument(account, arena) : CANDID_NO_ARGUMENT, &answer,
                       error))
        return false;
    if (!read_nat(node_is(answer.value, NODE_MAP) ? node_field(answer.value, "e8s") : answer.value,
                  arena, out, error))
        return FAIL_AT(error, "%s", method);
    *out = nat_copy(arena, *out);
    return true;
}

static bool write_figure(BlockSource *source, const Account *account, JsonWriter *json,
                         Error *error) {
    Nat figure;
    if (!query_figure(&source->replica, &source->ledger, account, lasting(), &figure, error))
        return false;
    json_nat(json, account ? account_text(account).text : "total_supply", figure);
    return true;
}

/* Each query goes to a replica that is picked at random, and may be up to 50 heights behind. So a
 * figure may be a minute old, and the replica that gave it ahead of the next few that answer. */
bool query_balances(BlockSource *source, const Parties *parties, uint64_t now, Bytes *out,
                    Error *error) {
    enum {
        REPLICAS_ASKED = 8
    };
    RowSet asked = {.key_size = ACCOUNT_KEY_BYTES, .row_size = ACCOUNT_KEY_BYTES};
    JsonWriter json;
    uint64_t earliest = 0;
    if (!query_log_length(source, error) ||
        !plan_length_at(source, time_minus(now, MINUTE), source->log_length, &earliest, error))
        return false;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    json_principal(&json, "ledger", &source->ledger);
    json_u64(&json, "log_length", earliest);
    if (!write_figure(source, NULL, &json, error))
        return false;
    json_open_object(&json, "balances");
    for (size_t i = 0; i < parties->owners.count + parties->accounts.count; i++) {
        Account account = i < parties->owners.count
                              ? (Account){.owner = parties->owners.items[i]}
                              : parties->accounts.items[i - parties->owners.count];
        size_t before = asked.count;
        row_set_obtain(&asked, (Account[]){account_identifier(&account)});
        status_set("Asking for balance %zu", asked.count);
        if (asked.count > before && !write_figure(source, &account, &json, error))
            return false;
    }
    json_close_object(&json);
    json_close_object(&json);
    *out = json_finish(&json, lasting());
    for (int i = 0; i < REPLICAS_ASKED; i++)
        if (!query_log_length(source, error))
            return false;
    return true;
}

bool query_canister(Replica *replica, const Principal *canister, Bytes *certificate, Error *error) {
    Node *content =
        content_to_read_state(&anonymous_principal, wall_time() + REQUEST_LIFETIME, lasting());
    Node *response = NULL;
    Bytes path[] = {BYTES("canister"), principal_bytes(canister), BYTES("controllers")};
    content_add_path(content, path, COUNT_OF(path), lasting());
    path[2] = BYTES("module_hash");
    content_add_path(content, path, COUNT_OF(path), lasting());
    if (!replica_send(replica, canister, "read_state",
                      envelope_of(content, (Bytes){0}, (Bytes){0}, lasting()), &response, error))
        return false;
    const Node *given = node_field(response, "certificate");
    if (!node_is(given, NODE_BLOB))
        return FAIL(error, "read_state gave no certificate");
    *certificate = arena_copy(lasting(), given->bytes);
    return true;
}
