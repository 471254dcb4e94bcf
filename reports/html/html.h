/* The HTML report: one file that fetches nothing, and is complete without its script. */
#pragma once

#include "reports/model/presenter.h"

Presenter *html_presenter(FILE *stream);

/* Cells and tables in a page. */

/* Each tone has a sign as well as a colour. */
const char *tone_class(Tone tone);

/* The content alone, for whatever element holds it. */
void html_cell(FILE *stream, Cell cell, Arena *arena);

void html_rows(FILE *stream, const Table *table);

/* Tables that a page draws. Layout, in table.h, gives the columns of each. */

void html_tiles(FILE *stream, const Table *table);
void html_steps(FILE *stream, const Table *table);
void html_curve(FILE *stream, const Table *table);
