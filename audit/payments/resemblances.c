/* Looks for what resembles each call of one ledger. */
#include "audit/match/outline_index.h"
#include "audit/payments/calls.h"
#include "audit/payments/repeats.h"
#include "audit/payments/resembling.h"
#include "audit/payments/steps.h"
#include "audit/wording/advice.h"

typedef struct {
    Reconciliation *all;
    const LedgerFacts *ledger;
    OutlineIndex unexplained;     /* blocks */
    OutlineIndex interchangeable; /* blocks that went to one of several equal calls */
    OutlineIndex paid;            /* calls of a payment whose block is known */
    OutlineIndex open;            /* other calls of a payment that may have been made */
    OutlineIndex unpaid;          /* calls of a payment that was not */
    size_t most;                  /* blocks to list for one call */

    /* Of the call at hand. */
    const Facts *call;
    OutlinedCall outlined;
    OutlineSearch search;
    ResemblingBlocks blocks;
} Indexes;

static Outline outline_of_kept(const void *rules, const void *block) {
    return kept_outline(block, rules);
}

static bool has_executed_attempt(const Payment *payment) {
    return payment->summed.paid || payment->summed.undone;
}

static bool is_unpaid(const Payment *payment) {
    return !has_executed_attempt(payment) && !payment->summed.open;
}

/* The execution that stands for the call: its own, or for one that did not execute its payment's.
 */
static const Execution *execution_for(const Facts *call) {
    const Attempts *attempts = &call->payment->summed;
    if (call->execution.fate != FATE_NOT_EXECUTED || !has_executed_attempt(call->payment))
        return &call->execution;
    return &(attempts->paid ? attempts->paid : attempts->undone)->execution;
}

static void add_call(Indexes *indexes, Facts *call) {
    uint64_t block = execution_for(call)->block;
    if (block != NO_BLOCK)
        outline_index_add(&indexes->paid, call, block);
    else
        outline_index_add(is_unpaid(call->payment) ? &indexes->unpaid : &indexes->open, call,
                          NO_BLOCK);
}

static bool takes_part(const Indexes *indexes, const Facts *call) {
    return call->ledger == indexes->ledger && search_of(indexes->all, call) &&
           !intent_is_unsent(call->intent);
}

static void fill_indexes(Indexes *indexes) {
    Reconciliation *all = indexes->all;
    const Rules *rules = &indexes->ledger->archive->rules;
    size_t seeking = 0;
    outline_index_start(&indexes->unexplained, outline_of_kept, rules, false);
    outline_index_start(&indexes->interchangeable, outline_of_kept, rules, false);
    outline_index_start(&indexes->paid, outline_of_item, NULL, true);
    outline_index_start(&indexes->open, outline_of_item, NULL, true);
    outline_index_start(&indexes->unpaid, outline_of_item, NULL, true);
    const Matcher *matcher = &all->matchers[indexes->ledger - all->of_ledgers];
    FOR_EACH (block, matcher->kept)
        if (!block->claimed_by && !gas_explains(&matcher->gas, block->id) &&
            HAS(transaction_unpack(&block->tx).amount))
            outline_index_add(&indexes->unexplained, block, block->id);
        else if (block->is_interchangeable)
            outline_index_add(&indexes->interchangeable, block, block->id);
    FOR_EACH (call, all->calls)
        seeking += takes_part(indexes, call) && call->execution.fate != FATE_EXECUTED;
    FOR_EACH (call, all->calls)
        if (seeking && takes_part(indexes, call))
            add_call(indexes, call);
    indexes->most =
        min_u64(LIMIT_QUESTION_BLOCKS, max_u64(LIMIT_QUESTION_BLOCKS_AT_LEAST,
                                               LIMIT_QUESTION_BLOCKS_IN_ALL / (seeking + 1)));
}

static bool is_ruled_out(const Indexes *indexes, uint64_t block) {
    const Facts *call = indexes->call;
    bool was_yielded = call->verdict.status == STATUS_FOUND && block == call->verdict.block;
    return was_yielded || search_rules_out(search_of(indexes->all, call), block);
}

static bool block_counts(const void *indexes, const void *block) {
    return !is_ruled_out(indexes, ((const KeptBlock *)block)->id);
}

static bool could_be_its_block(const void *context, const void *block) {
    const Indexes *indexes = context;
    return could_swap_for(indexes->all, indexes->call, block);
}

