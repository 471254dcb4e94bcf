#include "audit/match/lineup.h"

/* Times mostly ascend with the items, but need not. These two bounds always do. */
struct LineupEntry {
    size_t item;
    uint64_t latest_so_far;
    uint64_t earliest_from_here;
};

typedef LIST(LineupEntry) Entries;

typedef struct {
    uint64_t key;
    Entries untimed;
    Entries timed;
    bool has_bounds;
} Line;

void lineup_want(Lineup *lineup, uint64_t key) {
    lineup->lines.key_size = sizeof key;
    lineup->lines.row_size = sizeof(Line);
    row_set_obtain(&lineup->lines, &key);
}

void lineup_add(Lineup *lineup, uint64_t key, size_t item, TimeField time) {
    Line *line = row_set_find(&lineup->lines, &key);
    if (!line)
        return;
    Entries *entries = HAS(time) ? &line->timed : &line->untimed;
    uint64_t before = entries->count ? entries->items[entries->count - 1].latest_so_far : 0;
    LIST_PUSH(*entries, (LineupEntry){item, HAS(time) ? max_u64(before, time.value) : UINT64_MAX,
                                      time.value});
}

void lineup_clear(Lineup *lineup) {
    Line *lines = lineup->lines.rows;
    for (size_t i = 0; i < lineup->lines.count; i++) {
        release(lines[i].untimed.items);
        release(lines[i].timed.items);
    }
    row_set_clear(&lineup->lines);
}

static void narrow(const Entries *entries, Span span, size_t first, const LineupEntry **at,
                   const LineupEntry **end) {
    size_t start = 0;
    size_t stop = entries->count;
    for (size_t high = entries->count; start < high;) {
        size_t middle = start + (high - start) / 2;
        if (entries->items[middle].item < first || entries->items[middle].latest_so_far < span.from)
            start = middle + 1;
        else
            high = middle;
    }
    for (size_t low = start; low < stop;) {
        size_t middle = low + (stop - low) / 2;
        if (entries->items[middle].earliest_from_here <= span.to)
            low = middle + 1;
        else
            stop = middle;
    }
    *at = start < stop ? &entries->items[start] : NULL;
    *end = start < stop ? entries->items + stop : NULL;
}

LineupScan lineup_scan(Lineup *lineup, uint64_t key, Span span, size_t first) {
    Line *line = row_set_find(&lineup->lines, &key);
    LineupScan scan = {0};
    if (!line)
        return scan;
    LineupEntry *timed = line->timed.items;
    for (size_t i = line->timed.count; !line->has_bounds && i > 1; i--)
        timed[i - 2].earliest_from_here =
            min_size(timed[i - 2].earliest_from_here, timed[i - 1].earliest_from_here);
    line->has_bounds = true;
    narrow(&line->untimed, span, first, &scan.at[0], &scan.end[0]);
    narrow(&line->timed, span, first, &scan.at[1], &scan.end[1]);
    return scan;
}

bool lineup_next(LineupScan *scan, size_t *item) {
    bool has_untimed = scan->at[0] != scan->end[0];
    bool has_timed = scan->at[1] != scan->end[1];
    if (!has_untimed && !has_timed)
        return false;
    *item = scan->at[has_timed && (!has_untimed || scan->at[1]->item < scan->at[0]->item)]++->item;
    return true;
}
