#include "decoders/csv/record_cells.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

/* Without a canister's interface, Candid shows only a hash of each name. These are tried besides
 * those that are wanted, so that a column of outcomes is still known for one. */
static const char *const usual_names[] = {"Ok",
                                          "Err",
                                          "ok",
                                          "err",
                                          "status",
                                          "state",
                                          "result",
                                          "error",
                                          "subaccount",
                                          "owner",
                                          "cancelled",
                                          "canceled",
                                          "refunded",
                                          "Timeout",
                                          "Duplicate",
                                          "FailedToWithdraw",
                                          "FailedToWithdrawFrom",
                                          "FailedToCreate",
                                          "FailedToCreateFrom"};

Bytes record_field_name(RecordCells *cells, const Node *field) {
    const Label *label = &field->label;
    if (!label->has_id)
        return label->name;
    FOR_EACH (wanted, cells->query->columns) {
        for (Bytes rest = wanted->name; rest.size;) {
            Bytes part = table_take_name(&rest);
            if (part.size > 0 && candid_field_id(part) == label->id)
                return part;
        }
    }
    for (size_t i = 0; i < COUNT_OF(usual_names); i++)
        if (label_is(label, usual_names[i]))
            return bytes_of_text(usual_names[i]);
    return bytes_of_text(nat_text(nat_of(label->id), &cells->scratch));
}

/* That of the path. It stays where it is until the next is asked for. */
static bool find_column(RecordCells *cells, RecordColumn **out) {
    size_t index = dict_get(&cells->columns_by_name, buffer_bytes(&cells->path));
    if (index == DICT_MISSING) {
        if (cells->columns.count == LIMIT_RECORD_COLUMNS)
            return FAIL(cells->error,
                        "the records have more than the limit of %d different fields; give a list "
                        "of records, with one for each row",
                        LIMIT_RECORD_COLUMNS);
        Bytes name = arena_copy(&cells->table->arena, buffer_bytes(&cells->path));
        index = cells->columns.count;
        dict_put(&cells->columns_by_name, name, index);
        LIST_PUSH(cells->columns, (RecordColumn){name, .wanted = table_wants(cells->query, name)});
    }
    *out = &cells->columns.items[index];
    return true;
}

static bool check_not_text(const RecordCells *cells, const WantedColumn *wanted) {
    return !wanted->is_text ||
           FAIL(cells->error, "the field \"%.*s\" holds several values, but is read as one text",
                QUOTED(wanted->name));
}

/* Of several values, none may pass for the row's own. */
static bool put(RecordCells *cells, Bytes text) {
    RecordColumn *column = NULL;
    if (!find_column(cells, &column))
        return false;
    if (column->wrapper || (column->is_given && !cells->open_lists))
        return FAIL(cells->error, "the field \"%.*s\" is given twice; keep one",
                    QUOTED(column->name));
    if (cells->open_lists && column->wanted) {
        if (!check_not_text(cells, column->wanted))
            return false;
        column->cell.size = 0;
        text = BYTES("(several values)");
    }
    if (column->cell.size && text.size)
        buffer_append(&column->cell, BYTES(", "));
    buffer_append(&column->cell, text);
    column->is_given = true;
    cells->values++;
    return true;
}

/* Bytes that are taken for a number keep their 0x, and so are refused. */
static bool put_bytes(RecordCells *cells, Bytes bytes) {
    RecordColumn *column = NULL;
    if (!find_column(cells, &column))
        return false;
    bool is_marked = !bytes.size || (column->wanted && column->wanted->is_number);
    return put(cells, bytes_of_text(arena_printf(&cells->scratch, "%s%s", is_marked ? "0x" : "",
                                                 hex_text(bytes, &cells->scratch))));
}

/* A numeral's point never groups, so 1.500 becomes 1.5000, which no locale reads otherwise. */
static bool put_numeral(RecordCells *cells, Bytes written) {
    RecordColumn *column = NULL;
    if (!find_column(cells, &column))
        return false;
    uint8_t *digits = arena_alloc(&cells->scratch, written.size + 1);
    size_t size = 0;
    for (size_t i = 0; i < written.size; i++)
        if (written.data[i] != '_')
            digits[size++] = written.data[i];
    if (column->wanted && column->wanted->is_number && size > 4 && digits[size - 4] == '.' &&
        is_digit(digits[size - 2]))
        digits[size++] = '0';
    return put(cells, bytes_of(digits, size));
}

