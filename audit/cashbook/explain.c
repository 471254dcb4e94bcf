/* What kind of mistake each entry is that the matching left over. */
#include "audit/cashbook/shelves.h"
#include "audit/cashbook/steps.h"

/* More days than a time can hold. */
#define ANY_DISTANCE (UINT64_MAX / DAY)

/* Fees are all alike, so those of payments that were just paired go before any other. */
static bool takes_part(const CashEntry *entry, Round round) {
    if (entry->place)
        return round == ROUND_THE_REST || (round == ROUND_THEIR_FEES) == cash_is_a_fee(entry);
    if (entry->payment) /* it shares the fate of that */
        return round != ROUND_PAYMENTS && entry->payment->partner;
    return round != ROUND_THEIR_FEES;
}

static CashLinks still_free(const CashLinks *entries, Round round, bool is_inside,
                            unsigned needed) {
    CashLinks links = {0};
    FOR_EACH (link, *entries) {
        const CashEntry *entry = *link;
        if (!entry->partner && entry->kind != ITEM_BOOKED_TWICE && takes_part(entry, round) &&
            (entry->side == IN_PERIOD) == is_inside && (!needed || entry->terms & needed))
            LIST_PUSH(links, *link);
    }
    return links;
}

/* What is left of rounded sums has no exact figure to be filed under. */
static unsigned blurred_terms(const CashLinks *rows) {
    FOR_EACH (row, *rows)
        if ((*row)->blur && (*row)->token->precision.dropped)
            return TERMS_FIGURES;
    return 0;
}

/* Only rows that give a `needed` term take part. */
static void pair_up(const Sides *sides, Pairing pairing, unsigned needed, bool are_rows_inside,
                    bool are_movements_inside) {
    for (Round round = 0; round < ROUND_COUNT; round++) {
        CashLinks rows = still_free(&sides->free_rows, round, are_rows_inside, needed);
        CashLinks movements = still_free(&sides->free_movements, round, are_movements_inside, 0);
        if (rows.count && movements.count) {
            Shelves all = shelves_make(&rows, &movements, pairing.ignored | blurred_terms(&rows));
            FOR_EACH (shelf, all.shelves)
                shelf_pair_nearest(shelf, &pairing);
            shelves_free(&all);
        }
        release((void *)rows.items);
        release((void *)movements.items);
    }
}

static void pair_differing(const Sides *sides, Pairing pairing) {
    pair_up(sides, pairing, pairing.ignored, true, true);
}

static void pair_across_ends(const Sides *sides, uint64_t reach, unsigned needed) {
    pair_up(sides, (Pairing){ITEM_CUT_OFF, .reach = reach}, needed, true, false);
    pair_up(sides, (Pairing){ITEM_CUT_OFF, .reach = reach}, needed, false, true);
}

typedef struct {
    uint64_t key;
    CashEntry *row; /* the first with a movement, or else the first */
} Original;

/* A block is booked once, whatever date is put to it. */
static uint64_t twin_key(const CashEntry *row) {
    bool names_block = row->terms & (TERM_BLOCK | TERM_TX_HASH);
    return quick_mix(cash_row_key(row, row->terms), names_block ? 0 : row->day);
}

static void find_twins(const Sides *sides) {
    RowSet originals = {.key_size = sizeof(uint64_t), .row_size = sizeof(Original)};
    FOR_EACH (row, sides->free_rows)
        if (!(*row)->partner)
            row_set_obtain(&originals, &(uint64_t){twin_key(*row)});
    FOR_EACH (row, sides->rows) {
        Original *original = originals.count && row->side == IN_PERIOD
                                 ? row_set_find(&originals, &(uint64_t){twin_key(row)})
                                 : NULL;
        if (original && (!original->row || row->partner))
            original->row = row;
    }
    FOR_EACH (link, sides->free_rows) {
        CashEntry *row = *link;
        if (row->partner || row->side != IN_PERIOD)
            continue;
        Original *original = row_set_find(&originals, &(uint64_t){twin_key(row)});
        CashEntry *twin = original->row;
        if (twin == row)
            continue;
        /* Of equal rows, the earlier ones have the movements. */
        if (twin->place > row->place && cash_is_matched(twin) && twin->day == row->day) {
            cash_pair(row, twin->partner, ITEM_NONE);
            twin->partner = NULL;
            *link = twin;
            twin = original->row = row;
        }
        (*link)->twin = twin;
        (*link)->kind = ITEM_BOOKED_TWICE;
    }
    row_set_clear(&originals);
}

/* The nearer amounts first, in case one day has several mistakes. */
static void pair_amounts(const Sides *sides) {
    static const uint64_t closeness[] = {1000, 8, 0};
    for (size_t i = 0; i < COUNT_OF(closeness); i++)
        pair_differing(sides, (Pairing){ITEM_AMOUNT_DIFFERS, TERMS_FIGURES, DATE_TOLERANCE_DAYS,
                                        closeness[i]});
    /* A figure with more decimals than --round says is filed as exact, and may still be near. */
    FOR_EACH (row, sides->free_rows)
        if ((*row)->kind == ITEM_AMOUNT_DIFFERS && !cash_differences(*row, (*row)->partner))
            cash_pair(*row, (*row)->partner, ITEM_NONE);
}

/* Equal amounts are the best sign that a row and a movement are one, so those pairs come first. */
void cash_explain(Sides *sides, bool is_batched) {
    uint64_t reach = is_batched ? 0 : DATE_TOLERANCE_DAYS;
    pair_differing(sides, (Pairing){ITEM_COUNTERPARTY_DIFFERS, TERM_COUNTERPARTY, .reach = reach});
    pair_differing(sides, (Pairing){ITEM_ACCOUNT_DIFFERS, TERM_ACCOUNT, .reach = reach});
    pair_differing(sides, (Pairing){ITEM_DATE_DIFFERS, TERM_DATE, .reach = ANY_DISTANCE});
    pair_across_ends(sides, 2 * FRINGE_TIME / DAY, TERM_DATE);
    if (!is_batched)
        find_twins(sides);
    FOR_EACH (row, sides->free_rows) /* a day's sums know their repeats already */
        if (!(*row)->partner && (*row)->twin)
            (*row)->kind = ITEM_BOOKED_TWICE;
    pair_across_ends(sides, ANY_DISTANCE, 0);
    if (!is_batched)
        pair_amounts(sides);
    FOR_EACH (row, sides->free_rows)
        if (!(*row)->partner && !(*row)->kind)
            (*row)->kind = ITEM_NOT_ON_LEDGER;
    FOR_EACH (movement, sides->free_movements)
        if (!(*movement)->partner)
            (*movement)->kind = ITEM_NOT_BOOKED;
}
