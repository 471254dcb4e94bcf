#include "decoders/csv/mapping.h"

#include "decoders/csv/csv.h"
#include "decoders/value/text.h"

bool mapping_add(Assignments *list, const char *given, Error *error) {
    const char *equals = strchr(given, '=');
    if (!equals || equals == given || !equals[1])
        return FAIL(error, "expected a field, = and a text, found \"%s\"", given);
    LIST_PUSH(*list,
              (Assignment){lasting_printf("%.*s", (int)(equals - given), given), equals + 1, true});
    return true;
}

bool mapping_add_meaning(Mapping *mapping, const char *given, Error *error) {
    const char *equals = strrchr(given, '=');
    if (!equals)
        return FAIL(error, "expected a word, = and what it means, found \"%s\"", given);
    LIST_PUSH(mapping->meanings, (Assignment){lasting_printf("%.*s", (int)(equals - given), given),
                                              .text = equals + 1});
    return true;
}

bool mapping_set_date_order(Mapping *mapping, const char *given, Error *error) {
    mapping->date_order =
        (DateStyle){text_equal_ignoring_case(bytes_of_text(given), BYTES("day")),
                    text_equal_ignoring_case(bytes_of_text(given), BYTES("month"))};
    return mapping_has_date_order(mapping) ||
           FAIL(error, "expected day or month, whichever comes first, found \"%s\"", given);
}

bool mapping_has_date_order(const Mapping *mapping) {
    return mapping->date_order.day_comes_first || mapping->date_order.month_comes_first;
}

const char *mapping_meaning(const Mapping *mapping, Bytes word) {
    FOR_EACH (meaning, mapping->meanings)
        if (text_fits_pattern(word, text_trim(bytes_of_text(meaning->field))))
            return meaning->text;
    return NULL;
}

Bytes mapping_value(const Mapping *mapping, const char *field) {
    FOR_EACH (value, mapping->values) {
        if (csv_names_agree(bytes_of_text(value->field), bytes_of_text(field))) {
            value->is_needed = false;
            return bytes_of_text(value->text);
        }
    }
    return (Bytes){0};
}

bool mapping_check_used(const Mapping *mapping, Error *error) {
    FOR_EACH (column, mapping->columns)
        if (column->is_needed)
            return FAIL(error,
                        "--column %s=%s: no table given has both such a field and a column of that "
                        "name; check the spelling of each",
                        column->field, column->text);
    FOR_EACH (value, mapping->values)
        if (value->is_needed)
            return FAIL(error, "--set %s: no file given has such a field, or it is set twice",
                        value->field);
    return true;
}
