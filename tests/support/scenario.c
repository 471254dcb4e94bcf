#include "tests/support/scenario.h"

#include "tests/support/keep_case.h"

static void check_findings(Run run, const char *expected) {
    Buffer text = {0};
    bool needs_attention = strcmp(text_at(run.json, "summary.ambiguous"), "0") != 0 ||
                           strcmp(text_at(run.json, "payments.0.ask.count"), "0") != 0;
    MUST(run.json);
    FOR_CHILDREN (finding, node_at(run.json, "findings")) {
        bool resolved = node_field(finding, "resolved")->nat.small;
        buffer_printf(&text, "%s", text_at(finding, "kind"));
        FOR_CHILDREN (intent, node_field(finding, "intents"))
            buffer_printf(&text, " %s", text_at(intent, ""));
        FOR_CHILDREN (block, node_field(finding, "blocks"))
            buffer_printf(&text, " %s", text_at(block, ""));
        buffer_printf(&text, "%s%s", resolved ? " resolved" : "", finding->next ? "; " : "");
        needs_attention |= !resolved;
    }
    EXPECT_TEXT(arena_adopt(&test_arena, &text), expected);
    EXPECT_EXIT(run, needs_attention);
}

static const char *first_verdict_as_json(Scenario scenario) {
    const char *action = strchr(scenario.verdicts, ' ') + 1;
    return TEXT("{'verified':true,'intents':{'a':{'status':'%.*s','action':'%.*s'}}%s}",
                (int)(action - 1 - scenario.verdicts), scenario.verdicts, (int)strcspn(action, " "),
                action, scenario.findings ? TEXT(",'findings':['%s']", scenario.findings) : "");
}

Run play(Scenario scenario) {
    Log log = {.is_icp = scenario.is_icp};
    log_fill(&log, scenario.fresh ? 0 : 3);
    for (size_t i = 0; i < COUNT_OF(scenario.blocks) && scenario.blocks[i]; i++)
        log_add(&log, scenario.blocks[i]);
    write_file("a/blocks.cbor", log_records(&log, scenario.from, log.count, scenario.from));
    write_tip("a/tip.cbor", log_tip(&log, log.count - scenario.above_tip, scenario.tip));
    write_journal("j", scenario.journal ? scenario.journal : INTENT);
    const char *arguments =
        TEXT("reconcile a --journal j %s", scenario.options  ? scenario.options
                                           : scenario.is_icp ? ""
                                                             : "--profile dfinity");
    Run run = audit(arguments);
    keep_case(arguments, first_verdict_as_json(scenario));
    EXPECT_TEXT(verdicts(run), scenario.verdicts);
    if (scenario.findings)
        check_findings(run, scenario.findings);
    for (size_t i = 0; i < COUNT_OF(scenario.shows) && scenario.shows[i][0]; i++)
        EXPECT_PART(text_at(run.json, scenario.shows[i][0]), expand(scenario.shows[i][1]));
    return run;
}
