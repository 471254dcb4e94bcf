#include "audit/certificate/request_status.h"

#include "audit/certificate/certificate.h"
#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"

const char *const ledger_errors[] = {"AllowanceChanged",
                                     "BadBurn",
                                     "BadFee",
                                     "CreatedInFuture",
                                     "Duplicate",
                                     "Expired",
                                     "GenericError",
                                     "InsufficientAllowance",
                                     "InsufficientFunds",
                                     "TemporarilyUnavailable",
                                     "TooOld",
                                     "TxCreatedInFuture",
                                     "TxDuplicate",
                                     "TxTooOld",
                                     NULL};

static const char *error_name(const Node *variant) {
    for (size_t i = 0; node_is(variant, NODE_VARIANT) && variant->first && ledger_errors[i]; i++)
        if (label_is(&variant->first->label, ledger_errors[i]))
            return ledger_errors[i];
    return NULL;
}

static const char *answer_of(Bytes reply) {
    Node *arguments = NULL;
    Error is_not_candid;
    const Node *result =
        candid_parse(reply, lasting(), &arguments, &is_not_candid) ? node_item(arguments, 0) : NULL;
    const Node *outcome = node_is(result, NODE_VARIANT) ? result->first : NULL;
    if (outcome && label_is(&outcome->label, "Ok"))
        return outcome->kind == NODE_NAT
                   ? lasting_printf("Ok %s", nat_text(outcome->nat, lasting()))
                   : "Ok";
    if (!outcome || !label_is(&outcome->label, "Err"))
        return NULL;
    return error_name(outcome) ? lasting_printf("Err %s", error_name(outcome)) : "Err";
}

static const char *text_of(const HashTree *tree, const char *label) {
    Bytes leaf;
    return hash_tree_leaf(tree, label, &leaf) ? arena_text(lasting(), leaf) : NULL;
}

RequestStatuses certificate_requests(Bytes certificate) {
    RequestStatuses requests = {0};
    Node *envelope = NULL;
    const HashTree *tree = NULL;
    Error fault; /* certificate_verify reports it */
    if (!cbor_parse(certificate, lasting(), &envelope, &fault) ||
        !hash_tree_read(node_field(envelope, "tree"), lasting(), &tree, &fault))
        return requests;
    tree = hash_tree_child(tree, BYTES("request_status"));
    for (const HashTree *item = tree ? tree->first : NULL; item; item = item->next) {
        if (item->kind != TREE_LABELED || !text_of(item->left, "status"))
            continue;
        RequestStatus request = {item->bytes, text_of(item->left, "status"),
                                 .reject_message = text_of(item->left, "reject_message")};
        Bytes code;
        if (!hash_tree_leaf(item->left, "reject_code", &code) ||
            !leb128_to_u64(code, &request.reject_code))
            request.reject_code = 0;
        request.error_code = text_of(item->left, "error_code");
        request.has_reply = hash_tree_leaf(item->left, "reply", &request.reply);
        request.answer = request.has_reply ? answer_of(request.reply) : NULL;
        LIST_PUSH(requests, request);
    }
    return requests;
}

bool is_call_body(const Node *document) {
    const Node *certificate = node_field(document, "certificate");
    Principal canister;
    return node_is(certificate, NODE_BLOB) && !node_field(document, "hash_tree") &&
           (node_field(document, "status") ||
            (document->count == 1 &&
             !certificate_canisters(certificate->bytes, lasting(), &canister) &&
             certificate_requests(certificate->bytes).count));
}
