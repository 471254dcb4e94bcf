/* Refuses a decision that the log, the journal or the proven history shows to be wrong. */
#include "audit/decisions/decision.h"
#include "audit/decisions/proofs.h"
#include "audit/payments/calls.h"
#include "audit/payments/named_block.h"
#include "audit/rules/candidate.h"

typedef struct {
    const Reconciliation *all;
    RowSet claims;                        /* of Claim */
    const SettlementRecord **settlements; /* for each call: the log's, or an earlier row's */
} Checker;

/* A block that a record, or an earlier row of the table, gives to a payment. */
typedef struct {
    Principal ledger;
    uint8_t block[sizeof(uint64_t)];
    const Facts *owner;
} Claim;

static const SettlementRecord **settlement_of(const Checker *checker, const Facts *call) {
    return &checker->settlements[call - checker->all->calls.items];
}

static bool is_finished(const Checker *checker, const Facts *call) {
    return *settlement_of(checker, call) || fate_by_answers(call->intent) != FATE_UNKNOWN ||
           !status_is_ambiguous(call->verdict.status);
}

/* Naming a finished original means its one unknown recovery, if it has one. */
static bool choose_target(const Checker *checker, Decision *decision, Error *error) {
    const Facts *named = facts_of_intent(checker->all, decision->target);
    if (decision->record.ruling == RULING_NOT_ORIGINAL || decision->record.supersedes ||
        !named->undoing.recoveries || !is_finished(checker, named))
        return true;
    FOR_EACH (recovery, named->undoing.recoveries->all) {
        if (is_finished(checker, *recovery))
            continue;
        if (decision->target != named->intent)
            return FAIL(error,
                        "it is finished, and has several unknown recoveries, such as %s and %s; "
                        "name one with --intent",
                        decision->target->id, id_of(*recovery));
        decision->target = (*recovery)->intent;
        decision->record.via = id_of(named);
    }
    return true;
}

static bool stands_against(const SettlementRecord *earlier, const Facts *call,
                           const SettlementRecord *record) {
    if (record->ruling == RULING_NOT_ORIGINAL)
        return !earlier->is_proof && earlier->block == record->block && record->block != NO_BLOCK;
    bool yields_block = record->ruling == RULING_FAILED && call->execution.rival;
    return !earlier->is_proof ||
           (earlier->ruling == RULING_SUCCEEDED && !yields_block && !record->overrules_answer);
}

static bool check_open(const Checker *checker, const Facts *call, const SettlementRecord *record,
                       Error *error) {
    const SettlementRecord *earlier = *settlement_of(checker, call);
    if (earlier && stands_against(earlier, call, record))
        return FAIL(error, "it is already settled as %s, by %s%s%s", ruling_name(earlier->ruling),
                    earlier->by,
                    earlier->line ? lasting_printf(" on line %" PRIu64 " of the log", earlier->line)
                                  : " in this table",
                    earlier->is_proof ? "" : "; to replace that, give --supersede");
    Fate answered = fate_by_answers(call->intent);
    if (answered == FATE_UNKNOWN || record->ruling == RULING_NOT_ORIGINAL || record->supersedes ||
        record->overrules_answer || (record->ruling == RULING_FAILED && call->execution.rival))
        return true;
    /* A block can turn up, and need a word, after a call is known to have failed. */
    return (record->ruling == RULING_SUCCEEDED && record->checked && record->block != NO_BLOCK &&
            call->verdict.status != STATUS_FOUND) ||
           FAIL(error, "it is already settled by its own answers, which say that it %s",
                answered == FATE_EXECUTED ? "succeeded" : "was refused");
}

static bool is_lookalike(const Facts *call, const Search *search, const KeptBlock *kept) {
    const Rules *rules = &call->ledger->archive->rules;
    Transaction expected = search_expected(search);
    Block block = kept_block(kept);
    if (search->lookalike && search->lookalike->block == block.id)
        return true;
    if (search_has_stamp(search))
        return is_original(&expected, &block) ||
               likeness_of(rules, search->call, &expected, &block);
    UnstampedCall unstamped = unstamped_call(call->intent, search->expected, search->floor, rules);
    return candidate_likeness(&unstamped, rules, &block) ||
           (block_is_opaque(&block) && may_be_the_payment(&expected, &block));
}

/* An entry that disagrees is wrong in some field, so none of them rules a block out. */
static bool looks_like_the_call(const Reconciliation *all, const Facts *call, uint64_t id) {
    const Search *search = search_of(all, call);
    const KeptBlock *block = kept_block_of(all, call, id);
    if (!search || call->entry.disagreement || search_has_original(search, id) ||
        is_lookalike(call, search, block))
        return true;
    OutlinedCall outlined = outlined_call(all, call);
    Outline its = kept_outline(block, &call->ledger->archive->rules);
    return block_resembles(&outlined, &its, lasting()) ||
           (outline_gross_amount(&outlined, call) && block_resembles(&outlined, &its, lasting()));
}

