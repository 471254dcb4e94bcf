#include "tests/support/test_ledger.h"

Test(threads, any_number_gives_the_same_reports) {
    const char *const commands[] = {"reconcile archive --journal journal --profile dfinity",
                                    "balances archive"};
    Log log = {0};
    log_fill(&log, 4000);
    log_add(&log, ORIGINAL);
    write_archive("archive", &log, 0, (TipSpec){0});
    write_journal("journal", INTENT);
    EXPECT_TEXT(verdicts(audit(commands[0])), "found done 2");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Run alone = audit(TEXT("%s --threads 1", commands[i]));
        for (int threads = 2; threads <= 8; threads *= 2) {
            Run run = audit(TEXT("%s --threads %d", commands[i], threads));
            EXPECT_TEXT(run.out, alone.out);
            EXPECT_TEXT(run.err, ""); /* where ThreadSanitizer would speak */
        }
    }
}
