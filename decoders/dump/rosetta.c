#include "decoders/dump/rosetta.h"

#include "decoders/base/limits.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <unistd.h>

static bool fail_database(sqlite3 *database, Error *error) {
    int code = sqlite3_errcode(database);
    error_set(error, code == SQLITE_NOMEM || code == SQLITE_IOERR ? ERROR_SYSTEM : ERROR_INPUT,
              "cannot read the SQLite database: %s", sqlite3_errmsg(database));
    return false;
}

/* With no log beside it the file is opened as immutable, or SQLite would create one in the
 * archive. With a log, the newest rows may be in that. */
static int open_database(const char *path, sqlite3 **database) {
    Buffer name = {0};
    buffer_printf(&name, "%s-wal", path);
    bool has_log = access(buffer_text(&name), F_OK) == 0;
    name.size = 0;
    buffer_printf(&name, "file:");
    for (const char *c = path; *c; c++)
        buffer_printf(&name, "%%%02x", (uint8_t)*c);
    buffer_printf(&name, "%s", has_log ? "" : "?immutable=1");
    int status = name.failed ? SQLITE_NOMEM
                             : sqlite3_open_v2(buffer_text(&name), database,
                                               SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    buffer_free(&name);
    if (status != SQLITE_OK)
        return status;
    /* The file is untrusted: no view in it may run a query of its own. */
    sqlite3_db_config(*database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_limit(*database, SQLITE_LIMIT_LENGTH, LIMIT_RECORD_BYTES);
    return sqlite3_exec(*database, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
}

static Bytes column_bytes(sqlite3_stmt *rows, int column) {
    const void *data = sqlite3_column_blob(rows, column);
    return bytes_of(data, data ? (size_t)sqlite3_column_bytes(rows, column) : 0);
}

static bool read_row(sqlite3_stmt *rows, Arena *arena, RosettaSink *sink, void *context,
                     Error *error) {
    if (sqlite3_column_type(rows, 0) != SQLITE_INTEGER || sqlite3_column_int64(rows, 0) < 0)
        return FAIL(error, "a row's idx is not a block id");
    uint64_t id = (uint64_t)sqlite3_column_int64(rows, 0);
    Bytes hash = column_bytes(rows, 2);
    Node *value = NULL;
    bool is_guess = false;
    return (rosetta_rebuild(column_bytes(rows, 1), arena, &value, &is_guess, error) &&
            sink(context, (RosettaRow){id, value, is_guess ? &hash : NULL}, error)) ||
           FAIL_AT(error, "block %" PRIu64, id);
}

static bool read_rows(sqlite3 *database, RosettaSink *sink, void *context, bool *is_rosetta,
                      Error *error) {
    sqlite3_stmt *rows = NULL;
    int status = sqlite3_prepare_v2(
        database, "SELECT idx, serialized_block, hash FROM blocks ORDER BY idx", -1, &rows, NULL);
    *is_rosetta = status != SQLITE_ERROR; /* no such table, or no such column */
    if (status != SQLITE_OK)
        return !*is_rosetta || fail_database(database, error);
    Arena arena = {0};
    bool ok = true;
    while (ok && (status = sqlite3_step(rows)) == SQLITE_ROW) {
        ok = read_row(rows, &arena, sink, context, error);
        arena_clear(&arena);
    }
    ok = ok && (status == SQLITE_DONE || fail_database(database, error));
    sqlite3_finalize(rows);
    arena_free(&arena);
    return ok;
}

bool rosetta_read(const char *path, RosettaSink *sink, void *context, bool *is_rosetta,
                  Error *error) {
    sqlite3 *database = NULL;
    *is_rosetta = true;
    bool ok = open_database(path, &database) == SQLITE_OK
                  ? read_rows(database, sink, context, is_rosetta, error)
                  : fail_database(database, error);
    sqlite3_close(database);
    return ok;
}
