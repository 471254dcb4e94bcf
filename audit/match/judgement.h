/* All that a run concludes about one intent. */
#pragma once

#include "audit/ledgers.h"
#include "audit/match/verdict.h"

typedef enum {
    ACTION_ASK, /* first, so that an action never chosen sends nothing */
    ACTION_WAIT,
    ACTION_DONE,
    ACTION_RESEND,
} Action;

typedef struct Judgement Judgement;
struct Judgement {
    const Intent *intent;
    const Ledger *ledger; /* NULL if there is no archive of it */
    const Search *search; /* NULL if the call could not be looked for */
    Verdict verdict;

    /* The attempts at one payment form a list, in the journal's order. */
    Judgement *first_attempt;
    Judgement *next_attempt;
    Judgement *undoes;         /* NULL unless `recovers` names an intent of the journal */
    Judgement *first_recovery; /* the first attempt at undoing this one */

    Action action;
    const char *advice; /* the action, as a sentence */
};

/* One for each intent, in the journal's order. */
typedef struct {
    Judgement *items;
    size_t count;
} Judgements;

#define FOR_ATTEMPTS(attempt, first)                                                               \
    for (Judgement * (attempt) = (first); (attempt); (attempt) = (attempt)->next_attempt)
