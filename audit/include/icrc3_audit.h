/* icrc3-audit: did a timed-out call to an ICRC ledger execute?
 *
 * Three ways in. icrc3_run() does whatever the command line can. icrc3_audit() is its short form
 * for proving an archive and judging a journal. icrc3_map_call() and icrc3_judge() apply the same
 * rules to one call, for a caller that has read and checked its own blocks.
 *
 * Zero every struct that you pass in, then set the fields that you know: zero is always the
 * cautious default. These structs never grow. A function that can fail returns false, fills `error`
 * unless that is NULL, and leaves its outputs zeroed. Nothing here prints or exits, no verdict
 * reads the clock, and separate objects may be used from separate threads. Times are nanoseconds
 * since 1970. */
#ifndef ICRC3_AUDIT_H
#define ICRC3_AUDIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define ICRC3_API __attribute__((visibility("default")))
#define ICRC3_MUST_USE __attribute__((warn_unused_result))
#else
#define ICRC3_API
#define ICRC3_MUST_USE
#endif

#define ICRC3_AUDIT_VERSION "0.3.0"

/* The window of every named profile, 24 h 2 min: ICRC-1's example window and drift. */
#define ICRC3_DEFAULT_WINDOW_NS UINT64_C(86520000000000)

typedef struct {
    char message[1024];
} icrc3_error;

typedef enum {
    ICRC3_UNREADABLE, /* ambiguous: a person must decide */
    ICRC3_NOT_YET,    /* ambiguous: a later export can decide */
    ICRC3_FOUND,
    ICRC3_ABSENT /* it did not execute, and never will */
} icrc3_status;

typedef struct {
    icrc3_status status;
    uint64_t block;        /* found: the lowest original. With has_lookalike: that block. */
    bool has_lookalike;    /* a block is not the original, but may be it */
    bool capped;           /* that block holds an approval cut down to a ledger's maximum */
    const char *closed_by; /* absent: "answered", "too_old", "window_passed", "ingress_expired",
                              "lifetime_passed" or "unsent" */
    uint64_t open_until;   /* not yet: the time that the clock must pass, or 0 if none is known */
    uint64_t clock;        /* absent or not yet: the time that it was judged at, or 0 */
    bool clock_is_tip_block;
    char reason[512];
} icrc3_verdict;

/* The batch audit ---------------------------------------------------------------------------- */

/* Each text is written as the command line's option of that name, and NULL is its default. */
typedef struct {
    const char *const *archives;
    size_t archive_count;
    const char *journal; /* NULL only verifies */
    const char *root_key;
    const char *ledger;
    const char *profile;
    const char *window;
    const char *margin;
    const char *minting_account;
    bool uncertified;
    unsigned threads;
    const char *settlements; /* a log, which is only read */
    bool complete;
    const char *settings;
    /* Called now and then, by one thread at a time. The total is 0 while it is not yet known. */
    void (*progress)(void *context, uint64_t blocks_done, uint64_t blocks_total);
    void *progress_context;
} icrc3_options;

/* What to do about the payment. Only ICRC3_RESEND allows sending anything. */
typedef enum {
    ICRC3_ASK,
    ICRC3_WAIT,
    ICRC3_DONE,
    ICRC3_RESEND,
    ICRC3_UNSENT /* its row says that it was never sent */
} icrc3_action;

typedef struct {
    const char *id; /* lasts as long as the report */
    icrc3_action action;
    icrc3_verdict verdict;
} icrc3_intent;

typedef struct {
    const char *kind; /* such as "paid_twice"; both texts last as long as the report */
    const char *message;
    bool resolved;
} icrc3_finding;

typedef struct icrc3_report icrc3_report;

/* Fails only if the input cannot be read. An archive that fails verification gives a report. */
ICRC3_API ICRC3_MUST_USE bool icrc3_audit(const icrc3_options *options, icrc3_report **report,
                                          icrc3_error *error);
/* Whether every archive, and the settlement log, is verified. Never true with `uncertified`. */
ICRC3_API bool icrc3_report_verified(const icrc3_report *report);
/* Each reason why verification failed, from index 0 until NULL. It lasts as long as the report. */
ICRC3_API const char *icrc3_report_problem(const icrc3_report *report, size_t index);
/* The intents in the journal's order. False past the last. */
ICRC3_API bool icrc3_report_intent(const icrc3_report *report, size_t index, icrc3_intent *intent);
/* The gravest first. False past the last. */
ICRC3_API bool icrc3_report_finding(const icrc3_report *report, size_t index,
                                    icrc3_finding *finding);
ICRC3_API void icrc3_report_free(icrc3_report *report);

/* Any command -------------------------------------------------------------------------------- */

typedef struct icrc3_request icrc3_request;

