/* What every step of a probe uses. */
#include "audit/model/describe.h"
#include "cli/probe/probe.h"

#include <time.h>

void probe_note(Probe *probe, const char *name, ProbeCheckResult result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ProbeCheck noted = {name, result, arena_vprintf(lasting(), format, arguments)};
    va_end(arguments);
    FOR_EACH (check, probe->state.checks) {
        if (strcmp(check->name, name) != 0)
            continue;
        if (check->result != PROBE_FAILED)
            *check = noted;
        return;
    }
    LIST_PUSH(probe->state.checks, noted);
}

bool probe_conclude(Probe *probe, const char *name, bool ok, const char *passed, Error *error) {
    if (!ok && error->kind == ERROR_SYSTEM)
        return false;
    probe_note(probe, name, ok ? PROBE_PASSED : PROBE_FAILED, "%s", ok ? passed : error->message);
    return true;
}

void probe_distrust(Probe *probe, const Problems *problems, Error *error) {
    probe->base.has_other_failure = true;
    error_set(error, ERROR_INPUT, "%s", problems->items[0].message);
}

size_t probe_count(const Probe *probe, ProbeCheckResult result) {
    size_t count = 0;
    FOR_EACH (check, probe->state.checks)
        count += check->result == result;
    return count;
}

bool probe_claims(const Probe *probe, const char *standard) {
    FOR_EACH (claimed, probe->state.standards)
        if (strcmp(*claimed, standard) == 0)
            return true;
    return false;
}

const char *probe_amount(const Probe *probe, Nat amount) {
    Buffer text = {0};
    describe_amount(&text, amount, &probe->info);
    return arena_adopt(lasting(), &text);
}

uint64_t monotonic_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

void pause_for(uint64_t duration) {
    nanosleep(&(struct timespec){(time_t)(duration / SECOND), (long)(duration % SECOND)}, NULL);
}

void clock_note(NetworkClock *clock, uint64_t certified) {
    if (certified > clock->certified)
        *clock = (NetworkClock){certified, monotonic_time()};
}

uint64_t clock_now(const NetworkClock *clock) {
    return time_plus(clock->certified, monotonic_time() - clock->seen_at);
}
