/* The memos are the vectors of the minters' own stability tests. */
#include "tests/support/scenario.h"

#define ADDRESS "dd2851cdd40ae6536831558dd46db62fac7a844d"

Test(reference, only_the_minters_memos_count) {
    Log log = {0};
    log_add(&log, BLOCK("op:'burn',from:[A],spender:[F],amt:5,memo:#82008154" ADDRESS));
    log_add(&log, BLOCK("op:'burn',from:[A],amt:5,memo:#82008154" ADDRESS));
    log_add(&log, BLOCK("op:'mint',to:[A],amt:5,memo:#8203811904d2"));
    log_add(&log, BLOCK("op:'xfer',from:[B],to:[A],amt:5,memo:#8203811904d2"));
    write_archive("a", &log, 0, (TipSpec){0});
    Run run = audit("find a --minting-account $F --reference 0x" ADDRESS);
    EXPECT_TEXT(text_at(run.json, "matches"), "1");
    EXPECT_TEXT(text_at(run.json, "transactions.0.memo_decoded.address"), "0x" ADDRESS);
    EXPECT_TEXT(text_at(audit("find a --reference 1234").json, "matches"), "1");
    EXPECT_TEXT(text_at(audit("find a --reference " ADDRESS).json, "complete"), "false");
}
