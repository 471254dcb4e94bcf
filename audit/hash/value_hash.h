/* The representation-independent hash of an ICRC-3 Value. */
#pragma once

#include "decoders/value/node.h"
#include "decoders/value/sha256.h"

/* `value` must have passed value_check. Fails only when `scratch` runs out of memory. */
MUST_USE bool value_hash(const Node *value, Arena *scratch, Hash *out, Error *error);
