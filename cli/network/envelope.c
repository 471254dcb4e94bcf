#include "cli/network/envelope.h"

#include "decoders/cbor/cbor.h"

#include <sys/random.h>

enum {
    NONCE_BYTES = 16
};

const Principal anonymous_principal = {1, {4}};

static void add_bytes(Arena *arena, Node *parent, const char *name, NodeKind kind, Bytes bytes) {
    node_add(arena, parent, name, BYTES_NODE(kind, arena_copy(arena, bytes)));
}

static Node *new_content(const char *type, const Principal *sender, uint64_t expiry, Arena *arena) {
    Node *content = node_add(arena, NULL, NULL, EMPTY_NODE(NODE_MAP));
    add_bytes(arena, content, "request_type", NODE_TEXT, bytes_of_text(type));
    add_bytes(arena, content, "sender", NODE_BLOB, principal_bytes(sender));
    node_add(arena, content, "ingress_expiry", (Node){NODE_NAT, .nat = nat_of(expiry)});
    return content;
}

bool content_to_invoke(const char *type, Invocation invocation, const Principal *sender,
                       uint64_t expiry, Arena *arena, Node **out, Error *error) {
    uint8_t nonce[NONCE_BYTES];
    if (getentropy(nonce, sizeof nonce) != 0)
        return FAIL_ERRNO(error, "cannot make a nonce");
    *out = new_content(type, sender, expiry, arena);
    add_bytes(arena, *out, "canister_id", NODE_BLOB, principal_bytes(invocation.canister));
    add_bytes(arena, *out, "method_name", NODE_TEXT, bytes_of_text(invocation.method));
    add_bytes(arena, *out, "arg", NODE_BLOB, invocation.argument);
    add_bytes(arena, *out, "nonce", NODE_BLOB, bytes_of(nonce, sizeof nonce));
    return true;
}

Node *content_to_read_state(const Principal *sender, uint64_t expiry, Arena *arena) {
    Node *content = new_content("read_state", sender, expiry, arena);
    node_add(arena, content, "paths", EMPTY_NODE(NODE_ARRAY));
    return content;
}

void content_add_path(Node *content, const Bytes *labels, size_t count, Arena *arena) {
    Node *path = node_add(arena, node_field(content, "paths"), NULL, EMPTY_NODE(NODE_ARRAY));
    for (size_t i = 0; i < count; i++)
        add_bytes(arena, path, NULL, NODE_BLOB, labels[i]);
}

Bytes envelope_of(const Node *content, Bytes public_key, Bytes signature, Arena *arena) {
    Buffer out = {0};
    cbor_write_tag(&out, CBOR_TAG_SELF_DESCRIBED);
    cbor_write_map_head(&out, signature.size ? 3 : 1);
    cbor_write_text(&out, "content");
    cbor_write_value(&out, content);
    if (signature.size) {
        cbor_write_text(&out, "sender_pubkey");
        cbor_write_bytes(&out, public_key);
        cbor_write_text(&out, "sender_sig");
        cbor_write_bytes(&out, signature);
    }
    Bytes envelope = arena_copy(arena, buffer_bytes(&out));
    buffer_free(&out);
    return envelope;
}
