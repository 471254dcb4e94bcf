#include "tests/support/scenario.h"

Run play(Scenario scenario) {
    Log log = {0};
    log_fill(&log, scenario.fresh ? 0 : 3);
    for (size_t i = 0; i < COUNT_OF(scenario.blocks) && scenario.blocks[i]; i++)
        log_add(&log, scenario.blocks[i]);
    write_file("a/blocks.cbor", log_records(&log, scenario.from, log.count, scenario.from));
    write_tip("a/tip.cbor", log_tip(&log, log.count - scenario.above_tip, scenario.tip));
    write_journal("j", scenario.journal ? scenario.journal : INTENT);
    Run run = audit(TEXT("reconcile a --journal j %s",
                         scenario.options ? scenario.options : "--profile dfinity"));
    EXPECT_TEXT(verdicts(run), scenario.verdicts);
    for (size_t i = 0; i < COUNT_OF(scenario.shows) && scenario.shows[i][0]; i++)
        EXPECT_PART(text_at(run.json, scenario.shows[i][0]), expand(scenario.shows[i][1]));
    return run;
}
