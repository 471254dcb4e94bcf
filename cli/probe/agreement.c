/* Each way to ask for blocks must give those that were proven, from the ledger and its archives. */
#include "audit/family/icrc3.h"
#include "cli/network/status.h"
#include "cli/probe/probe.h"

static bool compare_sample(void *context, size_t index, Worker *worker, Error *error) {
    const BlockSample *sample = (const BlockSample *)context + index;
    Buffer records = {0};
    Arena scratch = {0};
    bool ok = slice_fetch(&worker->source, sample->range, &records, error);
    Input input = input_of_bytes(buffer_bytes(&records));
    for (uint64_t id = sample->range.start; ok && id < sample->range.end; id++) {
        const Node *value = NULL;
        arena_clear(&scratch);
        ok = icrc3_family.split(&input, true, &scratch, &value, error) &&
             (hash_equal((Hash[]){value_hash(value, &scratch)},
                         &sample->hashes[id - sample->range.start]) ||
              FAIL(error, "it gives a block %" PRIu64 " that is not the certified one", id));
    }
    arena_free(&scratch);
    buffer_free(&records);
    return ok;
}

/* Another ledger may have a get_blocks of its own making, which is none of our business. */
static bool lacks_method(Probe *probe, const BlockMethod *method) {
    Buffer argument = {0};
    Answer answer;
    Error cause;
    block_method_argument(method, (IdRange){time_minus(probe->log.length, 1), probe->log.length},
                          &argument);
    if (!replica_query(&probe->source.replica, &probe->source.ledger, method->name,
                       buffer_bytes(&argument), &answer, &cause))
        return answer.lacks_method;
    const Node *blocks = block_method_blocks(method, answer.value);
    return !method->is_standard && (!blocks || (blocks->first && !is_map_variant(blocks->first)));
}

static bool check_method(Probe *probe, const BlockMethod *method, Error *error) {
    const ProvenLog *log = &probe->log;
    BlockSource alone = {probe->source.replica, probe->source.ledger, &icrc3_family,
                         .only = method};
    uint64_t compared = 0;
    if (lacks_method(probe, method)) {
        bool is_due = method->is_standard && probe_claims(probe, "ICRC-3");
        probe_note(probe, method->name, is_due ? PROBE_FAILED : PROBE_SKIPPED,
                   "the ledger has no such method%s", is_due ? ", but claims ICRC-3" : "");
        return true;
    }
    FOR_EACH (sample, log->samples)
        compared += sample->range.end - sample->range.start;
    status_set("Comparing %s with the log", method->name);
    crew_brief(&probe->crew, &alone);
    size_t count = log->samples.count - log->samples_compared;
    bool ok = !count || crew_run(&probe->crew, count, compare_sample,
                                 log->samples.items + log->samples_compared, NULL, error);
    return probe_conclude(probe, method->name, ok,
                          lasting_printf("it gives the certified blocks, also from the archives: "
                                         "%" PRIu64 " of %" PRIu64 " compared",
                                         compared, log->length),
                          error);
}

bool check_block_methods(Probe *probe, Error *error) {
    if (probe->source.family != &icrc3_family) /* it has only the one by which the log came */
        return true;
    bool ok =
        check_method(probe, &icrc3_get_blocks, error) && check_method(probe, &get_blocks, error);
    probe->log.samples_compared = probe->log.samples.count;
    return ok;
}
