/* An intent: one call that someone meant to make, and every send of it. */
#pragma once

#include "audit/model/blocks.h"
#include "audit/model/call.h"
#include "decoders/value/sha256.h"

typedef enum {
    OUTCOME_UNKNOWN,
    OUTCOME_SUCCESS, /* it need not name a block */
    OUTCOME_REFUSAL,
    OUTCOME_UNSENT, /* a row that stands for no send; an intent has only such rows, or none */
} Outcome;

typedef struct {
    Outcome outcome;
    bool is_too_old;
    bool is_unexplained;      /* nobody has said what its word means */
    const char *outcome_name; /* as the journal has it */
    uint64_t block;           /* or NO_BLOCK */
    TimeField sent_at;
    TimeField answered_at; /* or when the client gave up */
    TimeField ingress_expiry;
    const char *request_id; /* or NULL */
} Send;

/* What in its rows may mean that it is not as it seems. */
typedef struct {
    bool has_no_attempts;    /* although its word says that it was tried */
    bool was_called_off;     /* it was sent, but its last word is one for unsent */
    bool says_failure;       /* in words that may be about a burn that did not deliver */
    bool has_ignored_status; /* and no outcome; the journal has the column's name */
    bool has_misread_column; /* one that most rows have in another form; likewise */
    bool may_be_torn;        /* the journal's torn last line may be a further send or attempt */
} Caveats;

/* An ignored cell that names another ledger. */
typedef struct {
    const char *column;
    const char *text;
} OtherLedger;

/* Texts belong to the journal. In a faulty entry, any that could not be read is NULL. */
typedef struct {
    const char *id;
    uint64_t line;
    const char *fault;       /* with its line and field; NULL if the entry was read whole */
    const char *fault_field; /* static, or NULL */
    bool needs_archive;    /* that fault would go with one that gives the symbol and the decimals */
    bool names_its_ledger; /* else only an option does */
    bool batch_was_answered; /* of an element: its sender knew what became of it */
    Principal ledger;
    const char *method_name;
    Call call;
    const Hash *unmapped_argument;    /* what identifies a call that could not be read, or NULL */
    const Hash *unmapped_fingerprint; /* that it had before its method was mapped; or NULL */
    const Nat *gross_amount;          /* its row's, before the service fee; or NULL */
    uint64_t floor;
    const char *key;
    const char *recovers;
    LIST(Send) sends;
    uint64_t attempts; /* how many sends a table says that there were, or 0 */
    const char *said;  /* its last outcome, as the journal has it; or NULL */
    Caveats caveats;
    const OtherLedger *other_ledger; /* or NULL */
} Intent;

typedef enum {
    FATE_UNKNOWN,
    FATE_EXECUTED,
    FATE_NOT_EXECUTED,
} Fate;

static inline bool intent_is_unsent(const Intent *intent) {
    return intent->sends.count && intent->sends.items[0].outcome == OUTCOME_UNSENT;
}

/* Some row says that it was paid, and none names a block. */
bool intent_is_paid_without_block(const Intent *intent);
/* Whether the text names the cycles ledger's error for a burn that did not deliver. */
bool names_failed_delivery(Bytes text);
/* The cycles ledger said that it had burned the cycles, and then failed. */
bool intent_was_told_of_failure(const Intent *intent);
/* The first send whose word nobody explained, or NULL. */
const Send *intent_unexplained_send(const Intent *intent);

/* What the journal alone says: some send succeeded, or every send was refused. */
Fate fate_by_answers(const Intent *intent);

/* Both identify the call: its ledger, caller, method and argument. Sends, the floor and the key are
 * no part of it. The meaning is the same however the journal spells them. So is the fingerprint,
 * for the methods of ICRC-1 and ICRC-2; for the others it does not depend on their being mapped. */
Hash intent_fingerprint(const Intent *intent);
Hash intent_meaning(const Intent *intent);

/* Its stamp, else when it was first sent. */
TimeField intent_time(const Intent *intent);

/* The sends that a journal knows of, as a record of a failure keeps them. */
typedef struct {
    uint64_t count;
    uint64_t last_time; /* at which any was sent or answered, or 0 */
} KnownSends;

KnownSends intent_known_sends(const Intent *intent);
