#include "audit/corpus/case_file.h"

#include "decoders/io/folder.h"
#include "decoders/io/output_file.h"
#include "decoders/json/json_read.h"
#include "decoders/json/json_write.h"
#include "decoders/value/fields.h"

#include <sys/stat.h>

static bool is_case_name(const char *path) {
    Bytes name = bytes_of_text(strrchr(path, '/'));
    Bytes ending = BYTES("case.json");
    return name.size > ending.size &&
           bytes_equal(bytes_after(name, name.size - ending.size), ending) &&
           strchr("/.", name.data[name.size - ending.size - 1]);
}

bool case_find_all(const char *folder, Arena *arena, CasePaths *paths, Error *error) {
    FolderEntries entries = {0};
    bool ok = folder_list(folder, arena, &entries, error);
    for (size_t i = 0; ok && i < entries.count; i++) {
        const char *path = entries.items[i];
        struct stat status; /* not through links, which could lead in a circle */
        if (lstat(path, &status) != 0)
            ok = FAIL_ERRNO(error, "%s: cannot open", path);
        else if (S_ISDIR(status.st_mode))
            ok = case_find_all(path, arena, paths, error);
        else if (is_case_name(path))
            ok = LIST_PUSH(*paths, path) || FAIL_MEMORY(error);
    }
    free((void *)entries.items);
    return ok;
}

static bool read_path(const CorpusCase *corpus_case, const Node *node, Arena *arena,
                      const char **out, Error *error) {
    if (!read_name(node, arena, out, error))
        return false;
    if (**out != '/')
        *out = arena_printf(arena, "%.*s/%s",
                            (int)(strrchr(corpus_case->path, '/') - corpus_case->path),
                            corpus_case->path, *out);
    return true;
}

static bool read_archives(CorpusCase *corpus_case, Arena *arena, Error *error) {
    const Node *given = node_field(corpus_case->document, "archive");
    size_t count = node_is(given, NODE_ARRAY) ? given->count : 1;
    const char **paths = arena_array(arena, count, sizeof *paths);
    corpus_case->options.archives = paths;
    corpus_case->options.archive_count = count;
    for (size_t i = 0; paths && i < count; i++)
        if (!read_path(corpus_case, node_is(given, NODE_ARRAY) ? node_item(given, i) : given, arena,
                       &paths[i], error))
            return FAIL_AT(error, "archive");
    return paths || FAIL_MEMORY(error);
}

static bool read_flag(const Node *map, const char *name, bool *out, Error *error) {
    const Node *flag = node_field(map, name);
    *out = node_is(flag, NODE_BOOL) && flag->nat.small;
    return !flag || flag->kind == NODE_BOOL || FAIL(error, "%s: expected true or false", name);
}

static bool read_options(CorpusCase *corpus_case, const Node *given, Arena *arena, Error *error) {
    static const char *const names[] = {"root_key",    "settlements", "settings", "ledger",
                                        "profile",     "window",      "margin",   "minting_account",
                                        "uncertified", "complete",    NULL};
    enum {
        PATHS = 3
    };
    icrc3_options *options = &corpus_case->options;
    const char **texts[] = {&options->root_key, &options->settlements,    &options->settings,
                            &options->ledger,   &options->profile,        &options->window,
                            &options->margin,   &options->minting_account};
    if (given->kind != NODE_MAP)
        return FAIL_EXPECTED(error, "an object", given);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Node *value = node_field(given, names[i]);
        if (value && !(i < PATHS ? read_path(corpus_case, value, arena, texts[i], error)
                                 : read_name(value, arena, texts[i], error)))
            return FAIL_AT(error, "%s", names[i]);
    }
    return check_field_names(given, names, error) &&
           read_flag(given, "uncertified", &options->uncertified, error) &&
           read_flag(given, "complete", &options->complete, error);
}

static bool read_document(CorpusCase *out, Arena *arena, Error *error) {
    static const char *const names[] = {"format",   "about",   "archive",  "journal",
                                        "balances", "options", "expected", NULL};
    const Node *document = out->document;
    const Node *journal = node_field(document, "journal");
    const Node *options = node_field(document, "options");
    out->expected = node_field(document, "expected");
    if (!check_format(node_field(document, "format"), CASE_FORMAT, "case", error) ||
        !check_field_names(document, names, error) || !read_archives(out, arena, error) ||
        !read_flag(document, "balances", &out->replays_balances, error))
        return false;
    if (journal &&
        (out->replays_balances || !read_path(out, journal, arena, &out->options.journal, error)))
        return FAIL(error, "journal: expected a path, in a case that does not ask for balances");
    if (out->expected && out->expected->kind != NODE_MAP)
        return FAIL(error, "expected: not an object");
    return !options || read_options(out, options, arena, error) || FAIL_AT(error, "options");
}

bool case_read(const char *path, Arena *arena, CorpusCase *out, Error *error) {
    *out = (CorpusCase){.path = path};
    bool ok = json_read_file(path, arena, &out->document, error) &&
              read_document(out, arena, error) && (!arena->failed || FAIL_MEMORY(error));
    return ok || FAIL_AT(error, "%s", path);
}

bool case_update(const CorpusCase *corpus_case, const Node *expected, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    FOR_CHILDREN (field, corpus_case->document)
        if (field != corpus_case->expected)
            json_node(&json, (const char *)field->label.name.data, field);
    json_node(&json, "expected", expected);
    json_close_object(&json);
    bool ok = output_write_whole(corpus_case->path, &json.text, error);
    json_free(&json);
    return ok;
}
