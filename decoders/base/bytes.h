/* A borrowed view of bytes. Whoever hands one out says how long it stays valid. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BIG_ENDIAN_64(number) (number)
#else
#define BIG_ENDIAN_64(number) __builtin_bswap64(number)
#endif

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* A string literal, which may hold NULs, without its terminator. */
#define BYTES(literal) bytes_of("" literal, sizeof(literal) - 1)

/* For "%.*s". Long text is cut, since it only ever serves to point at a place in a message. */
#define QUOTED(bytes)                                                                              \
    (int)min_size((bytes).size, 100), (bytes).size ? (const char *)(bytes).data : ""

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline uint64_t min_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline int compare_u64(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static inline Bytes bytes_of(const void *data, size_t size) {
    return (Bytes){data, size};
}

static inline Bytes bytes_of_text(const char *text) {
    return bytes_of(text, strlen(text));
}

static inline Bytes bytes_after(Bytes bytes, size_t count) {
    return count ? bytes_of(bytes.data + count, bytes.size - count) : bytes;
}

/* In the machine's byte order. */
static inline uint64_t load_word(const uint8_t *eight_bytes) {
    uint64_t word = 0;
    memcpy(&word, eight_bytes, sizeof word);
    return word;
}

/* Up to 7 bytes as one number that differs whenever they do. Its lowest byte is their count. */
static inline uint64_t bytes_packed(Bytes bytes) {
    const uint8_t *at = bytes.data;
    size_t size = bytes.size;
    if (size < 4)
        return size ? (uint64_t)at[0] << 24 | (uint64_t)at[size / 2] << 16 |
                          (uint64_t)at[size - 1] << 8 | size
                    : 0;
    uint32_t first = 0;
    memcpy(&first, at, sizeof first);
    return (uint64_t)first << 32 | (uint64_t)at[size - 3] << 24 | (uint64_t)at[size - 2] << 16 |
           (uint64_t)at[size - 1] << 8 | size;
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_are(Bytes bytes, const char *text) {
    return bytes_equal(bytes, bytes_of_text(text));
}

static inline bool bytes_start_with(Bytes bytes, Bytes prefix) {
    return bytes.size >= prefix.size && bytes_equal(bytes_of(bytes.data, prefix.size), prefix);
}

/* Bytewise, with a prefix before what it starts. */
static inline int bytes_compare(Bytes a, Bytes b) {
    size_t shared = min_size(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : compare_u64(a.size, b.size);
}
