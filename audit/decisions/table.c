/* settle --decisions: a person's decisions, one in each row. */
#include "audit/decisions/decision.h"
#include "decoders/csv/sheet.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

enum {
    DECIDED_INTENT,
    DECIDED_OUTCOME,
    DECIDED_BLOCK,
    DECIDED_REASON,
    DECIDED_RESULT,
    DECIDED_BLOCKS,
    DECIDED_FIELDS
};

static const SheetField fields[] = {{"intent", HOLDS_ID},    {"outcome", HOLDS_WORD},
                                    {"block", HOLDS_DIGITS}, {"reason", HOLDS_NAME},
                                    {"result", HOLDS_NAME},  {"blocks", HOLDS_DIGITS}};

bool decision_fail(const Decision *decision, Error *error) {
    return decision->table && FAIL_AT(error, "%s: line %" PRIu64, decision->table, decision->line);
}

static Bytes first_word(Bytes text) {
    const uint8_t *space = memchr(text.data, ' ', text.size);
    return space ? bytes_of(text.data, (size_t)(space - text.data)) : text;
}

static bool is_word_of(Bytes text, Bytes word) {
    while (text.size && !bytes_equal(first_word(text), word))
        text = text_trim(bytes_after(text, first_word(text).size));
    return text.size > 0;
}

/* `listed` are the blocks that the report gave the row. */
static bool read_ruling(Bytes outcome, Bytes block, Bytes listed, Decision *decision,
                        Error *error) {
    SettlementRecord *record = &decision->record;
    for (record->ruling = 0; !csv_names_agree(outcome, bytes_of_text(ruling_name(record->ruling)));
         record->ruling++)
        if (record->ruling == RULING_NOT_ORIGINAL)
            return FAIL(error, "expected succeeded, failed or not_original, found \"%.*s\"",
                        QUOTED(outcome)) ||
                   FAIL_IN(error, "outcome");
    bool rules_out = record->ruling == RULING_NOT_ORIGINAL;
    decision->is_of_its_row = rules_out && !block.size;
    if (decision->is_of_its_row && listed.size)
        decision->listed = arena_text(lasting(), listed);
    if (decision->is_of_its_row || (rules_out && text_equal_ignoring_case(block, BYTES("all"))))
        return true;
    if (record->ruling == RULING_SUCCEEDED && !block.size && text_contains(listed, ' '))
        return FAIL(error, "several blocks are listed; write here which one is the payment") ||
               FAIL_IN(error, "block");
    if (record->ruling == RULING_SUCCEEDED && !block.size)
        block = listed;
    if (record->ruling == RULING_SUCCEEDED && text_contains(listed, ' ')) {
        /* Of several, the first is decided, and the others stay in question as second payments. */
        Bytes first = first_word(block);
        decision->listed = first.size == block.size ? arena_text(lasting(), listed) : NULL;
        block = is_word_of(listed, first) ? first : block;
    }
    if (block.size && record->ruling == RULING_FAILED)
        return FAIL(error, "a call that failed has no block; if that block is another payment, "
                           "write not_original") ||
               FAIL_IN(error, "block");
    return !block.size || record_take_hash(record, block) ||
           (cell_to_integer(block, NULL, lasting(), &block, error) &&
            read_block_id(&BYTES_NODE(NODE_TEXT, block), &record->block, error)) ||
           FAIL_IN(error, "block");
}

static const char *text_or(Bytes cell, const char *otherwise) {
    return cell.size ? arena_text(lasting(), cell) : otherwise;
}

static bool read_row(const Sheet *sheet, const SheetRow *row, Decision *decision, Error *error) {
    SettlementRecord *record = &decision->record;
    record->intent = text_or(sheet_cell(sheet, row, DECIDED_INTENT), NULL);
    record->reason = text_or(sheet_cell(sheet, row, DECIDED_REASON), record->reason);
    record->result = text_or(sheet_cell(sheet, row, DECIDED_RESULT), NULL);
    return sheet_check_width(row, error) &&
           (record->intent || FAIL(error, "the row names no intent")) &&
           (record->reason ||
            FAIL(error, "the row has no reason; add one, or give --reason for all rows")) &&
           read_ruling(sheet_cell(sheet, row, DECIDED_OUTCOME),
                       sheet_cell(sheet, row, DECIDED_BLOCK),
                       sheet_cell(sheet, row, DECIDED_BLOCKS), decision, error);
}

static bool read_rows(const Sheet *sheet, const char *path, const SettlementRecord *given,
                      Decisions *decisions, Error *error) {
    FOR_EACH (header, sheet->headers)
        if (!sheet_has(sheet, *header, DECIDED_INTENT) ||
            !sheet_has(sheet, *header, DECIDED_OUTCOME))
            return FAIL(error,
                        "expected the columns intent, outcome, block and reason, found %s; name "
                        "others with --column",
                        sheet_column_names(*header));
    FOR_EACH (row, sheet->rows) {
        Decision decision = {*given, path, .line = row->source->line};
        if (!sheet_cell(sheet, row, DECIDED_OUTCOME).size) {
            decisions->undecided += !row_is_total(row->source) && !row_is_remark(row->source);
            continue;
        }
        if (!read_row(sheet, row, &decision, error))
            return FAIL_AT(error, "%s", sheet_place(sheet, row, error->field));
        LIST_PUSH(*decisions, decision);
    }
    return decisions->count || FAIL(error, "no row has an outcome; write succeeded, failed or "
                                           "not_original in each that is decided");
}

bool decisions_read_table(Files *files, const char *path, const Mapping *mapping,
                          const SettlementRecord *given, Decisions *decisions, Error *error) {
    static const SheetLayout layout = {fields, DECIDED_FIELDS, .least = 2,
                                       .prefers_own_names = true};
    Sheet sheet = {&layout, .mapping = mapping};
    if (!sheet_read_file(&sheet, files, path, error) ||
        !read_rows(&sheet, path, given, decisions, error))
        return FAIL_AT(error, "%s", path);
    sheet_free(&sheet);
    return true;
}
