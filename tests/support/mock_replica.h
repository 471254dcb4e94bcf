/* A replica on the loopback interface, with ledger L and its archive canister M. It pages as
 * DFINITY's canisters do. */
#pragma once

#include "tests/support/test_ledger.h"

/* Change it only while no exporter runs. */
typedef struct {
    Log log;
    size_t length;       /* how much of the log exists so far */
    size_t archived;     /* the blocks below this are in M */
    size_t archive_page; /* default: 100 for icrc3_get_blocks, and else 2000 */
    size_t lag;          /* blocks that it lacks, for the next `lagging_requests` for blocks */
    size_t lagging_requests;
    unsigned delay_ms; /* of each answer */
    size_t growth;     /* blocks added with each request, while the log has more */
    TipSpec tip;
    bool legacy_ledger;
    bool legacy_archive;
    bool icrc3_only; /* otherwise ICRC-3 canisters have get_blocks too, as DFINITY's do */
    bool archive_is_frozen;
    bool no_block_log;
    const char *refusal;     /* unless NULL, the status line and all else of every response */
    unsigned fail_every;     /* in turn: 429, 503, 408, 403, a cut connection, a reject, a trap, an
                                empty page */
    size_t withhold_from;    /* unless 0: no block from here on is served */
    bool kill_when_withheld; /* the exporter, whose id is in the file pid */
    const Log *shortcut_lie; /* get_blocks alone serves from this */
    const Log *lie;          /* blocks are served from this, the tip from `log` */
    const char *callback; /* unless NULL, the one method of M, with the types of the ledger's own */
    size_t reply_cap;     /* unless 0: a reply with more bytes of blocks is IC0504 */
    size_t balance_lag;   /* blocks that the replica which gives balances lacks */
    size_t stale_tips;    /* so many tips, from now on, lack `tip_lag` blocks */
    size_t tip_lag;
    size_t claimed_length;  /* unless 0: what the tip and the replies say of the log */
    bool compresses;        /* with gzip, for a client that accepts it */
    unsigned slow_seconds;  /* the next page of blocks takes so long to send */
    const char *module;     /* unless NULL, read_state gives its hash */
    uint64_t module_secret; /* default: the root's */

    unsigned requests; /* queries */
    size_t blocks_served;
    unsigned too_large; /* replies over the cap */
    unsigned cacheable; /* requests with no nonce, or with one that was used before */
    unsigned compressed;
    unsigned most_connections;
} MockReplica;

extern MockReplica replica;

/* Runs icrc3-export for ledger L against it, into a/. */
Run export_with(const char *arguments);

/* For a test that plays more of a replica. It gives a whole HTTP response, or nothing to cut the
 * connection. */
typedef Bytes HttpHandler(const char *head, Bytes body);

/* Runs a shell command, with $URL and $LEDGER set, and the network's key in root.der. */
Run run_against(HttpHandler *handler, const char *command);
/* What export_with serves. */
HttpHandler mock_serve;
Bytes respond(int status, Bytes body);
Bytes replied(Bytes candid);
Bytes rejected(int code, const char *error_code);
Bytes respond_certified(Bytes certificate);
