/* libtommath's integers, owned by the current heap: `release` frees one. */
#pragma once

#include "decoders/value/nat.h"

#include <tommath.h>

mp_int *big_new(Nat magnitude);
/* Releases `big`. */
Nat big_to_nat(mp_int *big, Arena *arena);
/* With sound arguments, libtommath fails only for lack of memory. */
void big_check(mp_err status);
