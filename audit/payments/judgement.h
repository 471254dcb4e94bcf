/* All that a run concludes about one intent. */
#pragma once

#include "audit/journal/journal.h"
#include "audit/match/verdict.h"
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

/* What would end an `ask`. */
typedef enum {
    WAY_NONE,
    WAY_BLOCKS,  /* say with settle whether one of some blocks is the payment */
    WAY_KEY,     /* one key for one payment, two for two */
    WAY_OUTCOME, /* find out by other means, and say it with settle */
    WAY_UNPAID,  /* say with settle which of the calls that share a block goes without */
    WAY_INTENT,  /* whatever ends another intent's */
    WAY_JOURNAL, /* correct the entry */
    WAY_ARCHIVE, /* give a better archive, or better options */
} Way;

/* What holds a payment back. Zeroed, nothing does. */
typedef struct {
    const char *why; /* with the way out, in words */
    Way way;
    BlockIds blocks;
    const Judgement *other; /* or NULL */
    bool may_pass;          /* with a later export */
} Doubt;

/* What the recoveries of one intent have brought back. */
typedef struct {
    Nat returned;
    Nat owed;              /* its amount; if it executed more than twice, all but one execution's */
    bool is_whole;         /* what is owed came back, fees allowed for */
    bool is_mismatched;    /* one goes another way, or too little came back */
    const Judgement *open; /* one whose fate is not known */
    const Judgement *executed; /* the last that did */
} Recovery;

struct Judgement {
    const Intent *intent;
    const Ledger *ledger; /* NULL if there is no archive of it */
    const Search *search; /* NULL if the call could not be looked for */
    const Matcher *matcher;
    const Verdict *verdict; /* after the pass, whose indexes have made room by then */

    /* The attempts at one payment form a list, in the journal's order. */
    Judgement *first_attempt;
    Judgement *next_attempt;
    const Judgement *latest_attempt;
    const Judgement *key_clash;       /* has its key, but another ledger, party or amount */
    const Judgement *faulty_namesake; /* has its key, and cannot be read */

    Judgement *undoes; /* NULL unless `recovers` names an intent of the journal */
    Judgement *first_recovery;
    Judgement *next_recovery; /* of the same intent */
    const Recovery *recovery; /* NULL if it has none */

    SettlementRecord *records;          /* those that apply, in the log's order */
    const SettlementRecord *settlement; /* the one of them that gives its outcome */

    const Doubt *doubt; /* or NULL */
    const Judgement
        *rival;         /* another payment's, with the same original and no `failed` on record */
    const char *advice; /* the action, as a sentence */

    bool has_key;        /* or what serves as one */
    bool never_executed; /* set on the first attempt: none of them did */
    bool has_stale_record;
    bool is_contradicted;
    bool shares_block; /* and there are too few blocks to go round */
    bool answers_are_wrong;
    Fate fate; /* by the history, or else by the settlement */
    Unit unit;
    Action action;
};

/* One for each intent, in the journal's order. */
typedef struct {
    Judgement *items;
    size_t count;
} Judgements;

#define FOR_RECOVERIES(recovery, original)                                                         \
    for (Judgement * (recovery) = (original)->first_recovery; (recovery);                          \
         (recovery) = (recovery)->next_recovery)

#define FOR_ATTEMPTS(attempt, first)                                                               \
    for (Judgement * (attempt) = (first); (attempt); (attempt) = (attempt)->next_attempt)

/* NULL if no intent has this id. */
static inline Judgement *judgement_find(const Judgements *judgements, const Journal *journal,
                                        const char *id) {
    const Intent *intent = journal_find(journal, id);
    return intent ? &judgements->items[intent - journal->intents.items] : NULL;
}

/* A recorded proof of absence is history: only today's archive can show that again. */
static inline bool judgement_is_settled(const Judgement *judgement) {
    const SettlementRecord *record = judgement->settlement;
    return record && !judgement->is_contradicted &&
           !(record->is_proof && record->ruling == RULING_FAILED);
}

static inline Transaction judgement_call(const Judgement *judgement) {
    return call_asked(&judgement->intent->call);
}

static inline TimeField judgement_stamp(const Judgement *judgement) {
    return judgement->intent->call.asked.stamp;
}

/* As its ledger's blocks would have it. */
static inline AccountField judgement_party(const Judgement *judgement, Party party) {
    AccountField field = judgement_call(judgement).party[party];
    field.value = judgement->ledger && HAS(field)
                      ? rules_account(&judgement->ledger->rules, &field.value)
                      : field.value;
    return field;
}

static inline const char *judgement_id(const Judgement *judgement) {
    return judgement->intent->id;
}

/* Whether a person has something to do about this very call, even if its payment is made. */
static inline bool judgement_is_in_question(const Judgement *judgement) {
    const Doubt *doubt = judgement->doubt;
    return doubt && !doubt->may_pass &&
           (judgement->action != ACTION_DONE || judgement->fate == FATE_UNKNOWN ||
            doubt->blocks.count || judgement->is_contradicted);
}

static inline const Doubt *doubt_keep(Doubt doubt) {
    return doubt.why ? LASTING_COPY(doubt) : NULL;
}

/* The first doubt stands. */
static inline void judgement_doubt(Judgement *judgement, Doubt doubt) {
    if (!judgement->doubt)
        judgement->doubt = doubt_keep(doubt);
}

/* The block in which it executed, by the history or by a settlement; else NO_BLOCK. */
static inline uint64_t judgement_block(const Judgement *judgement) {
    if (judgement->fate != FATE_EXECUTED)
        return NO_BLOCK;
    return judgement->verdict->status == STATUS_FOUND || !judgement->settlement
               ? judgement->verdict->block
               : judgement->settlement->block;
}

static inline void finding_add_intent(Finding *finding, const Judgement *judgement) {
    const char *id = judgement->intent->id;
    if (!finding->intents.count)
        finding->order = judgement->intent->line;
    if (!finding->intents.count && judgement->intent->ledger.size)
        finding->ledger = &judgement->intent->ledger;
    if (!finding->intents.count || finding->intents.items[finding->intents.count - 1] != id)
        LIST_PUSH(finding->intents, id);
}

static inline Finding *finding_about(const Judgement *judgement, Finding *finding) {
    finding_add_intent(finding, judgement);
    return finding;
}
