/* The representation-independent hash of an ICRC-3 Value. */
#pragma once

#include "audit/hash/sha256.h"
#include "decoders/node.h"

/* `value` must have passed value_check. Fails only when `scratch` runs out of memory. */
MUST_USE bool value_hash(const Node *value, Arena *scratch, Hash *out, Error *error);
