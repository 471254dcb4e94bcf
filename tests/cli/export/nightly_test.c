/* The exporter and watch together. Every ledger's url is on the loopback interface. */
#include "tests/support/mock_replica.h"
#include "tests/support/scenario.h"

#include <netinet/in.h>
#include <sys/socket.h>

#define PAGE "'" SOURCE_FOLDER "/docs/watch.md'"
#define BLOCK_OF_PAGE(kind) "sed -n '/^```" kind "/,/^```$/{/```/!p}' " PAGE
#define OWN_PATHS "sed \"s|/srv/ledgers|$PWD|g; s|/var/lib/prometheus/node-exporter|$PWD|\""

static void grow(size_t count, const char *time) {
    for (size_t i = 0; i < count; i++)
        log_add(&replica.log, TEXT("ts:%s,tx:{op:'xfer',from:[E],to:[F],amt:%zu,ts:%s}", time,
                                   replica.log.count, time));
    replica.length = replica.log.count;
    replica.tip.time = time;
}

/* The page's settings, with the replica's ledger in the place of mainnet's; then its lines of cron.
 */
static Run night(const char *now, const char *more) {
    return run_against(
        mock_serve,
        TEXT(BLOCK_OF_PAGE("json") " | jq '.ledgers = {(env.LEDGER): (.ledgers[] | select(.profile)"
                                   " + {url: env.URL})} | .options += {root_key: \"root.der\", "
                                   "retries: 0, now: \"%s\"}' >settings.json && " //
             BLOCK_OF_PAGE("crontab") " | cut -d ' ' -f 6- | sed \"2s|\\$| %s|\" | " OWN_PATHS
                                      " >job && . ./job",
             expand(now), more));
}

#define NIGHT(now, code, part)                                                                     \
    do {                                                                                           \
        Run run = night(now, "");                                                                  \
        EXPECT_PART(run.out, part);                                                                \
        EXPECT_EXIT(run, code);                                                                    \
    } while (0)

Test(nightly, the_manuals_commands_see_a_debt_its_payment_a_stall_and_a_fork) {
    shell("touch payments.jsonl settlements.jsonl");
    grow(900, "$T-20d");
    grow(1, "$T");
    NIGHT("$T", 0, "No alerts on 1 ledger.");

    write_journal("payments.jsonl", KEYED("a", "$T"));
    grow(5, "$T+1d");
    NIGHT("$T+1d", 0, "1 payment, 1 waiting");
    grow(5, "$T+2d");
    NIGHT("$T+2d", 1, "1 alert, 1 new: 1 owed.");
    write_journal("payments.jsonl", KEYED("a", "$T") KEYED("b", "$T+3d"));
    log_add(&replica.log, "ts:$T+3d,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+3d}");
    grow(0, "$T+3d");
    NIGHT("$T+3d", 0, "Ended since the last run");

    NIGHT("$T+4d", 0, "No alerts");
    NIGHT("$T+5d", 1, "1 alert, 1 new: 1 stale.");
    grow(1, "$T+6d");
    NIGHT("$T+6d", 0, "No alerts");

    shell("cp -r archives/chat before");
    replica.log.count--;
    grow(5, "$T+7d");
    NIGHT("$T+7d", 3, "1 alert, 1 new: 1 forked.");
    NIGHT("$T+8d", 3, "2 alerts, 1 new: 1 forked, 1 stale.");
    EXPECT_EXIT(shell("diff -r before archives/chat"), 0);

    for (int again = 0; again <= 1; again++)
        EXPECT_EXIT(night("$T+8d", "$(" BLOCK_OF_PAGE("text") ")"), 3);
    EXPECT_PART(shell("cat icrc3.prom").out, expand("{ledger=\"$L\",kind=\"forked\"} 1\n"));
    Run unknown =
        shell("grep -o 'icrc3_watch_[a-z_]*' " PAGE
              " | while read -r name; do grep -q \"^$name[ {]\" icrc3.prom || echo $name; done");
    EXPECT_TEXT(unknown.out, "");

    shell("mkdir old && mv archives/chat archives/chat.fork old");
    NIGHT("$T+8d", 3, "1 forked");
    EXPECT_EXIT(night("$T+8d", "--forget $LEDGER"), 0);
    NIGHT("$T+8d", 0, "No alerts");
}

