#include "audit/match/candidates.h"

#include "audit/match/lineup.h"

typedef struct {
    Matcher *matcher;
    const Rules *rules;
    const History *history;
    LIST(LooseCall) calls;
    Lineup unclaimed;
} Resolver;

#define ANY_MEMO 1

static uint64_t memo_key(Bytes memo) {
    return memo.size ? quick_hash(memo) : 0;
}

static uint64_t wanted_memo(const LooseCall *call) {
    return call->memo.size ? memo_key(call->memo) : ANY_MEMO;
}

static void claim(LooseCall *call, Sighting *block) {
    block->claimed_by = call->search->owner;
    LIST_PUSH(call->search->originals, block->id);
}

static Likeness likeness_to(const Resolver *resolver, const LooseCall *call,
                            const Sighting *block) {
    return block->tx
               ? loose_likeness(call, resolver->rules, block->id, block->outline.time, block->tx)
               : LIKENESS_NONE;
}

static void suspect(LooseCall *call, const Sighting *block, Likeness likeness) {
    search_suspect(call->search, &(Block){.id = block->id, .tx = *block->tx}, likeness);
}

void candidates_take_answers(Matcher *matcher, const History *history) {
    const Resolver resolver = {matcher, &matcher->rules, .history = history};
    FOR_EACH (indexed, matcher->unstamped.calls) {
        LooseCall call = loose_call(&matcher->searches.items[indexed->number], resolver.rules);
        BlockIds *originals = &call.search->originals;
        FOR_EACH (send, call.search->intent->sends) {
            Sighting *named = send->outcome == OUTCOME_SUCCESS
                                  ? sightings_find(&matcher->sightings, send->block)
                                  : NULL;
            if (named && history_proves(history, named->id) &&
                named->claimed_by != call.search->owner &&
                likeness_to(&resolver, &call, named) == LIKENESS_CANDIDATE)
                claim(&call, named);
        }
        LIST_SORT(*originals, compare_ids);
    }
}

/* The keys under which a call's candidates are filed, and then its lookalikes. */
static size_t keys_of_call(const LooseCall *call, const Rules *rules, uint64_t keys[5]) {
    Transaction expected = search_expected(call->search);
    size_t count = 0;
    keys[count++] = quick_mix(call->accounts, wanted_memo(call));
    for (int by_payer = 0; by_payer <= call->may_show_any_payee; by_payer++) {
        uint64_t payee = by_payer ? payer_key(&expected) : payee_key(&expected);
        keys[count++] = quick_mix(payee, call->memo_may_be_rounded ? ANY_MEMO : wanted_memo(call));
        if (call->memo.size && !rules->records_stamps)
            keys[count++] = quick_mix(payee, 0);
    }
    return count;
}

static void line_up_unclaimed(Resolver *resolver) {
    const Sightings *sightings = &resolver->matcher->sightings;
    Lineup *lineup = &resolver->unclaimed;
    lineup_clear(lineup);
    FOR_EACH (call, resolver->calls) {
        uint64_t keys[5];
        for (size_t i = keys_of_call(call, resolver->rules, keys); i-- > 0;)
            lineup_want(lineup, keys[i]);
    }
    FOR_EACH (block, *sightings) {
        if (!block->tx || block->claimed_by)
            continue;
        Facets facets = facets_of(block->tx);
        uint64_t keys[] = {facets_key(&facets, ALL_FACETS & ~FACET_MEMO), payee_key(block->tx),
                           payer_key(block->tx)};
        for (size_t i = 0; i < 2 * (COUNT_OF(keys) - !hides_payee(block->tx)); i++)
            lineup_add(lineup,
                       quick_mix(keys[i / 2], i % 2 ? ANY_MEMO : memo_key(block->outline.memo)),
                       (size_t)(block - sightings->items), block->outline.time);
    }
}

static Sighting *next_block(const Resolver *resolver, LineupScan *scan) {
    size_t item = 0;
    return lineup_next(scan, &item) ? &resolver->matcher->sightings.items[item] : NULL;
}

static bool is_proven_candidate(const Resolver *resolver, const LooseCall *call,
                                const Sighting *block) {
    return history_proves(resolver->history, block->id) &&
           !search_rules_out(call->search, block->id) &&
           likeness_to(resolver, call, block) == LIKENESS_CANDIDATE;
}

static bool lacks_block(const LooseCall *call) {
    return !call->is_decided && !call->search->originals.count;
}

/* --unique-memos: every candidate is this payment. Its calls get one each while they last, and
 * what is left over is the first call's. */
