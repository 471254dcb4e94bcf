/* Where ICRC-3 ledgers record fees and collectors. */
#include "audit/family/icrc3.h"
#include "decoders/value/fields.h"

/* Freezes and pauses (ICRC-123 and 124), and NFTs (ICRC-7 and 37). */
static const char *const without_effect[] = {"123freezeaccount",
                                             "123unfreezeaccount",
                                             "123freezeprincipal",
                                             "123unfreezeprincipal",
                                             "124pause",
                                             "124unpause",
                                             "124deactivate",
                                             "7mint",
                                             "7burn",
                                             "7xfer",
                                             "7update_token",
                                             "37approve",
                                             "37approve_coll",
                                             "37revoke",
                                             "37revoke_coll",
                                             "37xfer",
                                             NULL};

static AccountField account_field(const Node *node) {
    AccountField field = {0};
    if (node)
        field.state = account_from_value(node, &field.value) ? FIELD_PRESENT : FIELD_UNREADABLE;
    return field;
}

/* Early Motoko ledgers use the longer name. */
static const Node *either_field(const Block *block, const char *name, const char *longer_name) {
    const Node *field = node_field(block->value, name);
    return field ? field : node_field(block->value, longer_name);
}

static NatField nat_field(const Node *node, NatField otherwise) {
    if (!node)
        return otherwise;
    return node->kind == NODE_NAT ? (NatField){FIELD_PRESENT, node->nat}
                                  : (NatField){.state = FIELD_UNREADABLE};
}

static TimeField collector_block(const Block *block) {
    NatField id =
        nat_field(either_field(block, "fee_col_block", "fee_collector_block"), (NatField){0});
    return (TimeField){nat_is_small(id.value) ? id.state : FIELD_UNREADABLE, id.value.small};
}

static void read_other_standard(Bytes type, const Node *tx, Charges *charges) {
    const Node *appointed = node_field(tx, "fee_collector");
    charges->has_no_effect = is_one_of(type, without_effect);
    charges->is_of_nft = charges->has_no_effect && !bytes_start_with(type, BYTES("12"));
    charges->appoints_collector = bytes_are(type, "107feecol");
    charges->appointed =
        account_field(node_is(appointed, NODE_ARRAY) && !appointed->count ? NULL : appointed);
}

Charges icrc3_read_charges(const Block *block) {
    const Node *tx = node_field(block->value, "tx");
    Charges charges = {
        .operation = transaction_effect(&block->tx),
        .fee = nat_field(node_field(block->value, "fee"), block->tx.fee),
        .collector = account_field(either_field(block, "fee_col", "fee_collector")),
        .collector_block = collector_block(block),
        .identity = tx ? *tx : EMPTY_NODE(NODE_MAP),
    };
    if (charges.operation == OPERATION_APPROVE) {
        /* Motoko puts what it granted at the top level, and there too the memo of a clean-up. */
        charges.granted = nat_field(node_field(block->value, "amt"), (NatField){0});
        charges.may_lack_amount = !block->tx.amount.state && node_field(block->value, "memo");
    } else if (block->tx.operation == OPERATION_OTHER) {
        read_other_standard(block->type_name, tx, &charges);
    }
    return charges;
}
