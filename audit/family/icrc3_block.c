#include "audit/family/icrc3.h"
#include "decoders/value/text.h"

static uint8_t note_fault(Block *block, const char *field, const Node *node, NodeKind kind,
                          const char *expected) {
    if (!block->fault.field)
        block->fault =
            (FieldFault){field, node_is(node, kind) ? "malformed" : node_kind_name(node), expected};
    return FIELD_UNREADABLE;
}

static NatField read_nat(Block *block, const char *field, const Node *node) {
    if (node_is(node, NODE_NAT))
        return (NatField){FIELD_PRESENT, node->nat};
    return (NatField){.state =
                          node ? note_fault(block, field, node, NODE_NAT, "a Nat") : FIELD_ABSENT};
}

static TimeField time_of(const Node *node) {
    if (node_is(node, NODE_NAT) && nat_is_small(node->nat))
        return time_field(node->nat.small);
    return (TimeField){.state = node ? FIELD_UNREADABLE : FIELD_ABSENT};
}

static TimeField read_time(Block *block, const char *field, const Node *node) {
    TimeField time = time_of(node);
    if (time.state == FIELD_UNREADABLE)
        note_fault(block, field, node, NODE_NAT, "a Nat of 64 bits");
    return time;
}

static BytesField read_bytes(Block *block, const char *field, const Node *node, NodeKind kind) {
    if (node_is(node, kind))
        return (BytesField){FIELD_PRESENT, node->bytes};
    const char *expected = kind == NODE_TEXT ? "Text" : "a Blob";
    return (BytesField){.state =
                            node ? note_fault(block, field, node, kind, expected) : FIELD_ABSENT};
}

bool account_from_value(const Node *value, Account *out) {
    const Node *owner = node_item(value, 0);
    *out = (Account){0};
    if (!node_is(owner, NODE_BLOB) || value->count > 2 ||
        !principal_from_bytes(owner->bytes, &out->owner))
        return false;
    const Node *subaccount = owner->next;
    return !subaccount ||
           (subaccount->kind == NODE_BLOB && account_set_subaccount(out, subaccount->bytes));
}

static void read_party(Block *block, const char *field, const Node *node, AccountField *out) {
    if (node)
        out->state =
            account_from_value(node, &out->value)
                ? FIELD_PRESENT
                : note_fault(block, field, node, NODE_ARRAY, "an Array of owner and subaccount");
}

/* ICRC-3's grammar: the number of a standard, a lower-case letter, then those, digits, _ or -. */
static bool is_well_formed_btype(Bytes name) {
    size_t digits = 0;
    while (digits < name.size && is_digit(name.data[digits]))
        digits++;
    if (!digits || digits == name.size || name.data[0] == '0')
        return false;
    for (size_t i = digits; i < name.size; i++) {
        uint8_t c = name.data[i];
        if (!(c >= 'a' && c <= 'z') && (i == digits || !(is_digit(c) || c == '_' || c == '-')))
            return false;
    }
    return true;
}

static Operation operation_of_btype(Bytes name) {
    if (bytes_are(name, "1xfer") || bytes_are(name, "2xfer"))
        return OPERATION_TRANSFER;
    if (bytes_are(name, "1mint"))
        return OPERATION_MINT;
    if (bytes_are(name, "1burn"))
        return OPERATION_BURN;
    if (bytes_are(name, "2approve"))
        return OPERATION_APPROVE;
    return is_well_formed_btype(name) ? OPERATION_OTHER : OPERATION_UNREADABLE;
}

static Operation operation_of_op(Bytes name) {
    for (Operation operation = OPERATION_TRANSFER; operation <= OPERATION_APPROVE; operation++)
        if (bytes_are(name, operation_name(operation)))
            return operation;
    return OPERATION_UNREADABLE;
}

/* The first field under each name that is read, in a block or in its `tx`. */
typedef struct {
    const Node *phash, *btype, *tx, *ts, *op, *amt, *from, *to, *spender, *fee, *memo, *expires_at,
        *expected_allowance;
} Fields;

