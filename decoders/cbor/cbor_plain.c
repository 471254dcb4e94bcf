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

static inline Head read_head(Cursor *at, Cursor end) {
    if (*at == end)
        return (Head){MAJOR_NONE, 0};
    Head head = {**at >> 5, **at & 31};
    ++*at;
    if (head.argument < 24)
        return head;
    size_t width = (size_t)1 << (head.argument - 24);
    if (width > 8 || width > (size_t)(end - *at))
        return (Head){MAJOR_NONE, 0};
    for (head.argument = 0; width--; ++*at)
        head.argument = head.argument << 8 | **at;
    return head;
}

static inline Cursor skip_string(Cursor at, Cursor end, Head head) {
    if (head.argument > (size_t)(end - at))
        return NULL;
    uint64_t bits = 0;
    if (head.major == MAJOR_TEXT && head.argument < 8 && end - at >= 8) {
        static const uint8_t first_bytes[16] = {255, 255, 255, 255, 255, 255, 255, 255};
        uint64_t mask = 0;
        memcpy(&bits, at, 8);
        memcpy(&mask, first_bytes + 8 - head.argument, 8);
        bits &= mask;
    } else if (head.major == MAJOR_TEXT) {
        for (size_t i = 0; i < head.argument; i++)
            bits |= at[i];
    }
    return bits & 0x8080808080808080 ? NULL : at + head.argument;
}

static inline Cursor read_key(Cursor at, Cursor end, Bytes *out) {
    Head head = read_head(&at, end);
    *out = bytes_of(at, head.argument);
    return head.major == MAJOR_TEXT ? skip_string(at, end, head) : NULL;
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
                              Node **tail) {
    if (depth == PLAIN_DEPTH)
        return NULL;
    for (uint64_t i = 0; at && i < parent.argument; i++) {
        Bytes key = {0};
        Node *node = arena_alloc(arena, sizeof *node);
        if (parent.major == MAJOR_MAP && !(at = read_key(at, end, &key)))
            return NULL;
        Head head = read_head(&at, end);
        *node = (Node){.kind = NODE_NAT, .label.name = key, .nat = nat_of(head.argument)};
        *tail = node;
        tail = &node->next;
        if (head.major == MAJOR_BYTES || head.major == MAJOR_TEXT) {
            node->kind = head.major == MAJOR_TEXT ? NODE_TEXT : NODE_BLOB;
            node->bytes = bytes_of(at, head.argument);
            at = skip_string(at, end, head);
        } else if (head.major == MAJOR_ARRAY || head.major == MAJOR_MAP) {
            node->kind = head.major == MAJOR_MAP ? NODE_MAP : NODE_ARRAY;
            node->first = NULL;
            node->count = head.argument;
            at = decode_children(at, end, head, depth + 1, arena, &node->first);
        } else if (head.major != MAJOR_UNSIGNED) {
            return NULL;
        }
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

size_t plain_encoded_record(Bytes bytes, uint64_t *id, Bytes *encoded) {
    size_t size = record_head(bytes,
                              BYTES("\x67"
                                    "encoded"),
                              id);
    if (!size)
        return 0;
    Cursor at = bytes.data + size;
    Head head = read_head(&at, end_of(bytes));
    Cursor after = head.major == MAJOR_BYTES ? skip_string(at, end_of(bytes), head) : NULL;
    *encoded = bytes_of(at, head.argument);
    return after ? (size_t)(after - bytes.data) : 0;
}
