#include "audit/match/matcher.h"

#include "audit/model/system_memo.h"

/* The calls with one stamp and the same facets. They differ at most in spelling. */
typedef struct {
    uint64_t key;
    uint32_t first; /* the number of a search, plus 1 */
} Identity;

/* A ledger's window may have been longer once. That matters only if it was lately. */
#define WINDOW_MEMORY (30 * DAY)

static uint64_t identity_key(const Facets *facets, uint64_t stamp) {
    return quick_mix(facets_key(facets, ALL_FACETS), stamp);
}

static bool is_the_same(const Transaction *expected, const PackedTransaction *other) {
    Block left = {.tx = transaction_unpack(other)};
    return is_original(expected, &left) && is_spelled_alike(expected, &left);
}

static bool is_equal_call(const Search *a, const Search *b) {
    Transaction expected = search_expected(a);
    return is_the_same(&expected, b->expected);
}

static void add_identity(Matcher *matcher, uint32_t number, const Facets *facets) {
    Search *searches = matcher->searches.items;
    uint64_t key = identity_key(facets, searches[number].expected->stamp.value);
    uint32_t *link = &((Identity *)row_set_obtain(&matcher->by_identity, &key))->first;
    while (*link && !is_equal_call(&searches[*link - 1], &searches[number]))
        link = &searches[*link - 1].next_variant;
    *link = *link ? *link : number + 1;
    searches[number].first_equal = *link - 1;
}

/* Most calls are logged just as they were asked, and need no copy. */
static const PackedTransaction *keep_expected(const Transaction *expected, const Call *call) {
    if (is_the_same(expected, &call->asked))
        return &call->asked;
    PackedTransaction packed = transaction_pack(*expected, lasting());
    return LASTING_COPY(packed);
}

Matcher matcher_for(const Rules *rules) {
    return (Matcher){.rules = *rules,
                     .first_opaque = NO_BLOCK,
                     .by_identity = {.key_size = sizeof(uint64_t), .row_size = sizeof(Identity)},
                     .first_stamp = UINT64_MAX};
}

void matcher_keep(Matcher *matcher, uint64_t id) {
    LIST_PUSH(matcher->named, (NamedBlock){id, SIZE_MAX});
}

void matcher_add(Matcher *matcher, Search search) {
    static const Rulings none = {.decided_block = NO_BLOCK};
    uint32_t number = (uint32_t)matcher->searches.count; /* LIMIT_INTENTS fits */
    bool is_unsent = search.intent && intent_is_unsent(search.intent);
    Transaction expected = rules_map_call(&matcher->rules, search.call);
    if (is_unsent) /* it claims no block, so all that it can have are candidates */
        expected.stamp = (TimeField){0};
    search.expected = keep_expected(&expected, search.call);
    search.rulings = search.rulings ? search.rulings : &none;
    search.original_above_tip = NO_BLOCK;
    search.first_equal = number;
    LIST_PUSH(matcher->searches, search);

    Facets facets = facets_of(&expected);
    IndexedCall indexed = {search.expected, search.floor, number};
    refunds_watch(&matcher->refunds, &matcher->rules, search.call);
    wanted_add_call(&matcher->wanted, &expected, &facets, &matcher->rules);
    for (size_t i = 0; search.intent && i < search.intent->sends.count; i++)
        if (search.intent->sends.items[i].block != NO_BLOCK)
            LIST_PUSH(matcher->named, (NamedBlock){search.intent->sends.items[i].block, number});
    if (HAS(expected.stamp)) {
        matcher->first_stamp = min_u64(matcher->first_stamp, expected.stamp.value);
        add_identity(matcher, number, &facets);
        call_index_add(&matcher->stamped, indexed, &facets);
    } else if (!is_unsent) {
        call_index_add(&matcher->unstamped, indexed, &facets);
    }
}

/* Of calls that differ only in spelling a zero subaccount, the block is that of the one it is
 * spelled like. */
static void prefer_same_spelling(Matcher *matcher) {
    size_t kept = 0;
    FOR_EACH (call, matcher->claimants) {
        Transaction expected = search_expected(&matcher->searches.items[*call]);
        if (is_spelled_alike(&expected, matcher->block))
            matcher->claimants.items[kept++] = *call;
    }
    if (kept)
        matcher->claimants.count = kept;
}

