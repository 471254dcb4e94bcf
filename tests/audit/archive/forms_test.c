/* The exports that people really have. */
#include "decoders/cbor/cbor.h"
#include "tests/support/candid_reply.h"

#include <glob.h>

#define RECORDED_KEY " --root-key $C/test-root-key.der --format json"

static void expect_the_nine_blocks(Run run) {
    const Node *expected = read_json(CORPORA "/forms/expected.json");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.canister"), text_at(expected, "ledger"));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.first_proven"), "0");
    EXPECT_TEXT(text_at(run.json, "ledgers.0.log_length"), text_at(expected, "log_length"));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.tip_hash"), text_at(expected, "tip_hash"));
    EXPECT_TEXT(text_at(run.json, "ledgers.0.warnings"), "[]");
}

/* Runs `change` in a copy of each form that matches `pattern`, and then `check`. */
static void for_forms(const char *pattern, const char *change, void (*check)(Run)) {
    glob_t found;
    MUST(glob(TEXT("%s/forms/%s/", CORPORA, pattern), GLOB_BRACE, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check(shell("rm -rf a; cp -r %s a && (cd a && %s) && icrc3-audit verify a" RECORDED_KEY,
                    found.gl_pathv[i], change));
    globfree(&found);
}

Test(forms, as_recorded) {
    for_forms("*", "true", expect_the_nine_blocks);
    EXPECT_TEXT(shell("ls -d $C/forms/*/ | wc -l").out, "15\n");
}

Test(forms, compressed) {
    for_forms("*", "gzip -f *", expect_the_nine_blocks);
    for_forms("*", "zstd -q --rm *", expect_the_nine_blocks);
}

#define TEXT_FORMS "{dfx-json,icp-hex,icp-json,icp-text,js-*}"
#define EACH_FILE(filter) "for f in *; do { " filter "; } <$f >x; mv x $f; done"

Test(forms, as_windows_saves_them) {
    for_forms(TEXT_FORMS, EACH_FILE("printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/'"),
              expect_the_nine_blocks);
    for_forms(TEXT_FORMS, EACH_FILE("iconv -t UTF-16"), expect_the_nine_blocks);
    const char *const encodings[] = {"16BE", "16LE", "32BE", "32LE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const char *convert = EACH_FILE("{ printf '%s'; cat; } | iconv -f UTF-8 -t UTF-%s");
        for_forms("icp-hex", TEXT(convert, "\\xef\\xbb\\xbf", encodings[i]),
                  expect_the_nine_blocks);
    }
}

Test(forms, as_other_tools_wrap_them) {
    for_forms("icp-hex", EACH_FILE("sed 's/.*/\"0x&\"/'"), expect_the_nine_blocks);
    for_forms("icp-json", EACH_FILE("jq 'del(.response_bytes)'"), expect_the_nine_blocks);
    for_forms("icp-text", EACH_FILE("echo '// saved by hand'; cat"), expect_the_nine_blocks);
    for_forms("cbor-records", EACH_FILE("printf '\\x50\\x2a\\x4d\\x18\\0\\0\\0\\0'; zstd"),
              expect_the_nine_blocks);
}

Test(forms, appended_to_one_file) {
    for_forms("{candid-binary,cbor-records,dfx-json,icp-hex,icp-json,icp-text,icp-text-legacy}",
              "cat b* t* b* >.all && rm *", expect_the_nine_blocks);
    for_forms("cbor-gzip-pages", "cat p* >all && rm p*", expect_the_nine_blocks);
}

Test(forms, all_mixed) {
    expect_the_nine_blocks(shell("icrc3-audit verify $C/forms/*/" RECORDED_KEY));
    expect_the_nine_blocks(shell("icrc3-audit verify <(cat $C/forms/cbor-records/*)" RECORDED_KEY));
}

static void expect_bad_input(Run run) {
    EXPECT_EXIT(run, 2);
    EXPECT_PART(run.err, "icrc3-audit: a/");
}

Test(forms, a_dump_that_breaks_is_an_error) {
    for_forms("*", "f=$(ls | head -1); truncate -s $(($(wc -c <$f) * 4 / 9)) $f", expect_bad_input);
    for_forms("{cbor-records,dfx-json,icp-text}", "truncate -s 50 b*", expect_bad_input);
    for_forms("cbor-records", "zstd -q --rm b* && truncate -s -1 b*", expect_bad_input);
    for_forms("cbor-records", "gzip b* && truncate -s -1 b*", expect_bad_input);
    for_forms("cbor-records", "zstd -q --rm b* && echo garbage >>b*", expect_bad_input);
    for_forms("icp-hex", "echo zz >>b*", expect_bad_input);
    for_forms("icp-text-powershell", "printf '\\0\\xdc' >>b*", expect_bad_input);
}

Test(forms, ledger_json_is_checked) {
    const char *const cases[][2] = {
        {"'format':3", "use a newer icrc3-audit"},
        {"'format':'x'", "format: expected"},
        {"'decimals':256", "0 to 255"},
        {"'fee':-1", "fee: expected"},
        {"'minting_account':5", "minting_account: expected"},
        {"'decimals':6", "disagree on decimals"},
        {"'minting_account':'$B'", "disagree on minting_account"},
    };
    write_archive("a", &(Log){0}, 0, (TipSpec){0});
    write_journal("a/ledger.json", "{'format':1,'decimals':8,'minting_account':'$A'}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_journal("a/other.json", TEXT("{'canister':'$L','symbol':'T',%s}", cases[i][0]));
        Run run = audit("verify a");
        expect_bad_input(run);
        EXPECT_PART(run.err, cases[i][1]);
    }
}

static Run verify_database(const char *statements) {
    return shell("rm -rf a; cp -r $C/forms/rosetta-sqlite a; sqlite3 a/db.sqlite \"%s\" && "
                 "icrc3-audit verify a" RECORDED_KEY,
                 statements);
}

Test(forms, rosetta_databases_of_other_kinds) {
    /* Early versions kept the ledger's own CBOR. */
    Node *blocks = NULL;
    Buffer first = {0};
    MUST(cbor_parse(read_file(CORPORA "/forms/cbor-array/blocks.cbor"), &test_arena, &blocks,
                    &test_error));
    cbor_write_value(&first, node_at(blocks, "0.block"));
    expect_the_nine_blocks(verify_database(
        TEXT("update blocks set serialized_block = x'%s' where idx = 0", hex(keep(&first)))));
    expect_bad_input(verify_database("update blocks set idx = -1 where idx = 0"));
    expect_bad_input(verify_database("update blocks set serialized_block = x'4449444c0000'"));
    Run other = verify_database("alter table blocks rename to other");
    EXPECT_EXIT(other, 3);
    EXPECT_PART(text_at(other.json, "ledgers.0.warnings"), "not Rosetta's");
}

Test(forms, strays_are_named) {
    Run run = shell(
        "cp -r $C/forms/cbor-records a; cd a; mkdir old; cp $C/dfinity/journal.jsonl .; echo "
        "'[draft] see block 5' >note; : >empty;"
        "printf '\\0\\0\\0\\1Bud1' >.DS_Store; printf "
        "'\\x89PNG\\r\\n\\x1a\\n\\0\\0\\0\\rIHDR\\0\\0\\0\\0\\0\\0' >shot; echo '(null)' >update;"
        "icrc3-audit verify ." RECORDED_KEY);
    const char *const names[] = {
        "./old: it is a folder", "./journal.jsonl", "./note", "./empty: it is empty",
        "./.DS_Store",           "./shot",          "--query"};
    EXPECT_EXIT(run, 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        EXPECT_PART(text_at(run.json, "ledgers.0.warnings"), names[i]);
}

Test(forms, says_where_archived_blocks_are) {
    Log log = {0};
    log_fill(&log, 30);
    write_archive("a", &log, 29, (TipSpec){0});
    write_file("a/old", log_records(&log, 0, 5, 0));
    for (ReplyKind kind = REPLY_ICRC3; kind <= REPLY_LEGACY_LEDGER; kind++) {
        write_file("a/reply",
                   blocks_reply(&log, (ReplySpec){kind, 30, 20, 30, 0, .archived_to = 20}));
        Run run = audit("verify a");
        EXPECT_EXIT(run, 3);
        EXPECT_PART(text_at(run.json, "ledgers.0.warnings.0.message"),
                    expand("blocks 5 to 19 are not here: get them from archive canister $M"));
    }
}

static void write_bare(const char *path, const Log *log, size_t from, size_t to) {
    Buffer blocks = {0};
    for (size_t id = from; id < to; id++)
        buffer_append(&blocks, log->blocks[id].cbor);
    write_file(path, keep(&blocks));
}

Test(forms, blocks_without_ids_are_placed_by_their_links) {
    Log log = {0};
    log_fill(&log, 1000);
    log_add(&log, ORIGINAL);
    log_fill(&log, 299);
    write_journal("j", INTENT);
    write_tip("a/tip", log_tip(&log, 1290, (TipSpec){0}));
    write_bare("a/1", &log, 600, 1300);
    write_bare("a/2", &log, 100, 650);
    write_file("a/3", blocks_reply(&log, (ReplySpec){REPLY_LEGACY_ARCHIVE, .from = 50, .to = 100}));
    Run run = audit("reconcile a --journal j");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.first_proven"), "50");
    EXPECT_TEXT(text_at(run.json, "intents.0.block"), "1000");

    write_bare("a/4", &log, 10, 49);
    run = audit("verify a");
    EXPECT_EXIT(run, 3);
    EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), "unplaced_blocks");
    EXPECT_TEXT(verdicts(audit("reconcile a/2 --journal j --uncertified --ledger $L --window 1h")),
                "unreadable ask 4");
}

Test(forms, a_large_dump_goes_through_a_temporary_file) {
    Log log = {0};
    for (int i = 0; i < 300; i++)
        log_add(&log, TEXT("ts:$T,tx:{op:'mint',to:[F],amt:1,memo:'%s'}",
                           repeat(TEXT("%04d", i * 31), 8000)));
    write_archive("a", &log, 0, (TipSpec){0});
    shell("gzip a/blocks.cbor; mkdir tmp");
    Run run = shell("TMPDIR=tmp icrc3-audit verify a --root-key root.der && rmdir tmp");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(shell("TMPDIR=tmp icrc3-audit verify a").err, "TMPDIR");
}

Test(published, mainnet_dumps) {
    FOR_CHILDREN (file, node_field(read_json(public_file("blocks/manifest.json")), "files")) {
        FOR_CHILDREN (block, node_field(file, "blocks")) {
            const char *id = text_at(block, "id");
            Run run =
                shell("icrc3-audit show %s/%s --block %s --uncertified --format json",
                      public_file("blocks"), text_at(file, "file"), strcmp(id, "null") ? id : "0");
            EXPECT_TEXT(text_at(run.json, "block.hash"),
                        strstr(text_at(file, "expected"), "MALFORMED") ? "(none)"
                                                                       : text_at(block, "hash"));
        }
    }
}

static const char *sha256sum(const char *path) {
    return shell("sha256sum <%s | head -c 64", path).out;
}

/* The last block is only in the companion, or would be lost without it. */
static void expect_companion(const char *statements, const char *companion) {
    shell("rm -rf a live; cp -r $C/forms/rosetta-sqlite live; sqlite3 live/db.sqlite %s '.system "
          "cp -r live a'; rm -f a/*-shm",
          statements);
    const char *before = shell("cksum a/*").out;
    Run run = shell("icrc3-audit verify a" RECORDED_KEY);
    expect_the_nine_blocks(run);
    EXPECT_PART(text_at(run.json, "inputs"), sha256sum(companion));
    EXPECT_TEXT(shell("cksum a/*").out, before);
}

Test(forms, a_write_ahead_log_is_read_and_hashed_and_nothing_is_left_beside_it) {
    expect_companion(
        "'create temp table last as select * from blocks where idx = 8; delete from blocks where "
        "idx = 8; pragma journal_mode = wal; insert into blocks select * from last'",
        "a/db.sqlite-wal");
}

Test(forms, a_rollback_journal_undoes_an_unfinished_write) {
    expect_companion("'pragma journal_mode = delete; pragma cache_size = 1; begin; delete from "
                     "blocks; create table spill as select zeroblob(900000)'",
                     "a/db.sqlite-journal");
}
