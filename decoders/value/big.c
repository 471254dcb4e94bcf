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
