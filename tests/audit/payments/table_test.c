/* A business's own table: its words, its slips, and the questions that come of them. */
#include "tests/support/scenario.h"

#define OPTIONS                                                                                    \
    "--profile dfinity --send-lifetime 10m --set ledger=$L --set caller=$A "                       \
    "--set method=icrc1_transfer "
#define HEADER "id,to,amount,sent_at,outcome,block"
#define PAID(time, payee, amount)                                                                  \
    "ts:" time ",tx:{op:'xfer',from:[A],to:[" payee "],amt:" amount "}"
/* It shows that the ledger logs stamps, and that A has an account there. */
#define KNOWN "ts:$T-1h,tx:{op:'xfer',from:[A],to:[F],amt:1,ts:$T-1h}"
#define DROPPED "absent resend 9"
#define HELD "absent ask 9"

static Run settle(const char *table, const char *more) {
    write_file("d.csv", bytes_of_text(table));
    return audit(TEXT("settle --archive a --journal j --settlements log --reason known "
                      "--decisions d.csv " OPTIONS "%s",
                      more));
}

static Run reconcile(const char *more) {
    return audit(TEXT("reconcile a --journal j " OPTIONS "%s", more));
}

SCENARIO(table, a_word_must_be_understood, .blocks = {KNOWN},
         .journal = HEADER "\na,$B,500,$T,failed,\nb,$C,600,$T,Gateway Timeout,\n",
         .options = OPTIONS, .verdicts = HELD "; " DROPPED,
         .shows = {{"questions.0.option", "--means failed=KIND"}, {"intents.0.said", "failed"}})

SCENARIO(table, the_first_meaning_that_fits_wins, .blocks = {KNOWN},
         .journal = HEADER "\na,$B,500,$T,Cancelled by user,\nb,$C,600,$T,failed,0\n",
         .options = OPTIONS "--means 'cancel*=unsent' --means '*=unknown'",
         .verdicts = "absent unsent 6; " DROPPED)

SCENARIO(table, a_timeout_that_was_seen_to_is_not_built_in, .blocks = {KNOWN},
         .journal = HEADER "\na,$B,500,$T,timeout - refunded,\n", .options = OPTIONS,
         .verdicts = HELD)

SCENARIO(table, a_status_beside_the_outcome_can_call_it_off, .blocks = {KNOWN},
         .journal = HEADER ",status\na,$B,500,$T,timeout,,cancelled\nb,$C,600,$T,timeout,,open\n",
         .options = OPTIONS, .verdicts = HELD "; " DROPPED)

SCENARIO(table, an_ignored_column_names_another_token, .blocks = {KNOWN},
         .journal = HEADER ",asset\na,$B,500,$T,timeout,,ckBTC (chain-key)\n"
                           "b,$C,600,$T,timeout,,TKA\n",
         .options = OPTIONS, .verdicts = HELD "; " HELD,
         .shows = {{"intents.0.advice", "ckBTC (chain-key)"}})

SCENARIO(table, an_id_that_is_used_again_after_it_paid,
         .blocks = {KNOWN, PAID("$T+3s", "B", "500")},
         .journal = HEADER "\na,$B,500,$T,Ok,4\na,$B,500,$T+25h,timeout,\n", .options = OPTIONS,
         .verdicts = "unreadable ask 1", .shows = {{"intents.0.reason", "an id of its own"}})

SCENARIO(table, a_payment_by_hand_forgets_the_service_fee,
         .blocks = {KNOWN, PAID("$T+1h", "B", "500")},
         .journal = HEADER ",service_fee\na,$B,500,$T,timeout,,100\nb,$C,500,$T,timeout,,100\n",
         .options = OPTIONS, .verdicts = HELD "; " DROPPED,
         .shows = {{"intents.0.way_out.blocks", "[\"4\"]"}, {"payments.0.resend.amount", "400"}})

SCENARIO(table, a_queued_retry_of_what_may_have_been_paid_by_hand,
         .blocks = {KNOWN, PAID("$T-1h", "B", "500")},
         .journal = HEADER ",key\na,$B,500,$T,timeout,,k\nb,$B,500,$T+1h,queued,,k\n",
         .options = OPTIONS "--means queued=unsent", .verdicts = HELD "; absent ask 6")

