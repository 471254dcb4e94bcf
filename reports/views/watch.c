#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/model/way_out.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const Night *night_of(const Result *result) {
    return &((const WatchResult *)result)->night;
}

/* Of one ledger, or with NULL of all. */
static size_t count_alerts(const Night *night, const Principal *ledger, AlertKind kind) {
    size_t count = 0;
    FOR_EACH (alert, night->next.alerts)
        count += alert->kind == kind && (!ledger || principal_equal(&alert->ledger, ledger));
    return count;
}

/* Such as "1 stale, 2 owed"; or empty. */
static const char *kinds_in_words(const Night *night, const Principal *ledger) {
    Buffer text = {0};
    for (AlertKind kind = 0; kind < ALERT_KINDS; kind++) {
        size_t count = count_alerts(night, ledger, kind);
        if (count)
            buffer_printf(&text, "%s%zu %s", text.size ? ", " : "", count, alert_kind_name(kind));
    }
    return arena_adopt(lasting(), &text);
}

static const char *journal_in_words(const Night *night) {
    size_t payments = night->calls.payments.count;
    size_t waiting = payments_counted(&night->calls, ACTION_WAIT);
    uint64_t unmatched = night->input.journal.unmatched.count;
    if (!night->journal_path)
        return "No journal is watched.";
    return lasting_printf("The journal has %zu payment%s%s%s.", payments, plural(payments),
                          waiting ? lasting_printf(", %zu waiting", waiting) : "",
                          unmatched ? lasting_printf(", and %" PRIu64 " line%s not matched",
                                                     unmatched, plural(unmatched))
                                    : "");
}

static const char *conclude(const Result *result) {
    const Night *night = night_of(result);
    size_t ledgers = result->ledgers.count;
    size_t count = night->next.alerts.count;
    size_t new_ones = 0;
    FOR_EACH (alert, night->next.alerts)
        new_ones += alert->is_new;
    if (!count)
        return lasting_printf("No alerts on %zu ledger%s. %s", ledgers, plural(ledgers),
                              journal_in_words(night));
    return lasting_printf("%zu alert%s, %zu new: %s. %s", count, plural(count), new_ones,
                          kinds_in_words(night, NULL), journal_in_words(night));
}

static const char *title_of(const Result *result, const Alert *alert) {
    const Ledger *ledger = ledgers_find(&result->ledgers, &alert->ledger);
    const char *subject = alert->finding ? alert->finding : alert->intent;
    if (!alert->ledger.size && !subject)
        return alert_is_of_journal(alert) ? "The journal" : "The settlement log";
    if (!alert->ledger.size)
        return subject;
    const char *name = ledger ? ledger_in_words(ledger)
                              : lasting_printf("%s", principal_text(&alert->ledger).text);
    return subject ? lasting_printf("%s, on %s", subject, name) : name;
}

static void present_alert(const Result *result, const Alert *alert, Presenter *out) {
    const Night *night = night_of(result);
    WayOut way = {0};
    out->entry(out, title_of(result, alert), cell_state(alert_kind_name(alert->kind), TONE_BAD));
    show(out, NULL, cell_text(alert->message));
    if (alert->is_unchecked)
        return;
    if (alert->judgement)
        way = way_out_of(result->request, &night->calls, alert->judgement, lasting());
    else if (alert->finding)
        way = way_out_of_finding(result->request, alert->finding, lasting());
    FOR_EACH (step, way) {
        SAY(out, NULL, "%s:", step->condition);
        show(out, NULL, (Cell){CELL_COMMAND, .text = step->command});
    }
}

static void present_alerts(const Result *result, bool are_new, Presenter *out) {
    bool has_title = false;
    FOR_EACH (alert, night_of(result)->next.alerts) {
        if (alert->is_new != are_new)
            continue;
        if (!has_title)
            SECTION(out, are_new ? "New alerts" : "Standing alerts");
        has_title = true;
        present_alert(result, alert, out);
    }
}

static void fill_ledger(const Table *table, size_t row, Cell *cells, Arena *arena) {
    (void)arena;
    const Result *result = table->rows;
    const Ledger *ledger = &result->ledgers.items[row];
    const History *history = &ledger->proof.history;
    const char *alerts = kinds_in_words(night_of(result), &ledger->canister);
    *cells++ = cell_token(ledger);
    *cells++ = cell_number(ledger->proof.verified ? history->log_length : NO_BLOCK);
    *cells++ = cell_time(ledger->proof.verified ? history->certified_time : (TimeField){0});
    *cells = *alerts ? cell_state(alerts, TONE_BAD) : cell_state("none", TONE_GOOD);
}

