/* A text log as a table, by a regular expression. */
#include "decoders/csv/table.h"
#include "decoders/value/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    BYTES_PER_STEP = 16, /* a scan is that much cheaper than trying an item of the pattern */
    KIBIBYTE = 1024
};

typedef struct {
    size_t number;
    size_t column; /* groups of one name share theirs */
    bool is_number;
} Group;

typedef struct {
    pcre2_code *code;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    LIST(Group) groups;
    size_t steps_left;
    size_t position;
    size_t reached;  /* in the pattern, by the line at hand */
    size_t furthest; /* by any line that did not match */
    Buffer plain;
    CsvTable *table;
    Error *error;
} LogReader;

static void *pattern_allocate(size_t size, void *unused) {
    (void)unused;
    return allocate(1, size);
}

static void pattern_release(void *memory, void *unused) {
    (void)unused;
    release(memory);
}

/* PCRE2's own match limit starts anew at each place in each line, and counts no scanning. So that
 * it holds for the whole log, every item of the pattern calls this. */
static int take_step(pcre2_callout_block *at, void *context) {
    LogReader *reader = context;
    size_t moved = at->current_position > reader->position
                       ? at->current_position - reader->position
                       : reader->position - at->current_position;
    size_t steps = 1 + moved / BYTES_PER_STEP;
    reader->position = at->current_position;
    reader->reached = max_u64(reader->reached, at->pattern_position);
    if (steps > reader->steps_left)
        return PCRE2_ERROR_MATCHLIMIT;
    reader->steps_left -= steps;
    return 0;
}

static const char *explain(int code) {
    PCRE2_UCHAR message[256] = "";
    pcre2_get_error_message(code, message, sizeof message);
    return lasting_printf("%s", (const char *)message);
}

static bool compile(LogReader *reader, const char *pattern) {
    pcre2_general_context *memory =
        pcre2_general_context_create(pattern_allocate, pattern_release, NULL);
    /* With its short cuts, PCRE2 would not show how near a line comes. */
    const uint32_t options = PCRE2_UTF | PCRE2_DUPNAMES | PCRE2_NEVER_BACKSLASH_C |
                             PCRE2_AUTO_CALLOUT | PCRE2_NO_START_OPTIMIZE;
    int fault = 0;
    PCRE2_SIZE offset = 0;
    if (strlen(pattern) > LIMIT_PATTERN_BYTES)
        return FAIL(reader->error, "it is longer than the limit of %d bytes", LIMIT_PATTERN_BYTES);
    reader->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &fault,
                                 &offset, pcre2_compile_context_create(memory));
    if (!reader->code)
        return FAIL(reader->error, "%s, after %zu characters", explain(fault), offset);
    reader->match = pcre2_match_data_create_from_pattern(reader->code, memory);
    reader->limits = pcre2_match_context_create(memory);
    pcre2_set_match_limit(reader->limits, LIMIT_PATTERN_STEPS);
    pcre2_set_heap_limit(reader->limits, LIMIT_RECORD_BYTES / KIBIBYTE);
    pcre2_set_callout(reader->limits, take_step, reader);
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    return compare_u64(((const Group *)a)->number, ((const Group *)b)->number);
}

