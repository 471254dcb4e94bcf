#include "audit/archive/dump.h"

#include "audit/archive/collect.h"
#include "audit/hash/value_hash.h"
#include "decoders/dump/rosetta.h"
#include "decoders/io/output_file.h"
#include "decoders/io/unwrap.h"
#include "decoders/value/text.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    NEAR_BYTES = 256,
    TIP_BYTES = 4096,
    CBOR_TEXT = 0x60
};

/* Whether the first `reach` bytes hold the name, as JSON or CBOR text. */
static bool has_key(Bytes head, size_t reach, const char *name, bool is_json) {
    Bytes key = bytes_of_text(name);
    head.size = min_size(head.size, reach);
    for (size_t at = 1; at < head.size; at++) {
        uint8_t before = head.data[at - 1];
        if ((is_json ? before == '"' : before == CBOR_TEXT + key.size) &&
            bytes_start_with(bytes_after(head, at), key))
            return true;
    }
    return false;
}

/* For a file that breaks before its first document ends. Candid's own magic says enough. */
static bool starts_like_a_dump(Syntax syntax, Bytes head) {
    static const char *const keys[] = {"id",
                                       "block",
                                       "blocks",
                                       "tx",
                                       "phash",
                                       "Map",
                                       "log_length",
                                       "certificate",
                                       "hash_tree",
                                       "response_bytes",
                                       "archived_blocks",
                                       "canister",
                                       "format"};
    if (syntax != SYNTAX_JSON && syntax != SYNTAX_CBOR)
        return true;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (has_key(head, NEAR_BYTES, keys[i], syntax == SYNTAX_JSON))
            return true;
    return false;
}

/* One changed byte can hide what a file is. Skipping it would leave a shorter or older archive that
 * still verifies, so two of the archive form's keys near the start of binary data are enough. */
static bool has_archive_keys(Bytes head) {
    static const char *const keys[] = {"id", "block", "phash", "tx", "amt", "certificate", "tree"};
    size_t found = has_key(head, TIP_BYTES, "hash_tree", false);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        found += has_key(head, NEAR_BYTES, keys[i], false);
    return found >= 2 && !utf8_is_valid(head);
}

static bool take_row(void *context, RosettaRow row, Error *error) {
    Collector *collector = context;
    Hash hash;
    if (row.hash_to_confirm && !value_hash(row.value, &collector->store->arena, &hash, error))
        return false;
    if (row.hash_to_confirm && !bytes_equal(hash_bytes(&hash), *row.hash_to_confirm))
        return FAIL(error, "this kind of operation cannot be rebuilt from Rosetta's record; export "
                           "the ledger with icrc3-export");
    return collect_value(collector, row.id, row.value, error);
}

/* SQLite reads only from a file, so a compressed database is first unpacked into one. */
static bool collect_database(Collector *collector, Input *input, bool is_file, Error *error) {
    Buffer path = {0};
    FILE *copy = NULL;
    bool ok =
        is_file || (temporary_file_open(&path, &copy, error) && input_drain(input, copy, error));
    collector->recognised = true;
    ok = ok && rosetta_read(is_file ? collector->path : buffer_text(&path), take_row, collector,
                            &collector->recognised, error);
    if (!collector->recognised)
        collector->stray = "it is an SQLite database, but not ICRC Rosetta's";
    if (copy) {
        fclose(copy);
        unlink(buffer_text(&path));
    }
    buffer_free(&path);
    return ok;
}

static bool collect_file(Collector *collector, Input *input, bool is_plain, Error *error) {
    struct stat status;
    bool is_file = is_plain && stat(collector->path, &status) == 0 && S_ISREG(status.st_mode);
    Syntax syntax = syntax_of(input->window);
    if (syntax == SYNTAX_SQLITE)
        return collect_database(collector, input, is_file, error);
    if (syntax == SYNTAX_UNKNOWN) {
        collector->stray = text_trim(input->window).size ? "it is not CBOR, Candid, JSON or SQLite"
                                                         : "it is empty";
        return true;
    }
    bool is_dump = starts_like_a_dump(syntax, input->window);
    collector->in_place = is_file && syntax == SYNTAX_CBOR ? input : NULL;
    if (collect_stream(collector, syntax, input, error))
        return true;
    if (is_dump || collector->recognised || error->kind == ERROR_SYSTEM)
        return false;
    collector->stray = arena_printf(&collector->store->arena, "it does not start like a dump (%s)",
                                    error->message);
    return true;
}

bool dump_survey(const char *path, ArchiveStore *store, Archive *archive, const char **stray,
                 Error *error) {
    const char *slash = strrchr(path, '/');
    if (bytes_start_with(bytes_of_text(slash ? slash + 1 : path), BYTES(OUTPUT_TEMPORARY_PREFIX))) {
        *stray = "it is left from a write that was interrupted";
        return true;
    }
    Collector collector = {
        .path = path, .store = store, .archive = archive, .run_start = archive->pages.count};
    Input input;
    bool is_plain = false;
    bool ok = input_open_dump(&input, path, &is_plain, error) &&
              input_fill(&input, SYNTAX_HEAD_BYTES, error);
    bool should_be_read = ok && has_archive_keys(input.window);
    ok = ok && collect_file(&collector, &input, is_plain, error);
    input_close(&input);
    *stray = collector.recognised ? NULL
             : collector.stray    ? collector.stray
                                  : "it is an empty list";
    if (ok && *stray && should_be_read)
        ok = FAIL(error,
                  "it looks like a damaged file of blocks or a tip, but %s; restore it, or move it "
                  "out of the archive",
                  *stray);
    if (ok && !*stray && !LIST_PUSH(archive->files, path))
        ok = FAIL_MEMORY(error);
    return ok || FAIL_AT(error, "%s", path);
}
