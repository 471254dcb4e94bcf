/* Hashes the archives and the journal for the report while the audit is still reading them. A
 * file's hash is one long chain, so it cannot be shared out among threads afterwards. */
#pragma once

#include "audit/provenance.h"
#include "cli/options.h"
#include "decoders/base/arena.h"

#include <pthread.h>

/* Zeroed, it has no hashes. */
typedef struct {
    const Arguments *arguments;
    pthread_t thread;
    bool is_running;
    atomic_bool is_abandoned;
    LIST(InputFile) files;
    Arena arena;
} EarlyHashes;

void early_hashes_start(EarlyHashes *early, const Arguments *arguments);
/* Fills in those of the inputs that it has. The rest, and any error, are provenance_hash's. */
void early_hashes_apply(EarlyHashes *early, Provenance *provenance);
void early_hashes_free(EarlyHashes *early);
