/* JSON to Nodes. Numbers stay as written (NODE_NUMERAL), so none loses a digit. */
#include "decoders/json/json.h"
#include "decoders/json/yajl_memory.h"
#include "decoders/value/text.h"

#include <yajl/yajl_parse.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    SURROGATE_PAIR_BYTES = 12
};

typedef struct {
    Builder *builder;
    yajl_handle parser;

    Bytes chunk;    /* what yajl is working on */
    size_t counted; /* how much of it `line` accounts for */
    uint64_t line;
    size_t pending; /* bytes fed since a token last ended */
    bool is_at_end;
} JsonReader;

static void count_lines(JsonReader *reader, size_t up_to) {
    for (up_to = min_size(up_to, reader->chunk.size); reader->counted < up_to; reader->counted++)
        reader->line += reader->chunk.data[reader->counted] == '\n';
}

static Builder *at_token(void *context) {
    JsonReader *reader = context;
    count_lines(reader, yajl_get_bytes_consumed(reader->parser));
    reader->pending = 0;
    reader->builder->place = reader->line;
    return reader->builder;
}

static bool check_token_size(size_t size, Error *error) {
    return size <= LIMIT_TOKEN_BYTES ||
           FAIL(error, "a JSON token is longer than the limit of %d MiB",
                LIMIT_TOKEN_BYTES / MEBIBYTE);
}

static int on_null(void *context) {
    return builder_empty(at_token(context), NODE_NULL);
}

static int on_boolean(void *context, int value) {
    return builder_number(at_token(context), NODE_BOOL, nat_of(value != 0));
}

static int on_number(void *context, const char *text, size_t size) {
    Builder *builder = at_token(context);
    return check_token_size(size, builder->error) &&
           builder_bytes(builder, NODE_NUMERAL, arena_copy(builder->arena, bytes_of(text, size)));
}

static int on_string(void *context, const unsigned char *text, size_t size) {
    Builder *builder = at_token(context);
    return check_token_size(size, builder->error) &&
           builder_bytes(builder, NODE_TEXT, arena_copy(builder->arena, bytes_of(text, size)));
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    Builder *builder = at_token(context);
    if (!check_token_size(size, builder->error) ||
        !builder_name(builder, arena_copy(builder->arena, bytes_of(text, size))))
        return false;
    /* Without the ledger's interface, dfx writes Candid's field ids in place of the names. */
    uint64_t id = 0;
    if (size && is_digit(text[0]) && u64_parse(bytes_of(text, size), &id, builder->error) &&
        id <= UINT32_MAX) {
        builder->label.id = (uint32_t)id;
        builder->label.has_id = true;
    }
    return true;
}

static int on_object(void *context) {
    return builder_open(at_token(context), NODE_MAP);
}

static int on_array(void *context) {
    return builder_open(at_token(context), NODE_ARRAY);
}

