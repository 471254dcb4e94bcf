/* Natural numbers to and from their digits. */
#include "decoders/value/big.h"
#include "decoders/value/text.h"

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
