/* A business that pays its suppliers over a bad network, and keeps a journal as people do. It knows
 * which payment each block is. Times are seconds after $T. */
#pragma once

#include "tests/simulation/model_ledger.h"

typedef enum {
    HABIT_EXACT,        /* stamps, keys and a true journal */
    HABIT_SLIPS,        /* stamps, and all that can go wrong in a journal */
    HABIT_UNSTAMPED,    /* no stamps, and nothing to declare but the lifetime of a send */
    HABIT_UNIQUE_MEMOS, /* the same, with --unique-memos */
    HABIT_COMPLETE,     /* the same, with --complete */
    HABIT_COUNT,
} Habit;

typedef struct {
    Request request;   /* as it is owed */
    const char *key;   /* as in the journal, or NULL */
    size_t executions; /* so far */
    size_t refunded;   /* of those */
    bool was_asked_about;
    bool excess_is_named;
} Bill;

/* One entry of the journal, or one that ought to be there. Its id is its index. */
typedef struct {
    size_t bill;
    Request request;   /* as it was sent */
    Request journaled; /* with any slip */
    const char *sends;
    size_t block; /* of its first execution, or 0 */
    size_t executions;
    size_t in_flight; /* sends that will yet execute */
    size_t undoes;    /* an entry's index plus 1, for a refund */
    bool is_journaled;
    bool is_refunded;
} Try;

typedef struct {
    size_t try;
    size_t sent_at;
    size_t at;
    enum {
        SEND_ANSWERED,
        SEND_REFUSED,
        SEND_UNHEARD,
        SEND_DROPPED
    } fate;
} Transit;

/* Zeroed but for the first three. */
typedef struct {
    uint64_t seed;
    Habit habit;
    ModelLedger ledger;
    LIST(Bill) bills;
    LIST(Try) tries;
    LIST(Transit) transits;
    LIST(size_t) try_of_block; /* SIZE_MAX for a block of the ledger's own */
    size_t now;
} Business;

/* Pays for two weeks, and stops right after its last send. */
void business_live(Business *business, size_t bill_count);
/* Lets all arrive that is due by then. */
void business_wait(Business *business, size_t seconds);
/* Both are journaled exactly. */
void business_pay_again(Business *business, size_t bill);
void business_refund(Business *business, size_t try, size_t executions);
/* Gives the bill a key of its own, and puts all its entries right, the missing ones too. */
void business_correct(Business *business, size_t bill);
void business_write_journal(const Business *business, const char *path);
void business_free(Business *business);
