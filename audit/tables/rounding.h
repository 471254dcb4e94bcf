/* --round: figures that were rounded to fewer decimals than their token has. */
#pragma once

#include "decoders/value/amount.h"

/* Zeroed, figures are exact. */
typedef struct {
    unsigned dropped; /* digits */
    Nat half;         /* of a unit in the last place that is kept */
} Rounding;

/* For integers that stand for `decimals` places, of which `kept` are shown. */
Rounding rounding_of(unsigned decimals, unsigned kept);
/* Whether the two are no further apart than half a unit for each of so many figures. */
bool rounding_hides(const Rounding *rounding, SignedNat a, SignedNat b, uint64_t figures);
/* With a half rounded up, and with a half rounded down. */
void rounding_apply(const Rounding *rounding, SignedNat exact, Arena *arena, SignedNat out[2]);
/* Whether rounding could have given this figure. */
bool rounding_gives(const Rounding *rounding, SignedNat figure);
