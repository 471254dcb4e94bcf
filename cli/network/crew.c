#include "cli/network/crew.h"

#include "cli/network/status.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    CrewTask *task;
    void *context;
    size_t count;
    Heap *heap;
    Commentary *status;
    atomic_size_t next;
    atomic_bool has_failed;
} Job;

typedef struct {
    Job *job;
    Worker *worker;
    size_t index;
    bool has_failed;
    Error error;
    pthread_t thread;
} Shift;

/* Of all crews, so that a fleet does not flood a gateway. */
static atomic_size_t helpers_at_work;

static void dismiss(void *holder) {
    helpers_at_work -= *(size_t *)holder;
}

/* It keeps its helpers as long as their connections, and never waits for one. */
static size_t hire(Crew *crew, size_t wanted) {
    if (!crew->helpers)
        crew->helpers = allocate_holder(sizeof(size_t), dismiss);
    size_t seen = helpers_at_work;
    while (1 + *crew->helpers < wanted && seen < LIMIT_SHARED_CONNECTIONS)
        *crew->helpers += atomic_compare_exchange_weak(&helpers_at_work, &seen, seen + 1);
    return min_size(wanted, 1 + *crew->helpers);
}

void crew_brief(Crew *crew, const BlockSource *like) {
    for (Worker *worker = crew->workers; worker < crew->workers + CREW_SIZE; worker++) {
        BlockSource own = worker->source;
        worker->source = *like;
        worker->source.replica = own.replica.url ? own.replica : replica_like(&like->replica);
        worker->source.known = own.known;
        worker->source.known.count = 0;
        LIST_APPEND(worker->source.known, like->known);
    }
}

static bool do_task(void *context, Error *error) {
    Shift *shift = context;
    return shift->job->task(shift->job->context, shift->index, shift->worker, error);
}

static void *work(void *argument) {
    Shift *shift = argument;
    Job *job = shift->job;
    status_join(job->status);
    while (!job->has_failed && (shift->index = job->next++) < job->count)
        if (!heap_run(job->heap, do_task, shift, &shift->error))
            job->has_failed = shift->has_failed = true;
    return NULL;
}

bool crew_run(Crew *crew, size_t count, CrewTask *task, void *context, size_t *done, Error *error) {
    Job job = {task, context, count, .heap = heap_current(), .status = status_current()};
    size_t size = hire(crew, min_size(count, CREW_SIZE));
    Shift shifts[CREW_SIZE];
    size_t started = 1;
    size_t first_failed = count;
    for (size_t i = 0; i < CREW_SIZE; i++)
        shifts[i] = (Shift){&job, .worker = &crew->workers[i]};
    while (started < size &&
           pthread_create(&shifts[started].thread, NULL, work, &shifts[started]) == 0)
        started++;
    work(&shifts[0]);
    for (size_t i = 0; i < started; i++) {
        if (i)
            pthread_join(shifts[i].thread, NULL);
        if (shifts[i].has_failed && shifts[i].index < first_failed) {
            first_failed = shifts[i].index;
            *error = shifts[i].error;
        }
    }
    if (done)
        *done = first_failed;
    return first_failed == count;
}
