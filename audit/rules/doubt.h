/* What holds a payment back. audit/wording/ has the words and the way out for each kind. */
#pragma once

#include "audit/rules/facts.h"

/* The numbers are those of the conditions of `resend`. */
typedef enum {
    DOUBT_NONE,
    DOUBT_BLOCK_SHARED,
    DOUBT_ATTEMPT_SHARES_BLOCK,
    DOUBT_PAID_AGAIN,
    DOUBT_UNDER_WAY,
    DOUBT_ROW_SAYS_FAILURE,
    DOUBT_DELIVERY_FAILED,
    DOUBT_REIMBURSED,
    DOUBT_REIMBURSED_AND_RETRIED,
    /* 1 */
    DOUBT_STATUS,
    DOUBT_ATTEMPT_UNDONE,
    DOUBT_ATTEMPT_UNDELIVERED,
    DOUBT_ATTEMPT_REIMBURSED,
    DOUBT_ATTEMPT_OPEN,
    DOUBT_NOT_LATEST,
    DOUBT_ATTEMPT_IN_DOUBT,
    /* 2 */
    DOUBT_BLOCK_RESEMBLES,
    DOUBT_INTENT_RESEMBLES,
    DOUBT_ELEMENT_RESEMBLES,
    DOUBT_INTENT_PAID_THE_MEMO,
    DOUBT_INTENT_HAS_THE_MEMO,
    DOUBT_GAS_BURNED,
    /* 3 */
    DOUBT_KEY_CLASHES,
    DOUBT_KEY_USED_AGAIN,
    DOUBT_ATTEMPT_FAULTY,
    DOUBT_REFUND_IN_PART,
    DOUBT_UNDONE_THOUGH_UNPAID,
    DOUBT_REFUND_MISDIRECTED,
    DOUBT_UNDOES_NO_INTENT,
    DOUBT_UNDOES_OPEN,
    DOUBT_UNDOES_UNPAID,
    DOUBT_UNDOES_DOUBTED,
    DOUBT_REFUND_OPEN,
    DOUBT_REFUND_EXCEEDS,
    DOUBT_REFUND_TOO_LARGE,
    /* 4 */
    DOUBT_WORD_UNEXPLAINED,
    DOUBT_STATUS_IGNORED,
    DOUBT_NO_ATTEMPTS,
    DOUBT_CALLED_OFF,
    /* 5 */
    DOUBT_ENTRY_FAULTY,
    DOUBT_RECORD_CONTRADICTED,
    DOUBT_ENTRY_DISAGREES,
    DOUBT_ANSWER_CONTRADICTED,
    DOUBT_COLUMN_MISREAD,
    DOUBT_JOURNAL_DISAGREES,
    DOUBT_LINE_TORN,
    /* 6 */
    DOUBT_OTHER_LEDGER,
    DOUBT_PAYER_UNKNOWN,
    /* 7 */
    DOUBT_NO_ARCHIVE,
    DOUBT_UNVERIFIED,
    DOUBT_STARTS_LATE,
    DOUBT_OUT_OF_DATE,
    /* 8 */
    DOUBT_LOG_MISSING,
    DOUBT_LOG_FAILS,
    DOUBT_KINDS,
} DoubtKind;

/* Zeroed, it is none. */
typedef struct {
    DoubtKind kind;
    bool may_pass;      /* with a later export */
    const Facts *other; /* the intent concerned, or NULL */
} Doubt;

#define NO_DOUBT ((Doubt){0})

/* One that no later export ends. */
static inline Doubt doubt_about(DoubtKind kind, const Facts *other) {
    return (Doubt){kind, .other = other};
}