/* Each is the command line's exit code. */
typedef enum {
    ICRC3_CLEAN = 0,
    ICRC3_ATTENTION = 1, /* ambiguous calls, findings or differences */
    ICRC3_UNVERIFIED = 3
} icrc3_outcome;

/* `command` is as on the command line, such as "balances". */
ICRC3_API ICRC3_MUST_USE bool icrc3_request_new(const char *command, icrc3_request **request,
                                                icrc3_error *error);
/* `option` is without its dashes, such as "root-key", or NULL to add an operand. A flag's value is
 * NULL. Both are copied. After a failure, the request can only be freed. */
ICRC3_API ICRC3_MUST_USE bool icrc3_request_set(icrc3_request *request, const char *option,
                                                const char *value, icrc3_error *error);
ICRC3_API void icrc3_request_free(icrc3_request *request);
/* Fails where the command line would exit with 2. It writes the files that the request asks for,
 * and a report only if that names an "output". */
ICRC3_API ICRC3_MUST_USE bool icrc3_run(const icrc3_request *request, icrc3_report **report,
                                        icrc3_error *error);
ICRC3_API icrc3_outcome icrc3_report_outcome(const icrc3_report *report);
/* `format` is as for --format, and NULL is text. A stream that is one of the inputs is refused. */
ICRC3_API ICRC3_MUST_USE bool icrc3_report_write(const icrc3_report *report, const char *format,
                                                 FILE *stream, icrc3_error *error);

/* The matcher alone -------------------------------------------------------------------------- */

typedef enum {
    ICRC3_JSON,   /* an argument as in a journal; a block as a Value variant */
    ICRC3_CANDID, /* the argument as it was sent, or a binary message of one Value */
    ICRC3_CBOR    /* blocks only: as in an archive */
} icrc3_encoding;

typedef struct {
    icrc3_encoding encoding;
    const void *bytes;
    size_t size;
} icrc3_data;

typedef struct {
    const char *method;
    icrc3_data argument;
    const char *caller;          /* a principal */
    const char *minting_account; /* ICRC-1 text, or NULL */
    const char *profile;         /* NULL is "generic" */
} icrc3_call;

typedef struct {
    uint64_t id;
    icrc3_data value;
} icrc3_block;

/* What the caller read from the ledger, and vouches for: no hash is checked here. */
typedef struct {
    const icrc3_block *blocks; /* by ascending id; for `absent`, all from `floor` to the tip */
    size_t block_count;
    uint64_t log_length; /* 0 is "not known", with which no call is absent */
    uint64_t floor;      /* the log length before the first send */
    /* False while any send may still execute. True if the ledger had refused every send before the
     * blocks were read. */
    bool not_in_flight;
    /* Before the blocks were read, the ledger refused the stamp as TooOld, late in its window. */
    bool stamp_expired;
    /* The ledger's time when `log_length` was read, or a lower bound on it; no margin is taken
     * off. With 0, or if that is later, the tip block's time serves. */
    uint64_t ledger_time;
    uint64_t window;              /* 0 is the profile's; "generic" has none */
    const uint64_t *not_original; /* lookalikes that a person has ruled out */
    size_t not_original_count;
} icrc3_history;

typedef struct icrc3_transaction icrc3_transaction;

/* The methods that icrc3_map_call knows, ending with NULL. */
ICRC3_API const char *const *icrc3_mapped_methods(void);
/* The transaction that a call would leave. Fails for any other method, and for one of another
 * profile. That of a batch has no fields and cannot be judged: its parts have, and can. */
ICRC3_API ICRC3_MUST_USE bool icrc3_map_call(const icrc3_call *call,
                                             icrc3_transaction **transaction, icrc3_error *error);
/* Each element of a batch, from index 0 until NULL; any other transaction is its own only part. It
 * lasts as long as the transaction, and is not freed by itself. */
ICRC3_API const icrc3_transaction *icrc3_transaction_part(const icrc3_transaction *transaction,
                                                          size_t index);
/* "btype", or a field of its `tx` by its ICRC-3 name: numbers in decimal, accounts as ICRC-1 text,
 * the memo in hex. NULL if absent. It lasts as long as the transaction. */
ICRC3_API const char *icrc3_transaction_field(const icrc3_transaction *transaction,
                                              const char *name);
/* The status of these exact bytes, and no more. ICRC3_ABSENT here is no licence to send: the
 * payment may have been made by a retry or by hand. Only ICRC3_RESEND, from icrc3_report_intent, is
 * one. */
ICRC3_API ICRC3_MUST_USE bool icrc3_judge(const icrc3_transaction *transaction,
                                          const icrc3_history *history, icrc3_verdict *verdict,
                                          icrc3_error *error);
ICRC3_API void icrc3_transaction_free(icrc3_transaction *transaction);

#ifdef __cplusplus
}
#endif

#endif
