#include "decoders/csv/table.h"

#include "decoders/dump/syntax.h"
#include "decoders/io/filter.h"
#include "decoders/value/text.h"

/* Such as below a warning of dfx, or a fence of Markdown. 0 if there are none. */
static unsigned line_of_late_records(Bytes head) {
    enum {
        LINES_TRIED = 20
    };
    for (unsigned line = 1; line <= LINES_TRIED && head.size; line++) {
        if (text_trim(csv_first_line(head)).size && syntax_has_records(head))
            return line;
        head = bytes_after(head, csv_first_line(head).size);
    }
    return 0;
}

static bool read_separated(Input *input, const TableQuery *query, CsvTable *table, Error *error) {
    unsigned late = line_of_late_records(input->window);
    bool ok = csv_read_table(input, query->is_header, query->context, table, error) &&
              (table->rows.count || FAIL(error, "expected a table with a header"));
    if (late && !(table->rows.count && query->is_header(query->context, table->rows.items)))
        return FAIL(error, "JSON or Candid text starts on line %u; remove the lines around it",
                    late);
    return ok;
}

bool table_read(Input *input, const TableQuery *query, CsvTable *table, Error *error) {
    if (container_is_zip(input->window))
        return workbook_read_table(input, query, table, error);
    if (query->pattern)
        return log_read_table(input, query, table, error);
    if (syntax_has_records(input->window))
        return records_read_table(input, query, table, error);
    return read_separated(input, query, table, error);
}
