/* Targets for the parsers that take a path, and for a whole run. They write in the working folder.
 */
#include "audit/archive/tail.h"
#include "audit/commands/commands.h"
#include "audit/corpus/case_file.h"
#include "audit/request/stored_options.h"
#include "cli/probe/scenario.h"
#include "decoders/csv/sheet.h"
#include "decoders/csv/table.h"
#include "decoders/dump/syntax.h"
#include "reports/format.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/zipped.h"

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

static Ledgers one_token(void) {
    Ledger *ledger = allocate(1, sizeof *ledger);
    Error error;
    *ledger =
        (Ledger){true, .archive.info = {.symbol = "TKA", .has_decimals = true, .decimals = 8}};
    REQUIRE(profile_find(NULL, &ledger->rules.profile, &error));
    return (Ledgers){ledger, .count = 1};
}

void fuzz_journal(Bytes input, Arena *arena, Error *error) {
    (void)arena;
    Journal journal = {0};
    Ledgers ledgers = one_token();
    TRY(journal_read(
        &(Files){0}, saved("input", input),
        &(JournalContext){&ledgers, &(Settings){.defaults.profile = ledgers.items->rules.profile},
                          .command = ""},
        &journal, error));
    FOR_EACH (intent, journal.intents) {
        REQUIRE(intent->fault || intent->sends.count);
        intent_fingerprint(intent);
    }
}

/* A table is a journal, or the balances that somebody claims. */
void fuzz_table(Bytes input, Arena *arena, Error *error) {
    fuzz_journal(input, arena, error);
    Ledgers ledgers = one_token();
    TRY(claims_read(&(Files){0}, "input", &ledgers, &(Mapping){0}, &(BalanceClaims){0}, error));
    TRY(cash_book_read(&(CashBook){0}, &(Files){0}, "input", &ledgers, &(Mapping){0},
                       (Period){.before = time_field(UINT64_MAX)}, error));
    TRY(parties_read(&(Files){0}, "input", &(Mapping){0}, &(Parties){0}, error));
    TRY(decisions_read_table(&(Files){0}, "input", &(Mapping){0}, &(SettlementRecord){0},
                             &(Decisions){0}, error));
}

static bool read_rows(Bytes text, const char *pattern, Error *error) {
    WantedColumn wanted[] = {{.name = BYTES("id")},
                             {.name = BYTES("to.owner")},
                             {BYTES("amount"), .is_number = true},
                             {BYTES("memo"), .is_bytes = true}};
    TableQuery query = {.columns = {wanted, .count = COUNT_OF(wanted)}, .pattern = pattern};
    Input input = input_of_bytes(text);
    CsvTable table = {0};
    if (!table_read(&input, &query, &table, error))
        return false;
    FOR_EACH (row, table.rows)
        REQUIRE(row->count && row->count <= table.rows.items->count &&
                row->record == (size_t)(row - table.rows.items));
    return true;
}

void fuzz_records(Bytes input, Arena *arena, Error *error) {
    if (syntax_has_records(input) && read_rows(input, NULL, error))
        fuzz_table(input, arena, error);
}

/* The first line is the pattern. */
void fuzz_log(Bytes input, Arena *arena, Error *error) {
    const char *pattern = arena_text(arena, take_until(&input, BYTES("\n")));
    TRY(read_rows(input, pattern, error));
}

static void read_workbook(const char *path, Arena *arena, Error *error) {
    static const SheetField fields[] = {{"date", HOLDS_TIME},
                                        {"account", HOLDS_NAME},
                                        {"in_tokens", HOLDS_AMOUNT},
                                        {"balance_tokens", HOLDS_AMOUNT}};
    static const SheetLayout layout = {fields, COUNT_OF(fields), .least = 2};
    static const Mapping none;
    Sheet sheet = {&layout, .mapping = &none};
    uint64_t line = 0;
    if (!sheet_read_file(&sheet, &(Files){0}, path, error))
        return;
    FOR_EACH (row, sheet.rows) {
        REQUIRE(row->source->count && (!row->source->stored || row->source->line > line));
        line = row->source->line;
        for (size_t field = 0; field < COUNT_OF(fields); field++) {
            Bytes cell = sheet_cell(&sheet, row, field);
            TRY(!cell.size || sheet_date(&sheet, cell, &(Date){0}, error) ||
                sheet_tokens(&sheet, cell, (unsigned)(line % 10), arena, &cell, error));
        }
    }
}

