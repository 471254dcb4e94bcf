#include "decoders/value/text.h"
#include "reports/model/form.h"
#include "reports/writers/writers.h"

enum {
    LABEL_WIDTH = 11,
    WIDEST_COLUMN = 40
};

typedef struct {
    Presenter presenter;
    Destination destination;
    int indent;
    Buffer line; /* escaped already */
} Text;

/* How much fits into `*cells`, which becomes the cells that it takes. */
static size_t fitting_prefix(Bytes text, size_t *cells) {
    size_t size = 0;
    size_t used = 0;
    for (uint32_t character = 0; size < text.size; used += character_width(character)) {
        size_t length = utf8_decode(bytes_after(text, size), &character);
        if (size && used + character_width(character) > *cells)
            break;
        size += length;
    }
    *cells = used;
    return size;
}

/* Breaks at a space where it can, so that an id or a hash can be copied whole. */
static size_t line_break(Bytes text, size_t cells) {
    size_t size = fitting_prefix(text, &cells);
    size_t space = size;
    while (space && space < text.size && text.data[space] != ' ')
        space--;
    return space ? space : size;
}

/* Adds to the line, and returns how many cells that takes. */
static size_t add(Text *text, const char *words) {
    size_t start = text->line.size;
    size_t cells = SIZE_MAX;
    text_append_escaped(&text->line, bytes_of_text(words));
    fitting_prefix(bytes_after(buffer_bytes(&text->line), start), &cells);
    return cells;
}

/* `style` is an SGR code, or 0. Where the line is wrapped, it lines up after `label`. */
static void end_line(Text *text, int indent, const char *label, int style, bool may_wrap) {
    FILE *stream = text->destination.stream;
    int hanging = !label ? 0 : strlen(label) < LABEL_WIDTH ? LABEL_WIDTH : (int)strlen(label) + 1;
    int room = (int)text->destination.width - indent - hanging;
    Bytes rest = buffer_bytes(&text->line);
    while (rest.size && rest.data[rest.size - 1] == ' ')
        rest.size--;
    style = text->destination.has_colour ? style : 0;
    do {
        size_t size = room > 1 && may_wrap ? line_break(rest, (size_t)room) : rest.size;
        if (style)
            fprintf(stream, "\x1b[1;%dm", style);
        fprintf(stream, "%*s%-*s%.*s%s\n", indent, "", hanging, label ? label : "", (int)size,
                size ? (const char *)rest.data : "", style ? "\x1b[0m" : "");
        rest = bytes_after(rest, size + (size < rest.size && rest.data[size] == ' '));
        label = NULL;
    } while (rest.size);
    text->line.size = 0;
}

static int style_of(Tone tone) {
    static const int codes[] = {
        [TONE_NONE] = 1, [TONE_GOOD] = 32, [TONE_NEUTRAL] = 36, [TONE_WAIT] = 33, [TONE_BAD] = 31};
    return codes[tone];
}

static void heading(Text *text, int indent, const char *title, Cell state) {
    fputc('\n', text->destination.stream);
    add(text, title);
    if (state.kind)
        buffer_printf(&text->line, ": %s", state.text);
    end_line(text, indent, NULL, style_of(state.tone), true);
    text->indent = indent + 2;
}

static void write_conclusion(Presenter *out, const char *subject, Cell state,
                             const char *sentence) {
    (void)subject;
    add((Text *)out, sentence);
    end_line((Text *)out, 0, NULL, style_of(state.tone), true);
}

static void write_section(Presenter *out, const char *title) {
    heading((Text *)out, 0, title, (Cell){0});
}

static void write_entry(Presenter *out, const char *title, Cell state) {
    heading((Text *)out, 2, title, state);
}

static void write_line(Presenter *out, const char *label, Cell cell) {
    Text *text = (Text *)out;
    add(text, in_words(cell));
    end_line(text, text->indent, label, cell.tone ? style_of(cell.tone) : 0,
             cell.kind != CELL_COMMAND);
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
    end_line(text, text->indent, NULL, tone >= TONE_WAIT ? style_of(tone) : 0, true);
    for (size_t i = 0; !is_header && i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        if (column->role != ROLE_DETAIL || !grid->row.cells[i].kind)
            continue;
        buffer_printf(&text->line, "%s%s: ", text->line.size ? "; " : "", column->title);
        add(text, row_text(&grid->row, i));
    }
    if (text->line.size)
        end_line(text, text->indent + 4, NULL, 0, true);
}

static void write_table(Presenter *out, const Table *table) {
    Text *text = (Text *)out;
    if (table->layout > LAYOUT_TILES)
        return;
    Grid grid = {.row.table = table, .form = table_form(table, (Blanks){" ", " ", " "})};
    measure(text, &grid);
    for (int tone = TONE_BAD; tone >= TONE_NONE; tone--) {
        for (size_t written = 0; grid.rows_with[tone] && next_row(&grid.row);) {
            if (grid.group && grid.group->tone != (Tone)tone)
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

Presenter *text_presenter(Destination destination) {
    Text *text = allocate(1, sizeof *text);
    *text = (Text){{write_conclusion, write_section, write_entry, write_line, .table = write_table},
                   destination,
                   .indent = 2};
    return &text->presenter;
}
