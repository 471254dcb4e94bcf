/* Candid text, as dfx and icp print it, to the Nodes that its binary form would give. Type
 * annotations are skipped, so numbers are NODE_NUMERAL. */
#include "decoders/candid/candid.h"
#include "decoders/candid/candid_lexer.h"
#include "decoders/value/account.h"

typedef struct {
    Lexer lexer;
    Builder *builder;
    Error *error;
    Arena discarded; /* for tokens that no node keeps */
    int parentheses;
} Parser;

static bool parse_value(Parser *parser);
static bool parse_rest(Parser *parser, Lexeme first);

static bool take(Parser *parser, Lexeme *out) {
    return lexer_take(&parser->lexer, parser->builder->arena, out);
}

static bool unexpected(Parser *parser, const char *expected, Lexeme found) {
    if (found.kind == LEXEME_END)
        return FAIL(parser->error, "expected %s, but the text ends", expected);
    char mark = (char)found.kind;
    Bytes text = found.kind < LEXEME_END ? bytes_of(&mark, 1) : found.text;
    return FAIL(parser->error, "expected %s, found \"%.*s\"", expected, QUOTED(text));
}

static bool expect(Parser *parser, int kind, const char *name, Lexeme *out) {
    return take(parser, out) && (out->kind == kind || unexpected(parser, name, *out));
}

static bool expect_mark(Parser *parser, char mark) {
    Lexeme taken;
    return expect(parser, mark, (char[]){'"', mark, '"', '\0'}, &taken);
}

/* Takes the mark if it comes next. */
static bool accept(Parser *parser, char mark, bool *taken) {
    int next = 0;
    if (!lexer_peek(&parser->lexer, &next))
        return false;
    *taken = next == mark;
    return !*taken || expect_mark(parser, mark);
}

/* A type ends at a separator or closing bracket that is not its own. */
static bool skip_annotation(Parser *parser) {
    bool annotated = false;
    int next = 0;
    if (!accept(parser, ':', &annotated))
        return false;
    for (size_t depth = 0, tokens = 0; annotated; tokens++) {
        Lexeme skipped;
        if (!lexer_peek(&parser->lexer, &next))
            return false;
        if (next == LEXEME_END || (!depth && next && strchr(";,})", next)))
            break;
        if (tokens == LIMIT_CANDID_FIELDS)
            return FAIL(parser->error, "a type is longer than the limit of %d tokens",
                        LIMIT_CANDID_FIELDS);
        depth += (size_t)(next == '{' || next == '(');
        depth -= (size_t)(next == '}' || next == ')');
        arena_clear(&parser->discarded);
        if (!lexer_take(&parser->lexer, &parser->discarded, &skipped))
            return false;
    }
    return true;
}

static bool is_hex_number(Bytes written) {
    return written.size > 2 && bytes_start_with(written, BYTES("0x"));
}

static bool parse_number(Parser *parser, Bytes written) {
    Nat nat;
    if (!is_hex_number(written))
        return builder_bytes(parser->builder, NODE_NUMERAL, written);
    return nat_parse_hex(bytes_after(written, 2), parser->builder->arena, &nat, parser->error) &&
           builder_number(parser->builder, NODE_NAT, nat);
}

static bool parse_string(Parser *parser, Lexeme string, NodeKind kind) {
    Bytes bytes;
    return candid_unescape(string.text, kind == NODE_BLOB, parser->builder->arena, &bytes,
                           parser->error) &&
           builder_bytes(parser->builder, kind, bytes);
}

static bool set_label(Parser *parser, Lexeme label) {
    Arena *arena = parser->builder->arena;
    Bytes name;
    Nat id;
    if (label.kind == LEXEME_WORD || label.kind == LEXEME_STRING)
        return candid_unescape(label.text, false, arena, &name, parser->error) &&
               builder_name(parser->builder, name);
    if (label.kind != LEXEME_NUMBER)
        return unexpected(parser, "a field's name or id", label);
    if (!(is_hex_number(label.text)
              ? nat_parse_hex(bytes_after(label.text, 2), arena, &id, parser->error)
              : nat_parse(label.text, arena, &id, parser->error)))
        return false;
    builder_id(parser->builder, (uint32_t)id.small);
    return (nat_is_small(id) && id.small <= UINT32_MAX) ||
           unexpected(parser, "a field id of 32 bits", label);
}

/* Only the "=" after it tells a label from the first token of an unlabelled value. */
static bool parse_field(Parser *parser, NodeKind container, uint32_t position) {
    Lexeme first;
    bool labelled = false;
    if (!take(parser, &first) || !accept(parser, '=', &labelled))
        return false;
    if (labelled)
        return set_label(parser, first) && parse_value(parser);
    if (container == NODE_VARIANT)
        return set_label(parser, first) && builder_empty(parser->builder, NODE_NULL);
    builder_id(parser->builder, position);
    return parse_rest(parser, first) && skip_annotation(parser);
}

