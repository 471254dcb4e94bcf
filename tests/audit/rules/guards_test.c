/* Each guard on `resend`, `done` and `unsent`, through the real program, beside a twin that differs
 * in that one thing and gets `resend`. */
#include "tests/support/scenario.h"

#define HELD "absent ask 8"
#define DFINITY "--profile dfinity "
#define WITH_LOG DFINITY "--settlements log"
#define ADVICE(intent, words) .shows = {{"intents." #intent ".advice", words}}
#define PLAY(...) play((Scenario){__VA_ARGS__})

#define PAYS(id, key, amount, stamp, more)                                                         \
    "{'id':'" id "','key':'" key "'," CALL ",'arg':{'to':'$B','amount':" amount                    \
    ",'created_at_time':" stamp more "}}\n"
#define PART(id, key, amount, stamp)                                                               \
    "{'id':'" id "','key':'" key "','ledger':'$L','caller':'$B','method':'icrc1_transfer',"        \
    "'recovers':'a','arg':{'to':'$A','amount':" amount ",'created_at_time':" stamp "}}\n"
#define CAME_BACK(amount, time)                                                                    \
    "ts:" time ",tx:{op:'xfer',from:[B],to:[A],amt:" amount ",ts:" time "}"
/* Another payment of A's, whose entry says that it was paid. */
#define WITNESS(amount, answer)                                                                    \
    "{'id':'w'," CALL ",'arg':{'to':'$D','amount':" amount                                         \
    ",'created_at_time':$T},'sends':[{'outcome':'Ok'," answer "}]}\n"
#define WITNESS_BLOCK "ts:$T,tx:{op:'xfer',from:[A],to:[D],amt:9,ts:$T}"

/* The standard call, as a table. */
#define COLUMNS "id,ledger,caller,method,to,amount,created_at_time,"
#define ROW(id, stamp) "\n" id ",$L,$A,icrc1_transfer,$B,500," stamp ","
#define TABLE(columns, cells) COLUMNS columns ROW("a", "$T") cells

/* It is checked against no archive, so that only the rules stand in its way. */
static void record_failure(const char *journal) {
    write_journal("j", journal);
    Run run = shell("icrc3-audit settle --journal j --settlements log --intent a --outcome failed "
                    "--reason 'asked the payee'");
    cr_assert_eq(run.code, 0, "%s", run.err);
}

Test(condition_1, every_attempt_is_absent_and_this_is_the_latest) {
    PLAY(.journal = KEYED("a", "$T") KEYED("b", "$T+30h"), .verdicts = "absent wait 8; " OPEN);
    PLAY(.journal = KEYED("a", "$T") KEYED("b", "$T+1h"), .verdicts = "absent wait 8; " ABSENT);
}

