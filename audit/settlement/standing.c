#include "audit/settlement/standing.h"

#include <inttypes.h>

static bool bind(Report *report, SettlementRecord *record, Error *error) {
    SettlementLog *log = &report->log;
    Judgement *judgement = report_find_judgement(report, record->intent);
    Hash fingerprint;
    if (judgement && !intent_fingerprint(judgement->intent, &fingerprint, error))
        return false;
    if (judgement && hash_equal(&fingerprint, &record->fingerprint)) {
        record->next = judgement->records;
        judgement->records = record;
        return true;
    }
    if (judgement)
        judgement->has_stale_record = true;
    problems_add(
        &log->warnings, judgement ? PROBLEM_STALE_SETTLEMENT : PROBLEM_UNKNOWN_INTENT, NO_BLOCK,
        "%s: line %" PRIu64 " does not apply: %s %s", log->path, record->line, record->intent,
        judgement ? "has changed in the journal since it was settled" : "is not in the journal");
    return !log->warnings.arena.failed || FAIL_MEMORY(error);
}

/* Backwards, so that each intent's records end up in the log's order. */
bool settlements_bind(Report *report, Error *error) {
    for (size_t i = report->log.records.count; i-- > 0;)
        if (!bind(report, &report->log.records.items[i], error))
            return false;
    return true;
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

static const char *conflict_with_success(const Judgement *judgement, const SettlementRecord *record,
                                         Arena *arena) {
    const Verdict *verdict = &judgement->verdict;
    uint64_t id = record->block;
    if (verdict->status == STATUS_ABSENT)
        return "the proven history shows that it never executed";
    /* A recorded proof may name an original below the start of this archive. */
    if (verdict->status == STATUS_FOUND && !search_has_original(judgement->search, id) &&
        (!record->is_proof || id >= judgement->ledger->proof.history.first_proven))
        return arena_printf(arena, "the proven history has it in block %" PRIu64, verdict->block);
    const WatchedBlock *watched =
        judgement->ledger ? watch_find(&judgement->ledger->watch, id) : NULL;
    if (verdict->status == STATUS_FOUND || !watched || !watched->block ||
        !history_proves(&judgement->ledger->proof.history, id))
        return NULL;
    const Judgement *owner = watched->original_of;
    if (owner && owner->first_attempt != judgement->first_attempt)
        return arena_printf(arena, "block %" PRIu64 " is the original of %s", id,
                            owner->intent->id);
    if (record->is_proof || !could_be_the_call(judgement, watched->block))
        return arena_printf(arena, "block %" PRIu64 " is another transaction", id);
    return NULL;
}

const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record,
                                Arena *arena) {
    if (record->ruling == RULING_SUCCEEDED)
        return conflict_with_success(judgement, record, arena);
    bool is_found = judgement->verdict.status == STATUS_FOUND;
    if (is_found &&
        (record->ruling == RULING_FAILED || search_has_original(judgement->search, record->block)))
        return arena_printf(arena, "the proven history shows that it executed, in block %" PRIu64,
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

static void apply(Report *report, Judgement *judgement) {
    Status status = judgement->verdict.status;
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        const char *conflict = settlement_conflict(judgement, record, &report->arena);
        if (record->ruling != RULING_NOT_ORIGINAL && !judgement->settlement)
            judgement->settlement = record;
        if (!conflict)
            continue;
        Finding *finding =
            finding_add(&report->findings, FINDING_SETTLEMENT_CONTRADICTED, judgement,
                        "line %" PRIu64 " of the settlement log has %s as %s, but %s", record->line,
                        judgement->intent->id, ruling_name(record->ruling), conflict);
        finding_add_block(&report->findings, finding,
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

void settlements_apply(Report *report) {
    FOR_EACH (judgement, report->judgements)
        apply(report, judgement);
}

bool record_start(const Judgement *judgement, uint64_t now, SettlementRecord *out, Error *error) {
    const Proof *proof = judgement->ledger ? &judgement->ledger->proof : NULL;
    *out = (SettlementRecord){.intent = judgement->intent->id,
                              .block = NO_BLOCK,
                              .at = now,
                              .checked = proof && proof->verified};
    if (out->checked)
        out->evidence = (Evidence){proof->tip_hash, proof->history.log_length,
                                   proof->history.certified_time.value};
    return intent_fingerprint(judgement->intent, &out->fingerprint, error);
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

bool settlements_record_proofs(Report *report, uint64_t now, bool *outrun, Error *error) {
    LIST(SettlementRecord) proofs = {0};
    bool ok = true;
    FOR_EACH (judgement, report->judgements) {
        SettlementRecord record;
        if (!ok || report->log.problems.count || !needs_proof(judgement))
            continue;
        bool is_found = judgement->verdict.status == STATUS_FOUND;
        ok = record_start(judgement, now, &record, error);
        record.is_proof = true;
        record.ruling = is_found ? RULING_SUCCEEDED : RULING_FAILED;
        record.block = is_found ? judgement->verdict.block : NO_BLOCK;
        record.reason = judgement->verdict.reason;
        record.by = "icrc3-audit " ICRC3_AUDIT_VERSION;
        ok = ok && (LIST_PUSH(proofs, record) || FAIL_MEMORY(error));
    }
    ok = ok && settlement_log_append(&report->log, proofs.items, proofs.count, outrun, error);
    free(proofs.items);
    return ok;
}
