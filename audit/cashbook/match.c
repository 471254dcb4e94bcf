/* Rows that give more are matched first, then the nearest in date. Where that leaves a row over
 * although all could have had a movement, others make room for it. */
#include "audit/cashbook/shelves.h"
#include "audit/cashbook/steps.h"

static const Pairing agreement = {ITEM_NONE, .reach = DATE_TOLERANCE_DAYS};

static Round round_of(const CashEntry *movement) {
    if (movement->is_optional || (movement->payment && !movement->payment->partner))
        return ROUND_THE_REST;
    return movement->payment ? ROUND_THEIR_FEES : ROUND_PAYMENTS;
}

static void unpair(const Shelf *shelf) {
    FOR_EACH (row, shelf->rows) {
        if ((*row)->partner)
            (*row)->partner->partner = NULL;
        (*row)->partner = NULL;
    }
}

/* A book that is always two days late with equal payments leaves many rows over, and each would
 * shift all the others. Taking them in order does that once. */
static void match_shelf(const Shelf *shelf) {
    enum {
        FEW = 16
    };
    size_t most = 0;
    if (min_size(shelf->rows.count, shelf->movements.count) > FEW) {
        most = shelf_pair_in_order(shelf, &agreement);
        unpair(shelf);
    }
    if (shelf_pair_nearest(shelf, &agreement) + FEW >= most)
        return;
    unpair(shelf);
    shelf_pair_in_order(shelf, &agreement);
}

static void match_round(const Shelves *all, Round round) {
    Shelf part = {0};
    FOR_EACH (shelf, all->shelves) {
        part.rows.count = part.movements.count = 0;
        FOR_EACH (row, shelf->rows)
            if (!(*row)->partner)
                LIST_PUSH(part.rows, *row);
        FOR_EACH (movement, shelf->movements)
            if (!(*movement)->partner && round_of(*movement) <= round)
                LIST_PUSH(part.movements, *movement);
        match_shelf(&part);
    }
    release((void *)part.rows.items);
    release((void *)part.movements.items);
}

/* A breadth-first search for an augmenting path (Berge): a chain of rows, each of which can take
 * the next one's movement, and the last a free one. */
typedef struct {
    const Sides *sides;
    const Shelves *all;
    const Shelf **shelf_of; /* each row */
    CashEntry **wanted_by;  /* for each row in the queue, the row that would take its movement */
    size_t *row_visit;      /* the number of the search that last came to it */
    size_t *day_visit;      /* the same, at the first movement of each day on each shelf */
    LIST(bool) has_failed;  /* for each search. No later one can succeed where that went. */
    CashLinks queue;
    uint64_t steps_left;
} Search;

static size_t index_of(const Search *search, const CashEntry *row) {
    return (size_t)(row - search->sides->rows.items);
}

/* False if it was visited already. */
static bool visit(const Search *search, size_t *mark) {
    size_t current = search->has_failed.count - 1;
    if (*mark == current || search->has_failed.items[*mark])
        return false;
    *mark = current;
    return true;
}

static CashEntry **first_from(const CashLinks *movements, uint64_t day) {
    size_t low = 0;
    for (size_t high = movements->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (movements->items[middle]->day < day)
            low = middle + 1;
        else
            high = middle;
    }
    return movements->items + low;
}

/* Returns a free movement that the row can take, or else queues the rows that hold such. */
static CashEntry *look_around(Search *search, CashEntry *row) {
    const CashLinks *movements = &search->shelf_of[index_of(search, row)]->movements;
    bool is_dated = row->terms & TERM_DATE;
    CashEntry **at = first_from(movements, is_dated ? time_minus(row->day, agreement.reach) : 0);
    CashEntry **end = first_from(movements, is_dated ? row->day + agreement.reach + 1 : UINT64_MAX);
    while (at < end) {
        CashEntry **day_end = is_dated ? first_from(movements, (*at)->day + 1) : end;
        bool is_new = visit(search, &search->day_visit[at - search->all->movements]);
        for (; is_new && at < day_end; at++) {
            CashEntry *holder = (*at)->partner;
            search->steps_left -= search->steps_left > 0;
            if (!pairing_fits(&agreement, row, *at))
                continue;
            if (!holder)
                return *at;
            if (visit(search, &search->row_visit[index_of(search, holder)])) {
                search->wanted_by[index_of(search, holder)] = row;
                LIST_PUSH(search->queue, holder);
            }
        }
        at = day_end > at ? day_end : at + !is_new;
    }
    return NULL;
}

