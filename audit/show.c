#include "audit/assumptions.h"
#include "audit/run.h"

#include <inttypes.h>

typedef struct {
    uint64_t id;
    Report *report;
} Wanted;

static bool keep_if_wanted(void *context, const Block *block, ChainPlace place, Error *error) {
    (void)place;
    const Wanted *wanted = context;
    return block->id != wanted->id ||
           block_keep(block, &wanted->report->arena, &wanted->report->shown, error);
}

bool run_show(const icrc3_options *options, uint64_t id, Report *report, Error *error) {
    Wanted wanted = {id, report};
    if (!run_open(options, report, error))
        return false;
    Ledger *ledger = &report->ledgers.items[0];
    if (!ledger_prove(ledger, &report->settings, &(BlockConsumer){keep_if_wanted, &wanted}, error))
        return false;
    const Archive *archive = &ledger->archive;
    if (!report->shown && !ledger->proof.history.defect)
        return FAIL(error,
                    "the archive has no block %" PRIu64 "; it starts at block %" PRIu64
                    ", and the log's length is %" PRIu64,
                    id, archive->pages.count ? archive->pages.items[0].first_id : 0,
                    ledger->proof.history.log_length);
    report->shown_is_proven =
        !report->settings.uncertified && history_proves(&ledger->proof.history, id);
    return assumptions_list(report, error);
}
