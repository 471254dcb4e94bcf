/* What a report rests on, as lines that any format can show. */
#pragma once

#include "audit/report.h"

typedef struct {
    const char *name;
    const char *value;
} BasisLine;

/* Zeroed before use. */
typedef struct {
    BasisLine *items;
    size_t count;
    size_t capacity;
    Arena arena; /* `arena.failed` says that a line was lost */
} Basis;

void basis_make(const Report *report, Basis *basis);
void basis_free(Basis *basis);
