#include "decoders/value/text.h"
#include "tests/support/hostile.h"
#include "tests/support/scenario.h"

#define KEY " --root-key $C/test-root-key.der"
#define INCIDENT                                                                                   \
    "icrc3-audit reconcile $C/dfinity/final --journal $C/dfinity/journal.jsonl --profile "         \
    "dfinity" KEY
#define CLIENT                                                                                     \
    "icrc3-audit books $C/client/icp $C/client/ckbtc $C/client/ckusdc --register "                 \
    "$C/client/register.csv --since 2025-01-01 --before 2026-01-01" KEY

static size_t number_from(const char *command) {
    return strtoul(shell("%s", command).out, NULL, 10);
}

/* It leaves the text in "brief". */
static const char *expect_brief(const char *command) {
    shell("%s >brief", command);
    cr_expect_leq(number_from("wc -l <brief"), 120, "%s", command);
    cr_expect_eq(number_from("LC_ALL=C grep -c '.\\{201\\}' brief"), 0, "%s", command);
    const char *text = shell("cat brief").out;
    const char *answer = shell("head -1 brief").out;
    EXPECT_PART(shell("tac brief | sed '/^$/q' | tac").out, answer);
    return text;
}

/* In turn: paid twice, to decide, waiting, to send again, and done. */
static void write_incident(unsigned payments) {
    Log log = {0};
    Buffer journal = {0};
    log_fill(&log, 1);
    for (unsigned i = 0; i < payments; i++) {
        unsigned amount = 1000000 + 1000 * i;
        const char *stamp = TEXT(i % 5 == 2 ? "$T+47h+%us" : "$T+%us", i % 5 == 2 ? 0 : 2 * i);
        for (unsigned times = (unsigned[]){2, 1, 0, 0, 1}[i % 5]; times; times--)
            log_add(&log, TEXT("ts:%s,tx:{op:'xfer',from:[A],to:[B],amt:%u,ts:%s}", stamp,
                               amount + (i % 5 == 1), stamp));
        buffer_printf(&journal,
                      "{'id':'p%u'," CALL ",'arg':{'to':'%s','amount':%u,'created_at_time':%s}}\n",
                      i, i % 5 == 2 || i % 5 == 3 ? "$C" : "$B", amount, stamp);
    }
    write_archive("archive", &log, 0, (TipSpec){0});
    write_journal("journal", buffer_text(&journal));
}

static void expect_incident_in_brief(unsigned payments) {
    const char *command =
        "icrc3-audit reconcile archive --journal journal --profile dfinity --root-key root.der";
    write_incident(payments);
    const char *text = expect_brief(command);
    const char *const parts[] = {TEXT("%u payments: ", payments),
                                 "Questions: ",
                                 "p0 executed 2",
                                 "p1: To decide",
                                 "p2: Waiting",
                                 "\n    p3 ",
                                 "Not shown: The other calls"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        EXPECT_PART(text, parts[i]);
    /* Those that are shown and those that are counted come to all of them. */
    cr_expect_eq(
        number_from("sed -n '/^To decide:/,/^Waiting:/p' brief | awk '/^  p[0-9]+: / {n++} "
                    "/more not shown/ {n += $2} END {print n}'"),
        (payments + 3) / 5);
    cr_expect_eq(number_from(TEXT("%s --all | grep -cE '^    p[0-9]+  '", command)), payments);
}

Test(terminal, an_incident_of_116_payments_fits) {
    expect_incident_in_brief(116);
}

Test(terminal, an_incident_of_10000_payments_fits) {
    expect_incident_in_brief(10000);
}

Test(terminal, every_command_fits_and_says_what_it_left_out) {
    const char *const commands[] = {
        "icrc3-audit find $C/dfinity/final" KEY,
        "icrc3-audit balances $C/dfinity/final --account "
        "epb65-nehvy-ikt6j-ex6cb-msxb4-iqkkf-v6uca-fq6uq-c4igw-pvsd7-bae" KEY,
        CLIENT " --sample 200",
        "icrc3-audit corpus $C",
        INCIDENT " --only resend --only done",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        EXPECT_PART(expect_brief(commands[i]), "--all shows everything.");
        cr_expect_null(strstr(shell("%s --all", commands[i]).out, "--all shows"));
    }
    expect_brief("icrc3-audit inspect $C/motoko/final" KEY);
    expect_brief(
        "icrc3-audit diff $C/upgrades/old $C/upgrades/overdraft --strict --profile dfinity" KEY);
    expect_brief("icrc3-audit verify $C/motoko/miscertified" KEY);
}

Test(terminal, the_answer_is_not_repeated_without_its_caveat) {
    EXPECT_PART(shell("icrc3-audit find $C/dfinity/final --uncertified | tail -2").out,
                "UNCERTIFIED");
}

Test(terminal, a_narrow_window_fits_too) {
    shell("C=$C NO_COLOR=1 script -qc 'stty cols 30; " INCIDENT "' /dev/null </dev/null >brief");
    cr_expect_leq(number_from("wc -l <brief"), 120);
    EXPECT_PART(shell("cat brief").out, "69 payments");
}

Test(terminal, a_vast_id_is_cut_with_a_word_on_that) {
    play((Scenario){.journal = TEXT(WITH_ARG("%s", ARG), repeat("\xc3\xa9x", 3000)),
                    .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:501,ts:$T")},
                    .verdicts = SUSPECT});
    EXPECT_PART(expect_brief("icrc3-audit reconcile a --journal j --root-key root.der"),
                "... --all shows everything.");
}

Test(terminal, a_file_gets_everything_and_may_replace_a_brief) {
    shell(INCIDENT " >report.txt");
    EXPECT_EXIT(shell(INCIDENT " --output report.txt"), 1);
    EXPECT_TEXT(shell("cat report.txt").out, shell(INCIDENT " --all").out);
}

Test(terminal, a_folded_command_gives_a_shell_the_same_words) {
    const char *const words[] = {repeat("long/", 30),
                                 repeat("it's \\ $a \xc3\xa9", 12),
                                 repeat("\x1b'\\ x", 20),
                                 "--flag",
                                 "--name",
                                 "a value",
                                 ""};
    Buffer command = {0};
    Buffer expected = {0};
    shell_append_word(&command, "printf");
    shell_append_word(&command, "%s|");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        shell_append_word(&command, words[i]);
        buffer_printf(&expected, "%s|", words[i]);
    }
    enter_scratch();
    for (size_t width = 30; width < 42; width++) {
        Buffer folded = {0};
        shell_fold(&folded, buffer_bytes(&command), 0, width);
        write_file("folded", buffer_bytes(&folded));
        EXPECT_TEXT(shell("bash folded").out, buffer_text(&expected));
        cr_expect_eq(number_from(TEXT("LC_ALL=C grep -c '.\\{%zu\\}' folded", width + 1)), 0);
    }
}

