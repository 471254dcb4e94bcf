#include "audit/payments/standing.h"

#include "audit/include/icrc3_audit.h"

static void bind_record(SettlementLog *log, SettlementRecord *record, Judgement *judgement) {
    Hash fingerprint = judgement ? intent_fingerprint(judgement->intent) : (Hash){0};
    if (judgement && hash_equal(&fingerprint, &record->fingerprint)) {
        record->next = judgement->records;
        judgement->records = record;
        return;
    }
    if (judgement)
        judgement->has_stale_record = true;
    problems_add(
        &log->warnings, judgement ? PROBLEM_STALE_SETTLEMENT : PROBLEM_UNKNOWN_INTENT, NO_BLOCK,
        "%s: line %" PRIu64 " does not apply: %s %s", log->path, record->line, record->intent,
        judgement ? "has changed in the journal since it was settled" : "is not in the journal");
}

/* Backwards, so that each intent's records end up in the log's order. */
void settlements_bind(SettlementLog *log, const Journal *journal, Judgements *judgements) {
    for (size_t i = log->records.count; i-- > 0;) {
        SettlementRecord *record = &log->records.items[i];
        bind_record(log, record, judgement_find(judgements, journal, record->intent));
    }
}

static bool could_be_the_call(const Judgement *judgement, const Block *block) {
    const Rules *rules = &judgement->ledger->rules;
    const Call *call = &judgement->intent->call;
    if (!call->asked.operation)
        return true; /* what block such a call leaves is not known */
    Transaction expected = rules_map_call(rules, call);
    return may_be_the_payment(&expected, block) ||
           (HAS(expected.stamp) && likeness_of(rules, call, &expected, block));
}

static const char *conflict_with_success(const Judgement *judgement,
                                         const SettlementRecord *record) {
    const Verdict *verdict = &judgement->verdict;
    uint64_t id = record->block;
    if (verdict->status == STATUS_ABSENT)
        return "the proven history shows that it never executed";
    /* A recorded proof may name an original below the start of this archive. */
    if (verdict->status == STATUS_FOUND && !search_has_original(judgement->search, id) &&
        (!record->is_proof || id >= judgement->ledger->proof.history.first_proven))
        return lasting_printf("the proven history has it in block %" PRIu64, verdict->block);
    const WatchedBlock *watched = judgement->watch ? watch_find(judgement->watch, id) : NULL;
    if (verdict->status == STATUS_FOUND || !watched || !watched->block ||
        !history_proves(&judgement->ledger->proof.history, id))
        return NULL;
    const Judgement *owner = watched->original_of;
    if (owner && owner->first_attempt != judgement->first_attempt)
        return lasting_printf("block %" PRIu64 " is the original of %s", id, owner->intent->id);
    if (record->is_proof || !could_be_the_call(judgement, watched->block))
        return lasting_printf("block %" PRIu64 " is another transaction", id);
    return NULL;
}

const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record) {
    if (record->ruling == RULING_SUCCEEDED)
        return conflict_with_success(judgement, record);
    bool is_found = judgement->verdict.status == STATUS_FOUND;
    if (is_found &&
        (record->ruling == RULING_FAILED || search_has_original(judgement->search, record->block)))
        return lasting_printf("the proven history shows that it executed, in block %" PRIu64,
                              record->ruling == RULING_FAILED ? judgement->verdict.block
                                                              : record->block);
    if (record->ruling == RULING_FAILED && fate_by_answers(judgement->intent) == FATE_EXECUTED)
        return "the journal has an answer that it succeeded";
    return NULL;
}

/* A person's word that a call failed holds only once the call cannot land any more. */
static Fate fate_if_failed(const Judgement *judgement, const SettlementRecord *record) {
    const Verdict *verdict = &judgement->verdict;
    const Search *search = judgement->search;
    bool seen_since = search && (search->original_above_tip != NO_BLOCK ||
                                 (record->is_proof && verdict->suspect));
    return !seen_since && (record->checked || !verdict->can_still_land) ? FATE_NOT_EXECUTED
                                                                        : FATE_UNKNOWN;
}

void settlements_apply(Judgement *judgement, Findings *findings) {
    Status status = judgement->verdict.status;
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        const char *conflict = settlement_conflict(judgement, record);
        if (record->ruling != RULING_NOT_ORIGINAL && !judgement->settlement)
            judgement->settlement = record;
        if (!conflict)
            continue;
        Finding *finding =
            finding_add(findings, FINDING_SETTLEMENT_CONTRADICTED,
                        "line %" PRIu64 " of the settlement log has %s as %s, but %s", record->line,
                        judgement->intent->id, ruling_name(record->ruling), conflict);
        finding_add_block(finding_about(judgement, finding),
                          status == STATUS_FOUND ? judgement->verdict.block : record->block);
        judgement->is_contradicted = true;
        judgement->doubt = "a settlement of it is contradicted";
    }
    const SettlementRecord *settlement = judgement->settlement;
    if (!status_is_ambiguous(status))
        judgement->fate = status == STATUS_FOUND ? FATE_EXECUTED : FATE_NOT_EXECUTED;
    else if (judgement_is_settled(judgement))
        judgement->fate = settlement->ruling == RULING_SUCCEEDED
                              ? FATE_EXECUTED
                              : fate_if_failed(judgement, settlement);
}

void record_bind(SettlementRecord *record, const Judgement *judgement, uint64_t now) {
    const Proof *proof = judgement->ledger ? &judgement->ledger->proof : NULL;
    record->intent = judgement->intent->id;
    record->fingerprint = intent_fingerprint(judgement->intent);
    record->at = now;
    record->checked = proof && proof->verified;
    if (record->checked)
        record->evidence = (Evidence){proof->tip_hash, proof->history.log_length,
                                      proof->history.certified_time.value};
}

static bool needs_proof(const Judgement *judgement) {
    Status status = judgement->verdict.status;
    if (status_is_ambiguous(status) || !judgement->ledger->proof.verified)
        return false;
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        if (record->is_proof && (record->ruling == RULING_SUCCEEDED) == (status == STATUS_FOUND))
            return false;
    return true;
}

bool settlements_record_proofs(SettlementLog *log, const Judgements *judgements, uint64_t now,
                               Error *error) {
    LIST(SettlementRecord) proofs = {0};
    FOR_EACH (judgement, *judgements) {
        if (log->problems.count || !needs_proof(judgement))
            continue;
        bool is_found = judgement->verdict.status == STATUS_FOUND;
        SettlementRecord record = {.ruling = is_found ? RULING_SUCCEEDED : RULING_FAILED,
                                   .block = is_found ? judgement->verdict.block : NO_BLOCK,
                                   .reason = judgement->verdict.reason,
                                   .by = "icrc3-audit " ICRC3_AUDIT_VERSION,
                                   .is_proof = true};
        record_bind(&record, judgement, now);
        LIST_PUSH(proofs, record);
    }
    return settlement_log_append(log, proofs.items, proofs.count, error);
}
