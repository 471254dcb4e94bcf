/* What ICRC-3 asks of a block, beyond what it takes to read one. */
#include "audit/family/icrc3.h"

bool icrc3_repeats_a_key(const Node *value) {
    if (value->kind != NODE_MAP && value->kind != NODE_ARRAY)
        return false;
    FOR_CHILDREN (child, value)
        if (icrc3_repeats_a_key(child))
            return true;
    return value->kind == NODE_MAP && node_repeated_field(value);
}

/* Other standards have operations of their own under these names, such as an NFT's mint. */
static bool contradicts_itself(const Block *block, Operation by_btype) {
    const Node *op = node_field(node_field(block->value, "tx"), "op");
    if (!HAS(block->btype) || !node_is(op, NODE_TEXT) || !operation_name(by_btype))
        return false;
    for (Operation other = OPERATION_TRANSFER; other <= OPERATION_APPROVE; other++)
        if (other != by_btype && bytes_are(op->bytes, operation_name(other)))
            return true;
    return false;
}

/* From "ICRC-1 and ICRC-2 Block Schema". */
unsigned icrc3_departures(const Block *block) {
    Charges charges = icrc3_read_charges(block);
    Operation operation = block->tx.operation;
    bool needs_fee = operation == OPERATION_TRANSFER || operation == OPERATION_APPROVE;
    unsigned departures = 0;
    if (needs_fee && !charges.fee.state)
        departures |= 1U << DEPARTURE_NO_FEE;
    if (contradicts_itself(block, charges.operation))
        departures |= 1U << DEPARTURE_TWO_TYPES;
    if (icrc3_repeats_a_key(block->value))
        departures |= 1U << DEPARTURE_REPEATED_KEY;
    if (!block->time.state && HAS(block->tx.stamp))
        departures |= 1U << DEPARTURE_NO_TIME;
    return departures;
}