static void record_original(Search *search, const Block *block, ChainPlace place) {
    if (place.above_tip) {
        search->original_above_tip = min_u64(search->original_above_tip, block->id);
        return;
    }
    /* Only the last run can reach the tip, so a new one makes the earlier originals unproven. */
    if (search->originals.count && search->originals.items[0] < place.run_start)
        search->originals.count = 0;
    search_add_original(search, block->id, block->time);
}

/* One lookalike, or one original, is enough to keep a call from being absent. */
static bool visit_lookalike(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    const Search *equal = &matcher->searches.items[search->first_equal];
    const Block *block = matcher->block;
    if (search->lookalike || equal->originals.count || equal->original_above_tip != NO_BLOCK)
        return true;
    if (search_rules_out(search, block->id) ||
        (matcher->claimants.count &&
         calls_differ(&matcher->rules, search->call,
                      matcher->searches.items[matcher->claimants.items[0]].call)))
        return false;
    Transaction expected = search_expected(search);
    Likeness likeness = likeness_of(&matcher->rules, search->call, &expected, block);
    if (!likeness || (likeness == LIKENESS_OPAQUE && block->id < search->floor))
        return false;
    search_set_lookalike(search, block, NULL, likeness);
    return true;
}

enum {
    PARTIES_AND_OPERATION = FACET_OWNERS | FACET_IS_APPROVAL,
    MOST_QUERIES = 5,
};

/* The queries that together reach every call for which likeness_of could hold. */
static size_t plan_lookalike_queries(const Matcher *matcher, CallQuery queries[MOST_QUERIES]) {
    const Block *block = matcher->block;
    const Rules *rules = &matcher->rules;
    uint64_t stamp = block->tx.stamp.value;
    size_t count = 0;
    if (matcher->claimants.count) { /* only calls that do not differ from its owner are left */
        unsigned facets = rules->records_stamps ? ALL_FACETS : ALL_FACETS & ~FACET_SUBACCOUNTS;
        queries[count++] = (CallQuery){visit_lookalike, facets, false, stamp, stamp};
        return count;
    }
    unsigned amount = is_approval_cap(block->tx.amount.value) ? 0 : FACET_AMOUNT;
    if (HAS(block->tx.stamp)) {
        queries[count++] =
            (CallQuery){visit_lookalike, FACET_TO | FACET_SPENDER | amount, false, stamp, stamp};
        queries[count++] =
            (CallQuery){visit_lookalike, PARTIES_AND_OPERATION, false,
                        time_minus(stamp, STAMP_TOLERANCE), time_plus(stamp, STAMP_TOLERANCE)};
    }
    if (HAS(block->tx.stamp) && block->tx.party[PARTY_FROM].value.is_opaque)
        queries[count++] = (CallQuery){visit_lookalike, FACET_FROM | amount, false, stamp, stamp};
    if (!block_may_hide_stamp(rules, block))
        return count;
    if (!rules->records_stamps && HAS(block->tx.amount)) {
        uint64_t latest = HAS(block->time)
                              ? time_plus(time_plus(block->time.value, FUTURE_DRIFT), rules->margin)
                              : UINT64_MAX;
        queries[count++] =
            (CallQuery){visit_lookalike, PARTIES_AND_OPERATION | amount, false, 0, latest};
    }
    if (block_is_opaque(block))
        queries[count++] =
            (CallQuery){visit_lookalike, PARTIES_AND_OPERATION | amount, true, 0, block->id};
    return count;
}

/* No stamp rules an opaque block out here, since the journal may have lost the call's. */
static bool visit_unstamped(void *context, size_t call) {
    Matcher *matcher = context;
    Search *search = &matcher->searches.items[call];
    const Block *block = matcher->block;
    Transaction expected = search_expected(search);
    if (!search->lookalike && !search_rules_out(search, block->id) &&
        may_be_the_payment(&expected, block))
        search_set_lookalike(search, block, NULL, LIKENESS_OPAQUE);
    return search->lookalike;
}

static void find_claimants(Matcher *matcher, const Facets *facets, ChainPlace place) {
    const Block *block = matcher->block;
    Search *searches = matcher->searches.items;
    if (!HAS(block->tx.stamp) ||
        !call_index_may_have_stamp(&matcher->stamped, block->tx.stamp.value) ||
        block_is_opaque(block))
        return;
    const Identity *identity = row_set_find(
        &matcher->by_identity, &(uint64_t){identity_key(facets, block->tx.stamp.value)});
    size_t first = identity ? identity->first : 0;
    for (size_t link = first; link; link = searches[link - 1].next_variant) {
        Transaction expected = search_expected(&searches[link - 1]);
        if (is_original(&expected, block))
            LIST_PUSH(matcher->claimants, link - 1);
    }
    if (matcher->claimants.count > 1)
        prefer_same_spelling(matcher);
    FOR_EACH (call, matcher->claimants)
        record_original(&searches[*call], block, place);
    for (size_t link = first; link && !matcher->claimants.count;
         link = searches[link - 1].next_variant) {
        Transaction expected = search_expected(&searches[link - 1]);
        if (is_respelling(&expected, block))
            search_add_repeat(&searches[link - 1], block->id);
    }
}

