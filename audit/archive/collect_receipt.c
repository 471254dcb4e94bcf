/* A receipt: a header, one tip, and records with consecutive ids. It has this one form, so that no
 * two readers can see different payments in it. */
#include "audit/archive/collect.h"
#include "decoders/value/fields.h"

bool is_receipt_header(const Collector *collector, const Node *node) {
    return collector->syntax == SYNTAX_CBOR && !collector->recognised &&
           node_field(node, "receipt") && node_field(node, "ledger");
}

bool collect_receipt_header(Collector *collector, const Node *header, Error *error) {
    const Node *format = node_field(header, "receipt");
    const Node *ledger = node_field(header, "ledger");
    const Node *block = node_field(header, "block");
    ReceiptFile receipt = {.path = collector->file->path, .first_id = NO_BLOCK};
    LedgerInfo info = {receipt.path, .has_canister = true};
    collector->recognised = true;
    if (!node_is(format, NODE_NAT) || !nat_equal(format->nat, nat_of(RECEIPT_FORMAT)))
        return FAIL(error, "this receipt is not of format %d; use a newer icrc3-audit",
                    RECEIPT_FORMAT);
    if (header->count != 3 || !node_is(ledger, NODE_TEXT) || !node_is(block, NODE_NAT))
        return FAIL(error, "expected a receipt's header to have just a ledger and a block number");
    if (!read_principal(ledger, &info.canister, error) || !read_block_id(block, &receipt.id, error))
        return FAIL_AT(error, "the receipt's header");
    collector->receipt = LASTING_COPY(receipt);
    LIST_PUSH(collector->archive->receipts, collector->receipt);
    return ledger_info_merge(&collector->archive->info, &info, error);
}

static bool is_tip(const Node *node) {
    bool has_tree = node_is(node_field(node, "hash_tree"), NODE_BLOB);
    return node_is(node_field(node, "certificate"), NODE_BLOB) && node->count == 1U + has_tree;
}

static bool is_record(const Node *node) {
    return node_is(node_field(node, "id"), NODE_NAT) && node->count == 2 &&
           (node_field(node, "block") || node_is(node_field(node, "encoded"), NODE_BLOB));
}

bool receipt_note_document(ReceiptFile *receipt, const Node *node, Error *error) {
    if (!is_tip(node))
        return is_record(node) || FAIL_EXPECTED(error, "a receipt's tip, or a record", node);
    receipt->is_out_of_order |= receipt->has_tip || receipt->count;
    receipt->has_tip = true;
    return true;
}

void receipt_note_record(ReceiptFile *receipt, uint64_t id) {
    if (!receipt->count)
        receipt->first_id = id;
    receipt->is_out_of_order |= id != receipt->first_id + receipt->count;
    receipt->count++;
}