/* JavaScript writes a BigInt as 500n. */
static bool put_text(RecordCells *cells, Bytes text) {
    RecordColumn *column = NULL;
    size_t digits = 0;
    while (digits < text.size && is_digit(text.data[digits]))
        digits++;
    if (!digits || !bytes_are(bytes_after(text, digits), "n"))
        return put(cells, text);
    return find_column(cells, &column) &&
           put(cells,
               column->wanted && column->wanted->is_number ? bytes_of(text.data, digits) : text);
}

static bool put_value(RecordCells *cells, const Node *value);

static bool put_field(RecordCells *cells, Bytes name, const Node *value) {
    size_t before = cells->path.size;
    if (before && cells->path.data[before - 1] != '/')
        buffer_append_byte(&cells->path, '.');
    buffer_append(&cells->path, name);
    if (cells->path.size > LIMIT_COLUMN_NAME_BYTES)
        return FAIL(cells->error, "a field's name is longer than the limit of %d bytes",
                    LIMIT_COLUMN_NAME_BYTES);
    bool ok = put_value(cells, value);
    cells->path.size = before;
    return ok;
}

static bool put_fields(RecordCells *cells, const Node *record) {
    size_t position = 0;
    FOR_CHILDREN (field, record) {
        Bytes name = record->kind == NODE_ARRAY
                         ? bytes_of_text(nat_text(nat_of(position++), &cells->scratch))
                         : record_field_name(cells, field);
        if (!put_field(cells, name, field))
            return false;
    }
    return true;
}

static bool is_bytes(RecordCells *cells, const Node *value, Bytes *out) {
    const Node *first = value->first;
    bool may_be = first && (first->kind == NODE_NUMERAL || first->kind == NODE_NAT) &&
                  (value->kind == NODE_ARRAY || bytes_are(first->label.name, "0"));
    bool is_buffer = value->count == 2 && node_field(value, "type") &&
                     node_is(node_field(value, "data"), NODE_ARRAY);
    return (may_be || is_buffer) && read_bytes(value, &cells->scratch, out, cells->error);
}

static bool wants_bytes(const RecordCells *cells) {
    const WantedColumn *wanted = table_wants(cells->query, buffer_bytes(&cells->path));
    return wanted && wanted->is_bytes;
}

/* JSON writes an option as a list of one or none, and bytes as a list of numbers. */
static bool put_list(RecordCells *cells, const Node *list) {
    Bytes bytes;
    if (is_bytes(cells, list, &bytes) && (list->count > 1 || wants_bytes(cells)))
        return put_bytes(cells, bytes);
    if (list->count == 1 && list->first->kind == NODE_ARRAY && !list->first->count &&
        wants_bytes(cells))
        return put_bytes(cells, (Bytes){0});
    if (list->count <= 1)
        return list->first ? put_value(cells, list->first) : put(cells, (Bytes){0});
    cells->open_lists++;
    FOR_CHILDREN (item, list)
        if (!put_value(cells, item))
            return false;
    cells->open_lists--;
    return true;
}

static bool is_account(RecordCells *cells, const Node *record, Account *out) {
    return node_field(record, "owner") &&
           record->count == 1U + (node_field(record, "subaccount") != NULL) &&
           read_account(record, &cells->scratch, out, cells->error);
}

static bool wants_a_part(const RecordCells *cells) {
    Bytes path = buffer_bytes(&cells->path);
    FOR_EACH (wanted, cells->query->columns)
        for (size_t i = 0; i < wanted->name.size; i++)
            if (wanted->name.data[i] == '.' &&
                csv_names_agree(bytes_of(wanted->name.data, i), path))
                return true;
    return false;
}

/* In JSON, nothing tells a record of one field from a variant. */
static bool put_variant(RecordCells *cells, const Node *variant) {
    Bytes tag = record_field_name(cells, variant->first);
    return put(cells, tag) &&
           (variant->first->kind == NODE_NULL || put_field(cells, tag, variant->first));
}

static bool put_record(RecordCells *cells, const Node *record) {
    const Node *principal = node_field(record, "__principal__");
    Account account;
    Bytes bytes;
    if (!record->count)
        return put(cells, (Bytes){0});
    if (principal && record->count == 1)
        return put_value(cells, principal);
    if (is_account(cells, record, &account))
        return put(cells, bytes_of_text(account_text(&account).text)) &&
               (!wants_a_part(cells) || put_fields(cells, record));
    if (is_bytes(cells, record, &bytes)) /* or a tuple of small numbers */
        return put_bytes(cells, bytes) && (!wants_a_part(cells) || put_fields(cells, record));
    if (record->count == 1)
        return put_variant(cells, record);
    /* Left empty, it would pass for a field that the row does not have. */
    const WantedColumn *wanted = table_wants(cells->query, buffer_bytes(&cells->path));
    if (wanted && !((wants_a_part(cells) || check_not_text(cells, wanted)) &&
                    put(cells, BYTES("(a record)"))))
        return false;
    return put_fields(cells, record);
}

