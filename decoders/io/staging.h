/* A file or folder that appears whole or not at all: it is written under another name, synced, and
 * then renamed. Releasing one that was not put in place removes it, and so does freeing its heap.
 */
#pragma once

#include "decoders/io/folder.h"

#include <limits.h>

/* Every such name starts with this, so that one left by a power cut is known for what it is. */
#define STAGING_PREFIX ".icrc3-partial-"

typedef struct Staged Staged;
struct Staged {
    const char *name; /* as the user wrote it */
    const char *path; /* resolved */
    FILE *stream;     /* of a file, until it is sealed */
    char temporary[PATH_MAX];
    bool is_folder;
    bool fills_in_place; /* the folder exists, and keeps its identity and permissions */
    Paths entries;
    Staged *next_pending;
};

/* A file that is replaced keeps its permissions. Through a link, the target is replaced. */
MUST_USE bool stage_file(const char *path, Staged **out, Error *error);
/* The folder must be new or empty. Fill `temporary`. */
MUST_USE bool stage_folder(const char *path, Staged **out, Error *error);
/* A private folder in $TMPDIR, which is never put in place. */
MUST_USE bool stage_scratch_folder(Staged **out, Error *error);

/* Does all that can run out of room or memory. Nothing is visible yet. */
MUST_USE bool staged_seal(Staged *staged, Error *error);
/* Seals it, puts it in place, and releases it. */
MUST_USE bool staged_commit(Staged *staged, Error *error);
MUST_USE bool write_whole_file(const char *path, Bytes content, Error *error);

/* Between these two an interrupt waits, and nothing may be allocated. */
void staging_hold(void);
void staging_let_go(void);
/* For one that is sealed, while staging is held. */
MUST_USE bool staged_put_in_place(Staged *staged, Error *error);
/* For a program that is about to die: removes all that is staged, and holds staging for good. */
void staging_abandon(void);
