#include "tests/support/random.h"
#include "tests/support/scenario.h"

#define PAID_LATER "ts:$T+3d,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+3d}"
#define FIRST_TRY KEYED("a", "$T")
#define SECOND_TRY KEYED("b", "$T+3d")

static Log chain;

static const char *id_of(char letter) {
    return TEXT("%s", principal_text((Principal[]){principal_named(letter)}).text);
}

static void write_settings(const char *options, const char *more_ledgers) {
    write_journal("s", TEXT("{'format':3,'options':{'root_key':'root.der','journal':'j'%s},"
                            "'ledgers':{'$L':{'archive':'a'}%s}}",
                            TEXT("%s%s", chain.is_icp ? "" : ",'profile':'dfinity'", options),
                            more_ledgers));
}

static void export_at(const char *time) {
    write_archive("a", &chain, 0, (TipSpec){.time = time});
}

static void add_old_blocks(size_t count) {
    for (size_t i = 0; i < count; i++)
        log_add(&chain, TEXT("ts:$T-40d+%zum,tx:{op:'xfer',from:[E],to:[F],amt:%zu,ts:$T-40d}",
                             i / 10, i + 1));
}

/* Enough old blocks for a tail to leave some out, and an empty journal. */
static void start(void) {
    add_old_blocks(1500);
    log_fill(&chain, 3);
    export_at("$T+2d");
    write_journal("j", "");
    write_settings("", "");
}

static Run watch(const char *now, const char *more) {
    return shell("icrc3-audit watch --settings s --state state --now %s %s", expand(now),
                 expand(more));
}

static Run watch_json(const char *now) {
    return watch(now, "--format json");
}

/* "owed a new; stale". One that was not checked has a question mark. */
static const char *alerts(Run run) {
    Buffer text = {0};
    if (run.code == 2)
        return run.err;
    FOR_CHILDREN (alert, node_at(run.json, "alerts"))
        buffer_printf(&text, "%s%s%s%s%s", text.size ? "; " : "", text_at(alert, "kind"),
                      node_at(alert, "intent") ? TEXT(" %s", text_at(alert, "intent")) : "",
                      strcmp(text_at(alert, "new"), "true") == 0 ? " new" : "",
                      strcmp(text_at(alert, "checked"), "true") == 0 ? "" : "?");
    return arena_adopt(&test_arena, &text);
}

#define NIGHT(now, code, expected)                                                                 \
    do {                                                                                           \
        Run night = watch_json(now);                                                               \
        EXPECT_TEXT(alerts(night), expected);                                                      \
        EXPECT_EXIT(night, code);                                                                  \
    } while (0)

static bool has_read_a_tail(Run run) {
    return strcmp(text_at(run.json, "ledgers.0.first_proven"), "0") != 0;
}

static void rewrite_from(size_t id) {
    size_t count = chain.count;
    for (chain.count = id; chain.count < count;)
        log_add(&chain, "ts:$T,tx:{op:'xfer',from:[E],to:[D],amt:9,ts:$T}");
}

Test(watch, a_debt_is_new_once_and_ends_when_it_is_paid) {
    start();
    NIGHT("$T+2d", 0, "");
    write_journal("j", FIRST_TRY);
    Run first = watch("$T+2d", "");
    EXPECT_PART(first.out, "1 alert, 1 new: 1 owed.");
    EXPECT_PART(first.out, "a, on ");
    cr_expect(!strstr(watch("$T+2d", "").out, "a, on "));
    NIGHT("$T+3d", 1, "owed a");
    for (size_t i = 0; i < 4; i++) /* each may replace the last night's */
        EXPECT_EXIT(watch("$T+3d", TEXT("--output r --format %s", i % 2 ? "csv" : "text")), 1);
    EXPECT_TEXT(text_at(watch_json("$T+3d").json, "alerts.0.since"), expand("$T+2d"));
    EXPECT_PART(watch("$T+3d", "--format junit").out, "<failure type=\"owed\"");
    write_journal("j", FIRST_TRY SECOND_TRY);
    NIGHT("$T+3d", 0, ""); /* it waits */
    log_add(&chain, PAID_LATER);
    export_at("$T+4d");
    NIGHT("$T+4d", 0, "");
}

