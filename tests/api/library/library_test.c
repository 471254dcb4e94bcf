/* The public header, used as another program would use it. */
#include <icrc3_audit.h>

#include <criterion/criterion.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAMP UINT64_C(1790000000000000000)
#define DATA(encoding, literal)                                                                    \
    { encoding, literal, sizeof(literal) - 1 }

/* The anonymous principal (04) pays the principal abcd01. */
static const char argument[] =
    "{\"to\": \"em77e-bvlzu-aq\", \"amount\": 500, \"created_at_time\": 1790000000000000000}";
#define TRANSFER(more)                                                                             \
    "{\"Map\": [[\"ts\", {\"Nat\": \"1790000000000000003\"}], [\"tx\", {\"Map\": [[\"op\", "       \
    "{\"Text\": \"xfer\"}],"                                                                       \
    "[\"from\", {\"Array\": [{\"Blob\": \"04\"}]}], [\"to\", {\"Array\": [{\"Blob\": "             \
    "\"abcd01\"}]}],"                                                                              \
    "[\"amt\", {\"Nat\": 500}], [\"ts\", {\"Nat\": \"1790000000000000000\"}]" more "]}]]}"
/* {"ts": 1790100000000000000, "btype": "124pause"}: more than a day after the stamp. */
#define LATER_BLOCK                                                                                \
    "\xa2\x62ts\x1b\x18\xd7\xb6\x77\x34\x6d\x40\x00\x65"                                           \
    "btype\x68"                                                                                    \
    "124pause"

static icrc3_transaction *map(const char *minting_account) {
    icrc3_call call = {"icrc1_transfer", DATA(ICRC3_JSON, argument), "2vxsx-fae", minting_account,
                       NULL};
    icrc3_transaction *transaction = NULL;
    icrc3_error error;
    cr_assert(icrc3_map_call(&call, &transaction, &error), "%s", error.message);
    return transaction;
}

static icrc3_verdict judge(icrc3_history history) {
    icrc3_transaction *transaction = map(NULL);
    icrc3_verdict verdict;
    icrc3_error error;
    cr_expect(icrc3_judge(transaction, &history, &verdict, &error), "%s", error.message);
    icrc3_transaction_free(transaction);
    return verdict;
}

Test(library, maps_a_call) {
    icrc3_transaction *transfer = map(NULL);
    icrc3_transaction *burn = map("em77e-bvlzu-aq");
    cr_expect_str_eq(icrc3_transaction_field(transfer, "to"), "em77e-bvlzu-aq");
    cr_expect_str_eq(icrc3_transaction_field(transfer, "amt"), "500");
    cr_expect_str_eq(icrc3_transaction_field(burn, "btype"), "1burn");
    cr_expect_null(icrc3_transaction_field(burn, "to"));
    cr_expect_str_eq(icrc3_mapped_methods()[2], "icrc2_transfer_from");
    cr_expect_str_eq(icrc3_mapped_methods()[5], "send_pb");
    icrc3_transaction_free(transfer);
    icrc3_transaction_free(burn);
}

Test(library, maps_each_element_of_a_batch) {
    static const char list[] =
        "[{\"to\": \"aaaaa-aa\", \"amount\": 5}, {\"to\": \"aaaaa-aa\", \"amount\": 6}]";
    icrc3_call call = {"icrc4_transfer_batch", DATA(ICRC3_JSON, list), .caller = "2vxsx-fae"};
    icrc3_transaction *batch = NULL;
    icrc3_verdict verdict;
    cr_assert(icrc3_map_call(&call, &batch, NULL));
    cr_expect_str_eq(icrc3_transaction_field(icrc3_transaction_part(batch, 1), "amt"), "6");
    cr_expect_null(icrc3_transaction_part(batch, 2));
    cr_expect_not(icrc3_judge(batch, &(icrc3_history){0}, &verdict, NULL));
    icrc3_transaction_free(batch);
}

