/* Rosetta stores its own Candid record of a block. It keeps only blocks whose rebuilt form has
 * the ledger's hash, so the mapping below loses nothing. */
#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/dump/rosetta.h"
#include "decoders/value/fields.h"

/* A field of Rosetta's, and its key in the block. */
typedef const char *const Renaming[2];

static Renaming block_fields[] = {{"parent_hash", "phash"},
                                  {"timestamp", "ts"},
                                  {"effective_fee", "fee"},
                                  {"fee_collector", "fee_col"},
                                  {"fee_collector_block_index", "fee_col_block"},
                                  {"btype", "btype"},
                                  {NULL, NULL}};
static Renaming transaction_fields[] = {{"created_at_time", "ts"}, {"memo", "memo"}, {NULL, NULL}};
static Renaming operation_fields[] = {{"from", "from"},
                                      {"to", "to"},
                                      {"spender", "spender"},
                                      {"amount", "amt"},
                                      {"fee", "fee"},
                                      {"expected_allowance", "expected_allowance"},
                                      {"expires_at", "expires_at"},
                                      {"fee_collector", "fee_collector"},
                                      {"caller", "caller"},
                                      {"mthd", "mthd"},
                                      {"reason", "reason"},
                                      {NULL, NULL}};
static Renaming operations[] = {
    {"Mint", "mint"}, {"Burn", "burn"}, {"Transfer", "xfer"}, {"Approve", "approve"}, {NULL, NULL}};

static bool add_scalar(Arena *arena, Node *parent, const char *name, const Node *node,
                       Error *error) {
    if (!node_is(node, NODE_NAT) && !node_is(node, NODE_BLOB) && !node_is(node, NODE_TEXT) &&
        !node_is(node, NODE_PRINCIPAL))
        return FAIL_EXPECTED(error, "a number, bytes, text or an account", node);
    node_add(arena, parent, name, *node)->kind =
        node->kind == NODE_PRINCIPAL ? NODE_BLOB : node->kind;
    return true;
}

static bool add_field(Arena *arena, Node *map, const char *name, const Node *field, Error *error) {
    if (field->kind != NODE_MAP)
        return add_scalar(arena, map, name, field, error);
    const Node *subaccount = optional_value(node_field(field, "subaccount"));
    Node *account = node_add(arena, map, name, EMPTY_NODE(NODE_ARRAY));
    return add_scalar(arena, account, NULL, node_field(field, "owner"), error) &&
           (!subaccount || add_scalar(arena, account, NULL, subaccount, error));
}

static bool add_fields(Arena *arena, Node *map, const Node *record, Renaming *names, Error *error) {
    for (; (*names)[0]; names++) {
        const Node *field = optional_value(node_field(record, (*names)[0]));
        if (field && !add_field(arena, map, (*names)[1], field, error))
            return FAIL_AT(error, "%s", (*names)[0]);
    }
    return true;
}

bool rosetta_rebuild(Bytes serialized, Arena *arena, Node **value, bool *is_guess, Error *error) {
    Node *arguments = NULL;
    *is_guess = false;
    /* Early versions kept the ledger's own CBOR. */
    if (!bytes_start_with(serialized, BYTES("DIDL")))
        return cbor_parse(serialized, arena, value, error) && value_check(*value, error);
    if (!candid_parse(serialized, arena, &arguments, error))
        return false;
    const Node *transaction = node_field(arguments->first, "transaction");
    const Node *variant = node_field(transaction, "operation");
    if (!node_is(variant, NODE_VARIANT))
        return FAIL(error, "serialized_block has no transaction.operation");
    Renaming *operation = operations;
    while ((*operation)[0] && !label_is(&variant->first->label, (*operation)[0]))
        operation++;
    *is_guess = !(*operation)[0];
    *value = node_add(arena, NULL, NULL, EMPTY_NODE(NODE_MAP));
    if (!add_fields(arena, *value, arguments->first, block_fields, error))
        return false;
    Node *tx = node_add(arena, *value, "tx", EMPTY_NODE(NODE_MAP));
    if (!*is_guess)
        node_add(arena, tx, "op", BYTES_NODE(NODE_TEXT, bytes_of_text((*operation)[1])));
    return add_fields(arena, tx, transaction, transaction_fields, error) &&
           add_fields(arena, tx, variant->first, operation_fields, error);
}
