#include "audit/commands/commands.h"

static bool read_forgotten(const Result *base, const Principal **out, Error *error) {
    const char *name = base->request->values[OPTION_FORGET];
    Principal ledger;
    if (!name)
        return true;
    if (!request_as_typed(base->request)->values[OPTION_FORGET])
        return FAIL(error, "in a settings file, forget would hide every fork; type it once");
    if (!ledger_name_parse(&base->settings.root, bytes_of_text(name), &ledger, error))
        return FAIL_AT(error, "--forget");
    FOR_EACH (entry, base->settings.entries)
        if (principal_equal(&entry->ledger, &ledger))
            *out = &entry->ledger;
    return *out || FAIL(error, "--forget: the settings have no ledger %s", name);
}

static void assume(Result *base, const Night *night) {
    assume_trust(base);
    FOR_EACH (ledger, base->ledgers)
        if (ledger->archive.is_tail)
            LIST_PUSH(base->assumptions,
                      lasting_printf("The blocks of %s before %" PRIu64 " are as they were when a "
                                     "run last read them all.",
                                     principal_text(&ledger->canister).text,
                                     ledger->proof.history.first_proven));
    if (night->calls.calls.count)
        assume_for_verdicts(base, &night->calls);
}

static bool run(Result *base, Error *error) {
    const char *const *values = base->request->values;
    Night *night = &((WatchResult *)base)->night;
    const InputFile *state = NULL;
    TimeField now = {0};
    *night = (Night){&base->settings,
                     &base->ledgers,
                     &base->log,
                     values[OPTION_JOURNAL],
                     values[OPTION_SETTLEMENTS],
                     .command = request_command(base->request, lasting())};
    if (!settings_check_archives(&base->settings, values[OPTION_SETTINGS], error) ||
        !read_forgotten(base, &night->forgotten, error) ||
        !request_time(base->request, OPTION_NOW, &base->settings.mapping.zone, &now, error) ||
        !state_open(base->files, values[OPTION_STATE], &night->last, &state, error))
        return false;
    night->now = HAS(now) ? now.value : wall_time();
    if (!night_run(night, error))
        return false;
    if (state)
        LIST_PUSH(base->sources, (Source){"state", state});
    FOR_EACH (alert, night->next.alerts)
        base->has_other_failure |= alert->kind <= ALERT_UNVERIFIED;
    base->needs_attention = night->next.alerts.count;
    assume(base, night);
    return state_stage(base->files, values[OPTION_STATE], &night->next, error);
}

const Command watch_command = {
    .usage.name = "watch",
    .usage.synopsis = "icrc3-audit watch --settings FILE --state DIR",
    .usage.summary = "Check each ledger and the journal since the last run, and raise alerts.",
    .usage.description =
        "For a nightly job, after icrc3-export --settings FILE. The alerts are forked,\n"
        "unverified, stale, idle, owed, to_decide and finding. It exits 1 while there is\n"
        "any, and 3 on the first two. A quiet night reads only the newest blocks.",
    .usage.required = {OPTION_SETTINGS, OPTION_STATE},
    .usage.optional = {OPTION_MAX_AGE, OPTION_MAX_IDLE, OPTION_NOW, OPTION_FORGET, OPTION_JOURNAL,
                       OPTION_SETTLEMENTS, JOURNAL_OPTIONS, OPTION_PROFILE, OPTION_ROOT_KEY,
                       OPTION_LEDGER, OPTION_WINDOW, OPTION_MARGIN, OPTION_MINTING_ACCOUNT,
                       OPTION_REGISTER, OPTION_THREADS, REPORT_OPTIONS},
    .result_size = sizeof(WatchResult),
    .run = run,
    .reports_first = true, /* or an alert that nobody saw would no longer be new */
};
