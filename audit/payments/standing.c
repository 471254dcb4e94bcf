#include "audit/payments/standing.h"

#include "audit/include/icrc3_audit.h"
#include "audit/match/candidates.h"

static bool is_superseded(const SettlementRecord *earlier, const SettlementRecord *record) {
    if (!record->supersedes || earlier->is_proof)
        return false;
    return earlier->ruling != RULING_NOT_ORIGINAL ||
           (record->ruling == RULING_SUCCEEDED && earlier->block == record->block);
}

void settlement_supersede(Judgement *judgement, const SettlementRecord *record) {
    for (SettlementRecord **link = &judgement->records; *link;)
        if (is_superseded(*link, record))
            *link = (*link)->next;
        else
            link = &(*link)->next;
}

void settlement_add(Judgement *judgement, SettlementRecord *record) {
    SettlementRecord **link = &judgement->records;
    settlement_supersede(judgement, record);
    while (*link)
        link = &(*link)->next;
    *link = record;
}

static void bind_record(SettlementLog *log, SettlementRecord *record, Judgement *judgement) {
    Hash fingerprint = judgement ? intent_fingerprint(judgement->intent) : (Hash){0};
    if (judgement && hash_equal(&fingerprint, &record->fingerprint)) {
        settlement_add(judgement, record);
        return;
    }
    if (judgement)
        judgement->has_stale_record = true;
    problems_add(
        &log->warnings, judgement ? PROBLEM_STALE_SETTLEMENT : PROBLEM_UNKNOWN_INTENT, NO_BLOCK,
        "%s: line %" PRIu64 " does not apply: %s %s", log->path, record->line, record->intent,
        judgement ? "has changed in the journal since it was settled" : "is not in the journal");
}

void settlements_bind(SettlementLog *log, const Journal *journal, Judgements *judgements) {
    FOR_EACH (record, log->records)
        bind_record(log, record, judgement_find(judgements, journal, record->intent));
}

bool settlement_covers(const SettlementRecord *record, const Intent *intent) {
    if (record->ruling != RULING_FAILED)
        return true;
    KnownSends now = intent_known_sends(intent);
    return record->sends.count
               ? now.count <= record->sends.count && now.last_time <= record->sends.last_time
               : now.last_time <= record->at;
}

const SettlementRecord *settlement_of(const Judgement *judgement) {
    const SettlementRecord *chosen = NULL;
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        if (record->ruling != RULING_NOT_ORIGINAL && settlement_covers(record, judgement->intent) &&
            (!chosen || chosen->is_proof || !record->is_proof))
            chosen = record;
    return chosen;
}

bool block_could_be_the_call(const Judgement *judgement, const Block *block) {
    const Rules *rules = &judgement->ledger->rules;
    const Call *call = &judgement->intent->call;
    if (!call->asked.operation)
        return true; /* what block such a call leaves is not known */
    Transaction expected = rules_map_call(rules, call);
    Facets ours = facets_of(&expected);
    Facets its = facets_of(&block->tx);
    return may_be_the_payment(&expected, block) ||
           parties_key(&ours, rules) == parties_key(&its, rules) ||
           (HAS(expected.stamp) ? likeness_of(rules, call, &expected, block) != LIKENESS_NONE
                                : payee_key(&block->tx) == payee_key(&expected));
}

/* Under --complete, which of several equal blocks a found call got is arbitrary. */
static bool could_swap_for(const Judgement *judgement, uint64_t id) {
    const Sighting *block = sightings_find(&judgement->matcher->sightings, id);
    if (!block || !block->is_interchangeable || !judgement->search ||
        HAS(judgement_stamp(judgement)))
        return false;
    Search search = *judgement->search;
    LooseCall call = loose_call(&search, &judgement->ledger->rules);
    return call_could_send(&call, &judgement->ledger->rules, block);
}