static void share_by_memo(Resolver *resolver, LooseCall *calls, size_t count) {
    LineupScan scan = lineup_scan(&resolver->unclaimed,
                                  quick_mix(calls->accounts, wanted_memo(calls)), ALL_TIME, 0);
    Sighting *last = NULL;
    size_t next = 0;
    for (Sighting *block = NULL; (block = next_block(resolver, &scan));) {
        while (next < count && !lacks_block(&calls[next]))
            next++;
        LooseCall *call = next < count && is_proven_candidate(resolver, &calls[next], block)
                              ? &calls[next]
                              : calls;
        if (!call->is_decided && is_proven_candidate(resolver, call, block))
            claim(call, last = block);
    }
    for (; last && next < count; next++)
        if (lacks_block(&calls[next]) && is_proven_candidate(resolver, &calls[next], last))
            claim(&calls[next], last);
}

static void note_shortfall(Resolver *resolver, const Crowd *crowd) {
    Shortfall shortfall = {0};
    for (const LooseCall *call = crowd->calls; call < crowd->calls + crowd->call_count; call++)
        if (lacks_block(call) && call->search->suspect)
            LIST_PUSH(shortfall.calls, call->search);
    FOR_EACH (block, crowd->blocks)
        if (!(*block)->claimed_by)
            LIST_PUSH(shortfall.blocks, (*block)->id);
    if (shortfall.blocks.count && shortfall.blocks.count < shortfall.calls.count)
        LIST_PUSH(resolver->matcher->shortfalls, shortfall);
}

/* The first that the call could have sent, and better one that no other call was given. */
static const Sighting *block_to_show(const Resolver *resolver, const Crowd *crowd,
                                     const LooseCall *call) {
    const Sighting *shown = NULL;
    for (size_t i = 0; i < crowd->blocks.count && i < LIMIT_CROWD_BLOCKS; i++)
        if ((!shown || shown->claimed_by) &&
            call_could_send(call, resolver->rules, crowd->blocks.items[i]))
            shown = crowd->blocks.items[i];
    return shown;
}

static void share_in_crowd(Resolver *resolver, Crowd *crowd, uint64_t memo, Span span) {
    LineupScan scan =
        lineup_scan(&resolver->unclaimed, quick_mix(crowd->calls->accounts, memo), span, 0);
    bool is_contested = false;
    for (Sighting *block = NULL; (block = next_block(resolver, &scan));) {
        if (block->claimed_by || !history_proves(resolver->history, block->id) ||
            (crowd->call_count == 1 && !call_could_send(crowd->calls, resolver->rules, block)))
            continue;
        is_contested |= block->is_contested;
        LIST_PUSH(crowd->blocks, block);
    }
    LooseCall **owners = allocate(crowd->blocks.count, sizeof(LooseCall *));
    if (!is_contested)
        crowd_share(crowd, resolver->rules, owners);
    for (size_t i = 0; i < crowd->blocks.count; i++) {
        crowd->blocks.items[i]->is_interchangeable = crowd->call_count > 1;
        if (owners[i] && owners[i]->span.to != UINT64_MAX && !owners[i]->is_decided)
            claim(owners[i], crowd->blocks.items[i]);
    }
    /* Which of the blocks a found call got is arbitrary, so it clears no other call of the crowd.
     */
    for (LooseCall *call = crowd->calls; call < crowd->calls + crowd->call_count; call++) {
        const Sighting *shown = lacks_block(call) ? block_to_show(resolver, crowd, call) : NULL;
        if (shown)
            suspect(call, shown, LIKENESS_CANDIDATE);
    }
    note_shortfall(resolver, crowd);
    release((void *)owners);
    release((void *)crowd->blocks.items);
}

/* `calls` are by their start. */
static void share_among_sends(Resolver *resolver, LooseCall *calls, size_t count, uint64_t memo) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        Span span = calls[start].span;
        for (end = start + 1; end < count && calls[end].span.from <= span.to; end++)
            span.to = max_u64(span.to, calls[end].span.to);
        share_in_crowd(resolver, &(Crowd){&calls[start], .call_count = end - start}, memo, span);
    }
}

static int compare_starts(const void *left, const void *right) {
    const LooseCall *a = left;
    const LooseCall *b = right;
    int order = compare_u64(a->span.from, b->span.from);
    return order ? order : (a->search > b->search) - (a->search < b->search);
}

/* Among equal accounts, those without a memo come first. */
static int compare_calls(const void *left, const void *right) {
    const LooseCall *a = left;
    const LooseCall *b = right;
    int order = a->accounts != b->accounts ? compare_u64(a->accounts, b->accounts)
                                           : bytes_compare(a->memo, b->memo);
    return order ? order : compare_starts(a, b);
}

