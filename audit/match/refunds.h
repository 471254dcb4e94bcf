/* The blocks that may undo a call: the refunds of burns, and what moves through a top-up's account.
 */
#pragma once

#include "audit/family/family.h"
#include "audit/model/profile.h"

typedef struct {
    uint64_t key; /* of the burns that it may be for */
    uint64_t block;
    uint64_t time;
    Nat amount;
} Refund;

/* Accounts are hashes. */
typedef struct {
    uint64_t account;
    uint64_t block;
    uint64_t time;
    uint64_t amount;
    uint64_t other; /* account; 0 for a burn */
    bool is_out;
    bool is_meant;            /* for the cycles minter, as far as the block shows */
    const char *notification; /* that its memo asks for, or NULL */
} TopUpMove;

/* Zeroed, it watches for nothing. Both lists are in the order of their first two fields once it is
 * finished. They take in blocks that are not proven, since a doubt needs no proof. */
typedef struct {
    bool watches_burns;
    bool watches_minter;
    RowSet accounts;
    LIST(Refund) of_burns;
    LIST(TopUpMove) movements;
} Refunds;

void refunds_watch(Refunds *refunds, const Rules *rules, const Call *call);
/* `may_be_ours` says that it may be a call's, whose entry need not give the memo. */
void refunds_take(Refunds *refunds, const Rules *rules, const Block *block, bool may_be_ours);
void refunds_finish(Refunds *refunds);

/* The first refund after `burn` that has the key of this call's. The others follow it, up to
 * `*end`. */
const Refund *refunds_for(const Refunds *refunds, const Call *call, uint64_t burn,
                          const Refund **end);
