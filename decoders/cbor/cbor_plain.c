#include "decoders/cbor/cbor_plain.h"

/* Both are far inside limits.h, so that only the general reader has to enforce that. */
enum {
    PLAIN_BYTES = 1 << 16,
    PLAIN_DEPTH = 8
};

/* RFC 8949, 3.1 */
enum {
    MAJOR_UNSIGNED = 0,
    MAJOR_BYTES = 2,
    MAJOR_TEXT = 3,
    MAJOR_ARRAY = 4,
    MAJOR_MAP = 5,
    MAJOR_NONE = 8
};

/* A cursor is the next byte to read, or NULL once the input has proved not to be plain. */
typedef const uint8_t *Cursor;

typedef struct {
    unsigned major;
    uint64_t argument;
} Head;

/* Eight bytes, or as many as are left. */
static inline uint64_t load_first_word(Cursor at, size_t rest) {
    if (rest >= 8)
        return load_word(at);
    uint8_t padded[8] = {0};
    memcpy(padded, at, rest);
    return load_word(padded);
}

static inline Head read_head(Cursor *at, Cursor end) {
    if (*at == end)
        return (Head){MAJOR_NONE, 0};
    Head head = {**at >> 5, **at & 31};
    ++*at;
    if (head.argument < 24)
        return head;
    size_t width = (size_t)1 << (head.argument - 24);
    size_t rest = (size_t)(end - *at);
    if (width > 8 || width > rest)
        return (Head){MAJOR_NONE, 0};
    head.argument = BIG_ENDIAN_64(load_first_word(*at, rest)) >> (64 - 8 * width);
    *at += width;
    return head;
}

static inline bool is_short_ascii(Cursor at, size_t size) {
    static const uint8_t top_bits[16] = {128, 128, 128, 128, 128, 128, 128, 128};
    return !(load_word(at) & load_word(top_bits + 8 - size));
}

static inline Cursor skip_text(Cursor at, Cursor end, uint64_t size) {
    if (size < 8 && end - at >= 8)
        return is_short_ascii(at, size) ? at + size : NULL;
    if (size > (size_t)(end - at))
        return NULL;
    uint8_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= at[i];
    return bits & 128 ? NULL : at + size;
}

static inline Cursor skip_string(Cursor at, Cursor end, Head head) {
    if (head.major == MAJOR_TEXT)
        return skip_text(at, end, head.argument);
    return head.argument > (size_t)(end - at) ? NULL : at + head.argument;
}

static inline Cursor read_key(Cursor at, Cursor end, Bytes *out) {
    size_t size = end - at > 8 ? *at ^ MAJOR_TEXT << 5U : 8;
    if (size < 8) {
        *out = bytes_of(at + 1, size);
        return is_short_ascii(at + 1, size) ? at + 1 + size : NULL;
    }
    Head head = read_head(&at, end);
    *out = bytes_of(at, head.argument);
    return head.major == MAJOR_TEXT ? skip_text(at, end, head.argument) : NULL;
}

static Cursor skip_children(Cursor at, Cursor end, Head parent, int depth) {
    if (depth == PLAIN_DEPTH)
        return NULL;
    for (uint64_t i = 0; at && i < parent.argument; i++) {
        Bytes key;
        if (parent.major == MAJOR_MAP && !(at = read_key(at, end, &key)))
            return NULL;
        Head head = read_head(&at, end);
        if (head.major == MAJOR_BYTES || head.major == MAJOR_TEXT)
            at = skip_string(at, end, head);
        else if (head.major == MAJOR_ARRAY || head.major == MAJOR_MAP)
            at = skip_children(at, end, head, depth + 1);
        else if (head.major != MAJOR_UNSIGNED)
            return NULL;
    }
    return at;
}

static Cursor decode_children(Cursor at, Cursor end, Head parent, int depth, Arena *arena,
                              Node **first) {
    *first = NULL;
    if (depth == PLAIN_DEPTH || parent.argument > (size_t)(end - at))
        return NULL;
    if (!parent.argument)
        return at;
    Node *node = *first = arena_alloc(arena, parent.argument * sizeof *node);
    for (const Node *last = node + parent.argument - 1; at; node++) {
        Bytes key = {0};
        if (parent.major == MAJOR_MAP && !(at = read_key(at, end, &key)))
            return NULL;
        Head head = read_head(&at, end);
        node->label = (Label){.name = key};
        node->next = node == last ? NULL : node + 1;
        if (head.major == MAJOR_UNSIGNED) {
            node->kind = NODE_NAT;
            node->nat = nat_of(head.argument);
        } else if (head.major == MAJOR_BYTES || head.major == MAJOR_TEXT) {
            node->kind = head.major == MAJOR_TEXT ? NODE_TEXT : NODE_BLOB;
            node->bytes = bytes_of(at, head.argument);
            at = skip_string(at, end, head);
        } else if (head.major == MAJOR_ARRAY || head.major == MAJOR_MAP) {
            node->kind = head.major == MAJOR_MAP ? NODE_MAP : NODE_ARRAY;
            node->count = head.argument;
            at = decode_children(at, end, head, depth + 1, arena, &node->first);
        } else {
            return NULL;
        }
        if (node == last)
            break;
    }
    return at;
}

static Cursor end_of(Bytes bytes) {
    return bytes_after(bytes, min_size(bytes.size, PLAIN_BYTES)).data;
}

static inline size_t record_head(Bytes bytes, Bytes second_key, uint64_t *id) {
    const Bytes before = BYTES("\xa2\x62id");
    if (!bytes_start_with(bytes, before))
        return 0;
    Cursor at = bytes.data + before.size;
    Head head = read_head(&at, end_of(bytes));
    size_t size = (size_t)(at - bytes.data);
    *id = head.argument;
    return head.major == MAJOR_UNSIGNED && bytes_start_with(bytes_after(bytes, size), second_key)
               ? size + second_key.size
               : 0;
}

size_t plain_record_head(Bytes bytes, uint64_t *id) {
    return record_head(bytes,
                       BYTES("\x65"
                             "block"),
                       id);
}

static const Head one_item = {MAJOR_ARRAY, 1};

size_t plain_value_size(Bytes bytes) {
    Cursor after = skip_children(bytes.data, end_of(bytes), one_item, 0);
    return after ? (size_t)(after - bytes.data) : 0;
}

size_t plain_value_decode(Bytes bytes, Arena *arena, const Node **out) {
    Node *value = NULL;
    Cursor after = decode_children(bytes.data, end_of(bytes), one_item, 0, arena, &value);
    *out = value;
    return after ? (size_t)(after - bytes.data) : 0;
}

size_t plain_encoded_head(Bytes bytes, uint64_t *id) {
    return record_head(bytes,
                       BYTES("\x67"
                             "encoded"),
                       id);
}

size_t plain_encoded_record(Bytes bytes, uint64_t *id, Bytes *encoded) {
    size_t size = plain_encoded_head(bytes, id);
    if (!size)
        return 0;
    Cursor at = bytes.data + size;
    Head head = read_head(&at, end_of(bytes));
    Cursor after = head.major == MAJOR_BYTES ? skip_string(at, end_of(bytes), head) : NULL;
    *encoded = bytes_of(at, head.argument);
    return after ? (size_t)(after - bytes.data) : 0;
}
