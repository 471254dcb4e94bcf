/* Binary Candid to Nodes, by the types that the message itself declares.
 *
 * Records become maps labelled by field id, a vec of nat8 a blob, and a function reference the
 * array [principal, method]. Nothing is coerced: by the specification a mistyped opt would turn
 * into null, which could hide a stamp or a certificate. */
#include "decoders/candid/candid.h"
#include "decoders/candid/candid_plain.h"
#include "decoders/value/account.h"
#include "decoders/value/leb128.h"
#include "decoders/value/text.h"

typedef struct {
    Input *input;
    Builder *builder;
    Error *error;
    CandidHeader header;
    uint64_t start;
    uint64_t values;
} Message;

static bool read_value(Message *message, int32_t type);

static bool read_flag(Message *message, bool *out) {
    Bytes byte;
    if (!input_take(message->input, 1, &byte, message->error))
        return false;
    *out = byte.data[0] == 1;
    return byte.data[0] <= 1 ||
           FAIL(message->error, "expected a Candid flag of 0 or 1, found %d", byte.data[0]);
}

static bool read_unbounded(Message *message, bool is_signed) {
    Bytes number;
    Nat nat;
    if (!candid_take_number(message->input, &number, message->error))
        return false;
    Leb128Sign sign = is_signed ? leb128_sign(number) : LEB128_UNSIGNED;
    NodeKind kind = NODE_NAT;
    if (is_signed)
        kind = sign == LEB128_NEGATIVE ? NODE_NEGATIVE : NODE_INT;
    return leb128_decode(number, sign, message->builder->arena, &nat, message->error) &&
           builder_number(message->builder, kind, nat);
}

static bool read_fixed(Message *message, size_t width, NodeKind kind) {
    Bytes bytes;
    if (!input_take(message->input, width, &bytes, message->error))
        return false;
    bool negative = kind == NODE_INT && bytes.data[width - 1] >= 0x80;
    uint64_t value = 0;
    for (size_t i = width; i-- > 0;)
        value = value << 8 | (bytes.data[i] ^ (negative ? 0xffU : 0));
    return builder_number(message->builder, negative ? NODE_NEGATIVE : kind, nat_of(value));
}

static bool read_sized(Message *message, NodeKind kind) {
    Bytes bytes;
    if (!candid_take_sized(message->input, &bytes, message->error))
        return false;
    if (kind == NODE_PRINCIPAL && bytes.size > PRINCIPAL_MAX_BYTES)
        return FAIL(message->error, "a principal is longer than %d bytes", PRINCIPAL_MAX_BYTES);
    return builder_bytes(message->builder, kind,
                         input_keep(message->input, message->builder->arena, bytes));
}

static bool expect_transparent(Message *message) {
    bool transparent = false;
    return read_flag(message, &transparent) &&
           (transparent || FAIL(message->error, "an opaque Candid reference cannot be read"));
}

static bool read_principal(Message *message) {
    return expect_transparent(message) && read_sized(message, NODE_PRINCIPAL);
}

static bool read_primitive(Message *message, int32_t type) {
    bool flag = false;
    switch (type) {
    case CANDID_NULL:
    case CANDID_RESERVED:
        return builder_empty(message->builder, type == CANDID_NULL ? NODE_NULL : NODE_OPAQUE);
    case CANDID_BOOL:
        return read_flag(message, &flag) &&
               builder_number(message->builder, NODE_BOOL, nat_of(flag));
    case CANDID_NAT:
    case CANDID_INT:
        return read_unbounded(message, type == CANDID_INT);
    case CANDID_FLOAT32:
    case CANDID_FLOAT64:
        return read_fixed(message, type == CANDID_FLOAT32 ? 4 : 8, NODE_OPAQUE);
    case CANDID_TEXT:
        return read_sized(message, NODE_TEXT);
    case CANDID_PRINCIPAL:
        return read_principal(message);
    case CANDID_EMPTY:
        return FAIL(message->error, "the Candid type empty has no value");
    default: /* nat8 to nat64, then int8 to int64 */
        return type >= CANDID_NAT64
                   ? read_fixed(message, (size_t)1 << (CANDID_NAT8 - type), NODE_NAT)
                   : read_fixed(message, (size_t)1 << (CANDID_INT8 - type), NODE_INT);
    }
}

static bool read_option(Message *message, const CandidType *type) {
    bool present = false;
    if (!read_flag(message, &present))
        return false;
    if (!present)
        return builder_empty(message->builder, NODE_NULL);
    return builder_open(message->builder, NODE_OPTION) && read_value(message, type->element) &&
           builder_close(message->builder);
}

