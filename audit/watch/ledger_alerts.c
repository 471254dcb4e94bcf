/* The four kinds of alert that need no journal. */
#include "audit/watch/night.h"

#include <unistd.h>

#define RAISE(alerts, kind, ledger, ...)                                                           \
    alerts_add(alerts, (Alert){kind, (ledger)->canister, .message = lasting_printf(__VA_ARGS__)})

static bool check_no_fork_was_kept(const Watched *watched, const Ledger *ledger, Alerts *alerts) {
    const char *evidence = archive_fork_path(watched->entry->archive);
    if (access(evidence, F_OK) != 0)
        return true;
    RAISE(alerts, ALERT_FORKED, ledger,
          "The network has certified a history that contradicts the archive. The exporter kept the "
          "evidence in %s; move that away once it is explained.",
          evidence);
    return false;
}

static bool check_proof(const SeenTip *last, const Ledger *ledger, Alerts *alerts) {
    const Proof *proof = &ledger->proof;
    if (!proof->verified)
        RAISE(alerts, ALERT_UNVERIFIED, ledger, "%s", proof->history.defect);
    else if (last && !proof->holds_landmark && proof->history.first_proven > last->tip.id + 1)
        RAISE(alerts, ALERT_UNVERIFIED, ledger,
              "The archive starts at block %" PRIu64 ", so nothing links it to the last run's tip. "
              "Export it with --from %" PRIu64 ".",
              proof->history.first_proven, last->tip.id);
    else
        return true;
    return false;
}

static bool check_last_tip(const SeenTip *last, const Ledger *ledger, Alerts *alerts) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    if (!last || proof->holds_landmark)
        return true;
    const char *tip =
        lasting_printf("block %" PRIu64 " (%s), which was certified at %s", last->tip.id,
                       hash_text(&last->tip.hash).text, time_text(last->certified_time).text);
    if (history->log_length <= last->tip.id && history->certified_time.value < last->certified_time)
        RAISE(alerts, ALERT_FORKED, ledger,
              "The archive has gone back to %s, and no longer holds %s. Export it again.",
              time_text(history->certified_time.value).text, tip);
    else
        RAISE(alerts, ALERT_FORKED, ledger,
              "The archive no longer holds %s: the ledger was reinstalled, restored or forked.",
              tip);
    return false;
}

/* A clock that is behind would otherwise let any archive pass. */
static void check_age(uint64_t now, const LedgerSettings *own, const Ledger *ledger,
                      Alerts *alerts) {
    uint64_t certified = ledger->proof.history.certified_time.value;
    if (certified > time_plus(now, max_u64(own->margin, DEFAULT_MARGIN)))
        RAISE(alerts, ALERT_STALE, ledger,
              "The certificate is dated %s, and it is only %s, so its age is unknown. Check the "
              "clock.",
              time_text(certified).text, time_text(now).text);
    else if (time_minus(now, certified) > own->max_age)
        RAISE(alerts, ALERT_STALE, ledger,
              "The newest certificate is of %s, over %s ago. Check the export.",
              time_text(certified).text, duration_text(own->max_age).text);
}

static void check_activity(uint64_t now, const LedgerSettings *own, const Ledger *ledger,
                           Alerts *alerts) {
    TimeField last = ledger->proof.history.tip_time;
    if (!HAS(own->max_idle))
        return;
    if (!HAS(last))
        RAISE(alerts, ALERT_IDLE, ledger, "The ledger has no last block with a time.");
    else if (time_minus(now, last.value) > own->max_idle.value)
        RAISE(alerts, ALERT_IDLE, ledger, "The last block is of %s, over %s ago.",
              time_text(last.value).text, duration_text(own->max_idle.value).text);
}

void night_check_ledger(const Night *night, Watched *watched, const Ledger *ledger,
                        Alerts *alerts) {
    watched->is_unverified = !check_proof(watched->last, ledger, alerts);
    watched->has_failed =
        !check_no_fork_was_kept(watched, ledger, alerts) || watched->is_unverified;
    if (watched->is_unverified)
        return;
    watched->has_failed |= !check_last_tip(watched->last, ledger, alerts);
    check_age(night->now, &watched->entry->settings, ledger, alerts);
    check_activity(night->now, &watched->entry->settings, ledger, alerts);
}
