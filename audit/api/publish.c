#include "audit/api/publish.h"

_Static_assert(ICRC3_DEFAULT_WINDOW_NS == DEFAULT_WINDOW,
               "the header promises the profiles' window");

void publish_verdict(const Verdict *verdict, icrc3_verdict *out) {
    static const icrc3_status statuses[] = {
        [STATUS_UNREADABLE] = ICRC3_UNREADABLE,
        [STATUS_NOT_YET] = ICRC3_NOT_YET,
        [STATUS_FOUND] = ICRC3_FOUND,
        [STATUS_ABSENT] = ICRC3_ABSENT,
    };
    const Suspect *suspect = verdict->suspect;
    *out = (icrc3_verdict){
        .status = statuses[verdict->status],
        .block = suspect ? suspect->block : verdict->block,
        .has_lookalike = suspect != NULL,
        .capped = suspect && suspect->capped,
        .closed_by = verdict->closed_by,
        .open_until = verdict->open_until.value,
        .clock = verdict->clock.at.value,
        .clock_is_tip_block = verdict->clock.by_tip_block,
    };
    snprintf(out->reason, sizeof out->reason, "%s", verdict->reason);
}

bool publish_outcome(bool ok, const Error *error, icrc3_error *out) {
    if (out)
        snprintf(out->message, sizeof out->message, "%s", ok ? "" : error->message);
    return ok;
}
