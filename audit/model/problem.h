/* What a check found. A problem fails verification; a warning does not. Unlike an Error, either
 * is a result: the input was read, and this is what is wrong with it. */
#pragma once

#include "audit/model/blocks.h"

/* The kinds, and their names in reports. The manual explains each. */
#define PROBLEM_KINDS(X)                                                                           \
    X(UNREADABLE_ARCHIVE, "unreadable_archive")                                                    \
    X(NO_CERTIFICATE, "no_certificate")                                                            \
    X(MALFORMED_CERTIFICATE, "malformed_certificate")                                              \
    X(BAD_SIGNATURE, "bad_signature")                                                              \
    X(BAD_DELEGATION_SIGNATURE, "bad_signature")                                                   \
    X(BAD_DELEGATION, "bad_delegation")                                                            \
    X(NESTED_DELEGATION, "nested_delegation")                                                      \
    X(STALE_DELEGATION, "stale_delegation")                                                        \
    X(NO_CANISTER_RANGES, "no_canister_ranges")                                                    \
    X(CANISTER_OUT_OF_RANGE, "canister_out_of_range")                                              \
    X(WRONG_LEDGER, "wrong_ledger")                                                                \
    X(MALFORMED_TREE, "malformed_tree")                                                            \
    X(TREE_NOT_CERTIFIED, "tree_not_certified")                                                    \
    X(NO_TIP_HASH, "no_tip_hash")                                                                  \
    X(TIP_MISSING, "tip_missing")                                                                  \
    X(TIP_MISMATCH, "tip_mismatch")                                                                \
    X(OLDER_TIP_OFF_CHAIN, "older_tip_off_chain")                                                  \
    X(IDS_UNPROVEN, "ids_unproven")                                                                \
    X(INDEX_MISMATCH, "index_mismatch")                                                            \
    X(GAP, "gap")                                                                                  \
    X(BROKEN_LINK, "broken_link")                                                                  \
    X(REPEATED_BLOCKS, "repeated_blocks")                                                          \
    X(CONFLICTING_COPIES, "conflicting_copies")                                                    \
    X(UNPLACED_BLOCKS, "unplaced_blocks")                                                          \
    X(ARCHIVED_BLOCKS, "archived_blocks")                                                          \
    X(ABOVE_TIP, "above_tip")                                                                      \
    X(UNSAVED_TIP, "unsaved_tip")                                                                  \
    X(IDS_UNCERTIFIED, "ids_uncertified")                                                          \
    X(AMBIGUOUS_INDEX, "ambiguous_index")                                                          \
    X(TIME_STEPS_BACK, "time_steps_back")                                                          \
    X(UNREADABLE_FIELD, "unreadable_field")                                                        \
    X(CLOUD_ENGINE, "cloud_engine")                                                                \
    X(APPROVAL_WITHOUT_FEE, "approval_without_fee")                                                \
    X(BURN_WITHOUT_SPENDER, "burn_without_spender")                                                \
    X(COLLECTOR_IGNORED, "collector_ignored")                                                      \
    X(NOT_FUNGIBLE, "not_fungible")                                                                \
    X(NO_LINK_HOLDS, "no_link_holds")                                                              \
    X(UNLIKE_KNOWN_LEDGER, "unlike_known_ledger")                                                  \
    X(BAD_RECEIPT, "bad_receipt")                                                                  \
    X(LOG_TAMPERED, "log_tampered")                                                                \
    X(TORN_RECORD, "torn_record")                                                                  \
    X(NO_LOG, "no_log")                                                                            \
    X(STALE_SETTLEMENT, "stale_settlement")                                                        \
    X(UNKNOWN_INTENT, "unknown_intent")                                                            \
    X(SKIPPED_FILE, "skipped_file")

#define PROBLEM_CONSTANT(constant, name) PROBLEM_##constant,
typedef enum {
    PROBLEM_KINDS(PROBLEM_CONSTANT) PROBLEM_KIND_COUNT
} ProblemKind;

typedef struct {
    ProblemKind kind;
    uint64_t block; /* or NO_BLOCK */
    const char *message;
} Problem;

/* Lists the first LIMIT_LISTED_PER_KIND of each kind, and counts all. Zeroed, it is empty. */
typedef struct {
    Problem *items;
    size_t count;
    size_t capacity;
    uint64_t total;
    uint64_t per_kind[PROBLEM_KIND_COUNT];
} Problems;

PRINTF_LIKE(4)
void problems_add(Problems *problems, ProblemKind kind, uint64_t block, const char *format, ...);
/* Whether one more of this kind would only be counted, so that its message is not worth making. */
bool problems_are_full(const Problems *problems, ProblemKind kind);
const char *problem_kind_name(ProblemKind kind);

/* These evaluate to false, like FAIL. */
#define REFUSE(problems, kind, ...) (problems_add(problems, kind, NO_BLOCK, __VA_ARGS__), failure())
#define REFUSE_FOR(problems, kind, context, cause)                                                 \
    REFUSE(problems, kind, "%s: %s", context, (cause)->message)
