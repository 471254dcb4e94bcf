#pragma once

#include "decoders/base/buffer.h"

/* Appends one word, after a space unless it is the first, so that a shell passes it on unchanged.
 * The result is displayable: a word with a control character gets the $'...' form. */
void shell_append_word(Buffer *command, const char *word);
/* Appends an option and its value, joined by = where the value could pass for an option. */
void shell_append_option(Buffer *command, const char *name, const char *value);