/* A fuzzer cannot keep a zip file's checksums right, so any other input is the XML of the parts. */
void fuzz_workbook(Bytes input, Arena *arena, Error *error) {
    WorkbookParts parts = {.is_stored = true};
    Bytes *const order[] = {&parts.sheets[0], &parts.strings, &parts.styles, &parts.settings,
                            &parts.sheets[1]};
    if (container_is_zip(input)) {
        read_workbook(saved("input", input), arena, error);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(order); i++)
        *order[i] = take_until(&input, BYTES("\n--\n"));
    remove("input");
    write_workbook_parts("input", &parts);
    read_workbook("input", arena, error);
}

static void read_log(Bytes content, Error *error) {
    SettlementLog log = {0};
    TRY(settlement_log_open(&(Files){0}, saved("input", content), false, &log, error));
    REQUIRE(!log.problems.count || !log.records.count);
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
    Files files = {0};
    const Request *request = &(Request){&settle_command.usage, .values[OPTION_SETTINGS] = path};
    if (request_with_settings(request, &files, &request, error)) {
        Bytes portable = request_portable_settings(request);
        REQUIRE(!portable.size || json_parse(portable, arena, &(Node *){0}, error));
        TRY(settings_read(request->settings, path, &(LedgerTexts){0}, &(Settings){0}, error));
    }
    TRY(root_key_load(&files, path, &(RootKey){0}, error));
    TRY(case_read(&files, path, &(CorpusCase){0}, error));
}

/* The probe plays a scenario without looking at its indexes again. */
void fuzz_scenario(Bytes input, Arena *arena, Error *error) {
    Node *document = NULL;
    Scenario scenario;
    if (!json_parse(input, arena, &document, error) ||
        !scenario_read(document, "fuzz", &scenario, error))
        return;
    const Place *places = scenario.places.items;
    FOR_EACH (fund, scenario.funds)
        REQUIRE(places[fund->subject].role < scenario.roles.count);
    FOR_EACH (step, scenario.steps) {
        const size_t *party = step->party;
        FOR_EACH (change, step->balances)
            REQUIRE(places[change->subject].same_as < scenario.places.count);
        FOR_EACH (change, step->allowances)
            REQUIRE(change->subject < scenario.pairs.count);
        if (!step->method)
            continue;
        REQUIRE(step->answers.count && places[party[PARTY_FROM]].role < scenario.roles.count &&
                places[party[step->method->caller_is]].role < scenario.roles.count);
        REQUIRE(!step->method->is_of_icrc2 ||
                scenario_pair(&scenario, party[PARTY_FROM], party[PARTY_SPENDER]));
        (void)quantity_value(step->amount, nat_of(UINT64_MAX));
    }
}

/* The input is sealed here, or nearly none would get past that check. */
void fuzz_state(Bytes input, Arena *arena, Error *error) {
    Hash hash = sha256(input);
    Buffer sealed = {0};
    WatchState state;
    buffer_append(&sealed, input);
    buffer_printf(&sealed, "{\"sha256\":\"%s\"}\n", hash_text(&hash).text);
    TRY(state_parse(input, &state, error));
    if (!state_parse(buffer_bytes(&sealed), &state, error))
        return;
    Bytes written = arena_copy(arena, state_write(&state));
    REQUIRE(state_parse(written, &state, error) && bytes_equal(written, state_write(&state)));
}

