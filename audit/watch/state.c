#include "audit/watch/state.h"

#include "decoders/json/json.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#include <errno.h>
#include <sys/stat.h>

#define STATE_NAME "watch.jsonl"
/* It is empty, and tells a state that was lost from one that was never written. */
#define MARK_NAME "watch.started"
#define WHAT_TO_DO                                                                                 \
    "; restore it from a backup. Or remove the folder to start afresh, which forgets every tip"

enum {
    STATE_FORMAT = 1
};

WatchState state_empty(void) {
    return (WatchState){.searched = {.key_size = sizeof(Hash), .row_size = sizeof(Hash)}};
}

const SeenTip *state_tip_of(const WatchState *state, const Principal *ledger) {
    FOR_EACH (seen, state->tips)
        if (principal_equal(&seen->ledger, ledger))
            return seen;
    return NULL;
}

static JsonWriter *start_line(JsonWriter *json) {
    json_start(json, NULL, false);
    json_open_object(json, NULL);
    return json;
}

static void end_line(JsonWriter *json, Buffer *out) {
    Arena scratch = {0};
    json_close_object(json);
    buffer_append(out, text_trim(json_finish(json, &scratch)));
    buffer_append_byte(out, '\n');
    arena_free(&scratch);
}

static void write_tip(JsonWriter *json, const SeenTip *seen) {
    json_hex(json, "tip", hash_bytes(&seen->tip.hash));
    json_principal(json, "ledger", &seen->ledger);
    json_u64(json, "block", seen->tip.id);
    json_bool(json, "ids_certified", seen->tip.id_is_certified);
    json_u64(json, "certified_time", seen->certified_time);
}

static void write_alert(JsonWriter *json, const Alert *alert) {
    json_text(json, "alert", alert_kind_name(alert->kind));
    json_principal(json, "ledger", &alert->ledger);
    if (alert->intent)
        json_text(json, "intent", alert->intent);
    if (alert->finding)
        json_text(json, "finding", alert->finding);
    json_u64(json, "size", alert->size);
    json_u64(json, "since", alert->since);
    json_text(json, "message", alert->message);
}

static const char *seal_of(Bytes lines) {
    Hash hash = sha256(lines);
    return lasting_printf("{\"sha256\":\"%s\"}\n", hash_text(&hash).text);
}

Bytes state_write(const WatchState *state) {
    Buffer out = {0};
    JsonWriter json;
    json_count(start_line(&json), "format", STATE_FORMAT);
    end_line(&json, &out);
    FOR_EACH (seen, state->tips) {
        write_tip(start_line(&json), seen);
        end_line(&json, &out);
    }
    FOR_EACH (alert, state->alerts) {
        write_alert(start_line(&json), alert);
        end_line(&json, &out);
    }
    for (size_t i = 0; i < state->searched.count; i++) {
        json_hex(start_line(&json), "searched", hash_bytes((Hash *)state->searched.rows + i));
        end_line(&json, &out);
    }
    buffer_printf(&out, "%s", seal_of(buffer_bytes(&out)));
    return buffer_bytes(&out);
}

static bool read_tip(const Node *line, WatchState *state, Error *error) {
    const Node *certified = node_field(line, "ids_certified");
    SeenTip seen = {
        .tip = {true, .id_is_certified = node_is(certified, NODE_BOOL) && certified->nat.small}};
    if (!read_hex_hash(node_field(line, "tip"), &seen.tip.hash, error) ||
        !read_principal(node_field(line, "ledger"), &seen.ledger, error) ||
        !read_block_id(node_field(line, "block"), &seen.tip.id, error) ||
        !read_u64(node_field(line, "certified_time"), &seen.certified_time, error))
        return false;
    LIST_PUSH(state->tips, seen);
    return true;
}

static bool read_optional_name(const Node *node, const char **out, Error *error) {
    return !node || read_name(node, lasting(), out, error);
}

