#include "decoders/json/json.h"
#include "decoders/json/yajl_memory.h"
#include "decoders/value/text.h"

#include <yajl/yajl_gen.h>

enum {
    FLUSH_BYTES = 64 * 1024,
    REPLACEMENT_CHARACTER = 0xfffd
};

static void flush(JsonWriter *json) {
    if (json->stream && json->text.size) {
        fwrite(json->text.data, 1, json->text.size, json->stream);
        json->text.size = 0;
    }
}

static void append_escape(Buffer *out, uint32_t code_point) {
    if (code_point > 0xffff) {
        append_escape(out, 0xd800 + ((code_point - 0x10000) >> 10));
        code_point = 0xdc00 + (code_point & 0x3ff);
    }
    buffer_printf(out, "\\u%04x", code_point);
}

/* yajl escapes only ASCII controls. JSON gets printed to terminals too, and a file name need not
 * be UTF-8, so the rest is done here. */
static void escape_rest(Buffer *out, Bytes text) {
    while (text.size) {
        size_t length = 0;
        while (length < text.size && text.data[length] < 0x7f)
            length++;
        uint32_t code_point = 0;
        bool is_plain = length;
        length = is_plain ? length : utf8_decode(text, &code_point);
        if (is_plain || (length && is_displayable(code_point)))
            buffer_append(out, bytes_of(text.data, length));
        else
            append_escape(out, length ? code_point : REPLACEMENT_CHARACTER);
        text = bytes_after(text, length ? length : 1);
    }
}

static void print(void *context, const char *characters, size_t size) {
    JsonWriter *json = context;
    if (json->is_plain && size == 1) /* most calls, and far quicker without memcpy */
        buffer_append_byte(&json->text, (uint8_t)*characters);
    else if (json->is_plain)
        buffer_append(&json->text, bytes_of(characters, size));
    else
        escape_rest(&json->text, bytes_of(characters, size));
    if (json->text.size >= FLUSH_BYTES)
        flush(json);
}

void json_start(JsonWriter *json, FILE *stream, bool indented) {
    *json = (JsonWriter){.generator = yajl_gen_alloc(YAJL_MEMORY), .stream = stream};
    yajl_gen_config(json->generator, yajl_gen_beautify, indented);
    yajl_gen_config(json->generator, yajl_gen_indent_string, "  ");
    yajl_gen_config(json->generator, yajl_gen_print_callback, print, json);
}

Bytes json_finish(JsonWriter *json, Arena *arena) {
    flush(json);
    yajl_gen_free(json->generator);
    buffer_free(&json->scratch);
    return bytes_of_text(arena_adopt(arena, &json->text));
}

static bool is_plain(Bytes text) {
    uint8_t highest = 0;
    for (size_t i = 0; i < text.size; i++)
        highest = text.data[i] > highest ? text.data[i] : highest;
    return highest < 0x7f;
}

static void write_string(JsonWriter *json, Bytes text) {
    json->is_plain = is_plain(text);
    yajl_gen_string(json->generator, text.size ? text.data : (const uint8_t *)"", text.size);
    json->is_plain = true;
}

/* Writes the key, and gives the generator for its value. */
static yajl_gen begin(JsonWriter *json, const char *key) {
    if (key)
        write_string(json, bytes_of_text(key));
    return json->generator;
}

void json_open_object(JsonWriter *json, const char *key) {
    yajl_gen_map_open(begin(json, key));
}

void json_close_object(JsonWriter *json) {
    yajl_gen_map_close(json->generator);
}

void json_open_array(JsonWriter *json, const char *key) {
    yajl_gen_array_open(begin(json, key));
}

void json_close_array(JsonWriter *json) {
    yajl_gen_array_close(json->generator);
}

void json_null(JsonWriter *json, const char *key) {
    yajl_gen_null(begin(json, key));
}

void json_bool(JsonWriter *json, const char *key, bool value) {
    yajl_gen_bool(begin(json, key), value);
}

void json_count(JsonWriter *json, const char *key, uint64_t count) {
    yajl_gen_integer(begin(json, key), (long long)count);
}

void json_string(JsonWriter *json, const char *key, Bytes text) {
    begin(json, key);
    write_string(json, text);
}

void json_text(JsonWriter *json, const char *key, const char *text) {
    if (text)
        json_string(json, key, bytes_of_text(text));
    else
        json_null(json, key);
}

void json_nat(JsonWriter *json, const char *key, Nat nat) {
    json->scratch.size = 0;
    nat_append_decimal(&json->scratch, nat);
    json_string(json, key, buffer_bytes(&json->scratch));
}

void json_u64(JsonWriter *json, const char *key, uint64_t value) {
    json_nat(json, key, nat_of(value));
}

void json_hex(JsonWriter *json, const char *key, Bytes bytes) {
    json->scratch.size = 0;
    hex_append(&json->scratch, bytes);
    json_string(json, key, buffer_bytes(&json->scratch));
}

void json_principal(JsonWriter *json, const char *key, const Principal *principal) {
    json_text(json, key, principal_text(principal).text);
}

void json_account(JsonWriter *json, const char *key, const Account *account) {
    const char *name = key && json->name_of ? json->name_of(json->names, account) : NULL;
    char name_key[64];
    json_text(json, key, account_text(account).text);
    if (name && snprintf(name_key, sizeof name_key, "%s_name", key) > 0)
        json_text(json, name_key, name);
}

static bool write_node(JsonWriter *json, const char *key, const Node *node, int depth) {
    bool is_map = node->kind == NODE_MAP;
    if (is_map || node->kind == NODE_ARRAY) {
        (is_map ? json_open_object : json_open_array)(json, key);
        FOR_CHILDREN (child, node)
            if (depth == LIMIT_WRITTEN_JSON_DEPTH ||
                !write_node(json, (const char *)child->label.name.data, child, depth + 1))
                return false;
        (is_map ? json_close_object : json_close_array)(json);
    } else if (node->kind == NODE_TEXT) {
        json_string(json, key, node->bytes);
    } else if (node->kind == NODE_BOOL) {
        json_bool(json, key, node->nat.small);
    } else if (node->kind == NODE_NUMERAL) {
        yajl_gen_number(begin(json, key), (const char *)node->bytes.data, node->bytes.size);
    } else {
        json_null(json, key);
    }
    return true;
}

bool json_node(JsonWriter *json, const char *key, const Node *node) {
    return write_node(json, key, node, 0);
}
