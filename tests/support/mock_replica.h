/* A replica on the loopback interface, with ledger L and its archive canister M. It pages as
 * DFINITY's canisters do. */
#pragma once

#include "tests/support/test_ledger.h"

/* Change it only while no exporter runs. */
typedef struct {
    Log log;
    size_t length;       /* how much of the log exists so far */
    size_t archived;     /* the blocks below this are in M */
    size_t archive_page; /* default: 100 */
    size_t growth;       /* blocks added with each request, while the log has more */
    TipSpec tip;
    bool legacy_ledger;
    bool legacy_archive;
    bool no_block_log;
    bool is_down;
    unsigned
        fail_every; /* in turn: 429, 503, a cut connection, a transient reject, an empty page */
    size_t withhold_from;    /* unless 0: no block from here on is served */
    bool kill_when_withheld; /* the exporter, whose id is in the file pid */
    const Log *lie;          /* blocks are served from this, the tip from `log` */

    unsigned requests;
    size_t blocks_served;
    unsigned most_connections;
} MockReplica;

extern MockReplica replica;

/* Runs icrc3-export for ledger L against it, into a/. */
Run export_with(const char *arguments);
