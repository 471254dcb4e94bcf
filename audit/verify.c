#include "audit/assumptions.h"
#include "audit/run.h"

bool run_open(const icrc3_options *options, Report *report, Error *error) {
    return settings_read(options, &report->settings, error) &&
           ledgers_open(options->archives, options->archive_count, &report->settings,
                        &report->ledgers, error);
}

bool run_verify(const icrc3_options *options, Report *report, Error *error) {
    if (!run_open(options, report, error))
        return false;
    FOR_EACH (ledger, report->ledgers)
        if (!ledger_prove(ledger, &report->settings, NULL, error))
            return false;
    return assumptions_list(report, error);
}
