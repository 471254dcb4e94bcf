/* The ledger's query methods, and the state that they give. */
#include "audit/certificate/canister.h"
#include "audit/model/describe.h"
#include "cli/network/argument.h"
#include "cli/network/envelope.h"
#include "cli/probe/probe.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

typedef bool AnswerReader(Node *value, LedgerState *state, Error *error);

/* The state's texts are C strings. */
static bool take_text(const Node *node, const char **out, Error *error) {
    if (!node_is(node, NODE_TEXT))
        return FAIL_EXPECTED(error, "text", node);
    Buffer text = {0};
    if (text_contains(node->bytes, '\0'))
        text_append_escaped(&text, node->bytes);
    else
        buffer_append(&text, node->bytes);
    *out = arena_adopt(lasting(), &text);
    return true;
}

static bool take_nat(const Node *node, NatField *out, Error *error) {
    if (!node_is(node, NODE_NAT))
        return FAIL_EXPECTED(error, "a number", node);
    *out = (NatField){FIELD_PRESENT, nat_copy(lasting(), node->nat)};
    return true;
}

static bool is_list(const Node *node, Error *error) {
    return node_is(node, NODE_ARRAY) || FAIL_EXPECTED(error, "a list", node);
}

static bool read_token_name(Node *value, LedgerState *state, Error *error) {
    return take_text(value, &state->name, error);
}

static bool read_symbol(Node *value, LedgerState *state, Error *error) {
    return take_text(value, &state->symbol, error);
}

static bool read_decimals(Node *value, LedgerState *state, Error *error) {
    return take_nat(value, &state->decimals, error);
}

static bool read_fee(Node *value, LedgerState *state, Error *error) {
    return take_nat(value, &state->fee, error);
}

static bool read_figure(Node *value, LedgerState *state, Error *error) {
    (void)state;
    return take_nat(node_is(value, NODE_MAP) ? node_field(value, "allowance") : value,
                    &(NatField){0}, error);
}

static bool read_minting_account(Node *value, LedgerState *state, Error *error) {
    const Node *account = optional_value(value);
    if (account && !read_account(account, lasting(), &state->minting_account.value, error))
        return false;
    state->minting_account.state = account ? FIELD_PRESENT : FIELD_ABSENT;
    state->has_minting_account = true;
    return true;
}

static bool read_standards(Node *value, LedgerState *state, Error *error) {
    bool has_icrc1 = false;
    if (!is_list(value, error))
        return false;
    FOR_CHILDREN (standard, value) {
        const char *name = NULL;
        if (!take_text(node_field(standard, "name"), &name, error))
            return false;
        LIST_PUSH(state->standards, name);
        has_icrc1 |= strcmp(name, "ICRC-1") == 0;
    }
    state->has_standards = true;
    return has_icrc1 || FAIL(error, "ICRC-1 is not among them");
}

static bool read_entry(const Node *pair, MetadataEntry *out, Error *error) {
    static const char *const types[] = {"Nat", "Int", "Text", "Blob"};
    const Node *key = node_is(pair, NODE_MAP) ? pair->first : NULL;
    const Node *variant = key ? key->next : NULL;
    if (!take_text(key, &out->key, error))
        return false;
    const Node *value = node_is(variant, NODE_VARIANT) ? variant->first : NULL;
    for (size_t i = 0; value && i < COUNT_OF(types); i++)
        if (label_is(&value->label, types[i]))
            out->type = types[i];
    if (!out->type || value->kind > NODE_TEXT)
        return FAIL(error, "the value of %s is no Nat, Int, Text or Blob", out->key);
    if (value->kind == NODE_TEXT)
        return take_text(value, &out->value, error);
    Buffer text = {0};
    if (value->kind == NODE_BLOB)
        hex_append(&text, value->bytes);
    else
        describe_integer(&text, value);
    out->value = arena_adopt(lasting(), &text);
    return true;
}

static const char *number_text(NatField number) {
    return HAS(number) ? nat_text(number.value, lasting()) : NULL;
}