/* How many from the first on have its accounts, and if it has a memo, that too. */
static size_t count_alike(const LooseCall *calls, size_t most) {
    size_t count = 1;
    while (count < most && calls[count].accounts == calls->accounts &&
           (!calls->memo.size || bytes_equal(calls[count].memo, calls->memo)))
        count++;
    return count;
}

static void share_out(Resolver *resolver) {
    LooseCall *end = resolver->calls.items + resolver->calls.count;
    LIST_SORT(resolver->calls, compare_calls);
    for (LooseCall *call = resolver->calls.items;
         resolver->rules->has_unique_memos && call < end;) {
        size_t count = call->memo.size ? count_alike(call, (size_t)(end - call)) : 1;
        if (call->memo.size)
            share_by_memo(resolver, call, count);
        call += count;
    }
    for (LooseCall *call = resolver->calls.items; resolver->rules->is_complete && call < end;) {
        size_t count = count_alike(call, (size_t)(end - call));
        uint64_t memo = wanted_memo(call);
        qsort(call, count, sizeof *call, compare_starts);
        share_among_sends(resolver, call, count, memo);
        call += count;
    }
}

static LineupScan scan_for(Resolver *resolver, const LooseCall *call, uint64_t key, Span span) {
    const Search *search = call->search;
    return lineup_scan(&resolver->unclaimed, key, span,
                       sightings_from(&resolver->matcher->sightings,
                                      max_u64(search->floor, search->rulings->ruled_out_below)));
}

static void find_lookalike(Resolver *resolver, LooseCall *call) {
    uint64_t keys[5];
    size_t count = keys_of_call(call, resolver->rules, keys);
    for (size_t i = 0; i < count; i++) {
        LineupScan scan = scan_for(resolver, call, keys[i],
                                   (Span){call->span.from, i ? call->span.to : UINT64_MAX});
        for (const Sighting *block = NULL; (block = next_block(resolver, &scan));) {
            Likeness likeness = likeness_to(resolver, call, block);
            if (!likeness || search_rules_out(call->search, block->id))
                continue;
            if (likeness == LIKENESS_CANDIDATE && block->id >= resolver->history->log_length &&
                !resolver->history->defect)
                call->search->original_above_tip = block->id;
            else
                suspect(call, block, likeness);
            return;
        }
    }
}

static void find_further(Resolver *resolver, LooseCall *call) {
    BlockIds further = {0};
    LineupScan scan =
        scan_for(resolver, call, quick_mix(call->accounts, wanted_memo(call)), call->span);
    for (const Sighting *block = NULL;
         further.count < LIMIT_LISTED_PER_KIND && (block = next_block(resolver, &scan));)
        if (call_could_send(call, resolver->rules, block))
            LIST_PUSH(further, block->id);
    call->search->further = LASTING_COPY(further);
}

/* Beside the block that an answer names, the one that a person named is an unanswered send's. */
static void take_decided_as_further(const Resolver *resolver, LooseCall *call, Sighting *decided) {
    if (!decided || decided->claimed_by || !call->search->originals.count || !call->open_sends ||
        !is_proven_candidate(resolver, call, decided))
        return;
    claim(call, decided);
    call->open_sends--;
}

void candidates_resolve(Matcher *matcher, const History *history) {
    Resolver resolver = {matcher, &matcher->rules, .history = history};
    FOR_EACH (indexed, matcher->unstamped.calls) {
        LooseCall call = loose_call(&matcher->searches.items[indexed->number], resolver.rules);
        Sighting *decided =
            sightings_find(&matcher->sightings, call.search->rulings->decided_block);
        take_decided_as_further(&resolver, &call, decided);
        call.is_decided =
            decided && decided->claimed_by == call.search->owner && !call.search->originals.count;
        Likeness likeness =
            call.is_decided ? likeness_to(&resolver, &call, decided) : LIKENESS_NONE;
        if (likeness)
            suspect(&call, decided, likeness);
        call.open_sends -= likeness && call.open_sends;
        LIST_PUSH(resolver.calls, call);
    }
    if (!resolver.calls.count)
        return;
    line_up_unclaimed(&resolver);
    share_out(&resolver);
    line_up_unclaimed(&resolver);
    FOR_EACH (call, resolver.calls) {
        const Suspect *known = call->search->suspect;
        LIST_SORT(call->search->originals, compare_ids);
        if (!lacks_block(call) && call->open_sends)
            find_further(&resolver, call);
        else if (lacks_block(call) && (!known || known->likeness == LIKENESS_OPAQUE))
            find_lookalike(&resolver, call);
    }
    lineup_clear(&resolver.unclaimed);
    release(resolver.calls.items);
}