Test(watch, an_alert_that_leaves_with_its_row_is_named) {
    start();
    write_journal("j", INTENT);
    NIGHT("$T+2d", 1, "owed a new");
    shell("mv j gone");
    NIGHT("$T+2d", 2, "icrc3-audit: j: cannot open: No such file or directory\n");
    shell("mv gone j");
    NIGHT("$T+2d", 1, "owed a");
    write_journal("j", "id,ledger,caller,method,to,amount\n");
    EXPECT_PART(watch("$T+2d", "").out, "only since it has left the journal");
}

Test(watch, a_finding_stands_until_it_is_accepted_and_is_new_when_it_grows) {
    start();
    log_add(&chain, ORIGINAL);
    log_add(&chain, ORIGINAL);
    export_at("$T+2d");
    write_journal("j", INTENT);
    write_journal("log", "");
    write_settings(",'settlements':'log'", "");
    NIGHT("$T+2d", 1, "finding a new");
    NIGHT("$T+2d", 1, "finding a");
    log_add(&chain, ORIGINAL);
    export_at("$T+2d");
    Run accept = watch("$T+2d", "| grep -o 'icrc3-audit settle.*--reason'");
    EXPECT_PART(accept.out, "icrc3-audit settle --settings s --accept executed_twice-");
    EXPECT_EXIT(shell("%.*s 'written off'", (int)strlen(accept.out) - 1, accept.out), 0);
    NIGHT("$T+2d", 0, "");
    shell("sed -i 's/written/worn/' log");
    NIGHT("$T+2d", 3, "unverified new");
}

Test(watch, what_waiting_cannot_end_is_to_decide) {
    start();
    write_journal("j", TEXT("{'id':'m','ledger':'%s','caller':'$A','method':'icrc1_transfer',"
                            "'arg':{" ARG "}}\n{'id':'faulty'}\n" INTENT,
                            id_of('M')));
    shell("sed -i s/dfinity/generic/ s");
    Run run = watch_json("$T+2d");
    EXPECT_TEXT(alerts(run), "to_decide m new; to_decide faulty new; to_decide a new");
    EXPECT_TEXT(text_at(run.json, "alerts.0.ledger"), id_of('M'));
    EXPECT_PART(text_at(run.json, "alerts.2.message"), "wait for ever");
    NIGHT("$T+2d", 1, "to_decide m; to_decide faulty; to_decide a");
}

Test(watch, a_torn_line_is_to_decide_and_so_is_a_payment_that_it_holds_back) {
    start();
    write_journal("j", KEYED("a", "$T+2d") "{'id':");
    EXPECT_PART(watch("$T+2d", "").out, "1 alert, 1 new: 1 to_decide.");
    EXPECT_PART(watch("$T+2d", "--all").out, "Line 2 is torn");
    write_journal("j", INTENT "{'id':");
    NIGHT("$T+2d", 1, "to_decide; to_decide a new");
    write_journal("j", INTENT);
    NIGHT("$T+2d", 1, "owed a new");
}

Test(watch, an_attempt_that_may_have_paid_too_is_to_decide) {
    start();
    log_add(&chain, PAID_LATER);
    export_at("$T+5d");
    write_journal("j", ATTEMPT("a", "5", "'key':'k'") SECOND_TRY);
    EXPECT_PART(alerts(watch_json("$T+5d")), "to_decide a");
}

Test(watch, a_certificate_must_be_fresh_and_the_ledger_may_have_to_be_busy) {
    start();
    NIGHT("$T+2d+26h", 0, "");
    NIGHT("$T+2d+26h+1s", 1, "stale new");
    NIGHT("$T+2d-5m", 0, "");
    NIGHT("$T+2d-6m", 1, "stale new");
    EXPECT_TEXT(alerts(watch("$T+2d+3h", "--max-age 2h --format json")), "stale");
    EXPECT_TEXT(alerts(watch("$T+2d", "--max-idle 4d --format json")), "");
    EXPECT_TEXT(alerts(watch("$T+2d", "--max-idle 2d --format json")), "idle new");
}

Test(watch, an_empty_ledger_is_sound_until_it_once_had_blocks) {
    write_tip("a/tip.cbor", (TipSpec){.empty = true});
    write_journal("j", "");
    write_settings("", "");
    NIGHT("$T+2d", 0, "");
    EXPECT_TEXT(alerts(watch("$T+2d", "--max-idle 9d --format json")), "idle new");
    start();
    NIGHT("$T+2d", 0, "");
    shell("rm a/blocks.cbor");
    write_tip("a/tip.cbor", (TipSpec){.empty = true});
    NIGHT("$T+2d", 3, "forked new");
}

