#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

/* sqlite3 goes on in the next line after this many characters. */
enum {
    WRAPPED_AT = 60
};

static bool is_box_drawing(uint32_t character) {
    return character >= 0x2500 && character <= 0x257f;
}

static bool is_dash(uint32_t character) {
    return character == '-' || character == '=' || character == 0x2500 || character == 0x2550;
}

static bool is_bar(uint32_t character) {
    return character == '|' || character == 0x2502 || character == 0x2551;
}

static uint32_t take_character(Bytes *text) {
    uint32_t character = 0;
    *text = bytes_after(*text, max_u64(utf8_decode(*text, &character), 1));
    return character;
}

bool drawn_is_rule(Bytes line) {
    size_t dashes = 0;
    for (line = text_trim(line); line.size;) {
        uint32_t character = take_character(&line);
        dashes += is_dash(character);
        if (!is_dash(character) && !is_box_drawing(character) &&
            !(character < 0x80 && text_contains(BYTES("+|: "), (uint8_t)character)))
            return false;
    }
    return dashes >= 2;
}

static void split_at_bars(Bytes line, CsvCells *cells) {
    Bytes cell = bytes_of(line.data, 0);
    for (const uint8_t *start = line.data; line.size;) {
        bool is_edge = line.data == start;
        if (!is_bar(take_character(&line))) {
            cell.size = (size_t)(line.data - cell.data);
            continue;
        }
        if (!is_edge)
            LIST_PUSH(*cells, text_trim(cell));
        cell = bytes_of(line.data, 0);
    }
    LIST_PUSH(*cells, text_trim(cell));
}

/* Takes what stands above the next run of dashes, or of anything else. */
static Bytes take_above(Bytes *rule, bool dashes, Bytes *line) {
    Bytes taken = *line;
    size_t width = 0;
    for (Bytes rest = *rule; rest.size && is_dash(take_character(&rest)) == dashes; *rule = rest)
        width++;
    for (Bytes rest = *line; rest.size; *line = rest) {
        size_t cells = character_width(take_character(&rest));
        if (cells > width)
            break;
        width -= cells;
    }
    taken.size -= line->size;
    return taken;
}

/* By position, so that a cell may hold a bar; if the line does not keep to the rule, at its bars.
 */
void drawn_split(Bytes rule, Bytes line, CsvCells *cells) {
    Bytes rest = line;
    bool is_aligned = true;
    cells->count = 0;
    while (rule.size) {
        Bytes gap = text_trim(take_above(&rule, false, &rest));
        is_aligned &=
            !gap.size || bytes_are(gap, "+") || (is_bar(take_character(&gap)) && !gap.size);
        if (rule.size)
            LIST_PUSH(*cells, text_trim(take_above(&rule, true, &rest)));
    }
    if (is_aligned && !text_trim(rest).size)
        return;
    cells->count = 0;
    split_at_bars(text_trim(line), cells);
}

static bool goes_on(Bytes piece) {
    return piece.size >= WRAPPED_AT || (piece.size && piece.data[piece.size - 1] == '+');
}

/* A long cell, or with psql one of several lines, leaves its mark on the line before. */
static bool continues(const CsvCells *cells, const CsvRow *before) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].size && (i >= before->count || !goes_on(before->cells[i])))
            return false;
    return before->count > 1 && cells->count > 1 &&
           !(cells->items[0].size && cells->items[1].size && cells->count == 2);
}

static void join(CsvTable *table, CsvRow *row, const CsvCells *cells) {
    for (size_t i = 0; i < min_size(row->count, cells->count); i++) {
        Bytes *cell = &row->cells[i];
        if (!cells->items[i].size)
            continue;
        bool is_new_line = cell->data[cell->size - 1] == '+';
        Bytes start = text_trim(bytes_of(cell->data, cell->size - is_new_line));
        *cell = bytes_of_text(arena_printf(&table->arena, "%.*s%s%.*s", (int)start.size,
                                           (const char *)start.data, is_new_line ? "\n" : "",
                                           (int)cells->items[i].size,
                                           (const char *)cells->items[i].data));
    }
}

bool drawn_read_rows(Input *input, Bytes rule, uint64_t line, CsvTable *table, Error *error) {
    CsvCells cells = {0};
    for (size_t joined = 0; input_fill(input, LIMIT_DRAWN_LINE_BYTES, error); line++) {
        Bytes text = csv_first_line(input->window);
        if (!text.size)
            return true;
        if (text.size >= LIMIT_DRAWN_LINE_BYTES)
            return FAIL(
                error, "line %" PRIu64 " is longer than the limit of %d KiB; save the table as CSV",
                line, LIMIT_DRAWN_LINE_BYTES / 1024);
        input_skip(input, text.size);
        if (drawn_is_rule(text))
            continue;
        drawn_split(rule, text, &cells);
        CsvRow *before = table->rows.count ? &table->rows.items[table->rows.count - 1] : NULL;
        joined =
            before && joined < LIMIT_DRAWN_ROW_LINES && continues(&cells, before) ? joined + 1 : 0;
        if (joined)
            join(table, before, &cells);
        else
            csv_add_row(table, &table->rows, line, &cells);
    }
    return false;
}
