/* Each command, with each of its allocations, reads and writes failing in turn (tests/faults/). */
#include "tests/support/scenario.h"
#include "tests/support/zipped.h"

#define KEY " --root-key root.der"
#define AUDIT " a --profile dfinity --threads 1" KEY
#define RECONCILE "reconcile" AUDIT " --journal j"
#define HUGE_NUMBER "1000000000000000000000000000000000000000000"

/* One payment made twice, a lookalike, a faulty entry, an absent refund and a stray block. */
static void write_incident(void) {
    Log log = {0};
    log_add(&log, "ts:$T-1d,tx:{op:'mint',to:[A],amt:" HUGE_NUMBER "}");
    log_add(&log, ORIGINAL);
    log_add(&log, "ts:$T+4s,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+2s}");
    log_add(&log, "ts:$T+9s,fee:+1,tx:{op:'approve',from:[A],spender:[C],amt:7,ts:$T+8s}");
    write_archive("old", &log, 2, (TipSpec){.undelegated = true});
    log_add(&log, "ts:$T+10s,tx:{op:'burn',from:[B],amt:2000,ts:$T+10s,ts:$T+8s}");
    write_archive("a", &log, 0, (TipSpec){.undelegated = true});
    Log icp = {.is_icp = true};
    log_add(&icp, ORIGINAL);
    write_archive("icp", &icp, 0, (TipSpec){.undelegated = true});
    write_journal("a/ledger.json", "{'format':1,'symbol':'T','decimals':2,'minting_account':'$F'}");
    write_journal("j", KEYED("a", "$T") KEYED("b", "$T+2s") REFUND("c", "$T+1h")
                           CALLING("d", "icrc2_approve", "'spender':'$C','amount':7,'fee':'x'")
                               WITH_ARG("e", "'to':'$D','amount':7,'created_at_time':$T+8s"));
}

static void survive_faults(const char *mode, const char *preparation, const char *command) {
    write_incident();
    Run prepared = shell("mkdir before; %s", expand(preparation));
    EXPECT_EXIT(prepared, 0);
    /* It counts leaks itself, and far faster. */
    Run run =
        shell("ASAN_OPTIONS=detect_leaks=0 TMPDIR=out %s icrc3-faults %s", mode, expand(command));
    EXPECT_EXIT(run, 0);
    cr_log_info("%s", run.out);
}

#define FAULTS(name, preparation, command)                                                         \
    Test(faults, name) {                                                                           \
        survive_faults("", preparation, command);                                                  \
    }

/* There are few calls on files, so none is passed over. */
#define KILLS(name, preparation, command)                                                          \
    Test(faults, name) {                                                                           \
        survive_faults("ICRC3_KILL=1 ICRC3_STRIDE=1", preparation, command);                       \
    }

#define SETTLE "settle --journal j --reason why --by me --archive" AUDIT

FAULTS(text, "", RECONCILE " --complete")
FAULTS(json, "", RECONCILE " --format json --output out/report")
FAULTS(html, "", RECONCILE " --format html --output out/report")
FAULTS(csv, "echo earlier >before/report", RECONCILE " --format csv --output out/report")
FAULTS(junit, "rm a/tip.cbor", RECONCILE " --ledger $L --format junit")
FAULTS(bundle, "sed -i '2,4d' j", RECONCILE " --bundle out/bundle")
FAULTS(record,
       "icrc3-audit " SETTLE " --settlements before/log --intent e --not-original 3; "
       "icrc3-audit " SETTLE " --settlements before/log --intent d --outcome succeeded --block 3",
       RECONCILE " --settlements out/log --record")
FAULTS(settle, "printf '{\"torn' >before/log",
       SETTLE " --settlements out/log --intent d --outcome succeeded --block 3")
#define DECIDED                                                                                    \
    "icrc3-audit " SETTLE " --settlements before/log --intent e --not-original 3; "                \
    "printf '{\"torn' >>before/log; "
