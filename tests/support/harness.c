#include "tests/support/harness.h"

#include "decoders/json/json.h"
#include "decoders/value/text.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

Arena test_arena;
Error test_error;

void stop_test(const char *call, const char *file, int line) {
    cr_assert_fail("%s:%d: %s: %s", file, line, call, test_error.message);
    abort();
}

void expect_text(const char *actual, const char *expected, const char *file, int line) {
    cr_expect(actual && strcmp(actual, expected) == 0, "%s:%d:\n  expected %s\n  found    %s", file,
              line, expected, actual ? actual : "NULL");
}

void expect_part(const char *actual, const char *part, const char *file, int line) {
    cr_expect(actual && strstr(actual, part), "%s:%d:\n  expected \"%s\" in %.3000s", file, line,
              part, actual ? actual : "NULL");
}

Bytes unhex(const char *digits) {
    Bytes bytes = {0};
    MUST(hex_decode(bytes_of_text(digits), &test_arena, &bytes, &test_error));
    return bytes;
}

Bytes keep(Buffer *buffer) {
    Bytes bytes = arena_copy(&test_arena, buffer_bytes(buffer));
    buffer_free(buffer);
    return bytes;
}

const char *hex(Bytes bytes) {
    return hex_text(bytes, &test_arena);
}

const char *repeat(const char *text, size_t times) {
    Buffer all = {0};
    while (times--)
        buffer_append(&all, bytes_of_text(text));
    return arena_adopt(&test_arena, &all);
}

const char *quoted(const char *text) {
    Buffer json = {0};
    for (; *text; text++)
        buffer_append_byte(&json, *text == '\'' ? '"' : (uint8_t)*text);
    return arena_adopt(&test_arena, &json);
}

static void render_into(Buffer *out, const Node *node);

static void render_children(Buffer *out, const Node *node, const char *open, const char *close) {
    buffer_printf(out, "%s", open);
    FOR_CHILDREN (child, node) {
        if (child->label.has_id)
            buffer_printf(out, "%u:", child->label.id);
        else if (child->label.name.data)
            buffer_printf(out, "\"%.*s\":", QUOTED(child->label.name));
        render_into(out, child);
        buffer_printf(out, "%s", child->next ? "," : "");
    }
    buffer_printf(out, "%s", close);
}

static void render_into(Buffer *out, const Node *node) {
    switch (node->kind) {
    case NODE_NAT:
    case NODE_INT:
    case NODE_NEGATIVE:
        buffer_printf(out, "%s", node->kind == NODE_NAT ? "" : node->kind == NODE_INT ? "+" : "-");
        nat_append_decimal(out, node->kind == NODE_NEGATIVE
                                    ? nat_add(node->nat, nat_of(1), &test_arena)
                                    : node->nat);
        break;
    case NODE_BLOB:
    case NODE_PRINCIPAL:
        buffer_printf(out, "%c'%s'", node->kind == NODE_BLOB ? 'h' : 'p', hex(node->bytes));
        break;
    case NODE_TEXT:
        buffer_printf(out, "\"%s\"", arena_text(&test_arena, node->bytes));
        break;
    case NODE_NUMERAL:
        buffer_append(out, node->bytes);
        break;
    case NODE_ARRAY:
        render_children(out, node, "[", "]");
        break;
    case NODE_MAP:
        render_children(out, node, "{", "}");
        break;
    case NODE_OPTION:
    case NODE_VARIANT:
        render_children(out, node, node->kind == NODE_OPTION ? "opt(" : "variant(", ")");
        break;
    case NODE_BOOL:
        buffer_printf(out, "%s", node->nat.small ? "true" : "false");
        break;
    case NODE_NULL:
    case NODE_OPAQUE:
        buffer_printf(out, "%s", node->kind == NODE_NULL ? "null" : "?");
    }
}

const char *render(const Node *node) {
    Buffer text = {0};
    render_into(&text, node);
    return arena_adopt(&test_arena, &text);
}

static pid_t start_command(const char *command) {
    char *words[] = {"bash", "-c", (char *)command, NULL};
    pid_t child = 0;
    MUST(posix_spawnp(&child, "bash", NULL, NULL, words, environ) == 0);
    return child;
}

static int await_command(pid_t child) {
    int status = 0;
    MUST(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int run_command(const char *command) {
    return await_command(start_command(command));
}

static char scratch[] = "/tmp/icrc3-test-XXXXXX";

static void remove_scratch(void) {
    run_command(TEXT("rm -rf '%s'", scratch));
}

void enter_scratch(void) {
    static bool entered;
    if (!entered)
        MUST(mkdtemp(scratch) && chdir(scratch) == 0 && atexit(remove_scratch) == 0);
    entered = true;
}

void write_file(const char *path, Bytes content) {
    enter_scratch();
    const char *slash = strrchr(path, '/');
    if (slash)
        MUST(run_command(TEXT("mkdir -p '%.*s'", (int)(slash - path), path)) == 0);
    FILE *file = fopen(path, "wbe");
    MUST(file && (!content.size || fwrite(content.data, content.size, 1, file) == 1) &&
         fclose(file) == 0);
}

Bytes read_file(const char *path) {
    InputFile file = {.location = path};
    Input input;
    MUST(input_file_read(&file, -1, false, &input, &test_error) &&
         input_fill(&input, SIZE_MAX, &test_error));
    Bytes content = arena_copy(&test_arena, input.window);
    input_close(&input);
    return content;
}

Node *read_json(const char *path) {
    Node *document = NULL;
    MUST(json_parse(read_file(path), &test_arena, &document, &test_error));
    return document;
}

void write_json(const char *path, const Node *document) {
    JsonWriter json;
    json_start(&json, NULL, true);
    MUST(json_node(&json, NULL, document));
    write_file(path, json_finish(&json, &test_arena));
}

const char *public_file(const char *name) {
    const char *path = TEXT("%s/%s", PUBLIC_DATA, name);
    if (access(PUBLIC_DATA, R_OK) != 0)
        cr_skip_test("the published data is not at %s", PUBLIC_DATA);
    return path;
}

const Node *node_at(const Node *node, const char *path) {
    while (node && *path) {
        const char *step = TEXT("%.*s", (int)strcspn(path, "."), path);
        node = node->kind == NODE_ARRAY ? node_item(node, strtoul(step, NULL, 10))
                                        : node_field(node, step);
        path += strlen(step) + (path[strlen(step)] == '.');
    }
    return node;
}

const char *text_at(const Node *node, const char *path) {
    node = node_at(node, path);
    return !node                     ? "(none)"
           : node->kind == NODE_TEXT ? arena_text(&test_arena, node->bytes)
                                     : render(node);
}

Run shell(const char *format, ...) {
    Buffer command = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&command, format, arguments);
    va_end(arguments);
    return shell_wait(shell_start(arena_adopt(&test_arena, &command)));
}

pid_t shell_start(const char *command) {
    enter_scratch();
    const char *programs = getenv("ICRC3_PROGRAM_FOLDER");
    return start_command(TEXT("PATH='%s':$PATH C='%s'; exec </dev/null >.out 2>.err; %s",
                              programs ? programs : PROGRAM_FOLDER, CORPORA, command));
}

Run shell_wait(pid_t child) {
    Run run = {.code = await_command(child)};
    Bytes out = read_file(".out");
    run.out = (const char *)out.data;
    run.err = (const char *)read_file(".err").data;
    Node *json = NULL;
    if (json_parse(out, &test_arena, &json, &test_error))
        run.json = json;
    /* A sanitizer's report must fail the test even where a failure is expected. */
    cr_expect(!strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error"), "%s", run.err);
    return run;
}
