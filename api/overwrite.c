/* A file is told by its start, and loosely: one that is damaged is no less worth keeping. */
#include "api/overwrite.h"

#include "audit/journal/row.h"
#include "decoders/csv/table.h"
#include "decoders/dump/syntax.h"
#include "decoders/value/text.h"
#include "decoders/workbook/workbook.h"
#include "reports/writers/brief.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    HEAD_BYTES = 128 * 1024
};

typedef enum {
    KIND_OTHER,
    KIND_REPORT,
    KIND_LOG,
    KIND_JOURNAL,
    KIND_DECISIONS,
} Kind;

/* The keys of JSON at any depth, or the cells of a line. */
typedef CsvCells Names;

static bool has(const Names *names, const char *wanted) {
    FOR_EACH (name, *names)
        if (csv_names_agree(*name, bytes_of_text(wanted)))
            return true;
    return false;
}

static bool has_journal_fields(const Names *names) {
    size_t known = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        known += has(names, journal_fields[column].name);
    return known >= journal_layout.least;
}

static void find_keys(Bytes text, Names *keys) {
    keys->count = 0;
    for (size_t start = 0, at = 0; at < text.size; at++) {
        if (text.data[at] != '"')
            continue;
        if (at + 1 < text.size && start &&
            bytes_start_with(
                text_trim(bytes_of(text.data + at + 1, min_size(text.size - at - 1, 4))),
                BYTES(":")))
            LIST_PUSH(*keys, bytes_of(text.data + start, at - start));
        start = at + 1;
    }
}

static bool is_of_a_log(const Names *keys) {
    return has(keys, "seq") && has(keys, "prev");
}

static Kind kind_of_json(Bytes head, Names *keys) {
    find_keys(head, keys);
    if (keys->count && bytes_are(keys->items[0], "schema") && has(keys, "root_key") &&
        has(keys, "inputs"))
        return KIND_REPORT;
    if (is_of_a_log(keys))
        return KIND_LOG;
    if (has(keys, "intent") && has(keys, "outcome") && !has(keys, "arg") &&
        !has_journal_fields(keys))
        return KIND_DECISIONS;
    bool is_signed = has(keys, "content") && (has(keys, "call_type") || has(keys, "request_type"));
    return is_signed || has(keys, "arg") || has(keys, "arg_hex") ||
                   has(keys, "signed_transaction") || has_journal_fields(keys)
               ? KIND_JOURNAL
               : KIND_OTHER;
}

/* At every separator that a table may have, so that none need be guessed. */
static void find_cells(Bytes line, Names *cells) {
    cells->count = 0;
    for (size_t start = 0, end = 0; end <= line.size; end++) {
        bool is_drawn = bytes_start_with(bytes_after(line, end), BYTES("\xe2\x94\x82"));
        if (end < line.size && !is_drawn && !text_contains(BYTES(",;\t|\""), line.data[end]))
            continue;
        Bytes cell = cell_clean(bytes_of(line.data + start, end - start), HOLDS_DIGITS);
        if (cell.size)
            LIST_PUSH(*cells, cell);
        end += is_drawn ? 2 : 0;
        start = end + 1;
    }
}

/* Under any header, a payment has an account and an amount. */
static bool may_be_a_payment(const Names *cells) {
    bool has_account = false;
    bool has_number = false;
    FOR_EACH (cell, *cells) {
        Account account;
        Error is_not;
        bool is_account = account_parse(*cell, &account, &is_not);
        has_account |= is_account;
        has_number |= !is_account && is_digit(cell->data[0]);
    }
    return has_account && has_number;
}

/* Columns by which each of our CSV reports is known. Those of 0.1.0 and 0.2.0 all have the first.
 */
static const char *const our_columns[][3] = {
    {"report_notes"},
    {"closed_by", "lookalike_block", "advice"},
    {"amount_tokens", "fee_tokens", "memo_decoded"},
    {"in_tokens", "balance_tokens", "memo_decoded"},
    {"balance", "balance_tokens", "tokens"},
    {"opening_tokens", "received_tokens", "closing_tokens"},
    {"group", "result", "detail"},
};

/* A person may have made a journal of it, by adding what became of each call. */
static bool is_our_header(const Names *cells) {
    bool is_ours = false;
    for (size_t i = 0; i < COUNT_OF(our_columns) && !is_ours; i++) {
        is_ours = true;
        for (size_t j = 0; j < COUNT_OF(our_columns[i]) && our_columns[i][j]; j++)
            is_ours &= has(cells, our_columns[i][j]);
    }
    return is_ours && !has(cells, "outcome") && !has(cells, "sent_at");
}

#define LAST_SECTION "This report rests on"

static bool has_ending(Bytes line, Bytes ending) {
    return line.size >= ending.size &&
           bytes_equal(bytes_after(line, line.size - ending.size), ending);
}

static bool ends_a_report(Bytes line) {
    return bytes_are(line, LAST_SECTION "\n") || has_ending(line, BYTES(BRIEF_HINT "\n"));
}