static void find_lookalikes(Matcher *matcher, const Facets *facets) {
    CallQuery queries[MOST_QUERIES];
    size_t count = plan_lookalike_queries(matcher, queries);
    for (size_t i = 0; i < count; i++)
        call_index_visit(&matcher->stamped, facets, queries[i], matcher);
}

/* Early Motoko ledgers log the stamp and then their own time, both as `tx.ts`. If the two were
 * swapped on the way here, the block would otherwise resemble no call. */
static void look_at_second_stamp(Matcher *matcher, const Facets *facets) {
    const Block *block = matcher->block;
    Block swapped = *block;
    swapped.tx.stamp = block->second_stamp;
    matcher->block = &swapped;
    find_lookalikes(matcher, facets);
    matcher->block = block;
}

static void take_opaque(Matcher *matcher, const Facets *facets) {
    const Block *block = matcher->block;
    unsigned amount = is_approval_cap(block->tx.amount.value) ? 0 : FACET_AMOUNT;
    matcher->first_opaque = min_u64(matcher->first_opaque, block->id);
    call_index_visit(
        &matcher->unstamped, facets,
        (CallQuery){visit_unstamped, PARTIES_AND_OPERATION | amount, true, 0, block->id}, matcher);
}

static void note_delay(Matcher *matcher, ChainPlace place) {
    const Block *block = matcher->block;
    uint64_t delay = time_minus(block->time.value, block->tx.stamp.value);
    if (place.above_tip)
        return;
    if (place.run_start != matcher->run_start)
        matcher->latecomer = (Latecomer){0};
    matcher->run_start = place.run_start;
    if (HAS(block->tx.stamp) && delay > matcher->latecomer.delay &&
        time_plus(block->time.value, WINDOW_MEMORY) >= matcher->first_stamp)
        matcher->latecomer = (Latecomer){block->id, delay};
}

static bool is_claimant(const Matcher *matcher, size_t search) {
    FOR_EACH (claimant, matcher->claimants)
        if (search != SIZE_MAX && *claimant == matcher->searches.items[search].first_equal)
            return true;
    return false;
}

/* A receipt for a call without a stamp may keep the block's own time as one. An answer that names
 * the block shows that this is what it did. */
static void find_claimant_by_receipt(Matcher *matcher, ChainPlace place) {
    const Block *block = matcher->block;
    for (size_t i = matcher->next_named;
         i < matcher->named.count && matcher->named.items[i].block <= block->id; i++) {
        NamedBlock named = matcher->named.items[i];
        if (named.block != block->id || named.search == SIZE_MAX || matcher->claimants.count ||
            HAS(block->tx.stamp))
            continue;
        size_t first = matcher->searches.items[named.search].first_equal;
        Transaction expected = search_expected(&matcher->searches.items[first]);
        bool is_stamped_by_block = same_time(expected.stamp, block->time);
        expected.stamp = (TimeField){0};
        if (is_stamped_by_block && is_original(&expected, block)) {
            LIST_PUSH(matcher->claimants, first);
            record_original(&matcher->searches.items[first], block, place);
        }
    }
}

static bool is_named(Matcher *matcher) {
    _Static_assert(offsetof(NamedBlock, block) == 0, "it compares as its id");
    uint64_t id = matcher->block->id;
    bool is_named = false;
    for (; matcher->next_named < matcher->named.count; matcher->next_named++) {
        NamedBlock named = matcher->named.items[matcher->next_named];
        if (named.block > id)
            break;
        is_named |= named.block == id && !is_claimant(matcher, named.search);
    }
    return is_named;
}

static void keep_tx_hash(Matcher *matcher) {
    const Block *block = matcher->block;
    TxHash kept = {block->id, .hash = block->tx_hash};
    arena_clear(&matcher->scratch);
    if (block->has_tx_hash ||
        (block->family->hash_transaction &&
         block->family->hash_transaction(block, &matcher->scratch, &kept.hash)))
        LIST_PUSH(matcher->tx_hashes, kept);
}