static void expect_fork(void) {
    shell("rm -rf before; cp -r a before");
    Run run = export_with("");
    EXPECT_EXIT(run, 3);
    EXPECT_PART(run.err, "a.fork holds the other history");
    EXPECT_EXIT(shell("diff -r a before"), 0);
    EXPECT_EXIT(audit("verify a.fork"), 0);
    EXPECT_TEXT(shell("rm -r a.fork; ls -A | grep partial").out, "");
}

Test(nightly, every_kind_of_fork_leaves_evidence_that_verifies) {
    for (int is_icp = 0; is_icp <= 1; is_icp++) {
        replica = (MockReplica){.log.is_icp = is_icp};
        shell("rm -rf a");
        grow(20, "$T");
        EXPECT_EXIT(export_with(""), 0);
        replica.log.count -= 5;
        grow(0, "$T+1d"); /* restored from a snapshot */
        expect_fork();
        for (size_t i = 0; i < 3; i++) { /* shorter, as long, and longer */
            grow(i ? 3 : 2, "$T+2d");
            expect_fork();
        }
    }
}

Test(nightly, a_lie_a_lag_or_a_damaged_folder_is_no_fork) {
    Log lie = {0};
    log_fill(&lie, 30);
    grow(20, "$T");
    EXPECT_EXIT(export_with(""), 0);
    replica.length = 15;
    replica.tip.time = "$T-1m";
    EXPECT_EXIT(export_with(""), 0);
    grow(10, "$T+1d");
    replica.lie = &lie;
    EXPECT_EXIT(export_with(""), 3);
    replica.lie = NULL;
    shell("sed -i s/xfer/mint/ a/blocks-*0.cbor");
    EXPECT_EXIT(export_with(""), 3);
    EXPECT_TEXT(shell("ls -A | grep -E 'fork|partial'").out, "");
}

Test(nightly, a_second_export_reads_only_what_it_links_to_but_fills_a_gap) {
    for (int is_icp = 0; is_icp <= 1; is_icp++) {
        replica = (MockReplica){.log.is_icp = is_icp};
        shell("rm -rf a");
        for (size_t i = 0; i < 3; i++) {
            grow(400, TEXT("$T+%zud", i));
            EXPECT_EXIT(export_with(""), 0);
        }
        grow(3, "$T+3d");
        Run run = export_with("");
        EXPECT_PART(run.out, "blocks 0 to 1202, ");
        EXPECT_PART(run.out, "Those before 1199 were not read again.\nTip hash");
        cr_expect(!strstr(run.out, "not certified"));
        for (size_t i = 0; i < 2; i++) {
            shell("rm a/blocks-000000000%s.cbor", i ? "000" : "400");
            EXPECT_EXIT(export_with(""), 0);
            EXPECT_TEXT(text_at(audit("verify a").json, "ledgers.0.first_proven"), "0");
        }
    }
}

/* It takes connections, and never answers. */
static int port_of_silent_server(void) {
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    MUST(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
         getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    return ntohs(address.sin_port);
}

static Run export_fleet(const char *first_url, const char *command) {
    write_journal(
        "template",
        TEXT("{'format':3,'options':{'root_key':'root.der','retries':0,'url':'@'},"
             "'ledgers':{'%s':{'archive':'n','url':'%s'},'$L':{'archive':'a','url':'@'}}}",
             principal_text((Principal[]){principal_named('N')}).text, first_url));
    return run_against(mock_serve, TEXT("sed \"s|@|$URL|g\" template >s; %s", command));
}

Test(nightly, a_ledger_that_is_down_delays_no_other) {
    grow(5, "$T");
    Run run = export_fleet(TEXT("http://127.0.0.1:%d", port_of_silent_server()),
                           "icrc3-export --settings s >out & until grep -q Saved out || ! kill -0 "
                           "$!; do sleep 0.05; done; kill $! && cat out");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, expand("$L: Saved and verified blocks 0 to 4"));
}