static void present(const Result *result, Presenter *out) {
    static const TableColumn columns[] = {{"token", "Ledger", ROLE_PLAIN},
                                          {"blocks", "Blocks", ROLE_NUMBER},
                                          {"certified", "Certified", ROLE_PLAIN},
                                          {"alerts", "Alerts", ROLE_WIDE}};
    const Night *night = night_of(result);
    size_t unchecked = 0;
    FOR_EACH (alert, night->next.alerts)
        unchecked += alert->is_unchecked;
    if (result_failed_verification(result))
        SAY(out, NULL, "%s", conclude(result));
    if (unchecked)
        WARN(out, NULL, TONE_WAIT, "Alerts that could not be checked, and stand as they were: %zu.",
             unchecked);
    present_alerts(result, true, out);
    if (is_document(out) || result->request->values[OPTION_ALL])
        present_alerts(result, false, out);
    if (night->ended.count)
        SECTION(out, "Ended since the last run");
    FOR_EACH (alert, night->ended) {
        const char *intent = (*alert)->intent;
        SAY(out, alert_kind_name((*alert)->kind), "%s%s", title_of(result, *alert),
            intent && !journal_find(&night->input.journal, intent)
                ? "; only since it has left the journal"
                : "");
    }
    SECTION(out, "Ledgers");
    out->table(out, &(Table){COLUMNS(columns), result->ledgers.count, fill_ledger, result,
                             .name = "ledgers"});
}

static void check(const Result *result, Checklist *list) {
    const Alerts *alerts = &night_of(result)->next.alerts;
    FOR_EACH (alert, *alerts) {
        const char *kind = alert_kind_name(alert->kind);
        check_add(list, "alerts", lasting_printf("%s: %s", kind, title_of(result, alert)), false,
                  kind,
                  lasting_printf("%s%s", alert->is_unchecked ? "Not checked in this run. " : "",
                                 alert->message));
    }
    if (!alerts->count)
        check_add(list, "alerts", "none", true, "clear", conclude(result));
}

static const char *label_of(const Principal *ledger) {
    return lasting_printf("ledger=\"%s\"", ledger->size ? principal_text(ledger).text : "");
}

/* Every kind has a sample for every ledger, so that a zero is told from no data. */
static void measure_alerts(const Result *result, Metrics *out) {
    const Night *night = night_of(result);
    RowSet ledgers = {.key_size = sizeof(Principal), .row_size = sizeof(Principal)};
    FOR_EACH (ledger, result->ledgers)
        row_set_obtain(&ledgers, &ledger->canister);
    FOR_EACH (alert, night->next.alerts)
        row_set_obtain(&ledgers, &alert->ledger);
    for (size_t i = 0; i < ledgers.count; i++) {
        const Principal *ledger = (const Principal *)ledgers.rows + i;
        for (AlertKind kind = 0; kind < ALERT_KINDS; kind++)
            LIST_PUSH(*out, (Metric){"icrc3_watch_alerts", "Alerts that stand.",
                                     lasting_printf("%s,kind=\"%s\"", label_of(ledger),
                                                    alert_kind_name(kind)),
                                     count_alerts(night, ledger, kind)});
    }
}

static void measure(const Result *result, Metrics *out) {
    static const char *const names[][2] = {
        {"icrc3_watch_blocks", "The length of the verified log."},
        {"icrc3_watch_certified_timestamp_seconds", "The time of its certificate."},
        {"icrc3_watch_last_block_timestamp_seconds", "The time of its last block."}};
    const Night *night = night_of(result);
    LIST_PUSH(*out, (Metric){"icrc3_watch_last_run_timestamp_seconds", "When watch last reported.",
                             "", night->now / SECOND});
    measure_alerts(result, out);
    LIST_PUSH(*out,
              (Metric){"icrc3_watch_waiting_payments", "Payments that a later export decides.", "",
                       payments_counted(&night->calls, ACTION_WAIT)});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FOR_EACH (ledger, result->ledgers) {
            const History *history = &ledger->proof.history;
            uint64_t values[] = {history->log_length, history->certified_time.value / SECOND,
                                 history->tip_time.value / SECOND};
            if (ledger->proof.verified)
                LIST_PUSH(*out, (Metric){names[i][0], names[i][1], label_of(&ledger->canister),
                                         values[i]});
        }
    }
}

const View watch_view = {&watch_command,
                         conclude,
                         "Send nothing again on a ledger that is forked or unverified.",
                         present,
                         .check = check,
                         .json = json_alerts_section,
                         .measure = measure,
                         .is_read_daily = true};
