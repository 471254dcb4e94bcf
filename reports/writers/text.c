#include "decoders/value/text.h"
#include "reports/model/form.h"
#include "reports/writers/brief.h"
#include "reports/writers/writers.h"

enum {
    LABEL_WIDTH = 11,
    WIDEST_COLUMN = 40,
    NARROWEST_ROOM = 12,
    LINES_AT_A_GLANCE = 10, /* so the answer is not repeated after them */
    /* In a brief: of any one sentence, and of the note on what is left out. */
    SENTENCE_LINES = 16,
    NOTE_LINES = 3,
};

typedef struct {
    Presenter presenter;
    Destination destination;
    int indent;
    Buffer line;    /* escaped already */
    Buffer passage; /* the line, once it is wrapped */
    Buffer answer;  /* the first passage */
    Buffer caveat;  /* a warning that comes right after it */
    Buffer *copy;   /* which of those the next passage is, or NULL */
    size_t lines;
    size_t sentence_lines; /* the most that one may take, or 0 for any number */
    bool in_entry;
    Brief *brief; /* that the passages go to, or NULL if they go straight to the stream */
} Text;

/* How much fits into `*cells`, which becomes the cells that it takes, and into `bytes`. */
static size_t fitting_prefix(Bytes text, size_t *cells, size_t bytes) {
    size_t size = 0;
    size_t used = 0;
    for (uint32_t character = 0; size < text.size; used += character_width(character)) {
        size_t length = utf8_decode(bytes_after(text, size), &character);
        if (size && (used + character_width(character) > *cells || size + length > bytes))
            break;
        size += length;
    }
    *cells = used;
    return size;
}

static size_t space_up_to(Bytes text, size_t at) {
    while (at && text.data[at] != ' ')
        at--;
    return at;
}

/* Breaks at a space where it can, so that an id, a hash, or an option with its value can be copied
 * whole. */
static size_t line_break(const Text *text, Bytes rest, size_t margin) {
    size_t width = text->destination.width;
    size_t cells = width ? max_u64(width, margin + NARROWEST_ROOM) - margin : SIZE_MAX;
    size_t bytes = text->destination.is_brief ? BRIEF_WIDTH - margin : SIZE_MAX;
    size_t size = fitting_prefix(rest, &cells, bytes);
    if (size == rest.size)
        return size;
    size_t space = space_up_to(rest, size);
    size_t before = space ? space_up_to(rest, space - 1) : 0;
    if (before && bytes_start_with(bytes_after(rest, before), BYTES(" --")))
        return before;
    return space ? space : size;
}

/* Adds to the line, and returns how many cells that takes. */
static size_t add(Text *text, const char *words) {
    size_t start = text->line.size;
    size_t cells = SIZE_MAX;
    text_append_escaped(&text->line, bytes_of_text(words));
    fitting_prefix(bytes_after(buffer_bytes(&text->line), start), &cells, SIZE_MAX);
    return cells;
}

static void end_passage(Text *text) {
    Bytes passage = buffer_bytes(&text->passage);
    if (text->copy)
        buffer_append(text->copy, passage);
    text->copy = NULL;
    if (text->brief && text->lines)
        brief_passage(text->brief, passage);
    else
        fwrite(passage.data, 1, passage.size, text->destination.stream);
    text->lines += count_lines(passage);
    text->line.size = text->passage.size = 0;
}

/* False if it will not be shown. */
static bool start_item(Text *text) {
    return !text->brief || text->in_entry || brief_item(text->brief);
}

static int hanging_of(const char *label) {
    return label ? (int)max_u64(strlen(label) + 1, LABEL_WIDTH) : 0;
}

/* `style` is an SGR code, or 0. Where the line is wrapped, it lines up after `label`. */
static void end_line(Text *text, int indent, const char *label, int style) {
    int hanging = hanging_of(label);
    Bytes rest = buffer_bytes(&text->line);
    while (rest.size && rest.data[rest.size - 1] == ' ')
        rest.size--;
    style = text->destination.has_colour ? style : 0;
    for (size_t lines = 1; lines == 1 || rest.size; lines++) {
        size_t size = line_break(text, rest, (size_t)indent + (size_t)hanging);
        if (lines == text->sentence_lines && size < rest.size) {
            rest = BYTES("... " BRIEF_HINT);
            size = rest.size;
        }
        if (style)
            buffer_printf(&text->passage, "\x1b[1;%dm", style);
        buffer_printf(&text->passage, "%*s%-*s%.*s%s\n", indent, "", hanging, label ? label : "",
                      (int)size, size ? (const char *)rest.data : "", style ? "\x1b[0m" : "");
        rest = bytes_after(rest, size + (size < rest.size && rest.data[size] == ' '));
        label = NULL;
    }
    end_passage(text);
}