Test(library, refuses_another_method) {
    icrc3_call call = {
        .method = "withdraw", .argument = DATA(ICRC3_JSON, argument), .caller = "2vxsx-fae"};
    icrc3_transaction *transaction = NULL;
    icrc3_error error;
    cr_expect_not(icrc3_map_call(&call, &transaction, &error));
    cr_expect_null(transaction);
    cr_expect(strstr(error.message, "withdraw"));
}

Test(library, finds_the_original_even_beside_a_gap) {
    icrc3_block blocks[] = {{7, DATA(ICRC3_JSON, TRANSFER(""))}};
    icrc3_verdict verdict =
        judge((icrc3_history){.blocks = blocks, .block_count = 1, .log_length = 20});
    cr_expect(verdict.status == ICRC3_FOUND && verdict.block == 7);
    cr_expect_eq(
        judge((icrc3_history){.blocks = blocks, .block_count = 1, .log_length = 7, .floor = 7})
            .status,
        ICRC3_NOT_YET);
}

Test(library, closes_only_on_what_it_is_told) {
    icrc3_history history = {.log_length = 7, .floor = 7};
    cr_expect_eq(judge(history).status, ICRC3_NOT_YET);
    history.window = ICRC3_DEFAULT_WINDOW_NS;
    history.ledger_time = STAMP + ICRC3_DEFAULT_WINDOW_NS;
    cr_expect_eq(judge(history).open_until, history.ledger_time);
    history.ledger_time++;
    cr_expect_str_eq(judge(history).closed_by, "window_passed");
    history.floor = 6;
    cr_expect_eq(judge(history).status, ICRC3_UNREADABLE);
    history = (icrc3_history){.log_length = 7, .floor = 7, .not_in_flight = true};
    cr_expect_str_eq(judge(history).closed_by, "answered");
    history = (icrc3_history){.log_length = 7, .floor = 7, .stamp_expired = true};
    cr_expect_str_eq(judge(history).closed_by, "too_old");
}

Test(library, a_lookalike_holds_until_it_is_ruled_out) {
    icrc3_block blocks[] = {{7, DATA(ICRC3_JSON, TRANSFER(", [\"fee\", {\"Nat\": 1}]"))},
                            {8, DATA(ICRC3_CBOR, LATER_BLOCK)}};
    icrc3_history history = {.blocks = blocks,
                             .block_count = 2,
                             .log_length = 9,
                             .floor = 7,
                             .window = ICRC3_DEFAULT_WINDOW_NS};
    icrc3_verdict verdict = judge(history);
    cr_expect(verdict.status == ICRC3_UNREADABLE && verdict.has_lookalike && verdict.block == 7);
    history.not_original = &blocks[0].id;
    history.not_original_count = 1;
    verdict = judge(history);
    cr_expect(verdict.status == ICRC3_ABSENT && verdict.clock_is_tip_block, "%s", verdict.reason);
}

#define WITHOUT_STAMP                                                                              \
    "{\"Map\": [[\"ts\", {\"Nat\": \"1790000000000000003\"}], [\"tx\", {\"Map\": ["                \
    "[\"op\", {\"Text\": \"xfer\"}], [\"from\", {\"Array\": [{\"Blob\": \"04\"}]}],"               \
    "[\"to\", {\"Array\": [{\"Blob\": \"abcd01\"}]}], [\"amt\", {\"Nat\": 500}]]}]]}"

Test(library, a_profile_does_not_vouch_for_stamps_that_no_block_has) {
    icrc3_call call = {"icrc1_transfer", DATA(ICRC3_JSON, argument), "2vxsx-fae", NULL, "dfinity"};
    icrc3_block blocks[] = {{7, DATA(ICRC3_JSON, WITHOUT_STAMP)},
                            {8, DATA(ICRC3_CBOR, LATER_BLOCK)}};
    icrc3_history history = {.blocks = blocks, .block_count = 2, .log_length = 9, .floor = 7};
    icrc3_transaction *transaction = NULL;
    icrc3_verdict verdict;
    icrc3_error error;
    cr_assert(icrc3_map_call(&call, &transaction, &error), "%s", error.message);
    cr_assert(icrc3_judge(transaction, &history, &verdict, &error), "%s", error.message);
    cr_expect(verdict.status == ICRC3_UNREADABLE && verdict.block == 7, "%s", verdict.reason);
    icrc3_transaction_free(transaction);
}

