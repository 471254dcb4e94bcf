#include "audit/tables/claim_reader.h"
#include "decoders/dump/syntax.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static bool read_signed(const Node *node, SignedNat *out, Error *error) {
    if (!node_is(node, NODE_TEXT) && !node_is(node, NODE_NUMERAL))
        return read_nat(node, lasting(), &out->magnitude, error);
    bool has_minus = bytes_start_with(node->bytes, BYTES("-"));
    if (!nat_parse(bytes_after(node->bytes, has_minus), lasting(), &out->magnitude, error))
        return false;
    out->is_negative = has_minus && !nat_equal(out->magnitude, nat_of(0));
    return true;
}

static bool add_json_claim(ClaimReader *reader, const Node *holder, AccountField account,
                           const Node *balance, Error *error) {
    const Ledgers *ledgers = reader->ledgers;
    const Node *name = optional_value(node_field(holder, "ledger"));
    BalanceClaim claim = {ledgers->items, account, .line = reader->line,
                          .scope = HAS(account) ? CLAIM_OF_ACCOUNT : CLAIM_OF_SUPPLY};
    name = name ? name : optional_value(node_field(holder, "symbol"));
    if (name ? !node_is(name, NODE_TEXT) : ledgers->count > 1)
        return FAIL(error, "ledger: expected that of one of the archives given");
    if (name && !token_ledger(name->bytes, claim.line, ledgers, &reader->claims->skipped,
                              &claim.ledger, error))
        return false;
    return !claim.ledger || ((read_signed(balance, &claim.balance, error) ||
                              FAIL_AT(error, HAS(account) ? "balance" : "total_supply")) &&
                             add_claim(reader, claim, error));
}

static void note_ignored_fields(ClaimReader *reader, const Node *entry) {
    static const char *const known[] = {"account", "owner",  "subaccount", "balance",
                                        "ledger",  "symbol", NULL};
    for (const Node *field = entry->first; field; field = field->next)
        if (!is_one_of(field->label.name, known))
            skip_column(&reader->claims->skipped, field->label.name);
}

/* {account, balance}, or {owner, subaccount, balance}. */
static bool take_entry(ClaimReader *reader, const Node *entry, const Node *holder, Error *error) {
    const Node *named = node_field(entry, "account");
    AccountField account = {.state = FIELD_PRESENT};
    if (!read_account(named ? named : node_field(entry, "owner"), lasting(), &account.value, error))
        return FAIL_AT(error, named ? "account" : "owner");
    if (!read_subaccount(node_field(entry, "subaccount"), lasting(), &account.value, error))
        return FAIL_AT(error, "subaccount");
    note_ignored_fields(reader, entry);
    bool names_token = node_field(entry, "ledger") || node_field(entry, "symbol");
    return add_json_claim(reader, names_token ? entry : holder, account,
                          node_field(entry, "balance"), error);
}

static bool take_json(void *context, Node *node, const Node *holder, uint64_t place, Error *error) {
    ClaimReader *reader = context;
    reader->line = place;
    const Node *supply = optional_value(node_field(node, "total_supply"));
    const Node *balances = node_field(node, "balances");
    const Node *length = optional_value(node_field(node, "log_length"));
    if (holder || (!supply && !balances && node_field(node, "balance")))
        return take_entry(reader, node, holder, error);
    if (balances && balances->kind != NODE_MAP && balances->kind != NODE_ARRAY)
        return FAIL_EXPECTED(error, "balances as a list, or as an object by account", balances);
    for (const Node *claim = node_is(balances, NODE_MAP) ? balances->first : NULL; claim;
         claim = claim->next) {
        AccountField account = {.state = FIELD_PRESENT};
        if (!account_parse(claim->label.name, &account.value, error) ||
            !add_json_claim(reader, node, account, claim, error))
            return FAIL_AT(error, "balances: %.*s", QUOTED(claim->label.name));
    }
    reader->claims->log_length.state |= length != NULL;
    return (!length || read_block_id(length, &reader->claims->log_length.value, error) ||
            FAIL_AT(error, "log_length")) &&
           (!supply || add_json_claim(reader, node, (AccountField){0}, supply, error));
}

/* Whether JSON is {total_supply, balances}, and no table. */
typedef struct {
    const Mapping *mapping;
    bool has_own_keys;
    bool is_mapped;
} JsonForm;

static void note_form(void *context, const Node *node, const Node *holder) {
    JsonForm *form = context;
    if (node->kind != NODE_MAP)
        return;
    form->has_own_keys |=
        holder || node_field(node, "total_supply") || node_field(node, "balances");
    form->is_mapped |= claim_table_maps_record(form->mapping, node);
}

static bool read_any(ClaimReader *reader, Input *input, const Mapping *mapping, Error *error) {
    JsonForm form = {.mapping = mapping};
    Arena arena = {0};
    Builder builder;
    if (syntax_of(input->window) == SYNTAX_JSON &&
        !json_preview(input, "balances", note_form, &form, error))
        return false;
    if (!form.has_own_keys || form.is_mapped || reader->claims->kind == CLAIMS_OF_CUSTOMERS)
        return claim_table_read(reader, input, mapping, error);
    builder_init(&builder, &arena, &(NodeSink){take_json, reader, .streamed_field = "balances"},
                 error);
    return json_read_sequence(input, &builder);
}

static bool fail_empty(const BalanceClaims *claims, Error *error) {
    if (claims->skipped.other_rows)
        return FAIL(error, "it has only tokens that are ignored, such as %s",
                    claims->skipped.other_tokens.items[0]);
    return claims->kind == CLAIMS_OF_CUSTOMERS
               ? FAIL(error, "it lists no customer; expected a row for each, below the header")
               : FAIL(error, "it claims nothing; expected total_supply or balances");
}

bool claims_read(Files *files, const char *path, const Ledgers *ledgers, const Mapping *mapping,
                 BalanceClaims *claims, Error *error) {
    ClaimReader reader = {ledgers, claims,
                          .listed = {.key_size = sizeof(ClaimKey), .row_size = sizeof(ClaimKey)}};
    Input input;
    claims->skipped.path = path;
    claims->names = &mapping->names;
    bool ok = sheet_open(files, path, false, NULL, &input, error) &&
              read_any(&reader, &input, mapping, error) &&
              (claims->count || claims->skipped.unchecked.count || fail_empty(claims, error));
    input_close(&input);
    row_set_clear(&reader.listed);
    footing_free(&reader.footing);
    return ok || FAIL_AT(error, "%s", path);
}
