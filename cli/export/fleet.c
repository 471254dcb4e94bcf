#include "cli/export/fleet.h"

#include "cli/program.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const ExportRequest *request;
    bool has_outcome;
    icrc3_outcome outcome;
} Voyage;

typedef struct {
    Voyage *voyages;
    size_t count;
    atomic_size_t next;
} Fleet;

static bool export_one(void *context, Error *error) {
    Voyage *voyage = context;
    voyage->has_outcome = export_run(voyage->request, &voyage->outcome, error);
    if (!voyage->has_outcome)
        complain(voyage->request->speaker, error->message);
    return true;
}

static void *export_next_ones(void *context) {
    Fleet *fleet = context;
    for (size_t i = fleet->next++; i < fleet->count; i = fleet->next++) {
        Heap heap = {0};
        Error error;
        if (!heap_run(&heap, export_one, &fleet->voyages[i], &error))
            fprintf(stderr, "%s: %s\n", fleet->voyages[i].request->speaker, error.message);
        heap_free(&heap);
    }
    return NULL;
}

bool fleet_export(const ExportRequest *requests, size_t count, icrc3_outcome *outcome,
                  Error *error) {
    Fleet fleet = {allocate(count, sizeof(Voyage)), .count = count};
    pthread_t threads[LIMIT_EXPORTS_AT_ONCE - 1];
    size_t started = 0;
    size_t failed = 0;
    for (size_t i = 0; i < count; i++)
        fleet.voyages[i].request = &requests[i];
    while (started < min_size(count - 1, COUNT_OF(threads)) &&
           pthread_create(&threads[started], NULL, export_next_ones, &fleet) == 0)
        started++;
    export_next_ones(&fleet);
    while (started)
        pthread_join(threads[--started], NULL);
    for (const Voyage *one = fleet.voyages; one < fleet.voyages + count; one++) {
        failed += !one->has_outcome;
        if (one->outcome == ICRC3_UNVERIFIED)
            *outcome = ICRC3_UNVERIFIED;
    }
    return !failed || *outcome == ICRC3_UNVERIFIED ||
           FAIL(error, "%zu of the %zu ledgers could not be exported", failed, count);
}