Test(library, audits_a_recording) {
    const char *archive = CORPORA "/dfinity/final";
    icrc3_options options = {.archives = &archive,
                             .archive_count = 1,
                             .journal = CORPORA "/dfinity/journal.jsonl",
                             .root_key = CORPORA "/test-root-key.der",
                             .profile = "dfinity"};
    icrc3_report *report = NULL;
    icrc3_intent intent;
    cr_assert(icrc3_audit(&options, &report, NULL));
    cr_expect(icrc3_report_verified(report) && !icrc3_report_problem(report, 0));
    cr_expect(icrc3_report_intent(report, 0, &intent) && intent.action == ICRC3_DONE &&
              intent.verdict.block == 68);
    cr_expect(icrc3_report_intent(report, 1, &intent) && intent.action == ICRC3_RESEND);
    cr_expect_not(icrc3_report_intent(report, 71, &intent));
    icrc3_report_free(report);

    options.root_key = NULL;
    cr_assert(icrc3_audit(&options, &report, NULL));
    cr_expect(!icrc3_report_verified(report) &&
              strstr(icrc3_report_problem(report, 0), "signature"));
    icrc3_report_free(report);
    options.journal = "no such file";
    cr_expect(!icrc3_audit(&options, &report, NULL) && !report);
}

Test(library, a_history_of_no_known_length_closes_nothing) {
    icrc3_history history = {.window = ICRC3_DEFAULT_WINDOW_NS, .ledger_time = 2 * STAMP};
    cr_expect_eq(judge((icrc3_history){0}).status, ICRC3_NOT_YET);
    cr_expect_eq(judge(history).status, ICRC3_NOT_YET);
    cr_expect_eq(judge((icrc3_history){.not_in_flight = true}).status, ICRC3_NOT_YET);
}

Test(library, a_tampered_log_is_not_verified_even_without_a_journal) {
    static const char line[] = "{\"format\":1,\"hash\":\"00\"}\n";
    char log[] = "/tmp/icrc3-log-XXXXXX";
    int file = mkstemp(log);
    const char *archive = CORPORA "/dfinity/final";
    icrc3_options options = {.archives = &archive,
                             .archive_count = 1,
                             .root_key = CORPORA "/test-root-key.der",
                             .settlements = log};
    icrc3_report *report = NULL;
    cr_assert(write(file, line, sizeof line - 1) > 0 && close(file) == 0);
    cr_assert(icrc3_audit(&options, &report, NULL) && unlink(log) == 0);
    cr_expect(!icrc3_report_verified(report) && strstr(icrc3_report_problem(report, 0), "edited"));
    icrc3_report_free(report);
}

/* `words` are pairs of an option, or NULL for an operand, and its value. */
static icrc3_report *run(const char *command, const char *const *words, size_t count) {
    icrc3_request *request = NULL;
    icrc3_report *report = NULL;
    icrc3_error error;
    bool ok = icrc3_request_new(command, &request, &error) &&
              icrc3_request_set(request, "root-key", CORPORA "/test-root-key.der", &error);
    for (size_t i = 0; ok && i < count; i++)
        ok = icrc3_request_set(request, words[2 * i], words[2 * i + 1], &error);
    cr_assert(ok && icrc3_run(request, &report, &error), "%s", error.message);
    icrc3_request_free(request);
    return report;
}

static void expect_written(const icrc3_report *report, const char *format, const char *part) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    cr_assert(icrc3_report_write(report, format, stream, NULL) && fclose(stream) == 0);
    cr_expect(strstr(text, part), "no %s in %.300s", part, text);
    free(text);
}

