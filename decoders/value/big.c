/* Arithmetic, which past 64 bits is libtommath's. */
#include "decoders/value/big.h"

static void close_big(void *big) {
    mp_clear(big);
}

void big_check(mp_err status) {
    if (status != MP_OKAY)
        out_of_memory();
}

mp_int *big_new(Nat magnitude) {
    uint8_t scratch[8];
    Bytes bytes = nat_big_endian(magnitude, scratch);
    mp_int *big = allocate_holder(sizeof *big, close_big);
    big_check(mp_init(big));
    big_check(mp_from_ubin(big, bytes.data, bytes.size));
    return big;
}

Nat big_to_nat(mp_int *big, Arena *arena) {
    size_t size = mp_ubin_size(big);
    uint8_t *bytes = arena_alloc(arena, size);
    big_check(mp_to_ubin(big, bytes, size, NULL));
    release(big);
    return nat_from_big_endian(bytes_of(bytes, size));
}

static Nat combine(Nat a, Nat b, __typeof__(mp_add) operation, Arena *arena) {
    mp_int *left = big_new(a);
    mp_int *right = big_new(b);
    big_check(operation(left, right, left));
    release(right);
    return big_to_nat(left, arena);
}

Nat nat_add(Nat a, Nat b, Arena *arena) {
    bool fits = nat_is_small(a) && nat_is_small(b) && a.small <= UINT64_MAX - b.small;
    return fits ? nat_of(a.small + b.small) : combine(a, b, mp_add, arena);
}

Nat nat_subtract(Nat a, Nat b, Arena *arena) {
    return nat_is_small(a) ? nat_of(a.small - b.small) : combine(a, b, mp_sub, arena);
}

Nat nat_distance(Nat a, Nat b, Arena *arena) {
    return nat_compare(a, b) >= 0 ? nat_subtract(a, b, arena) : nat_subtract(b, a, arena);
}

Nat nat_multiply(Nat a, uint64_t times, Arena *arena) {
    uint64_t product = 0;
    bool fits = nat_is_small(a) && !__builtin_mul_overflow(a.small, times, &product);
    return fits ? nat_of(product) : combine(a, nat_of(times), mp_mul, arena);
}

Nat nat_significand(Nat nat, Arena *arena) {
    if (nat_is_small(nat)) {
        while (nat.small && nat.small % 10 == 0)
            nat.small /= 10;
        return nat;
    }
    mp_int *big = big_new(nat);
    mp_digit last = 0;
    for (big_check(mp_mod_d(big, 10, &last)); !last; big_check(mp_mod_d(big, 10, &last)))
        big_check(mp_div_d(big, 10, big, NULL));
    return big_to_nat(big, arena);
}
