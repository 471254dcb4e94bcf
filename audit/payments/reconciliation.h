/* A journal, and all that the archives and the settlement log say of it. */
#pragma once

#include "audit/journal/entry.h"
#include "audit/match/matcher.h"
#include "audit/model/finding.h"
#include "audit/rules/action.h"
#include "audit/wording/question.h"
#include "decoders/value/amount.h"

typedef struct {
    size_t found;
    size_t absent;
    size_t ambiguous;
    size_t settled;
    size_t unsent;
    size_t need_profile; /* ambiguous only for lack of a profile or window */
} Summary;

typedef struct {
    size_t count;
    Amount amount; /* approvals add none */
} Total;

enum {
    TOTAL_OVERPAID = ACTION_COUNT,
    TOTAL_COUNT
};

/* One ledger's payments, by their action. A payment's is that of its latest attempt. */
typedef struct {
    Principal canister;   /* empty for entries that are too faulty to name one */
    const Ledger *ledger; /* NULL if there is no archive of it */
    Total of[TOTAL_COUNT];
} PaymentTotals;

/* The calls that one answer would settle. */
typedef struct {
    Question question;
    LIST(const char *) intents;
} QuestionGroup;

/* What is read. Zeroed before use. */
typedef struct {
    const Ledgers *ledgers;
    const Settings *settings;
    Journal journal;
    Records **records; /* for each intent; NULL where the log has none */
    SettlementRecords accepted;
    RunFacts run;
} ReconciliationInput;

/* What follows from it. Each list of calls is in the journal's order. */
typedef struct {
    const ReconciliationInput *input;
    LIST(Facts) calls;
    const Search **searches; /* for each call; NULL if it could not be looked for */
    Matcher *matchers;       /* for each archive */
    LedgerFacts *of_ledgers; /* likewise, and then one for the calls without any */
    LIST(Payment) payments;  /* those with one key are together */
    Findings findings;

    LIST(Judgement) judgements;
    LIST(QuestionGroup) questions; /* the largest first */
    Summary summary;
    LIST(PaymentTotals) totals;
} Reconciliation;

MUST_USE bool reconciliation_read(ReconciliationInput *input, Files *files, const char *path,
                                  const JournalContext *context, Error *error);
/* Proves each ledger, of which there may be none, gathers the facts, and puts them to the rules.
 * `pending` are the blocks of decisions that are about to be recorded, which are kept for checking.
 * The result must stay where it is. */
MUST_USE bool reconcile(const ReconciliationInput *input, const BlockIds *pending,
                        Reconciliation *out, Error *error);

static inline Facts *facts_of_intent(const Reconciliation *all, const Intent *intent) {
    return intent ? &all->calls.items[intent - all->input->journal.intents.items] : NULL;
}

static inline const Judgement *judgement_on(const Reconciliation *all, const Facts *call) {
    return &all->judgements.items[call - all->calls.items];
}

static inline const Search *search_of(const Reconciliation *all, const Facts *call) {
    return all->searches[call - all->calls.items];
}

/* NULL if there is no archive of its ledger. */
static inline Matcher *matcher_of(const Reconciliation *all, const Facts *call) {
    return call->ledger->archive ? &all->matchers[call->ledger - all->of_ledgers] : NULL;
}

/* Of the call's ledger. NULL if it was not kept. */
static inline const KeptBlock *kept_block_of(const Reconciliation *all, const Facts *call,
                                             uint64_t id) {
    const Matcher *matcher = matcher_of(all, call);
    return matcher ? kept_find(&matcher->kept, id) : NULL;
}

/* Of the proven block in which it executed; or NULL. */
static inline const Hash *tx_hash_of(const Reconciliation *all, const Facts *call) {
    const Matcher *matcher = matcher_of(all, call);
    uint64_t block = call->execution.block;
    return matcher && block != NO_BLOCK && history_proves(history_of_call(call), block)
               ? matcher_tx_hash(matcher, block)
               : NULL;
}

/* Over all ledgers. `which` is an action, or TOTAL_OVERPAID. */
size_t payments_counted(const Reconciliation *all, size_t which);
const char *total_name(size_t which);

/* Whether two runs on one journal have the same verdicts and actions. */
bool reconciliations_agree(const Reconciliation *a, const Reconciliation *b);