#define LESS_A_FEE KNOWN, PAID("$T+3s", "B", "450"), PAID("$T+4s", "C", "550")
#define GROSS HEADER "\na,$B,500,$T,Ok,4\nb,$C,600,$T,Ok,5\nc,$D,700,$T,timeout,\n"

Test(table, the_option_that_is_offered_mends_the_journal) {
    play((Scenario){.blocks = {LESS_A_FEE},
                    .journal = GROSS,
                    .options = OPTIONS,
                    .verdicts = "unreadable ask 5; unreadable ask 5; " HELD,
                    .shows = {{"questions.0.option", "--set service_fee=50"}}});
    EXPECT_TEXT(verdicts(reconcile("--set service_fee=50")), FOUND "; " FOUND "; " DROPPED);
}

Test(table, no_option_is_offered_that_most_rows_refute) {
    Run run =
        play((Scenario){.blocks = {KNOWN, PAID("$T+3s", "B", "500"), PAID("$T+4s", "C", "600"),
                                   PAID("$T+1h", "D", "700")},
                        .journal = HEADER "\na,$B,500,$T,Ok,4\nb,$C,600,$T,Ok,5\nc,$D,700,$T,Ok,6\n"
                                          "d,$E,800,$T,timeout,\n",
                        .options = OPTIONS "--time-zone UTC",
                        .verdicts = FOUND "; " FOUND "; " FOUND "; " HELD});
    EXPECT_TEXT(text_at(run.json, "questions.0.kind"), "journal");
}

Test(table, a_zone_may_be_half_an_hour_off) {
    play((Scenario){.blocks = {KNOWN, PAID("$T-330m", "B", "500")},
                    .journal = HEADER "\na,$B,500,$T,Ok,4\n",
                    .options = OPTIONS "--time-zone UTC",
                    .verdicts = "unreadable ask 5",
                    .shows = {{"questions.0.option", "--time-zone +05:30"}}});
}

/* Were the times local ones, a block of that morning would be the call itself. */
Test(table, no_look_back_is_offered_while_the_zone_may_be_wrong) {
    Scenario scenario = {.blocks = {PAID("$T-9h", "B", "500"), KNOWN},
                         .journal = HEADER "\na,$B,500,$T,timeout,\n",
                         .options = OPTIONS,
                         .verdicts = HELD};
    EXPECT_TEXT(text_at(play(scenario).json, "questions.0.kind"), "blocks");
    scenario.journal = HEADER "\na,$B,500,$T+18h,timeout,\n";
    EXPECT_TEXT(text_at(play(scenario).json, "questions.0.option"), "--lookback 1h");
}

Test(table, a_paid_row_gives_way_to_a_decision) {
    play((Scenario){.blocks = {KNOWN, PAID("$T+3s", "B", "500"), PAID("$T+68s", "B", "500")},
                    .journal = HEADER ",key\na,$B,500,$T,timeout,,a\nb,$B,500,$T+65s,Ok,,b\n",
                    .options = OPTIONS,
                    .verdicts = SUSPECT "; " FOUND,
                    .shows = {{"intents.0.way_out.blocks", "[\"4\",\"5\"]"}}});
    EXPECT_EXIT(settle("intent,outcome,block\na,succeeded,4\n", ""), 0);
    Run run = reconcile("--settlements log");
    EXPECT_EXIT(run, 0);
    EXPECT_TEXT(text_at(run.json, "intents.0.action"), "done");
    EXPECT_TEXT(text_at(run.json, "intents.1.block"), "5");
}

Test(table, a_row_rules_out_only_the_blocks_that_it_lists) {
    play((Scenario){.blocks = {KNOWN, PAID("$T+1h", "B", "500"), PAID("$T+20h", "B", "500")},
                    .journal = HEADER "\na,$B,500,$T,timeout,\n",
                    .options = OPTIONS,
                    .verdicts = SUSPECT});
    EXPECT_EXIT(settle("intent,outcome,block,blocks\na,not_original,,4\n", ""), 0);
    EXPECT_TEXT(text_at(reconcile("--settlements log").json, "intents.0.way_out.blocks"),
                "[\"5\"]");
    EXPECT_PART(settle("intent,outcome,block,blocks\na,not_original,,4\n", "").err, "anew");
    EXPECT_EXIT(settle("intent,outcome,block,blocks\na,not_original,,5\n", ""), 0);
    EXPECT_TEXT(verdicts(reconcile("--settlements log")), DROPPED);
}