Test(watch, a_fork_stands_and_no_debt_is_judged_on_it) {
    start();
    log_add(&chain, "ts:$T,tx:{op:'xfer',from:[A],to:[C],amt:7,ts:$T}");
    export_at("$T+2d");
    write_journal("j", INTENT WITH_ARG("paid", "'to':'$C','amount':7,'created_at_time':$T"));
    NIGHT("$T+2d", 1, "owed a new");
    rewrite_from(chain.count - 1);
    export_at("$T+3d");
    NIGHT("$T+3d", 3, "forked new; owed a?");
    log_fill(&chain, 5);
    export_at("$T+4d");
    NIGHT("$T+4d", 3, "forked; owed a?");
    write_archive("a", &chain, chain.count - 2, (TipSpec){.time = "$T+4d"});
    NIGHT("$T+4d", 3, "forked?; unverified new; owed a?");
    export_at("$T+4d");
    EXPECT_PART(watch("$T+4d", TEXT("--forget %s", id_of('M'))).err, "have no ledger");
    EXPECT_TEXT(alerts(watch("$T+4d", "--forget $L --format json")), "owed a; owed paid new");
    write_settings(",'forget':'$L'", "");
    EXPECT_PART(watch("$T+4d", "").err, "would hide every fork");
}

Test(watch, an_archive_that_goes_back_is_forked_until_it_returns) {
    start();
    NIGHT("$T+2d", 0, "");
    chain.count--;
    export_at("$T+2d-1m");
    Run run = watch_json("$T+2d");
    EXPECT_TEXT(alerts(run), "forked new");
    EXPECT_PART(text_at(run.json, "alerts.0.message"), "has gone back");
    write_file("a/blocks.cbor", log_records(&chain, 0, ++chain.count, 0)); /* above its tip */
    NIGHT("$T+2d", 3, "forked");
    log_fill(&chain, 2);
    write_archive("a", &chain, chain.count - 2, (TipSpec){0}); /* it names the tip as its parent */
    NIGHT("$T+2d", 0, "");
}

Test(watch, the_tip_of_a_ledger_is_kept_while_it_is_not_watched) {
    start();
    write_archive("m", &chain, 0, (TipSpec){.canister = 'M'});
    const char *other = TEXT(",'%s':{'archive':'m'}", id_of('M'));
    write_settings("", other);
    NIGHT("$T+2d", 0, "");
    write_settings("", "");
    NIGHT("$T+2d", 0, "");
    rewrite_from(1400);
    write_archive("m", &chain, 0, (TipSpec){.canister = 'M'});
    write_settings("", other);
    NIGHT("$T+2d", 3, "forked new");
}

Test(watch, one_ledger_that_fails_hides_no_other_and_keeps_its_alerts) {
    static const char *const damages[] = {
        "rm -r m",       "rm m/*",   "truncate -s -3 m/blocks.cbor",
        "rm m/tip.cbor", "cp a/* m", "echo '{\"canister\":' >m/ledger.json"};
    start();
    write_journal("j", "id,ledger,caller,method,to,amount_tokens,created_at_time\n"
                       "m,MMM,$A,icrc1_transfer,$B,5,$T\n");
    write_settings("", TEXT(",'%s':{'archive':'m'}", id_of('M')));
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'LLL','decimals':2}");
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        write_archive("m", &chain, 0, (TipSpec){.canister = 'M'});
        write_journal("m/ledger.json",
                      TEXT("{'canister':'%s','symbol':'MMM','decimals':2}", id_of('M')));
        shell("sed -i 3d j");
        NIGHT("$T+2d", 1, i ? "owed m" : "owed m new");
        shell("%s; echo %s >>j", damages[i], expand("a,LLL,$A,icrc1_transfer,$B,5,$T"));
        NIGHT("$T+2d", 3, "unverified new; owed a new; owed m?");
    }
    Run metrics = watch("$T+2d", "--format openmetrics");
    EXPECT_PART(metrics.out, TEXT("alerts{ledger=\"%s\",kind=\"unverified\"} 1\n", id_of('M')));
    EXPECT_PART(metrics.out, TEXT("alerts{ledger=\"%s\",kind=\"unverified\"} 0\n", id_of('L')));
    EXPECT_PART(metrics.out, TEXT("icrc3_watch_blocks{ledger=\"%s\"} 1503\n#", id_of('L')));
    EXPECT_PART(metrics.out, "\n# EOF\n");
    shell("icrc3-audit watch --settings s --state state --format json >report; jq '(.. | select("
          ".type? == \"object\" and .properties?)).additionalProperties = false' '" SOURCE_FOLDER
          "/docs/report.schema.json' >closed");
    EXPECT_EXIT(shell(VALIDATE "closed <report"), 0);
}

