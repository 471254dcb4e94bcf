/* Signed calls to the ledger. A reply counts only if its certificate verifies. */
#pragma once

#include "cli/probe/key.h"
#include "cli/probe/probe.h"

typedef struct {
    const Key *key;
    const Method *method;
    Transaction asked;
} Order;

typedef struct {
    const char *answer; /* "Ok", an error's name, "Err" for one of another name, or "rejected" */
    const char *text;   /* the same for people, with what the ledger said */
    const Node *detail; /* of an error */
    uint64_t block;     /* of an Ok */
    uint64_t time;      /* of its certificate */
    bool is_certified;  /* only a rejection may not be, of a call that no replica would take in */
    bool is_own_doing;  /* a rejection by the ledger's code, not by the network */
} CallOutcome;

static inline bool outcome_is(const CallOutcome *outcome, const char *answer) {
    return strcmp(outcome->answer, answer) == 0;
}

/* A number in an error's record. */
NatField outcome_figure(const CallOutcome *outcome, const char *name);

/* It sends one envelope until that is answered, and another only after a certified
 * TemporarilyUnavailable. After a failure, the call may still execute until
 * REQUEST_LIFETIME has passed. */
MUST_USE bool send_order(Probe *probe, const Order *order, CallOutcome *out, Error *error);
/* Sets the probe's clock by a fresh certificate. */
MUST_USE bool clock_sync(Probe *probe, Error *error);
