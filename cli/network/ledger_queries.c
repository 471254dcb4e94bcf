/* What is asked of a ledger, other than for blocks. */
#include "audit/family/icp.h"
#include "cli/network/ledger.h"
#include "cli/network/status.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"
#include "decoders/value/leb128.h"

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
    replica->is_tentative = true;
    bool answered = replica_query(replica, ledger, method, CANDID_NO_ARGUMENT, &answer, error);
    replica->is_tentative = false;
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

static void append_sized(Buffer *out, Bytes bytes) {
    leb128_append(out, bytes.size);
    buffer_append(out, bytes);
}

/* record { account : blob }, or record { owner : principal; subaccount : opt blob }. */
static Bytes account_argument(const Account *account) {
    Buffer out = {0};
    buffer_append(
        &out,
        account->is_opaque
            ? BYTES("DIDL\2\x6d\x7b\x6c\1\xad\xf9\xe7\x8a\x0a\0\1\1")
            : BYTES("DIDL\3\x6d\x7b\x6e\0\x6c\2\xb3\xb0\xda\xc3\3\x68\xad\x86\xca\x83\5\1\1\2\1"));
    append_sized(&out, account_holder(account));
    if (!account->is_opaque)
        buffer_append_byte(&out, account->subaccount_given);
    if (!account->is_opaque && account->subaccount_given)
        append_sized(&out, bytes_of(account->subaccount, SUBACCOUNT_BYTES));
    Bytes argument = arena_copy(lasting(), buffer_bytes(&out));
    buffer_free(&out);
    return argument;
}

/* Without an account, the total supply. */
static bool query_figure(BlockSource *source, const Account *account, JsonWriter *json,
                         Error *error) {
    const char *method = !account             ? "icrc1_total_supply"
                         : account->is_opaque ? "account_balance"
                                              : "icrc1_balance_of";
    Answer answer;
    Nat figure;
    if (!replica_query(&source->replica, &source->ledger, method,
                       account ? account_argument(account) : CANDID_NO_ARGUMENT, &answer, error))
        return false;
    if (!read_nat(node_is(answer.value, NODE_MAP) ? node_field(answer.value, "e8s") : answer.value,
                  lasting(), &figure, error))
        return FAIL_AT(error, "%s", method);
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
    if (!query_figure(source, NULL, &json, error))
        return false;
    json_open_object(&json, "balances");
    for (size_t i = 0; i < parties->owners.count + parties->accounts.count; i++) {
        Account account = i < parties->owners.count
                              ? (Account){.owner = parties->owners.items[i]}
                              : parties->accounts.items[i - parties->owners.count];
        size_t before = asked.count;
        row_set_obtain(&asked, (Account[]){account_identifier(&account)});
        status_set("Asking for balance %zu", asked.count);
        if (asked.count > before && !query_figure(source, &account, &json, error))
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
