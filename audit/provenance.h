/* What a report rests on, so that a stranger can check that they hold the same inputs. */
#pragma once

#include "decoders/base/list.h"
#include "decoders/value/sha256.h"

#include <stdatomic.h>

typedef struct {
    const char *role; /* "archive", "journal" and so on */
    const char *path;
    bool has_hash; /* a pipe cannot be read again */
    Hash hash;
} InputFile;

/* Zeroed, it is empty. The commands are the front end's to set, quoted for a shell. */
typedef struct {
    LIST(InputFile) inputs;
    const char *command;        /* that gives this report again */
    const char *settle_command; /* the start of one that settles an intent of it, or NULL */
} Provenance;

/* Does nothing for a NULL path, or for a file that does not exist. */
MUST_USE bool provenance_add(Provenance *provenance, const char *role, const char *path,
                             Error *error);

/* Leaves it without a hash if it is no regular file, or if `*abandoned` (or NULL) turns true. */
MUST_USE bool input_file_hash(InputFile *file, const atomic_bool *abandoned, Error *error);
/* Hashes each file that has no hash yet. */
MUST_USE bool provenance_hash(Provenance *provenance, Error *error);
