#pragma once

#include <stdbool.h>

/* A terminal, and not one that says it is dumb. */
bool terminal_is_capable(int file);
bool terminal_wants_colour(int file);
/* 0 if it is no terminal. */
unsigned terminal_width(int file);
