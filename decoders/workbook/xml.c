#include "decoders/workbook/xml.h"

#include <expat.h>

enum {
    CHUNK_BYTES = 64 * 1024,
    NAME_BYTES = 32
};

typedef struct {
    XML_Parser parser;
    PartReader *reader;
    Error *error;
    bool has_failed;
    size_t since_tag; /* the bytes of whole chunks that held none */
    Buffer text;
    size_t depth;
    char names[LIMIT_SYNTAX_DEPTH + 1][NAME_BYTES]; /* of the open elements, from 1 */
} Parse;

static const char *without_prefix(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

const char *element_attribute(const Element *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        const char *own = without_prefix(pair[0]);
        if (own[0] == name[0] && strcmp(own, name) == 0 && strncmp(pair[0], "xmlns:", 6) != 0)
            return pair[1];
    }
    return "";
}

static bool is_over(const Parse *parse) {
    return parse->has_failed || parse->reader->is_done;
}

static void hand_over(Parse *parse, ElementHandler *handler, const char **attributes) {
    Element element = {parse->names[parse->depth], parse->names[parse->depth - 1], attributes,
                       buffer_bytes(&parse->text)};
    parse->has_failed = handler && !handler(parse->reader, &element, parse->error);
    parse->text.size = parse->since_tag = 0;
}

static void on_start(void *context, const char *name, const char **attributes) {
    Parse *parse = context;
    if (is_over(parse))
        return;
    if (parse->depth == LIMIT_SYNTAX_DEPTH) {
        parse->has_failed =
            !FAIL(parse->error, "the workbook nests deeper than the limit of %d levels",
                  LIMIT_SYNTAX_DEPTH);
        return;
    }
    char *own = parse->names[++parse->depth];
    name = without_prefix(name);
    size_t size = strnlen(name, NAME_BYTES - 1);
    memcpy(own, name, size);
    own[size] = '\0';
    hand_over(parse, parse->reader->start, attributes);
}

static void on_end(void *context, const char *name) {
    (void)name;
    Parse *parse = context;
    if (is_over(parse))
        return;
    hand_over(parse, parse->reader->end, NULL);
    parse->depth--;
}

static void on_text(void *context, const char *text, int size) {
    buffer_append(&((Parse *)context)->text, bytes_of(text, (size_t)size));
}

/* The standard forbids one (part 2, 8.1.4), since its entities could expand without end. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    Parse *parse = context;
    parse->has_failed = !FAIL_DAMAGED(parse->error, "its XML declares a document type");
    XML_StopParser(parse->parser, XML_FALSE);
}

static void *xml_reallocate(void *memory, size_t size) {
    return reallocate(memory, size, 1);
}

static void *xml_allocate(size_t size) {
    return xml_reallocate(NULL, size);
}

static void xml_release(void *memory) {
    release(memory);
}

static bool parse_all(Input *input, const char *part, Parse *parse, Error *error) {
    while (input_fill(input, CHUNK_BYTES, error)) {
        Bytes chunk = input->window;
        input_skip(input, chunk.size);
        parse->since_tag += chunk.size;
        bool is_parsed = XML_Parse(parse->parser, (const char *)chunk.data, (int)chunk.size,
                                   !chunk.size) == XML_STATUS_OK;
        if (is_over(parse))
            return !parse->has_failed;
        if (!is_parsed)
            return FAIL_DAMAGED(error, "%s: %s", part,
                                XML_ErrorString(XML_GetErrorCode(parse->parser)));
        if (parse->since_tag > LIMIT_WORKBOOK_TEXT_BYTES)
            return FAIL(error, "%s: a text or tag is longer than the limit of %d MiB", part,
                        LIMIT_WORKBOOK_TEXT_BYTES / MEBIBYTE);
        if (!chunk.size)
            return true;
    }
    return false;
}

bool xml_read(Input *input, const char *part, PartReader *reader, Error *error) {
    /* With all its memory in the heap, expat may be left at any point. */
    static const XML_Memory_Handling_Suite memory = {xml_allocate, xml_reallocate, xml_release};
    Parse parse = {XML_ParserCreate_MM(NULL, &memory, NULL), reader, .error = error};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    bool ok = parse_all(input, part, &parse, error);
    XML_ParserFree(parse.parser);
    buffer_free(&parse.text);
    return ok;
}
