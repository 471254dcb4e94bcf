#include "decoders/value/nat.h"

Nat nat_from_big_endian(Bytes bytes) {
    while (bytes.size && bytes.data[0] == 0)
        bytes = bytes_after(bytes, 1);
    if (bytes.size > sizeof(uint64_t))
        return (Nat){.big = bytes};
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.data[i];
    return nat_of(value);
}

Bytes nat_big_endian(Nat nat, uint8_t scratch[8]) {
    if (!nat_is_small(nat))
        return nat.big;
    size_t start = 8;
    for (uint64_t rest = nat.small; rest; rest >>= 8)
        scratch[--start] = (uint8_t)rest;
    return bytes_of(scratch + start, 8 - start);
}

Nat nat_copy(Arena *arena, Nat nat) {
    return nat_is_small(nat) ? nat : (Nat){.big = arena_copy(arena, nat.big)};
}

int nat_compare(Nat a, Nat b) {
    if (a.big.size != b.big.size)
        return compare_u64(a.big.size, b.big.size);
    return nat_is_small(a) ? compare_u64(a.small, b.small) : bytes_compare(a.big, b.big);
}

double nat_approximate(Nat nat) {
    if (nat_is_small(nat))
        return (double)nat.small;
    double value = (double)BIG_ENDIAN_64(load_word(nat.big.data));
    for (size_t i = sizeof(uint64_t); i < nat.big.size; i++)
        value *= 256;
    return value;
}

bool nat_check_size(size_t bytes, Error *error) {
    return bytes <= LIMIT_NUMBER_BYTES ||
           FAIL(error, "a number is longer than the limit of %d bytes", LIMIT_NUMBER_BYTES);
}