static bool intent_counts(const void *context, const void *item) {
    const Indexes *indexes = context;
    const Facts *other = item;
    uint64_t block = execution_for(other)->block;
    return other->payment != indexes->call->payment &&
           !are_apart_in_a_batch(indexes->call, other) &&
           (block == NO_BLOCK || !is_ruled_out(indexes, block));
}

static void search_in(Indexes *indexes, OutlineIndex *index,
                      bool (*counts)(const void *, const void *)) {
    indexes->search.counts = counts;
    indexes->search.found.count = 0;
    if (index->timeline.entries.count)
        find_resembling(index, &indexes->search);
}

static void list_blocks(Indexes *indexes, OutlineIndex *index,
                        bool (*counts)(const void *, const void *)) {
    search_in(indexes, index, counts);
    FOR_EACH (found, indexes->search.found) {
        const KeptBlock *block = found->item;
        LIST_PUSH(indexes->blocks,
                  (ResemblingBlock){block->id, block->time, found->rule, !block->claimed_by,
                                    .has_the_memo = found->has_the_memo});
    }
}

/* The first in the journal, and better one that a key could tell apart. */
static const Resembler *intent_to_name(const OutlineSearch *search) {
    const Resembler *named = search->found.items;
    FOR_EACH (found, search->found)
        if ((found->rule == RESEMBLES_C) != (named->rule == RESEMBLES_C)
                ? named->rule == RESEMBLES_C
                : found->item < named->item)
            named = found;
    return search->found.count ? named : NULL;
}

static Resembler list_blocks_of_intents(Indexes *indexes) {
    search_in(indexes, &indexes->paid, intent_counts);
    FOR_EACH (found, indexes->search.found) {
        const Execution *execution = execution_for(found->item);
        TimeField time = execution->time ? time_field(execution->time) : found->time;
        LIST_PUSH(indexes->blocks, (ResemblingBlock){execution->block, time, found->rule,
                                                     .has_the_memo = found->has_the_memo});
    }
    const Resembler *named = intent_to_name(&indexes->search);
    return named ? *named : (Resembler){0};
}

/* Of unpaid calls that resemble each other, the last may be sent, so only later ones count. */
static Resembler find_intent_without_block(Indexes *indexes, size_t later_entries) {
    indexes->search.enough = 1;
    search_in(indexes, &indexes->open, intent_counts);
    indexes->search.first_entry = later_entries;
    if (!indexes->search.found.count)
        search_in(indexes, &indexes->unpaid, intent_counts);
    const Resembler *named = intent_to_name(&indexes->search);
    return named ? *named : (Resembler){0};
}

static void report_possible_retry(Findings *findings, const Facts *call, Resembler intent) {
    const Facts *other = intent.item;
    Finding *finding =
        finding_add(findings, FINDING_POSSIBLE_RETRY, "%s has %s of %s, and %s", id_of(other),
                    resemblance_in_words(intent.rule), id_of(call),
                    intent.rule != RESEMBLES_C ? "nothing says that they are two payments"
                                               : "no other payment has that memo");
    finding_add_block(finding_about(other, finding_about(call, finding)), other->execution.block);
}

/* A rule gave them to equal calls, but any of them may be this one's. */
static void list_interchangeable_blocks(Indexes *indexes) {
    OutlinedCall outlined = indexes->outlined;
    indexes->outlined.span = outlined.flight;
    indexes->outlined.journal = (JournalTraits){.amounts_are_right = true};
    list_blocks(indexes, &indexes->interchangeable, could_be_its_block);
    indexes->outlined = outlined;
}

static bool has_candidate(const Facts *call) {
    return call->verdict.lookalike &&
           (!HAS(call->intent->call.asked.stamp) || intent_is_unsent(call->intent));
}

static void list_blocks_of_call(Indexes *indexes, const Facts *call) {
    const Lookalike *lookalike = call->verdict.lookalike;
    indexes->call = call;
    indexes->outlined = outlined_call(indexes->all, call);
    indexes->blocks.count = 0;
    indexes->search =
        (OutlineSearch){&indexes->outlined, .context = indexes,
                        .lowest_block = search_of(indexes->all, call)->rulings->ruled_out_below,
                        .enough = indexes->most, .found = indexes->search.found};
    if (lookalike)
        LIST_PUSH(indexes->blocks, (ResemblingBlock){lookalike->block, .time = lookalike->time});
    list_blocks(indexes, &indexes->unexplained, block_counts);
    if (outline_gross_amount(&indexes->outlined, call)) {
        list_blocks(indexes, &indexes->unexplained, block_counts);
        indexes->outlined = outlined_call(indexes->all, call);
    }
    if (indexes->blocks.count) /* else the other blocks would not go round */
        list_interchangeable_blocks(indexes);
}

