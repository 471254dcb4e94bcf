#include "cli/export/fleet.h"

#include "cli/program.h"

#include <pthread.h>

typedef struct {
    const ExportRequest *request;
    pthread_t thread;
    bool has_thread;
    bool has_outcome;
    icrc3_outcome outcome;
} Voyage;

static bool export_one(void *context, Error *error) {
    Voyage *voyage = context;
    voyage->has_outcome = export_run(voyage->request, &voyage->outcome, error);
    if (!voyage->has_outcome)
        complain(voyage->request->speaker, error->message);
    return true;
}

static void *run_in_own_heap(void *context) {
    const Voyage *voyage = context;
    Heap heap = {0};
    Error error;
    if (!heap_run(&heap, export_one, context, &error))
        fprintf(stderr, "%s: %s\n", voyage->request->speaker, error.message);
    heap_free(&heap);
    return NULL;
}

bool fleet_export(const ExportRequest *requests, size_t count, icrc3_outcome *outcome,
                  Error *error) {
    Voyage *voyages = allocate(count, sizeof *voyages);
    size_t failed = 0;
    for (Voyage *one = voyages; one < voyages + count; one++) {
        one->request = &requests[one - voyages];
        one->has_thread = pthread_create(&one->thread, NULL, run_in_own_heap, one) == 0;
    }
    for (Voyage *one = voyages; one < voyages + count; one++) {
        if (one->has_thread)
            pthread_join(one->thread, NULL);
        else
            run_in_own_heap(one);
        failed += !one->has_outcome;
        if (one->outcome == ICRC3_UNVERIFIED)
            *outcome = ICRC3_UNVERIFIED;
    }
    return !failed || *outcome == ICRC3_UNVERIFIED ||
           FAIL(error, "%zu of the %zu ledgers could not be exported", failed, count);
}
