#include "reports/format.h"

static const Format formats[] = {
    {"text", false, write_text_report},  {"json", false, write_json_report},
    {"csv", true, write_csv_report},     {"html", true, write_html_report},
    {"junit", true, write_junit_report},
};

bool format_find(const char *name, const Format **out, Error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *out = &formats[i];
        if (!name || strcmp(name, formats[i].name) == 0)
            return true;
    }
    return FAIL(error, "unknown format \"%s\"; expected text, json, csv, html or junit", name);
}
