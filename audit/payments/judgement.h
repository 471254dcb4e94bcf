/* All that a run concludes about one intent. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/match/verdict.h"
#include "audit/match/watch.h"
#include "audit/model/finding.h"
#include "audit/proof/ledgers.h"
#include "audit/settlement/record.h"

typedef enum {
    ACTION_ASK, /* first, so that an action never chosen sends nothing */
    ACTION_WAIT,
    ACTION_DONE,
    ACTION_RESEND,
} Action;

/* What has become of a payment, once its recoveries are counted. */
typedef enum {
    UNIT_AMBIGUOUS,
    UNIT_NONE,
    UNIT_ACTIVE,
    UNIT_RECOVERED,
} Unit;

typedef struct Judgement Judgement;
struct Judgement {
    const Intent *intent;
    const Ledger *ledger; /* NULL if there is no archive of it */
    const Search *search; /* NULL if the call could not be looked for */
    const Watch *watch;   /* over its ledger */
    Verdict verdict;

    /* The attempts at one payment form a list, in the journal's order. */
    Judgement *first_attempt;
    Judgement *next_attempt;
    Judgement *undoes;         /* NULL unless `recovers` names an intent of the journal */
    Judgement *first_recovery; /* the first attempt at undoing this one */

    SettlementRecord *records;          /* those that apply, in the log's order */
    const SettlementRecord *settlement; /* the first of them that gives an outcome */
    bool has_stale_record;
    bool is_contradicted;
    Fate fate; /* by the history, or else by the settlement */

    const char *doubt; /* why a finding holds the payment back, or NULL */
    bool shares_block;
    bool answers_are_wrong;

    Unit unit;
    Action action;
    const char *advice; /* the action, as a sentence */
};

/* One for each intent, in the journal's order. */
typedef struct {
    Judgement *items;
    size_t count;
} Judgements;

#define FOR_ATTEMPTS(attempt, first)                                                               \
    for (Judgement * (attempt) = (first); (attempt); (attempt) = (attempt)->next_attempt)

/* NULL if no intent has this id. */
static inline Judgement *judgement_find(const Judgements *judgements, const Journal *journal,
                                        const char *id) {
    const Intent *intent = journal_find(journal, id);
    return intent ? &judgements->items[intent - journal->intents.items] : NULL;
}

static inline bool judgement_is_settled(const Judgement *judgement) {
    return judgement->settlement && !judgement->is_contradicted;
}

/* The block in which it executed, by the history or by a settlement; else NO_BLOCK. */
static inline uint64_t judgement_block(const Judgement *judgement) {
    if (judgement->verdict.status == STATUS_FOUND)
        return judgement->verdict.block;
    return judgement->fate == FATE_EXECUTED && judgement->settlement ? judgement->settlement->block
                                                                     : NO_BLOCK;
}

static inline void finding_add_intent(Finding *finding, const Judgement *judgement) {
    const char *id = judgement->intent->id;
    if (!finding->ledger)
        finding->ledger = &judgement->intent->ledger;
    if (!finding->intents.count || finding->intents.items[finding->intents.count - 1] != id)
        LIST_PUSH(finding->intents, id);
}

static inline Finding *finding_about(const Judgement *judgement, Finding *finding) {
    finding_add_intent(finding, judgement);
    return finding;
}