static bool check_failure(const Facts *call, const SettlementRecord *record, Error *error) {
    const Verdict *verdict = &call->verdict;
    if (verdict->lookalike)
        return FAIL(error,
                    "block %s may be this call; if it is not, first say so with --not-original",
                    block_name_for(call, verdict->lookalike->block).text);
    if (verdict->can_still_land && verdict->status != STATUS_ABSENT && !record->overrules_answer)
        return FAIL(error, "it can still land, as far as this archive shows; %s",
                    HAS(call->ledger->archive->rules.window) ? "export again once it cannot"
                                                             : "give --profile or --window");
    return true;
}

static bool check_against_archive(const Reconciliation *all, const Facts *call,
                                  const SettlementRecord *record, Error *error) {
    const Ledger *archive = call->ledger->archive;
    if (!archive)
        return FAIL(error, "--archive is not an archive of its ledger");
    if (record->block != NO_BLOCK && !history_proves(&archive->proof.history, record->block))
        return FAIL(error, "the archive does not prove a block %" PRIu64 "; give one that does",
                    record->block);
    if (record_rules_out_all(record) && !record->checked)
        return FAIL(error, "--not-original all needs a certified archive");
    const char *conflict = record_conflict(all, call, record);
    if (conflict)
        return FAIL(error, "that contradicts the archive: %s", conflict);
    if (record->ruling == RULING_SUCCEEDED && record->block != NO_BLOCK &&
        !looks_like_the_call(all, call, record->block))
        return FAIL(error,
                    "block %s neither looks like the call nor resembles it: its time, "
                    "memo or amount rules that out",
                    block_name_for(call, record->block).text);
    return record->ruling != RULING_FAILED || check_failure(call, record, error);
}

static Claim *claim_on(Checker *checker, const Facts *call, uint64_t block) {
    Claim key = {.ledger = call->intent->ledger};
    memcpy(key.block, &block, sizeof block);
    return row_set_obtain(&checker->claims, &key);
}

static bool claim_block(Checker *checker, const Facts *call, const SettlementRecord *record,
                        Error *error) {
    if (record->ruling != RULING_SUCCEEDED || record->block == NO_BLOCK ||
        !call->intent->call.asked.operation)
        return true;
    Claim *claim = claim_on(checker, call, record->block);
    if (claim->owner && claim->owner->payment != call->payment)
        return FAIL(error, "block %s is already settled as that of %s",
                    block_name_for(call, record->block).text, id_of(claim->owner));
    claim->owner = call;
    return true;
}

static bool check(Checker *checker, Decision *decision, uint64_t now, Error *error) {
    const Intent *intent = decision->target;
    const Facts *call = facts_of_intent(checker->all, intent);
    SettlementRecord *record = &decision->record;
    record_bind(record, call, now);
    if (!check_open(checker, call, record, error))
        return false;
    if (record->result && intent->call.asked.operation)
        return FAIL(error, "%s leaves a block, so give that with --block", intent->method_name);
    if (intent->needs_archive)
        return FAIL(error, "its entry needs the token's symbol or decimals, so give --archive, "
                           "with a ledger.json that has them");
    if (!claim_block(checker, call, record, error) ||
        (checker->all->input->ledgers->count &&
         !check_against_archive(checker->all, call, record, error)))
        return false;
    if (record->ruling != RULING_NOT_ORIGINAL)
        *settlement_of(checker, call) = record;
    return true;
}

bool decisions_check(Decisions *decisions, const Reconciliation *all, Error *error) {
    Checker checker = {
        all,
        {.key_size = offsetof(Claim, block) + sizeof(uint64_t), .row_size = sizeof(Claim)},
        allocate(all->calls.count, sizeof(SettlementRecord *))};
    uint64_t now = wall_time();
    FOR_EACH (call, all->calls) {
        const SettlementRecord *settlement = *settlement_of(&checker, call) =
            call->records->settlement;
        if (settlement && settlement->block != NO_BLOCK && !call->execution.record_is_contradicted)
            claim_on(&checker, call, settlement->block)->owner = call;
    }
    FOR_EACH (decision, *decisions)
        if (!choose_target(&checker, decision, error) || !check(&checker, decision, now, error))
            return FAIL_AT(error, "cannot settle %s", decision->target->id) ||
                   decision_fail(decision, error);
    return true;
}
