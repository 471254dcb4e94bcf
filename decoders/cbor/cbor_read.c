#include "decoders/cbor/cbor.h"

#include <cbor.h>

typedef enum {
    TOKEN_OTHER,
    TOKEN_UNSIGNED,
    TOKEN_NEGATIVE,
    TOKEN_BYTES,
    TOKEN_TEXT,
    TOKEN_ARRAY,
    TOKEN_MAP,
    TOKEN_TAG,
    TOKEN_NULL,
    TOKEN_BOOL,
    TOKEN_BREAK,
} TokenKind;

typedef struct {
    TokenKind kind;
    bool indefinite;
    uint64_t argument; /* the number, length or tag */
    const uint8_t *data;
} Token;

#if CBOR_MAJOR_VERSION == 0 && CBOR_MINOR_VERSION < 9
typedef size_t CborLength;
#else
typedef uint64_t CborLength;
#endif

/* libcbor reports each head through a callback of its own. These turn them into one Token. */
#define ON_ARGUMENT(name, Type, token_kind)                                                        \
    static void name(void *token, Type value) {                                                    \
        *(Token *)token = (Token){.kind = (token_kind), .argument = value};                        \
    }
#define ON_STRING(name, token_kind)                                                                \
    static void name(void *token, cbor_data data, CborLength size) {                               \
        *(Token *)token = (Token){.kind = (token_kind), .argument = size, .data = data};           \
    }
#define ON_MARK(name, token_kind)                                                                  \
    static void name(void *token) {                                                                \
        *(Token *)token = (Token){.kind = (token_kind), .indefinite = true};                       \
    }
ON_ARGUMENT(on_uint8, uint8_t, TOKEN_UNSIGNED)
ON_ARGUMENT(on_uint16, uint16_t, TOKEN_UNSIGNED)
ON_ARGUMENT(on_uint32, uint32_t, TOKEN_UNSIGNED)
ON_ARGUMENT(on_uint64, uint64_t, TOKEN_UNSIGNED)
ON_ARGUMENT(on_negint8, uint8_t, TOKEN_NEGATIVE)
ON_ARGUMENT(on_negint16, uint16_t, TOKEN_NEGATIVE)
ON_ARGUMENT(on_negint32, uint32_t, TOKEN_NEGATIVE)
ON_ARGUMENT(on_negint64, uint64_t, TOKEN_NEGATIVE)
ON_ARGUMENT(on_array, CborLength, TOKEN_ARRAY)
ON_ARGUMENT(on_map, CborLength, TOKEN_MAP)
ON_ARGUMENT(on_tag, uint64_t, TOKEN_TAG)
ON_ARGUMENT(on_bool, bool, TOKEN_BOOL)
ON_STRING(on_bytes, TOKEN_BYTES)
ON_STRING(on_text, TOKEN_TEXT)
ON_MARK(on_bytes_start, TOKEN_BYTES)
ON_MARK(on_text_start, TOKEN_TEXT)
ON_MARK(on_array_start, TOKEN_ARRAY)
ON_MARK(on_map_start, TOKEN_MAP)
ON_MARK(on_null, TOKEN_NULL)
ON_MARK(on_break, TOKEN_BREAK)

static const struct cbor_callbacks callbacks = {
    .uint8 = on_uint8,
    .uint16 = on_uint16,
    .uint32 = on_uint32,
    .uint64 = on_uint64,
    .negint8 = on_negint8,
    .negint16 = on_negint16,
    .negint32 = on_negint32,
    .negint64 = on_negint64,
    .byte_string = on_bytes,
    .byte_string_start = on_bytes_start,
    .string = on_text,
    .string_start = on_text_start,
    .array_start = on_array,
    .indef_array_start = on_array_start,
    .map_start = on_map,
    .indef_map_start = on_map_start,
    .tag = on_tag,
    .null = on_null,
    .boolean = on_bool,
    .indef_break = on_break,
    .float2 = cbor_null_float2_callback,
    .float4 = cbor_null_float4_callback,
    .float8 = cbor_null_float8_callback,
    .undefined = cbor_null_undefined_callback,
};

