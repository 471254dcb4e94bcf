#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const char *conclude(const Result *base) {
    const SettlementRecord *record = ((const SettleResult *)base)->record;
    return lasting_printf("Recorded for %s%s%s: %s", record->intent,
                          record->via ? ", the unknown recovery of " : "",
                          record->via ? record->via : "", settlement_in_words(record, lasting()));
}

const View settle_view = {&settle_command, conclude, "Nothing was recorded.",
                          .json = json_settled_section, .has_no_checks = true};
