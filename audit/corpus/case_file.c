#include "audit/corpus/case_file.h"

#include "audit/commands/commands.h"
#include "audit/request/stored_options.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

#include <sys/stat.h>

static bool is_case_name(const char *path) {
    Bytes name = bytes_of_text(strrchr(path, '/'));
    Bytes ending = BYTES("case.json");
    return name.size > ending.size &&
           bytes_equal(bytes_after(name, name.size - ending.size), ending) &&
           strchr("/.", name.data[name.size - ending.size - 1]);
}

bool case_find_all(const char *folder, Paths *paths, Error *error) {
    Paths entries = {0};
    if (!folder_list(folder, &entries, error))
        return false;
    FOR_EACH (path, entries) {
        struct stat status; /* not through links, which could lead in a circle */
        if (lstat(*path, &status) != 0)
            return FAIL_ERRNO(error, "%s: cannot open", *path);
        if (!S_ISDIR(status.st_mode) && is_case_name(*path))
            LIST_PUSH(*paths, *path);
        if (S_ISDIR(status.st_mode) && !case_find_all(*path, paths, error))
            return false;
    }
    return true;
}

static bool read_archives(CorpusCase *corpus_case, Error *error) {
    const Node *given = node_field(corpus_case->document, "archive");
    bool is_list = node_is(given, NODE_ARRAY);
    const Node *item = is_list ? given->first : given;
    do {
        const char *path = NULL;
        if (!read_path(item, corpus_case->path, &path, error))
            return FAIL_AT(error, "archive");
        request_add_operand(&corpus_case->request, path);
        item = is_list ? item->next : NULL;
    } while (item);
    return true;
}

static bool read_flag(const Node *map, const char *name, bool *out, Error *error) {
    const Node *flag = node_field(map, name);
    *out = node_is(flag, NODE_BOOL) && flag->nat.small;
    return !flag || flag->kind == NODE_BOOL || FAIL(error, "%s: expected true or false", name);
}

static bool read_options(CorpusCase *corpus_case, const Node *given, Error *error) {
    const char *names[OPTION_COUNT] = {0};
    size_t count = 0;
    if (given->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "an object", given);
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++) {
        if (!option_table[option].is_for_cases)
            continue;
        const char *name = names[count++] = option_key(option);
        if (node_field(given, name) &&
            !request_set_stored(&corpus_case->request, option, node_field(given, name),
                                corpus_case->path, error))
            return FAIL_AT(error, "%s", name);
    }
    return check_field_names(given, names, error);
}

static bool read_document(CorpusCase *out, Error *error) {
    static const char *const names[] = {"format", "about",   "archive",  "journal", "balances",
                                        "old",    "options", "expected", NULL};
    const Node *document = out->document;
    const Node *journal = node_field(document, "journal");
    const Node *options = node_field(document, "options");
    bool replays = false;
    out->expected = node_field(document, "expected");
    if (!check_format(node_field(document, "format"), CASE_FORMAT, "case", error) ||
        !check_field_names(document, names, error) ||
        !read_flag(document, "balances", &replays, error))
        return false;
    const Node *old = node_field(document, "old");
    const char *old_path = NULL;
    if (old)
        out->command = &diff_command;
    else if (journal)
        out->command = &reconcile_command;
    else
        out->command = replays ? &balances_command : &verify_command;
    out->request.usage = &out->command->usage;
    if (old && (journal || replays || !read_path(old, out->path, &old_path, error)))
        return FAIL(
            error,
            "old: expected a path, in a case with no journal that does not ask for balances");
    if (old)
        request_add_operand(&out->request, old_path);
    if (!read_archives(out, error))
        return false;
    if (journal &&
        (replays || !read_path(journal, out->path, &out->request.values[OPTION_JOURNAL], error)))
        return FAIL(error, "journal: expected a path, in a case that does not ask for balances");
    if (out->expected && out->expected->kind != NODE_MAP)
        return FAIL(error, "expected: not an object");
    return !options || read_options(out, options, error) || FAIL_AT(error, "options");
}

bool case_read(Files *files, const char *path, CorpusCase *out, Error *error) {
    *out = (CorpusCase){.path = path, .request.is_case = true};
    return (json_read_file(files, path, &out->document, error) && read_document(out, error)) ||
           FAIL_AT(error, "%s", path);
}

bool case_rewrite(const CorpusCase *corpus_case, const Node *expected, Bytes *out, Error *error) {
    JsonWriter json;
    bool is_whole = true;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    FOR_CHILDREN (field, corpus_case->document)
        if (field != corpus_case->expected)
            is_whole = is_whole && json_node(&json, (const char *)field->label.name.data, field);
    is_whole = is_whole && json_node(&json, "expected", expected);
    json_close_object(&json);
    *out = json_finish(&json, lasting());
    return is_whole || FAIL(error, "%s: it is nested deeper than the limit of %d for --update",
                            corpus_case->path, LIMIT_WRITTEN_JSON_DEPTH);
}
