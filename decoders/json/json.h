/* Reading and writing JSON. */
#pragma once

#include "decoders/io/files.h"
#include "decoders/value/account.h"
#include "decoders/value/builder.h"

/* Reads any number of documents, such as JSON Lines. An error names its line. */
MUST_USE bool json_read_sequence(Input *input, Builder *builder);
/* Shows the documents with which the input starts, as a NodeSink would get them, and consumes
 * nothing. Only a failure to read is an error. */
typedef void JsonViewer(void *context, const Node *node, const Node *holder);
MUST_USE bool json_preview(Input *input, const char *streamed_field, JsonViewer *view,
                           void *context, Error *error);
/* Whether the text is the start of an object, and no more. `*start` then has what came whole. */
bool json_is_cut_short(Bytes text, Arena *arena, const Node **start);
/* Both decode exactly one document. */
MUST_USE bool json_read_file(Files *files, const char *path, Node **out, Error *error);
MUST_USE bool json_parse(Bytes text, Arena *arena, Node **out, Error *error);

/* Writing JSON. A `key` is NULL for an item of an array, and for the document itself. */
typedef struct {
    struct yajl_gen_t *generator;
    Buffer text;  /* the document, or what has not yet gone to the stream */
    FILE *stream; /* or NULL */
    Buffer scratch;
    bool is_plain; /* what yajl prints now needs no further escape */
    /* If it is set, and gives a name, an account under KEY has that under KEY_name. */
    const char *(*name_of)(const void *names, const Account *account);
    const void *names;
} JsonWriter;

/* The writer must stay where it is until it is finished. */
void json_start(JsonWriter *json, FILE *stream, bool indented);
/* Frees the writer. Without a stream it gives the document, in `arena`. */
Bytes json_finish(JsonWriter *json, Arena *arena);

void json_open_object(JsonWriter *json, const char *key);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *key);
void json_close_array(JsonWriter *json);

void json_null(JsonWriter *json, const char *key);
void json_bool(JsonWriter *json, const char *key, bool value);
void json_count(JsonWriter *json, const char *key, uint64_t count);
void json_string(JsonWriter *json, const char *key, Bytes text);
/* NULL is written as null. */
void json_text(JsonWriter *json, const char *key, const char *text);
/* Ids, amounts and times are strings, because JavaScript would round a number. */
void json_nat(JsonWriter *json, const char *key, Nat nat);
void json_u64(JsonWriter *json, const char *key, uint64_t value);
void json_hex(JsonWriter *json, const char *key, Bytes bytes);
void json_principal(JsonWriter *json, const char *key, const Principal *principal);
void json_account(JsonWriter *json, const char *key, const Account *account);
/* A tree that was read from JSON. False if it is nested deeper than yajl writes. */
MUST_USE bool json_node(JsonWriter *json, const char *key, const Node *node);
