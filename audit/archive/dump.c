/* One file of an archive. */
#include "audit/archive/collect.h"
#include "audit/archive/foreign.h"
#include "audit/archive/survey.h"
#include "audit/certificate/canister.h"
#include "decoders/value/text.h"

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
                                       "encoded",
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
    static const char *const keys[] = {"id", "block", "encoded",     "phash",
                                       "tx", "amt",   "certificate", "tree"};
    size_t found = has_key(head, TIP_BYTES, "hash_tree", false);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        found += has_key(head, NEAR_BYTES, keys[i], false);
    return found >= 2 && !utf8_is_valid(head);
}

/* It is signed, so it is kept as it is, and not as a decoder would give it back. */
static bool take_canister_certificate(Collector *collector, Input *input, Error *error) {
    Bytes certificate;
    if (!input_fill(input, LIMIT_CANISTER_CERTIFICATE_BYTES + 1, error))
        return false;
    if (input->window.size > LIMIT_CANISTER_CERTIFICATE_BYTES ||
        !is_canister_certificate(input->window, &certificate))
        return true;
    collector->recognised = true;
    LIST_PUSH(collector->archive->canisters,
              (Attachment){collector->file->path, arena_copy(lasting(), certificate)});
    return input_drain(input, NULL, error);
}

static bool collect_file(Collector *collector, Input *input, Error *error) {
    Syntax syntax = syntax_of(input->window);
    if (syntax == SYNTAX_SQLITE)
        return database_collect(collector, input, error);
    if (syntax == SYNTAX_HEX_LINES)
        return collect_hex_lines(collector, input, error);
    collector->stray = container_named(input->window);
    if (!collector->stray && syntax == SYNTAX_UNKNOWN)
        collector->stray = foreign_text(input->window);
    if (collector->stray)
        return true;
    if (syntax == SYNTAX_UNKNOWN) {
        collector->stray = text_trim(input->window).size ? "it is not CBOR, Candid, JSON or SQLite"
                                                         : "it is empty";
        return true;
    }
    if (syntax == SYNTAX_CBOR && has_key(input->window, NEAR_BYTES, "tree", false) &&
        !take_canister_certificate(collector, input, error))
        return false;
    if (collector->recognised)
        return true;
    bool is_dump = starts_like_a_dump(syntax, input->window);
    if (syntax != SYNTAX_CBOR)
        collector->in_place = NULL;
    if (collect_stream(collector, syntax, input, error))
        return true;
    if (is_dump || collector->recognised || error->kind == ERROR_SYSTEM)
        return false;
    collector->stray = lasting_printf("it does not start like a dump (%s)", error->message);
    return true;
}

bool dump_survey_input(const InputFile *file, Input *input, ArchiveStore *store, Archive *archive,
                       const char **stray, Error *error) {
    const InputStream *unwrapped = input->stream;
    if (!input_decompress(input, LIMIT_FREE_DUMP_BYTES, error) ||
        !input_decode_text(input, NULL, NULL, error))
        return false;
    Collector collector = {file, store, archive, .run_start = archive->pages.count};
    if (file->is_regular && input->stream == unwrapped)
        collector.in_place = input;
    bool should_be_read = has_archive_keys(input->window) && !container_named(input->window);
    if (!collect_file(&collector, input, error))
        return false;
    if (collector.recognised)
        *stray = NULL;
    else
        *stray = collector.stray ? collector.stray : "it is an empty list";
    return !*stray || !should_be_read || collector.is_foreign ||
           FAIL(error,
                "it looks like a damaged file of blocks or a tip, but %s; restore it, or move it "
                "out of the archive",
                *stray);
}

bool dump_survey(const char *path, ArchiveStore *store, Archive *archive, const char **stray,
                 Error *error) {
    Files *files = store->files;
    *stray = bytes_start_with(bytes_of_text(path_name(path)), BYTES(STAGING_PREFIX))
                 ? "it is left from a write that was interrupted"
                 : NULL;
    if (*stray || (is_database_companion(path) && files_find(files, path)))
        return true;
    TailCut cut = tail_cut_of(&store->tail, path);
    if (cut.is_unread) {
        LIST_PUSH(files->guarded, files_locate(files, path));
        return true;
    }
    size_t first = files->inputs.count;
    InputFile *file = NULL;
    Input input;
    bool ok = files_open_dump(files, path, cut.offset, &file, &input, error) &&
              dump_survey_input(file, &input, store, archive, stray, error);
    input_close(&input);
    if (*stray)
        files->inputs.count = first; /* nothing rests on it */
    for (size_t i = first; i < files->inputs.count; i++)
        LIST_PUSH(archive->files, files->inputs.items[i]);
    return ok || FAIL_AT(error, "%s", path);
}