#define RETURN_IF_NAMED(field)                                                                     \
    if (name.size == sizeof(#field) - 1 && !memcmp(name.data, #field, sizeof(#field) - 1))         \
    return &fields->field

static inline const Node **place_for(Fields *fields, Bytes name) {
    RETURN_IF_NAMED(ts);
    RETURN_IF_NAMED(tx);
    RETURN_IF_NAMED(op);
    RETURN_IF_NAMED(to);
    RETURN_IF_NAMED(amt);
    RETURN_IF_NAMED(fee);
    RETURN_IF_NAMED(from);
    RETURN_IF_NAMED(memo);
    RETURN_IF_NAMED(phash);
    RETURN_IF_NAMED(btype);
    RETURN_IF_NAMED(spender);
    RETURN_IF_NAMED(expires_at);
    RETURN_IF_NAMED(expected_allowance);
    return NULL;
}

/* One walk, where looking each name up would take thirteen. */
static void sort_fields(const Node *map, Fields *fields) {
    for (const Node *field = node_is(map, NODE_MAP) ? map->first : NULL; field;
         field = field->next) {
        const Node **place = place_for(fields, field->label.name);
        if (place && !*place)
            *place = field;
    }
}

static void read_operation(Block *block, const Node *btype, const Node *op) {
    block->btype = read_bytes(block, "btype", btype, NODE_TEXT);
    block->type_name = btype ? block->btype.value : read_bytes(block, "tx.op", op, NODE_TEXT).value;
    block->tx.operation =
        btype ? operation_of_btype(block->type_name) : operation_of_op(block->type_name);
    if (block->tx.operation == OPERATION_UNREADABLE)
        note_fault(block, btype ? "btype" : "tx.op", btype ? btype : op, NODE_TEXT,
                   btype ? "a block type such as 1xfer" : "xfer, mint, burn or approve");
}

static void read_transaction(Block *block, const Fields *tx) {
    Transaction *out = &block->tx;
    out->amount = read_nat(block, "tx.amt", tx->amt);
    if (!tx->amt && out->operation != OPERATION_OTHER)
        note_fault(block, "tx.amt", NULL, NODE_NAT, "a Nat");
    out->stamp = read_time(block, "tx.ts", tx->ts);
    if (tx->ts)
        block->second_stamp = time_of(node_field(&(Node){NODE_MAP, .first = tx->ts->next}, "ts"));
    read_party(block, "tx.from", tx->from, &out->party[PARTY_FROM]);
    read_party(block, "tx.to", tx->to, &out->party[PARTY_TO]);
    read_party(block, "tx.spender", tx->spender, &out->party[PARTY_SPENDER]);
    out->fee = read_nat(block, "tx.fee", tx->fee);
    out->memo = read_bytes(block, "tx.memo", tx->memo, NODE_BLOB);
    out->expires_at = read_time(block, "tx.expires_at", tx->expires_at);
    out->expected_allowance = read_nat(block, "tx.expected_allowance", tx->expected_allowance);
}

static void read_decree(Block *block, const Node *tx) {
    const Node *caller = node_field(tx, "caller");
    const Node *reason = node_field(tx, "reason");
    bool mints = bytes_are(block->type_name, "122mint");
    if (!mints && !bytes_are(block->type_name, "122burn"))
        return;
    block->tx.decree.operation = mints ? OPERATION_MINT : OPERATION_BURN;
    if (node_is(reason, NODE_TEXT))
        block->tx.decree.reason = reason->bytes;
    if (!node_is(caller, NODE_BLOB) ||
        !principal_from_bytes(caller->bytes, &block->tx.decree.caller))
        block->tx.decree.caller = (Principal){0};
}

void icrc3_read_block(const Node *value, uint64_t id, Block *out) {
    *out = (Block){.id = id, .value = value};
    Fields top = {0};
    Fields tx = {0};
    sort_fields(value, &top);
    sort_fields(top.tx, &tx);
    const Node *parent = top.phash;
    if (parent)
        out->parent_state =
            parent->kind == NODE_BLOB && hash_from_bytes(parent->bytes, &out->parent)
                ? FIELD_PRESENT
                : note_fault(out, "phash", parent, NODE_BLOB, "a Blob of 32 bytes");
    /* Any block can be written as a Blob with the same hash, and then shows no parent. */
    out->may_be_first = !parent && value->kind == NODE_MAP;
    read_operation(out, top.btype, tx.op);
    read_transaction(out, &tx);
    if (out->tx.operation == OPERATION_OTHER)
        read_decree(out, top.tx);
    out->time = value->kind == NODE_MAP ? read_time(out, "ts", top.ts)
                                        : (TimeField){.state = FIELD_UNREADABLE};
    /* Other standards define fields of their own under these names, such as an NFT's accounts. */
    if (out->tx.operation == OPERATION_OTHER && out->parent_state != FIELD_UNREADABLE &&
        out->tx.stamp.state != FIELD_UNREADABLE)
        out->fault = (FieldFault){0};
}
