#include "audit/payments/decision.h"

#include "audit/match/candidates.h"
#include "audit/payments/resemblance.h"
#include "audit/payments/standing.h"

typedef struct {
    const Ledgers *ledgers;
    RowSet claims;  /* of Claim */
    Habits *habits; /* for each ledger */
} Checker;

/* A block that a record, or an earlier row of the table, gives to a payment. */
typedef struct {
    Principal ledger;
    uint8_t block[sizeof(uint64_t)];
    const Judgement *owner;
} Claim;

static bool refuse(const Decision *decision, const char *id, Error *error) {
    error_prefix(error, "cannot settle %s", id);
    return decision->place && FAIL_AT(error, "%s", decision->place);
}

static bool is_decided(const SettlementRecord *earlier) {
    return earlier && !(earlier->is_proof && earlier->ruling == RULING_FAILED);
}

static bool check_rulings_out(const Judgement *judgement, const SettlementRecord *record,
                              Error *error) {
    for (const SettlementRecord *other = judgement->records; other; other = other->next)
        if (other->ruling == RULING_NOT_ORIGINAL && other->block == record->block &&
            record->block != NO_BLOCK &&
            (record->ruling == RULING_NOT_ORIGINAL || !record->supersedes))
            return FAIL(error, "block %" PRIu64 " is already ruled out%s", record->block,
                        record->ruling == RULING_NOT_ORIGINAL
                            ? ""
                            : "; to take that back, give --supersede");
    return true;
}

static bool prepare(Decision *decision, bool has_archive, Error *error) {
    SettlementRecord *record = &decision->record;
    Judgement *named = decision->target;
    bool rules_out = record->ruling == RULING_NOT_ORIGINAL;
    if (rules_out && record->block == NO_BLOCK && !has_archive)
        return FAIL(error,
                    "--not-original all is about what an archive shows, so it needs --archive");
    if (record->supersedes && !named->records)
        return FAIL(error, "--supersede: the log has no decision on it");
    if (!check_rulings_out(named, record, error))
        return false;
    if (record->supersedes)
        settlement_supersede(named, record);
    if (rules_out) {
        SettlementRecord *stand_in = arena_alloc(lasting(), sizeof *stand_in);
        *stand_in = *record;
        stand_in->evidence.log_length = NO_BLOCK; /* the pass has yet to find it */
        settlement_add(named, stand_in);
    }
    return true;
}

bool decisions_prepare(Decisions *decisions, Reconciliation *calls, bool has_archive,
                       BlockIds *blocks, Error *error) {
    FOR_EACH (decision, *decisions) {
        const char *id = decision->record.intent;
        decision->target = judgement_find(&calls->judgements, &calls->journal, id);
        if (!decision->target && decision->place && *id == '\'') /* which marks a cell as text */
            decision->target = judgement_find(&calls->judgements, &calls->journal, id + 1);
        if (!decision->target)
            return FAIL(error, "%s: no intent has the id \"%s\"",
                        decision->place ? decision->place : calls->journal.path, id);
        if (!prepare(decision, has_archive, error))
            return refuse(decision, id, error);
        if (decision->record.block != NO_BLOCK)
            LIST_PUSH(*blocks, decision->record.block);
    }
    return true;
}

static bool is_finished(const Judgement *judgement) {
    return judgement->settlement || fate_by_answers(judgement->intent) != FATE_UNKNOWN ||
           !status_is_ambiguous(judgement->verdict->status);
}

/* Naming a finished original means its one unknown recovery, if it has one. */
static bool choose_target(Decision *decision, Error *error) {
    Judgement *named = decision->target;
    if (decision->record.ruling == RULING_NOT_ORIGINAL || decision->record.supersedes ||
        !is_finished(named))
        return true;
    FOR_RECOVERIES (recovery, named) {
        if (is_finished(recovery))
            continue;
        if (decision->target != named)
            return FAIL(error,
                        "it is finished, and has several unknown recoveries, such as %s and %s; "
                        "name one with --intent",
                        judgement_id(decision->target), judgement_id(recovery));
        decision->target = recovery;
        decision->record.via = judgement_id(named);
    }
    return true;
}

static bool check_open(const Judgement *judgement, const SettlementRecord *record, Error *error) {
    const SettlementRecord *earlier = judgement->settlement;
    bool rules_out = record->ruling == RULING_NOT_ORIGINAL;
    /* A block can turn up, and need a word, after a call is known to have failed. */
    bool is_about_a_block =
        record->ruling == RULING_SUCCEEDED && record->checked && record->block != NO_BLOCK;
    bool yields_block = record->ruling == RULING_FAILED && judgement->rival;
    if (rules_out ? earlier && !earlier->is_proof && earlier->block == record->block &&
                        record->block != NO_BLOCK
                  : is_decided(earlier) && !(yields_block && earlier->is_proof))
        return FAIL(error, "it is already settled as %s, by %s%s%s", ruling_name(earlier->ruling),
                    earlier->by,
                    earlier->line ? lasting_printf(" on line %" PRIu64 " of the log", earlier->line)
                                  : " in this table",
                    earlier->is_proof ? "" : "; to replace that, give --supersede");
    Fate answered = fate_by_answers(judgement->intent);
    if (answered != FATE_UNKNOWN && !rules_out && !yields_block && !record->supersedes &&
        !(is_about_a_block && judgement->verdict->status != STATUS_FOUND))
        return FAIL(error, "it is already settled by its own answers, which say that it %s",
                    answered == FATE_EXECUTED ? "succeeded" : "was refused");
    return true;
}