static int on_end(void *context) {
    return builder_close(at_token(context));
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

typedef enum {
    NOT_SURROGATE,
    HIGH_SURROGATE,
    LOW_SURROGATE
} Surrogate;

static Surrogate surrogate_at(Bytes text, size_t at) {
    if (at + 4 > text.size || text.data[at] != '\\' || text.data[at + 1] != 'u' ||
        to_lower(text.data[at + 2]) != 'd' || hex_digit(text.data[at + 3]) < 8)
        return NOT_SURROGATE;
    return hex_digit(text.data[at + 3]) < 12 ? HIGH_SURROGATE : LOW_SURROGATE;
}

/* yajl rewrites half a surrogate pair in silence, which would change a memo or a hash. Moves
 * `*size` past an escape that straddles it, or back to a lone half, and then returns false. */
static bool check_escapes(Bytes window, size_t *size) {
    for (size_t at = 0; at < *size;) {
        const uint8_t *escape = memchr(window.data + at, '\\', *size - at);
        if (!escape)
            break;
        at = (size_t)(escape - window.data);
        Surrogate half = surrogate_at(window, at);
        if (half == LOW_SURROGATE ||
            (half == HIGH_SURROGATE && surrogate_at(window, at + 6) != LOW_SURROGATE)) {
            *size = at;
            return false;
        }
        at += half == HIGH_SURROGATE ? SURROGATE_PAIR_BYTES : 2;
        if (at > *size)
            *size = min_size(at, window.size);
    }
    return true;
}

static bool check_status(JsonReader *reader, yajl_status status) {
    count_lines(reader, yajl_get_bytes_consumed(reader->parser));
    if (status == yajl_status_error) {
        unsigned char *message = yajl_get_error(reader->parser, 0, NULL, 0);
        Bytes cause = text_trim(bytes_of_text((const char *)message));
        error_set(reader->builder->error, ERROR_INPUT, "not valid JSON (%.*s)", QUOTED(cause));
        yajl_free_error(reader->parser, message);
    }
    return status == yajl_status_ok;
}

static bool feed(JsonReader *reader, Input *input) {
    Error *error = reader->builder->error;
    for (;;) {
        /* yajl scans an unfinished token again with each chunk, so chunks grow with the token. */
        size_t size = CHUNK_BYTES + reader->pending;
        reader->chunk = bytes_of_text("");
        reader->counted = 0;
        if (!check_token_size(reader->pending, error) ||
            !input_fill(input, size + SURROGATE_PAIR_BYTES, error))
            return false;
        reader->is_at_end = !input->window.size;
        if (reader->is_at_end)
            return check_status(reader, yajl_complete_parse(reader->parser));
        size = min_size(size, input->window.size);
        bool paired = check_escapes(input->window, &size);
        reader->chunk = bytes_of(input->window.data, size);
        reader->pending += size;
        if (!check_status(reader, yajl_parse(reader->parser, reader->chunk.data, size)))
            return false;
        count_lines(reader, size);
        if (!paired)
            return FAIL(error, "a \\u escape is half of a surrogate pair, and so no character");
        input_skip(input, size);
    }
}

static bool run_reader(JsonReader *reader, Input *input, bool many) {
    reader->parser = yajl_alloc(&callbacks, YAJL_MEMORY, reader);
    yajl_config(reader->parser, yajl_allow_multiple_values, many);
    /* The builder checks UTF-8, and more strictly. */
    yajl_config(reader->parser, yajl_dont_validate_strings, 1);
    bool ok = feed(reader, input);
    yajl_free(reader->parser);
    return ok;
}

static bool read_json(Input *input, Builder *builder, bool many) {
    JsonReader reader = {.builder = builder, .line = 1};
    return run_reader(&reader, input, many) ||
           FAIL_AT(builder->error, "line %" PRIu64, reader.line);
}

bool json_is_cut_short(Bytes text, Arena *arena, const Node **start) {
    Input input = input_of_bytes(text);
    Builder builder;
    Error fault;
    builder_init(&builder, arena, NULL, &fault);
    JsonReader reader = {.builder = &builder};
    if (run_reader(&reader, &input, false) || !reader.is_at_end || !builder.depth)
        return false;
    *start = builder.frames[1].node;
    return (*start)->kind == NODE_MAP;
}

bool json_read_sequence(Input *input, Builder *builder) {
    return read_json(input, builder, true);
}

static bool read_document(Input *input, Arena *arena, Node **out, Error *error) {
    Builder builder;
    builder_init(&builder, arena, NULL, error);
    if (!read_json(input, &builder, false))
        return false;
    *out = builder.root;
    return true;
}

bool json_parse(Bytes text, Arena *arena, Node **out, Error *error) {
    Input input = input_of_bytes(text);
    return read_document(&input, arena, out, error);
}

bool json_read_file(Files *files, const char *path, Node **out, Error *error) {
    Input input;
    bool ok = files_open_text(files, path, NULL, NULL, &input, error) &&
              read_document(&input, lasting(), out, error);
    input_close(&input);
    return ok;
}
