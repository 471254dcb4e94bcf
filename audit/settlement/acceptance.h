/* A finding that a person has closed, and how large it was then. */
#pragma once

#include "decoders/json/json.h"

#define ACCEPTANCE_KIND "acceptance"

typedef LIST(const char *) SortedNames;

typedef struct {
    const char *finding; /* its id */
    const char *message;
    SortedNames intents;
    SortedNames blocks; /* as reports name them */
    Nat overpaid;
} Acceptance;

void acceptance_write(JsonWriter *json, const Acceptance *acceptance);
MUST_USE bool acceptance_read(const Node *map, const Acceptance **out, Error *error);
/* Whether `now` names no intent, block or amount beyond those that were accepted. */
bool acceptance_covers(const Acceptance *accepted, const Acceptance *now);
void names_sort(SortedNames *names);