static Kind kind_of_cells(const Names *cells) {
    if (is_our_header(cells))
        return KIND_REPORT;
    if (has(cells, "intent") && has(cells, "outcome"))
        return KIND_DECISIONS;
    return has_journal_fields(cells) || may_be_a_payment(cells) ? KIND_JOURNAL : KIND_OTHER;
}

static Kind kind_of_lines(Bytes head, Names *names) {
    Kind kind = KIND_OTHER;
    for (Bytes line; head.size; head = bytes_after(head, line.size)) {
        line = csv_first_line(head);
        if (ends_a_report(line))
            return KIND_REPORT;
        Kind of_json = line.data[0] == '{' ? kind_of_json(line, names) : KIND_OTHER;
        if (of_json)
            return of_json;
        find_cells(line, names);
        kind = kind ? kind : kind_of_cells(names);
        if (kind && kind != KIND_JOURNAL)
            return kind;
    }
    return kind;
}

static Kind kind_of(Bytes head) {
    Names names = {0};
    head.size = min_size(head.size, HEAD_BYTES);
    if (syntax_of(head) == SYNTAX_JSON)
        return kind_of_json(head, &names);
    bool is_markup = bytes_start_with(head, BYTES("<?xml")) || bytes_start_with(head, BYTES("<!"));
    bool is_metrics = bytes_start_with(head, BYTES("# HELP icrc3_"));
    return is_markup || is_metrics || container_named(head) ? KIND_REPORT
                                                            : kind_of_lines(head, &names);
}

/* What the words of some text have shown. */
typedef struct {
    bool has_account;
    bool has_number;
} Signs;

/* A call's own bytes hold both: Candid's, or a long run of any hex. */
static void note_word(Bytes word, Signs *signs) {
    enum {
        SHORTEST_CALL_DIGITS = 160
    };
    Account account;
    Error is_not;
    size_t digits = bytes_start_with(word, BYTES("0x")) ? 2 : 0;
    while (digits < word.size && hex_digit(word.data[digits]) >= 0)
        digits++;
    bool is_call = digits == word.size &&
                   (digits >= SHORTEST_CALL_DIGITS || syntax_of(word) == SYNTAX_CANDID_HEX);
    bool is_account =
        (digits == word.size || text_contains(word, '-')) && account_parse(word, &account, &is_not);
    signs->has_account |= is_account || is_call;
    signs->has_number |= is_call || (!is_account && is_digit(word.data[0]));
}

static void note_words(Bytes line, Signs *signs) {
    for (size_t start = 0, end = 0; end <= line.size; end++) {
        if (end < line.size &&
            (is_letter(line.data[end]) || is_digit(line.data[end]) || line.data[end] == '-' ||
             (line.data[end] == '.' && end + 1 < line.size && hex_digit(line.data[end + 1]) >= 0)))
            continue;
        if (end > start)
            note_word(bytes_of(line.data + start, end - start), signs);
        start = end + 1;
    }
}

/* Records under any names, or a log, whose first payment may come late. A text report has such
 * lines too, and says only at its end what it is. */
static bool search_for_payment(Input *input, Kind *kind, Error *error) {
    bool spans_lines = syntax_has_records(input->window);
    Signs signs = {0};
    while (input_fill(input, HEAD_BYTES, error)) {
        Bytes line = csv_first_line(input->window);
        if (ends_a_report(line))
            *kind = KIND_REPORT;
        if (!line.size || *kind == KIND_REPORT)
            return true;
        signs = spans_lines ? signs : (Signs){0};
        if (!*kind)
            note_words(line, &signs);
        if (signs.has_account && signs.has_number)
            *kind = KIND_JOURNAL;
        input_skip(input, line.size);
    }
    return false;
}

/* What a file was found to be. A workbook may be several things. */
typedef struct {
    Kind kind;
    Paths decisions; /* the file, or FILE#Sheet for each such sheet */
} Contents;

/* What the sheets of a workbook have shown. */
typedef struct {
    bool is_report;
    bool has_journal;
    bool has_added_outcomes; /* on a report's own sheet of calls */
} SheetSigns;

static Kind kind_of_sheet(const WorksheetCells *sheet, SheetSigns *signs) {
    Kind kind = KIND_OTHER;
    Names row = {0};
    FOR_EACH (cell, sheet->cells) {
        signs->is_report |= bytes_are(cell->text, LAST_SECTION);
        if (text_trim(cell->text).size)
            LIST_PUSH(row, text_trim(cell->text));
        if (cell + 1 < sheet->cells.items + sheet->cells.count &&
            cell[1].place.row == cell->place.row)
            continue;
        if (!kind && has(&row, "advice"))
            signs->has_added_outcomes |= has(&row, "outcome") || has(&row, "sent_at");
        kind = kind ? kind : kind_of_cells(&row);
        row.count = 0;
    }
    return kind;
}

