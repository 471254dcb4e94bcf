#include "audit/describe.h"
#include "reports/text/sections.h"

#include <inttypes.h>

/* What needs attention comes first. */
static const struct {
    Action action;
    Colour colour;
    const char *title;
} groups[] = {
    {ACTION_ASK, COLOUR_RED, "ASK: a person must decide; send nothing"},
    {ACTION_WAIT, COLOUR_YELLOW, "WAIT: a later export can decide; send nothing"},
    {ACTION_RESEND, COLOUR_CYAN, "RESEND: these did not execute, and never will"},
    {ACTION_DONE, COLOUR_GREEN, "DONE: never send these again"},
};

static const LedgerInfo *info_of(const Judgement *judgement) {
    return judgement->ledger ? &judgement->ledger->archive.info : NULL;
}

static const Transaction *transaction_of(const Judgement *judgement) {
    return judgement->search ? &judgement->search->expected : &judgement->intent->call.asked;
}

static void write_transaction(TextWriter *text, const char *label, const Transaction *transaction,
                              const LedgerInfo *info) {
    describe_movement(&text->line, transaction, info);
    text_end_line(text, label);
    describe_particulars(&text->line, transaction, info);
    text_end_line(text, "           ");
}

static void write_in_full(TextWriter *text, const Judgement *judgement) {
    static const char *const statuses[] = {[STATUS_UNREADABLE] = "unreadable",
                                           [STATUS_NOT_YET] = "not yet",
                                           [STATUS_FOUND] = "found",
                                           [STATUS_ABSENT] = "absent"};
    const Intent *intent = judgement->intent;
    const Verdict *verdict = &judgement->verdict;
    text_blank_line(text);
    text->colour = COLOUR_BOLD;
    text_line(text, "  ", "%s: %s%s%s%s%s", intent->id, statuses[verdict->status],
              intent->key ? ", key " : "", intent->key ? intent->key : "",
              intent->recovers ? ", undoes " : "", intent->recovers ? intent->recovers : "");
    if (transaction_of(judgement)->operation)
        write_transaction(text, "    Call   ", transaction_of(judgement), info_of(judgement));
    else if (intent->method_name)
        text_line(text, "    Call   ", "%s", intent->method_name);
    FOR_EACH (send, intent->sends)
        if (send->request_id)
            text_line(text, "    Sent   ", "as request %s: %s", send->request_id,
                      send->outcome_name);
    text_line(text, "    Why    ", "%s", verdict->reason);
    if (verdict->suspect) {
        buffer_printf(&text->line, "%" PRIu64 ": ", verdict->suspect->block);
        write_transaction(text, "    Block  ", verdict->suspect->tx, info_of(judgement));
    }
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        if (!record->is_proof || status_is_ambiguous(verdict->status))
            text_settlement(text, "    Record ", record);
    if (judgement->has_stale_record)
        text_line(text, "    Record ",
                  "an earlier settlement does not apply, since the call has changed");
    text_line(text, "    Next   ", "%s", judgement->advice);
}

static void write_briefly(TextWriter *text, const Judgement *judgement) {
    buffer_printf(&text->line, "%s: found in block %" PRIu64 ", ", judgement->intent->id,
                  judgement->verdict.block);
    describe_movement(&text->line, transaction_of(judgement), info_of(judgement));
    if (judgement->first_recovery)
        buffer_printf(&text->line, " (%s)",
                      judgement->unit == UNIT_RECOVERED ? "recovered"
                      : judgement->unit == UNIT_ACTIVE  ? "not recovered"
                                                        : "its recovery is unknown");
    text_end_line(text, "  ");
}

static bool is_routine(const Judgement *judgement) {
    return judgement->action == ACTION_DONE && judgement->verdict.status == STATUS_FOUND &&
           (!judgement->settlement || judgement->settlement->is_proof);
}

static size_t count_with(const Report *report, Action action) {
    size_t count = 0;
    FOR_EACH (judgement, report->judgements)
        count += judgement->action == action;
    return count;
}

static void write_group(TextWriter *text, const Report *report, Action action) {
    FOR_EACH (judgement, report->judgements)
        if (judgement->action == action && !is_routine(judgement))
            write_in_full(text, judgement);
    size_t routine = 0;
    FOR_EACH (judgement, report->judgements) {
        if (judgement->action != action || !is_routine(judgement))
            continue;
        if (!routine++)
            text_blank_line(text);
        write_briefly(text, judgement);
    }
}

static void write_summary(TextWriter *text, const Report *report) {
    const Summary *summary = &report->summary;
    size_t count = report->judgements.count;
    char settled[40] = "";
    if (report->log.path)
        snprintf(settled, sizeof settled, ", %zu settled", summary->settled);
    text_heading(text, "%zu call%s: %zu found, %zu absent, %zu ambiguous%s", count, plural(count),
                 summary->found, summary->absent, summary->ambiguous, settled);
    text_line(text, "  ", "To do: %zu ask, %zu wait, %zu resend, %zu done.",
              count_with(report, ACTION_ASK), count_with(report, ACTION_WAIT),
              count_with(report, ACTION_RESEND), count_with(report, ACTION_DONE));
    if (summary->need_profile)
        text_line(text, "  ",
                  "%zu call%s open only because no --profile or --window says how this ledger "
                  "behaves. If it is a dfinity, cycles or motoko ledger, give that as --profile; "
                  "otherwise give its --window.",
                  summary->need_profile, summary->need_profile == 1 ? " stays" : "s stay");
    FOR_EACH (name, report->journal.ignored)
        buffer_printf(&text->line, "%s\"%s\"",
                      text->line.size ? ", " : "Ignored in the journal: ", *name);
    if (text->line.size)
        text_line(text, "  ", ".");
}

void text_intents_section(TextWriter *text, const Report *report) {
    write_summary(text, report);
    text_findings(text, &report->findings);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        size_t count = count_with(report, groups[i].action);
        if (!count)
            continue;
        text->colour = groups[i].colour;
        text_heading(text, "%s (%zu)", groups[i].title, count);
        write_group(text, report, groups[i].action);
    }
}
