/* Which canisters a delegation lets its subnet speak for. */
#pragma once

#include "audit/certificate/certificate.h"
#include "audit/certificate/hash_tree.h"

/* `tree` is the delegation's, already verified. Sets `delegation->range_layout`. */
MUST_USE bool canister_ranges_check(const HashTree *tree, const Principal *canister, Arena *arena,
                                    Delegation *delegation, Problems *problems);
