#include "api/publish.h"

#include "audit/wording/verdict.h"

_Static_assert(ICRC3_DEFAULT_WINDOW_NS == DEFAULT_WINDOW,
               "the header promises the profiles' window");

typedef struct {
    ObjectMaker *make;
    void *object;
    const void *given;
} Making;

static bool make_object(void *context, Error *error) {
    const Making *making = context;
    if (!making->object)
        out_of_memory();
    return making->make(making->object, making->given, error);
}

void *publish_object(size_t size, ObjectMaker *make, const void *given, icrc3_error *error) {
    Making making = {make, calloc(1, size), given};
    Error cause;
    if (publish_outcome(heap_run(making.object, make_object, &making, &cause), &cause, error))
        return making.object;
    publish_free(making.object);
    return NULL;
}

void publish_free(void *object) {
    if (object)
        heap_free(object);
    free(object);
}

void publish_verdict(const Verdict *verdict, const char *reason, icrc3_verdict *out) {
    static const icrc3_status statuses[] = {
        [STATUS_UNREADABLE] = ICRC3_UNREADABLE,
        [STATUS_NOT_YET] = ICRC3_NOT_YET,
        [STATUS_FOUND] = ICRC3_FOUND,
        [STATUS_ABSENT] = ICRC3_ABSENT,
    };
    const Lookalike *lookalike = verdict->lookalike;
    *out = (icrc3_verdict){
        .status = statuses[verdict->status],
        .block = lookalike ? lookalike->block : verdict->block,
        .has_lookalike = lookalike != NULL,
        .capped = lookalike && lookalike->capped,
        .closed_by = closed_by(verdict),
        .open_until = verdict->open_until.value,
        .clock = verdict->clock.at.value,
        .clock_is_tip_block = verdict->clock.by_tip_block,
    };
    snprintf(out->reason, sizeof out->reason, "%s", reason);
}

bool publish_outcome(bool ok, const Error *error, icrc3_error *out) {
    if (out)
        snprintf(out->message, sizeof out->message, "%.*s", (int)sizeof out->message - 1,
                 ok ? "" : error->message);
    return ok;
}
