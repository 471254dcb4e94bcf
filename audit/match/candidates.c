#include "audit/match/candidates.h"

#include "audit/match/declared.h"

/* One call's look at the free blocks. */
typedef struct {
    Candidates *all;
    const Rules *rules;
    UnstampedSearch *call;
} Look;

static bool look(Candidates *all, UnstampedSearch *call, TimelineQuery query,
                 TimelineVisitor *visit) {
    return timeline_visit(&all->free_blocks, &query, visit,
                          &(Look){all, &all->matcher->rules, call});
}

static bool is_proven_candidate(const Candidates *all, const UnstampedSearch *call,
                                const KeptBlock *block) {
    return history_proves(all->history, block->id) && !block->is_stamped_original &&
           unstamped_likeness(call, &all->matcher->rules, block) == LIKENESS_CANDIDATE;
}

Candidates candidates_take_answers(Matcher *matcher, const History *history) {
    Candidates all = {matcher, .history = history};
    FOR_EACH (search, matcher->searches) {
        if (search_has_stamp(search))
            continue;
        UnstampedSearch call = unstamped_search(search, &matcher->rules);
        FOR_EACH (send, search->intent->sends) {
            KeptBlock *named =
                send->outcome == OUTCOME_SUCCESS ? kept_find(&matcher->kept, send->block) : NULL;
            bool is_overruled =
                search->rulings->overrules_answer && send->block != search->rulings->decided_block;
            if (named && !is_overruled && named->claimed_by != search->intent &&
                is_proven_candidate(&all, &call, named))
                unstamped_claim(&call, named);
        }
        LIST_SORT(search->originals, compare_ids);
        LIST_PUSH(all.calls, call);
    }
    return all;
}

static void take_decision(const Candidates *all, UnstampedSearch *call) {
    Search *search = call->search;
    KeptBlock *decided = kept_find(&all->matcher->kept, search->rulings->decided_block);
    if (!decided)
        return;
    if (!search->originals.count) {
        call->is_decided = decided->claimed_by == search->intent;
        Likeness likeness =
            call->is_decided ? unstamped_likeness(call, &all->matcher->rules, decided) : 0;
        if (likeness)
            unstamped_set_lookalike(call, decided, likeness);
        call->open_sends -= likeness && call->open_sends;
    } else if (!decided->claimed_by && call->open_sends && !search_rules_out(search, decided->id) &&
               is_proven_candidate(all, call, decided)) {
        /* Beside the block that an answer names, it is an unanswered send's. */
        unstamped_claim(call, decided);
        call->open_sends--;
    }
}

static Span flight_of(const Candidates *all, const UnstampedSearch *call) {
    return call_flight(call->search->intent, &all->matcher->rules);
}

static Visit claim_if_free(void *context, void *item) {
    const Look *look = context;
    KeptBlock *block = item;
    if (block->claimed_by || !history_proves(look->all->history, block->id))
        return VISIT_DROP;
    if (search_rules_out(look->call->search, block->id) ||
        !is_proven_candidate(look->all, look->call, block))
        return VISIT_NEXT;
    unstamped_claim(look->call, block);
    block->is_interchangeable = true;
    return VISIT_STOP;
}

typedef struct {
    UnstampedSearch *call;
    Span flight;
} PaidRow;

/* One with a memo has fewer blocks to choose from, and so has one that ends sooner. */
static int compare_paid_rows(const void *left, const void *right) {
    const PaidRow *a = left;
    const PaidRow *b = right;
    int order = compare_u64(!a->call->memo.size, !b->call->memo.size);
    order = order ? order : compare_u64(a->flight.to, b->flight.to);
    return order ? order : (a->call > b->call) - (a->call < b->call);
}

static void take_earliest_for_paid_rows(Candidates *all) {
    LIST(PaidRow) rows = {0};
    FOR_EACH (call, all->calls)
        if (unstamped_lacks_block(call) && intent_is_paid_without_block(call->search->intent))
            LIST_PUSH(rows, (PaidRow){call, flight_of(all, call)});
    LIST_SORT(rows, compare_paid_rows);
    FOR_EACH (row, rows)
        look(all, row->call, query_for_candidates(row->call, row->flight), claim_if_free);
    release(rows.items);
    timeline_reset(&all->free_blocks);
}

static Visit mark_in_flight(void *context, void *item) {
    const Look *look = context;
    KeptBlock *block = item;
    block->is_in_flight |= unstamped_could_send(look->call, look->rules, block);
    return block->is_in_flight ? VISIT_DROP : VISIT_NEXT;
}

