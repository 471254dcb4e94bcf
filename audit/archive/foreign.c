#include "audit/archive/foreign.h"

#include "audit/certificate/request_status.h"
#include "decoders/dump/syntax.h"

#define EXPORT "export the ledger with icrc3-export"
#define EXPORT_ICP EXPORT ", or save its replies of query_encoded_blocks"
#define EXPORT_ICRC EXPORT ", or save its replies of icrc3_get_blocks"

/* What a reply holds under Ok, as a Candid variant or as JSON; or else the reply. */
static const Node *answer_of(const Node *reply) {
    if (node_is(reply, NODE_VARIANT) && reply->first && label_is(&reply->first->label, "Ok"))
        return reply->first;
    return node_field(reply, "Ok") ? node_field(reply, "Ok") : reply;
}

static const Node *first_of(const Node *node, const char *list) {
    return node_item(node_field(node, list), 0);
}

/* By what /call, /block, /search/transactions and /account/balance have in common. */
static bool is_from_rosetta(const Node *node) {
    return node_field(node, "block_identifier") || node_field(node, "idempotent") ||
           node_field(node_field(node, "block"), "block_identifier") ||
           node_field(first_of(node, "transactions"), "block_identifier") ||
           (node_field(node, "transactions") && node_field(node, "total_count"));
}

static const char *from_dashboard(const Node *node) {
    if (node_field(node, "block_height") && node_field(node, "transfer_type"))
        return "it is a reply of the dashboard's API, whose rows are not the ICP ledger's blocks "
               "and so prove nothing; " EXPORT_ICP;
    if (node_field(node, "total_transactions") ||
        (node_field(node, "ledger_canister_id") && node_field(node, "index")))
        return "it is a reply of the dashboard's API, whose rows are not the ledger's blocks and "
               "so prove nothing; " EXPORT_ICRC;
    return NULL;
}

static const char *list_of_transactions(const Node *answer) {
    const Node *first = node_field(first_of(answer, "transactions"), "transaction");
    if (!node_is(node_field(answer, "transactions"), NODE_ARRAY))
        return NULL;
    if (!node_field(answer, "balance") && !node_field(answer, "oldest_tx_id"))
        return "it is a reply of get_transactions, which has no hashes and so proves "
               "nothing; " EXPORT_ICRC;
    if (node_field(first, "operation"))
        return "it is a reply of the ICP index, which lists one account's transactions without "
               "hashes and so proves nothing; " EXPORT_ICP;
    return "it is a reply of an index canister, which lists one account's transactions without "
           "hashes and so proves nothing; " EXPORT;
}

static const char *http_body(const Node *node) {
    if (is_call_body(node))
        return "it is the HTTP body of a call, and holds no blocks; icrc3-audit certificate shows "
               "the call's status, and for an archive " EXPORT;
    if (node_field(node, "reject_code") && node_field(node, "reject_message"))
        return "it is the HTTP body of a call or query that was rejected, which nothing "
               "certifies; " EXPORT;
    if (node_field(node, "status") && node_field(node_field(node, "reply"), "arg"))
        return "it is the HTTP body of a query; save the Candid reply in its reply.arg, or " EXPORT;
    return NULL;
}

/* Rosetta's signed_transaction is a list of [kind, envelopes], bare or under `requests`. */
static bool is_signed_call(const Node *node) {
    const Node *requests = node_field(node, "requests") ? node_field(node, "requests") : node;
    return node_field(node_item(node_item(node_item(requests, 0), 1), 0), "update") ||
           node_field(node_field(node, "content"), "request_type") ||
           node_field(node, "signed_transaction");
}

const char *foreign_document(const Node *node, const Node *holder) {
    if (is_from_rosetta(node))
        return "it is a reply of Rosetta's API, which rewrites each block and so proves "
               "nothing; " EXPORT ", or give Rosetta's db.sqlite with a tip certificate beside it";
    const char *name = from_dashboard(node);
    if (name || holder)
        return name;
    if (is_signed_call(node))
        return "it is a signed call, as it is sent to a ledger, and holds no blocks; " EXPORT;
    name = http_body(node);
    return name ? name : list_of_transactions(answer_of(node));
}

const char *foreign_text(Bytes head) {
    Bytes cbor;
    const Node *document = syntax_cbor_document(head, &cbor);
    const char *name = foreign_document(document, NULL);
    return name || !document ? name : "it is CBOR in hex; decode it first, as xxd -r -p does";
}
