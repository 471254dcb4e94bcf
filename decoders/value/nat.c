#include "decoders/value/nat.h"

#include "decoders/value/big.h"
#include "decoders/value/text.h"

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

static bool check_digits(Bytes text, Error *error) {
    bool valid = text.size > 0;
    for (size_t i = 0; valid && i < text.size; i++)
        valid = is_digit(text.data[i]) ||
                (text.data[i] == '_' && i > 0 && i + 1 < text.size && is_digit(text.data[i + 1]));
    if (valid)
        return true;
    size_t at = 0;
    while (at < text.size &&
           (is_digit(text.data[at]) || text_contains(bytes_of_text(".,"), text.data[at])))
        at++;
    if (at > 0 && at + 1 < text.size && to_lower(text.data[at]) == 'e' &&
        !is_letter(text.data[at + 1]))
        return FAIL(
            error, "%.*s is in exponent form and may have lost digits; write out the exact integer",
            QUOTED(text));
    if (at > 0 && at == text.size)
        return FAIL(error,
                    "%.*s is not a whole number; write the exact integer, amounts in base units",
                    QUOTED(text));
    return FAIL(error, "expected a whole number that is not negative, found \"%.*s\"",
                QUOTED(text));
}

static bool fits_u64(Bytes digits, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < digits.size; i++)
        if (digits.data[i] != '_' && (__builtin_mul_overflow(*out, 10, out) ||
                                      __builtin_add_overflow(*out, digits.data[i] - '0', out)))
            return false;
    return true;
}

/* mp_read_radix stops in silence at what is no digit, so `text` has been checked. */
static bool parse_big(Bytes text, int radix, Arena *arena, Nat *out, Error *error) {
    /* A byte holds under three digits, so this bounds the quadratic work below. */
    if (!nat_check_size(text.size / 4, error))
        return false;
    char *digits = arena_array(arena, text.size + 1, 1);
    for (size_t i = 0, size = 0; i < text.size; i++)
        if (text.data[i] != '_')
            digits[size++] = (char)text.data[i];
    mp_int *big = big_new(nat_of(0));
    big_check(mp_read_radix(big, digits, radix));
    *out = big_to_nat(big, arena);
    return nat_check_size(out->big.size, error);
}

bool nat_parse(Bytes text, Arena *arena, Nat *out, Error *error) {
    *out = nat_of(0);
    return check_digits(text, error) &&
           (fits_u64(text, &out->small) || parse_big(text, 10, arena, out, error));
}

bool u64_parse(Bytes text, uint64_t *out, Error *error) {
    return check_digits(text, error) &&
           (fits_u64(text, out) || FAIL(error, "%.*s does not fit in 64 bits", QUOTED(text)));
}

bool nat_parse_hex(Bytes text, Arena *arena, Nat *out, Error *error) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '_' && hex_digit(text.data[i]) < 0)
            return FAIL(error, "expected hex digits, found \"%.*s\"", QUOTED(text));
    return parse_big(text, 16, arena, out, error);
}

void nat_append_decimal(Buffer *out, Nat nat) {
    if (nat_is_small(nat)) {
        buffer_printf(out, "%" PRIu64, nat.small);
        return;
    }
    size_t room = 3 * nat.big.size;
    char *digits = (char *)buffer_extend(out, room);
    mp_int *big = big_new(nat);
    big_check(mp_to_radix(big, digits, room, NULL, 10));
    release(big);
    out->size -= room - strlen(digits);
}

const char *nat_text(Nat nat, Arena *arena) {
    Buffer text = {0};
    nat_append_decimal(&text, nat);
    return arena_adopt(arena, &text);
}

void nat_append_scaled(Buffer *out, Nat nat, unsigned decimals) {
    Buffer digits = {0};
    nat_append_decimal(&digits, nat);
    size_t whole = digits.size > decimals ? digits.size - decimals : 0;
    buffer_append(out, whole ? bytes_of(digits.data, whole) : bytes_of_text("0"));
    Bytes fraction = bytes_after(buffer_bytes(&digits), whole);
    size_t leading_zeros = decimals - fraction.size;
    while (fraction.size && fraction.data[fraction.size - 1] == '0')
        fraction.size--;
    if (fraction.size) {
        buffer_append_byte(out, '.');
        while (leading_zeros--)
            buffer_append_byte(out, '0');
        buffer_append(out, fraction);
    }
    buffer_free(&digits);
}
