#include "reports/model/naming.h"

#include "audit/tables/parties.h"

/* In a sentence, an account becomes "Treasury (2inah-...)". */
static const char *text_with_names(const char *text, const Register *names) {
    Buffer named = {0};
    const uint8_t *copied = (const uint8_t *)text;
    for (Bytes rest = bytes_of_text(text); rest.size;) {
        Bytes word = take_account_word(&rest);
        Account account;
        const AccountName *name =
            word.size >= strlen("aaaaa-aa") && account_parse(word, &account, &(Error){0})
                ? register_name_of(names, &account)
                : NULL;
        if (!name)
            continue;
        buffer_append(&named, bytes_of(copied, (size_t)(word.data - copied)));
        buffer_printf(&named, "%s (%.*s)", name->text, (int)word.size, word.data);
        copied = word.data + word.size;
    }
    if (!named.size)
        return text;
    buffer_printf(&named, "%s", (const char *)copied);
    return arena_adopt(lasting(), &named);
}

static Cell cell_with_name(Cell cell, const Register *names) {
    const AccountName *name =
        cell.kind == CELL_ACCOUNT ? register_name_of(names, &cell.account) : NULL;
    if (name)
        cell.name = name->text;
    return cell;
}

typedef struct {
    Table plain;
    const Register *names;
    size_t source[MOST_COLUMNS]; /* of each added column */
} NamedRows;

static void fill_named(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const NamedRows *rows = table->rows;
    table_fill(&rows->plain, row, cells, arena);
    for (size_t i = 0; i < table->column_count; i++)
        cells[i] = i < rows->plain.column_count ? cell_with_name(cells[i], rows->names)
                                                : cell_text(cells[rows->source[i]].name);
}

Table table_with_names(const Table *table, const Register *names) {
    if (!names->names.count || table->layout != LAYOUT_ROWS || !table->column_count)
        return *table;
    NamedRows *rows = arena_array(lasting(), 1, sizeof *rows);
    TableColumn *columns = arena_array(lasting(), MOST_COLUMNS, sizeof *columns);
    bool has_accounts[MOST_COLUMNS] = {0};
    Table named = *table;
    *rows = (NamedRows){*table, .names = names};
    memcpy(columns, table->columns, table->column_count * sizeof *columns);
    for (RowCursor row = {.table = table}; !table->as_sheet && next_row(&row);)
        for (size_t i = 0; i < table->column_count; i++)
            has_accounts[i] |= row.cells[i].kind == CELL_ACCOUNT;
    for (size_t i = 0; i < table->column_count && named.column_count < MOST_COLUMNS; i++) {
        if (!has_accounts[i] || !columns[i].key)
            continue;
        rows->source[named.column_count] = i;
        columns[named.column_count++] =
            (TableColumn){lasting_printf("%s_name", columns[i].key), .role = ROLE_NAME};
    }
    named.columns = columns;
    named.fill = fill_named;
    named.rows = rows;
    return named;
}

typedef struct {
    Presenter base;
    Presenter *inner;
    const Register *names;
} Naming;

static void conclusion(Presenter *out, const char *subject, Cell state, const char *sentence) {
    const Naming *naming = (Naming *)out;
    naming->inner->conclusion(naming->inner, subject, state,
                              text_with_names(sentence, naming->names));
}

static void section(Presenter *out, const char *title) {
    const Naming *naming = (Naming *)out;
    naming->inner->section(naming->inner, text_with_names(title, naming->names));
}

static void entry(Presenter *out, const char *title, Cell state) {
    const Naming *naming = (Naming *)out;
    naming->inner->entry(naming->inner, title, state);
}

static void line(Presenter *out, const char *label, Cell cell) {
    const Naming *naming = (Naming *)out;
    cell = cell_with_name(cell, naming->names);
    if (cell.kind == CELL_TEXT)
        cell.text = text_with_names(cell.text, naming->names);
    naming->inner->line(naming->inner, label, cell);
}

static void table(Presenter *out, const Table *plain) {
    const Naming *naming = (Naming *)out;
    Table named = table_with_names(plain, naming->names);
    Table sheet = plain->as_sheet ? table_with_names(plain->as_sheet, naming->names) : (Table){0};
    named.as_sheet = plain->as_sheet ? &sheet : NULL;
    naming->inner->table(naming->inner, &named);
}

static void finish(Presenter *out) {
    Presenter *inner = ((Naming *)out)->inner;
    if (inner->finish)
        inner->finish(inner);
}

static void part(Presenter *out, const char *name) {
    start_part(((Naming *)out)->inner, name);
}

static void aside(Presenter *out, const char *title) {
    start_aside(((Naming *)out)->inner, title);
}

Presenter *naming_presenter(Presenter *inner, const Register *names) {
    Naming naming = {{conclusion, section, entry, line, table, finish,
                      is_document(inner) ? part : NULL, is_brief(inner) ? aside : NULL},
                     inner,
                     names};
    return names->names.count ? &LASTING_COPY(naming)->base : inner;
}
