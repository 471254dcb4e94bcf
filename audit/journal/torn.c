#include "audit/journal/torn.h"

#include "decoders/json/json.h"
#include "decoders/value/text.h"

typedef struct {
    Input *whole;
    TornLine *torn;
    uint64_t line;
    bool has_seen_end;
    size_t held_back;
} Trimmer;

static const char *text_field(const Node *entry, const char *name) {
    const Node *field = node_field(entry, name);
    return node_is(field, NODE_TEXT) && field->bytes.size ? arena_text(lasting(), field->bytes)
                                                          : NULL;
}

static uint64_t count_newlines(Bytes text) {
    uint64_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

static void examine_end(Trimmer *trimmer, Bytes end) {
    size_t start = end.size;
    while (start && end.data[start - 1] != '\n')
        start--;
    Bytes line = bytes_after(end, start);
    if (!start || !text_trim(line).size)
        return;
    /* After a power cut, a file may have grown by zeros in place of what was written. */
    while (line.size && !line.data[line.size - 1])
        line.size--;
    const Node *entry = NULL;
    if (line.size && !json_is_cut_short(line, lasting(), &entry))
        return;
    trimmer->held_back = end.size - start;
    *trimmer->torn = (TornLine){trimmer->line + count_newlines(end), text_field(entry, "id"),
                                text_field(entry, "key")};
}

static bool read_trimmed(void *state, uint8_t *into, size_t capacity, size_t *size, Error *error) {
    enum {
        AHEAD_BYTES = 2 * LIMIT_TORN_LINE_BYTES
    };
    Trimmer *trimmer = state;
    Input *whole = trimmer->whole;
    if (!input_fill(whole, AHEAD_BYTES, error))
        return false;
    if (whole->window.size < AHEAD_BYTES && !trimmer->has_seen_end) {
        trimmer->has_seen_end = true;
        examine_end(trimmer, whole->window);
    }
    size_t kept = trimmer->has_seen_end ? trimmer->held_back : LIMIT_TORN_LINE_BYTES + 1;
    *size = min_size(capacity, whole->window.size - kept);
    memcpy(into, whole->window.data, *size);
    trimmer->line += count_newlines(bytes_of(into, *size));
    input_skip(whole, *size);
    return true;
}

Input input_without_torn_line(Input *whole, TornLine *torn) {
    Trimmer *trimmer = allocate(1, sizeof *trimmer);
    *trimmer = (Trimmer){whole, torn, .line = 1};
    return input_of_source((InputSource){read_trimmed, .state = trimmer});
}
