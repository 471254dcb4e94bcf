#include "audit/watch/night.h"

#include "audit/payments/records.h"
#include "audit/watch/reach.h"

#include <sys/stat.h>

static Ledger *ledger_of(const Night *night, const Watched *watched) {
    return &night->ledgers->items[watched - night->watched];
}

#define FOR_WATCHED(one, night)                                                                    \
    for (Watched * (one) = (night)->watched;                                                       \
         (one) < (night)->watched + (night)->settings->entries.count; (one)++)

/* NULL if it is not watched. */
static Watched *watched_as(const Night *night, const Principal *canister) {
    const Ledger *ledger = ledgers_find(night->ledgers, canister);
    return ledger ? &night->watched[ledger - night->ledgers->items] : NULL;
}

/* A tail that cannot be read gives way to the whole archive, and that to none. */
static void give_way(Watched *watched, const Error *cause) {
    if (watched->reads_all)
        watched->unreadable = lasting_printf("%s", cause->message);
    watched->reads_all = true;
}

static bool open_ledger(Night *night, Watched *watched, Error *error) {
    Ledger *ledger = ledger_of(night, watched);
    for (;;) {
        night->ledgers->store.start = watched->reads_all ? (TailStart){0} : watched->start;
        if (ledger_open(watched->unreadable ? NULL : watched->entry->archive,
                        &watched->entry->ledger, night->settings, night->ledgers, ledger, error))
            break;
        if (watched->unreadable)
            return false;
        give_way(watched, error);
    }
    if (watched->last)
        ledger->landmark = watched->last->tip;
    return true;
}

/* The journal is read against the ledgers' tokens, and only then shows how far back to read. */
static bool open_journal(Night *night, Error *error) {
    Files *files = night->ledgers->store.files;
    JournalContext context = {night->ledgers, night->settings, night->command,
                              .may_be_empty = true};
    const Journal *journal = &night->input.journal;
    if (!reconciliation_read(&night->input, files, night->journal_path, &context, error) ||
        (journal->intents.count && !mapping_check_used(&night->settings->mapping, error)) ||
        (night->log_path && !settlement_log_open(files, night->log_path, false, night->log, error)))
        return false;
    FOR_WATCHED (watched, night) {
        const Ledger *ledger = ledger_of(night, watched);
        TailStart opened = watched->start;
        reach_for_journal(&watched->start, ledger, journal, night->log);
        bool has_moved = watched->start.id != opened.id || watched->start.time != opened.time;
        if (has_moved && ledger->archive.is_tail && !open_ledger(night, watched, error))
            return false;
    }
    return true;
}

static bool open_all(Night *night, Error *error) {
    files_close_log(night->ledgers->store.files);
    *night->log = (SettlementLog){0};
    night->input = (ReconciliationInput){0};
    night->calls = (Reconciliation){0};
    FOR_WATCHED (watched, night)
        if (!open_ledger(night, watched, error))
            return false;
    return !night->journal_path || open_journal(night, error);
}

/* False if some archive could not be read after all, and has given way. */
static bool prove_each(Night *night) {
    bool are_read = true;
    FOR_WATCHED (watched, night) {
        Ledger *ledger = ledger_of(night, watched);
        Error cause;
        ledger->proof = (Proof){0};
        if (watched->unreadable || ledger_prove(ledger, night->settings, NULL, &cause))
            continue;
        give_way(watched, &cause);
        are_read = false;
    }
    return are_read;
}

static void explain_unreadable(const Watched *watched, Proof *proof) {
    *proof = (Proof){.history.defect = watched->unreadable};
    problems_add(&proof->problems, PROBLEM_UNREADABLE_ARCHIVE, NO_BLOCK, "%s", watched->unreadable);
}

/* Whether tonight can say anything of such an alert. One without a ledger may be about any. */
static bool can_check(const Night *night, const Alert *alert) {
    const Watched *own = watched_as(night, &alert->ledger);
    if (!alert_is_of_journal(alert))
        return !own || !own->is_unverified;
    if (night->log->problems.count)
        return false;
    FOR_WATCHED (watched, night)
        if (alert->ledger.size ? watched == own && own->has_failed : watched->unreadable != NULL)
            return false;
    return true;
}

static void raise_alerts(Night *night, Alerts *raised) {
    Alerts of_journal = {0};
    FOR_WATCHED (watched, night) {
        if (watched->unreadable)
            explain_unreadable(watched, &ledger_of(night, watched)->proof);
        night_check_ledger(night, watched, ledger_of(night, watched), raised);
    }
    if (night->log->problems.count)
        alerts_add(raised,
                   (Alert){ALERT_UNVERIFIED, .message = night->log->problems.items[0].message});
    alerts_add_of_journal(&of_journal, &night->input.journal, &night->calls);
    FOR_EACH (alert, of_journal)
        if (can_check(night, alert))
            alerts_add(raised, *alert);
}