static bool parse_braces(Parser *parser, NodeKind kind) {
    if (!expect_mark(parser, '{') || !builder_open(parser->builder, kind))
        return false;
    bool closed = false;
    uint64_t count = 0;
    for (bool separated = true; separated && accept(parser, '}', &closed) && !closed; count++) {
        if (!(kind == NODE_ARRAY ? parse_value(parser)
                                 : parse_field(parser, kind, (uint32_t)count)) ||
            !accept(parser, ';', &separated))
            return false;
        if (!separated)
            closed = expect_mark(parser, '}');
    }
    if (closed && kind == NODE_VARIANT && count != 1)
        return FAIL(parser->error, "a variant has exactly one case");
    return closed && builder_close(parser->builder);
}

static bool parse_principal(Parser *parser) {
    Lexeme text;
    Principal principal;
    return expect(parser, LEXEME_STRING, "a principal in quotes", &text) &&
           principal_parse(text.text, &principal, parser->error) &&
           builder_bytes(parser->builder, NODE_PRINCIPAL,
                         arena_copy(parser->builder->arena, principal_bytes(&principal)));
}

static bool parse_function(Parser *parser) {
    Lexeme name;
    return builder_open(parser->builder, NODE_ARRAY) && parse_principal(parser) &&
           expect_mark(parser, '.') && take(parser, &name) &&
           (name.kind == LEXEME_WORD || name.kind == LEXEME_STRING ||
            unexpected(parser, "a method's name", name)) &&
           parse_string(parser, name, NODE_TEXT) && builder_close(parser->builder);
}

static bool parse_keyword(Parser *parser, Lexeme keyword) {
    Builder *builder = parser->builder;
    Bytes word = keyword.text;
    Lexeme next;
    if (bytes_are(word, "record") || bytes_are(word, "variant"))
        return parse_braces(parser, word.data[0] == 'r' ? NODE_MAP : NODE_VARIANT);
    if (bytes_are(word, "vec"))
        return parse_braces(parser, NODE_ARRAY);
    if (bytes_are(word, "blob"))
        return expect(parser, LEXEME_STRING, "a string", &next) &&
               parse_string(parser, next, NODE_BLOB);
    if (bytes_are(word, "opt"))
        return builder_open(builder, NODE_OPTION) && take(parser, &next) &&
               parse_rest(parser, next) && builder_close(builder);
    if (bytes_are(word, "principal") || bytes_are(word, "service"))
        return parse_principal(parser);
    if (bytes_are(word, "func"))
        return parse_function(parser);
    if (bytes_are(word, "true") || bytes_are(word, "false"))
        return builder_number(builder, NODE_BOOL, nat_of(word.data[0] == 't'));
    return bytes_are(word, "null") ? builder_empty(builder, NODE_NULL)
                                   : unexpected(parser, "a Candid value", keyword);
}

static bool parse_rest(Parser *parser, Lexeme first) {
    parser->builder->place = parser->lexer.line;
    switch (first.kind) {
    case LEXEME_WORD:
        return parse_keyword(parser, first);
    case LEXEME_NUMBER:
        return parse_number(parser, first.text);
    case LEXEME_STRING:
        return parse_string(parser, first, NODE_TEXT);
    case '(':
        if (++parser->parentheses > LIMIT_SYNTAX_DEPTH)
            return FAIL(parser->error, "nesting is deeper than the limit of %d levels",
                        LIMIT_SYNTAX_DEPTH);
        if (!parse_value(parser) || !expect_mark(parser, ')'))
            return false;
        parser->parentheses--;
        return true;
    default:
        return unexpected(parser, "a Candid value", first);
    }
}

static bool parse_value(Parser *parser) {
    Lexeme first;
    return take(parser, &first) && parse_rest(parser, first) && skip_annotation(parser);
}

static bool parse_arguments(Parser *parser) {
    bool closed = false;
    for (bool separated = true; accept(parser, ')', &closed) && !closed;) {
        if (!parse_value(parser) || !accept(parser, ',', &separated))
            return false;
        if (!separated)
            return expect_mark(parser, ')');
    }
    return closed;
}

static bool parse_file(Parser *parser) {
    int next = 0;
    while (lexer_peek(&parser->lexer, &next)) {
        bool is_list = false;
        bool ended = false;
        if (next == LEXEME_END)
            return true;
        if (!accept(parser, '(', &is_list) ||
            !(is_list ? parse_arguments(parser) : parse_value(parser)) ||
            !accept(parser, ';', &ended))
            break;
    }
    return false;
}

bool candid_text_read_sequence(Input *input, Builder *builder) {
    Parser parser = {
        .lexer = {input, 1, builder->error}, .builder = builder, .error = builder->error};
    bool ok = parse_file(&parser);
    arena_free(&parser.discarded);
    return ok || FAIL_AT(builder->error, "line %" PRIu64, parser.lexer.line);
}
