#include "decoders/dump/syntax.h"

#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/json/json.h"
#include "decoders/value/text.h"

static bool take_prefix(Bytes *text, const char *prefix) {
    bool found = bytes_start_with(*text, bytes_of_text(prefix));
    if (found)
        *text = text_trim(bytes_after(*text, strlen(prefix)));
    return found;
}

static bool is_candid_text(Bytes text) {
    while (take_prefix(&text, "//")) {
        const uint8_t *end = text.size ? memchr(text.data, '\n', text.size) : NULL;
        text = text_trim(bytes_after(text, end ? (size_t)(end - text.data) : text.size));
    }
    if (take_prefix(&text, "(") && take_prefix(&text, "null"))
        return take_prefix(&text, ")") || take_prefix(&text, ",");
    take_prefix(&text, "opt");
    return (take_prefix(&text, "record") || take_prefix(&text, "variant") ||
            take_prefix(&text, "vec")) &&
           take_prefix(&text, "{");
}

static bool is_candid_hex(Bytes text) {
    take_prefix(&text, "\"");
    take_prefix(&text, "0x");
    return text_equal_ignoring_case(bytes_of(text.data, min_size(text.size, 8)), BYTES("4449444c"));
}

/* A block starts with its parent's hash or, if it is the first, with its time. */
static bool is_hex_block(Bytes text) {
    (void)(take_prefix(&text, "0x") || take_prefix(&text, "\\x"));
    Bytes start = bytes_of(text.data, min_size(text.size, 6));
    return text_equal_ignoring_case(start, BYTES("0a220a")) ||
           text_equal_ignoring_case(start, BYTES("120a08"));
}

static bool is_json(Bytes text) {
    if (take_prefix(&text, "["))
        return !text.size || text_contains(BYTES("{[]"), text.data[0]);
    return take_prefix(&text, "{");
}

Syntax syntax_of(Bytes head) {
    Bytes text = text_trim(head);
    if (!text.size)
        return SYNTAX_UNKNOWN;
    if (bytes_start_with(head, BYTES("SQLite format 3\0")))
        return SYNTAX_SQLITE;
    if (bytes_start_with(text, BYTES("DIDL")))
        return SYNTAX_CANDID;
    /* An array, a map, or the tag that marks CBOR. No UTF-8 text starts with these bytes. */
    if ((head.data[0] >= 0x80 && head.data[0] <= 0xbf) ||
        bytes_start_with(head, BYTES("\xd9\xd9\xf7")))
        return SYNTAX_CBOR;
    if (is_candid_hex(text))
        return SYNTAX_CANDID_HEX;
    if (is_hex_block(text))
        return SYNTAX_HEX_LINES;
    if (is_candid_text(text))
        return SYNTAX_CANDID_TEXT;
    return is_json(text) ? SYNTAX_JSON : SYNTAX_UNKNOWN;
}

bool syntax_read(Syntax syntax, Input *input, Builder *builder) {
    switch (syntax) {
    case SYNTAX_CANDID:
        return candid_read_sequence(input, builder);
    case SYNTAX_CANDID_HEX:
        input_add_hex(input);
        return candid_read_sequence(input, builder);
    case SYNTAX_CANDID_TEXT:
        return candid_text_read_sequence(input, builder);
    case SYNTAX_JSON:
        return json_read_sequence(input, builder);
    default:
        return FAIL(builder->error, "expected Candid or JSON");
    }
}

const Node *syntax_cbor_document(Bytes file, Bytes *cbor) {
    Node *document = NULL;
    Error is_none;
    if (syntax_of(file) == SYNTAX_UNKNOWN) {
        Buffer digits = {0};
        for (size_t i = bytes_start_with(file, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size : 0;
             i < file.size; i++)
            if (!is_space(file.data[i]) && file.data[i] != '"')
                buffer_append_byte(&digits, file.data[i]);
        bool is_hex = hex_decode(buffer_bytes(&digits), lasting(), &file, &is_none);
        buffer_free(&digits);
        if (!is_hex)
            return NULL;
    }
    if (syntax_of(file) != SYNTAX_CBOR || !cbor_parse(file, lasting(), &document, &is_none))
        return NULL;
    *cbor = file;
    return document;
}

bool syntax_has_records(Bytes head) {
    Syntax syntax = syntax_of(head);
    return syntax == SYNTAX_JSON || syntax == SYNTAX_CANDID_TEXT;
}

bool syntax_is_table(Bytes head) {
    return !syntax_has_records(head) && !container_named(head);
}
