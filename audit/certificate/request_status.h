/* What a certificate says became of calls: its /request_status tree. */
#pragma once

#include "decoders/value/node.h"

/* The errors of ICRC-1, ICRC-2 and ICP's `transfer`, up to a NULL. All but the duplicates must show
 * that the call did not execute, since a journal's are taken as refusals. */
extern const char *const ledger_errors[];

/* One whose status is visible. Any other text that the tree does not show is NULL. */
typedef struct {
    Bytes id;
    const char *status; /* "replied", "rejected", "processing" and so on */
    bool has_reply;
    Bytes reply;
    const char *answer;   /* a ledger's reply in short: "Ok 7", or "Err InsufficientFunds" */
    uint64_t reject_code; /* or 0 */
    const char *error_code;
    const char *reject_message;
} RequestStatus;

typedef LIST(RequestStatus) RequestStatuses;

/* Those that are visible. This verifies nothing. */
RequestStatuses certificate_requests(Bytes certificate);
/* Whether this is the HTTP body of a call, or of a read_state that asks after one. */
bool is_call_body(const Node *document);
