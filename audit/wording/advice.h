/* An action in words, and the way out of an `ask`. */
#pragma once

#include "audit/rules/action.h"

/* What would end a doubt. */
typedef enum {
    WAY_NONE,
    WAY_BLOCKS,  /* say with settle whether one of some blocks is the payment */
    WAY_KEY,     /* one key for one payment, two for two */
    WAY_OUTCOME, /* find out by other means, and say it with settle */
    WAY_UNPAID,  /* say with settle which of the calls that share a block goes without */
    WAY_INTENT,  /* whatever ends another intent's */
    WAY_JOURNAL, /* correct the entry, or how it is read */
    WAY_ARCHIVE, /* give a better archive, or better options */
} Way;

Way way_of(const Judgement *judgement);

/* Whether a person has something to do about this very call, even if its payment is made. */
static inline bool needs_a_person(const Judgement *judgement) {
    return judgement->doubt.kind && !judgement->doubt.may_pass;
}

/* An icrc2_transfer_from to the caller's own account is worded as money received, or not. */
bool is_pull(const Facts *call);
/* The action as a sentence, with what holds it back. */
const char *advice_for(const Judgement *judgement, Arena *arena);
/* The doubt alone, which it must have. */
const char *doubt_in_words(const Judgement *judgement, Arena *arena);
/* What the two share: "the parties and memo". */
const char *resemblance_in_words(Resemblance rule);

/* What people see of an action. Programs get its name. */
const char *action_in_words(Action action);
/* A sentence on a call that others were sent to undo. */
const char *unit_in_words(Unit unit);

const char *action_name(Action action);
const char *unit_name(Unit unit);
const char *way_name(Way way);