Test(table, to_name_one_block_answers_for_the_row) {
    const Scenario scenario = {
        .blocks = {KNOWN, PAID("$T+3s", "B", "500"), PAID("$T+3h", "B", "500")},
        .journal = HEADER ",key\na,$B,500,$T,timeout,,k\nb,$B,500,$T+4h,timeout,,k\n",
        .options = OPTIONS,
        .verdicts = SUSPECT "; " HELD};
    play(scenario);
    EXPECT_EXIT(settle("intent,outcome,block,blocks\na,succeeded,4,4 5\n", ""), 0);
    EXPECT_EXIT(reconcile("--settlements log"), 0);
    shell("rm log");
    EXPECT_EXIT(settle("intent,outcome,block,blocks\na,succeeded,4 5,4 5\n", ""), 0);
    EXPECT_EXIT(reconcile("--settlements log"), 1);
}

Test(table, a_second_execution_stays_in_the_headline) {
    play((Scenario){.blocks = {KNOWN, PAID("$T+3s", "B", "500"), PAID("$T+1h", "B", "500")},
                    .journal = HEADER ",key\na,$B,500,$T,timeout,,k\nb,$B,500,$T+1h,timeout,,k\n",
                    .options = OPTIONS,
                    .verdicts = SUSPECT "; " SUSPECT});
    EXPECT_EXIT(settle("intent,outcome,block\na,succeeded,4\n", ""), 0);
    const char *again = expand(
        "icrc3-audit reconcile a --journal j --root-key root.der --settlements log " OPTIONS);
    EXPECT_PART(shell("%s", again).out, "1 done; 1 perhaps done twice");
    EXPECT_PART(shell("%s --format decisions", again).out, "\nb,,,,5,");
}

Test(table, a_journal_without_a_call_is_refused) {
    const char *const journals[] = {"", "\n", "[]", HEADER "\n"};
    play((Scenario){.verdicts = ABSENT});
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        write_file("j", bytes_of_text(journals[i]));
        Run run = reconcile("");
        EXPECT_EXIT(run, 2);
        EXPECT_PART(run.err, "j: it holds no call");
    }
}

#define ON_DEX                                                                                     \
    " --journal $C/earned/dex-failures.csv --root-key $C/test-root-key.der --profile dfinity "     \
    "--column ledger=token --column outcome=error --column sent_at=started --column key=id "       \
    "--column answered_at=finished --set caller=3rrwy-z7777-77774-qabgq-cai --set attempts=1 "     \
    "--means 'IC0503*=unknown' --means '*=refused' --send-lifetime 10m --settlements log"

Test(table, one_truthful_round_ends_the_questions_of_a_dex) {
    const Node *truth = node_at(read_json(CORPORA "/earned/dex-truth.json"), "executed_in");
    Run asked = shell("touch log; icrc3-audit reconcile $C/earned/dex --format decisions" ON_DEX
                      " | sed 1d | cut -d, -f1");
    Buffer answers = {0};
    buffer_printf(&answers, "intent,outcome,block\n");
    for (const char *row = asked.out; *row; row = strchr(row, '\n') + 1) {
        const char *id = TEXT("%.*s", (int)strcspn(row, "\n"), row);
        bool is_paid = node_is(node_field(truth, id), NODE_TEXT);
        buffer_printf(&answers, "%s,%s,%s\n", id, is_paid ? "succeeded" : "not_original",
                      is_paid ? text_at(truth, id) : "");
    }
    write_file("d.csv", keep(&answers));
    Run settled =
        shell("icrc3-audit settle --archive $C/earned/dex --decisions d.csv --reason known" ON_DEX);
    EXPECT_EXIT(settled, 0);
    Run run = shell("icrc3-audit reconcile $C/earned/dex --format json" ON_DEX);
    cr_expect_eq(node_at(run.json, "intents")->count, truth->count);
    FOR_CHILDREN (intent, node_at(run.json, "intents"))
        EXPECT_TEXT(text_at(intent, "action"),
                    node_is(node_field(truth, text_at(intent, "id")), NODE_TEXT) ? "done"
                                                                                 : "resend");
}