Test(terminal, settle_says_what_it_recorded_and_what_to_run_next) {
    write_hostile_incident(0);
    shell("mv archive %s", repeat("a", 150));
    shell("icrc3-audit reconcile aa* --journal journal --settlements log --profile dfinity "
          "--root-key root.der | sed -n '/is another payment:/,/--reason/p' | sed 1d >pasted");
    EXPECT_PART(shell("cat pasted").out, " \\\n");
    Run settled = shell("bash pasted | tee settled");
    EXPECT_PART(settled.out, "Recorded for " HOSTILE_ID ": block 1 ruled out");
    cr_expect(!strstr(settled.out, "Proof") && !strstr(settled.out, "rests on"));
    Run next = shell("sed '1,/^Next/d' settled | bash && test ! -e pwned");
    EXPECT_PART(next.out, "3 payments: 1 to send again");
}

static const char *advice_in(Scenario scenario) {
    scenario.tip.time = "$T+1h";
    return text_at(play(scenario).json, "intents.0.advice");
}

Test(terminal, a_wait_offers_the_same_bytes_only_where_the_ledger_refuses_a_repeat) {
    EXPECT_PART(advice_in((Scenario){.verdicts = OPEN}), "the same bytes may be sent again, until");
    EXPECT_PART(shell(INCIDENT).out, "the same bytes may be sent again");
    const Scenario unsafe[] = {
        {.journal = "{'id':'a'," CALL ",'arg':{'to':'$B','amount':500},'sends':[{'outcome':"
                    "'unknown','sent_at':$T+59m,'ingress_expiry':$T+64m}]}",
         .verdicts = OPEN},
        {.journal = KEYED("a", "$T") KEYED("b", "$T+1m"), .verdicts = OPEN "; " OPEN},
        {.blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500")}, .verdicts = "not_yet ask 10"},
        {.journal = CALLING("a", "icrc2_transfer_from", "'from':'$B','to':'$C','amount':5"),
         .options = "--profile motoko",
         .verdicts = OPEN},
        {.options = "--profile dfinity --window 1h5m", .verdicts = OPEN},
    };
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        const char *advice = advice_in(unsafe[i]);
        EXPECT_PART(advice, "Send nothing");
        cr_expect_null(strstr(advice, "same bytes"), "%zu", i);
    }
}

Test(terminal, a_csv_has_only_what_is_about_its_rows) {
    Run list = shell(INCIDENT " --only resend --format csv");
    cr_expect(!strstr(list.out, "report_notes") && !strstr(list.out, "pay-0053"));
    EXPECT_PART(list.err, "of these, 2 paid twice");
    EXPECT_PART(shell(INCIDENT " --format csv | grep ^pay-0053,").out, ",executed_twice\r\n");
    EXPECT_TEXT(shell("icrc3-audit balances $C/dfinity/final --format csv" KEY).err, "");
    EXPECT_PART(shell("icrc3-audit balances $C/dfinity/final --format csv --uncertified").err,
                "UNCERTIFIED");
}