static const char *conflict_with_success(const Judgement *judgement,
                                         const SettlementRecord *record) {
    const Verdict *verdict = judgement->verdict;
    uint64_t id = record->block;
    const WatchedBlock *watched =
        judgement->matcher ? watch_find(&judgement->matcher->watch, id) : NULL;
    bool is_proven =
        watched && watched->block && history_proves(&judgement->ledger->proof.history, id);
    /* An absent call's payment may have been made by other means, in a block that somebody saw. */
    if (verdict->status == STATUS_ABSENT &&
        (record->is_proof ||
         (!is_proven && (!record->checked || id >= judgement->ledger->proof.history.first_proven))))
        return "the proven history shows that it never executed";
    /* A recorded proof may name an original below the start of this archive. */
    if (verdict->status == STATUS_FOUND && !search_has_original(judgement->search, id) &&
        !could_swap_for(judgement, id) &&
        (!record->is_proof || id >= judgement->ledger->proof.history.first_proven))
        return lasting_printf("the proven history has it in block %" PRIu64, verdict->block);
    if (verdict->status == STATUS_FOUND || !is_proven)
        return NULL;
    const Judgement *owner = watched->original_of;
    if (owner && owner->first_attempt != judgement->first_attempt && !could_swap_for(judgement, id))
        return lasting_printf("block %" PRIu64 " is the original of %s", id, owner->intent->id);
    if ((record->is_proof && HAS(judgement_stamp(judgement))) ||
        !block_could_be_the_call(judgement, watched->block))
        return lasting_printf("block %" PRIu64 " is another transaction", id);
    return NULL;
}

const char *settlement_conflict(const Judgement *judgement, const SettlementRecord *record) {
    if (record->ruling == RULING_SUCCEEDED)
        return conflict_with_success(judgement, record);
    /* Of payments that share a block, a person says which goes without. */
    bool yields_block = record->ruling == RULING_FAILED && judgement->rival && !record->is_proof;
    if (yields_block || !settlement_covers(record, judgement->intent))
        return NULL;
    bool is_found = judgement->verdict->status == STATUS_FOUND;
    if (is_found &&
        (record->ruling == RULING_FAILED || search_has_original(judgement->search, record->block)))
        return lasting_printf("the proven history shows that it executed, in block %" PRIu64,
                              record->ruling == RULING_FAILED ? judgement->verdict->block
                                                              : record->block);
    if (record->ruling == RULING_FAILED && fate_by_answers(judgement->intent) == FATE_EXECUTED)
        return "the journal has an answer that it succeeded";
    return NULL;
}

/* A person's word that a call failed holds only once the call cannot land any more, and while no
 * block looks like it. */
static Fate fate_if_failed(const Judgement *judgement, const SettlementRecord *record) {
    const Verdict *verdict = judgement->verdict;
    const Search *search = judgement->search;
    bool is_seen = search && (search->original_above_tip != NO_BLOCK || verdict->suspect);
    bool was_closed =
        record->checked && verdict->status != STATUS_NOT_YET && verdict->status != STATUS_FOUND;
    return !is_seen && (was_closed || !verdict->can_still_land) ? FATE_NOT_EXECUTED : FATE_UNKNOWN;
}

static Fate fate_of(const Judgement *judgement) {
    const SettlementRecord *settlement =
        judgement_is_settled(judgement) ? judgement->settlement : NULL;
    Status status = judgement->verdict->status;
    if (settlement && settlement->ruling == RULING_SUCCEEDED)
        return FATE_EXECUTED;
    if (status == STATUS_ABSENT)
        return FATE_NOT_EXECUTED;
    if (settlement)
        return fate_if_failed(judgement, settlement);
    return status == STATUS_FOUND ? FATE_EXECUTED : FATE_UNKNOWN;
}

