/* A finding: something that needs a person, beyond the status of any one call. */
#pragma once

#include "audit/model/blocks.h"
#include "audit/model/transaction.h"

/* The kinds, and their names in reports. The manual explains each. */
#define FINDING_KINDS(X)                                                                           \
    X(EXECUTED_TWICE, "executed_twice")                                                            \
    X(PAID_TWICE, "paid_twice")                                                                    \
    X(SETTLEMENT_CONTRADICTED, "settlement_contradicted")                                          \
    X(BLOCK_SHARED, "block_shared")                                                                \
    X(SOME_UNPAID, "some_unpaid")                                                                  \
    X(REIMBURSED, "reimbursed")                                                                    \
    X(NOT_NOTIFIED, "not_notified")                                                                \
    X(POSSIBLY_PAID_TWICE, "possibly_paid_twice")                                                  \
    X(PROFILE_CONTRADICTED, "profile_contradicted")                                                \
    X(KEY_CONFLICT, "key_conflict")                                                                \
    X(RECOVERY_MISMATCH, "recovery_mismatch")                                                      \
    X(POSSIBLE_REPEAT, "possible_repeat")                                                          \
    X(POSSIBLE_RETRY, "possible_retry")                                                            \
    X(JOURNAL_CONTRADICTION, "journal_contradiction")                                              \
    X(RESENT_WHILE_UNKNOWN, "resent_while_unknown")                                                \
    X(UNJOURNALED, "unjournaled")                                                                  \
    X(OVERDRAFT, "overdraft")                                                                      \
    X(MINTING_ACCOUNT_FUNDED, "minting_account_funded")                                            \
    X(ALLOWANCE_EXCEEDED, "allowance_exceeded")                                                    \
    X(STAMP_OUTSIDE_WINDOW, "stamp_outside_window")                                                \
    X(SCHEMA_VIOLATION, "schema_violation")                                                        \
    X(NONSTANDARD_TIP, "nonstandard_tip")                                                          \
    X(UNKNOWN_EFFECT, "unknown_effect")

#define FINDING_CONSTANT(constant, name) FINDING_##constant,
typedef enum {
    FINDING_KINDS(FINDING_CONSTANT) FINDING_KIND_COUNT
} FindingKind;

/* A person's word that closes a finding. */
typedef struct {
    const char *reason;
    const char *by;
    uint64_t at;
} Signature;

typedef struct {
    FindingKind kind;
    size_t serial;  /* in the order of their making */
    uint64_t order; /* the line of its first intent, or 0 */
    const char *message;
    const Principal *ledger; /* NULL if that is not known */
    LIST(const char *) intents;
    BlockIds blocks;
    NatField overpaid;
    AccountField payee;
    struct {
        uint64_t calls;
        uint64_t blocks;
    } shortfall; /* of some_unpaid */
    bool resolved;
    const char *id;            /* for settle --accept; NULL if that cannot take it */
    const Signature *accepted; /* or NULL. If it is still not resolved, it has grown since. */
} Finding;

/* Zeroed, it is empty. */
typedef struct {
    Finding *items;
    size_t count;
    size_t capacity;
    uint64_t at_blocks[FINDING_KIND_COUNT]; /* listed or not */
    const Principal *ledger;                /* that the next ones are about, or NULL */
} Findings;

/* The result is valid until the next is added. */
PRINTF_LIKE(3)
Finding *finding_add(Findings *findings, FindingKind kind, const char *format, ...);
/* Lists the first LIMIT_LISTED_PER_KIND of a kind. It only counts the rest, and returns NULL. */
PRINTF_LIKE(4)
Finding *finding_at_block(Findings *findings, FindingKind kind, uint64_t block, const char *format,
                          ...);
/* Ignores NO_BLOCK, and all past LIMIT_LISTED_PER_KIND. */
void finding_add_block(Finding *finding, uint64_t block);
/* Says how many were only counted, and puts the gravest kinds first. */
void findings_sort(Findings *findings);
size_t findings_unresolved(const Findings *findings);
const char *finding_kind_name(FindingKind kind);