static void end_command(Text *text, const char *label) {
    buffer_printf(&text->passage, "%*s%-*s", text->indent, "", hanging_of(label),
                  label ? label : "");
    shell_fold(&text->passage, buffer_bytes(&text->line), text->passage.size,
               text->destination.is_brief ? BRIEF_WIDTH : SIZE_MAX);
    buffer_append_byte(&text->passage, '\n');
    end_passage(text);
}

static int style_of(Tone tone) {
    static const int codes[] = {
        [TONE_NONE] = 1, [TONE_GOOD] = 32, [TONE_NEUTRAL] = 36, [TONE_WAIT] = 33, [TONE_BAD] = 31};
    return codes[tone];
}

static void heading(Text *text, int indent, const char *title, Cell state) {
    buffer_append_byte(&text->passage, '\n');
    add(text, title);
    if (state.kind)
        buffer_printf(&text->line, ": %s", state.text);
    end_line(text, indent, NULL, style_of(state.tone));
    text->indent = indent + 2;
}

static void write_conclusion(Presenter *out, const char *subject, Cell state,
                             const char *sentence) {
    (void)subject;
    ((Text *)out)->copy = &((Text *)out)->answer;
    add((Text *)out, sentence);
    end_line((Text *)out, 0, NULL, style_of(state.tone));
}

static void start_section(Text *text, const char *title, bool is_aside) {
    if (text->brief)
        brief_section(text->brief, title, is_aside);
    text->in_entry = false;
    heading(text, 0, title, (Cell){0});
}

static void write_section(Presenter *out, const char *title) {
    start_section((Text *)out, title, false);
}

static void write_aside(Presenter *out, const char *title) {
    start_section((Text *)out, title, true);
}

static void write_entry(Presenter *out, const char *title, Cell state) {
    Text *text = (Text *)out;
    if (text->brief)
        brief_item(text->brief);
    text->in_entry = true;
    heading(text, 2, title, state);
}

static void write_line(Presenter *out, const char *label, Cell cell) {
    Text *text = (Text *)out;
    if (!start_item(text))
        return;
    if (cell.tone == TONE_WAIT && text->lines == count_lines(buffer_bytes(&text->answer)))
        text->copy = &text->caveat;
    add(text, in_words(cell));
    if (cell.kind == CELL_COMMAND)
        end_command(text, label);
    else
        end_line(text, text->indent, label, cell.tone ? style_of(cell.tone) : 0);
}

/* A table's columns as text shows them. A width of 0 means that no row has anything there. */
typedef struct {
    RowCursor row;
    TableForm form;
    size_t widths[MOST_COLUMNS];
    size_t rows_with[TONE_BAD + 1];
    const Cell *group;
} Grid;

static const char *grid_text(Grid *grid, size_t column) {
    return cell_for_people(formed_cell(&grid->form, &grid->row, column), &grid->row.arena);
}

static void measure(Text *text, Grid *grid) {
    const Table *table = grid->row.table;
    while (next_row(&grid->row)) {
        for (size_t i = 0; i < table->column_count; i++) {
            const TableColumn *column = &table->columns[i];
            if (column->role == ROLE_GROUP)
                grid->group = &grid->row.cells[i];
            if (!column->title || !grid->row.cells[i].kind || column->role == ROLE_DETAIL)
                continue;
            size_t width = min_size(add(text, grid_text(grid, i)), WIDEST_COLUMN);
            grid->widths[i] =
                max_u64(max_u64(width, add(text, grid->form.columns[i].title)), grid->widths[i]);
            text->line.size = 0;
        }
        grid->rows_with[grid->group ? grid->group->tone : TONE_NONE]++;
    }
}

