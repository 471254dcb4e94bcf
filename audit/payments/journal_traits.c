/* What one ledger's entries show, taken together, of how well we read the journal. */
#include "audit/match/timeline.h"
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "audit/rules/agreement.h"
#include "audit/rules/fate.h"

static bool was_looked_for(const Reconciliation *all, const LedgerFacts *ledger,
                           const Facts *call) {
    return call->ledger == ledger && search_of(all, call) && !intent_is_unsent(call->intent);
}

typedef struct {
    uint64_t memo;
    const Facts *first;
    bool has_other_terms;
} MemoUse;

static bool has_other_terms(const Facts *call, const Facts *other) {
    if (call->payment == other->payment)
        return false;
    Outline a = outline_of_call(call);
    Outline b = outline_of_call(other);
    return a.is_approval != b.is_approval || a.parties != b.parties ||
           !nat_equal(a.amount, b.amount);
}

static void find_owners_of_memos(Reconciliation *all, const LedgerFacts *ledger) {
    RowSet uses = {.key_size = sizeof(uint64_t), .row_size = sizeof(MemoUse)};
    FOR_EACH (call, all->calls) {
        uint64_t memo =
            was_looked_for(all, ledger, call) ? memo_hash(asked_of(call).memo.value) : 0;
        MemoUse *use = memo ? row_set_obtain(&uses, &memo) : NULL;
        if (use && use->first)
            use->has_other_terms = use->has_other_terms || has_other_terms(call, use->first);
        else if (use)
            use->first = call;
    }
    FOR_EACH (call, all->calls) {
        if (!uses.count || call->ledger != ledger)
            continue;
        const MemoUse *use = row_set_find(&uses, &(uint64_t){memo_hash(asked_of(call).memo.value)});
        call->entry.owns_memo = use && !use->has_other_terms && !has_system_memo(call);
    }
    row_set_clear(&uses);
}

/* A decision mends a wrong block number. It does not make a wrong amount or memo right. */
static bool speaks_against_the_journal(const Reconciliation *all, const Facts *call) {
    if (!call->entry.disagreement || still_disagrees(call))
        return call->entry.disagreement;
    const KeptBlock *decided = kept_block_of(all, call, call->execution.block);
    if (!decided)
        return false;
    Transaction expected = search_expected(search_of(all, call));
    Block block = kept_block(decided);
    return entry_disagreement(&expected, ALL_TIME, &call->ledger->archive->rules, &block);
}

static uint64_t exact_terms(const Outline *outline, uint64_t memo) {
    uint64_t terms = quick_mix(quick_mix(0, outline->is_approval), outline->parties);
    return quick_mix(quick_mix(terms, nat_hash(outline->amount)), memo);
}

static Filing by_exact_terms(const void *rules, const void *block) {
    Outline its = kept_outline(block, rules);
    return (Filing){{exact_terms(&its, 0), exact_terms(&its, memo_hash(its.memo.bytes))},
                    .count = 1 + (its.memo.bytes.size > 0)};
}

typedef struct {
    const Rules *rules;
    Outline call;
    bool is_found;
} ExactBlock;

/* It is then dropped, since one block shows one call to be right and no more. */
static Visit take_exact_block(void *context, void *block) {
    ExactBlock *wanted = context;
    if (wanted->is_found)
        return VISIT_STOP;
    Outline its = kept_outline(block, wanted->rules);
    wanted->is_found = exact_terms(&its, 0) == exact_terms(&wanted->call, 0) &&
                       (!wanted->call.memo.bytes.size || memos_equal(wanted->call.memo, its.memo));
    return wanted->is_found ? VISIT_DROP : VISIT_NEXT;
}

static bool has_exact_block(Timeline *blocks, const Facts *call, Outline outline) {
    const Rules *rules = blocks->context;
    ExactBlock wanted = {rules, .call = outline};
    TimelineQuery query = {by_exact_terms, exact_terms(&outline, memo_hash(outline.memo.bytes)),
                           .span = call_flight(call->intent, rules)};
    timeline_visit(blocks, &query, take_exact_block, &wanted);
    return wanted.is_found;
}

static bool has_shown_all(AmountTally tally, const Rules *rules) {
    return amounts_are_shown_right(tally) &&
           (memos_are_shown_right(tally) || !rules->has_unique_memos);
}

/* Whoever claims a block, so that no decision can take evidence away. */
static void count_exact_blocks(const Reconciliation *all, const LedgerFacts *ledger,
                               AmountTally *tally) {
    const Ledger *archive = ledger->archive;
    Timeline blocks = {.context = &archive->rules};
    tally->with_exact_block = 0;
    FOR_EACH (block, all->matchers[ledger - all->of_ledgers].kept)
        if (history_proves(&archive->proof.history, block->id) && HAS(block->time))
            timeline_add(&blocks, block, block->time, block->id);
    timeline_sort(&blocks);
    FOR_EACH (call, all->calls) {
        if (!was_looked_for(all, ledger, call) || has_shown_all(*tally, &archive->rules))
            continue;
        Outline outline = outline_of_call(call);
        if (outline.memo.bytes.size && archive->rules.has_unique_memos && !has_system_memo(call))
            tally->with_memo_in_block += has_exact_block(&blocks, call, outline);
        outline.memo = (Memo){0};
        tally->with_exact_block += has_exact_block(&blocks, call, outline);
    }
    timeline_free(&blocks);
}

/* Most journals show enough by the calls that are found, which takes no search. */
static void count_found(const Facts *call, AmountTally *tally) {
    bool has_stamp = HAS(call->intent->call.asked.stamp);
    if (call->verdict.status != STATUS_FOUND || call->execution.shares_block ||
        (!has_stamp && !span_holds(call_flight(call->intent, &call->ledger->archive->rules),
                                   call->execution.time)))
        return;
    tally->stamped_found += has_stamp;
    tally->with_exact_block++;
    tally->with_memo_in_block += asked_of(call).memo.value.size > 0 && !has_system_memo(call);
}

void gather_journal_traits(Reconciliation *all, LedgerFacts *ledger) {
    const Ledger *archive = ledger->archive;
    AmountTally tally = {0};
    FOR_EACH (call, all->calls) {
        if (call->ledger != ledger)
            continue;
        if (!ledger->disagreeing && still_disagrees(call))
            ledger->disagreeing = call;
        if (!ledger->newer_entry &&
            entry_is_newer_than_export(call->intent, &archive->proof.history))
            ledger->newer_entry = call->intent;
        tally.disagreeing += speaks_against_the_journal(all, call);
        count_found(call, &tally);
    }
    if (!tally.disagreeing && !has_shown_all(tally, &archive->rules))
        count_exact_blocks(all, ledger, &tally);
    ledger->journal.amounts_are_right = amounts_are_shown_right(tally);
    ledger->journal.memos_are_right = memos_are_shown_right(tally);
    ledger->journal.memos_are_unique = archive->rules.has_unique_memos;
    find_owners_of_memos(all, ledger);
}
