/* A finding: something that needs a person, beyond the status of any one call. */
#pragma once

#include "audit/match/judgement.h"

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
    LIST(const Intent *) intents;
    LIST(uint64_t) blocks;
    NatField overpaid;
    AccountField payee;
    bool resolved;
} Finding;

/* Zeroed, it is empty. `arena.failed` says that something was lost for lack of memory. */
typedef struct {
    Finding *items;
    size_t count;
    size_t capacity;
    uint64_t at_blocks[FINDING_KIND_COUNT]; /* listed or not */
    Finding discarded;                      /* what is handed out once memory has run out */
    Arena arena;
} Findings;

/* The result is valid until the next is added. `about` may be NULL. */
PRINTF_LIKE(4)
Finding *finding_add(Findings *findings, FindingKind kind, const Judgement *about,
                     const char *format, ...);
/* Lists the first LIMIT_LISTED_PER_KIND of a kind. It only counts the rest, and returns NULL. */
PRINTF_LIKE(4)
Finding *finding_at_block(Findings *findings, FindingKind kind, uint64_t block, const char *format,
                          ...);
void finding_add_intent(Findings *findings, Finding *finding, const Judgement *judgement);
/* Ignores NO_BLOCK. */
void finding_add_block(Findings *findings, Finding *finding, uint64_t block);
/* Says how many were only counted, and puts the gravest kinds first. */
void findings_sort(Findings *findings);
size_t findings_unresolved(const Findings *findings);
void findings_free(Findings *findings);
const char *finding_kind_name(FindingKind kind);

/* The checks. Each needs the verdicts and fates, and may cast doubt on an action. */
void find_double_payments(Judgements *judgements, Findings *findings);
void find_shared_blocks(Judgements *judgements, Findings *findings);
void find_possible_repeats(Judgements *judgements, Findings *findings);
void find_journal_contradictions(Judgements *judgements, Findings *findings);
