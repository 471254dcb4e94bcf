#include "audit/match/matcher.h"

void matcher_add(Matcher *matcher, Search search) {
    search.expected = rules_map_call(&matcher->rules, search.call);
    search.original_above_tip = NO_BLOCK;
    LIST_PUSH(matcher->searches, search);
    LIST_PUSH(matcher->index.calls, (IndexedCall){facets_of(&search.expected),
                                                  search.expected.stamp.value, search.floor});
}

static bool visit_claimant(void *context, size_t call) {
    Matcher *matcher = context;
    if (is_original(&matcher->searches.items[call].expected, matcher->block))
        LIST_PUSH(matcher->claimants, call);
    return false;
}

/* Of calls that differ only in spelling a zero subaccount, the block is that of the one it is
 * spelled like. */
static void prefer_same_spelling(Matcher *matcher) {
    size_t kept = 0;
    FOR_EACH (call, matcher->claimants)
        if (is_spelled_alike(&matcher->searches.items[*call].expected, matcher->block))
            matcher->claimants.items[kept++] = *call;
    if (kept)
        matcher->claimants.count = kept;
}

static void record_original(Search *search, uint64_t id, ChainPlace place) {
    if (place.above_tip) {
        search->original_above_tip = min_size(search->original_above_tip, id);
        return;
    }
    /* Only the last run can reach the tip, so a new one makes the earlier originals unproven. */
    if (search->originals_run != place.run_start)
        search->originals.count = search->original_count = 0;
    search->originals_run = place.run_start;
    if (search->original_count++ < LIMIT_LISTED_PER_KIND)
        LIST_PUSH(search->originals, id);
}

static bool is_ruled_out(const Search *search, uint64_t id) {
    for (size_t i = 0; i < search->ruled_out_count; i++)
        if (search->ruled_out[i] == id)
            return true;
    return false;
}

static void record_suspect(Matcher *matcher, Search *search, Likeness likeness) {
    const Block *block = matcher->block;
    Transaction *tx = arena_alloc(lasting(), sizeof *tx);

    *tx = block->tx;
    transaction_keep(tx, lasting());
    const char *operation = operation_name(tx->operation);
    search->suspect = (Suspect){
        .likeness = likeness,
        .block = block->id,
        .capped = is_capped(&search->expected, block),
        .type_name =
            operation ? operation : arena_printf(lasting(), "%.*s", QUOTED(block->type_name)),
        .differing = differences_of(&search->expected, block),
        .differences = describe_differences(&search->expected, block, lasting()),
        .fault = block->fault,
        .tx = tx,
    };
}

/* One suspect, or one original, is enough to keep a call from being absent. */
static bool visit_suspect(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    const Block *block = matcher->block;
    if (search->suspect.likeness || search->original_count ||
        search->original_above_tip != NO_BLOCK)
        return true;
    if (is_ruled_out(search, block->id) ||
        (matcher->claimants.count &&
         calls_differ(&matcher->rules, search->call,
                      matcher->searches.items[matcher->claimants.items[0]].call)))
        return false;
    Likeness likeness = likeness_of(&matcher->rules, search->call, &search->expected, block);
    if (!likeness || (likeness == LIKENESS_OPAQUE && block->id < search->floor))
        return false;
    record_suspect(matcher, search, likeness);
    return true;
}

/* Returns whether the list is full. */
static bool note_block(Matcher *matcher, const Search *search, BlockIds *ids) {
    uint64_t id = matcher->block->id;
    if (!is_ruled_out(search, id))
        LIST_PUSH(*ids, id);
    return ids->count == LIMIT_LISTED_PER_KIND;
}

static bool visit_respelling(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    return is_respelling(&search->expected, matcher->block) &&
           note_block(matcher, search, &search->respellings);
}

static bool visit_repeat(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    return is_repeat(&matcher->rules, &search->expected, matcher->block) &&
           note_block(matcher, search, &search->repeats);
}

static bool visit_repeat_in_window(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    return is_repeat(&matcher->rules, &search->expected, matcher->block) &&
           note_block(matcher, search, &search->repeats_in_window);
}

enum {
    ALL_FACETS = (1 << FACET_COUNT) - 1,
    PARTIES_AND_OPERATION = FACET_OWNERS | FACET_IS_APPROVAL,
    MOST_QUERIES = 8,
};

