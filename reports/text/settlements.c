#include "reports/text/sections.h"

#include <inttypes.h>

void text_settlement(TextWriter *text, const char *label, const SettlementRecord *record) {
    TimeText at = time_text(record->at);
    if (record->ruling == RULING_NOT_ORIGINAL)
        buffer_printf(&text->line, "block %" PRIu64 " ruled out", record->block);
    else
        buffer_printf(&text->line, "%s", ruling_name(record->ruling));
    if (record->ruling == RULING_SUCCEEDED && record->result)
        buffer_printf(&text->line, " with the result %s", record->result);
    else if (record->ruling == RULING_SUCCEEDED)
        buffer_printf(&text->line, " in block %" PRIu64, record->block);
    text_line(text, label, ", by %s at %s%s: %s", record->by, at.text,
              record->checked ? "" : ", unchecked", record->reason);
}

void text_log_section(TextWriter *text, const Report *report) {
    const SettlementLog *log = &report->log;
    HashText head = hash_text(&log->end.head);
    if (log->problems.count)
        text_heading(text, "Settlement log %s: VERIFICATION FAILED, so none of it applies",
                     log->path);
    else
        text_heading(text, "Settlement log %s: %" PRIu64 " record%s, %zu of them new", log->path,
                     log->end.count, plural(log->end.count), log->appended);
    if (log->end.count && !log->problems.count)
        text_line(text, "  Head hash  ", "%s", head.text);
    text_problems(text, "  Problem    ", &log->problems);
    text_problems(text, "  Warning    ", &log->warnings);
    const SettlementRecord *record = report->settled;
    if (record) {
        text_heading(text, "Recorded for %s%s%s", record->intent,
                     record->via ? ", the unknown recovery of " : "",
                     record->via ? record->via : "");
        text_settlement(text, "  ", record);
    } else if (report->is_settling) {
        text_heading(text, "Nothing was recorded.");
    }
}
