#include "decoders/json/json_write.h"

#include "decoders/value/hex.h"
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
static void print(void *context, const char *characters, size_t size) {
    JsonWriter *json = context;
    for (Bytes text = bytes_of(characters, size); text.size;) {
        size_t length = 0;
        while (length < text.size && text.data[length] < 0x7f)
            length++;
        uint32_t code_point = ' ';
        if (!length)
            length = utf8_decode(text, &code_point);
        if (length && is_displayable(code_point))
            buffer_append(&json->text, bytes_of(text.data, length));
        else
            append_escape(&json->text, length ? code_point : REPLACEMENT_CHARACTER);
        text = bytes_after(text, length ? length : 1);
    }
    if (json->text.size >= FLUSH_BYTES)
        flush(json);
}

void json_start(JsonWriter *json, FILE *stream, bool indented) {
    *json = (JsonWriter){.stream = stream};
    yajl_alloc_funcs functions = yajl_memory_functions(&json->memory);
    if (setjmp(json->memory.exhausted)) { /* with a print callback, it allocates only here */
        json->text.failed = true;
        return;
    }
    json->generator = yajl_gen_alloc(&functions);
    yajl_gen_config(json->generator, yajl_gen_beautify, indented);
    yajl_gen_config(json->generator, yajl_gen_indent_string, "  ");
    yajl_gen_config(json->generator, yajl_gen_print_callback, print, json);
}

bool json_finish(JsonWriter *json, Error *error) {
    flush(json);
    return !json->text.failed || FAIL_MEMORY(error);
}

void json_free(JsonWriter *json) {
    yajl_memory_free(&json->memory);
    buffer_free(&json->text);
    buffer_free(&json->scratch);
}

static void check(JsonWriter *json, yajl_gen_status status) {
    json->text.failed |= status != yajl_gen_status_ok;
}

/* Writes the key, and says whether the value may follow. */
static bool begin(JsonWriter *json, const char *key) {
    json->text.failed |= json->scratch.failed;
    if (key && !json->text.failed)
        check(json, yajl_gen_string(json->generator, (const uint8_t *)key, strlen(key)));
    return !json->text.failed;
}

static void mark(JsonWriter *json, const char *key, yajl_gen_status (*generate)(yajl_gen)) {
    if (begin(json, key))
        check(json, generate(json->generator));
}

void json_open_object(JsonWriter *json, const char *key) {
    mark(json, key, yajl_gen_map_open);
}

void json_close_object(JsonWriter *json) {
    mark(json, NULL, yajl_gen_map_close);
}

void json_open_array(JsonWriter *json, const char *key) {
    mark(json, key, yajl_gen_array_open);
}

void json_close_array(JsonWriter *json) {
    mark(json, NULL, yajl_gen_array_close);
}

void json_null(JsonWriter *json, const char *key) {
    mark(json, key, yajl_gen_null);
}

void json_bool(JsonWriter *json, const char *key, bool value) {
    if (begin(json, key))
        check(json, yajl_gen_bool(json->generator, value));
}

void json_count(JsonWriter *json, const char *key, uint64_t count) {
    if (begin(json, key))
        check(json, yajl_gen_integer(json->generator, (long long)count));
}

void json_string(JsonWriter *json, const char *key, Bytes text) {
    if (begin(json, key))
        check(json, yajl_gen_string(json->generator, text.size ? text.data : (const uint8_t *)"",
                                    text.size));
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
    PrincipalText name = principal_text(principal);
    json_text(json, key, name.text);
}

void json_account(JsonWriter *json, const char *key, const Account *account) {
    AccountText name = account_text(account);
    json_text(json, key, name.text);
}

void json_node(JsonWriter *json, const char *key, const Node *node) {
    bool is_map = node->kind == NODE_MAP;
    if (is_map || node->kind == NODE_ARRAY) {
        mark(json, key, is_map ? yajl_gen_map_open : yajl_gen_array_open);
        FOR_CHILDREN (child, node)
            json_node(json, (const char *)child->label.name.data, child);
        mark(json, NULL, is_map ? yajl_gen_map_close : yajl_gen_array_close);
    } else if (node->kind == NODE_TEXT) {
        json_string(json, key, node->bytes);
    } else if (node->kind == NODE_BOOL) {
        json_bool(json, key, node->nat.small);
    } else if (node->kind != NODE_NUMERAL) {
        json_null(json, key);
    } else if (begin(json, key)) {
        check(json,
              yajl_gen_number(json->generator, (const char *)node->bytes.data, node->bytes.size));
    }
}
