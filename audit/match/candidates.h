/* Calls without a stamp. No block carries the call's identity, so which block is whose is worked
 * out after the pass, from the blocks that fit: its candidates. */
#pragma once

#include "audit/match/matcher.h"

/* Hashes that a block shares with each such call that it could be. A block is filed under the
 * first, and a call looks under both. */
uint64_t payee_key(const Transaction *tx);
uint64_t payer_key(const Transaction *tx);

/* Its payee is an identifier, which any lost subaccount would have changed altogether. */
static inline bool hides_payee(const Transaction *tx) {
    return tx->party[receiver_of(tx)].value.is_opaque;
}

/* A call without a stamp, and when it can have executed. */
typedef struct {
    Search *search;
    Span span;         /* from its first sending less the margin, to its end if it has one */
    uint64_t accounts; /* a hash of them all, with the operation and the amount */
    Bytes memo;
    size_t open_sends;        /* that may have executed, in a block that is not known */
    bool is_decided;          /* a person has named its block */
    bool may_show_any_payee;  /* as a burn, or by a subaccount that the journal lost */
    bool memo_may_be_rounded; /* it is a number with more digits than a double keeps */
} LooseCall;

LooseCall loose_call(Search *search, const Rules *rules);
/* LIKENESS_CANDIDATE, LIKENESS_NEAR_CANDIDATE or none, whoever may claim the block. */
Likeness loose_likeness(const LooseCall *call, const Rules *rules, uint64_t id, TimeField time,
                        const Transaction *tx);

/* Gives each such call the candidates that its answers name. */
void candidates_take_answers(Matcher *matcher, const History *history);
/* After the blocks that decisions name are claimed too: the other originals, and the lookalikes. */
void candidates_resolve(Matcher *matcher, const History *history);

/* For --complete. Calls whose spans overlap, by their start; and the blocks up to their ends. */
typedef struct {
    LooseCall *calls;
    size_t call_count;
    LIST(Sighting *) blocks;
} Crowd;

/* Sets `owners[i]` to a call that block i can be given to, or to NULL. Every call that it names
 * gets a block in every way of sharing them out. */
void crowd_share(const Crowd *crowd, const Rules *rules, LooseCall **owners);
bool call_could_send(const LooseCall *call, const Rules *rules, const Sighting *block);