static void make_room(Search *search, CashEntry *homeless) {
    LIST_PUSH(search->has_failed, false);
    search->queue.count = 0;
    LIST_PUSH(search->queue, homeless);
    for (size_t i = 0; i < search->queue.count; i++) {
        CashEntry *row = search->queue.items[i];
        CashEntry *movement = look_around(search, row);
        if (!movement)
            continue;
        for (; movement; row = search->wanted_by[index_of(search, row)]) {
            CashEntry *given_up = row->partner;
            cash_pair(row, movement, ITEM_NONE);
            movement = given_up;
        }
        return;
    }
    search->has_failed.items[search->has_failed.count - 1] = true;
}

static uint64_t day_key(const CashEntry *row) {
    return quick_mix(cash_row_key(row, row->terms & TERM_ACCOUNT), row->day);
}

/* The fee of a payment that is left over stays with it. Fees are all alike, so a chain of them
 * could lead it to any other mistake. */
static void make_room_in_turn(Search *search) {
    RowSet lone_payments = {.key_size = sizeof(uint64_t), .row_size = sizeof(uint64_t)};
    for (int of_fees = 0; of_fees < 2; of_fees++) {
        FOR_EACH (shelf, search->all->shelves) {
            FOR_EACH (link, shelf->rows) {
                CashEntry *row = *link;
                if (row->partner || cash_is_a_fee(row) != of_fees)
                    continue;
                uint64_t key = day_key(row);
                if (search->steps_left && !(of_fees && row_set_find(&lone_payments, &key)))
                    make_room(search, row);
                if (!of_fees && !row->partner && row->net.is_negative)
                    row_set_obtain(&lone_payments, &key);
            }
        }
    }
    row_set_clear(&lone_payments);
}

static void make_room_for_all(const Sides *sides, const Shelves *all) {
    size_t count = sides->rows.count + 1;
    Search search = {sides,
                     all,
                     (const Shelf **)allocate(count, sizeof(Shelf *)),
                     (CashEntry **)allocate(count, sizeof(CashEntry *)),
                     allocate(count, sizeof(size_t)),
                     allocate(all->movement_count + 1, sizeof(size_t)),
                     .steps_left =
                         LIMIT_REMATCH_STEPS + (uint64_t)LIMIT_REMATCH_STEPS_PER_ROW * count};
    LIST_PUSH(search.has_failed, false); /* no search has the number 0 */
    FOR_EACH (shelf, all->shelves)
        FOR_EACH (row, shelf->rows)
            search.shelf_of[index_of(&search, *row)] = shelf;
    make_room_in_turn(&search);
    release((void *)search.shelf_of);
    release((void *)search.wanted_by);
    release(search.row_visit);
    release(search.day_visit);
    release(search.has_failed.items);
    release((void *)search.queue.items);
}

static CashLinks on_side(const CashEntries *entries, PeriodSide side) {
    CashLinks links = {0};
    FOR_EACH (entry, *entries)
        if (entry->side == side)
            LIST_PUSH(links, entry);
    return links;
}

/* No tolerance reaches across an end of the period. */
void cash_match(Sides *sides) {
    for (PeriodSide side = BEFORE_PERIOD; side <= AFTER_PERIOD; side++) {
        CashLinks rows = on_side(&sides->rows, side);
        CashLinks movements = on_side(&sides->movements, side);
        Shelves all = shelves_make(&rows, &movements, 0);
        for (Round round = 0; round < ROUND_COUNT; round++)
            match_round(&all, round);
        make_room_for_all(sides, &all);
        shelves_free(&all);
        release((void *)rows.items);
        release((void *)movements.items);
    }
    FOR_EACH (row, sides->rows)
        if (!row->partner)
            LIST_PUSH(sides->free_rows, row);
    FOR_EACH (movement, sides->movements)
        if (!movement->partner && !movement->is_optional)
            LIST_PUSH(sides->free_movements, movement);
}
