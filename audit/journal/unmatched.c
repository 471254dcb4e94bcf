#include "audit/journal/unmatched.h"

#include "audit/journal/ignored.h"
#include "decoders/value/text.h"

typedef struct {
    Journal *journal;
    Caveats said; /* by the line at hand */
    Arena scratch;
} Heeding;

static bool mark(Heeding *heeding, const char *id) {
    Intent *intent = journal_find(heeding->journal, id);
    if (intent) {
        intent->caveats.was_called_off |= heeding->said.was_called_off;
        intent->caveats.says_failure |= heeding->said.says_failure;
    }
    return intent != NULL;
}

static void mark_with_elements(Heeding *heeding, Bytes word) {
    const char *id = arena_text(&heeding->scratch, word);
    mark(heeding, id);
    for (size_t i = 0; mark(heeding, arena_printf(&heeding->scratch, "%s#%zu", id, i));)
        i++;
}

/* The parts of 12:30 and of 1.5 are no words. */
static bool is_break(Bytes line, size_t at) {
    uint8_t c = line.data[at];
    bool joins_digits = at && at + 1 < line.size && is_digit(line.data[at - 1]) &&
                        is_digit(line.data[at + 1]) && (c == ':' || c == '.');
    return c < 0x80 && !is_letter(c) && !is_digit(c) && c != '-' && c != '_' && !joins_digits;
}

/* An id may have breaks within it, so each short run of words is tried. */
static void mark_ids_in(Heeding *heeding, Bytes line) {
    const size_t most_breaks = 4;
    for (size_t start = 0; start < line.size; start++) {
        if (start && !is_break(line, start - 1))
            continue;
        arena_clear(&heeding->scratch);
        for (size_t end = start + 1, breaks = 0; end <= line.size && breaks <= most_breaks; end++) {
            if (end < line.size && !is_break(line, end))
                continue;
            mark_with_elements(heeding, bytes_of(line.data + start, end - start));
            breaks++;
        }
    }
}

void heed_unmatched_lines(const CsvCells *lines, const Mapping *mapping, Journal *journal) {
    Heeding heeding = {.journal = journal};
    FOR_EACH (line, *lines) {
        heeding.said = (Caveats){.was_called_off = line_calls_off(*line),
                                 .says_failure = names_failed_delivery(*line) ||
                                                 word_says_failure(mapping, *line)};
        if (heeding.said.was_called_off || heeding.said.says_failure)
            mark_ids_in(&heeding, *line);
    }
    arena_free(&heeding.scratch);
}
