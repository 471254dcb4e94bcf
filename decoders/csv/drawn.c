/* The rule under a drawn table's header, and the cells that it shows. */
#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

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