Test(watch, every_ledger_of_the_settings_needs_an_archive) {
    start();
    write_settings("", TEXT(",'%s':{'profile':'motoko'}", id_of('M')));
    EXPECT_PART(watch("$T+2d", "").err, "give its folder as \"archive\"");
    write_journal("s", "{'format':3}");
    EXPECT_PART(watch("$T+2d", "").err, "it has no ledgers");
}

Test(watch_state, a_damaged_one_is_an_error_and_stays) {
    static const char *const damages[][2] = {
        {": >state/watch.jsonl", "is damaged"},
        {"sed -i '$d' state/watch.jsonl", "is damaged"},
        {"sed -i 2d state/watch.jsonl", "is damaged"},
        {"sed -i s/1502/1501/ state/watch.jsonl", "is damaged"},
        {"echo >>state/watch.jsonl", "is damaged"},
        {"sed -i 1s/1/2/ state/watch.jsonl", "has format 2"},
        {"rm state/watch.jsonl", "is missing"},
        {"ln -sf nothing state/watch.jsonl", "cannot open"},
    };
    start();
    NIGHT("$T+2d", 0, "");
    shell("cp -a state sound");
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        shell("rm -rf state damaged; cp -a sound state; %s; cp -a state damaged", damages[i][0]);
        Run run = watch("$T+2d", "");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, damages[i][1]);
        EXPECT_EXIT(shell("diff -r --no-dereference state damaged"), 0);
    }
}

Test(watch_state, of_runs_at_once_only_one_finds_an_alert_new) {
    start();
    write_journal("j", INTENT);
    write_file("state/.icrc3-partial-left-by-a-kill", BYTES("{\"form"));
    Run all = shell("for i in 1 2 3 4; do icrc3-audit watch --settings s --state state --now %s "
                    "| grep -om1 '. new:' & done | sort",
                    expand("$T+2d"));
    EXPECT_TEXT(all.out, "0 new:\n0 new:\n0 new:\n1 new:\n");
}

Test(watch_state, a_run_that_cannot_report_leaves_it_as_it_was) {
    start();
    write_journal("j", INTENT);
    EXPECT_PART(watch("$T+2d", "--output state/watch.jsonl").err, "one of the inputs");
    EXPECT_EXIT(watch("$T+2d", "--output none/report"), 2);
    EXPECT_EXIT(watch("$T+2d", "--output /dev/full"), 2);
    EXPECT_EXIT(watch("$T+2d", ">/dev/full"), 2);
    NIGHT("$T+2d", 1, "owed a new");
}

static void split_archive(const char *time) {
    shell("rm -rf a");
    for (size_t from = 0; from < chain.count; from += 400)
        write_file(TEXT("a/blocks-%zu.cbor", from),
                   log_records(&chain, from, min_size(from + 400, chain.count), from));
    write_tip("a/tip.cbor", log_tip(&chain, chain.count, (TipSpec){.time = time}));
}

Test(watch_tail, a_quiet_night_reads_no_old_block_but_misses_no_file) {
    start();
    write_journal("j", INTENT);
    split_archive("$T+2d");
    cr_expect(!has_read_a_tail(watch_json("$T+2d")));
    shell("printf XXXX | dd of=a/blocks-0.cbor bs=1 seek=9000 conv=notrunc");
    cr_expect_neq(shell("icrc3-audit verify --settings s").code, 0);
    NIGHT("$T+2d", 1, "owed a");
    EXPECT_PART(watch("$T+2d", "--output a/blocks-0.cbor").err, "one of the inputs");
    split_archive("$T+2d");
    shell("rm a/blocks-400.cbor");
    NIGHT("$T+2d", 3, "unverified new; owed a?");
}

