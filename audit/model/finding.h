/* A finding: something that needs a person, beyond the status of any one call. */
#pragma once

#include "audit/model/transaction.h"

/* The kinds, and their names in reports. The manual explains each. */
#define FINDING_KINDS(X)                                                                           \
    X(EXECUTED_TWICE, "executed_twice")                                                            \
    X(PAID_TWICE, "paid_twice")                                                                    \
    X(SETTLEMENT_CONTRADICTED, "settlement_contradicted")                                          \
    X(BLOCK_SHARED, "block_shared")                                                                \
    X(POSSIBLE_REPEAT, "possible_repeat")                                                          \
    X(JOURNAL_CONTRADICTION, "journal_contradiction")                                              \
    X(RESENT_WHILE_UNKNOWN, "resent_while_unknown")                                                \
    X(UNJOURNALED, "unjournaled")                                                                  \
    X(OVERDRAFT, "overdraft")                                                                      \
    X(ALLOWANCE_EXCEEDED, "allowance_exceeded")                                                    \
    X(STAMP_OUTSIDE_WINDOW, "stamp_outside_window")                                                \
    X(SCHEMA_VIOLATION, "schema_violation")                                                        \
    X(UNKNOWN_EFFECT, "unknown_effect")

#define FINDING_CONSTANT(constant, name) FINDING_##constant,
typedef enum {
    FINDING_KINDS(FINDING_CONSTANT) FINDING_KIND_COUNT
} FindingKind;

typedef struct {
    FindingKind kind;
    size_t order; /* in which it was made */
    const char *message;
    const Principal *ledger; /* of its intents; NULL if it has none */
    LIST(const char *) intents;
    LIST(uint64_t) blocks;
    NatField overpaid;
    AccountField payee;
    bool resolved;
} Finding;

/* Zeroed, it is empty. */
typedef struct {
    Finding *items;
    size_t count;
    size_t capacity;
    uint64_t at_blocks[FINDING_KIND_COUNT]; /* listed or not */
} Findings;

/* The result is valid until the next is added. */
PRINTF_LIKE(3)
Finding *finding_add(Findings *findings, FindingKind kind, const char *format, ...);
/* Lists the first LIMIT_LISTED_PER_KIND of a kind. It only counts the rest, and returns NULL. */
PRINTF_LIKE(4)
Finding *finding_at_block(Findings *findings, FindingKind kind, uint64_t block, const char *format,
                          ...);
/* Ignores NO_BLOCK. */
void finding_add_block(Finding *finding, uint64_t block);
/* Says how many were only counted, and puts the gravest kinds first. */
void findings_sort(Findings *findings);
size_t findings_unresolved(const Findings *findings);
const char *finding_kind_name(FindingKind kind);
