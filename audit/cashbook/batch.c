/* --batch day: the rows of one account and day against the sum of its movements. A day that
 * differs leaves over one entry, which stands for the difference. */
#include "audit/cashbook/steps.h"

enum {
    SUM_IN,
    SUM_OUT,
    SUM_FEE,
    SUM_NET,
    SUM_COUNT
};

/* The ledger's less the book's. */
typedef struct {
    SignedNat of[SUM_COUNT];
} DaySums;

typedef struct {
    const CashToken *token;
    uint64_t day;
    int64_t side;
    const AccountName *name;
    uint8_t address[(ACCOUNT_KEY_BYTES + 7) / 8 * 8];
} BatchKey;

typedef struct {
    BatchKey key;
    CashLinks rows;
    CashLinks movements;
    unsigned terms; /* that all its rows give */
    bool is_gross;  /* as all its rows are */
    DaySums gap;
    uint64_t figures[SUM_COUNT]; /* of the ledger's, in each sum */
} Batch;

static BatchKey key_of(const CashEntry *entry, CashParty party) {
    BatchKey key = {entry->token, entry->day, entry->side,
                    .name = party.address ? NULL : party.name};
    if (party.address)
        memcpy(key.address, party.address, ACCOUNT_KEY_BYTES);
    return key;
}

static void add_to(DaySums *sums, const CashEntry *entry, bool is_negated) {
    DaySums own = {.of = {[SUM_FEE] = {.magnitude = entry->fee}, [SUM_NET] = entry->net}};
    own.of[entry->amount.is_negative ? SUM_OUT : SUM_IN] = entry->amount;
    for (size_t i = 0; i < SUM_COUNT; i++)
        sums->of[i] =
            signed_sum(sums->of[i], is_negated ? signed_negated(own.of[i]) : own.of[i], lasting());
}

/* The narrowest batch that the book has, or else a new one for its own account. */
static Batch *batch_for(RowSet *batches, const CashEntry *movement, bool has_accounts) {
    const CashParty *own = &movement->account;
    const CashParty ways[] = {*own, {.name = own->name}, {.name = own->owner_name}, {0}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        bool is_empty = !ways[i].address && !ways[i].name && i + 1 < COUNT_OF(ways);
        Batch *batch = row_set_find(batches, (BatchKey[]){key_of(movement, ways[i])});
        if (batch && !is_empty)
            return batch;
    }
    return row_set_obtain(batches,
                          (BatchKey[]){key_of(movement, has_accounts ? *own : (CashParty){0})});
}

static void add_movement(Batch *batch, CashEntry *movement) {
    LIST_PUSH(batch->movements, movement);
    add_to(&batch->gap, movement, false);
    batch->figures[movement->amount.is_negative ? SUM_OUT : SUM_IN] +=
        !signed_is_zero(movement->amount);
    batch->figures[SUM_FEE] += !nat_equal(movement->fee, nat_of(0));
    batch->figures[SUM_NET] += !signed_is_zero(movement->net);
}

/* However the fees were booked, a receipt and a payment must not cancel. */
static bool is_closed(const Batch *batch, const DaySums *gap) {
    static const unsigned terms[] = {TERM_AMOUNT, TERM_AMOUNT, TERM_FEE, TERM_NET};
    unsigned compared = batch->terms & (TERM_AMOUNT | TERM_NET) ? batch->terms : TERM_NET;
    for (size_t i = 0; i < SUM_COUNT; i++)
        if ((compared & terms[i] || (i == SUM_IN && batch->is_gross)) &&
            !rounding_hides(&batch->key.token->precision, gap->of[i], (SignedNat){0},
                            batch->figures[i]))
            return false;
    return true;
}

/* The last of them that would close the gap, if it were added to it or taken off. */
static CashEntry *explaining(const Batch *batch, const CashLinks *entries, bool is_negated) {
    for (size_t i = entries->count; i--;) {
        DaySums gap = batch->gap;
        add_to(&gap, entries->items[i], is_negated);
        if (is_closed(batch, &gap))
            return entries->items[i];
    }
    return NULL;
}

/* Whether the day would agree without its last row, which may have had two sides. */
static bool last_row_explains(const Batch *batch, SignedNat *net) {
    DaySums gap = batch->gap;
    size_t place = batch->rows.items[batch->rows.count - 1]->place;
    FOR_EACH (row, batch->rows)
        if ((*row)->place == place)
            add_to(&gap, *row, false);
    *net = signed_difference(gap.of[SUM_NET], batch->gap.of[SUM_NET], lasting());
    return is_closed(batch, &gap);
}

static CashEntry *leave_over(CashLinks *list, const CashEntry *model, SignedNat net) {
    CashEntry entry = *model;
    entry.terms = (entry.terms & ~(unsigned)TERMS_FIGURES) | TERM_NET;
    entry.loose &= TERM_ACCOUNT;
    entry.net = net;
    entry.partner = NULL;
    entry.payment = NULL;
    LIST_PUSH(*list, LASTING_COPY(entry));
    return list->items[list->count - 1];
}

