#include "audit/settlement/log.h"

#include "decoders/io/output_file.h"
#include "decoders/json/json_read.h"
#include "decoders/value/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Sets `log->file`, unless the log does not exist. */
static bool open_locked(SettlementLog *log, int flags, Error *error) {
    int file = open(log->path, flags | O_CLOEXEC, 0666);
    if (file < 0)
        return (errno == ENOENT && !(flags & O_CREAT)) || FAIL_ERRNO(error, "cannot open");
    if (flock(file, flags == O_RDONLY ? LOCK_SH : LOCK_EX) == 0)
        log->file = fdopen(file, "rb");
    if (log->file)
        return true;
    error_from_errno(error, "cannot lock");
    close(file);
    return false;
}

/* With its line end, if it has one. Empty at the end of the file. */
static bool take_line(Input *input, Bytes *line, Error *error) {
    for (size_t seen = 0; input_fill(input, seen + 1, error); seen = input->window.size) {
        Bytes window = input->window;
        const uint8_t *end =
            window.size > seen ? memchr(window.data + seen, '\n', window.size - seen) : NULL;
        if (end || window.size == seen)
            return input_take(input, end ? (size_t)(end - window.data) + 1 : seen, line, error);
        if (window.size > LIMIT_RECORD_BYTES)
            return FAIL(error, "a line is longer than the limit of %d MiB",
                        LIMIT_RECORD_BYTES / MEBIBYTE);
    }
    return false;
}

/* The start of a record that was never finished, or the zeros that a power cut leaves. */
static bool is_torn(Bytes line, Arena *arena) {
    Node *whole = NULL;
    Error incomplete;
    if (line.data[line.size - 1] == '\n' || (line.data[0] != '{' && line.data[0] != '\0') ||
        json_parse(line, arena, &whole, &incomplete))
        return false;
    arena->failed |= incomplete.kind == ERROR_SYSTEM;
    return true;
}

static bool read_line(SettlementLog *log, Bytes line, uint64_t number, Error *error) {
    Bytes text = text_trim(
        bytes_after(line, bytes_start_with(line, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size : 0));
    SettlementRecord record;
    LineCheck check =
        text.size ? record_read(text, &log->end, &log->arena, &record, error) : LINE_SOUND;
    if (check == LINE_TAMPERED && is_torn(line, &log->arena)) {
        log->torn = arena_copy(&log->arena, line);
        problems_add(&log->warnings, PROBLEM_TORN_RECORD, NO_BLOCK,
                     "%s: line %" PRIu64
                     " is torn: a write was cut short and never acknowledged, so it counts for "
                     "nothing; the next record takes its place",
                     log->path, number);
    } else if (check == LINE_TAMPERED) {
        problems_add(&log->problems, PROBLEM_LOG_TAMPERED, NO_BLOCK,
                     "%s: line %" PRIu64 ": %s; restore the log from a copy", log->path, number,
                     error->message);
        log->records.count = 0;
    } else if (check == LINE_SOUND) {
        record.line = number;
        log->sound_size += line.size;
        log->lacks_line_end = line.data[line.size - 1] != '\n';
        return !text.size || LIST_PUSH(log->records, record) || FAIL_MEMORY(error);
    }
    return check != LINE_UNREADABLE || FAIL_AT(error, "line %" PRIu64, number);
}

static bool read_records(SettlementLog *log, Error *error) {
    Input input;
    Bytes line = {0};
    bool ok = input_open_stream(&input, log->file, error) && take_line(&input, &line, error);
    for (uint64_t number = 1; ok && line.size && !log->problems.count; number++)
        ok = read_line(log, line, number, error) && take_line(&input, &line, error);
    input_close(&input);
    return ok;
}

bool settlement_log_open(const char *path, bool for_writing, SettlementLog *log, Error *error) {
    log->path = arena_text(&log->arena, bytes_of_text(path));
    if (!open_locked(log, for_writing ? O_RDWR : O_RDONLY, error) ||
        (log->file && !read_records(log, error)))
        return FAIL_AT(error, "%s", path);
    if (!log->file && !for_writing)
        problems_add(&log->warnings, PROBLEM_NO_LOG, NO_BLOCK,
                     "%s does not exist, so nothing is settled", path);
    if (log->file && !for_writing) {
        fclose(log->file);
        log->file = NULL;
    }
    return !(log->arena.failed || log->problems.arena.failed || log->warnings.arena.failed) ||
           FAIL_MEMORY(error);
}

/* Replaces whatever follows the sound records. */
static bool write_tail(const SettlementLog *log, Bytes tail) {
    int file = fileno(log->file);
    bool ok = ftruncate(file, (off_t)log->sound_size) == 0;
    for (size_t done = 0; ok && done < tail.size;) {
        ssize_t written =
            pwrite(file, tail.data + done, tail.size - done, (off_t)(log->sound_size + done));
        ok = written > 0;
        done += ok ? (size_t)written : 0;
    }
    return ok && fsync(file) == 0;
}

static bool write_durably(const SettlementLog *log, Bytes lines, Error *error) {
    if (write_tail(log, lines))
        return true;
    error_from_errno(error, "cannot write, so nothing was recorded");
    write_tail(log, log->torn);
    return false;
}

static bool create(SettlementLog *log, bool *outrun, Error *error) {
    struct stat status;
    if (!open_locked(log, O_RDWR | O_CREAT, error))
        return false;
    if (fstat(fileno(log->file), &status) != 0)
        return FAIL_ERRNO(error, "cannot read");
    *outrun = status.st_size > 0;
    return true;
}

bool settlement_log_append(SettlementLog *log, const SettlementRecord *records, size_t count,
                           bool *outrun, Error *error) {
    *outrun = false;
    Buffer lines = {0};
    ChainEnd end = log->end;
    buffer_printf(&lines, "%s", log->lacks_line_end ? "\n" : "");
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = record_write(&records[i],
                          bytes_of(log->torn.data, i ? 0 : min_size(log->torn.size, MEBIBYTE)),
                          &end, &lines, error);
    if (ok && count)
        ok = (log->file || create(log, outrun, error)) &&
             (*outrun || write_durably(log, buffer_bytes(&lines), error));
    buffer_free(&lines);
    log->end = end;
    log->appended = count;
    return ok ? !count || sync_folder_of(log->path, error) : FAIL_AT(error, "%s", log->path);
}

void settlement_log_free(SettlementLog *log) {
    if (log->file)
        fclose(log->file);
    free(log->records.items);
    problems_free(&log->problems);
    problems_free(&log->warnings);
    arena_free(&log->arena);
    *log = (SettlementLog){0};
}
