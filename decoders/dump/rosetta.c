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
    Bytes hash = sqlite3_column_count(rows) > 2 ? column_bytes(rows, 2) : (Bytes){0};
    Node *value = NULL;
    bool is_guess = false;
    bool is_encoded = sqlite3_column_count(rows) == 2;
    value = is_encoded ? node_add(arena, NULL, NULL, BYTES_NODE(NODE_BLOB, column_bytes(rows, 1)))
                       : NULL;
    return ((is_encoded ||
             rosetta_rebuild(column_bytes(rows, 1), arena, &value, &is_guess, error)) &&
            sink(context, (RosettaRow){id, value, is_guess ? &hash : NULL, is_encoded}, error)) ||
           FAIL_AT(error, "block %" PRIu64, id);
}

static bool read_rows(Database *database, RosettaSink *sink, void *context, bool *is_rosetta,
                      Error *error) {
    /* Pruning keeps the ICP ledger's block 0 and leaves a gap, beyond which that proves nothing. */
#define UNLESS_PRUNED(id)                                                                          \
    " FROM blocks WHERE " id " > 0 OR NOT EXISTS (SELECT 1 FROM blocks WHERE " id                  \
    " > 1) OR EXISTS (SELECT 1 FROM blocks WHERE " id " = 1) ORDER BY " id
    static const char *const queries[] = {
        "SELECT idx, serialized_block, hash FROM blocks ORDER BY idx",
        ("SELECT block_idx, encoded_block" UNLESS_PRUNED("block_idx")),
        ("SELECT idx, block" UNLESS_PRUNED("idx"))};
    int status = SQLITE_ERROR;
    for (size_t i = 0; status == SQLITE_ERROR && i < COUNT_OF(queries); i++)
        status = sqlite3_prepare_v2(database->connection, queries[i], -1, &database->rows, NULL);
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