Test(terminal, each_csv_may_replace_itself) {
    const char *const commands[] = {
        INCIDENT,
        CLIENT,
        "icrc3-audit find $C/dfinity/final" KEY,
        "icrc3-audit balances $C/dfinity/final" KEY,
        "icrc3-audit balances $C/dfinity/final --account "
        "epb65-nehvy-ikt6j-ex6cb-msxb4-iqkkf-v6uca-fq6uq-c4igw-pvsd7-bae" KEY,
        "icrc3-audit inspect $C/dfinity/final" KEY,
        "icrc3-audit diff $C/upgrades/old $C/upgrades/overdraft --strict --profile dfinity" KEY,
        "icrc3-audit verify $C/motoko/miscertified" KEY,
        INCIDENT,
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        cr_expect_neq(shell("%s --format csv --output report.csv", commands[i]).code, 2, "%zu", i);
}

Test(terminal, an_error_is_json_too_if_that_was_asked_for) {
    const char *const cases[][2] = {
        {"icrc3-audit verify missing --format json", "input"},
        {"icrc3-audit verify missing --output report.json --format=json", "input"},
        {"icrc3-audit verify missing --settings settings.json", "input"},
        {"icrc3-audit verify --typo --format json", "usage"},
        {"icrc3-audit typo --format json", "usage"},
        {"icrc3-export --format json", "usage"},
        {"icrc3-export typo --out export --url http://127.0.0.1:1 --format json", "input"},
        {"icrc3-probe --format json", "usage"},
    };
    shell("echo '{\"format\":3,\"options\":{\"format\":\"json\"}}' >settings.json");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = shell("%s", cases[i][0]);
        EXPECT_EXIT(run, 2);
        EXPECT_TEXT(text_at(run.json, "error.kind"), cases[i][1]);
        EXPECT_PART(run.err, text_at(run.json, "error.message"));
    }
    EXPECT_TEXT(shell("icrc3-audit verify missing").out, "");
    EXPECT_TEXT(shell("echo kept >j; icrc3-audit verify missing --format json >>j; cat j").out,
                "kept\n");
}

Test(terminal, a_found_payment_has_the_hash_that_find_takes) {
    const char *const ledgers[] = {"dfinity", "icp"};
    for (size_t i = 0; i < COUNT_OF(ledgers); i++) {
        const char *archive = TEXT("$C/%s/final" KEY, ledgers[i]);
        shell("cp $C/%s/journal.jsonl all", ledgers[i]);
        Run whole = shell("icrc3-audit reconcile %s --journal all --format json | tee all.json | "
                          "jq '[.intents[] | select(.status == \"found\")] | .[0] + "
                          "{missing: map(select(.tx_hash | not)) | length}'",
                          archive);
        const char *hash = text_at(whole.json, "tx_hash");
        EXPECT_TEXT(text_at(whole.json, "missing"), "0");
        EXPECT_TEXT(
            text_at(shell("icrc3-audit find %s --tx-hash %s --format json", archive, hash).json,
                    "transactions.0.block"),
            text_at(whole.json, "block"));
        EXPECT_TEXT(
            shell("jq '[.intents[] | select(.status != \"found\").tx_hash // empty]' all.json").out,
            "[]\n");
        shell("grep -F '\"%s\"' all | head -1 >one", text_at(whole.json, "id"));
        const char *const formats[] = {"text", "json", "html", "csv", "junit"};
        for (size_t j = 0; j < COUNT_OF(formats); j++)
            EXPECT_PART(
                shell("icrc3-audit reconcile %s --journal one --format %s", archive, formats[j])
                    .out,
                hash);
        EXPECT_PART(shell("icrc3-audit reconcile %s --journal one --format xlsx --output r.xlsx; "
                          "unzip -p r.xlsx 'xl/*'",
                          archive)
                        .out,
                    hash);
    }
}

Test(terminal, people_see_the_action_in_plain_words) {
    const char *text = shell(INCIDENT).out;
    const char *const jargon[] = {"unreadable", "ambiguous", "not_yet",
                                  ": ask",      "resend",    "intent "};
    shell(INCIDENT " --all | grep -ve --intent >whole; " INCIDENT " | grep -ve --intent >brief");
    for (size_t i = 0; i < COUNT_OF(jargon); i++)
        EXPECT_TEXT(
            shell("cat brief whole | sed 's/Status: [a-z_]*//' | grep -F '%s'", jargon[i]).out, "");
    EXPECT_PART(text, "Paid twice by one call, blocks 125, 126");
    EXPECT_PART(shell("cat whole").out, "Status: unreadable");
    EXPECT_PART(shell("cat whole").out, "It stands, since no call that was sent to undo it");
}
