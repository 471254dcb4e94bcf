/* When a block, or an intent of another payment, may be a call's payment although it is not that
 * call. These are the rules of docs/payments.md; the index only decides which pairs to put to them.
 */
#pragma once

#include "audit/rules/outline.h"

enum {
    FEES_APART = 3,    /* amounts this many fees apart may be one payment's */
    PARTS_IN_NEAR = 20 /* 5% */
};

typedef enum {
    RESEMBLES_NOT,
    RESEMBLES_A,
    RESEMBLES_B,
    RESEMBLES_C,
    RESEMBLES_D,
    RESEMBLES_E,
    RESEMBLES_F,
    RESEMBLES_G,
    RESEMBLES_H,
    RESEMBLES_I,
} Resemblance;

/* What the journal's entries of one ledger show, or what is declared of them. */
typedef struct {
    bool amounts_are_right;
    bool memos_are_right;
    bool memos_are_unique;
    bool is_complete;
} JournalTraits;

/* A call, with what the rules need to know of its ledger and its journal. */
typedef struct {
    Outline outline;
    JournalTraits journal;
    bool owns_memo; /* every intent that has its memo has its parties and amount */
    Nat fee;
    Span span; /* from the look-back before it to the tip */
    Span flight;
    uint64_t window; /* in which it could execute */
} OutlinedCall;

/* For a call that did not execute: the first rule that holds. */
Resemblance block_resembles(const OutlinedCall *call, const Outline *block, Arena *scratch);
Resemblance intent_resembles(const OutlinedCall *call, const Outline *intent, Arena *scratch);
bool are_known_apart(const OutlinedCall *call, const Outline *intent);
bool amounts_are_within_fees(Nat a, Nat b, Nat fee, Arena *scratch);

/* Parts of the rules, for a block that a person or an answer names. */
bool has_the_pair(const Outline *call, const Outline *other);
bool has_the_memo(const Outline *call, const Outline *other);
/* Whether some rule could hold, were nothing known of the journal or of the time. */
bool could_ever_resemble(const Outline *call, const Outline *block);

/* Beside a call that executed: an unexplained block that may be the same payment again. */
bool block_may_repeat(const OutlinedCall *call, bool heard_of_success, const Outline *block);
/* And a later intent that executed too. */
bool intent_may_repeat(const OutlinedCall *call, const Outline *later);
