/* ICRC-3 Values: what a block is made of. */
#pragma once

#include "decoders/value/node.h"

/* Checks that a tree read from CBOR holds only Values, within LIMIT_VALUE_DEPTH. */
MUST_USE bool value_check(const Node *node, Error *error);

/* Candid and JSON write a Value as variants: {"Nat": "1"}, or {"tag": "Nat", "value": "1"}.
 * This rewrites such a tree, in place, as the Value itself. */
MUST_USE bool value_from_variant(Node *node, Arena *arena, Error *error);
/* Whether the node has the outer shape of such a variant, with the tag Map. */
bool is_map_variant(const Node *node);