Test(nightly, the_exit_code_is_that_of_the_worst_export) {
    grow(5, "$T");
    Run down = export_fleet("nothing://127.0.0.1", "icrc3-export --settings s");
    EXPECT_EXIT(down, 2);
    EXPECT_PART(down.err, "1 of the 2 ledgers could not be exported");
    EXPECT_EXIT(audit("verify a"), 0);
    EXPECT_EXIT(export_fleet("@", "icrc3-export $LEDGER --settings s --out b && ls b/tip.cbor"), 0);
    EXPECT_PART(export_fleet("@", "icrc3-export --settings s --out c").err, "name that LEDGER");
    replica.tip.root_secret = STRANGER_SECRET;
    EXPECT_EXIT(export_fleet("nothing://127.0.0.1", "icrc3-export --settings s"), 3);
}

Test(nightly, an_export_says_as_json_whether_it_saved) {
    Log lie = {0};
    log_fill(&lie, 30);
    grow(20, "$T");
    Run saved = export_with("--format json");
    EXPECT_TEXT(text_at(saved.json, "saved"), "true");
    EXPECT_TEXT(text_at(saved.json, "log_length"), "20");
    grow(10, "$T+1d");
    replica.lie = &lie;
    Run refused = export_with("--format json");
    EXPECT_EXIT(refused, 3);
    EXPECT_TEXT(text_at(refused.json, "saved"), "false");
}

static const char *id_of(char letter) {
    return TEXT("%s", principal_text((Principal[]){principal_named(letter)}).text);
}

/* The one log, as that of whichever ledger is asked. */
static Bytes serve_as_any(const char *head, Bytes body) {
    for (const char *letter = "NOP"; *letter; letter++)
        if (strstr(head, id_of(*letter)))
            replica.tip.canister = *letter;
    return strstr(head, "read_state") ? respond(400, BYTES("no")) : mock_serve(head, body);
}

static Run export_many(int count, const char *url, int retries) {
    const char *ledgers = "";
    for (int i = 0; i < count; i++)
        ledgers = TEXT("%s%s'%s':{'archive':'a%d','url':'%s'}", ledgers, i ? "," : "",
                       id_of((char)('N' + i)), i, url);
    write_journal("template", TEXT("{'format':3,'options':{'root_key':'root.der','retries':%d},"
                                   "'ledgers':{%s}}",
                                   retries, ledgers));
    return run_against(serve_as_any, "sed \"s|@|$URL|g\" template >s; icrc3-export --settings s");
}

Test(nightly, each_ledger_that_waits_is_named) {
    replica.refusal = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n";
    Run run = export_many(3, "@", 1);
    EXPECT_EXIT(run, 2);
    for (const char *letter = "NOP"; *letter; letter++)
        EXPECT_PART(run.err, TEXT("%s: Waiting to try again", id_of(*letter)));
}

Test(nightly, ledgers_past_the_limit_take_their_turn) {
    Run run = export_many(LIMIT_EXPORTS_AT_ONCE + 2, "nothing://127.0.0.1", 0);
    EXPECT_PART(run.err, "66 of the 66 ledgers");
    EXPECT_TEXT(shell("icrc3-export --settings s 2>&1 | grep -c nothing://").out, "66\n");
}

Test(threads, a_fleet_is_exported_and_extended_at_once) {
    replica.tip.undelegated = true;
    for (size_t night = 0; night < 2; night++) {
        grow(night ? 10 : 4100, TEXT("$T+%zud", night));
        Run run = export_many(3, "@", 0);
        EXPECT_EXIT(run, 0);
        cr_expect(!strstr(run.err, "Sanitizer"), "%s", run.err);
        for (const char *letter = "NOP"; *letter; letter++)
            EXPECT_PART(run.out, TEXT("%s: Saved and verified blocks 0 to %zu,", id_of(*letter),
                                      replica.length - 1));
    }
}