static bool looks_like_the_call(const Checker *checker, const Judgement *judgement,
                                const Block *block) {
    const Rules *rules = &judgement->ledger->rules;
    if (!judgement->search)
        return true;
    Subject subject =
        subject_of(judgement, &checker->habits[judgement->ledger - checker->ledgers->items]);
    Search search = *judgement->search;
    Transaction expected = search_expected(&search);
    LooseCall loose = loose_call(&search, rules);
    Facets facets = facets_of(&block->tx);
    Outline outline = outline_of_block(block, &facets, rules);
    bool is_lookalike =
        HAS(expected.stamp)
            ? is_original(&expected, block) || likeness_of(rules, search.call, &expected, block)
            : loose_likeness(&loose, rules, block->id, outline.time, &block->tx) ||
                  (block_is_opaque(block) && may_be_the_payment(&expected, block));
    bool was_shown = search.suspect && search.suspect->block == block->id;
    return was_shown || is_lookalike ||
           (outline.parties == subject.outline.parties &&
            resemblance_of(&subject, &outline, true, lasting()));
}

static bool check_failure(const Judgement *judgement, Error *error) {
    const Verdict *verdict = judgement->verdict;
    if (verdict->suspect)
        return FAIL(error,
                    "block %" PRIu64
                    " may be this call; if it is not, first say so with --not-original",
                    verdict->suspect->block);
    if (verdict->can_still_land && verdict->status != STATUS_ABSENT)
        return FAIL(error, "it can still land, as far as this archive shows; %s",
                    HAS(judgement->ledger->rules.window) ? "export again once it cannot"
                                                         : "give --profile or --window");
    return true;
}

static bool check_against_archive(const Checker *checker, const Judgement *judgement,
                                  const SettlementRecord *record, Error *error) {
    if (!judgement->ledger)
        return FAIL(error, "--archive is not an archive of its ledger");
    if (record->block != NO_BLOCK &&
        !history_proves(&judgement->ledger->proof.history, record->block))
        return FAIL(error, "the archive does not prove a block %" PRIu64 "; give one that does",
                    record->block);
    if (record->ruling == RULING_NOT_ORIGINAL && record->block == NO_BLOCK && !record->checked)
        return FAIL(error, "--not-original all needs a certified archive");
    const char *conflict = settlement_conflict(judgement, record);
    if (conflict)
        return FAIL(error, "that contradicts the archive: %s", conflict);
    if (record->ruling == RULING_SUCCEEDED && record->block != NO_BLOCK &&
        !looks_like_the_call(checker, judgement,
                             watch_find(&judgement->matcher->watch, record->block)->block))
        return FAIL(error,
                    "block %" PRIu64 " neither looks like the call nor resembles it: its time, "
                    "memo or amount rules that out",
                    record->block);
    return record->ruling != RULING_FAILED || check_failure(judgement, error);
}

static Claim *claim_on(Checker *checker, const Judgement *judgement, uint64_t block) {
    Claim key = {.ledger = judgement->intent->ledger};
    memcpy(key.block, &block, sizeof block);
    return row_set_obtain(&checker->claims, &key);
}

static bool claim_block(Checker *checker, const Judgement *judgement,
                        const SettlementRecord *record, Error *error) {
    if (record->ruling != RULING_SUCCEEDED || record->block == NO_BLOCK ||
        !judgement->intent->call.asked.operation)
        return true;
    Claim *claim = claim_on(checker, judgement, record->block);
    if (claim->owner && claim->owner->first_attempt != judgement->first_attempt)
        return FAIL(error, "block %" PRIu64 " is already settled as that of %s", record->block,
                    judgement_id(claim->owner));
    claim->owner = judgement;
    return true;
}

static bool check(Checker *checker, Decision *decision, Error *error) {
    Judgement *judgement = decision->target;
    SettlementRecord *record = &decision->record;
    const Intent *intent = judgement->intent;
    record_bind(record, judgement, wall_time());
    if (!check_open(judgement, record, error))
        return false;
    if (record->result && intent->call.asked.operation)
        return FAIL(error, "%s leaves a block, so give that with --block", intent->method_name);
    if (intent->needs_archive)
        return FAIL(error, "its entry needs the token's symbol or decimals, so give --archive, "
                           "with a ledger.json that has them");
    if (!claim_block(checker, judgement, record, error) ||
        (checker->ledgers->count && !check_against_archive(checker, judgement, record, error)))
        return false;
    judgement->settlement = record->ruling == RULING_NOT_ORIGINAL ? judgement->settlement : record;
    return true;
}

bool decisions_check(Decisions *decisions, Reconciliation *calls, const Ledgers *ledgers,
                     Error *error) {
    Checker checker = {
        ledgers,
        {.key_size = offsetof(Claim, block) + sizeof(uint64_t), .row_size = sizeof(Claim)},
        allocate(ledgers->count, sizeof(Habits))};
    FOR_EACH (ledger, *ledgers)
        checker.habits[ledger - ledgers->items] = habits_on(&calls->judgements, ledger);
    FOR_EACH (judgement, calls->judgements)
        if (judgement->settlement && judgement->settlement->block != NO_BLOCK &&
            !judgement->is_contradicted)
            claim_on(&checker, judgement, judgement->settlement->block)->owner = judgement;
    FOR_EACH (decision, *decisions)
        if (!choose_target(decision, error) || !check(&checker, decision, error))
            return refuse(decision, judgement_id(decision->target), error);
    return true;
}