Test(condition_1, an_attempt_that_executed_and_may_have_been_undone) {
    PLAY(.blocks = {ORIGINAL, CAME_BACK("500", "$T+1h")},
         .journal = KEYED("a", "$T") REFUND("r", "$T+1h") KEYED("b", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " HELD, ADVICE(2, "may have been undone"));
    PLAY(.blocks = {ORIGINAL},
         .journal = KEYED("a", "$T") REFUND("r", "$T+30h") KEYED("b", "$T+2h"),
         .verdicts = FOUND "; " OPEN "; " HELD, ADVICE(2, "may have been undone"));
    PLAY(.blocks = {ORIGINAL, CAME_BACK("500", "$T+1h")},
         .journal = KEYED("a", "$T") REFUND("r", "$T+1h") PAYS("b", "anew", "500", "$T+2h", ""),
         .verdicts = FOUND "; " FOUND "; " ABSENT);
}

Test(condition_1, a_failure_on_record_while_a_block_looks_like_the_call) {
    record_failure(INTENT);
    PLAY(.blocks = {BLOCK(TX ",memo:#01")}, .options = WITH_LOG, .verdicts = SUSPECT,
         .shows = {{"intents.0.unit", "ambiguous"}});
    PLAY(.options = WITH_LOG, .verdicts = ABSENT);
}

/* The log starts after the call, so that only a person's word can close it. */
#define LATE_GENESIS "ts:$T+1h,tx:{op:'mint',to:[F],amt:1,ts:$T+50m}"

Test(condition_1, a_failure_on_record_while_the_call_lies_above_the_tip) {
    record_failure(INTENT);
    PLAY(.fresh = true, .blocks = {LATE_GENESIS, "ts:$T+2h,tx:{" TX "}"}, .above_tip = 1,
         .options = WITH_LOG, .verdicts = "unreadable ask 4");
    PLAY(.fresh = true, .blocks = {LATE_GENESIS}, .options = WITH_LOG,
         .verdicts = "unreadable resend 4");
}

Test(condition_2, no_block_resembles_it) {
    PLAY(.blocks = {"ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500}"}, .verdicts = HELD,
         ADVICE(0, "block 3 may be this payment"));
    PLAY(.blocks = {"ts:$T+1h,tx:{op:'xfer',from:[A],to:[C],amt:500}"}, .verdicts = ABSENT);
}

/* The third has the memo too, with another amount, so that rule c does not apply. */
#define ONE_MEMO                                                                                   \
    PAYS("a", "k", "500", "$T", ",'memo':'01'")                                                    \
    PAYS("b", "l", "500", "$T+1h", ",'memo':'01'") PAYS("c", "m", "77", "$T+2h", ",'memo':'01'")
#define PAID_UNDER_IT "ts:$T+1h,tx:{op:'xfer',from:[A],to:[B],amt:500,memo:#01,ts:$T+1h}"

Test(condition_2, two_keyed_intents_that_share_a_unique_memo) {
    PLAY(.blocks = {PAID_UNDER_IT}, .journal = ONE_MEMO, .options = DFINITY "--unique-memos",
         .verdicts = HELD "; " FOUND "; " ABSENT, ADVICE(0, "b may be another attempt"));
    PLAY(.blocks = {PAID_UNDER_IT}, .journal = ONE_MEMO, .verdicts = ABSENT "; " FOUND "; " ABSENT);
}

Test(condition_3, its_key_is_in_no_conflict) {
    PLAY(.blocks = {"fee:10," WITNESS_BLOCK},
         .journal = KEYED("a", "$T+1h") PAYS("b", "k", "531", "$T+2h", ""),
         .verdicts = HELD "; " HELD, ADVICE(1, "a has the same key"));
    PLAY(.blocks = {"fee:10," WITNESS_BLOCK},
         .journal = KEYED("a", "$T+1h") PAYS("b", "k", "530", "$T+2h", ""),
         .verdicts = "absent wait 8; " ABSENT);
}

Test(condition_3, another_refund_is_open) {
    PLAY(.blocks = {ORIGINAL},
         .journal = INTENT PART("r", "1", "200", "$T+1h") PART("s", "2", "300", "$T+30h"),
         .verdicts = FOUND "; absent wait 8; " OPEN, ADVICE(1, "undoes the same call"));
    PLAY(.blocks = {ORIGINAL},
         .journal = INTENT PART("r", "1", "200", "$T+1h") PART("s", "2", "300", "$T+2h"),
         .verdicts = FOUND "; " ABSENT "; " ABSENT);
}

Test(condition_3, a_further_refund_would_exceed_the_payment) {
    PLAY(.blocks = {ORIGINAL, CAME_BACK("300", "$T+1h")},
         .journal = INTENT PART("r", "1", "300", "$T+1h") PART("s", "2", "201", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " HELD, ADVICE(2, "more would come back"));
    PLAY(.blocks = {ORIGINAL, CAME_BACK("300", "$T+1h")},
         .journal = INTENT PART("r", "1", "300", "$T+1h") PART("s", "2", "200", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " ABSENT);
}

Test(condition_3, the_only_refund_would_exceed_the_payment) {
    PLAY(.blocks = {ORIGINAL}, .journal = INTENT PART("r", "1", "501", "$T+1h"),
         .verdicts = FOUND "; " HELD, ADVICE(1, "more than a paid"));
    PLAY(.blocks = {ORIGINAL}, .journal = INTENT PART("r", "1", "500", "$T+1h"),
         .verdicts = FOUND "; " ABSENT);
}

Test(condition_4, its_word_is_understood) {
    PLAY(.journal = TABLE("outcome", "failed"), .verdicts = HELD, ADVICE(0, "--means"));
    PLAY(.journal = TABLE("outcome", "failed"), .options = DFINITY "--means failed=unknown",
         .verdicts = ABSENT);
}

Test(condition_4, no_ignored_column_may_be_its_outcome) {
    PLAY(.journal = TABLE("state", "timeout"), .verdicts = HELD, ADVICE(0, "has no outcome"));
    PLAY(.journal = TABLE("state", "timeout"), .options = DFINITY "--column outcome=state",
         .verdicts = ABSENT);
}

Test(condition_4, it_has_attempts) {
    PLAY(.journal = TABLE("outcome,attempts", "timeout,0"), .verdicts = HELD,
         ADVICE(0, "0 attempts"));
    PLAY(.journal = TABLE("outcome,attempts", "timeout,1"), .verdicts = ABSENT);
}

Test(condition_5, no_entry_disagrees_with_its_block) {
    PLAY(.blocks = {WITNESS_BLOCK}, .journal = INTENT WITNESS("8", "'block':3"),
         .verdicts = HELD "; " SUSPECT, ADVICE(0, "w says that it was paid"));
    PLAY(.blocks = {WITNESS_BLOCK}, .journal = INTENT WITNESS("9", "'block':3"),
         .verdicts = ABSENT "; " FOUND);
}

Test(condition_5, no_answer_contradicts_the_history) {
    record_failure(INTENT);
    PLAY(.journal = SENDS("{'outcome':'Ok','block':9,'answered_at':$T}"), .options = WITH_LOG,
         .verdicts = "unreadable ask 5");
    PLAY(.journal = SENDS("{'answered_at':$T}"), .options = WITH_LOG, .verdicts = ABSENT);
}

Test(condition_5, nor_does_its_floor) {
    record_failure(INTENT);
    PLAY(.journal = WITH("'floor':4"), .options = WITH_LOG, .verdicts = "unreadable ask 5",
         ADVICE(0, "the journal disagrees with the proven history"));
    PLAY(.journal = WITH("'floor':3"), .options = WITH_LOG, .verdicts = ABSENT);
}

#define WITHOUT_LEDGER(note)                                                                       \
    "id,caller,method,to,amount,created_at_time,note\na,$A,icrc1_transfer,$B,500,$T," note
#define BY_OPTION DFINITY "--ledger $L"

Test(condition_6, no_ignored_column_names_another_ledger) {
    PLAY(.blocks = {WITNESS_BLOCK}, .journal = WITHOUT_LEDGER("$M"), .options = BY_OPTION,
         .verdicts = HELD, ADVICE(0, "may be its ledger"));
    PLAY(.blocks = {WITNESS_BLOCK}, .journal = WITHOUT_LEDGER("$L"), .options = BY_OPTION,
         .verdicts = ABSENT);
}

Test(condition_6, a_ledger_that_only_an_option_names_knows_the_payer) {
    PLAY(.journal = WITHOUT_LEDGER(""), .options = BY_OPTION, .verdicts = HELD,
         ADVICE(0, "its payer is in no block"));
    PLAY(.blocks = {WITNESS_BLOCK}, .journal = WITHOUT_LEDGER(""), .options = BY_OPTION,
         .verdicts = ABSENT);
}

Test(condition_7, the_archive_is_verified) {
    const char *refused = SENDS("{'outcome':'BadFee'}");
    const char *unstamped = WITH_ARG("a", "'to':'$B','amount':500");
    record_failure(unstamped);
    PLAY(.journal = unstamped, .options = WITH_LOG, .tip.root_secret = STRANGER_SECRET,
         .verdicts = "unreadable ask 4", ADVICE(0, "not verified"));
    PLAY(.journal = unstamped, .options = WITH_LOG, .verdicts = "unreadable resend 10");
    PLAY(.journal = refused, .tip.root_secret = STRANGER_SECRET, .verdicts = "unreadable ask 4");
    PLAY(.journal = refused, .verdicts = "absent resend 6");
}

Test(condition_7, the_archive_is_certified) {
    PLAY(.blocks = {"ts:$T+2d,tx:{op:'mint',to:[F],amt:1}"}, .verdicts = ABSENT);
    shell("rm a/tip.cbor");
    Run run = audit("reconcile a --journal j --uncertified --ledger $L " DFINITY);
    EXPECT_TEXT(verdicts(run), HELD);
    EXPECT_PART(text_at(run.json, "intents.0.advice"), "uncertified");
}

Test(condition_7, the_archive_reaches_over_the_span) {
    PLAY(.from = 1, .verdicts = HELD, ADVICE(0, "the archive starts at"));
    PLAY(.from = 1, .options = DFINITY "--lookback 23h", .verdicts = ABSENT);
}

Test(condition_7, the_archive_is_not_out_of_date) {
    PLAY(.journal = INTENT WITNESS("9", "'block':3,'answered_at':$T+2d+1h+1n"),
         .verdicts = HELD "; not_yet wait 5", ADVICE(0, "export again"));
    PLAY(.journal = INTENT WITNESS("9", "'block':3,'answered_at':$T+2d+1h"),
         .verdicts = ABSENT "; not_yet wait 5");
}

Test(condition_8, the_log_exists_and_passes_its_check) {
    PLAY(.options = WITH_LOG, .verdicts = HELD, ADVICE(0, "does not exist"));
    PLAY(.options = WITH_LOG " --record", .verdicts = ABSENT);
    PLAY(.options = WITH_LOG, .verdicts = ABSENT);
    shell("sed -i s/failed/succeeded/ log");
    PLAY(.options = WITH_LOG, .verdicts = HELD, ADVICE(0, "fails its check"));
}

Test(done, does_not_pass_to_a_further_part_of_a_refund) {
    PLAY(.blocks = {ORIGINAL, CAME_BACK("250", "$T+1h")},
         .journal = INTENT PART("r", "1", "250", "$T+1h") PART("s", "1", "250", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " HELD, ADVICE(2, "only a part"));
    PLAY(.blocks = {ORIGINAL, CAME_BACK("250", "$T+1h")},
         .journal = INTENT PART("r", "1", "250", "$T+1h") PART("s", "2", "250", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " ABSENT);
}

Test(done, does_not_pass_to_the_refund_of_a_further_execution) {
    PLAY(.blocks = {ORIGINAL, ORIGINAL, ORIGINAL, CAME_BACK("500", "$T+1h")},
         .journal = INTENT PART("r", "1", "500", "$T+1h") PART("s", "1", "500", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " HELD, ADVICE(2, "only a part"));
    PLAY(.blocks = {ORIGINAL, ORIGINAL, ORIGINAL, CAME_BACK("500", "$T+1h")},
         .journal = INTENT PART("r", "1", "500", "$T+1h") PART("s", "2", "500", "$T+2h"),
         .verdicts = FOUND "; " FOUND "; " ABSENT);
}

Test(done, does_not_pass_once_every_execution_came_back) {
    const char *journal = KEYED("a", "$T") PART("r", "1", "500", "$T+1h")
        PART("s", "2", "500", "$T+2h") KEYED("b", "$T+3h");
    PLAY(.blocks = {ORIGINAL, ORIGINAL, CAME_BACK("500", "$T+1h"), CAME_BACK("500", "$T+2h")},
         .journal = journal, .verdicts = FOUND "; " FOUND "; " FOUND "; " HELD,
         ADVICE(3, "may have been undone"));
    PLAY(.blocks = {ORIGINAL, ORIGINAL, CAME_BACK("500", "$T+1h")}, .journal = journal,
         .verdicts = FOUND "; " FOUND "; " HELD "; absent done 8");
}

#define ANSWERED ATTEMPT("a", "$T", "'key':'k','sends':[{'outcome':'Ok','block':3}]")

Test(done, does_not_pass_under_a_key_that_is_used_again) {
    PLAY(.blocks = {ORIGINAL}, .journal = ANSWERED KEYED("b", "$T+1h"), .verdicts = FOUND "; " HELD,
         ADVICE(1, "its key was used again"));
    PLAY(.blocks = {ORIGINAL}, .journal = ANSWERED PAYS("b", "anew", "500", "$T+1h", ""),
         .verdicts = FOUND "; " ABSENT);
}

Test(done, does_not_pass_to_another_amount) {
    PLAY(.blocks = {ORIGINAL}, .journal = KEYED("a", "$T") PAYS("b", "k", "900", "$T+1h", ""),
         .verdicts = FOUND "; " HELD, ADVICE(1, "a has the same key"));
    PLAY(.blocks = {ORIGINAL}, .journal = KEYED("a", "$T") PAYS("b", "anew", "900", "$T+1h", ""),
         .verdicts = FOUND "; " ABSENT);
}

#define SHARING KEYED("a", "$T") PAYS("b", "other", "500", "$T", "")

Test(done, takes_a_block_that_is_no_other_payments) {
    PLAY(.blocks = {ORIGINAL}, .journal = SHARING KEYED("c", "$T+1h"),
         .verdicts = "found ask 2; found ask 2; " HELD, ADVICE(2, "another payment's too"));
    record_failure(SHARING);
    PLAY(.blocks = {ORIGINAL}, .journal = SHARING KEYED("c", "$T+1h"), .options = WITH_LOG,
         .verdicts = "found wait 2; " FOUND "; " ABSENT);
}

#define QUEUED DFINITY "--means queued=unsent"

Test(unsent, is_never_sent_again) {
    PLAY(.journal = TABLE("outcome", "queued"), .options = QUEUED, .verdicts = "absent unsent 6");
    PLAY(.journal = TABLE("outcome", "timeout"), .options = QUEUED, .verdicts = ABSENT);
}

Test(unsent, takes_that_no_block_may_be_it) {
    PLAY(.blocks = {ORIGINAL}, .journal = TABLE("outcome", "queued"), .options = QUEUED,
         .verdicts = SUSPECT, .findings = "journal_contradiction a 3");
}

#define THEN_QUEUED(first, key)                                                                    \
    TABLE("key,outcome,block", "k," first) ROW("b", "$T+1h") key ",queued,"

/* No later export would change that, so to wait would be to wait for ever. */
Test(unsent, leaves_an_earlier_attempt_to_a_person) {
    PLAY(.journal = THEN_QUEUED("timeout,", "k"), .options = QUEUED,
         .verdicts = "absent ask 8; absent unsent 6");
}

Test(unsent, is_done_if_an_attempt_executed_unless_that_spent_the_key) {
    PLAY(.blocks = {ORIGINAL}, .journal = THEN_QUEUED("timeout,", "k"), .options = QUEUED,
         .verdicts = FOUND "; absent done 6");
    PLAY(.blocks = {ORIGINAL}, .journal = THEN_QUEUED("Ok,3", "k"), .options = QUEUED,
         .verdicts = FOUND "; absent ask 6", ADVICE(1, "its key was used again"));
    PLAY(.blocks = {ORIGINAL}, .journal = THEN_QUEUED("Ok,3", "anew"), .options = QUEUED,
         .verdicts = FOUND "; absent unsent 6");
}
