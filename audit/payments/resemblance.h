/* When a block, or an intent of another payment, may be a call's payment although it is not that
 * call. These are the rules of docs/payments.md; repeats.c only decides which pairs to put to them.
 */
#pragma once

#include "audit/payments/judgement.h"

#define LOOK_BACK (7 * DAY)

typedef enum {
    RESEMBLES_NOT,
    RESEMBLES_AMOUNT,      /* a */
    RESEMBLES_OTHER_MEMO,  /* b */
    RESEMBLES_NEAR_AMOUNT, /* c */
    RESEMBLES_MEMO,        /* d */
    RESEMBLES_MOMENT,      /* e */
} Resemblance;

/* A call, with what the rules need to know of its ledger and its journal. */
typedef struct {
    Outline outline;
    uint64_t window;
    uint64_t margin;
    bool has_unique_memos;
    bool owns_memo;      /* every intent that has its memo has its parties and amount */
    bool memo_is_shared; /* by another payment */
    bool is_any_found;   /* of its ledger's intents */
} Subject;

/* The first rule that holds. Both have the same parties and operation. */
Resemblance resemblance_of(const Subject *call, const Outline *other, bool other_is_block,
                           Arena *scratch);
/* When the other must be, for that rule. */
Span resemblance_span(const Subject *call, Resemblance rule);
/* What the two share: "the amount and another memo". */
const char *resemblance_in_words(Resemblance rule);

/* What a journal's calls to one ledger show, taken together. */
typedef struct {
    bool is_any_found;
    RowSet memo_uses;
} Habits;

Habits habits_on(const Judgements *judgements, const Ledger *ledger);
/* Both are of a call that was looked for. */
Outline outline_of_call(const Judgement *judgement);
Subject subject_of(const Judgement *judgement, const Habits *habits);
