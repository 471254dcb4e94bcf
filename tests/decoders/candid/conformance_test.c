/* Candid's published conformance suites, as far as they concern the wire format. We decode by the
 * message's own types and coerce nothing, so assertions about an expected type do not apply. */
#include "decoders/candid/candid.h"
#include "decoders/value/text.h"
#include "tests/support/harness.h"

/* Takes the string literal at `*at`, whose only escapes in a blob are \xx and \\. */
static Bytes take_blob(const char **at) {
    Buffer bytes = {0};
    const char *c = strchr(*at, '"') + 1;
    for (; *c != '"'; c++) {
        bool is_hex = *c == '\\' && hex_digit(c[1]) >= 0;
        buffer_append_byte(
            &bytes, (uint8_t)(is_hex ? hex_digit(c[1]) << 4 | hex_digit(c[2]) : c[*c == '\\']));
        c += is_hex ? 2 : *c == '\\';
    }
    *at = c + 1 + strspn(c + 1, " \n");
    return keep(&bytes);
}

/* These must fail only because the well-formed message does not have the expected type. */
static bool is_type_error(const char *description) {
    static const char *const marks[] = {
        "missing argument",
        "missing field",
        "record: type mismatch",
        "fix opt",
        "non-null extra",

        "as null",
        "as (null",
        "with null",
        "not principal",
        "reject func",
        "reject record",
        "reject opt",
        "!<:",
        "new record field",
        "variant: type too short", /* its bytes also read as a message with no argument */
        "(func (text) -> (nat)) \"func: invalid annotation", /* 3 has since become composite_query
                                                              */
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(description, marks[i]))
            return true;
    return false;
}

static void check_number(const Node *arguments, const char *assertion) {
    char digits[100];
    char close = 0;
    if (sscanf(assertion, "== \"(%99[-0-9])%c", digits, &close) != 2 || !arguments->first)
        return;
    const char *decoded = render(arguments->first);
    EXPECT_TEXT(decoded + (*decoded == '+'), digits);
}

static void check_suite(const char *name, size_t least) {
    const char *text =
        (const char *)read_file(public_file(TEXT("vectors/candid-%s.test.did", name))).data;
    size_t checked = 0;
    text = strstr(text, "*/"); /* the opening comment holds patterns, not cases */
    for (const char *at = text; (at = strstr(at, "\nassert blob ")); checked++) {
        Bytes message = take_blob(&at);
        const char *end = strstr(at, ";\n");
        const char *assertion =
            TEXT("%.*s", (int)(end ? (size_t)(end - at) : strcspn(at, "\n")), at);
        Node *arguments = NULL;
        bool decoded = candid_parse(message, &test_arena, &arguments, &test_error);
        bool well_formed = strncmp(assertion, "!:", 2) != 0 || is_type_error(assertion) ||
                           strcmp(name, "subtypes") == 0;
        cr_expect_eq(decoded, well_formed, "%s %s: %s", hex(message), assertion,
                     decoded ? "decoded" : test_error.message);
        if (decoded)
            check_number(arguments, assertion);
    }
    cr_expect_geq(checked, least);
}

Test(published, candid) {
    check_suite("prim", 150);
    check_suite("construct", 150);
    check_suite("reference", 40);
    check_suite("subtypes", 50);
}
