/* The XML of a workbook's part, one element at a time. */
#pragma once

#include "decoders/io/input.h"

#define FAIL_DAMAGED(error, ...)                                                                   \
    (error_set(error, ERROR_INPUT, __VA_ARGS__), FAIL_AT(error, "the workbook is damaged"))

/* Names have no prefix, so the strict and the transitional namespaces read alike. */
typedef struct {
    const char *name;
    const char *parent;
    const char **attributes; /* NULL at its end */
    Bytes text;              /* at its end, what stood after its last child */
} Element;

typedef struct PartReader PartReader;
typedef bool ElementHandler(PartReader *reader, const Element *element, Error *error);

/* The first member of a reader's own state. Either handler may be NULL. */
struct PartReader {
    ElementHandler *start;
    ElementHandler *end;
    bool is_done; /* a handler has seen all that it needs */
};

/* `part` names it in errors. */
MUST_USE bool xml_read(Input *input, const char *part, PartReader *reader, Error *error);

static inline bool element_is(const Element *element, const char *parent, const char *name) {
    return element->name[0] == name[0] && strcmp(element->name, name) == 0 &&
           strcmp(element->parent, parent) == 0;
}

/* Empty if it has none. */
const char *element_attribute(const Element *element, const char *name);
