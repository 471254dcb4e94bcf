#include "audit/settlement/log.h"

#include "decoders/json/json.h"
#include "decoders/value/text.h"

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
static bool is_torn(Bytes line, Arena *scratch) {
    Node *whole = NULL;
    Error incomplete;
    return line.data[line.size - 1] != '\n' && (line.data[0] == '{' || line.data[0] == '\0') &&
           !json_parse(line, scratch, &whole, &incomplete);
}

static bool read_line(SettlementLog *log, Bytes line, uint64_t number, Arena *scratch,
                      Error *error) {
    Bytes text = text_trim(
        bytes_after(line, bytes_start_with(line, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size : 0));
    SettlementRecord record;
    LineCheck check =
        text.size ? record_read(text, &log->end, scratch, &record, error) : LINE_SOUND;
    if (check == LINE_TAMPERED && is_torn(line, scratch)) {
        log->torn = arena_copy(lasting(), line);
        problems_add(&log->warnings, PROBLEM_TORN_RECORD, NO_BLOCK,
                     "%s: line %" PRIu64
                     " is torn: a write was cut short and never acknowledged, so it counts for "
                     "nothing; the next record takes its place",
                     log->path, number);
    } else if (check == LINE_TAMPERED) {
        problems_add(&log->problems, PROBLEM_LOG_TAMPERED, NO_BLOCK,
                     "%s: line %" PRIu64 ": %s; restore the log from a copy", log->path, number,
                     error->message);
        log->records.count = log->accepted.count = 0;
    } else if (check == LINE_SOUND) {
        record.line = number;
        log->sound_size += line.size;
        log->lacks_line_end = line.data[line.size - 1] != '\n';
        if (text.size && record.acceptance)
            LIST_PUSH(log->accepted, record);
        else if (text.size)
            LIST_PUSH(log->records, record);
    }
    return check != LINE_UNREADABLE || FAIL_AT(error, "line %" PRIu64, number);
}

static bool read_records(SettlementLog *log, Input *input, Error *error) {
    Arena scratch = {0};
    Bytes line = {0};
    bool ok = take_line(input, &line, error);
    for (uint64_t number = 1; ok && line.size && !log->problems.count; number++) {
        arena_clear(&scratch);
        ok = read_line(log, line, number, &scratch, error) && take_line(input, &line, error);
    }
    arena_free(&scratch);
    return ok && input_drain(input, NULL, error);
}

bool settlement_log_open(Files *files, const char *path, bool for_writing, SettlementLog *log,
                         Error *error) {
    Input input;
    log->path = path;
    bool ok = files_open_log(files, path, for_writing, &input, error) &&
              (!files->log->content || read_records(log, &input, error));
    input_close(&input);
    if (!ok)
        return FAIL_AT(error, "%s", path);
    if (!files->log->content)
        problems_add(&log->warnings, PROBLEM_NO_LOG, NO_BLOCK,
                     "%s does not exist, so nothing is settled", path);
    if (for_writing)
        log->file = files->log;
    else
        files_close_log(files);
    return true;
}

bool settlement_log_append(SettlementLog *log, const SettlementRecord *records, size_t count,
                           Error *error) {
    Buffer line = {0};
    Bytes torn = bytes_of(log->torn.data, min_size(log->torn.size, MEBIBYTE));
    if (!count)
        return true;
    if (!locked_file_plan(log->file, log->sound_size, count, error))
        return false;
    buffer_printf(&line, "%s", log->lacks_line_end ? "\n" : "");
    for (size_t i = 0; i < count; i++, line.size = torn.size = 0) {
        if (!record_write(&records[i], torn, &log->end, &line, error))
            return FAIL_AT(error, "%s", log->path);
        if (!locked_file_add(log->file, buffer_bytes(&line), error))
            return false;
    }
    buffer_free(&line);
    log->appended = count;
    return locked_file_seal(log->file, error);
}