static bool read_alert(const Node *line, WatchState *state, Error *error) {
    const char *kind = NULL;
    Alert alert = {0};
    if (!read_name(node_field(line, "alert"), lasting(), &kind, error) ||
        !read_principal(node_field(line, "ledger"), &alert.ledger, error) ||
        !read_optional_name(node_field(line, "intent"), &alert.intent, error) ||
        !read_optional_name(node_field(line, "finding"), &alert.finding, error) ||
        !read_u64(node_field(line, "size"), &alert.size, error) ||
        !read_u64(node_field(line, "since"), &alert.since, error) ||
        !read_name(node_field(line, "message"), lasting(), &alert.message, error))
        return false;
    while (strcmp(kind, alert_kind_name(alert.kind)) != 0)
        if (++alert.kind == ALERT_KINDS)
            return FAIL(error, "there is no alert \"%s\"", kind);
    alerts_add(&state->alerts, alert);
    return true;
}

static bool read_line(const Node *line, WatchState *state, Error *error) {
    Hash call;
    if (node_field(line, "tip"))
        return read_tip(line, state, error);
    if (node_field(line, "alert"))
        return read_alert(line, state, error);
    if (!read_hex_hash(node_field(line, "searched"), &call, error))
        return false;
    row_set_obtain(&state->searched, &call);
    return true;
}

static bool take_line(Bytes *rest, Arena *arena, Node **out, Error *error) {
    const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    Bytes line = bytes_of(rest->data, end ? (size_t)(end - rest->data) + 1 : rest->size);
    *rest = bytes_after(*rest, line.size);
    arena_clear(arena);
    return json_parse(line, arena, out, error);
}

bool state_parse(Bytes content, WatchState *out, Error *error) {
    size_t seal_size = strlen(seal_of(BYTES("")));
    Bytes rest = bytes_of(content.data, time_minus(content.size, seal_size));
    bool is_whole = bytes_are(bytes_after(content, rest.size), seal_of(rest));
    Arena scratch = {0};
    Node *line = NULL;
    *out = state_empty();
    /* A later format may be sealed in another way. */
    bool has_format = take_line(is_whole ? &rest : &content, &scratch, &line, error) &&
                      node_field(line, "format");
    if (has_format && !check_format(node_field(line, "format"), STATE_FORMAT, "state", error))
        return false;
    if (!has_format || !is_whole)
        return FAIL(error, "the state is damaged" WHAT_TO_DO);
    for (size_t number = 2; rest.size; number++)
        if (!take_line(&rest, &scratch, &line, error) || !read_line(line, out, error))
            return FAIL_AT(error, "line %zu", number);
    arena_free(&scratch);
    return true;
}

static bool is_missing(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

bool state_open(Files *files, const char *folder, WatchState *out, const InputFile **file,
                Error *error) {
    const char *path = lasting_printf("%s/" STATE_NAME, folder);
    const char *mark = lasting_printf("%s/" MARK_NAME, folder);
    *out = state_empty();
    *file = NULL;
    LIST_PUSH(files->guarded, path);
    LIST_PUSH(files->guarded, mark);
    if (!folder_take_lock(folder, true, &files->lock, error))
        return false;
    if (is_missing(path))
        return is_missing(mark) || FAIL(error, "%s: the state is missing" WHAT_TO_DO, path);
    InputFile *opened = NULL;
    Input input;
    bool ok = files_open_dump(files, path, 0, &opened, &input, error);
    opened->keeps_copy = true;
    ok = ok && input_drain(&input, NULL, error);
    input_close(&input);
    *file = opened;
    return (ok && state_parse(buffer_bytes(&opened->copy), out, error)) ||
           FAIL_AT(error, "%s", path);
}

bool state_stage(Files *files, const char *folder, const WatchState *state, Error *error) {
    const char *mark = lasting_printf("%s/" MARK_NAME, folder);
    return files_stage_update(files, lasting_printf("%s/" STATE_NAME, folder), state_write(state),
                              error) &&
           (!is_missing(mark) || files_stage_update(files, mark, BYTES(""), error));
}
