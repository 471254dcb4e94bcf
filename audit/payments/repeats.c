#include "audit/payments/repeats.h"

#include "audit/payments/calls.h"
#include "audit/payments/resembling.h"

/* A respelling is known to be the call, and so is reported as executed_twice. */
static bool block_counts(const void *context, const void *item) {
    const Search *search = context;
    uint64_t id = ((const KeptBlock *)item)->id;
    return !search_rules_out(search, id) && !(search->repeats && ids_contain(search->repeats, id));
}

static bool heard_of_success(const Facts *call) {
    return fate_by_answers(call->intent) == FATE_EXECUTED;
}

static void list_block(ResemblingBlocks *blocks, const KeptBlock *block) {
    LIST_PUSH(*blocks,
              (ResemblingBlock){block->id, block->time, RESEMBLES_A, .is_unexplained = true});
}

static ResemblingBlocks repeating_blocks(Reconciliation *all, const Facts *call,
                                         OutlineIndex *unexplained) {
    const Search *own = search_of(all, call);
    ResemblingBlocks blocks = {0};
    if (!search_has_stamp(own)) {
        for (size_t i = 0; own->repeats && i < own->repeats->count; i++)
            list_block(&blocks, kept_block_of(all, call, own->repeats->items[i]));
    } else if (unexplained->timeline.entries.count) {
        OutlinedCall outlined = outlined_call(all, call);
        OutlineSearch search = {&outlined, block_counts, own, own->rulings->ruled_out_below,
                                .enough = LIMIT_LISTED_PER_KIND};
        find_repeating_blocks(unexplained, &search, heard_of_success(call));
        FOR_EACH (found, search.found)
            list_block(&blocks, found->item);
        release(search.found.items);
    }
    return blocks;
}

void find_repeats_of(Reconciliation *all, Facts *call, OutlineIndex *unexplained) {
    ResemblingBlocks blocks = repeating_blocks(all, call, unexplained);
    if (!blocks.count)
        return;
    Resembling resembling = resembling_of(call, &blocks, LIMIT_LISTED_PER_KIND);
    report_possible_repeat(call, &blocks, &all->findings);
    bool came_back = is_recovered_in_full(call) && blocks.count == 1 && call->execution.count == 1;
    all->findings.items[all->findings.count - 1].resolved = came_back;
    if (!came_back)
        call->resembling = LASTING_COPY(resembling);
    release(blocks.items);
}

typedef struct {
    const Facts *call;
    uint64_t ruled_out_below;
} Earlier;

static bool intent_counts(const void *context, const void *item) {
    const Earlier *earlier = context;
    const Facts *other = item;
    return other->payment != earlier->call->payment &&
           !are_apart_in_a_batch(earlier->call, other) &&
           other->execution.block >= earlier->ruled_out_below;
}

/* The first after this entry of the index, or NULL. */
static const Facts *later_repeat(const Reconciliation *all, OutlineIndex *paid, size_t entry) {
    const Facts *call = paid->timeline.entries.items[entry].item;
    Earlier earlier = {call, search_of(all, call)->rulings->ruled_out_below};
    OutlinedCall outlined = outlined_call(all, call);
    OutlineSearch search = {&outlined, intent_counts, &earlier, earlier.ruled_out_below,
                            entry + 1, .enough = 1};
    const Resembler *first = NULL;
    find_repeating_intents(paid, &search);
    FOR_EACH (found, search.found)
        first = first && first->time.value <= found->time.value ? first : found;
    const Facts *later = first ? first->item : NULL;
    release(search.found.items);
    return later;
}

/* One finding for each pair of accounts and amount. */
typedef struct {
    uint64_t terms;
    size_t finding; /* its index, plus 1 */
    size_t standing;
} Suspicion;

static Suspicion *suspicion_of(RowSet *suspicions, const Facts *call) {
    Outline outline = outline_of_call(call);
    return row_set_obtain(suspicions,
                          &(uint64_t){quick_mix(outline.parties, nat_hash(outline.amount))});
}

static void report_second_payments(Reconciliation *all, OutlineIndex *paid) {
    RowSet suspicions = {.key_size = sizeof(uint64_t), .row_size = sizeof(Suspicion)};
    bool *is_involved = allocate(all->calls.count, sizeof *is_involved);
    for (size_t i = 0; i < paid->timeline.entries.count; i++) {
        const Facts *call = paid->timeline.entries.items[i].item;
        bool was_answered = heard_of_success(call) || call->intent->batch_was_answered;
        const Facts *later = was_answered ? NULL : later_repeat(all, paid, i);
        if (later)
            is_involved[later - all->calls.items] = true;
        else if (!is_involved[call - all->calls.items])
            continue;
        Suspicion *suspicion = suspicion_of(&suspicions, call);
        if (!suspicion->finding && later) {
            finding_add(
                &all->findings, FINDING_POSSIBLY_PAID_TWICE,
                "%s got no answer, and both it and %s, which has its parties and amount, "
                "executed; give them one key if they are one payment, and each its own if not",
                id_of(call), id_of(later));
            suspicion->finding = all->findings.count;
        }
        Finding *finding = &all->findings.items[suspicion->finding - 1];
        finding_add_block(finding_about(call, finding), call->execution.block);
        suspicion->standing += !is_recovered_in_full(call);
        finding->resolved = suspicion->standing <= 1;
    }
    release(is_involved);
    row_set_clear(&suspicions);
}

static bool has_block_of_its_own(const Reconciliation *all, const Facts *call) {
    return call->execution.block != NO_BLOCK && !call->execution.rival && !did_not_deliver(call) &&
           search_of(all, call) && call->intent->call.asked.operation != OPERATION_APPROVE;
}

void find_second_payments(Reconciliation *all, const LedgerFacts *ledger) {
    OutlineIndex paid;
    outline_index_start(&paid, outline_of_item, NULL, true);
    FOR_EACH (call, all->calls)
        if (call->ledger == ledger && has_block_of_its_own(all, call))
            outline_index_add(&paid, call, call->execution.block);
    outline_index_sort(&paid);
    report_second_payments(all, &paid);
    outline_index_free(&paid);
}
