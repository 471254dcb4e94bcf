/* The commands by which a person can end a doubt. Every format prints the same ones. */
#pragma once

#include "audit/payments/reconciliation.h"
#include "audit/request/request.h"

typedef struct {
    const char *condition; /* "If block 7 is this payment" */
    const char *command;
} Step;

typedef struct {
    Step items[LIMIT_LISTED_PER_KIND + 2];
    size_t count;
} WayOut;

/* None, where it takes a change to the journal or a better archive. */
WayOut way_out_of(const Request *request, const Reconciliation *all, const Judgement *judgement,
                  Arena *arena);
WayOut way_out_of_finding(const Request *request, const char *id, Arena *arena);