static bool read_streamed_blocks(Message *message, int32_t type, uint64_t count) {
    const NodeSink *sink = &message->builder->sink;
    PlainRecord record;
    for (bool ok = true; ok; count--) {
        if (!count)
            return true;
        size_t size = candid_plain_record(&message->header, type, message->input->window, &record);
        input_skip(message->input, size);
        ok = size ? sink->take_block(sink->context, record.id, bytes_of(record.cbor, record.size),
                                     message->error)
                  : read_value(message, type);
    }
    return false;
}

static bool read_vector(Message *message, const CandidType *type) {
    if (type->element == CANDID_NAT8)
        return read_sized(message, NODE_BLOB);
    uint64_t count = 0;
    if (!candid_read_count(message->input, &count, message->error) ||
        !builder_open(message->builder, NODE_ARRAY))
        return false;
    Builder *builder = message->builder;
    if (builder->sink.take_block && builder->frames[builder->depth].streams)
        return read_streamed_blocks(message, type->element, count) && builder_close(builder);
    while (count--)
        if (!read_value(message, type->element))
            return false;
    return builder_close(message->builder);
}

static bool read_fields(Message *message, NodeKind kind, const CandidField *fields, size_t count) {
    if (!builder_open(message->builder, kind))
        return false;
    for (size_t i = 0; i < count; i++) {
        builder_id(message->builder, fields[i].id);
        if (!read_value(message, fields[i].type))
            return false;
    }
    return builder_close(message->builder);
}

static bool read_variant(Message *message, const CandidType *type) {
    uint64_t position = 0;
    if (!candid_read_count(message->input, &position, message->error))
        return false;
    if (position >= type->field_count)
        return FAIL(message->error, "a Candid variant has no case %" PRIu64, position);
    return read_fields(message, NODE_VARIANT, &type->fields[position], 1);
}

static bool read_function(Message *message) {
    return expect_transparent(message) && builder_open(message->builder, NODE_ARRAY) &&
           read_principal(message) && read_sized(message, NODE_TEXT) &&
           builder_close(message->builder);
}

static bool skip_future_value(Message *message) {
    uint64_t size = 0;
    uint64_t references = 0;
    Bytes skipped;
    return candid_read_count(message->input, &size, message->error) &&
           candid_read_count(message->input, &references, message->error) &&
           input_take(message->input, size, &skipped, message->error) &&
           builder_empty(message->builder, NODE_OPAQUE);
}

static bool read_value(Message *message, int32_t type) {
    uint64_t offset = input_offset(message->input);
    message->builder->place = offset;
    if (++message->values >
        LIMIT_CANDID_FREE_VALUES + LIMIT_CANDID_VALUES_PER_BYTE * (offset - message->start))
        return FAIL(message->error,
                    "a Candid message holds more than the limit of %d values per byte",
                    LIMIT_CANDID_VALUES_PER_BYTE);
    if (type < 0)
        return read_primitive(message, type);
    const CandidType *entry = &message->header.table[type];
    switch (entry->opcode) {
    case CANDID_OPT:
        return read_option(message, entry);
    case CANDID_VEC:
        return read_vector(message, entry);
    case CANDID_RECORD:
        return read_fields(message, NODE_MAP, entry->fields, entry->field_count);
    case CANDID_VARIANT:
        return read_variant(message, entry);
    case CANDID_FUNC:
        return read_function(message);
    case CANDID_SERVICE:
        return read_principal(message);
    default:
        return skip_future_value(message);
    }
}

static bool read_message(Input *input, Builder *builder, Arena *types) {
    Message message = {input, builder, builder->error, .start = input_offset(input)};
    if (!candid_read_header(input, types, &message.header, builder->error))
        return false;
    const CandidType *arguments = &message.header.arguments;
    for (size_t i = 0; i < arguments->field_count; i++)
        if (!read_value(&message, arguments->fields[i].type))
            return false;
    return true;
}

/* A shell may have put a line end after each reply. */
static bool skip_space(Input *input, Error *error) {
    while (input_fill(input, 1, error)) {
        if (!input->window.size || !is_space(input->window.data[0]))
            return true;
        input_skip(input, 1);
    }
    return false;
}

bool candid_read_sequence(Input *input, Builder *builder) {
    Arena types = {0};
    bool ok = skip_space(input, builder->error);
    while (ok && input->window.size) {
        ok = read_message(input, builder, &types) && skip_space(input, builder->error);
        arena_clear(&types);
    }
    arena_free(&types);
    return ok || FAIL_AT(builder->error, "Candid byte %" PRIu64, input_offset(input));
}

bool candid_parse(Bytes bytes, Arena *arena, Node **arguments, Error *error) {
    Input input = input_of_bytes(bytes);
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!builder_open(&builder, NODE_ARRAY) || !read_message(&input, &builder, arena) ||
        !builder_close(&builder) ||
        (input.window.size && !FAIL(error, "more data follows the Candid message")))
        return FAIL_AT(error, "Candid byte %" PRIu64, input_offset(&input));
    *arguments = builder.root;
    return true;
}