static bool put_value(RecordCells *cells, const Node *value) {
    Principal principal;
    if (value == cells->shared_with)
        return true;
    switch (value->kind) {
    case NODE_TEXT:
        return put_text(cells, value->bytes);
    case NODE_NUMERAL:
        return put_numeral(cells, value->bytes);
    case NODE_NAT:
        return put(cells, bytes_of_text(nat_text(value->nat, &cells->scratch)));
    case NODE_BOOL:
        return put(cells, bytes_of_text(value->nat.small ? "true" : "false"));
    case NODE_BLOB:
        return put_bytes(cells, value->bytes);
    case NODE_PRINCIPAL:
        return read_principal(value, &principal, cells->error) &&
               put(cells, bytes_of_text(principal_text(&principal).text));
    case NODE_NULL:
        return put(cells, (Bytes){0});
    case NODE_OPTION:
        return put_value(cells, value->first);
    case NODE_VARIANT:
        return put_variant(cells, value);
    case NODE_ARRAY:
        return put_list(cells, value);
    case NODE_MAP:
        return put_record(cells, value);
    default:
        return FAIL_EXPECTED(cells->error, "a value for a cell", value);
    }
}

static Bytes take_cell(RecordCells *cells, RecordColumn *column) {
    Bytes cell = column->cell.size ? arena_copy(&cells->table->arena, buffer_bytes(&column->cell))
                                   : BYTES("");
    column->cell.size = 0;
    column->is_given = false;
    return cell;
}

bool record_add_row(RecordCells *cells, const Node *record) {
    CsvTable *table = cells->table;
    if (!put_fields(cells, record))
        return false;
    cells->cells += cells->columns.count;
    if (cells->cells > LIMIT_FREE_CELLS + LIMIT_CELLS_PER_VALUE * cells->values)
        return FAIL(cells->error,
                    "the records share so few fields that their table would pass the limit of %d "
                    "cells for each value",
                    LIMIT_CELLS_PER_VALUE);
    if (!table->rows.count)
        LIST_PUSH(table->rows, (CsvRow){.line = record->place});
    CsvRow row = {record->place, arena_array(&table->arena, cells->columns.count, sizeof(Bytes)),
                  cells->columns.count, .record = table->rows.count};
    for (size_t i = 0; i < row.count; i++) {
        RecordColumn *column = &cells->columns.items[i];
        row.cells[i] = column->wrapper ? column->shared : take_cell(cells, column);
    }
    LIST_PUSH(table->rows, row);
    arena_clear(&cells->scratch);
    return true;
}

/* `{"Ok": {"rows": […]}}` says nothing by its tag. */
static bool put_beside_list(RecordCells *cells, const Node *wrapper) {
    while (wrapper != cells->shared_with && wrapper->count == 1)
        wrapper = wrapper->first;
    return wrapper == cells->shared_with || put_fields(cells, wrapper);
}

bool record_share(RecordCells *cells, const Node *wrapper, const Node *list) {
    buffer_append(&cells->path, BYTES(TABLE_OUTER_PREFIX));
    cells->shared_with = list;
    if (!put_beside_list(cells, wrapper))
        return false;
    cells->shared_with = NULL;
    cells->path.size = 0;
    FOR_EACH (column, cells->columns) {
        if (!column->is_given)
            continue;
        if (column->cell.size > LIMIT_SHARED_CELL_BYTES)
            return FAIL(cells->error,
                        "\"%.*s\", beside the list, is longer than the limit of %d bytes; take it "
                        "out",
                        QUOTED(column->name), LIMIT_SHARED_CELL_BYTES);
        column->shared = take_cell(cells, column);
        column->wrapper = wrapper;
    }
    return true;
}

void record_unshare(RecordCells *cells, const Node *wrapper) {
    FOR_EACH (column, cells->columns)
        if (column->wrapper == wrapper)
            column->wrapper = NULL;
}

void record_finish(RecordCells *cells) {
    CsvRow header = {.cells =
                         arena_array(&cells->table->arena, cells->columns.count, sizeof(Bytes))};
    FOR_EACH (column, cells->columns) {
        header.cells[header.count++] = column->name;
        buffer_free(&column->cell);
    }
    if (cells->table->rows.count) {
        header.line = cells->table->rows.items[0].line;
        cells->table->rows.items[0] = header;
    }
    release(cells->columns.items);
    row_set_clear(&cells->columns_by_name);
    buffer_free(&cells->path);
    arena_free(&cells->scratch);
}
