/* Numbers as a spreadsheet shows them: grouped, and with a decimal mark that depends on the locale.
 * "1,500" is 1500 or 1.5, so such a cell is read only if the rest of the table settles it. */
#pragma once

#include "decoders/base/arena.h"

/* What a table's cells have shown. Zeroed, nothing. */
typedef struct {
    bool point_is_decimal; /* and so the comma groups */
    bool comma_is_decimal;
} NumberStyle;

void number_style_learn(NumberStyle *style, Bytes cell);
/* The cell without its grouping. One that is no grouped number comes back as it is, for the
 * integer's parser to judge. With a NULL `style`, a point or comma can only be grouping. */
MUST_USE bool cell_to_integer(Bytes cell, const NumberStyle *style, Arena *arena, Bytes *digits,
                              Error *error);
/* The digits of the cell's value times 10^decimals. */
MUST_USE bool cell_to_base_units(Bytes cell, const NumberStyle *style, unsigned decimals,
                                 Arena *arena, Bytes *digits, Error *error);
