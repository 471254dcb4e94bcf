#include "audit/journal/row_outcome.h"

static bool is_zero(Bytes cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (cell.data[i] != '0' && cell.data[i] != '.' && cell.data[i] != ',')
            return false;
    return cell.size > 0;
}

/* Many tables have a block of 0 until there is a real one. */
static Word word_of(Outcomes *outcomes, const Sheet *sheet, const SheetRow *row) {
    Bytes block = sheet_value(sheet, row, COLUMN_BLOCK);
    Word word = vocabulary_look_up(&outcomes->vocabulary, sheet_value(sheet, row, COLUMN_OUTCOME));
    return block.size && !is_zero(block) ? (Word){word.text, OUTCOME_SUCCESS, true} : word;
}

static bool has_no_attempts(const Sheet *sheet, const SheetRow *row) {
    return is_zero(sheet_value(sheet, row, COLUMN_ATTEMPTS));
}

Outcomes outcomes_of(const Sheet *sheet) {
    Outcomes outcomes = {.vocabulary.mapping = sheet->mapping};
    FOR_EACH (row, sheet->rows) {
        Word word = word_of(&outcomes, sheet, row);
        outcomes.has_words |= *word.text != '\0';
        outcomes.counts_retries |= word.outcome == OUTCOME_SUCCESS && has_no_attempts(sheet, row);
    }
    return outcomes;
}

/* Only an approval can get the ledger's `Expired`. Of any other call it is the business's word. */
static bool is_borrowed_answer(const Outcomes *outcomes, Word word, const Intent *intent) {
    Outcome given = OUTCOME_UNKNOWN;
    return word.outcome == OUTCOME_REFUSAL && strcmp(word.text, "Expired") == 0 &&
           intent->call.asked.operation != OPERATION_APPROVE &&
           !meaning_given(outcomes->vocabulary.mapping, bytes_of_text(word.text), &given);
}

void outcomes_apply(Outcomes *outcomes, const Sheet *sheet, const SheetRow *row, Intent *intent) {
    Word word = word_of(outcomes, sheet, row);
    if (is_borrowed_answer(outcomes, word, intent))
        word = (Word){word.text, OUTCOME_UNKNOWN, false};
    if (has_no_attempts(sheet, row) && !word.is_explained && !outcomes->counts_retries)
        word = (Word){word.text, OUTCOME_UNSENT, true};
    /* Where cells may have shifted, even the word is in doubt. */
    if (intent->fault && (word.outcome != OUTCOME_UNSENT || !intent->fault_field))
        word = (Word){word.text, OUTCOME_UNKNOWN, true};
    if (!intent->sends.count)
        LIST_PUSH(intent->sends, unknown_send);
    Send *send = &intent->sends.items[0];
    send->outcome = word.outcome;
    send->outcome_name = *word.text || outcomes->has_words ? word.text : unknown_send.outcome_name;
    send->is_unexplained = !word.is_explained && outcomes->has_words;
    send->is_too_old &= word.outcome == OUTCOME_REFUSAL;
    send->block = word.outcome == OUTCOME_SUCCESS ? send->block : NO_BLOCK;
    intent->said = *word.text ? word.text : NULL;
    intent->caveats.has_no_attempts = has_no_attempts(sheet, row) && word.outcome != OUTCOME_UNSENT;
}

static uint64_t time_of(const Send *send) {
    return max_u64(send->sent_at.value, send->answered_at.value);
}

/* Rows are in order of time, unless both say otherwise. */
static const Send *last_row(const Intent *intent) {
    const Send *last = intent->sends.items;
    FOR_EACH (send, intent->sends)
        if (!time_of(send) || time_of(send) >= time_of(last))
            last = send;
    return last;
}

/* A log may have a row for each step of one call: queued, sent, cancelled. */
static void drop_unsent_rows(Intent *intent) {
    size_t kept = 0;
    bool ends_unsent = last_row(intent)->outcome == OUTCOME_UNSENT;
    FOR_EACH (send, intent->sends)
        if (send->outcome != OUTCOME_UNSENT)
            intent->sends.items[kept++] = *send;
    intent->caveats.was_called_off |= kept && ends_unsent;
    intent->sends.count = kept ? kept : intent->sends.count;
}

/* Nobody retries what they know was paid, so such an id may be the payee's, and not the call's. */
static bool is_sent_long_after_success(const Intent *intent) {
    uint64_t paid = UINT64_MAX;
    FOR_EACH (send, intent->sends)
        if (send->outcome == OUTCOME_SUCCESS && time_of(send))
            paid = min_u64(paid, time_of(send));
    FOR_EACH (send, intent->sends)
        if (send->outcome != OUTCOME_SUCCESS && send->sent_at.value > time_plus(paid, DAY))
            return true;
    return false;
}

void outcomes_finish(const Outcomes *outcomes, Intent *intent) {
    drop_unsent_rows(intent);
    if (!intent->fault && !HAS(intent->call.asked.stamp) && is_sent_long_after_success(intent))
        intent->fault = lasting_printf("line %" PRIu64
                                       ": its id is used again over a day after it was paid; if "
                                       "those are different payments, give each an id of its own",
                                       intent->line);
    if (intent_is_unsent(intent) ||
        (intent->attempts == intent->sends.count && !outcomes->counts_retries))
        return;
    /* A table often keeps only the last answer. */
    Send earlier = unknown_send;
    earlier.sent_at = intent->sends.items[0].sent_at;
    earlier.answered_at = intent->sends.items[0].answered_at;
    if (intent->sends.capacity)
        LIST_PUSH(intent->sends, earlier);
    else /* it is still its one row's list, which has room */
        intent->sends.items[intent->sends.count++] = earlier;
}
