/* Every command, and every format that its result can be written in. */
#pragma once

#include "reports/views/view.h"
#include "reports/writers/writers.h"

/* In the order of the help, ending with NULL. */
extern const View *const views[];

/* NULL if no command has this name. */
const View *view_find(const char *name);
const View *view_of(const Usage *usage);

typedef struct Format Format;

/* Those that the view comes in: "text or json". */
const char *format_names(const View *view);
/* With a NULL name, text. */
MUST_USE bool format_find(const char *name, const View *view, const Format **out, Error *error);

/* What needs attention and has no place in the format of this name; or NULL. */
const char *format_caveat(const char *name, const Result *result);

bool format_is_binary(const Format *format);
/* What it allocates is freed again. */
MUST_USE bool format_write(const Format *format, const Result *result, Destination destination,
                           Error *error);
