#include "decoders/dump/rosetta.h"

#include <sqlite3.h>

typedef struct {
    sqlite3 *connection;
    sqlite3_stmt *rows;
} Database;

static void close_database(void *holder) {
    Database *database = holder;
    sqlite3_finalize(database->rows);
    sqlite3_close(database->connection);
}

static bool fail_database(sqlite3 *database, Error *error) {
    int code = sqlite3_errcode(database);
    if (code == SQLITE_NOMEM)
        out_of_memory();
    error_set(error,
              code == SQLITE_IOERR || code == SQLITE_FULL || code == SQLITE_CANTOPEN ? ERROR_SYSTEM
                                                                                     : ERROR_INPUT,
              "cannot read the SQLite database: %s", sqlite3_errmsg(database));
    return false;
}

/* It may write, so that it applies a write-ahead log, or rolls back an unfinished transaction. */
static int open_database(const char *path, sqlite3 **database) {
    int status = sqlite3_open_v2(path, database, SQLITE_OPEN_READWRITE, NULL);
    if (status != SQLITE_OK)
        return status;
    /* The file is untrusted: no view in it may run a query of its own. */
    sqlite3_db_config(*database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_limit(*database, SQLITE_LIMIT_LENGTH, LIMIT_RECORD_BYTES);
    return sqlite3_exec(*database, "PRAGMA cell_size_check = ON; PRAGMA locking_mode = EXCLUSIVE",
                        NULL, NULL, NULL);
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

static bool read_rows(Database *database, RosettaSink *sink, void *context, bool *is_rosetta,
                      Error *error) {
    int status = sqlite3_prepare_v2(database->connection,
                                    "SELECT idx, serialized_block, hash FROM blocks ORDER BY idx",
                                    -1, &database->rows, NULL);
    *is_rosetta = status != SQLITE_ERROR; /* no such table, or no such column */
    if (status != SQLITE_OK)
        return !*is_rosetta || fail_database(database->connection, error);
    for (Arena arena = {0}; (status = sqlite3_step(database->rows)) == SQLITE_ROW;
         arena_clear(&arena))
        if (!read_row(database->rows, &arena, sink, context, error))
            return false;
    return status == SQLITE_DONE || fail_database(database->connection, error);
}

bool rosetta_read(const char *path, RosettaSink *sink, void *context, bool *is_rosetta,
                  Error *error) {
    Database *database = allocate_holder(sizeof *database, close_database);
    *is_rosetta = true;
    bool ok = open_database(path, &database->connection) == SQLITE_OK
                  ? read_rows(database, sink, context, is_rosetta, error)
                  : fail_database(database->connection, error);
    release(database);
    return ok;
}
