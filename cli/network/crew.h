/* Several requests in flight, each on a thread and a connection of its own. */
#pragma once

#include "cli/network/ledger.h"

enum {
    CREW_SIZE = 8
};

typedef struct {
    BlockSource source;
    Arena arena; /* for what its tasks leave */
} Worker;

/* Zeroed, it is ready to be briefed. */
typedef struct {
    Worker workers[CREW_SIZE];
    size_t *helpers; /* how many may work besides the first */
} Crew;

typedef bool CrewTask(void *context, size_t index, Worker *worker, Error *error);

/* From now on, its workers ask as `like` does. */
void crew_brief(Crew *crew, const BlockSource *like);
/* Does the tasks below `count`, and starts none after one has failed. It gives the error of the
 * first that did, and `*done`, which may be NULL, is how many came before that. */
MUST_USE bool crew_run(Crew *crew, size_t count, CrewTask *task, void *context, size_t *done,
                       Error *error);

/* Fetches the ranges into files, showing progress on standard error. What it has written stays in
 * `folder` on failure, so that another run can go on from there. */
MUST_USE bool download(Crew *crew, BlockSource *like, const IdRanges *ranges, const char *folder,
                       Error *error);
