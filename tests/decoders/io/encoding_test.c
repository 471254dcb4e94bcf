#include "tests/support/harness.h"

Test(encoding, wide_text_without_its_mark_is_named) {
    const char *const encodings[] = {"16LE", "16BE", "32LE", "32BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        Run run = shell("iconv -t UTF-%s $C/dfinity/journal.jsonl | icrc3-audit reconcile "
                        "$C/dfinity/final --journal -",
                        encodings[i]);
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, TEXT("UTF-%.2s without a byte order mark", encodings[i]));
    }
    EXPECT_PART(
        shell(
            "printf '名前,owner\\nx,2vxsx-fae\\n' | iconv -f UTF-8 -t UTF-16LE | icrc3-audit find "
            "$C/dfinity/final --counterparties -")
            .err,
        "UTF-16 without");
}