void candidates_take_paid(Candidates *candidates) {
    if (!candidates->calls.count)
        return;
    FOR_EACH (call, candidates->calls)
        take_decision(candidates, call);
    FOR_EACH (block, candidates->matcher->kept)
        if (!block->claimed_by && HAS(transaction_unpack(&block->tx).amount))
            timeline_add(&candidates->free_blocks, block, block->time, block->id);
    timeline_sort(&candidates->free_blocks);
    take_earliest_for_paid_rows(candidates);
    FOR_EACH (call, candidates->calls)
        if (call->open_sends && !intent_is_unsent(call->search->intent))
            look(candidates, call, query_for_candidates(call, flight_of(candidates, call)),
                 mark_in_flight);
    timeline_reset(&candidates->free_blocks);
}

static Visit note_lookalike(void *context, void *item) {
    const Look *look = context;
    const KeptBlock *block = item;
    const History *history = look->all->history;
    Search *search = look->call->search;
    if (block->claimed_by)
        return VISIT_DROP;
    Likeness likeness = unstamped_likeness(look->call, look->rules, block);
    if (!likeness || search_rules_out(search, block->id))
        return VISIT_NEXT;
    if (likeness == LIKENESS_CANDIDATE && block->id >= history->log_length && !history->defect)
        search->original_above_tip = block->id;
    else
        unstamped_set_lookalike(look->call, block, likeness);
    return VISIT_STOP;
}

static TimelineQuery query_for_all_candidates(const UnstampedSearch *call) {
    return query_for_candidates(call, (Span){call->call.span.from, UINT64_MAX});
}

static void find_lookalike(Candidates *all, UnstampedSearch *call) {
    TimelineQuery queries[1 + MOST_LOOKALIKE_QUERIES] = {query_for_all_candidates(call)};
    size_t count = 1 + queries_for_lookalikes(call, &all->matcher->rules, queries + 1);
    for (size_t i = 0; i < count && !look(all, call, queries[i], note_lookalike);)
        i++;
}

static Visit note_further_candidate(void *context, void *item) {
    const Look *look = context;
    const KeptBlock *block = item;
    Search *search = look->call->search;
    if (block->claimed_by)
        return VISIT_DROP;
    if (!unstamped_could_send(look->call, look->rules, block))
        return VISIT_NEXT;
    search_add_repeat(search, block->id);
    return search->repeats->count < LIMIT_LISTED_PER_KIND ? VISIT_NEXT : VISIT_STOP;
}

/* A block that a call which was sent could have made says nothing against one that was not. */
static Visit note_candidate_of_unsent(void *context, void *item) {
    const Look *look = context;
    const KeptBlock *block = item;
    if (block->claimed_by || block->is_in_flight || block->is_contested)
        return VISIT_DROP;
    if (search_rules_out(look->call->search, block->id) ||
        unstamped_likeness(look->call, look->rules, block) != LIKENESS_CANDIDATE)
        return VISIT_NEXT;
    unstamped_set_lookalike(look->call, block, LIKENESS_CANDIDATE);
    return VISIT_STOP;
}

void candidates_finish(Candidates *candidates, bool is_complete) {
    LIST(UnstampedSearch) unsent = {0};
    size_t sent = 0;
    FOR_EACH (call, candidates->calls)
        if (intent_is_unsent(call->search->intent))
            LIST_PUSH(unsent, *call);
        else
            candidates->calls.items[sent++] = *call;
    candidates->calls.count = sent;
    if (candidates->matcher->rules.has_unique_memos)
        share_by_unique_memos(candidates);
    if (is_complete)
        share_among_all_sends(candidates);
    FOR_EACH (call, candidates->calls) {
        const Lookalike *known = call->search->lookalike;
        LIST_SORT(call->search->originals, compare_ids);
        if (!unstamped_lacks_block(call) && call->open_sends)
            look(candidates, call, query_for_candidates(call, call->call.span),
                 note_further_candidate);
        else if (unstamped_lacks_block(call) && (!known || known->likeness == LIKENESS_OPAQUE))
            find_lookalike(candidates, call);
    }
    FOR_EACH (call, unsent)
        if (!call->is_decided)
            look(candidates, call, query_for_all_candidates(call), note_candidate_of_unsent);
    timeline_free(&candidates->free_blocks);
    release(candidates->calls.items);
    release(unsent.items);
}
