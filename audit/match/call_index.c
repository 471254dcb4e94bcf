#include "audit/match/call_index.h"

typedef struct {
    uint64_t order; /* its stamp or floor */
    uint32_t key;   /* of the facets that the call has, among the view's */
    uint32_t call;  /* LIMIT_INTENTS fits */
} Entry;

struct IndexView {
    IndexView *next;
    CallQuery query;
    LIST(unsigned) shapes; /* each set of the query's facets that some call has */
    Entry *entries;        /* by key, then order */
    uint32_t *skips;  /* for each: how many from there on the visitor is known to be done with */
    uint32_t *starts; /* where the keys with each value of the top bits start */
    int shift;
    Sieve keys;
};

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->key != b->key)
        return compare_u64(a->key, b->key);
    return a->order != b->order ? compare_u64(a->order, b->order) : compare_u64(a->call, b->call);
}

/* A counting sort by the top bits, which leaves little for qsort. */
static void sort_entries(IndexView *view, const Entry *unsorted, size_t count, size_t slots) {
    for (size_t i = 0; i < count; i++)
        view->starts[unsorted[i].key >> view->shift]++;
    for (size_t i = 0; i < slots; i++)
        view->starts[i + 1] += view->starts[i];
    for (size_t i = count; i-- > 0;)
        view->entries[--view->starts[unsorted[i].key >> view->shift]] = unsorted[i];
    for (size_t i = 0; i < slots; i++) {
        Entry *slot = &view->entries[view->starts[i]];
        size_t size = view->starts[i + 1] - view->starts[i];
        size_t in_order = 1;
        while (in_order < size && compare_entries(&slot[in_order - 1], &slot[in_order]) < 0)
            in_order++;
        if (in_order < size)
            qsort(slot, size, sizeof *slot, compare_entries);
    }
}

static void fill_view(IndexView *view, const CallIndex *index) {
    size_t count = index->calls.count;
    view->shift = __builtin_clz((uint32_t)count / 2 | 1);
    size_t slots = (size_t)1 << (32 - view->shift);
    Entry *unsorted = allocate(count, sizeof *unsorted);
    view->entries = allocate(count, sizeof *view->entries);
    view->skips = allocate(count + 1, sizeof *view->skips); /* the last stops every walk */
    view->starts = allocate(slots + 1, sizeof *view->starts);
    view->keys = sieve_for(count);
    bool seen[1 << FACET_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const IndexedCall *call = &index->calls.items[i];
        Transaction expected = transaction_unpack(call->expected);
        Facets facets = facets_of(&expected);
        unsigned shape = facets.present & view->query.facets;
        uint64_t key = facets_key(&facets, shape);
        if (!seen[shape])
            LIST_PUSH(view->shapes, shape);
        seen[shape] = true;
        unsorted[i] = (Entry){view->query.by_floor ? call->floor : expected.stamp.value,
                              (uint32_t)key, (uint32_t)call->number};
        sieve_add(&view->keys, key);
    }
    sort_entries(view, unsorted, count, slots);
    release(unsorted);
}

void call_index_add(CallIndex *index, IndexedCall call, const Facets *facets) {
    index->facets_in_use |= facets->present;
    LIST_PUSH(index->calls, call);
}

static void sift_stamps(CallIndex *index) {
    index->stamps = sieve_for(index->calls.count);
    FOR_EACH (call, index->calls)
        sieve_add(&index->stamps, quick_mix(0, call->expected->stamp.value));
}

static IndexView *view_for(CallIndex *index, CallQuery query) {
    for (IndexView *view = index->views[query.facets]; view; view = view->next)
        if (view->query.visit == query.visit && view->query.by_floor == query.by_floor)
            return view;
    IndexView *view = allocate(1, sizeof *view);
    *view = (IndexView){.next = index->views[query.facets], .query = query};
    index->views[query.facets] = view;
    fill_view(view, index);
    return view;
}

/* Halves the path as it goes, so that long runs of finished calls are crossed in a few steps. */
static size_t first_live(uint32_t *skips, size_t at) {
    for (; skips[at]; at += skips[at])
        skips[at] += skips[at + skips[at]];
    return at;
}

static void visit_key(IndexView *view, uint64_t hash, CallQuery query, void *context) {
    if (!sieve_may_hold(&view->keys, hash))
        return;
    uint32_t key = (uint32_t)hash;
    const Entry *entries = view->entries;
    size_t at = view->starts[key >> view->shift];
    size_t end = view->starts[(key >> view->shift) + 1];
    for (size_t above = end; at < above;) {
        size_t middle = at + (above - at) / 2;
        if (compare_entries(&entries[middle], &(Entry){.key = key, .order = query.low}) < 0)
            at = middle + 1;
        else
            above = middle;
    }
    while (at < end) {
        at = first_live(view->skips, at);
        if (at >= end || entries[at].key != key || entries[at].order > query.high)
            return;
        if (query.visit(context, entries[at].call))
            view->skips[at] = 1;
        at++;
    }
}

bool call_index_may_have_stamp(CallIndex *index, uint64_t stamp) {
    if (!index->stamps.words)
        sift_stamps(index);
    return sieve_may_hold(&index->stamps, quick_mix(0, stamp));
}

void call_index_free(CallIndex *index) {
    for (IndexView **first = index->views; first < index->views + COUNT_OF(index->views); first++) {
        for (IndexView *view = NULL; (view = *first); release(view)) {
            *first = view->next;
            release(view->entries);
            release(view->skips);
            release(view->starts);
            release(view->keys.words);
        }
    }
    release(index->calls.items);
    release(index->stamps.words);
    *index = (CallIndex){0};
}

void call_index_visit(CallIndex *index, const Facets *block, CallQuery query, void *context) {
    if (!query.by_floor && query.low == query.high && !call_index_may_have_stamp(index, query.low))
        return;
    query.facets &= block->present & index->facets_in_use;
    IndexView *view = view_for(index, query);
    FOR_EACH (shape, view->shapes)
        visit_key(view, facets_key(block, *shape), query, context);
}