static bool read_any_token(Input *input, Token *token, Error *error) {
    for (;;) {
        *token = (Token){.kind = TOKEN_OTHER};
        struct cbor_decoder_result result =
            cbor_stream_decode(input->window.data, input->window.size, &callbacks, token);
        if (result.status == CBOR_DECODER_FINISHED) {
            input_skip(input, result.read);
            return true;
        }
        if (result.status != CBOR_DECODER_NEDATA)
            return FAIL(error, "0x%02x starts no CBOR item that a ledger writes",
                        input->window.data[0]);
        bool wrapped = result.required <= input->window.size; /* a length close to 2^64 */
        if (!input_demand(input, wrapped ? UINT64_MAX : result.required, error))
            return false;
    }
}

static bool read_token(Input *input, Token *token, Error *error) {
    for (int tags = 0; tags < LIMIT_SYNTAX_DEPTH; tags++) {
        if (!read_any_token(input, token, error))
            return false;
        if (tags && token->kind == TOKEN_BREAK)
            return FAIL(error, "a CBOR tag has no content");
        if (token->kind != TOKEN_TAG || token->argument != CBOR_TAG_SELF_DESCRIBED)
            return true;
    }
    return FAIL(error, "tags are nested deeper than the limit of %d levels", LIMIT_SYNTAX_DEPTH);
}

static bool join_chunks(Input *input, TokenKind kind, Buffer *joined, Error *error) {
    for (size_t cost = 0; cost <= LIMIT_RECORD_BYTES;) {
        Token chunk;
        if (!read_any_token(input, &chunk, error))
            return false;
        if (chunk.kind == TOKEN_BREAK)
            return true;
        if (chunk.kind != kind || chunk.indefinite)
            return FAIL(error, "a chunk of a CBOR string is of another type");
        buffer_append(joined, bytes_of(chunk.data, chunk.argument));
        cost += chunk.argument + sizeof(Node); /* or empty chunks would be free */
    }
    return FAIL(error, "a string is longer than the limit of %d MiB",
                LIMIT_RECORD_BYTES / MEBIBYTE);
}

static bool read_string(Input *input, Builder *builder, const Token *token, Bytes *out) {
    if (!token->indefinite) {
        *out = input_keep(input, builder->arena, bytes_of(token->data, token->argument));
        return true;
    }
    Buffer joined = {0};
    bool ok = join_chunks(input, token->kind, &joined, builder->error);
    *out = arena_copy(builder->arena, buffer_bytes(&joined));
    buffer_free(&joined);
    return ok;
}

/* A plain or big integer. `natural` is the kind that it gets unless it is negative. */
static bool read_integer(Input *input, Builder *builder, const Token *token, NodeKind natural,
                         Node *out) {
    if (token->kind == TOKEN_UNSIGNED || token->kind == TOKEN_NEGATIVE) {
        out->kind = token->kind == TOKEN_NEGATIVE ? NODE_NEGATIVE : natural;
        out->nat = nat_of(token->argument);
        return true;
    }
    if (token->kind != TOKEN_TAG)
        return FAIL(builder->error, "expected a CBOR integer");
    if (token->argument != CBOR_TAG_BIG_NAT && token->argument != CBOR_TAG_BIG_NEGATIVE)
        return FAIL(builder->error, "CBOR tag %" PRIu64 " has no meaning in a ledger's data",
                    token->argument);
    Token content;
    Bytes digits;
    if (!read_token(input, &content, builder->error))
        return false;
    if (content.kind != TOKEN_BYTES)
        return FAIL(builder->error, "expected bytes under CBOR tag %" PRIu64, token->argument);
    if (!read_string(input, builder, &content, &digits))
        return false;
    out->kind = token->argument == CBOR_TAG_BIG_NEGATIVE ? NODE_NEGATIVE : natural;
    out->nat = nat_from_big_endian(digits);
    return nat_check_size(digits.size, builder->error);
}

