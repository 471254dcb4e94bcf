#include "audit/model/send_request.h"

#include "decoders/protobuf/protobuf.h"
#include "decoders/value/account.h"

enum {
    REQUEST_MEMO = 1,
    REQUEST_PAYMENT,
    REQUEST_FEE,
    REQUEST_SUBACCOUNT,
    REQUEST_TO,
    REQUEST_STAMP = 7,
    WRAPPED = 1 /* every leaf is a message with this one field */
};

static bool unwrap(const ProtobufMessage *outer, unsigned field, ProtobufMessage *leaf) {
    Bytes bytes;
    return protobuf_bytes(outer, field, &bytes) && protobuf_split(bytes, leaf) &&
           leaf->present >> (WRAPPED + 1) == 0;
}

static bool add_number(const ProtobufMessage *outer, unsigned field, const char *name, Arena *arena,
                       Node *record) {
    ProtobufMessage leaf;
    uint64_t number = 0;
    if (!unwrap(outer, field, &leaf) || !protobuf_number(&leaf, WRAPPED, &number))
        return false;
    if (protobuf_has(outer, field))
        node_add(arena, record, name, (Node){NODE_NAT, .nat = nat_of(number)});
    return true;
}

static bool read_leaf_bytes(const ProtobufMessage *outer, unsigned field, Bytes *out) {
    ProtobufMessage leaf;
    return unwrap(outer, field, &leaf) && protobuf_bytes(&leaf, WRAPPED, out);
}

bool send_request_read(Bytes protobuf, Arena *arena, Node *record, Error *error) {
    ProtobufMessage request;
    ProtobufMessage payment;
    Bytes subaccount;
    Bytes to;
    Account payee;
    if (!protobuf_split(protobuf, &request) || !unwrap(&request, REQUEST_PAYMENT, &payment) ||
        !add_number(&payment, WRAPPED, "amount", arena, record) ||
        !add_number(&request, REQUEST_MEMO, "memo", arena, record) ||
        !add_number(&request, REQUEST_FEE, "fee", arena, record) ||
        !add_number(&request, REQUEST_STAMP, "created_at_time", arena, record) ||
        !read_leaf_bytes(&request, REQUEST_SUBACCOUNT, &subaccount) ||
        !read_leaf_bytes(&request, REQUEST_TO, &to))
        return FAIL(error, "expected a SendRequest in protobuf");
    if (!account_from_identifier(to, &payee))
        return FAIL(error, "to: expected an account identifier");
    node_add(arena, record, "to",
             BYTES_NODE(NODE_TEXT, arena_copy(arena, bytes_of_text(account_text(&payee).text))));
    if (protobuf_has(&request, REQUEST_SUBACCOUNT))
        node_add(arena, record, "from_subaccount", BYTES_NODE(NODE_BLOB, subaccount));
    return true;
}
