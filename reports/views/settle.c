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

static void present(const Result *result, Presenter *out) {
    FOR_EACH (decision, *decisions_of(result))
        if (decision->record.acceptance)
            SAY(out, NULL, "%s: %s", decision->record.acceptance->finding,
                decision->record.acceptance->message);
        else if (decision->table)
            SAY(out, NULL, "%s: %s", decision->record.intent,
                settlement_in_words(&decision->record, lasting()));
}

const View settle_view = {
    &settle_command,      conclude, "Nothing was recorded.", present, .json = json_settled_section,
    .has_no_checks = true};
