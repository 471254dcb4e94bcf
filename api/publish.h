/* Between the library's own types and those of the public header. */
#pragma once

#include "audit/include/icrc3_audit.h"
#include "audit/request/result.h"

/* Each object that the header hands out starts with the heap that owns all of it. */
struct icrc3_report {
    Heap heap;
    Result *result;
};

/* Fills a new, zeroed object from `given`. */
typedef bool ObjectMaker(void *object, const void *given, Error *error);

/* NULL on failure. */
void *publish_object(size_t size, ObjectMaker *make, const void *given, icrc3_error *error);
void publish_free(void *object);

void publish_verdict(const Verdict *verdict, const char *reason, icrc3_verdict *out);

/* Returns `ok`, and unless that is true, copies the message to `out` if there is one. */
bool publish_outcome(bool ok, const Error *error, icrc3_error *out);

struct icrc3_transaction {
    Heap heap;
    Call call;
    Rules rules;
    Node fields;                   /* a map of C strings */
    LIST(icrc3_transaction) parts; /* of a batch; they live in its heap */
};
