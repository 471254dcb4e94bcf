/* Targets for the parsers that take a path, and for a whole run. They write in the working folder.
 */
#include "audit/balances/expect.h"
#include "audit/corpus/case_file.h"
#include "audit/journal/journal_file.h"
#include "audit/run.h"
#include "audit/settings_file.h"
#include "decoders/json/json_read.h"
#include "reports/format.h"
#include "tests/fuzz/fuzz.h"

static const char *saved(const char *path, Bytes content) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && (!content.size || fwrite(content.data, content.size, 1, file) == 1) &&
            fclose(file) == 0);
    return path;
}

static Bytes take_until(Bytes *rest, Bytes separator) {
    Bytes taken = bytes_of(rest->data, 0);
    while (taken.size < rest->size && !bytes_start_with(bytes_after(*rest, taken.size), separator))
        taken.size++;
    *rest = bytes_after(*rest, min_size(rest->size, taken.size + separator.size));
    return taken;
}

static bool eight_decimals(const void *ledgers, const Principal *ledger, unsigned *decimals) {
    (void)ledgers;
    *decimals = 8;
    return ledger->size > 0;
}

void fuzz_journal(Bytes input, Arena *arena, Error *error) {
    (void)arena;
    Journal journal = {0};
    Hash fingerprint;
    TRY(journal_read(saved("input", input), &(JournalContext){.find_decimals = eight_decimals},
                     &journal, error));
    FOR_EACH (intent, journal.intents)
        REQUIRE((intent->fault || intent->sends.count) &&
                intent_fingerprint(intent, &fingerprint, error));
    journal_free(&journal);
}

/* A table is a journal, or the balances that somebody claims. */
void fuzz_table(Bytes input, Arena *arena, Error *error) {
    fuzz_journal(input, arena, error);
    Books *books = books_new();
    TRY(books_compare(books, "input", error));
    books_free(books);
}

static void read_log(Bytes content, Error *error) {
    SettlementLog log = {0};
    TRY(settlement_log_open(saved("input", content), false, &log, error));
    REQUIRE(!log.problems.count || !log.records.count);
    settlement_log_free(&log);
}

/* A fuzzer cannot hash, so the first line is also read with a seal that fits it. */
void fuzz_settlements(Bytes input, Arena *arena, Error *error) {
    (void)arena;
    read_log(input, error);
    Buffer sealed = {0};
    buffer_append(&sealed, take_until(&input, BYTES(",\"hash\"")));
    Hash hash = sha256(buffer_bytes(&sealed));
    HashText seal = hash_text(&hash);
    buffer_printf(&sealed, ",\"hash\":\"%s\"}\n", seal.text);
    read_log(buffer_bytes(&sealed), error);
    buffer_free(&sealed);
}

/* The small files that a person writes: settings, corpus cases and root keys. */
void fuzz_settings(Bytes input, Arena *arena, Error *error) {
    const char *path = saved("./input", input);
    TRY(settings_file_read(path, &(LedgerSettings){0}, arena, &(SettingsFile){0}, error));
    TRY(root_key_load(path, &(RootKey){0}, error));
    TRY(case_read(path, arena, &(CorpusCase){0}, error));
}

static void write_every_format(const Report *report, Arena *arena, Error *error) {
    static const char *const names[] = {"text", "json", "html", "csv", "junit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *text = NULL;
        size_t size = 0;
        Destination memory = {.stream = open_memstream(&text, &size), .width = 60};
        const Format *format = NULL;
        Node *document = NULL;
        REQUIRE(memory.stream && format_find(names[i], &format, error));
        REQUIRE((report->shown && format->needs_checks) || format->write(report, memory, error));
        REQUIRE(fclose(memory.stream) == 0 && (!size || !memchr(text, '\x1b', size)));
        REQUIRE(strcmp(names[i], "json") != 0 ||
                json_parse(bytes_of(text, size), arena, &document, error));
        free(text);
    }
}

static bool run_job(unsigned job, icrc3_options *options, Report *report, Error *error) {
    switch (job) {
    case 0:
        return run_balances(options, &(BalancesRequest){.at_block = NO_BLOCK}, report, error);
    case 1:
        options->uncertified = true;
        options->archives = (const char *[]){"earlier", "blocks"};
        return run_diff(options, report, error);
    case 2:
        return run_show(options, 1, report, error);
    default:
        return run_reconcile(options, (TimeField){0}, report, error);
    }
}

/* The input is a dump, a tip and a journal, and then a byte that picks the job and its options. */
void fuzz_run(Bytes input, Arena *arena, Error *error) {
    static const char *const profiles[] = {"generic", "dfinity", "cycles", "motoko"};
    const Bytes separator = BYTES("\n-- next file --\n");
    unsigned choices = input.size ? input.data[--input.size] : 0;
    const char *archives[2];
    archives[0] = saved("blocks", take_until(&input, separator));
    archives[1] = saved("tip", take_until(&input, separator));
    icrc3_options options = {
        .archives = archives,
        .archive_count = 2,
        .journal = saved("journal", input),
        .profile = profiles[choices % 4],
        .uncertified = choices & 4,
        .complete = choices & 8,
        .threads = 1,
    };
    Report report = {0};
    if (run_job(choices >> 4 & 7, &options, &report, error)) {
        report.provenance = (Provenance){.command = "fuzz", .settle_command = "fuzz"};
        write_every_format(&report, arena, error);
        FOR_EACH (judgement, report.judgements) {
            bool is_absent = judgement->verdict.status == STATUS_ABSENT;
            REQUIRE(!is_absent || !judgement->ledger->proof.history.defect);
            REQUIRE(judgement->action != ACTION_RESEND ||
                    (is_absent && judgement->ledger->proof.verified));
        }
    }
    report_free(&report);
}