Test(library, runs_any_command_into_any_format) {
    const char *const two[] = {NULL, CORPORA "/dfinity/final", NULL, CORPORA "/dfinity/early"};
    icrc3_report *diff = run("diff", two, 2);
    icrc3_report *balances = run("balances", two, 1);
    cr_expect_eq(icrc3_report_outcome(diff), ICRC3_ATTENTION);
    expect_written(diff, "json", "\"relation\": \"truncated\"");
    expect_written(diff, "junit", "<failure type=\"truncated\"");
    expect_written(balances, "csv", "account,balance,");
    expect_written(balances, "html", "<h1>The total supply is");
    expect_written(balances, NULL, "The total supply is");
    icrc3_report_free(diff);
    icrc3_report_free(balances);
}

Test(library, a_request_that_lost_an_option_does_not_run) {
    icrc3_request *request = NULL;
    icrc3_report *report = NULL;
    icrc3_error error;
    cr_expect(!icrc3_request_new("prove", &request, &error) && !request);
    cr_assert(icrc3_request_new("verify", &request, &error) &&
              icrc3_request_set(request, NULL, CORPORA "/dfinity/final", &error));
    cr_expect(!icrc3_request_set(request, "rootkey", "x", &error) &&
              strstr(error.message, "no option --rootkey"));
    cr_expect(!icrc3_run(request, &report, &error) && !report);
    icrc3_request_free(request);
}

typedef struct {
    char *bytes;
    size_t size;
} Written;

static void expect_decimal_mark(char mark) {
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    cr_expect_eq(half[1], mark);
}

/* Built here, since a machine may have no locale installed. */
static void set_german_locale(void) {
    char folder[] = "/tmp/icrc3-locale-XXXXXX";
    char command[128];
    cr_assert(mkdtemp(folder) && setenv("LOCPATH", folder, true) == 0);
    snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 %s/de_DE", folder);
    /* NOLINTNEXTLINE(cert-env33-c) */
    bool is_set = system(command) == 0 && setlocale(LC_ALL, "de_DE");
    snprintf(command, sizeof command, "rm -r %s", folder);
    /* NOLINTNEXTLINE(cert-env33-c) */
    cr_assert(system(command) == 0 && is_set, "it needs localedef, and the package locales");
}

/* Every format, and then the system's words for a failure to write. */
static Written write_balances(void) {
    const char *const formats[] = {"text", "json", "csv", "html", "xlsx"};
    icrc3_report *report = run("balances", (const char *[]){NULL, CORPORA "/dfinity/final"}, 1);
    Written all = {0};
    icrc3_error error;
    FILE *stream = open_memstream(&all.bytes, &all.size);
    FILE *full = fopen("/dev/full", "w");
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        cr_assert(icrc3_report_write(report, formats[i], stream, &error), "%s", error.message);
    cr_assert(full && !icrc3_report_write(report, "text", full, &error));
    fputs(error.message, stream);
    fclose(stream);
    fclose(full);
    icrc3_report_free(report);
    return all;
}

static void note_decimal_mark(void *marks, uint64_t done, uint64_t total) {
    (void)done;
    (void)total;
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    *(int *)marks |= half[1] == '.' ? 1 : 2;
}

Test(library, no_output_depends_on_the_hosts_locale) {
    Written plain = write_balances();
    set_german_locale();
    expect_decimal_mark(',');
    Written german = write_balances();
    cr_expect(plain.size == german.size && !memcmp(plain.bytes, german.bytes, plain.size));
    free(plain.bytes);
    free(german.bytes);

    /* Progress is reported from the threads that do the work. */
    int marks = 0;
    icrc3_report *report = NULL;
    icrc3_options options = {.archives = (const char *[]){CORPORA "/dfinity/final"},
                             .archive_count = 1,
                             .threads = 4,
                             .progress = note_decimal_mark,
                             .progress_context = &marks};
    cr_assert(icrc3_audit(&options, &report, NULL));
    cr_expect_eq(marks, 1);
    icrc3_report_free(report);
    expect_decimal_mark(',');
}
