/* How the user's own columns become our fields: --column, --set, --means, --time-zone,
 * --date-order, --pattern and --register. */
#pragma once

#include "decoders/csv/register.h"
#include "decoders/value/date.h"
#include "decoders/value/zone.h"

typedef struct {
    const char *field;
    const char *text; /* a header, or a value */
    bool is_needed;   /* it was given for this run, and no file has yet had a use for it */
} Assignment;

typedef LIST(Assignment) Assignments;

/* Zeroed, it changes nothing. Of two assignments to one field, the first that applies counts. */
typedef struct {
    Assignments columns;
    Assignments values;
    Assignments meanings; /* the field is a pattern for a word, and the text its kind */
    Zone zone;            /* of dates and times that name none */
    DateStyle date_order; /* where a table does not show it */
    const char *pattern;  /* if the journal or cash book is a log */
    Register names;
} Mapping;

/* From FIELD=TEXT. */
MUST_USE bool mapping_add(Assignments *list, const char *given, Error *error);
/* From WORD=KIND. The word may be empty, or hold a = itself. */
MUST_USE bool mapping_add_meaning(Mapping *mapping, const char *given, Error *error);
/* From day or month. */
MUST_USE bool mapping_set_date_order(Mapping *mapping, const char *given, Error *error);
bool mapping_has_date_order(const Mapping *mapping);
/* The kind that the first fitting --means gives the word, or NULL. */
const char *mapping_meaning(const Mapping *mapping, Bytes word);
/* What --set gives this field, or nothing. That counts as a use. */
Bytes mapping_value(const Mapping *mapping, const char *field);
/* A slip in either name would otherwise leave a column unread. */
MUST_USE bool mapping_check_used(const Mapping *mapping, Error *error);
