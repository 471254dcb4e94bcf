/* A zip file of XML parts (ECMA-376 part 2). */
#pragma once

#include "decoders/workbook/xml.h"

typedef struct Package Package;

/* A part that another points to. */
typedef struct {
    const char *id;
    const char *type; /* the last word of it, such as worksheet */
    const char *part;
} Relationship;

typedef LIST(Relationship) Relationships;

/* It borrows the bytes, and lasts as long as the heap, or until it is released. */
MUST_USE bool package_open(Bytes zip, Package **out, Error *error);
bool package_has(const Package *package, const char *part);
MUST_USE bool package_read(Package *package, const char *part, PartReader *reader, Error *error);
/* Those of the package itself, if `part` is empty. */
MUST_USE bool package_relationships(Package *package, const char *part, Relationships *out,
                                    Error *error);
/* Counts bytes that a reader makes of few, against the limit on what the package unpacks to. */
MUST_USE bool package_spend(Package *package, uint64_t bytes, Error *error);
