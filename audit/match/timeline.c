#include "audit/match/timeline.h"

#include "audit/match/sieve.h"

#define DROPPED UINT32_MAX

/* An index is an array of these in order of key, amount and entry. It is a tree too: the middle of
 * each range is the root of its two halves, and knows which entries they reach. */
typedef struct {
    double amount;
    uint32_t key;
    uint32_t entry;
    uint32_t lowest;
    uint32_t highest;
} Place;

struct TimelineIndex {
    TimelineIndex *next;
    Filer *filer;
    LIST(Place) places;
    Sieve keys; /* most queries find nothing, and so need not walk the tree */
};

void timeline_add(Timeline *timeline, void *item, TimeField time, uint64_t block) {
    if (timeline->entries.count == DROPPED)
        out_of_memory();
    LIST_PUSH(timeline->entries, (TimelineEntry){HAS(time) ? time.value : 0, block, item});
}

static int compare_entries(const void *left, const void *right) {
    const TimelineEntry *a = left;
    const TimelineEntry *b = right;
    int order = compare_u64(a->time, b->time);
    return order ? order : compare_u64((uintptr_t)a->item, (uintptr_t)b->item);
}

void timeline_sort(Timeline *timeline) {
    uint64_t highest = 0;
    LIST_SORT(timeline->entries, compare_entries);
    FOR_EACH (entry, timeline->entries)
        entry->highest_block = highest = max_u64(highest, entry->highest_block);
}

void timeline_reset(Timeline *timeline) {
    for (TimelineIndex *index = NULL; (index = timeline->indexes); release(index)) {
        timeline->indexes = index->next;
        release(index->places.items);
        release(index->keys.words);
    }
}

void timeline_free(Timeline *timeline) {
    timeline_reset(timeline);
    release(timeline->entries.items);
    *timeline = (Timeline){0};
}

static int compare_to(const Place *place, uint32_t key, double amount) {
    if (place->key != key)
        return compare_u64(place->key, key);
    return (place->amount > amount) - (place->amount < amount);
}

static int compare_places(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    int order = compare_to(a, b->key, b->amount);
    return order ? order : compare_u64(a->entry, b->entry);
}

static void take_in(Place *root, const Place *half, size_t count) {
    if (!count)
        return;
    root->lowest = (uint32_t)min_u64(root->lowest, half[count / 2].lowest);
    root->highest = (uint32_t)max_u64(root->highest, half[count / 2].highest);
}

static void sum_up(Place *range, size_t count) {
    Place *root = &range[count / 2];
    root->lowest = root->entry;
    root->highest = root->entry == DROPPED ? 0 : root->entry;
    take_in(root, range, count / 2);
    take_in(root, root + 1, (count - 1) / 2);
}

static void sum_up_all(Place *range, size_t count) {
    if (!count)
        return;
    sum_up_all(range, count / 2);
    sum_up_all(range + count / 2 + 1, (count - 1) / 2);
    sum_up(range, count);
}

static TimelineIndex *index_by(Timeline *timeline, Filer *filer) {
    for (TimelineIndex *index = timeline->indexes; index; index = index->next)
        if (index->filer == filer)
            return index;
    TimelineIndex *index = allocate(1, sizeof *index);
    *index = (TimelineIndex){timeline->indexes, .filer = filer};
    for (uint32_t entry = 0; entry < timeline->entries.count; entry++) {
        Filing filing = filer(timeline->context, timeline->entries.items[entry].item);
        for (size_t i = 0; i < filing.count; i++)
            LIST_PUSH(index->places,
                      (Place){filing.amount, (uint32_t)filing.keys[i], .entry = entry});
    }
    index->keys = sieve_for(index->places.count);
    FOR_EACH (place, index->places)
        sieve_add(&index->keys, quick_mix(0, place->key));
    LIST_SORT(index->places, compare_places);
    sum_up_all(index->places.items, index->places.count);
    return timeline->indexes = index;
}

typedef struct {
    const Timeline *timeline;
    const TimelineQuery *query;
    TimelineVisitor *visit;
    void *context;
    size_t first; /* of the entries that are wanted */
    size_t end;
    bool has_dropped;
} Walk;

static bool visit_place(Walk *walk, Place *place) {
    if (place->entry < walk->first || place->entry >= walk->end)
        return false;
    Visit next = walk->visit(walk->context, walk->timeline->entries.items[place->entry].item);
    if (next == VISIT_DROP) {
        place->entry = DROPPED;
        walk->has_dropped = true;
    }
    return next == VISIT_STOP;
}

static bool walk_range(Walk *walk, Place *range, size_t count) {
    if (!count)
        return false;
    const TimelineQuery *query = walk->query;
    Place *root = &range[count / 2];
    if (root->highest < walk->first || root->lowest >= walk->end)
        return false;
    bool goes_left = compare_to(root, (uint32_t)query->key, query->least) >= 0;
    bool goes_right = compare_to(root, (uint32_t)query->key, query->most) <= 0;
    Place *halves[] = {range, root + 1};
    size_t counts[] = {goes_left ? count / 2 : 0, goes_right ? (count - 1) / 2 : 0};
    size_t first = query->is_backwards;
    bool has_stopped = walk_range(walk, halves[first], counts[first]) ||
                       (goes_left && goes_right && visit_place(walk, root)) ||
                       walk_range(walk, halves[!first], counts[!first]);
    if (walk->has_dropped)
        sum_up(range, count);
    return has_stopped;
}

/* The first entry that has at least this time, and that reaches this block. */
static size_t first_from(const Timeline *timeline, uint64_t time, uint64_t block) {
    const TimelineEntry *entries = timeline->entries.items;
    size_t low = 0;
    if (entries[0].time >= time && entries[0].highest_block >= block)
        return 0;
    for (size_t high = timeline->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle].time < time || entries[middle].highest_block < block)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool timeline_visit(Timeline *timeline, const TimelineQuery *query, TimelineVisitor *visit,
                    void *context) {
    if (!timeline->entries.count)
        return false;
    Span span = query->span;
    size_t timed = first_from(timeline, 1, 0);
    const size_t ranges[2][2] = {
        {0, timed},
        {max_u64(timed, first_from(timeline, span.from, query->lowest_block)),
         span.to == UINT64_MAX ? timeline->entries.count : first_from(timeline, span.to + 1, 0)}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        Walk walk = {
            timeline,           query, visit, context, max_u64(ranges[i][0], query->first_entry),
            .end = ranges[i][1]};
        if (walk.first >= walk.end)
            continue;
        TimelineIndex *index = index_by(timeline, query->filer);
        if (sieve_may_hold(&index->keys, quick_mix(0, (uint32_t)query->key)) &&
            walk_range(&walk, index->places.items, index->places.count))
            return true;
    }
    return false;
}
