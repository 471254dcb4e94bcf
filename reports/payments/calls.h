/* What the parts of reconcile's report share. */
#pragma once

#include "audit/commands/commands.h"
#include "reports/model/presenter.h"

/* Words of the table that the tiles filter it by. */
#define PAID_TWICE "Paid twice"
#define LAST_ATTEMPT "last"

enum {
    MOST_CARDS = 1000 /* of open calls, and of questions */
};

/* What a call's row says that only a look at all calls and findings tells. */
typedef struct {
    const ReconcileResult *result;
    uint32_t *open_kinds;         /* for each call, a bit for each kind of finding */
    const Finding **overpayments; /* for each payment; or NULL */
    bool *has_card;               /* for each call */
    RowSet owners;                /* of ICP identifiers, where some call names one */
} CallNotes;

const CallNotes *call_notes(const ReconcileResult *result);
bool call_has_finding(const CallNotes *notes, const Facts *call, FindingKind kind);
/* The open finding by which its payment was made more than once, or NULL. */
const Finding *overpayment_of(const CallNotes *notes, const Facts *call);
/* Whether it is listed in full, if there is room. */
bool call_is_open(const ReconcileResult *result, const Judgement *judgement);
/* The name of its card in a page, or NULL if it has none. */
const char *card_of(const CallNotes *notes, const Facts *call, Arena *arena);

/* On the ICP ledger an account has two. Every call gets those that any call gives. */
typedef struct {
    AccountField account;
    AccountField identifier; /* absent if `account` is all there is */
} Spellings;

Spellings spellings_of(const CallNotes *notes, const Facts *call, const AccountField *party);

typedef struct {
    const CallNotes *notes;
    LIST(const Judgement *) rows;
    bool has_statuses;
} CallList;

Table calls_sheet(const CallList *list);
Table calls_table(const CallList *list);
/* A row for each payment that a person can decide with settle. */
Table decisions_table(const Result *base);

/* Each call that a person has to look at: beside its lookalike, with the commands that would
 * settle it. */
void present_open_calls(const CallNotes *notes, Presenter *out);
/* What would end each `ask`, with the one that would end most first. */
void present_questions(const Reconciliation *calls, Presenter *out);

Cell cell_action(Action action);
Cell cell_tx_hash(const Reconciliation *all, const Facts *call, Arena *arena);
/* What a system memo says, or else the memo itself. `archive` may be NULL. */
Cell cell_memo_of_block(const Transaction *tx, const Ledger *archive, Arena *arena);
Cell cell_memo_of_call(const Call *call, Arena *arena);
