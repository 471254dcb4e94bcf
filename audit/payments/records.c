#include "audit/payments/records.h"

bool record_covers(const SettlementRecord *record, const Intent *intent) {
    if (record->ruling != RULING_FAILED)
        return true;
    KnownSends now = intent_known_sends(intent);
    return record->sends.count
               ? now.count <= record->sends.count && now.last_time <= record->sends.last_time
               : now.last_time <= record->at;
}

const Records *records_of(const ReconciliationInput *input, const Intent *intent) {
    return input->records[intent - input->journal.intents.items];
}

static Records *records_for(ReconciliationInput *input, const Intent *intent) {
    Records **records = &input->records[intent - input->journal.intents.items];
    return *records = *records ? *records : arena_array(lasting(), 1, sizeof **records);
}

/* The settlement is the last decision that gives an outcome and covers the call, else such a proof.
 */
static void consider(Records *records, const SettlementRecord *record, const Intent *intent) {
    const SettlementRecord *chosen = records->settlement;
    records->decided_outcomes += record->ruling != RULING_NOT_ORIGINAL && !record->is_proof;
    if (record->ruling != RULING_NOT_ORIGINAL && record_covers(record, intent) &&
        (!chosen || chosen->is_proof || !record->is_proof))
        records->settlement = record;
}

static bool is_superseded(const SettlementRecord *earlier, const SettlementRecord *record) {
    return !earlier->is_proof && (earlier->ruling != RULING_NOT_ORIGINAL ||
                                  (record->ruling == RULING_SUCCEEDED &&
                                   earlier->block == record->block && record->block != NO_BLOCK));
}

void records_supersede(ReconciliationInput *input, const Intent *intent,
                       const SettlementRecord *record) {
    Records *records = records_for(input, intent);
    size_t kept = 0;
    if (!records->decided_outcomes && record->ruling != RULING_SUCCEEDED)
        return;
    records->settlement = NULL;
    records->decided_outcomes = 0;
    FOR_EACH (earlier, records->in_force) {
        if (is_superseded(*earlier, record))
            continue;
        consider(records, *earlier, intent);
        records->in_force.items[kept++] = *earlier;
    }
    records->in_force.count = kept;
}

void records_add(ReconciliationInput *input, const Intent *intent, const SettlementRecord *record) {
    Records *records = records_for(input, intent);
    if (record->supersedes)
        records_supersede(input, intent, record);
    LIST_PUSH(records->in_force, record);
    consider(records, record, intent);
}

static bool is_about(const SettlementRecord *record, const Intent *intent) {
    Hash fingerprint = intent_fingerprint(intent);
    if (hash_equal(&fingerprint, &record->fingerprint))
        return true;
    /* A record without a meaning may be from before the method was mapped. */
    if (!record->meaning)
        return intent->unmapped_fingerprint &&
               hash_equal(intent->unmapped_fingerprint, &record->fingerprint);
    Hash meaning = intent_meaning(intent);
    return hash_equal(&meaning, record->meaning);
}

RecordsToPlace records_to_place(const ReconciliationInput *input) {
    return (RecordsToPlace){&input->journal, input->ledgers, .settings = input->settings};
}

static bool place_records(ReconciliationInput *input, SettlementLog *log, Error *error) {
    RecordsToPlace all = records_to_place(input);
    FOR_EACH (record, log->records)
        LIST_PUSH(all.records, record);
    if (!records_place(&all, error))
        return false;
    release((void *)all.records.items);
    FOR_EACH (ledger, *input->ledgers)
        if (history_is_unnumbered(&ledger->proof.history))
            journal_forget_block_numbers(&input->journal, &ledger->canister);
    return true;
}

/* A record about a whole batch applies to each of its elements. */
static bool bind_to_elements(ReconciliationInput *input, const SettlementRecord *record) {
    for (size_t count = 0;; count++) {
        const Intent *element = journal_find(&input->journal, element_name(record->intent, count));
        if (!element || !is_about(record, element))
            return count;
        records_add(input, element, record);
    }
}

bool records_bind(ReconciliationInput *input, SettlementLog *log, Error *error) {
    if (!place_records(input, log, error))
        return false;
    input->accepted = log->accepted;
    input->run.log_fails = log->problems.count;
    input->run.missing_log = log->warnings.per_kind[PROBLEM_NO_LOG] ? log->path : NULL;
    FOR_EACH (record, log->records) {
        const Intent *intent = journal_find(&input->journal, record->intent);
        if (intent && is_about(record, intent)) {
            records_add(input, intent, record);
            continue;
        }
        if (!intent && bind_to_elements(input, record))
            continue;
        if (intent)
            records_for(input, intent)->has_stale = true;
        problems_add(
            &log->warnings, intent ? PROBLEM_STALE_SETTLEMENT : PROBLEM_UNKNOWN_INTENT, NO_BLOCK,
            "%s: line %" PRIu64 " does not apply: %s %s", log->path, record->line, record->intent,
            intent ? "has changed in the journal since it was settled" : "is not in the journal");
    }
    return true;
}

const Rulings *records_as_rulings(const Records *records) {
    if (!records->in_force.count)
        return NULL;
    const SettlementRecord *settlement = records->settlement;
    bool is_decided = settlement && !settlement->is_proof;
    Rulings rulings = {.decided_block = is_decided ? settlement->block : NO_BLOCK,
                       .overrules_answer = is_decided && settlement->overrules_answer};
    FOR_EACH (item, records->in_force) {
        const SettlementRecord *record = *item;
        if (record_rules_out_all(record))
            rulings.ruled_out_below = max_u64(rulings.ruled_out_below, record->evidence.log_length);
        else if (record->ruling == RULING_NOT_ORIGINAL && record->block != NO_BLOCK)
            LIST_PUSH(rulings.ruled_out, record->block);
    }
    LIST_SORT(rulings.ruled_out, compare_ids);
    return LASTING_COPY(rulings);
}
