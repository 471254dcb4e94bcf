#include "audit/cashbook/shelves.h"

#include <math.h>

#define MINUTES (60 * SECOND)

typedef struct {
    size_t shelf;
    CashEntry *entry;
} Slot;

typedef LIST(Slot) Slots;

/* Which terms a row gives, and how. */
typedef struct {
    unsigned terms;
    unsigned loose;
} Shape;

static Shape shape_of(const CashEntry *row, unsigned ignored) {
    unsigned terms = row->terms & ~(ignored & ~(unsigned)TERM_DATE);
    return (Shape){terms, row->loose & terms};
}

/* A block or a hash says more than all else, and an address more than a name. */
static uint64_t weight_of(const CashEntry *row) {
    uint64_t names_its_block = (row->terms & (TERM_BLOCK | TERM_TX_HASH)) != 0;
    return names_its_block << 16 | (unsigned)__builtin_popcount(row->terms) << 8 |
           (unsigned)__builtin_popcount(TERMS_ALL & ~row->loose);
}

static int compare_times(const CashEntry *a, const CashEntry *b) {
    int order = compare_u64(a->time.value, b->time.value);
    order = order ? order : compare_u64(a->place, b->place);
    return order ? order : compare_u64(a->block, b->block);
}

/* The sort may not be stable, so each slot's first place decides ties. */
static int compare_turns(const void *left, const void *right) {
    const Slot *a = left;
    const Slot *b = right;
    int order = compare_times(a->entry, b->entry);
    return order ? order : compare_u64(a->shelf, b->shelf);
}

static Slots in_order_of_time(const CashLinks *entries) {
    Slots slots = {0};
    bool is_sorted = true; /* as a ledger's movements nearly always are */
    FOR_EACH (entry, *entries) {
        is_sorted = is_sorted && (!slots.count || compare_times(entry[-1], *entry) <= 0);
        LIST_PUSH(slots, (Slot){slots.count, *entry});
    }
    if (!is_sorted)
        LIST_SORT(slots, compare_turns);
    return slots;
}

static CashLinks *side_of(Shelf *shelf, bool of_rows) {
    return of_rows ? &shelf->rows : &shelf->movements;
}

/* Gives each shelf its stretch of one array, and keeps the slots' order within it. */
static CashEntry **share_out(Shelves *all, const Slots *slots, bool of_rows) {
    CashEntry **links = (CashEntry **)allocate(slots->count + 1, sizeof(CashEntry *));
    CashEntry **next = links;
    FOR_EACH (slot, *slots)
        side_of(&all->shelves.items[slot->shelf], of_rows)->count++;
    FOR_EACH (shelf, all->shelves) {
        CashLinks *side = side_of(shelf, of_rows);
        side->items = next;
        next += side->count;
        side->count = 0;
    }
    FOR_EACH (slot, *slots) {
        CashLinks *side = side_of(&all->shelves.items[slot->shelf], of_rows);
        side->items[side->count++] = slot->entry;
    }
    return links;
}

static int compare_shelves(const void *left, const void *right) {
    const Shelf *a = left;
    const Shelf *b = right;
    int order = compare_u64(weight_of(b->rows.items[0]), weight_of(a->rows.items[0]));
    return order ? order : compare_u64((uintptr_t)a->rows.items, (uintptr_t)b->rows.items);
}

