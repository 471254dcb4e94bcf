#include "audit/match/declared.h"

#include "audit/match/sharing.h"
#include "audit/model/top_up.h"

static Visit collect_free(void *context, void *item) {
    EqualCalls *equal = context;
    KeptBlock *block = item;
    if (block->claimed_by)
        return VISIT_DROP;
    LIST_PUSH(equal->blocks, block);
    return VISIT_NEXT;
}

/* `like` has the accounts and the memo to look for. Each call has a floor and rulings of its own.
 */
static void collect_blocks(Candidates *all, EqualCalls *equal, const UnstampedSearch *like,
                           Span span) {
    TimelineQuery query = query_for_candidates(like, span);
    size_t proven = 0;
    query.lowest_block = 0;
    timeline_visit(&all->free_blocks, &query, collect_free, equal);
    FOR_EACH (block, equal->blocks)
        if (history_proves(all->history, (*block)->id))
            equal->blocks.items[proven++] = *block;
    equal->blocks.count = proven;
}

static int compare_starts(const void *left, const void *right) {
    const UnstampedSearch *a = left;
    const UnstampedSearch *b = right;
    int order = compare_u64(a->call.span.from, b->call.span.from);
    return order ? order : (a->search > b->search) - (a->search < b->search);
}

/* Among equal accounts, those without a memo come first. */
static int compare_calls(const void *left, const void *right) {
    const UnstampedSearch *a = left;
    const UnstampedSearch *b = right;
    int order = a->accounts != b->accounts ? compare_u64(a->accounts, b->accounts)
                                           : bytes_compare(a->memo, b->memo);
    return order ? order : compare_starts(a, b);
}

/* How many from this one on have its accounts, and if it has a memo, that too. */
static size_t count_alike(const Candidates *all, const UnstampedSearch *call) {
    const UnstampedSearch *next = call + 1;
    while (next < all->calls.items + all->calls.count && next->accounts == call->accounts &&
           (!call->memo.size || bytes_equal(next->memo, call->memo)))
        next++;
    return (size_t)(next - call);
}

static bool is_candidate(const Candidates *all, const UnstampedSearch *call,
                         const KeptBlock *block) {
    return !search_rules_out(call->search, block->id) &&
           unstamped_likeness(call, &all->matcher->rules, block) == LIKENESS_CANDIDATE;
}

/* Every candidate is this payment. Its calls get one each while they last, and what is left over is
 * the first call's. */
static void share_by_memo(Candidates *all, UnstampedSearch *calls, size_t count) {
    EqualCalls equal = {calls, .call_count = count};
    KeptBlock *last = NULL;
    size_t next = 0;
    collect_blocks(all, &equal, calls, ALL_TIME);
    FOR_EACH (block, equal.blocks) {
        while (next < count && !unstamped_lacks_block(&calls[next]))
            next++;
        UnstampedSearch *call =
            next < count && is_candidate(all, &calls[next], *block) ? &calls[next] : calls;
        if (!call->is_decided && is_candidate(all, call, *block))
            unstamped_claim(call, last = *block);
    }
    for (; last && next < count; next++)
        if (unstamped_lacks_block(&calls[next]) && is_candidate(all, &calls[next], last))
            unstamped_claim(&calls[next], last);
    release((void *)equal.blocks.items);
}

void share_by_unique_memos(Candidates *candidates) {
    LIST_SORT(candidates->calls, compare_calls);
    for (size_t i = 0; i < candidates->calls.count;) {
        UnstampedSearch *call = &candidates->calls.items[i];
        size_t count = call->memo.size ? count_alike(candidates, call) : 1;
        if (call->memo.size &&
            !call_has_system_memo(&candidates->matcher->rules, call->search->call))
            share_by_memo(candidates, call, count);
        i += count;
    }
}

static void note_shortfall(Candidates *all, const EqualCalls *equal) {
    Shortfall shortfall = {0};
    for (const UnstampedSearch *call = equal->calls; call < equal->calls + equal->call_count;
         call++)
        if (unstamped_lacks_block(call) && call->search->lookalike)
            LIST_PUSH(shortfall.calls, call->search);
    FOR_EACH (block, equal->blocks)
        if (!(*block)->claimed_by)
            LIST_PUSH(shortfall.blocks, (*block)->id);
    if (shortfall.blocks.count && shortfall.blocks.count < shortfall.calls.count)
        LIST_PUSH(all->shortfalls, shortfall);
}

/* The first that the call could have sent, and better one that no other call was given. */
static const KeptBlock *block_to_show(const EqualCalls *equal, const Rules *rules,
                                      const UnstampedSearch *call) {
    const KeptBlock *shown = NULL;
    for (size_t i = 0; i < equal->blocks.count && i < LIMIT_SHARED_BLOCKS; i++)
        if ((!shown || shown->claimed_by) &&
            unstamped_could_send(call, rules, equal->blocks.items[i]))
            shown = equal->blocks.items[i];
    return shown;
}

static void share_among(Candidates *all, EqualCalls *equal) {
    const Rules *rules = &all->matcher->rules;
    size_t count = 0;
    bool is_contested = false;
    FOR_EACH (block, equal->blocks) {
        if (equal->call_count == 1 && !unstamped_could_send(equal->calls, rules, *block))
            continue;
        is_contested |= (*block)->is_contested;
        equal->blocks.items[count++] = *block;
    }
    equal->blocks.count = count;
    if (!count)
        return;
    UnstampedSearch **owners = allocate(count, sizeof(UnstampedSearch *));
    if (!is_contested) /* else a stamped call may have made one of them */
        equal_calls_share(equal, rules, owners);
    for (size_t i = 0; i < count; i++) {
        equal->blocks.items[i]->is_interchangeable = equal->call_count > 1;
        if (owners[i] && owners[i]->call.span.to != UINT64_MAX && !owners[i]->is_decided)
            unstamped_claim(owners[i], equal->blocks.items[i]);
    }
    /* Which of the blocks a found call got is arbitrary, so it clears none of the others. */
    for (UnstampedSearch *call = equal->calls; call < equal->calls + equal->call_count; call++) {
        const KeptBlock *shown =
            unstamped_lacks_block(call) ? block_to_show(equal, rules, call) : NULL;
        if (shown)
            unstamped_set_lookalike(call, shown, LIKENESS_CANDIDATE);
    }
    note_shortfall(all, equal);
    release((void *)owners);
}

/* Each run of calls that were in flight together shares on its own. */
static void share_among_alike(Candidates *all, UnstampedSearch *calls, size_t count) {
    const UnstampedSearch like = *calls;
    qsort(calls, count, sizeof *calls, compare_starts);
    for (size_t start = 0, end = 0; start < count; start = end) {
        Span span = calls[start].call.span;
        for (end = start + 1; end < count && calls[end].call.span.from <= span.to; end++)
            span.to = max_u64(span.to, calls[end].call.span.to);
        EqualCalls equal = {&calls[start], .call_count = end - start};
        collect_blocks(all, &equal, &like, span);
        share_among(all, &equal);
        release((void *)equal.blocks.items);
    }
}

void share_among_all_sends(Candidates *candidates) {
    LIST_SORT(candidates->calls, compare_calls);
    for (size_t i = 0; i < candidates->calls.count;) {
        UnstampedSearch *call = &candidates->calls.items[i];
        size_t count = count_alike(candidates, call);
        share_among_alike(candidates, call, count);
        i += count;
    }
}
