#include "audit/procedures/levels.h"

#include "decoders/value/big.h"

/* A balance times nanoseconds seldom fits 64 bits, and there is one for each movement. */
static void weigh(Amount *area, SignedNat balance, uint64_t duration, Arena *arena) {
    uint8_t bytes[sizeof(__uint128_t)];
    Nat product;
    if (nat_is_small(balance.magnitude)) {
        __uint128_t wide = (__uint128_t)balance.magnitude.small * duration;
        for (size_t i = sizeof bytes; i--; wide >>= 8)
            bytes[i] = (uint8_t)wide;
        product = nat_from_big_endian(bytes_of(bytes, sizeof bytes));
    } else {
        product = nat_multiply(balance.magnitude, duration, arena);
    }
    amount_add(area, product, balance.is_negative ? -1 : 1);
}

static SignedNat divided(SignedNat value, uint64_t divisor) {
    mp_int *big = big_new(value.magnitude);
    mp_int *by = big_new(nat_of(divisor));
    big_check(mp_div(big, by, big, NULL));
    release(by);
    Nat quotient = big_to_nat(big, lasting());
    return (SignedNat){quotient, value.is_negative && !nat_equal(quotient, nat_of(0))};
}

Levels levels_of(const Company *company) {
    const Movements *movements = company_movements(company);
    uint64_t start = company->period.since.value;
    uint64_t end = company->period.before.value;
    uint64_t now = start;
    SignedNat held = amount_value(&company->totals[FIGURE_OPENING], lasting());
    Levels levels = {held, start, held};
    Amount balance = {0};
    Amount area = {0};
    amount_add_signed(&balance, held, 1);
    FOR_EACH (movement, *movements) {
        amount_add_signed(&balance, movement->amount, 1);
        amount_add(&balance, movement->fee, -1);
        /* Both sides of a transfer within the company happen at once. */
        if (movement + 1 < movements->items + movements->count &&
            movement[1].block == movement->block)
            continue;
        uint64_t time = max_u64(now, movement->time.value); /* times may step back */
        weigh(&area, held, time - now, lasting());
        now = time;
        held = amount_value(&balance, lasting());
        if (signed_difference(held, levels.lowest, lasting()).is_negative)
            levels = (Levels){held, .lowest_at = now};
    }
    weigh(&area, held, end - now, lasting());
    levels.average = end > start ? divided(amount_value(&area, lasting()), end - start) : held;
    return levels;
}
