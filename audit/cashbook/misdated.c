#include "audit/cashbook/misdated.h"

/* A book is mostly in order if this many steps go one way for each that goes the other. */
enum {
    STEPS_PER_EXCEPTION = 4
};

/* Of the rows inside the period. */
typedef struct {
    const DatedRow *first;
    const DatedRow *last;
    int direction;  /* 1 if the oldest come first, -1 if the newest, 0 if they show no order */
    bool is_strict; /* no step goes the other way */
} Order;

static Order order_of(const DatedRows *rows) {
    Order order = {0};
    size_t later = 0;
    size_t earlier = 0;
    FOR_EACH (row, *rows) {
        if (row->side != IN_PERIOD)
            continue;
        later += order.last && row->day > order.last->day;
        earlier += order.last && row->day < order.last->day;
        order.first = order.first ? order.first : row;
        order.last = row;
    }
    order.is_strict = !later || !earlier;
    if (later && later >= STEPS_PER_EXCEPTION * earlier)
        order.direction = 1;
    else if (earlier && earlier >= STEPS_PER_EXCEPTION * later)
        order.direction = -1;
    return order;
}

/* For each row, the nearest one of its series, above it or below, that is inside the period. */
static const DatedRow **neighbours_of(const DatedRows *rows, bool is_above) {
    typedef struct {
        uint64_t series;
        const DatedRow *row;
    } Seen;
    RowSet seen = {.key_size = sizeof(uint64_t), .row_size = sizeof(Seen)};
    const DatedRow **neighbours =
        (const DatedRow **)allocate(rows->count, sizeof(const DatedRow *));
    for (size_t step = 0; step < rows->count; step++) {
        size_t i = is_above ? step : rows->count - 1 - step;
        Seen *last = row_set_obtain(&seen, &rows->items[i].series);
        neighbours[i] = last->row;
        if (rows->items[i].side == IN_PERIOD)
            last->row = &rows->items[i];
    }
    row_set_clear(&seen);
    return neighbours;
}

static bool is_out_of_place(const DatedRow *row, Order order, const DatedRow *above,
                            const DatedRow *below) {
    if (order.is_strict && row > order.first && row < order.last)
        return true;
    if (!order.direction)
        return false;
    if (order.is_strict) /* it is at the wrong end */
        return (row->side == AFTER_PERIOD) == (order.direction > 0) ? below : above;
    return above && below &&
           (order.direction > 0 ? above->day <= below->day : above->day >= below->day);
}

size_t skip_misdated(const DatedRows *rows, Skipped *skipped) {
    Order order = order_of(rows);
    size_t count = 0;
    if (!order.first)
        return 0;
    const DatedRow **above = neighbours_of(rows, true);
    const DatedRow **below = neighbours_of(rows, false);
    for (size_t i = 0; i < rows->count; i++) {
        const DatedRow *row = &rows->items[i];
        if (row->side == IN_PERIOD || row->has_movement ||
            !is_out_of_place(row, order, above[i], below[i]))
            continue;
        count++;
        skip_row(skipped, row->line,
                 row->side == BEFORE_PERIOD
                     ? "it is dated before the period, which breaks the book's order; correct its "
                       "date, or move it"
                     : "it is dated after the period, which breaks the book's order; correct its "
                       "date, or move it");
    }
    release((void *)above);
    release((void *)below);
    return count;
}
