/* An alert: something that stands between a night and its all-clear. */
#pragma once

#include "audit/payments/reconciliation.h"

/* The gravest first. */
typedef enum {
    ALERT_FORKED,
    ALERT_UNVERIFIED,
    ALERT_STALE,
    ALERT_IDLE,
    ALERT_OWED,
    ALERT_TO_DECIDE,
    ALERT_FINDING,
    ALERT_KINDS
} AlertKind;

/* The first four say which alert it is, from night to night. */
typedef struct {
    AlertKind kind;
    Principal ledger;    /* empty if that is not known, or if it is about a whole file */
    const char *intent;  /* or NULL; of a finding, its first */
    const char *finding; /* its id, or NULL */
    uint64_t size;       /* of a finding, in blocks and intents: one that grows is new again */
    uint64_t since;
    const char *message;

    bool is_new;
    bool is_unchecked;          /* tonight, so it stands as it was */
    const Judgement *judgement; /* behind it, or NULL */
} Alert;

/* Zeroed, it is empty. */
typedef struct {
    Alert *items;
    size_t count;
    size_t capacity;
    Dict by_identity;
} Alerts;

/* Unless it is there already. */
void alerts_add(Alerts *alerts, Alert alert);
/* The same alert in another list, or NULL. */
const Alert *alerts_find(const Alerts *alerts, const Alert *alert);
/* Those that the payments, the findings and a torn line raise. */
void alerts_add_of_journal(Alerts *alerts, const Journal *journal, const Reconciliation *calls);

static inline bool alert_is_of_journal(const Alert *alert) {
    return alert->kind >= ALERT_OWED;
}

const char *alert_kind_name(AlertKind kind);
