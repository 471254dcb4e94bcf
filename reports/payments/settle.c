#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const Decisions *decisions_of(const Result *result) {
    return &((const SettleResult *)result)->decisions;
}

static const char *conclude(const Result *result) {
    const Decisions *decisions = decisions_of(result);
    const SettlementRecord *record = &decisions->items[0].record;
    if (result->request->values[OPTION_ACCEPT])
        return lasting_printf("Accepted %zu finding%s. One that grows will open again.",
                              decisions->count, plural(decisions->count));
    if (result->request->values[OPTION_DECISIONS])
        return lasting_printf(
            "Recorded %zu decision%s%s.", decisions->count, plural(decisions->count),
            decisions->undecided
                ? lasting_printf("; %zu row%s no outcome yet", decisions->undecided,
                                 decisions->undecided == 1 ? " has" : "s have")
                : "");
    return lasting_printf("Recorded for %s%s%s: %s", record->intent,
                          record->via ? ", the unknown recovery of " : "",
                          record->via ? record->via : "", settlement_in_words(record, lasting()));
}

/* The same journal and options, with the log. */
static void present_next_step(const Result *result, Presenter *out) {
    static const Option shared[] = {OPTION_JOURNAL, OPTION_SETTLEMENTS, JOURNAL_OPTIONS,
                                    ARCHIVE_OPTIONS, OPTION_NONE};
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit reconcile%s", result->ledgers.count ? "" : " ARCHIVE");
    FOR_EACH (archive, request_as_typed(result->request)->archives)
        shell_append_word(&command, **archive == '-' ? lasting_printf("./%s", *archive) : *archive);
    request_append_options(result->request, shared, &command);
    SECTION(out, "Next, see what is left to do%s",
            result->ledgers.count ? "" : ", with your export as ARCHIVE");
    show(out, NULL, (Cell){CELL_COMMAND, .text = buffer_text(&command)});
}

static void present(const Result *result, Presenter *out) {
    if (result_failed_verification(result))
        return;
    if (is_brief(out))
        present_problems(out, &(Problems){0}, &result->log.warnings);
    FOR_EACH (decision, *decisions_of(result))
        if (decision->record.acceptance)
            SAY(out, NULL, "%s: %s", decision->record.acceptance->finding,
                decision->record.acceptance->message);
        else if (decision->table)
            SAY(out, NULL, "%s: %s", decision->record.intent,
                settlement_in_words(&decision->record, lasting()));
    present_next_step(result, out);
}

const View settle_view = {&settle_command,
                          conclude,
                          "Nothing was recorded.",
                          present,
                          .json = json_settled_section,
                          .is_an_act = true,
                          .has_no_checks = true};