static bool read_tagged_int(Input *input, Builder *builder, Node *out) {
    static const char shape[] = "expected [\"Int\", n] under CBOR tag 27";
    Error *error = builder->error;
    Token array;
    Token token;
    Bytes name = {0};
    if (!read_token(input, &array, error))
        return false;
    if (array.kind != TOKEN_ARRAY || (!array.indefinite && array.argument != 2))
        return FAIL(error, "%s", shape);
    if (!read_token(input, &token, error) ||
        (token.kind == TOKEN_TEXT && !read_string(input, builder, &token, &name)))
        return false;
    if (!bytes_are(name, "Int"))
        return FAIL(error, "%s", shape);
    if (!read_token(input, &token, error) || !read_integer(input, builder, &token, NODE_INT, out))
        return false;
    return !array.indefinite || (read_token(input, &token, error) &&
                                 (token.kind == TOKEN_BREAK || FAIL(error, "%s", shape)));
}

static bool read_number(Input *input, Builder *builder, const Token *token) {
    Node number;
    bool tagged = token->kind == TOKEN_TAG && token->argument == CBOR_TAG_TYPED_OBJECT;
    return (tagged ? read_tagged_int(input, builder, &number)
                   : read_integer(input, builder, token, NODE_NAT, &number)) &&
           builder_number(builder, number.kind, number.nat);
}

static bool read_rest(Input *input, Builder *builder, const Token *token);

static bool read_entry(Input *input, Builder *builder, const Token *key) {
    Bytes name;
    if (key->kind != TOKEN_TEXT)
        return FAIL(builder->error, "expected text as the key of a CBOR map");
    return read_string(input, builder, key, &name) && builder_name(builder, name) &&
           cbor_read_item(input, builder);
}

static bool read_container(Input *input, Builder *builder, const Token *head) {
    bool is_map = head->kind == TOKEN_MAP;
    if (!builder_open(builder, is_map ? NODE_MAP : NODE_ARRAY))
        return false;
    for (uint64_t i = 0; head->indefinite || i < head->argument; i++) {
        Token token;
        builder->place = input_offset(input);
        if (!read_token(input, &token, builder->error))
            return false;
        if (head->indefinite && token.kind == TOKEN_BREAK)
            break;
        if (!(is_map ? read_entry(input, builder, &token) : read_rest(input, builder, &token)))
            return false;
    }
    return builder_close(builder);
}

static bool read_rest(Input *input, Builder *builder, const Token *token) {
    Bytes bytes;
    switch (token->kind) {
    case TOKEN_UNSIGNED:
    case TOKEN_NEGATIVE:
    case TOKEN_TAG:
        return read_number(input, builder, token);
    case TOKEN_BYTES:
    case TOKEN_TEXT:
        return read_string(input, builder, token, &bytes) &&
               builder_bytes(builder, token->kind == TOKEN_TEXT ? NODE_TEXT : NODE_BLOB, bytes);
    case TOKEN_ARRAY:
    case TOKEN_MAP:
        return read_container(input, builder, token);
    case TOKEN_NULL:
        return builder_empty(builder, NODE_NULL);
    case TOKEN_BOOL:
        return builder_number(builder, NODE_BOOL, nat_of(token->argument));
    case TOKEN_OTHER:
        return builder_empty(builder, NODE_OPAQUE);
    case TOKEN_BREAK:
        break;
    }
    return FAIL(builder->error, "expected a CBOR item, found a break");
}

bool cbor_read_item(Input *input, Builder *builder) {
    Token token;
    builder->place = input_offset(input);
    return read_token(input, &token, builder->error) && read_rest(input, builder, &token);
}

bool cbor_skim_sequence(Input *input, Builder *builder, CborSkimmer skim) {
    Error *error = builder->error;
    while (skim(builder->sink.context, input, error) && input_fill(input, 1, error)) {
        if (!input->window.size)
            return true;
        if (!cbor_read_item(input, builder))
            break;
    }
    return FAIL_AT(error, "byte %" PRIu64, input_offset(input));
}

bool cbor_parse(Bytes bytes, Arena *arena, Node **out, Error *error) {
    Input input = input_of_bytes(bytes);
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!cbor_read_item(&input, &builder) ||
        (input.window.size && !FAIL(error, "more data follows the CBOR item")))
        return FAIL_AT(error, "byte %" PRIu64, input_offset(&input));
    *out = builder.root;
    return true;
}
