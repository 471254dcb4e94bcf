/* Rosetta stores its own Candid record of a block. It keeps only blocks whose rebuilt form has
 * the ledger's hash, so the mapping below loses nothing. */
#include "decoders/candid/candid_binary.h"
#include "decoders/cbor/cbor_read.h"
#include "decoders/dump/rosetta.h"
#include "decoders/value/fields.h"
#include "decoders/value/value.h"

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

static bool build_scalar(Builder *builder, const Node *node) {
    if (node_is(node, NODE_NAT))
        return builder_number(builder, NODE_NAT, node->nat);
    if (!node_is(node, NODE_BLOB) && !node_is(node, NODE_TEXT) && !node_is(node, NODE_PRINCIPAL))
        return FAIL_EXPECTED(builder->error, "a number, bytes, text or an account", node);
    return builder_bytes(builder, node->kind == NODE_TEXT ? NODE_TEXT : NODE_BLOB, node->bytes);
}

static bool build_account(Builder *builder, const Node *account) {
    const Node *subaccount = optional_value(node_field(account, "subaccount"));
    return builder_open(builder, NODE_ARRAY) &&
           build_scalar(builder, node_field(account, "owner")) &&
           (!subaccount || build_scalar(builder, subaccount)) && builder_close(builder);
}

static bool build_fields(Builder *builder, const Node *record, Renaming *names) {
    for (; (*names)[0]; names++) {
        const Node *field = optional_value(node_field(record, (*names)[0]));
        if (field && !(builder_name(builder, bytes_of_text((*names)[1])) &&
                       (field->kind == NODE_MAP ? build_account(builder, field)
                                                : build_scalar(builder, field))))
            return FAIL_AT(builder->error, "%s", (*names)[0]);
    }
    return true;
}

static bool build_block(Builder *builder, const Node *record, bool *is_guess) {
    const Node *transaction = node_field(record, "transaction");
    const Node *variant = node_field(transaction, "operation");
    if (!node_is(variant, NODE_VARIANT))
        return FAIL(builder->error, "serialized_block has no transaction.operation");
    Renaming *operation = operations;
    while ((*operation)[0] && !label_is(&variant->first->label, (*operation)[0]))
        operation++;
    *is_guess = !(*operation)[0];
    return builder_open(builder, NODE_MAP) && build_fields(builder, record, block_fields) &&
           builder_name(builder, BYTES("tx")) && builder_open(builder, NODE_MAP) &&
           (*is_guess || builder_field(builder, "op", NODE_TEXT, bytes_of_text((*operation)[1]))) &&
           build_fields(builder, transaction, transaction_fields) &&
           build_fields(builder, variant->first, operation_fields) && builder_close(builder) &&
           builder_close(builder);
}

bool rosetta_rebuild(Bytes serialized, Arena *arena, Node **value, bool *is_guess, Error *error) {
    *is_guess = false;
    /* Early versions kept the ledger's own CBOR. */
    if (!bytes_start_with(serialized, BYTES("DIDL")))
        return cbor_parse(serialized, arena, value, error) && value_check(*value, error);
    Node *arguments = NULL;
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!candid_parse(serialized, arena, &arguments, error) ||
        !build_block(&builder, arguments->first, is_guess))
        return false;
    *value = builder.root;
    return true;
}
