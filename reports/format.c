#include "reports/format.h"

static const Format formats[] = {
    {"text", write_text_report},
    {"json", write_json_report},
    {"junit", write_junit_report},
};

bool format_find(const char *name, const Format **out, Error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *out = &formats[i];
        if (!name || strcmp(name, formats[i].name) == 0)
            return true;
    }
    return FAIL(error, "unknown format \"%s\"; expected text, json or junit", name);
}
