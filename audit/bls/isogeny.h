#pragma once

#include "audit/bls/curve.h"

/* The 11-isogeny from E', where the SWU map lands, to G1's curve. */
Point isogeny_map(Fp x, Fp y);