Shelves shelves_make(const CashLinks *rows, const CashLinks *movements, unsigned ignored) {
    RowSet keys = {.key_size = sizeof(uint64_t), .row_size = sizeof(uint64_t)};
    RowSet shapes = {.key_size = sizeof(Shape), .row_size = sizeof(Shape)};
    Slots row_slots = in_order_of_time(rows);
    Slots by_time = in_order_of_time(movements);
    Slots movement_slots = {0};
    Shelves all = {0};
    FOR_EACH (slot, row_slots) {
        Shape shape = shape_of(slot->entry, ignored);
        const uint64_t *key =
            row_set_obtain(&keys, &(uint64_t){cash_row_key(slot->entry, shape.terms)});
        row_set_obtain(&shapes, &shape);
        slot->shelf = (size_t)(key - (const uint64_t *)keys.rows);
        if (slot->shelf == all.shelves.count)
            LIST_PUSH(all.shelves, (Shelf){0});
    }
    FOR_EACH (slot, by_time) {
        for (size_t i = 0; i < shapes.count; i++) {
            const Shape *shape = (const Shape *)shapes.rows + i;
            uint64_t own[MOST_KEYS];
            for (size_t n = cash_movement_keys(slot->entry, shape->terms, shape->loose, own);
                 n--;) {
                const uint64_t *key = row_set_find(&keys, &own[n]);
                if (key)
                    LIST_PUSH(movement_slots,
                              (Slot){(size_t)(key - (const uint64_t *)keys.rows), slot->entry});
            }
        }
    }
    all.rows = share_out(&all, &row_slots, true);
    all.movements = share_out(&all, &movement_slots, false);
    all.movement_count = movement_slots.count;
    if (shapes.count > 1 || ignored) /* else all weigh the same */
        LIST_SORT(all.shelves, compare_shelves);
    row_set_clear(&keys);
    row_set_clear(&shapes);
    release(row_slots.items);
    release(by_time.items);
    release(movement_slots.items);
    return all;
}

void shelves_free(Shelves *shelves) {
    release(shelves->shelves.items);
    release((void *)shelves->rows);
    release((void *)shelves->movements);
}

static double approximate(SignedNat value) {
    return (value.is_negative ? -1 : 1) * nat_approximate(value.magnitude);
}

/* Keys may collide, so every pair is compared in full. */
bool pairing_fits(const Pairing *pairing, const CashEntry *row, const CashEntry *movement) {
    if (row->token != movement->token ||
        cash_differences(row, movement) & ~(pairing->ignored | TERM_DATE))
        return false;
    double actual = approximate(movement->net);
    return !pairing->closeness ||
           fabs(approximate(row->net) - actual) * (double)pairing->closeness <= fabs(actual);
}

void cash_pair(CashEntry *row, CashEntry *movement, ItemKind kind) {
    row->partner = movement;
    movement->partner = row;
    row->kind = movement->kind = kind;
}

static uint64_t tick_of(const CashEntry *entry, bool by_minute) {
    return by_minute ? entry->time.value / MINUTES : entry->day;
}

static size_t pair_within(const Shelf *shelf, const Pairing *pairing, bool by_minute,
                          uint64_t reach) {
    CashEntry **next = shelf->movements.items;
    size_t pairs = 0;
    if (!shelf->movements.count)
        return 0;
    CashEntry **end = next + shelf->movements.count;
    FOR_EACH (link, shelf->rows) {
        CashEntry *row = *link;
        if (row->partner)
            continue;
        uint64_t tick = tick_of(row, by_minute);
        uint64_t first = row->terms & TERM_DATE ? time_minus(tick, reach) : 0;
        uint64_t last = row->terms & TERM_DATE ? tick + reach : UINT64_MAX;
        while (next < end && ((*next)->partner || tick_of(*next, by_minute) < first))
            next++;
        for (CashEntry **at = next;
             at < end && at - next < LIMIT_NEAR_MISSES && tick_of(*at, by_minute) <= last; at++) {
            if (!(*at)->partner && pairing_fits(pairing, row, *at)) {
                cash_pair(row, *at, pairing->kind);
                pairs++;
                break;
            }
        }
    }
    return pairs;
}

size_t shelf_pair_in_order(const Shelf *shelf, const Pairing *pairing) {
    return pair_within(shelf, pairing, false, pairing->reach);
}

/* Beyond the tolerance the reach doubles, so that a year takes a dozen passes. */
size_t shelf_pair_nearest(const Shelf *shelf, const Pairing *pairing) {
    size_t most = min_size(shelf->rows.count, shelf->movements.count);
    size_t pairs = pair_within(shelf, pairing, true, 0);
    for (uint64_t reach = 0; pairs < most && reach < pairing->reach;
         reach = reach < DATE_TOLERANCE_DAYS ? reach + 1 : 2 * reach)
        pairs += pair_within(shelf, pairing, false, reach);
    return pairs < most ? pairs + shelf_pair_in_order(shelf, pairing) : pairs;
}
