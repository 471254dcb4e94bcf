#include "audit/tables/rounding.h"

Rounding rounding_of(unsigned decimals, unsigned kept) {
    Rounding rounding = {0};
    for (; kept + rounding.dropped < decimals; rounding.dropped++)
        rounding.half = rounding.dropped ? nat_multiply(rounding.half, 10, lasting()) : nat_of(5);
    return rounding;
}

bool rounding_hides(const Rounding *rounding, SignedNat a, SignedNat b, uint64_t figures) {
    if (!rounding->dropped)
        return signed_equal(a, b);
    Arena scratch = {0};
    bool is_hidden = nat_compare(signed_difference(a, b, &scratch).magnitude,
                                 nat_multiply(rounding->half, figures, &scratch)) <= 0;
    arena_free(&scratch);
    return is_hidden;
}

/* The value of the digits that are dropped. */
static Nat remainder_of(const Rounding *rounding, Nat value, Arena *arena) {
    const Nat half = rounding->half;
    if (nat_is_small(value) && nat_is_small(half) && half.small <= UINT64_MAX / 2)
        return nat_of(value.small % (2 * half.small));
    Bytes digits = bytes_of_text(nat_text(value, arena));
    Nat rest;
    Error cannot_fail;
    return digits.size > rounding->dropped &&
                   nat_parse(bytes_after(digits, digits.size - rounding->dropped), arena, &rest,
                             &cannot_fail)
               ? rest
               : value;
}

void rounding_apply(const Rounding *rounding, SignedNat exact, Arena *arena, SignedNat out[2]) {
    out[0] = out[1] = exact;
    if (!rounding->dropped)
        return;
    Nat rest = remainder_of(rounding, exact.magnitude, arena);
    Nat down = nat_subtract(exact.magnitude, rest, arena);
    Nat up = nat_add(down, nat_multiply(rounding->half, 2, arena), arena);
    int order = nat_compare(rest, rounding->half);
    out[0].magnitude = order >= 0 ? up : down;
    out[1].magnitude = order > 0 ? up : down;
    for (size_t i = 0; i < 2; i++)
        out[i].is_negative &= !signed_is_zero(out[i]);
}

bool rounding_gives(const Rounding *rounding, SignedNat figure) {
    if (!rounding->dropped)
        return false;
    Arena scratch = {0};
    bool is_round = nat_equal(remainder_of(rounding, figure.magnitude, &scratch), nat_of(0));
    arena_free(&scratch);
    return is_round;
}