static void check_records(Judgement *judgement, Findings *findings) {
    for (const SettlementRecord *record = judgement->records; record; record = record->next) {
        const char *conflict = settlement_conflict(judgement, record);
        if (!conflict)
            continue;
        Finding *finding =
            finding_add(findings, FINDING_SETTLEMENT_CONTRADICTED,
                        "line %" PRIu64 " of the settlement log has %s as %s, but %s", record->line,
                        judgement->intent->id, ruling_name(record->ruling), conflict);
        finding_add_block(finding_about(judgement, finding),
                          judgement->verdict->status == STATUS_FOUND ? judgement->verdict->block
                                                                     : record->block);
        judgement->is_contradicted = true;
        judgement_doubt(
            judgement,
            (Doubt){"a settlement of it is contradicted; correct that with settle --supersede",
                    .way = WAY_OUTCOME});
    }
}

/* Found calls of two different payments that hold on to one block. */
typedef struct {
    const Ledger *ledger;
    uint64_t block;
    const Judgement *holders[2];
} Holders;

static void find_rivals(Judgements *judgements) {
    RowSet by_block = {.key_size = offsetof(Holders, holders), .row_size = sizeof(Holders)};
    FOR_EACH (judgement, *judgements) {
        if (judgement->verdict->status != STATUS_FOUND ||
            (judgement->settlement && judgement->settlement->ruling == RULING_FAILED))
            continue;
        const Judgement **holders =
            ((Holders *)row_set_obtain(
                 &by_block, &(Holders){judgement->ledger, .block = judgement->verdict->block}))
                ->holders;
        holders[holders[0] && holders[0]->first_attempt != judgement->first_attempt] = judgement;
    }
    FOR_EACH (judgement, *judgements) {
        const Holders *held =
            judgement->verdict->status == STATUS_FOUND
                ? row_set_find(&by_block,
                               &(Holders){judgement->ledger, .block = judgement->verdict->block})
                : NULL;
        if (held)
            judgement->rival =
                held->holders[held->holders[0]->first_attempt == judgement->first_attempt];
    }
    row_set_clear(&by_block);
}

void settlements_apply(Judgements *judgements, Findings *findings) {
    find_rivals(judgements);
    FOR_EACH (judgement, *judgements) {
        check_records(judgement, findings);
        judgement->fate = fate_of(judgement);
        judgement->never_executed = true;
        judgement->first_attempt->never_executed &= judgement->fate == FATE_NOT_EXECUTED;
    }
}

void record_bind(SettlementRecord *record, const Judgement *judgement, uint64_t now) {
    const Proof *proof = judgement->ledger ? &judgement->ledger->proof : NULL;
    record->intent = judgement->intent->id;
    record->fingerprint = intent_fingerprint(judgement->intent);
    record->at = now;
    if (record->ruling == RULING_FAILED)
        record->sends = intent_known_sends(judgement->intent);
    record->checked = proof && proof->verified;
    if (record->checked)
        record->evidence = (Evidence){proof->tip_hash, proof->history.log_length,
                                      proof->history.certified_time.value};
}

static bool needs_proof(const Judgement *judgement) {
    Status status = judgement->verdict->status;
    if (status_is_ambiguous(status) || !judgement->ledger->proof.verified ||
        (status == STATUS_FOUND) != (judgement->fate == FATE_EXECUTED))
        return false;
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        if (record->is_proof && (record->ruling == RULING_SUCCEEDED) == (status == STATUS_FOUND) &&
            settlement_covers(record, judgement->intent))
            return false;
    return true;
}

bool settlements_record_proofs(SettlementLog *log, const Judgements *judgements, uint64_t now,
                               Error *error) {
    LIST(SettlementRecord) proofs = {0};
    FOR_EACH (judgement, *judgements) {
        if (log->problems.count || !needs_proof(judgement))
            continue;
        bool is_found = judgement->verdict->status == STATUS_FOUND;
        SettlementRecord record = {.ruling = is_found ? RULING_SUCCEEDED : RULING_FAILED,
                                   .block = is_found ? judgement->verdict->block : NO_BLOCK,
                                   .reason = judgement->verdict->reason,
                                   .by = "icrc3-audit " ICRC3_AUDIT_VERSION,
                                   .is_proof = true};
        record_bind(&record, judgement, now);
        LIST_PUSH(proofs, record);
    }
    return settlement_log_append(log, proofs.items, proofs.count, error);
}