static CashEntry *leave_excess(Sides *sides, const Batch *batch, SignedNat net) {
    CashEntry *row = leave_over(&sides->free_rows, batch->rows.items[batch->rows.count - 1], net);
    row->blur = 1 + batch->figures[SUM_NET] + batch->figures[SUM_FEE];
    return row;
}

static void leave_unbooked_day(Sides *sides, const Batch *batch) {
    CashEntry *only = NULL;
    size_t count = 0;
    FOR_EACH (movement, batch->movements) {
        if ((*movement)->is_optional)
            continue;
        count += !only || only->source != (*movement)->source;
        only = only ? only : *movement;
        /* Any one of them may have been booked in the period. */
        if (batch->key.side != IN_PERIOD)
            LIST_PUSH(sides->free_movements, *movement);
    }
    if (!only) {
        if (batch->key.side == IN_PERIOD)
            LIST_PUSH(sides->gaps,
                      (Gap){batch->movements.items[0], .amount = batch->gap.of[SUM_NET]});
        return;
    }
    CashEntry *sum = leave_over(&sides->free_movements, only, batch->gap.of[SUM_NET]);
    if (count > 1)
        *sum = (CashEntry){sum->token,        TERM_ACCOUNT | TERM_NET | TERM_DATE,
                           .side = sum->side, .time = sum->time,
                           .day = sum->day,   .account = sum->account,
                           .net = sum->net,   .block = NO_BLOCK};
}

/* Returns the part of the gap that the entry stands for. */
static SignedNat leave_difference(Sides *sides, const Batch *batch) {
    CashEntry *last = batch->rows.items[batch->rows.count - 1];
    CashEntry *movement = explaining(batch, &batch->movements, true);
    SignedNat net;
    if (movement) {
        leave_over(&sides->free_movements, movement, movement->net);
        return movement->net;
    }
    if (batch->rows.items[0]->place != last->place && last_row_explains(batch, &net)) {
        bool is_repeat = signed_equal(batch->gap.of[SUM_NET], signed_negated(net)) &&
                         batch->rows.count % 2 == 0 &&
                         signed_equal(batch->rows.items[batch->rows.count / 2 - 1]->net, last->net);
        leave_excess(sides, batch, net)->twin = is_repeat ? batch->rows.items[0] : NULL;
        return signed_negated(net);
    }
    movement = explaining(batch, &batch->movements, false);
    net = movement ? movement->net : signed_negated(batch->gap.of[SUM_NET]);
    if (!movement && batch->movements.count && !(batch->terms & (TERM_FEE | TERM_NET)))
        net = signed_difference(net, batch->gap.of[SUM_FEE], lasting());
    CashEntry *excess = leave_excess(sides, batch, net);
    excess->twin = movement;
    if (!movement && batch->movements.count)
        excess->kind = ITEM_AMOUNT_DIFFERS;
    return signed_negated(net);
}

static void compare(Sides *sides, const Batch *batch) {
    if (!batch->rows.count) {
        leave_unbooked_day(sides, batch);
        return;
    }
    CashEntry *first = batch->rows.items[0];
    SignedNat rest = batch->gap.of[SUM_NET];
    Nat fees = batch->gap.of[SUM_FEE].magnitude;
    if (is_closed(batch, &batch->gap)) {
        FOR_EACH (row, batch->rows)
            (*row)->partner = batch->movements.count ? batch->movements.items[0] : *row;
        FOR_EACH (movement, batch->movements)
            (*movement)->partner = first;
    } else {
        rest = signed_difference(rest, leave_difference(sides, batch), lasting());
        fees = rest.is_negative ? rest.magnitude : nat_of(0);
    }
    if (batch->key.side == IN_PERIOD)
        LIST_PUSH(sides->gaps, (Gap){first, rest, fees});
}

void cash_match_batches(Sides *sides) {
    RowSet batches = {.key_size = sizeof(BatchKey), .row_size = sizeof(Batch)};
    bool has_accounts = false;
    FOR_EACH (row, sides->rows) {
        Batch *batch = row_set_obtain(&batches, (BatchKey[]){key_of(row, row->account)});
        batch->terms = batch->rows.count ? batch->terms & row->terms : row->terms;
        batch->is_gross = row->is_gross && (batch->is_gross || !batch->rows.count);
        has_accounts |= row->terms & TERM_ACCOUNT;
        LIST_PUSH(batch->rows, row);
        add_to(&batch->gap, row, true);
    }
    FOR_EACH (movement, sides->movements)
        add_movement(batch_for(&batches, movement, has_accounts), movement);
    for (size_t i = 0; i < batches.count; i++) {
        Batch *batch = (Batch *)batches.rows + i;
        compare(sides, batch);
        release((void *)batch->rows.items);
        release((void *)batch->movements.items);
    }
    row_set_clear(&batches);
}
