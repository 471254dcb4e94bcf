/* Options as a file holds them: under `options`, in a corpus case or a settings file. */
#pragma once

#include "audit/request/request.h"

/* --root-key is root_key. */
const char *option_key(Option option);
bool option_names_path(Option option);

/* Gives the option each value that `node` has. Paths start from the folder of `file`. */
MUST_USE bool request_set_stored(Request *request, Option option, const Node *node,
                                 const char *file, Error *error);

/* The request, with what its settings file adds: options, and archives if it names none. That file
 * is read once, since it may be a pipe, so a request that has been through here stays as it is. */
MUST_USE bool request_with_settings(const Request *given, Files *files, const Request **out,
                                    Error *error);

/* Its settings file, less every path, URL and option that cannot change a result. Empty if the
 * format has none of those. */
Bytes request_portable_settings(const Request *request);
