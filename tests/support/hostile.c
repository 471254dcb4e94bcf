#include "tests/support/hostile.h"

#include "tests/support/test_ledger.h"

#define MARKUP "@SUM(1)</script></td><img src=x id=injected>]]>"

static const char *entry(const char *id, const char *arg) {
    return TEXT("{'id':'%s','key':'-%s\\u001b[2J'," CALL ",'arg':{%s}}\n", id, id, arg);
}

void write_hostile_incident(unsigned absent_calls) {
    Log log = {0};
    log_fill(&log, 1);
    log_add(&log, "ts:$T+3s,tx:{op:'xfer',from:[A],to:[B],amt:501,ts:$T}");
    log_add(&log, "ts:$T+1h,tx:{op:'xfer',from:[A],to:[C],amt:8,ts:$T+1h}");
    log_add(&log, "ts:$T+2h,tx:{op:'xfer',from:[A],to:[C],amt:9,ts:$T+2h}");
    write_archive("archive", &log, 0, (TipSpec){0});
    write_journal("archive/ledger.json",
                  "{'format':1,'canister':'$L','symbol':'+<img src=x>\\u001b[2J','decimals':2}");

    Buffer journal = {0};
    const char *memo = hex(bytes_of_text(MARKUP));
    buffer_printf(&journal, "%s%s%s", entry(HOSTILE_ID, TEXT(ARG ",'memo':'%s'", memo)),
                  entry("settled", "'to':'$C','amount':7,'created_at_time':$T+1h"),
                  entry("found", "'to':'$C','amount':9,'created_at_time':$T+2h"));
    for (unsigned i = 1; i <= absent_calls; i++)
        buffer_printf(&journal, "%s",
                      entry(TEXT("pay-%u", i),
                            TEXT("'to':'$C','amount':%u,'created_at_time':$T+3h", 1000 + i)));
    write_journal("journal", buffer_text(&journal));
    buffer_free(&journal);
    Run settled = shell("icrc3-audit settle --journal journal --settlements log --intent settled "
                        "--outcome succeeded --block 2 --by '<img src=x>' --reason '%s'",
                        MARKUP);
    EXPECT_EXIT(settled, 0);
}
