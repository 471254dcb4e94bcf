/* Finding the rows in JSON or Candid text: the records of one list, whatever is wrapped around it.
 */
#include "decoders/csv/record_cells.h"
#include "decoders/dump/syntax.h"

typedef struct {
    RecordCells cells;
    Builder builder;
} RecordsReader;

typedef LIST(const Node *) Lists;

static const Node *without_option(const Node *node) {
    while (node->kind == NODE_OPTION)
        node = node->first;
    return node;
}

static bool has_fields(const Node *node) {
    return node->kind == NODE_MAP || node->kind == NODE_VARIANT;
}

/* JSON writes a tuple as a list. One of numbers alone is more likely bytes. */
static bool may_be_row(const Node *node) {
    for (const Node *item = node->kind == NODE_ARRAY ? node->first : NULL; item; item = item->next)
        if (item->kind != NODE_NUMERAL)
            return true;
    return has_fields(node);
}

static bool is_list_of_rows(const Node *node) {
    bool has_row = false;
    for (const Node *item = node->kind == NODE_ARRAY ? node->first : NULL; item;
         item = item->next) {
        if (item->kind != NODE_NULL && !may_be_row(without_option(item)))
            return false;
        has_row |= item->kind != NODE_NULL;
    }
    return has_row;
}

static bool is_wrapped_nothing(const Node *node) {
    while ((has_fields(node) || node->kind == NODE_OPTION) && node->count == 1)
        node = node->first;
    return node->kind == NODE_ARRAY && !node->count;
}

static void find_lists(const Node *node, Lists *lists) {
    if (is_list_of_rows(node))
        LIST_PUSH(*lists, node);
    else if (has_fields(node) || node->kind == NODE_OPTION)
        FOR_CHILDREN (field, node)
            find_lists(field, lists);
}

/* How many of the wanted columns start with one of its fields; for a list, its first row's. */
static size_t count_wanted(RecordCells *cells, const Node *node) {
    size_t count = 0;
    while (is_list_of_rows(node))
        node = without_option(node->first);
    for (const Node *field = has_fields(node) ? node->first : NULL; field; field = field->next) {
        Bytes name = record_field_name(cells, field);
        FOR_EACH (wanted, cells->query->columns)
            count += csv_names_agree(name, table_take_name((Bytes[]){wanted->name}));
    }
    return count;
}

/* A row may hold lists of its own, so the wanted columns decide. Where none is found, a whole
 * document is more likely a wrapper. `*out` stays NULL for a row. */
static bool find_wrapped(RecordCells *cells, const Node *node, bool is_document, const Node **out) {
    Lists lists = {0};
    find_lists(node, &lists);
    size_t own = lists.count ? count_wanted(cells, node) : 0;
    const Node *other = NULL;
    bool is_wrapper = false;
    FOR_EACH (list, lists) {
        size_t inner = count_wanted(cells, *list);
        if (!inner && (*list)->count == 1 &&
            (node->count > 1 || lists.count > 1)) /* an option, in JSON */
            continue;
        is_wrapper |= inner > own || (is_document && !own);
        other = *out;
        *out = *list;
    }
    release(lists.items);
    *out = is_wrapper ? *out : NULL;
    if (!*out || !other)
        return true;
    Bytes first = record_field_name(cells, other);
    Bytes second = record_field_name(cells, *out);
    return FAIL(cells->error,
                "it holds several lists, such as \"%.*s\" and \"%.*s\"; give one alone, or join "
                "them",
                QUOTED(first), QUOTED(second));
}

static bool add_rows(RecordCells *cells, const Node *node, bool is_document) {
    const Node *list = NULL;
    node = without_option(node);
    if (node->kind == NODE_NULL || (node->kind == NODE_MAP && !node->count) ||
        is_wrapped_nothing(node))
        return true;
    if (is_list_of_rows(node)) {
        FOR_CHILDREN (item, node)
            if (!add_rows(cells, item, false))
                return false;
        return true;
    }
    if (!has_fields(node) && node->kind != NODE_ARRAY && is_document && cells->table->rows.count)
        return FAIL(cells->error, "a further value follows the rows; if it is a total or the next "
                                  "page's start, check that no row is missing, and take it out");
    if (!has_fields(node) && node->kind != NODE_ARRAY)
        return FAIL_EXPECTED(cells->error, "a record for each row", node);
    if (!find_wrapped(cells, node, is_document, &list))
        return false;
    if (!list)
        return record_add_row(cells, node) ||
               (node->place != cells->line_read &&
                FAIL_AT(cells->error, "the record on line %" PRIu32, node->place));
    if (!record_share(cells, node, list) || !add_rows(cells, list, false))
        return false;
    record_unshare(cells, node);
    return true;
}

static bool take_document(void *context, Node *node, const Node *holder, uint64_t line,
                          Error *error) {
    (void)holder, (void)line, (void)error;
    RecordsReader *reader = context;
    reader->cells.line_read = reader->builder.place;
    return add_rows(&reader->cells, node, !reader->builder.depth);
}

bool records_read_table(Input *input, const TableQuery *query, CsvTable *table, Error *error) {
    RecordsReader reader = {.cells = {query, table, .error = error}};
    Arena arena = {0};
    builder_init(&reader.builder, &arena, &(NodeSink){take_document, .context = &reader}, error);
    reader.builder.keeps_inner_arrays = true;
    reader.builder.most_bytes = LIMIT_WRAPPED_LIST_BYTES;
    bool ok = syntax_read(syntax_of(input->window), input, &reader.builder);
    record_finish(&reader.cells);
    arena_free(&arena);
    return ok;
}
