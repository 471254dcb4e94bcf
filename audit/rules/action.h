/* What to do about a payment, by the rules of docs/payments.md. */
#pragma once

#include "audit/rules/doubt.h"

typedef enum {
    ACTION_ASK, /* first, so that an action never chosen sends nothing */
    ACTION_WAIT,
    ACTION_DONE,
    ACTION_RESEND,
    ACTION_UNSENT,
    ACTION_COUNT,
} Action;

typedef struct {
    const Facts *facts;
    Action action;
    Doubt doubt; /* beside `done`, that it may have been paid twice, or that its entry is wrong */
} Judgement;

Judgement judgement_of(const Facts *call);
