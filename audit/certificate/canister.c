/* The paths are those of "Canister information", in the interface specification. */
#include "audit/certificate/canister.h"

#include "decoders/cbor/cbor.h"

static int compare_texts(const void *a, const void *b) {
    return strcmp(((const PrincipalText *)a)->text, ((const PrincipalText *)b)->text);
}

const char *controllers_text(const Principal *controllers, size_t count) {
    LIST(PrincipalText) names = {0};
    Buffer text = {0};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(names, principal_text(&controllers[i]));
    LIST_SORT(names, compare_texts);
    FOR_EACH (name, names)
        buffer_printf(&text, "%s%s", text.size ? "," : "", name->text);
    return count ? arena_adopt(lasting(), &text) : "none";
}

static bool shows_canister(const HashTree *state) {
    Bytes leaf;
    return hash_tree_leaf(state, "module_hash", &leaf) ||
           hash_tree_leaf(state, "controllers", &leaf);
}

bool is_canister_certificate(Bytes file, Bytes *certificate) {
    Node *body = NULL;
    Error is_something_else;
    if (!cbor_parse(file, lasting(), &body, &is_something_else))
        return false;
    const Node *inner = node_field(body, "certificate");
    *certificate = node_is(inner, NODE_BLOB) && body->count == 1 ? inner->bytes : file;
    const HashTree *canisters = certificate_canister_tree(*certificate, lasting());
    for (const HashTree *item = canisters ? canisters->first : NULL; item; item = item->next)
        if (item->kind == TREE_LABELED && shows_canister(item->left))
            return true;
    return false;
}

static bool read_controllers(Bytes leaf, CertifiedCanister *out) {
    Node *list = NULL;
    Error malformed;
    if (!cbor_parse(leaf, lasting(), &list, &malformed) || !node_is(list, NODE_ARRAY))
        return false;
    FOR_CHILDREN (item, list) {
        Principal controller;
        if (item->kind != NODE_BLOB || !principal_from_bytes(item->bytes, &controller))
            return false;
        LIST_PUSH(out->controllers, controller);
    }
    return true;
}

bool canister_verify(Bytes certificate, const RootKey *root, const Principal *canister,
                     CertifiedCanister *out, Problems *problems) {
    Certificate valid;
    *out = (CertifiedCanister){0};
    if (!certificate_verify(certificate, root, canister, lasting(), &valid, problems))
        return false;
    const HashTree *state = hash_tree_child(certificate_canister_tree(certificate, lasting()),
                                            principal_bytes(canister));
    if (!shows_canister(state))
        return REFUSE(problems, PROBLEM_WRONG_LEDGER,
                      "the certificate shows no module_hash or controllers of canister %s",
                      principal_text(canister).text);
    Bytes leaf;
    CertifiedCanister shown = {.time = valid.time};
    shown.has_module_hash = hash_tree_leaf(state, "module_hash", &leaf);
    if (shown.has_module_hash && !hash_from_bytes(leaf, &shown.module_hash))
        return REFUSE(problems, PROBLEM_MALFORMED_CERTIFICATE, "its module_hash is not 32 bytes");
    shown.has_controllers = hash_tree_leaf(state, "controllers", &leaf);
    if (shown.has_controllers && !read_controllers(leaf, &shown))
        return REFUSE(problems, PROBLEM_MALFORMED_CERTIFICATE,
                      "its controllers are not a CBOR list of principals");
    *out = shown;
    return true;
}