static void compare_with_last(Night *night, Alerts *raised) {
    FOR_EACH (alert, *raised) {
        const Alert *before = alerts_find(&night->last.alerts, alert);
        alert->is_new = !before || alert->size > before->size;
        alert->since = before ? before->since : night->now;
    }
    night->ended.count = 0;
    FOR_EACH (before, night->last.alerts) {
        Alert standing = *before;
        standing.is_unchecked = true;
        if (!can_check(night, before))
            alerts_add(raised, standing);
        else if (!alerts_find(raised, before))
            LIST_PUSH(night->ended, before);
    }
}

static void keep_tips(Night *night) {
    FOR_WATCHED (watched, night) {
        const Proof *proof = &ledger_of(night, watched)->proof;
        const History *history = &proof->history;
        Landmark tip = {true, !history->ids_may_be_higher, history->log_length - 1,
                        proof->tip_hash};
        if (!watched->has_failed && history->log_length)
            LIST_PUSH(night->next.tips,
                      (SeenTip){watched->entry->ledger, tip, history->certified_time.value});
        else if (watched->last)
            LIST_PUSH(night->next.tips, *watched->last);
    }
    FOR_EACH (seen, night->last.tips) /* in case it is watched again */
        if (!watched_as(night, &seen->ledger))
            LIST_PUSH(night->next.tips, *seen);
}

static void conclude(Night *night) {
    Alerts raised = {0};
    night->next = state_empty();
    raise_alerts(night, &raised);
    compare_with_last(night, &raised);
    for (AlertKind kind = 0; kind < ALERT_KINDS; kind++)
        FOR_EACH (alert, raised)
            if (alert->kind == kind)
                alerts_add(&night->next.alerts, *alert);
    keep_tips(night);
}

/* True if that is more than was read. */
static bool want_whole(const Night *night, Watched *watched) {
    if (!watched || !ledger_of(night, watched)->archive.is_tail)
        return false;
    return watched->reads_all = true;
}

static bool want_whole_for(const Night *night, const Alert *alert) {
    return alert_is_of_journal(alert) && want_whole(night, watched_as(night, &alert->ledger));
}

/* Also notes the calls that need no such search tomorrow. */
static bool tails_suffice(Night *night) {
    bool needs_more = false;
    FOR_WATCHED (watched, night) {
        const Ledger *ledger = ledger_of(night, watched);
        if (!tail_is_proven(ledger, watched->start) || !ledger->proof.holds_landmark)
            needs_more |= want_whole(night, watched);
    }
    FOR_EACH (alert, night->next.alerts)
        needs_more |= alert->is_new && want_whole_for(night, alert);
    FOR_EACH (alert, night->ended)
        needs_more |= want_whole_for(night, *alert);
    FOR_EACH (judgement, night->calls.judgements) {
        Watched *watched = watched_as(night, &judgement->facts->intent->ledger);
        Hash key;
        if (!watched || watched->has_failed || !call_needs_whole_archive(judgement, &key))
            continue;
        needs_more |= !row_set_find(&night->last.searched, &key) && want_whole(night, watched);
        row_set_obtain(&night->next.searched, &key);
    }
    return !needs_more;
}

/* A night may have to start over, which a pipe does not allow. */
static bool can_be_read_twice(const char *path) {
    struct stat status;
    return !path || (*path != '-' && (stat(path, &status) != 0 || S_ISREG(status.st_mode)));
}

static void plan(Night *night) {
    const Settings *settings = night->settings;
    bool may_start_over =
        can_be_read_twice(night->journal_path) && can_be_read_twice(night->log_path);
    night->watched = allocate(settings->entries.count, sizeof(Watched));
    night->ledgers->store.progress = settings->progress;
    FOR_WATCHED (watched, night) {
        const LedgerEntry *entry = &settings->entries.items[watched - night->watched];
        bool is_forgotten = night->forgotten && principal_equal(night->forgotten, &entry->ledger);
        const SeenTip *last = is_forgotten ? NULL : state_tip_of(&night->last, &entry->ledger);
        *watched = (Watched){entry,
                             last,
                             {last ? last->tip.id : 0, UINT64_MAX},
                             .reads_all = !last || !may_start_over};
        LIST_PUSH(*night->ledgers, (Ledger){0});
    }
}

bool night_run(Night *night, Error *error) {
    Files *files = night->ledgers->store.files;
    size_t inputs = files->inputs.count;
    plan(night);
    for (;;) {
        files->inputs.count = inputs;
        if (!open_all(night, error))
            return false;
        bool has_calls = night->input.journal.intents.count;
        bool is_judged = has_calls
                             ? records_bind(&night->input, night->log, error) &&
                                   reconcile(&night->input, &(BlockIds){0}, &night->calls, error)
                             : prove_each(night);
        if (!is_judged && has_calls && prove_each(night))
            return false; /* no one archive is to blame */
        if (!is_judged)
            continue;
        conclude(night);
        if (tails_suffice(night))
            return true;
    }
}