/* The queries that together reach every call for which likeness_of could hold. */
static size_t plan_suspect_queries(const Matcher *matcher, CallQuery queries[MOST_QUERIES]) {
    const Block *block = matcher->block;
    const Rules *rules = &matcher->rules;
    uint64_t stamp = block->tx.stamp.value;
    size_t count = 0;
    if (matcher->claimants.count) { /* only calls that do not differ from its owner are left */
        unsigned facets = rules->profile->is_named ? ALL_FACETS : ALL_FACETS & ~FACET_SUBACCOUNTS;
        queries[count++] = (CallQuery){visit_suspect, facets, false, stamp, stamp};
        return count;
    }
    unsigned amount = is_approval_cap(block->tx.amount.value) ? 0 : FACET_AMOUNT;
    if (HAS(block->tx.stamp)) {
        queries[count++] =
            (CallQuery){visit_suspect, FACET_TO | FACET_SPENDER | amount, false, stamp, stamp};
        queries[count++] =
            (CallQuery){visit_suspect, PARTIES_AND_OPERATION, false,
                        time_minus(stamp, STAMP_TOLERANCE), time_plus(stamp, STAMP_TOLERANCE)};
    }
    if (!block_may_hide_stamp(rules, block))
        return count;
    if (!rules->profile->is_named && HAS(block->tx.amount)) {
        uint64_t latest = HAS(block->time)
                              ? time_plus(time_plus(block->time.value, FUTURE_DRIFT), rules->margin)
                              : UINT64_MAX;
        queries[count++] =
            (CallQuery){visit_suspect, PARTIES_AND_OPERATION | amount, false, 0, latest};
    }
    if (block_is_opaque(block))
        queries[count++] =
            (CallQuery){visit_suspect, PARTIES_AND_OPERATION | amount, true, 0, block->id};
    return count;
}

static size_t plan_repeat_queries(const Matcher *matcher, CallQuery *queries) {
    const Block *block = matcher->block;
    const Rules *rules = &matcher->rules;
    if (matcher->claimants.count || !HAS(block->tx.amount) || !operation_name(block->tx.operation))
        return 0;
    unsigned owners =
        FACET_FROM | (block->tx.operation == OPERATION_APPROVE ? FACET_SPENDER : FACET_TO);
    unsigned facets = owners | (rules->profile->is_named ? owners << PARTY_COUNT : 0) |
                      FACET_IS_APPROVAL | FACET_AMOUNT | FACET_MEMO;
    uint64_t window = rules_window_or_default(rules);
    uint64_t earliest = block->time.value;
    uint64_t latest = HAS(block->time) ? block->time.value : UINT64_MAX;
    uint64_t stamp = block->tx.stamp.value;
    queries[0] = (CallQuery){visit_repeat, facets, false, 0, time_plus(latest, DAY)};
    queries[1] = (CallQuery){visit_repeat_in_window, facets, false, time_minus(earliest, window),
                             time_plus(latest, FUTURE_DRIFT)};
    queries[2] = (CallQuery){visit_respelling, ALL_FACETS, false, stamp, stamp};
    return HAS(block->tx.stamp) ? 3 : 2;
}

static void find_claimants(Matcher *matcher, const Facets *facets, ChainPlace place) {
    const Block *block = matcher->block;
    uint64_t stamp = block->tx.stamp.value;
    if (!HAS(block->tx.stamp) || block_is_opaque(block))
        return;
    call_index_visit(&matcher->index, facets,
                     (CallQuery){visit_claimant, ALL_FACETS, false, stamp, stamp}, matcher);
    prefer_same_spelling(matcher);
    FOR_EACH (call, matcher->claimants)
        record_original(&matcher->searches.items[*call], block->id, place);
}

static void run_queries(Matcher *matcher, const Facets *facets, const CallQuery *queries,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        call_index_visit(&matcher->index, facets, queries[i], matcher);
}

/* Early Motoko ledgers log the stamp and then their own time, both as `tx.ts`. If the two were
 * swapped on the way here, the block would otherwise resemble no call. */
static void suspect_second_stamp(Matcher *matcher, const Facets *facets) {
    const Block *block = matcher->block;
    Block swapped = *block;
    CallQuery queries[MOST_QUERIES];
    swapped.tx.stamp = block->second_stamp;
    matcher->block = &swapped;
    run_queries(matcher, facets, queries, plan_suspect_queries(matcher, queries));
    matcher->block = block;
}

void matcher_take(Matcher *matcher, const Block *block, ChainPlace place) {
    matcher->block = block;
    matcher->claimants.count = 0;
    if (!matcher->saw_opaque && block_is_opaque(block)) {
        matcher->saw_opaque = true;
        matcher->first_opaque = block->id;
    }
    Facets facets = facets_of(&block->tx);
    find_claimants(matcher, &facets, place);
    CallQuery queries[MOST_QUERIES];
    size_t count = plan_suspect_queries(matcher, queries);
    count += plan_repeat_queries(matcher, queries + count);
    run_queries(matcher, &facets, queries, count);
    if (block->second_stamp.state && !matcher->claimants.count)
        suspect_second_stamp(matcher, &facets);
}

bool search_has_original(const Search *search, uint64_t id) {
    FOR_EACH (original, search->originals)
        if (*original == id)
            return true;
    return false;
}
