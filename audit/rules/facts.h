/* What the rules on payments look at. audit/payments/ gathers each part in one step of its own, and
 * nothing here changes after that. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/proof/ledgers.h"
#include "audit/rules/resemblance.h"
#include "audit/rules/status.h"
#include "audit/settlement/record.h"

typedef struct Facts Facts;

typedef struct {
    const Journal *journal;
    const char *missing_log; /* a settlement log that was named, and is not there; or NULL */
    bool log_fails;          /* its check */
} RunFacts;

/* These two are for people. No rule reads them. */
typedef struct {
    const char *reason;
    const char *remedy; /* what would decide an ambiguous call */
} VerdictWords;

typedef struct {
    const char *sentence; /* what most entries that disagree have in common, or NULL */
    const char *option;   /* that would mend it, or NULL */
} Cause;

/* Of the entries of one ledger. Each of the two intents is the first such, or NULL. */
typedef struct {
    const RunFacts *run;
    const Ledger *archive; /* NULL if there is none */
    Nat fee;
    JournalTraits journal;
    bool is_shown_complete;
    const Facts *disagreeing;  /* and not settled */
    const Intent *newer_entry; /* than the export */
    Cause cause;
} LedgerFacts;

/* What the settlement log holds of one call. */
typedef struct {
    LIST(const SettlementRecord *) in_force; /* in the log's order */
    const SettlementRecord *settlement;      /* the one of them that gives its outcome, or NULL */
    size_t decided_outcomes;
    bool has_stale; /* one that is about the call as it once was */
} Records;

/* One payment's attempts, summed up. Each is NULL if there is none. */
typedef struct {
    const Facts *paid;   /* it executed, and its payee has kept the money */
    const Facts *undone; /* it executed, and may have been undone, but not for certain */
    const Facts *open;   /* its fate is unknown: one that waiting cannot decide, if there is one */
    const Facts *resembled; /* by an unexplained block; known only after the rest */
} Attempts;

/* The attempts at one payment. */
typedef struct {
    Facts **attempts; /* by time */
    size_t count;
    size_t key;         /* a number for it, or for what serves as one; 0 without */
    const Facts *clash; /* has its key, but another ledger, party or amount */
    const Facts *reuse; /* an attempt that uses the key again, after `spent` had paid */
    const Facts *spent;
    const Facts *faulty; /* has its key, cannot be read, and may have executed */
    Attempts summed;
} Payment;

/* Whether what a call paid has reached those that it was for. */
typedef enum {
    ARRIVAL_UNDOUBTED,
    ARRIVAL_UNDER_WAY, /* the export is too close to its burn to show a refund */
    ARRIVAL_DOUBTED,   /* its row speaks of a failure, in other words than the answer's */
    ARRIVAL_FAILED,    /* by its answer */
    ARRIVAL_REIMBURSED,
} Arrival;

/* What became of a call, by the history or else by a person's word. */
typedef struct {
    Fate fate;
    bool is_settled;
    bool record_is_contradicted;
    bool shares_block;       /* with `rival`, and there are too few blocks to go round */
    bool refund_is_certain;  /* it is this call's, and no other's, that did not deliver */
    bool refund_is_accepted; /* a person has closed its finding `reimbursed` */
    uint8_t arrival;         /* an Arrival */
    uint64_t block;          /* or NO_BLOCK */
    uint64_t time;           /* of that block, or 0 */
    uint64_t count;          /* of its executions */
    const Facts *rival; /* another payment's, with the same original and no `failed` on record */
} Execution;

/* How an entry stands up to the history. */
typedef struct {
    unsigned disagreement;   /* as in agreement.h */
    bool is_contradicted;    /* an answer, or its floor */
    bool payer_is_known;     /* on this ledger; looked for only where an option names that */
    bool owns_memo;          /* every intent that has its memo has its parties and amount */
    bool gas_is_outstanding; /* burned for it, but neither refunded nor named by a token's burn */
} EntryCheck;

/* What the recoveries of one call have brought back. */
typedef struct {
    LIST(const Facts *) all;
    Nat returned;
    Nat owed;              /* its amount; if it executed more than twice, all but one execution's */
    bool is_whole;         /* what is owed came back, fees allowed for */
    bool is_mismatched;    /* one goes another way, or too little came back */
    const Facts *open;     /* one whose fate is not known */
    const Facts *executed; /* the last that did */
    Nat unpaid;            /* by those that were sent, and of which no attempt executed */
    const Facts *first_unpaid;
    const Facts *last_unpaid;
} Recoveries;

/* What has become of a payment, once its recoveries are counted. */
typedef enum {
    UNIT_AMBIGUOUS,
    UNIT_NONE,
    UNIT_ACTIVE,
    UNIT_RECOVERED,
} Unit;

typedef struct {
    const Facts *undoes;    /* NULL unless `recovers` names an intent of the journal */
    Recoveries *recoveries; /* NULL if it has none */
    bool is_misdirected;    /* it does not go back the way that what it undoes came */
    Unit unit;
} Undoing;

/* What may be a call's payment; beside one that executed, what may be that payment again. */
typedef struct {
    BlockIds blocks; /* all that a person could rule out, the nearest first */
    bool is_cut;     /* there are more */
    uint64_t latest; /* time of any of them; the highest of all if no look-back can leave it out */
    uint64_t block;  /* the nearest that is unexplained, or NO_BLOCK */
    bool is_above_tip;   /* so is every unexplained one */
    const Facts *intent; /* of another payment, or NULL */
    bool is_known_apart; /* from that intent */
    bool intent_has_the_memo;
} Resembling;

struct Facts {
    const Intent *intent;
    const LedgerFacts *ledger;
    const Records *records;
    const Payment *payment;
    Verdict verdict;
    VerdictWords words;
    Execution execution;
    EntryCheck entry;
    Undoing undoing;
    const Resembling *resembling;
};

static inline bool did_not_deliver(const Facts *call) {
    return call->execution.arrival >= ARRIVAL_FAILED;
}

static inline const Facts *latest_attempt(const Payment *payment) {
    return payment->attempts[payment->count - 1];
}

static inline Transaction asked_of(const Facts *call) {
    return call_asked(&call->intent->call);
}

static inline const char *id_of(const Facts *call) {
    return call->intent->id;
}

/* Both are NULL if there is no archive of its ledger. */
static inline const History *history_of_call(const Facts *call) {
    return call->ledger->archive ? &call->ledger->archive->proof.history : NULL;
}

static inline const LedgerInfo *token_of_call(const Facts *call) {
    return call->ledger->archive ? &call->ledger->archive->archive.info : NULL;
}

static inline HashText block_name_for(const Facts *call, uint64_t id) {
    return block_name(history_of_call(call), id);
}