static bool read_sheets(const char *path, Input *input, Contents *out, Error *error) {
    WorkbookFile book = {0};
    SheetSigns signs = {0};
    bool is_read = workbook_input_fill(input, error) &&
                   workbook_file_open(input->window, lasting(), &book, error);
    for (size_t i = 0; is_read && i < book.sheets.count; i++) {
        WorksheetCells cells = {0};
        Arena arena = {0};
        is_read = worksheet_read(&book, &book.sheets.items[i], &arena, &cells, error);
        Kind kind = kind_of_sheet(&cells, &signs);
        signs.has_journal |= kind == KIND_JOURNAL;
        if (kind == KIND_DECISIONS)
            LIST_PUSH(out->decisions, lasting_printf("%s#%s", path, book.sheets.items[i].name));
        release(cells.cells.items);
        arena_free(&arena);
    }
    workbook_file_close(&book);
    if (signs.is_report)
        out->decisions.count = 0;
    out->kind = (signs.is_report ? signs.has_added_outcomes : signs.has_journal) ? KIND_JOURNAL
                                                                                 : KIND_OTHER;
    return is_read;
}

/* A file that cannot be decoded to its end is told by as much as can. */
static bool read_contents(const char *path, Contents *out, Error *error) {
    Input input;
    if (access(path, R_OK) != 0)
        return FAIL_ERRNO(error, "cannot read it, to see whether it may be replaced");
    bool is_read = files_open_table(&(Files){0}, path, NULL, NULL, &input, error) &&
                   input_fill(&input, HEAD_BYTES, error);
    out->kind = kind_of(input.window);
    Input decoded = input_of_bytes(input.window);
    if (is_read && container_is_zip(input.window))
        is_read = read_sheets(path, &input, out, error);
    else if (!out->kind)
        is_read &= search_for_payment(is_read ? &input : &decoded, &out->kind, error);
    else if (out->kind == KIND_DECISIONS)
        LIST_PUSH(out->decisions, path);
    input_close(&input);
    return is_read || error->kind != ERROR_SYSTEM;
}

/* From each intent to its latest record, of those that were made since the table was saved. */
static Dict recorded_since(const SettlementLog *log, uint64_t time) {
    Dict latest = {0};
    FOR_EACH (record, log->records) {
        size_t index = (size_t)(record - log->records.items);
        if (record->is_proof || record->at < time)
            continue;
        dict_put(&latest, bytes_of_text(record->intent), index);
        if (record->via)
            dict_put(&latest, bytes_of_text(record->via), index);
    }
    return latest;
}

/* What a person has filled in exists nowhere else, until it is on record. */
static bool check_decisions(const char *path, uint64_t saved, const SettlementLog *log,
                            Error *error) {
    enum {
        INTENT,
        OUTCOME,
        BLOCK,
        REASON,
        FIELDS
    };
    static const SheetField fields[] = {{"intent", HOLDS_ID},
                                        {"outcome", HOLDS_WORD},
                                        {"block", HOLDS_DIGITS},
                                        {"reason", HOLDS_NAME}};
    static const SheetLayout layout = {fields, FIELDS, .least = 2, .prefers_own_names = true};
    static const Mapping none;
    Sheet sheet = {&layout, .mapping = &none};
    Dict latest = recorded_since(log, saved);
    if (!sheet_read_file(&sheet, &(Files){0}, path, error))
        return FAIL_AT(error, "it is a table of decisions, which is not replaced unread");
    FOR_EACH (row, sheet.rows) {
        Bytes outcome = sheet_cell(&sheet, row, OUTCOME);
        size_t index = dict_get(&latest, sheet_cell(&sheet, row, INTENT));
        bool is_filled = outcome.size || sheet_cell(&sheet, row, BLOCK).size ||
                         sheet_cell(&sheet, row, REASON).size;
        bool is_recorded =
            index != DICT_MISSING &&
            csv_names_agree(outcome, bytes_of_text(ruling_name(log->records.items[index].ruling)));
        if (is_filled && !is_recorded)
            return FAIL(error,
                        "line %" PRIu64 " has a decision that this run finds in no settlement log, "
                        "so the table is not replaced; record it with settle --decisions, or give "
                        "the output another name",
                        row->source->line);
    }
    sheet_free(&sheet);
    return true;
}

bool overwrite_check(const Files *files, const char *path, const SettlementLog *log, Error *error) {
    struct stat status;
    Contents contents = {0};
    if (stat(path, &status) != 0 || !status.st_size || files_has_input(files, path))
        return true;
    const char *location = strcmp(path, "-") == 0 ? "./-" : path; /* and not standard input */
    if (!read_contents(location, &contents, error))
        return FAIL_AT(error, "%s", path);
    FOR_EACH (table, contents.decisions)
        if (!check_decisions(*table, (uint64_t)status.st_mtime * SECOND, log, error))
            return FAIL_AT(error, "%s", *table);
    return (contents.kind != KIND_LOG && contents.kind != KIND_JOURNAL) ||
           FAIL(error, "%s: %s, which is never replaced; give the output another name", path,
                contents.kind == KIND_LOG ? "this is a settlement log"
                                          : "this looks like a journal");
}