/* Each entry of PCRE2's table is a group's number, in two bytes, and its name. */
static bool add_header(LogReader *reader, const TableQuery *query) {
    uint32_t count = 0;
    uint32_t entry_size = 0;
    PCRE2_SPTR entry = NULL;
    pcre2_pattern_info(reader->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(reader->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(reader->code, PCRE2_INFO_NAMETABLE, (void *)&entry);
    if (!count)
        return FAIL(reader->error, "it names no group; write each column as in (?<amount>[0-9]+)");
    if (count > LIMIT_PATTERN_GROUPS)
        return FAIL(reader->error, "it names more than the limit of %d groups",
                    LIMIT_PATTERN_GROUPS);
    Arena *arena = &reader->table->arena;
    CsvRow header = {.line = 1, .cells = arena_array(arena, count, sizeof(Bytes))};
    for (; count--; entry += entry_size) {
        Bytes name = bytes_of_text((const char *)entry + 2);
        const WantedColumn *wanted = table_wants(query, name);
        if (!header.count || !bytes_equal(name, header.cells[header.count - 1]))
            header.cells[header.count++] = arena_copy(arena, name);
        LIST_PUSH(reader->groups, (Group){(size_t)entry[0] << 8 | entry[1], header.count - 1,
                                          wanted && wanted->is_number});
    }
    LIST_SORT(reader->groups, compare_numbers);
    LIST_PUSH(reader->table->rows, header);
    return true;
}

static bool match_from(LogReader *reader, Bytes line, size_t start, bool *matches) {
    int result = pcre2_match(reader->code, line.data, line.size, start, PCRE2_NOTEMPTY,
                             reader->match, reader->limits);
    *matches = result > 0;
    if (result == PCRE2_ERROR_MATCHLIMIT || result == PCRE2_ERROR_HEAPLIMIT)
        return FAIL(reader->error,
                    "--pattern backtracks past its limit; start it with ^, and avoid a repeat "
                    "within a repeat, such as (.*)*");
    return *matches || result == PCRE2_ERROR_NOMATCH ||
           FAIL(reader->error, "--pattern: %s", explain(result));
}

static const PCRE2_SIZE *span_of(const LogReader *reader, const Group *group) {
    return pcre2_get_ovector_pointer(reader->match) + 2 * group->number;
}

static bool is_stray_digit(const LogReader *reader, Bytes line, size_t at) {
    FOR_EACH (group, reader->groups)
        if (span_of(reader, group)[0] <= at && at < span_of(reader, group)[1])
            return false;
    return at < line.size && is_digit(line.data[at]);
}

/* A comma may also stand between two numbers, so it must have three digits after it. */
static bool joins_digits(Bytes line, size_t at) {
    size_t digits = 0;
    while (at < line.size && at + digits + 1 < line.size && is_digit(line.data[at + digits + 1]))
        digits++;
    return digits &&
           (text_contains(BYTES("._'"), line.data[at]) || (line.data[at] == ',' && digits == 3));
}

/* `.*(?<amount>\d+)` takes only the last digit, and `\d+` only the 1 of 1_500. */
static bool cuts_a_number(const LogReader *reader, Bytes line, size_t start, size_t end) {
    return (is_digit(line.data[start]) &&
            (is_stray_digit(reader, line, start - 1) ||
             (joins_digits(line, start - 1) && is_stray_digit(reader, line, start - 2)))) ||
           (is_digit(line.data[end - 1]) &&
            (is_stray_digit(reader, line, end) ||
             (joins_digits(line, end) && is_stray_digit(reader, line, end + 1))));
}

static bool add_row(LogReader *reader, Bytes line, uint64_t number) {
    CsvTable *table = reader->table;
    const CsvRow *header = table->rows.items;
    Bytes kept = arena_copy(&table->arena, line);
    CsvRow row = {number, arena_array(&table->arena, header->count, sizeof(Bytes)), header->count,
                  .record = table->rows.count};
    for (size_t i = 0; i < row.count; i++)
        row.cells[i] = BYTES("");
    FOR_EACH (group, reader->groups) {
        const PCRE2_SIZE *span = span_of(reader, group);
        if (span[0] >= span[1])
            continue;
        Bytes name = header->cells[group->column];
        Bytes cell = bytes_of(kept.data + span[0], span[1] - span[0]);
        if (row.cells[group->column].size && !bytes_equal(cell, row.cells[group->column]))
            return FAIL(reader->error, "two groups named %.*s match different text", QUOTED(name));
        if (group->is_number && cuts_a_number(reader, line, span[0], span[1]))
            return FAIL(reader->error,
                        "the group %.*s takes \"%.*s\", which is only part of a number; make it "
                        "take all, or give the rest a group of its own",
                        QUOTED(name), QUOTED(cell));
        row.cells[group->column] = cell;
    }
    LIST_PUSH(table->rows, row);
    return true;
}

/* A log that was copied from a terminal or a page has colours and no-break spaces. */
static Bytes as_it_looks(Bytes line, Buffer *plain) {
    plain->size = 0;
    for (size_t size = 1; line.size; line = bytes_after(line, size)) {
        size = 2;
        if (bytes_start_with(line, BYTES("\x1b["))) {
            while (size < line.size && line.data[size] >= '0' && line.data[size] <= '?')
                size++;
            size += size < line.size && is_letter(line.data[size]);
        } else if (bytes_start_with(line, BYTES("\xc2\xa0"))) {
            buffer_append_byte(plain, ' ');
        } else {
            buffer_append(plain, bytes_of(line.data, size = 1));
        }
    }
    return bytes_of(buffer_text(plain), plain->size);
}

static bool match_line(LogReader *reader, Bytes *line, bool *matches) {
    reader->reached = 0;
    if (!match_from(reader, *line, 0, matches))
        return false;
    if (*matches || !(text_contains(*line, 0x1b) || text_contains(*line, 0xa0)))
        return true;
    *line = as_it_looks(*line, &reader->plain);
    return match_from(reader, *line, 0, matches);
}

static void note_unmatched(LogReader *reader, Bytes line, uint64_t number) {
    LIST_PUSH(reader->table->unmatched_texts, arena_copy(&reader->table->arena, line));
    reader->table->unmatched.count++;
    if (reader->reached > reader->furthest) {
        reader->furthest = reader->reached;
        reader->table->unmatched.nearest = number;
    }
}

const char *unmatched_in_words(const UnmatchedLines *lines) {
    return lasting_printf(
        "%" PRIu64 " line%s%s", lines->count, plural(lines->count),
        lines->nearest && lines->count > 1
            ? lasting_printf(", of which line %" PRIu64 " comes nearest to a match", lines->nearest)
            : "");
}

static bool read_line(LogReader *reader, Bytes line, uint64_t number) {
    bool matches = false;
    reader->position = 0;
    reader->steps_left = min_size(reader->steps_left + LIMIT_PATTERN_STEPS_PER_BYTE * line.size,
                                  LIMIT_PATTERN_STEPS);
    while (line.size && text_contains(BYTES("\r\n"), line.data[line.size - 1]))
        line.size--;
    if (line.size > LIMIT_LOG_LINE_BYTES)
        return FAIL(reader->error, "it is longer than the limit of %d MiB",
                    LIMIT_LOG_LINE_BYTES / MEBIBYTE);
    /* Files that were joined each bring their own. */
    line = bytes_after(line, bytes_start_with(line, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size : 0);
    if (!match_line(reader, &line, &matches))
        return false;
    if (!matches) {
        note_unmatched(reader, line, number);
        return true;
    }
    return add_row(reader, line, number) &&
           match_from(reader, line, pcre2_get_ovector_pointer(reader->match)[1], &matches) &&
           (!matches || FAIL(reader->error, "--pattern matches it twice; give each row a line of "
                                            "its own, or make the pattern more exact"));
}

bool log_read_table(Input *input, const TableQuery *query, CsvTable *table, Error *error) {
    LogReader reader = {.steps_left = LIMIT_PATTERN_STEPS, .table = table, .error = error};
    table->unmatched.is_of_a_log = true;
    if (!compile(&reader, query->pattern) || !add_header(&reader, query))
        return FAIL_AT(error, "--pattern");
    for (uint64_t number = 1; input_fill(input, LIMIT_LOG_LINE_BYTES + 2, error); number++) {
        Bytes line = csv_first_line(input->window);
        if (!line.size)
            return true;
        if (!read_line(&reader, line, number))
            return FAIL_AT(error, "line %" PRIu64, number);
        input_skip(input, line.size);
    }
    return false;
}