static void add_padded(Text *text, const char *words, size_t width, bool is_number) {
    size_t start = text->line.size;
    size_t cells = add(text, words);
    int padding = cells < width ? (int)(width - cells) : 0;
    text->line.size = start;
    buffer_printf(&text->line, "%*s", is_number ? padding : 0, "");
    add(text, words);
    buffer_printf(&text->line, "%*s", is_number ? 2 : padding + 2, "");
}

static void write_row(Text *text, Grid *grid, bool is_header) {
    const Table *table = grid->row.table;
    Tone tone = TONE_NONE;
    for (int wide = 0; wide <= 1; wide++) {
        for (size_t i = 0; i < table->column_count; i++) {
            const TableColumn *column = &table->columns[i];
            if (!grid->widths[i] || column->role == ROLE_GROUP ||
                (column->role == ROLE_WIDE) != wide)
                continue;
            add_padded(text, is_header ? grid->form.columns[i].title : grid_text(grid, i),
                       grid->widths[i], column->role == ROLE_NUMBER);
            tone = is_header || tone ? tone : grid->row.cells[i].tone;
        }
    }
    end_line(text, text->indent, NULL, tone >= TONE_WAIT ? style_of(tone) : 0);
    for (size_t i = 0; !is_header && i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        if (column->role != ROLE_DETAIL || !grid->row.cells[i].kind)
            continue;
        buffer_printf(&text->line, "%s%s: ", text->line.size ? "; " : "", column->title);
        add(text, row_text(&grid->row, i));
    }
    if (text->line.size)
        end_line(text, text->indent + 4, NULL, 0);
}

static void write_table(Presenter *out, const Table *table) {
    Text *text = (Text *)out;
    if (table->layout > LAYOUT_TILES)
        return;
    Grid grid = {.row.table = table, .form = table_form(table, (Blanks){" ", " ", " ", 0})};
    measure(text, &grid);
    for (int tone = TONE_BAD; tone >= TONE_NONE; tone--) {
        for (size_t written = 0; grid.rows_with[tone] && next_row(&grid.row);) {
            if ((grid.group && grid.group->tone != (Tone)tone) || !start_item(text))
                continue;
            if (!written && grid.group)
                heading(text, 2, lasting_printf("%s (%zu)", grid.group->text, grid.rows_with[tone]),
                        (Cell){.tone = (Tone)tone});
            if (!written++ && table->layout == LAYOUT_ROWS)
                write_row(text, &grid, true);
            write_row(text, &grid, false);
        }
    }
}

static void tell_what_is_left_out(Text *text, const Titles *titles) {
    if (!titles->count)
        return;
    FOR_EACH (title, *titles) {
        add(text, text->line.size ? "; " : "Not shown: ");
        add(text, *title);
    }
    text->sentence_lines = NOTE_LINES;
    add(text, ". " BRIEF_HINT);
    buffer_append_byte(&text->passage, '\n');
    end_line(text, 0, NULL, 0);
}

/* The start has scrolled away by now. */
static void finish(Presenter *out) {
    Text *text = (Text *)out;
    Brief *brief = text->brief;
    Bytes answer = buffer_bytes(&text->answer);
    bool repeats_answer = text->lines > LINES_AT_A_GLANCE;
    text->brief = NULL;
    if (brief) {
        size_t room =
            BRIEF_LINES - 2 * count_lines(answer) - count_lines(buffer_bytes(&text->caveat)) - 1;
        if (brief_lines(brief) > room)
            room -= 1 + NOTE_LINES;
        Titles left_out = brief_write(brief, room, text->destination.stream);
        tell_what_is_left_out(text, &left_out);
    }
    if (repeats_answer)
        fprintf(text->destination.stream, "\n%s%s", buffer_text(&text->caveat),
                buffer_text(&text->answer));
}

Presenter *text_presenter(Destination destination) {
    Text *text = allocate(1, sizeof *text);
    *text = (Text){{write_conclusion, write_section, write_entry, write_line, write_table, finish,
                    .aside = destination.is_brief ? write_aside : NULL},
                   destination,
                   .indent = 2,
                   .sentence_lines = destination.is_brief ? SENTENCE_LINES : 0,
                   .brief = destination.is_brief ? brief_new() : NULL};
    return &text->presenter;
}