Test(watch_tail, the_last_tip_fixes_the_ids_where_no_certificate_does) {
    for (int is_icp = 0; is_icp <= 1; is_icp++) {
        chain = (Log){.is_icp = is_icp};
        shell("rm -rf state");
        start();
        NIGHT("$T+2d", 0, "");
        log_fill(&chain, 2);
        write_archive("a", &chain, 0, (TipSpec){.prune_index = true});
        Run run = watch_json("$T+2d");
        cr_expect(has_read_a_tail(run));
        EXPECT_TEXT(text_at(run.json, "ledgers.0.warning_count"), "0");
        EXPECT_PART(run.out, "from_byte");
        write_file("a/blocks.cbor", log_records(&chain, 1, chain.count, 7)); /* renumbered */
        run = watch_json("$T+2d");
        EXPECT_TEXT(text_at(run.json, is_icp ? "ledgers.0.warnings.0.kind" : "alerts.0.kind"),
                    is_icp ? "ids_uncertified" : "unverified");
    }
}

/* Each memo holds a run of records, longer than what is looked at to find one. */
Test(watch_tail, no_memo_that_imitates_records_causes_an_alert) {
    add_old_blocks(100);
    for (size_t i = 0; i < 30; i++)
        log_add(&chain, TEXT("ts:$T-20d,tx:{op:'xfer',from:[E],to:[F],amt:1,memo:#%s}",
                             hex(log_records(&chain, 0, 90, i % 2 ? 0 : 5000))));
    export_at("$T+2d");
    write_journal("j", INTENT);
    write_settings("", "");
    NIGHT("$T+2d", 1, "owed a new");
    for (size_t i = 0; i < 6; i++) {
        NIGHT("$T+2d", 1, "owed a");
        log_add(&chain, TEXT("ts:$T-20d,tx:{op:'xfer',from:[E],to:[F],amt:1,memo:#%s}",
                             hex(log_records(&chain, 0, 15 * i + 1, chain.count - i))));
        export_at("$T+2d");
    }
}

#define WITH_MEMO(id, stamp)                                                                       \
    "{'id':'" id "'," CALL ",'key':'k','arg':{'to':'$B','amount':500,'memo':'aa',"                 \
    "'created_at_time':" stamp "}}\n"
#define OLD_MEMO "ts:$T-41d,tx:{op:'xfer',from:[C],to:[B],amt:3,memo:#aa,ts:$T-41d}"

Test(watch_tail, a_memo_of_any_age_holds_a_debt_back) {
    log_add(&chain, OLD_MEMO);
    start();
    write_journal("j", FIRST_TRY);
    NIGHT("$T+2d", 1, "owed a new");
    write_journal("j", WITH_MEMO("a", "$T"));
    NIGHT("$T+2d", 1, "to_decide a new; finding a new");
    NIGHT("$T+2d", 1, "to_decide a; finding a");
}

Test(watch_tail, an_answer_is_held_against_its_block_however_old) {
    start();
    log_add(&chain, ORIGINAL);
    export_at("$T+2d");
    NIGHT("$T+2d", 0, "");
    write_journal("j", SENDS("{'outcome':'ok','block':5}"));
    EXPECT_PART(alerts(watch_json("$T+2d")), "finding a new");
}

static bool has_alert(Run night, const char *kind, const char *key, const char *subject) {
    FOR_CHILDREN (alert, node_at(night.json, "alerts"))
        if (!strcmp(text_at(alert, "kind"), kind) && !strcmp(text_at(alert, key), subject))
            return true;
    return false;
}

/* A call that is still open may wait, where only an old block would make it a question. */
static void expect_same_as_reconcile(Run night, uint64_t seed) {
    Run whole = shell("icrc3-audit reconcile --settings s --format json");
    size_t count = 0;
    FOR_CHILDREN (intent, node_at(whole.json, "intents")) {
        const char *action = text_at(intent, "action");
        bool is_owed = !strcmp(action, "resend");
        if (!is_owed && strcmp(action, "ask") != 0)
            continue;
        bool is_raised =
            has_alert(night, is_owed ? "owed" : "to_decide", "intent", text_at(intent, "id"));
        cr_expect(is_raised || !strcmp(text_at(intent, "status"), "not_yet"),
                  "seed %" PRIu64 ": %s, for %s", seed, alerts(night), verdicts(whole));
        count += is_raised;
    }
    FOR_CHILDREN (finding, node_at(whole.json, "findings")) {
        cr_expect(has_alert(night, "finding", "finding", text_at(finding, "id")),
                  "seed %" PRIu64 ": %s", seed, text_at(finding, "message"));
        count++;
    }
    cr_expect_eq(node_at(night.json, "alerts")->count, count, "seed %" PRIu64 ": %s, for %s", seed,
                 alerts(night), verdicts(whole));
}

