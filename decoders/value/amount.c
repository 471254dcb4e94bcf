#include "decoders/value/amount.h"

#include "decoders/value/big.h"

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

void amount_add(Amount *amount, Nat value, int sign) {
    Wide sum = wide_of(amount);
    if (!amount->big && value.big.size < sizeof(Wide)) {
        Wide term = value.small;
        for (size_t i = 0; i < value.big.size; i++)
            term = term << 8 | value.big.data[i];
        if (!__builtin_add_overflow(sum, sign * term, &sum)) {
            *amount = (Amount){.low = (uint64_t)sum, .high = (int64_t)(sum >> 64)};
            return;
        }
    }
    if (!amount->big) {
        uint8_t bytes[sizeof(Wide)];
        amount->big = big_new(magnitude_of(wide_of(amount), bytes));
        big_check(amount->high < 0 ? mp_neg(amount->big, amount->big) : MP_OKAY);
    }
    mp_int *term = big_new(value);
    big_check((sign > 0 ? mp_add : mp_sub)(amount->big, term, amount->big));
    release(term);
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
    uint8_t bytes[sizeof(Wide)];
    if (!amount->big)
        return (SignedNat){nat_copy(arena, magnitude_of(wide_of(amount), bytes)), amount->high < 0};
    mp_int *copy = big_new(nat_of(0));
    big_check(mp_copy(amount->big, copy));
    return (SignedNat){big_to_nat(copy, arena), amount_is_negative(amount)};
}

void amount_clear(Amount *amount) {
    release(amount->big);
    *amount = (Amount){0};
}

const char *signed_text(SignedNat value, Arena *arena) {
    Buffer text = {0};
    buffer_append(&text, value.is_negative ? BYTES("-") : BYTES(""));
    nat_append_decimal(&text, value.magnitude);
    return arena_adopt(arena, &text);
}

SignedNat signed_sum(SignedNat a, SignedNat b, Arena *arena) {
    return signed_difference(a, signed_negated(b), arena);
}

SignedNat signed_difference(SignedNat a, SignedNat b, Arena *arena) {
    Amount rest = {0};
    amount_add(&rest, a.magnitude, a.is_negative ? -1 : 1);
    amount_add(&rest, b.magnitude, b.is_negative ? 1 : -1);
    SignedNat value = amount_value(&rest, arena);
    amount_clear(&rest);
    return value;
}