/* The input is at the start, middle and end of a file that is large enough to be cut. */
void fuzz_tail(Bytes input, Arena *arena, Error *error) {
    (void)error;
    size_t step = input.size + MEBIBYTE / 30;
    size_t size = 2 * step + input.size;
    uint8_t *content = arena_array(arena, size, 1);
    for (size_t i = 0; input.size && i < 3; i++)
        memcpy(content + i * step, input.data, input.size);
    const char *path = saved("blocks", bytes_of(content, size));
    Tail tail = tail_find(&(Files){0}, &(Paths){&path, .count = 1},
                          (TailStart){input.size % 16, UINT64_MAX - input.size % 2});
    REQUIRE(tail_cut_of(&tail, path).offset < size);
}

static void write_every_format(const Result *result, Arena *arena, Error *error) {
    static const char *const names[] = {"text", "json", "html", "csv", "junit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Format *format = NULL;
        if (!format_find(names[i], view_find(result->command->usage.name), &format, error))
            continue;
        char *text = NULL;
        size_t size = 0;
        Destination memory = {.stream = open_memstream(&text, &size), .width = 60};
        Node *document = NULL;
        REQUIRE(memory.stream && format_write(format, result, memory, error));
        REQUIRE(fclose(memory.stream) == 0 && (!size || !memchr(text, '\x1b', size)));
        REQUIRE(strcmp(names[i], "json") != 0 ||
                json_parse(bytes_of(text, size), arena, &document, error));
        free(text);
    }
}

/* The input is a dump, a tip and a journal or cash book, and then a byte that picks the job and its
 * options. */
void fuzz_run(Bytes input, Arena *arena, Error *error) {
    static const char *const profile_names[] = {NULL, "dfinity", "cycles", "motoko"};
    static const Command *const commands[] = {&balances_command, &diff_command,    &show_command,
                                              &find_command,     &inspect_command, &books_command};
    static const char owner_in_seeds[] =
        "ehndt-bqu43-4tza4-hacpi-jbcwo-kuhxb-vumko-xxedt-yhx2e-owo4q-uae";
    const Bytes separator = BYTES("\n-- next file --\n");
    unsigned choices = input.size ? input.data[--input.size] : 0;
    unsigned job = choices >> 4 & 7;
    const Command *command = job < COUNT_OF(commands) ? commands[job] : &reconcile_command;
    const char *blocks = saved("blocks", take_until(&input, separator));
    const char *tip = saved("tip", take_until(&input, separator));
    const char *table = saved("table", input);
    Request request = {
        .usage = &command->usage,
        .values = {
            [OPTION_JOURNAL] = table,
            [OPTION_CASH_BOOK] = table,
            [OPTION_PERIOD_START] = "2026-10-01",
            [OPTION_BEFORE] = command == &books_command ? "2026-10-09T11:56:48Z" : NULL,
            [OPTION_STRICT] = choices & 128 ? "" : NULL,
            [OPTION_UNIQUE_MEMOS] = choices & 128 ? "" : NULL,
            [OPTION_SEND_LIFETIME] = choices & 2 ? "10m" : NULL,
            [OPTION_PROFILE] = profile_names[choices % 4],
            [OPTION_UNCERTIFIED] = choices & 4 || command == &diff_command ? "" : NULL,
            [OPTION_COMPLETE] = choices & 8 ? "" : NULL,
            [OPTION_BLOCK] = "1",
            [OPTION_THREADS] = "1",
        }};
    request_add_operand(&request, command == &diff_command ? "earlier" : tip);
    request_add_operand(&request, blocks);
    if (command == &books_command) {
        request_add_operand(&request, saved("ledger.json", BYTES("{\"decimals\":0}")));
        LIST_PUSH(request.repeats[OPTION_OWN_OWNER], owner_in_seeds);
    }
    Result *result = NULL;
    Files files = {0};
    if (!command_run(command, &request, &files, &result, error))
        return;
    write_every_format(result, arena, error);
    if (command != &reconcile_command)
        return;
    FOR_EACH (judgement, ((ReconcileResult *)result)->calls.judgements) {
        bool is_absent = judgement->facts->verdict.status == STATUS_ABSENT;
        REQUIRE(!is_absent || !judgement->facts->ledger->archive->proof.history.defect);
        REQUIRE(judgement->action != ACTION_RESEND ||
                (is_absent && judgement->facts->ledger->archive->proof.verified));
    }
}