static Resembling report_blocks(Indexes *indexes) {
    const Facts *call = indexes->call;
    Resembling resembling = resembling_of(call, &indexes->blocks, indexes->most);
    /* While the journal disagrees, that is the finding, and much resembles its calls. */
    if (!has_candidate(call) && !call->entry.disagreement && !call->ledger->disagreeing)
        report_possible_repeat(call, &indexes->blocks, &indexes->all->findings);
    return resembling;
}

static bool has_gas_outstanding(const Reconciliation *all, const Facts *call) {
    const Matcher *own = matcher_of(all, call);
    uint64_t since = time_minus(intent_time(call->intent).value, own->rules.margin);
    for (size_t i = 0; i < all->input->ledgers->count; i++)
        if (gas_is_outstanding(&all->matchers[i].gas, &own->gas, &call->intent->call, since))
            return true;
    return false;
}

/* `later_entries` is where the unpaid calls after this one start. */
static void look_around_unpaid(Indexes *indexes, Facts *call, size_t later_entries) {
    call->entry.gas_is_outstanding = has_gas_outstanding(indexes->all, call);
    list_blocks_of_call(indexes, call);
    Resembler paid = list_blocks_of_intents(indexes);
    Resembler without_block = find_intent_without_block(indexes, later_entries);
    Resembler intent = paid.item ? paid : without_block;
    if (!indexes->blocks.count && !intent.item)
        return;
    Resembling resembling = report_blocks(indexes);
    resembling.latest = without_block.item ? UINT64_MAX : resembling.latest;
    resembling.intent = intent.item;
    resembling.is_known_apart = intent.rule == RESEMBLES_C;
    resembling.intent_has_the_memo = call->entry.owns_memo && intent.has_the_memo;
    if (intent.item)
        report_possible_retry(&indexes->all->findings, call, intent);
    call->resembling = LASTING_COPY(resembling);
    if (resembling.block != NO_BLOCK)
        indexes->all->payments.items[call->payment - indexes->all->payments.items]
            .summed.resembled = call;
}

/* A person who must look at some blocks anyway is given those of other intents too, so that one
 * answer is enough. */
static void look_around(Indexes *indexes, Facts *call) {
    list_blocks_of_call(indexes, call);
    if (!indexes->blocks.count)
        return;
    if (!has_executed_attempt(call->payment) && !call->payment->clash)
        list_blocks_of_intents(indexes);
    Resembling resembling = report_blocks(indexes);
    call->resembling = LASTING_COPY(resembling);
}

static void look_around_unless_unpaid(Indexes *indexes, Facts *call) {
    if (call->execution.fate == FATE_EXECUTED)
        find_repeats_of(indexes->all, call, &indexes->unexplained);
    else if (intent_is_unsent(call->intent) ? has_candidate(call) : !is_unpaid(call->payment))
        look_around(indexes, call);
}

void gather_resemblances(Reconciliation *all, const LedgerFacts *ledger) {
    Indexes indexes = {all, .ledger = ledger};
    OutlineIndex *const each[] = {&indexes.unexplained, &indexes.interchangeable, &indexes.paid,
                                  &indexes.open, &indexes.unpaid};
    fill_indexes(&indexes);
    for (size_t i = 0; i < COUNT_OF(each); i++)
        outline_index_sort(each[i]);
    for (size_t i = 0; i < indexes.unpaid.timeline.entries.count; i++) {
        Facts *call = indexes.unpaid.timeline.entries.items[i].item;
        if (call->payment->clash) /* its keys must be put right first */
            look_around(&indexes, call);
        else
            look_around_unpaid(&indexes, call, i + 1);
    }
    FOR_EACH (call, all->calls)
        if (call->ledger == ledger && search_of(all, call))
            look_around_unless_unpaid(&indexes, call);
    for (size_t i = 0; i < COUNT_OF(each); i++)
        outline_index_free(each[i]);
    find_second_payments(all, ledger);
}
