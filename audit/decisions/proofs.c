#include "audit/decisions/proofs.h"

#include "audit/include/icrc3_audit.h"
#include "audit/payments/records.h"

void record_witness(SettlementRecord *record, const Ledger *archive, uint64_t now) {
    const Proof *proof = archive ? &archive->proof : NULL;
    record->is_unnumbered =
        proof ? history_is_unnumbered(&proof->history) : record->block_hash != NULL;
    record->at = now;
    record->checked = proof && proof->verified;
    if (record->checked)
        record->evidence = (Evidence){proof->tip_hash, proof->history.log_length,
                                      proof->history.certified_time.value};
}

void record_bind(SettlementRecord *record, const Facts *call, uint64_t now) {
    record->intent = id_of(call);
    record->fingerprint = intent_fingerprint(call->intent);
    Hash meaning = intent_meaning(call->intent);
    record->meaning = hash_equal(&meaning, &record->fingerprint) ? NULL : LASTING_COPY(meaning);
    record->overrules_answer = call->entry.disagreement && record->ruling != RULING_NOT_ORIGINAL;
    if (record->ruling == RULING_FAILED)
        record->sends = intent_known_sends(call->intent);
    record_witness(record, call->ledger->archive, now);
}

/* What was never sent may yet be, and an entry that disagrees proves nothing. */
static bool needs_proof(const Facts *call) {
    bool is_found = call->verdict.status == STATUS_FOUND;
    if (status_is_ambiguous(call->verdict.status) || !call->ledger->archive->proof.verified ||
        is_found != (call->execution.fate == FATE_EXECUTED) || intent_is_unsent(call->intent) ||
        call->entry.disagreement)
        return false;
    FOR_EACH (record, call->records->in_force)
        if ((*record)->is_proof && ((*record)->ruling == RULING_SUCCEEDED) == is_found &&
            record_covers(*record, call->intent))
            return false;
    return true;
}

bool records_append(SettlementLog *log, const ReconciliationInput *input, SettlementRecord *records,
                    size_t count, Error *error) {
    RecordsToPlace all = records_to_place(input);
    for (size_t i = 0; i < count; i++)
        if (!records[i].acceptance)
            LIST_PUSH(all.records, &records[i]);
    return records_add_hashes(&all, error) && settlement_log_append(log, records, count, error);
}

bool record_proofs(SettlementLog *log, const Reconciliation *all, uint64_t now, Error *error) {
    LIST(SettlementRecord) proofs = {0};
    FOR_EACH (call, all->calls) {
        if (log->problems.count || !needs_proof(call))
            continue;
        bool is_found = call->verdict.status == STATUS_FOUND;
        SettlementRecord record = {.ruling = is_found ? RULING_SUCCEEDED : RULING_FAILED,
                                   .block = is_found ? call->verdict.block : NO_BLOCK,
                                   .reason = call->words.reason,
                                   .by = "icrc3-audit " ICRC3_AUDIT_VERSION,
                                   .is_proof = true};
        record_bind(&record, call, now);
        LIST_PUSH(proofs, record);
    }
    return records_append(log, all->input, proofs.items, proofs.count, error);
}
