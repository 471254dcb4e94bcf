#include "decoders/value/amount.h"

#include <stdlib.h>
#include <tommath.h>

typedef __int128_t Wide;
typedef __uint128_t UnsignedWide;

static Wide wide_of(const Amount *amount) {
    return (Wide)((UnsignedWide)amount->high << 64 | amount->low);
}

static Nat magnitude_of(Wide value, uint8_t bytes[sizeof(Wide)]) {
    UnsignedWide rest = value < 0 ? -(UnsignedWide)value : (UnsignedWide)value;
    for (size_t i = sizeof rest; i-- > 0; rest >>= 8)
        bytes[i] = (uint8_t)rest;
    return nat_from_big_endian(bytes_of(bytes, sizeof rest));
}

static bool add_big(mp_int *sum, Nat value, int sign) {
    uint8_t scratch[8];
    Bytes digits = nat_big_endian(value, scratch);
    mp_int term = {0};
    bool ok = mp_init(&term) == MP_OKAY &&
              mp_from_ubin(&term, digits.data, digits.size) == MP_OKAY &&
              (sign > 0 ? mp_add : mp_sub)(sum, &term, sum) == MP_OKAY;
    mp_clear(&term);
    return ok;
}

bool amount_add(Amount *amount, Nat value, int sign) {
    Wide sum = wide_of(amount);
    if (!amount->big && value.big.size < sizeof(Wide)) {
        Wide term = value.small;
        for (size_t i = 0; i < value.big.size; i++)
            term = term << 8 | value.big.data[i];
        if (!__builtin_add_overflow(sum, sign * term, &sum)) {
            *amount = (Amount){.low = (uint64_t)sum, .high = (int64_t)(sum >> 64)};
            return true;
        }
    }
    if (!amount->big) {
        uint8_t bytes[sizeof(Wide)];
        amount->big = calloc(1, sizeof(mp_int));
        if (!amount->big || mp_init(amount->big) != MP_OKAY ||
            !add_big(amount->big, magnitude_of(wide_of(amount), bytes), amount->high < 0 ? -1 : 1))
            return false;
    }
    return add_big(amount->big, value, sign);
}

bool amount_is_zero(const Amount *amount) {
    return amount->big ? mp_iszero((const mp_int *)amount->big) : !amount->low && !amount->high;
}

bool amount_is_negative(const Amount *amount) {
    return amount->big ? mp_isneg((const mp_int *)amount->big) : amount->high < 0;
}

double amount_approximate(const Amount *amount) {
    return amount->big ? mp_get_double(amount->big) : (double)wide_of(amount);
}

SignedNat amount_value(const Amount *amount, Arena *arena) {
    SignedNat value = {.is_negative = amount_is_negative(amount)};
    if (!amount->big) {
        uint8_t bytes[sizeof(Wide)];
        value.magnitude = nat_copy(arena, magnitude_of(wide_of(amount), bytes));
        return value;
    }
    size_t size = mp_ubin_size(amount->big);
    uint8_t *bytes = arena_alloc(arena, size);
    if (bytes && mp_to_ubin(amount->big, bytes, size, NULL) == MP_OKAY)
        value.magnitude = nat_from_big_endian(bytes_of(bytes, size));
    else
        arena->failed = true;
    return value;
}

void amount_clear(Amount *amount) {
    if (amount->big)
        mp_clear(amount->big);
    free(amount->big);
    *amount = (Amount){0};
}
