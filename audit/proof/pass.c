#include "audit/proof/pass.h"

#include "audit/archive/page.h"

#include <pthread.h>
#include <unistd.h>

typedef struct {
    const Page *pages;
    size_t count;
    PageVisitor visitor;
    Error *error; /* written only by the thread whose turn it is */
    Heap *heap;
    pthread_mutex_t lock;
    pthread_cond_t turn_ended;
    size_t next_to_load;
    size_t next_to_visit;
    bool failed;
} Pass;

static bool claim_page(Pass *pass, size_t *index) {
    pthread_mutex_lock(&pass->lock);
    *index = pass->next_to_load++;
    bool claimed = !pass->failed && *index < pass->count;
    pthread_mutex_unlock(&pass->lock);
    return claimed;
}

static bool await_turn(Pass *pass, size_t index) {
    pthread_mutex_lock(&pass->lock);
    while (!pass->failed && pass->next_to_visit != index)
        pthread_cond_wait(&pass->turn_ended, &pass->lock);
    bool has_turn = !pass->failed;
    pthread_mutex_unlock(&pass->lock);
    return has_turn;
}

static void end_turn(Pass *pass, bool ok) {
    pthread_mutex_lock(&pass->lock);
    pass->failed = !ok;
    pass->next_to_visit++;
    pthread_cond_broadcast(&pass->turn_ended);
    pthread_mutex_unlock(&pass->lock);
}

typedef struct {
    const Pass *pass;
    const Page *page;
    LoadedPage loaded;
} Worker;

static bool load(void *context, Error *error) {
    Worker *worker = context;
    return page_load(worker->page, &worker->loaded, error);
}

static bool visit(void *context, Error *error) {
    const Worker *worker = context;
    const PageVisitor *visitor = &worker->pass->visitor;
    return visitor->visit(visitor->context, worker->page, worker->loaded.blocks, error);
}

static void *work(void *argument) {
    Pass *pass = argument;
    Worker worker = {.pass = pass, .loaded.with_tx_hashes = pass->visitor.needs_tx_hashes};
    Heap own = {0};
    for (size_t index = 0; claim_page(pass, &index);) {
        Error error;
        worker.page = &pass->pages[index];
        bool ok = heap_run(&own, load, &worker, &error);
        if (!await_turn(pass, index))
            break;
        /* An error waits for its turn too, so the same one is reported on every run. */
        if (!ok)
            *pass->error = error;
        end_turn(pass, ok && heap_run(pass->heap, visit, &worker, pass->error));
    }
    heap_free(&own);
    return NULL;
}

static size_t count_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

bool pass_run(const Page *pages, size_t count, unsigned threads, PageVisitor visitor,
              Error *error) {
    Pass pass = {pages,
                 count,
                 visitor,
                 error,
                 heap_current(),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .turn_ended = PTHREAD_COND_INITIALIZER};
    size_t wanted = min_size(min_size(threads ? threads : count_cores(), LIMIT_THREADS), count);
    pthread_t helpers[LIMIT_THREADS];
    size_t started = 0;
    /* A thread that cannot start only makes the pass slower. */
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, work, &pass) == 0)
        started++;
    work(&pass);
    while (started)
        pthread_join(helpers[--started], NULL);
    pthread_cond_destroy(&pass.turn_ended);
    pthread_mutex_destroy(&pass.lock);
    return !pass.failed;
}