#define DECISIONS "printf 'intent,outcome,block\\nd,succeeded,3\\nc,failed,\\n' >d"
FAULTS(decisions, DECIDED DECISIONS,
       SETTLE " --settlements out/log --decisions d --output out/report")
KILLS(decisions_killed, DECIDED DECISIONS, SETTLE " --settlements out/log --decisions d")
KILLS(record_killed, DECIDED, RECONCILE " --settlements out/log --record")
/* A second night, so that there is a state to lose, and one with other alerts. */
#define WATCH "watch --settings s --profile dfinity --threads 1 --now $T+2d" KEY
#define WATCHED                                                                                    \
    "echo '{\"format\":3,\"ledgers\":{\"$L\":{\"archive\":\"a\"}}}' >s; sed -i '3,$d' j; "         \
    "icrc3-audit " WATCH " --state before"
FAULTS(watch, WATCHED, WATCH " --state out --journal j")
KILLS(watch_killed, WATCHED, WATCH " --state out --journal j")
#define RECEIPT "receipt" AUDIT " --block 1 --output out/receipt"
FAULTS(receipt, "", RECEIPT)
KILLS(receipt_killed, "", RECEIPT)
FAULTS(table,
       "printf '%s\\n' 'id;caller;method;to;amount_tokens;created_at_time;note' "
       "'a;$A;icrc1_transfer;$B;5,00;$T;x' | gzip >j; "
       "echo '{\"format\":1,\"ledgers\":{\"$L\":{\"margin\":\"1m\"}}}' >s",
       RECONCILE " --ledger $L --settings s")
FAULTS(balances, "printf 'account,balance\\n$B,5\\n' >e",
       "balances" AUDIT " --expect e --account $A")
FAULTS(unstamped,
       "printf '%s\\n' 'id,payee,amount,sent_at' 'a,$B,500,$T' 'b,$B,500,$T' 'c,$C,9,$T' >j",
       RECONCILE " --ledger $L --column to=payee --set caller=$A --set method=icrc1_transfer"
                 " --send-lifetime 10m --complete")
FAULTS(books, "printf 'account,balance\\n$A,5\\n' >e; printf 'out_tokens,block\\n5,1\\n7,\\n' >c",
       "books" AUDIT " --owner $A --since $T --before $T+1m --expect e --cash-book c")
FAULTS(find, "echo $B >p", "find" AUDIT " --counterparties p --sample 2")
FAULTS(icp, "sed -i 2,5d j", "reconcile icp --journal j --ledger $L --threads 1" KEY)
FAULTS(inspect, "", "inspect a --threads 1" KEY)
FAULTS(diff, "", "diff old --strict" AUDIT)
FAULTS(show, "", "show" AUDIT " --block 0")
FAULTS(pack, "zstd -q --rm a/blocks.cbor", "pack" AUDIT " --out out/packed")
FAULTS(forms,
       "mkdir f; cp " CORPORA
       "/forms/{icp-text/tip.txt,icp-hex/tip.hex,rosetta-sqlite/db.sqlite} f; "
       "gzip f/db.sqlite",
       "verify f --threads 1" KEY)
FAULTS(no_ids, "",
       "verify " CORPORA "/forms/cbor-bare-blocks/blocks.cbor --uncertified --threads 1")
FAULTS(certificate, "", "certificate a/tip.cbor --ledger $L" KEY)
FAULTS(corpus,
       "echo '{\"format\":1,\"archive\":\"../a\",\"expected\":{\"verified\":false}}' "
       ">before/case.json",
       "corpus out --update --threads 1" KEY)

Test(faults, workbook) {
    enter_scratch();
    write_workbook_parts(
        "w.xlsx",
        &(WorkbookParts){
            .strings =
                BYTES("<si><t>account</t></si><si><t>balance</t></si><si><t>total_supply</t></si>"),
            .sheets = {BYTES("<sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
                             "<row><c t='s'><v>2</v></c><c><v>5</v></c></row></sheetData>")}});
    survive_faults("", "", "balances a --threads 1 --expect w.xlsx --output out/report" KEY);
}
