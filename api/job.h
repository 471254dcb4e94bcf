/* One request from start to end: run it, stage all that it writes, and only then write any of it.
 */
#pragma once

#include "reports/format.h"

typedef struct {
    Destination destination;
    bool expects_json; /* job_run sets it too, since a settings file can ask for that */
} Console;

/* `console` gets the report unless the request names an output. With NULL, nobody does. */
MUST_USE bool job_run(const Request *request, Console *console, Result **out, Error *error);

/* Writes the report to a stream, which an error calls `name`. */
MUST_USE bool job_write(const Format *format, const Result *result, Destination destination,
                        const char *name, Error *error);