/* ICRC-1: each of these entries is optional, and must say what its method does. */
static bool check_entry(const MetadataEntry *entry, const LedgerState *state, Error *error) {
    const MetadataEntry due[] = {{"icrc1:name", "Text", state->name},
                                 {"icrc1:symbol", "Text", state->symbol},
                                 {"icrc1:decimals", "Nat", number_text(state->decimals)},
                                 {"icrc1:fee", "Nat", number_text(state->fee)}};
    for (const MetadataEntry *one = due; one < due + COUNT_OF(due); one++)
        if (one->value && strcmp(one->key, entry->key) == 0 &&
            (strcmp(one->type, entry->type) != 0 || strcmp(one->value, entry->value) != 0))
            return FAIL(error, "%s is the %s \"%.100s\", but its method gives the %s \"%.100s\"",
                        entry->key, entry->type, entry->value, one->type, one->value);
    return true;
}

static bool read_metadata(Node *value, LedgerState *state, Error *error) {
    Dict keys = {0};
    if (!is_list(value, error))
        return false;
    FOR_CHILDREN (pair, value) {
        MetadataEntry entry = {0};
        if (!read_entry(pair, &entry, error))
            return false;
        LIST_PUSH(state->metadata, entry);
    }
    state->has_metadata = true;
    FOR_EACH (entry, state->metadata) {
        if (dict_get(&keys, bytes_of_text(entry->key)) != DICT_MISSING)
            return FAIL(error, "the key %s is there twice", entry->key);
        dict_put(&keys, bytes_of_text(entry->key), 0);
        if (!check_entry(entry, state, error))
            return false;
    }
    return true;
}

static bool read_archives(Node *value, LedgerState *state, Error *error) {
    if (!is_list(value, error))
        return false;
    FOR_CHILDREN (item, value) {
        ArchiveCanister archive;
        if (!read_principal(node_field(item, "canister_id"), &archive.canister, error) ||
            !read_block_id(node_field(item, "start"), &archive.blocks.start, error) ||
            !read_block_id(node_field(item, "end"), &archive.blocks.end, error))
            return false;
        archive.blocks.end++; /* ICRC-3 includes it */
        LIST_PUSH(state->archives, archive);
    }
    state->has_archives = true;
    return true;
}

typedef enum {
    TAKES_NOTHING,
    TAKES_ACCOUNT,
    TAKES_PAIR,
    TAKES_OPTIONS, /* a record whose fields may all be left out */
} Takes;

typedef struct {
    const char *standard;
    const char *method;
    Takes takes;
    AnswerReader *read; /* NULL if any answer will do */
} Endpoint;

/* The first says which of the rest are due. icrc3_get_blocks has a check of its own. */
static const Endpoint endpoints[] = {
    {"ICRC-1", "icrc1_supported_standards", TAKES_NOTHING, read_standards},
    {"ICRC-1", "icrc1_name", TAKES_NOTHING, read_token_name},
    {"ICRC-1", "icrc1_symbol", TAKES_NOTHING, read_symbol},
    {"ICRC-1", "icrc1_decimals", TAKES_NOTHING, read_decimals},
    {"ICRC-1", "icrc1_fee", TAKES_NOTHING, read_fee},
    {"ICRC-1", "icrc1_metadata", TAKES_NOTHING, read_metadata},
    {"ICRC-1", "icrc1_minting_account", TAKES_NOTHING, read_minting_account},
    {"ICRC-1", "icrc1_total_supply", TAKES_NOTHING, read_figure},
    {"ICRC-1", "icrc1_balance_of", TAKES_ACCOUNT, read_figure},
    {"ICRC-2", "icrc2_allowance", TAKES_PAIR, read_figure},
    {"ICRC-3", "icrc3_get_archives", TAKES_OPTIONS, read_archives},
    {"ICRC-3", "icrc3_get_tip_certificate", TAKES_NOTHING, NULL},
    {"ICRC-3", "icrc3_supported_block_types", TAKES_NOTHING, NULL},
    {"ICRC-4", "icrc4_maximum_update_batch_size", TAKES_NOTHING, NULL},
    {"ICRC-4", "icrc4_maximum_query_batch_size", TAKES_NOTHING, NULL},
    {"ICRC-10", "icrc10_supported_standards", TAKES_NOTHING, NULL},
    {"ICRC-103", "icrc103_get_allowances", TAKES_OPTIONS, NULL},
    {"ICRC-106", "icrc106_get_index_principal", TAKES_NOTHING, NULL},
    {"ICRC-107", "icrc107_get_fee_collector", TAKES_NOTHING, NULL},
};

