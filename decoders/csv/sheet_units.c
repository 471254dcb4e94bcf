/* A table's amounts are all in base units, or all in tokens. */
#include "decoders/csv/sheet.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#define IN_TOKENS "_tokens"

bool field_is_in_tokens(const SheetField *field) {
    return strstr(field->name, IN_TOKENS);
}

/* A figure that is given both ways says nothing of the others: its two cells must agree. */
static bool tells_the_unit(const SheetLayout *layout, const SheetHeader *header, size_t field) {
    const SheetField *own = &layout->fields[field];
    if (own->holds != HOLDS_AMOUNT || header->column[field] == NO_COLUMN)
        return false;
    Bytes stem = bytes_of_text(own->name);
    stem.size -= field_is_in_tokens(own) ? strlen(IN_TOKENS) : 0;
    size_t twin = sheet_field_named(
        layout,
        field_is_in_tokens(own) ? stem : bytes_of_text(lasting_printf("%s" IN_TOKENS, own->name)));
    return !(layout->in_any_unit && is_one_of(stem, layout->in_any_unit)) &&
           (twin == layout->field_count || header->column[twin] == NO_COLUMN);
}

bool sheet_check_units(const SheetLayout *layout, const SheetHeader *header, Error *error) {
    const SheetField *in_units = NULL;
    const SheetField *in_tokens = NULL;
    for (size_t field = layout->field_count; field-- > 0;)
        if (tells_the_unit(layout, header, field))
            *(field_is_in_tokens(&layout->fields[field]) ? &in_tokens : &in_units) =
                &layout->fields[field];
    if (!in_units || !in_tokens)
        return true;
    Bytes name = text_trim(header->names->cells[header->column[in_units - layout->fields]]);
    return FAIL(error,
                "line %" PRIu64 ": %s is in tokens, but the column \"%.*s\" is read as %s, in base "
                "units; if it is in tokens too, give it to %s" IN_TOKENS " with --column",
                header->names->line, in_tokens->name, QUOTED(name), in_units->name, in_units->name);
}
