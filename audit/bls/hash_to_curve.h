/* RFC 9380, suite BLS12381G1_XMD:SHA-256_SSWU_RO_. */
#pragma once

#include "audit/bls/curve.h"

/* Section 5.3.1. `size` is at most 255 * 32. */
void expand_message_xmd(Bytes message, Bytes domain, uint8_t *out, size_t size);
Point hash_to_g1(Bytes message, Bytes domain);