static Bytes argument_for(Takes takes, const Principal *ledger) {
    Account own = {.owner = *ledger};
    Argument record = {0};
    if (takes == TAKES_NOTHING)
        return CANDID_NO_ARGUMENT;
    if (takes == TAKES_ACCOUNT)
        return account_argument(&own, lasting());
    if (takes == TAKES_PAIR) {
        argument_account(&record, "account", &own);
        argument_account(&record, "spender", &(Account){.owner = anonymous_principal});
    }
    return argument_finish(&record, lasting());
}

static bool check_endpoint(Probe *probe, const Endpoint *endpoint, Error *error) {
    const Principal *ledger = &probe->source.ledger;
    Answer answer;
    bool ok = replica_query(&probe->source.replica, ledger, endpoint->method,
                            argument_for(endpoint->takes, ledger), &answer, error) &&
              (!endpoint->read || endpoint->read(answer.value, &probe->state, error));
    return probe_conclude(probe, endpoint->method, ok, "it answers", error);
}

static bool has_endpoints(const char *standard) {
    for (size_t i = 0; i < COUNT_OF(endpoints); i++)
        if (strcmp(endpoints[i].standard, standard) == 0)
            return true;
    return strcmp(standard, "ICRC-21") == 0; /* it has no query method */
}

static void describe_token(const LedgerState *state, LedgerInfo *info) {
    *info = (LedgerInfo){.path = "the ledger's answers",
                         .has_canister = true,
                         .canister = state->ledger,
                         .fee = state->fee,
                         .minting_account = state->minting_account};
    if (state->symbol && *state->symbol && strlen(state->symbol) <= LIMIT_SYMBOL_BYTES)
        info->symbol = state->symbol;
    info->has_decimals =
        HAS(state->decimals) && nat_compare(state->decimals.value, nat_of(UINT8_MAX)) <= 0;
    info->decimals = info->has_decimals ? (unsigned)state->decimals.value.small : 0;
}

bool check_endpoints(Probe *probe, Error *error) {
    for (const Endpoint *one = endpoints; one < endpoints + COUNT_OF(endpoints); one++)
        if ((strcmp(one->standard, "ICRC-1") == 0 || probe_claims(probe, one->standard)) &&
            !check_endpoint(probe, one, error))
            return false;
    FOR_EACH (standard, probe->state.standards)
        if (!has_endpoints(*standard))
            probe_note(probe, lasting_printf("standard:%s", *standard), PROBE_SKIPPED,
                       "the probe does not know its methods");
    describe_token(&probe->state, &probe->info);
    return true;
}

static bool take_module(Probe *probe, Bytes certificate, Error *error) {
    LedgerState *state = &probe->state;
    CertifiedCanister canister = {0};
    Problems problems = {0};
    if (!canister_verify(certificate, &probe->base.settings.root, &state->ledger, &canister,
                         &problems)) {
        probe_distrust(probe, &problems, error);
        return false;
    }
    if (!canister.has_module_hash || !canister.has_controllers)
        return FAIL(error,
                    "the certificate does not show both the module hash and the controllers");
    if (state->has_module_hash)
        return hash_equal(&state->module_hash, &canister.module_hash) ||
               FAIL(error, "the ledger was upgraded while it was probed; run again");
    state->has_module_hash = state->has_controllers = true;
    state->module_hash = canister.module_hash;
    LIST_APPEND(state->controllers, canister.controllers);
    return write_whole_file(probe_path(probe, CANISTER_FILE), certificate, error);
}

bool check_module(Probe *probe, Error *error) {
    Bytes certificate;
    bool ok = query_canister(&probe->source.replica, &probe->state.ledger, &certificate, error) &&
              take_module(probe, certificate, error);
    return probe_conclude(
        probe, "module", ok,
        lasting_printf("its certified hash is %s", hash_text(&probe->state.module_hash).text),
        error);
}
