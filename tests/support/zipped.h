/* Workbooks written by hand, so that a test says exactly what is stored. */
#pragma once

#include "decoders/base/base.h"

/* Each is XML. Zeroed, a part is as short as it can be. */
typedef struct {
    Bytes sheets[3]; /* what <worksheet> holds; they are named One, Two and "No. #3" */
    Bytes strings;   /* what <sst> holds */
    Bytes styles;    /* what <styleSheet> holds */
    Bytes settings;  /* what <workbook> holds beside its sheets */
    bool is_stored;  /* and not compressed */
} WorkbookParts;

/* `names` ends with NULL. Both abort if they cannot write. */
void write_zip(const char *path, const char *const *names, const Bytes *contents, bool is_stored);
void write_workbook_parts(const char *path, const WorkbookParts *parts);