Test(watch_tail, a_failed_attempt_at_a_payment_that_is_done_is_held_against_old_memos) {
    log_add(&chain, OLD_MEMO);
    start();
    log_add(&chain, "ts:$T+3d,tx:{op:'xfer',from:[A],to:[B],amt:500,memo:#aa,ts:$T+3d}");
    export_at("$T+4d");
    NIGHT("$T+4d", 0, "");
    write_journal("j", WITH_MEMO("a", "$T") WITH_MEMO("b", "$T+3d"));
    Run night = watch_json("$T+4d");
    EXPECT_EXIT(night, 1);
    expect_same_as_reconcile(night, 0);
}

/* The cycles ledger has given blocks without a stamp an earlier time than their own. */
Test(watch_tail, one_that_does_not_show_the_look_back_gives_way) {
    for (size_t i = 0; i < 2000; i++)
        log_add(&chain, "ts:$T-40d,tx:{op:'xfer',from:[E],to:[F],amt:1}");
    log_add(&chain, ORIGINAL);
    export_at("$T+2d");
    write_journal("j", INTENT);
    write_settings("", "");
    NIGHT("$T+2d", 0, "");
    cr_expect(has_read_a_tail(watch_json("$T+2d")));
    cr_expect(!has_read_a_tail(watch("$T+2d", "--profile cycles --format json")));
    Run piped =
        shell("cat j | icrc3-audit watch --settings s --state state --journal - --format json");
    cr_expect(!has_read_a_tail(piped));
}

Test(watch_tail, it_raises_what_a_whole_reconcile_would) {
    static const char *const ages[] = {"41d", "20d", "8d", "6d"};
    size_t tails = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        uint64_t random = seed;
        const char *journal = "";
        chain = (Log){.is_icp = seed % 4 == 0};
        shell("rm -rf state a");
        for (size_t age = 0; age < COUNT_OF(ages); age++) {
            log_add(&chain,
                    TEXT("ts:$T-%s,tx:{op:'xfer',from:[%c],to:[B],amt:%zu00000,memo:#0%zu,"
                         "ts:$T-%s}",
                         ages[age], "AC"[random_below(&random, 2)], 1 + random_below(&random, 12),
                         1 + random_below(&random, 9), ages[age]));
            for (size_t i = 0; i < 300; i++)
                log_add(&chain, TEXT("ts:$T-%s,tx:{op:'xfer',from:[E],to:[F],amt:%zu,ts:$T-%s}",
                                     ages[age], i + 1, ages[age]));
        }
        write_settings(",'ledger':'$L','send_lifetime':'10m'", "");
        for (size_t day = 1; day <= 8; day++) {
            const char *time = TEXT("$T+%zud", day);
            const char *now = TEXT("%s+1h", time);
            bool is_stamped = random_below(&random, 4);
            size_t memo = 1 + random_below(&random, 9);
            if (day == 1 || random_below(&random, 2)) {
                journal =
                    TEXT("%s{'id':'p%zu',%s'caller':'$A','method':'icrc1_transfer','arg':{"
                         "'to':'$B','amount':%zu00000,'memo':'0%zu'%s},'sends':[{'sent_at':%s}]}\n",
                         journal, day, random_below(&random, 2) ? "'ledger':'$L'," : "", day, memo,
                         is_stamped ? TEXT(",'created_at_time':%s", time) : "", time);
                for (size_t times = random_below(&random, 6) / 2; times > 0; times--)
                    log_add(&chain,
                            TEXT("ts:%s,tx:{op:'xfer',from:[A],to:[B],amt:%zu00000,memo:#0%zu%s}",
                                 time, day, memo, is_stamped ? TEXT(",ts:%s", time) : ""));
            }
            write_journal("j", journal);
            (seed % 2 ? split_archive : export_at)(now);
            Run night = watch_json(now);
            tails += has_read_a_tail(night);
            expect_same_as_reconcile(night, seed);
        }
    }
    cr_expect_geq(tails, 12, "only %zu nights read a tail", tails);
}