const Hash *matcher_tx_hash(const Matcher *matcher, uint64_t block) {
    _Static_assert(offsetof(TxHash, block) == 0, "it compares as its block");
    const TxHash *found = matcher->tx_hashes.count
                              ? bsearch(&block, matcher->tx_hashes.items, matcher->tx_hashes.count,
                                        sizeof *found, compare_ids)
                              : NULL;
    return found ? &found->hash : NULL;
}

static void keep_if_wanted(Matcher *matcher, const Facets *facets) {
    const Block *block = matcher->block;
    bool is_claimed = matcher->claimants.count;
    bool is_kept = is_named(matcher) || (!is_claimed && wanted_has(&matcher->wanted, &block->tx,
                                                                   facets, &matcher->rules));
    if (is_kept || nat_equal(matcher->fee, nat_of(0))) {
        Nat fee = block->family->read_charges(block).fee.value;
        if (!nat_equal(fee, nat_of(0)) && !nat_equal(fee, matcher->fee))
            matcher->fee = nat_copy(lasting(), fee);
    }
    if (is_kept || is_claimed)
        keep_tx_hash(matcher);
    KeptBlock *kept = is_kept ? kept_add(&matcher->kept, block) : NULL;
    if (kept && is_claimed) {
        kept->claimed_by = matcher->searches.items[matcher->claimants.items[0]].intent;
        kept->is_stamped_original = true;
    }
}

static void take(Matcher *matcher, const Block *block, ChainPlace place) {
    Facets facets = facets_of(&block->tx);
    if (!matcher->block)
        LIST_SORT(matcher->named, compare_ids);
    matcher->block = block;
    matcher->claimants.count = 0;
    note_delay(matcher, place);
    find_claimants(matcher, &facets, place);
    find_claimant_by_receipt(matcher, place);
    find_lookalikes(matcher, &facets);
    if (block_is_opaque(block))
        take_opaque(matcher, &facets);
    if (block->second_stamp.state && !matcher->claimants.count)
        look_at_second_stamp(matcher, &facets);
    keep_if_wanted(matcher, &facets);
    refunds_take(&matcher->refunds, &matcher->rules, block,
                 matcher->claimants.count || kept_is_last(&matcher->kept, block->id));
}

/* A minter's memo has more than the caller knows, so it is compared without that. */
static void take_minters_burn(Matcher *matcher, const Block *block, ChainPlace place) {
    SystemMemo memo = system_memo_of(&matcher->rules, &block->tx);
    Arena scratch = {0};
    Block known = *block;
    if (memo.kind == MEMO_WITHDRAWAL && !memo.failed_its_check)
        known.tx.memo.value = system_memo_write(&memo, &scratch);
    take(matcher, &known, place);
    matcher->block = block;
    arena_free(&scratch);
}

void matcher_take(Matcher *matcher, const Block *block, ChainPlace place) {
    bool may_be_withdrawal =
        matcher->refunds.watches_minter && block->tx.operation == OPERATION_BURN;
    gas_take(&matcher->gas, &matcher->rules, block);
    (may_be_withdrawal ? take_minters_burn : take)(matcher, block, place);
}

void matcher_finish(Matcher *matcher) {
    call_index_free(&matcher->stamped);
    call_index_free(&matcher->unstamped);
    row_set_clear(&matcher->by_identity);
    refunds_finish(&matcher->refunds);
    wanted_free(&matcher->wanted);
    release(matcher->named.items);
    arena_free(&matcher->scratch);
    FOR_EACH (search, matcher->searches) {
        const Search *equal = &matcher->searches.items[search->first_equal];
        search->originals = equal->originals;
        search->original_time = equal->original_time;
        search->original_above_tip = equal->original_above_tip;
        search->repeats = equal->repeats;
        KeptBlock *lookalike =
            search->lookalike ? kept_find(&matcher->kept, search->lookalike->block) : NULL;
        if (lookalike && !search->originals.count)
            lookalike->is_contested = true;
    }
}

Searched matcher_searched(const Matcher *matcher, const Search *search) {
    return (Searched){
        .floor = search->floor,
        .original = search->originals.count ? search->originals.items[0] : NO_BLOCK,
        .original_above_tip = search->original_above_tip,
        .lookalike = search->lookalike,
        .first_opaque = matcher->first_opaque,
        .latecomer = matcher->latecomer,
    };
}
