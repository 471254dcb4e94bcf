/* One mistake is one item, though it may leave several entries over: both sides of a transfer
 * within the company, or a payment and the row of its fee. */
#include "audit/cashbook/steps.h"

/* One way in which a mistake shows. */
typedef struct {
    CashItem item;
    size_t leader; /* its own index, or that of one which shows the same mistake */
} Trace;

typedef LIST(Trace) Traces;

typedef enum {
    TIE_BLOCK,
    TIE_ROW,
    TIE_RECEIPT, /* of an amount, on a day */
    TIE_PAYMENT, /* from an account, on a day */
} TieKind;

typedef struct {
    const CashToken *token;
    uint64_t kind;
    uint64_t number;
    uint64_t detail;
} TieKey;

typedef struct {
    TieKey key;
    size_t trace; /* from 1 */
} Tie;

static SignedNat effect_in_period(const CashEntry *entry) {
    return entry && entry->side == IN_PERIOD ? entry->net : (SignedNat){0};
}

static Traces traces_of(const Sides *sides) {
    Traces traces = {0};
    FOR_EACH (link, sides->free_rows) {
        const CashEntry *row = *link;
        if (!row->kind || (row->side != IN_PERIOD && !row->partner))
            continue;
        CashItem item = {
            row->kind,
            signed_difference(effect_in_period(row->partner), effect_in_period(row), lasting()),
            row, .movement = row->partner ? row->partner : cash_repeated_movement(row)};
        if (row->partner && item.kind != ITEM_AMOUNT_DIFFERS && item.kind != ITEM_CUT_OFF)
            item.misposted = row->partner->net.magnitude;
        LIST_PUSH(traces, (Trace){item, traces.count});
    }
    FOR_EACH (link, sides->free_movements)
        if (!(*link)->partner && (*link)->side == IN_PERIOD)
            LIST_PUSH(traces,
                      (Trace){{ITEM_NOT_BOOKED, (*link)->net, .movement = *link}, traces.count});
    return traces;
}

static const CashEntry *entry_of(const CashItem *item) {
    return item->row ? item->row : item->movement;
}

static size_t leader_of(const Traces *traces, size_t index) {
    Trace *all = traces->items;
    while (all[index].leader != index)
        index = all[index].leader = all[all[index].leader].leader;
    return index;
}

static bool is_of_a_party(const CashItem *item) {
    return item->kind == ITEM_ACCOUNT_DIFFERS || item->kind == ITEM_COUNTERPARTY_DIFFERS;
}

/* A payment leads its fee and its receipt, unless their kind says more. Within the company, one
 * side's account is the other's counterparty. */
static bool leads(const CashItem *a, const CashItem *b) {
    if (a->kind != b->kind && !(is_of_a_party(a) && is_of_a_party(b)))
        return a->kind < b->kind;
    const CashEntry *first = entry_of(a);
    const CashEntry *second = entry_of(b);
    if (first->net.is_negative != second->net.is_negative)
        return first->net.is_negative;
    return nat_compare(first->net.magnitude, second->net.magnitude) >= 0;
}

static void join(const Traces *traces, size_t first, size_t second) {
    Trace *a = &traces->items[leader_of(traces, first)];
    Trace *b = &traces->items[leader_of(traces, second)];
    if (leads(&a->item, &b->item))
        b->leader = a->leader;
    else
        a->leader = b->leader;
}

/* Two traces of one movement are two mistakes, as when a row is there three times. */
static void tie(RowSet *ties, const Traces *traces, size_t index, TieKey key) {
    Tie *earlier = row_set_obtain(ties, &key);
    const CashEntry *movement = traces->items[index].item.movement;
    if (earlier->trace &&
        (!movement || movement != traces->items[earlier->trace - 1].item.movement))
        join(traces, earlier->trace - 1, index);
    else
        earlier->trace = index + 1;
}

static TieKey receipt_key(const CashEntry *row, Nat amount) {
    return (TieKey){row->token, TIE_RECEIPT, row->day, nat_hash(amount)};
}

static TieKey payment_key(const CashEntry *row) {
    return (TieKey){row->token, TIE_PAYMENT, row->day, cash_party_key(&row->account)};
}

/* An account is not taken to pay itself unless the row says so. */
static bool may_deal_with(const CashEntry *first, const CashEntry *second) {
    uint64_t other = cash_party_key(&second->account);
    if (!(second->terms & TERM_ACCOUNT))
        return true;
    if (first->terms & TERM_COUNTERPARTY)
        return cash_party_key(&first->counterparty) == other;
    return first->account.address == NULL || cash_party_key(&first->account) != other;
}

/* Joins the row with the one that waits under that key, if any does. */
static bool claim(const RowSet *ties, const Traces *traces, size_t index, TieKey key) {
    Tie *waiting = row_set_find(ties, &key);
    if (!waiting || !waiting->trace)
        return false;
    const CashEntry *row = traces->items[index].item.row;
    const CashEntry *other = traces->items[waiting->trace - 1].item.row;
    if (key.kind == TIE_RECEIPT && !(may_deal_with(row, other) && may_deal_with(other, row)))
        return false;
    /* A fee's row always looks like a repeat of some other, so it gives no kind. */
    if (key.kind == TIE_PAYMENT)
        traces->items[index].item.kind = traces->items[waiting->trace - 1].item.kind;
    join(traces, waiting->trace - 1, index);
    waiting->trace = 0;
    return true;
}

/* Rows with no movement have no block to tie them, only their day and their figures. */
static void tie_lone_rows(RowSet *ties, const Traces *traces) {
    for (int is_claiming = 0; is_claiming < 2; is_claiming++) {
        for (size_t i = 0; i < traces->count; i++) {
            const CashEntry *row = traces->items[i].item.row;
            if (!row || row->partner)
                continue;
            Nat amount = (row->terms & TERM_AMOUNT ? row->amount : row->net).magnitude;
            if (!is_claiming && !cash_is_a_fee(row)) {
                TieKey key = row->net.is_negative ? payment_key(row) : receipt_key(row, amount);
                ((Tie *)row_set_obtain(ties, &key))->trace = i + 1;
            } else if (is_claiming && cash_is_a_fee(row)) {
                claim(ties, traces, i, payment_key(row));
            } else if (is_claiming && row->net.is_negative &&
                       !claim(ties, traces, i, receipt_key(row, amount)) &&
                       !(row->terms & TERM_AMOUNT)) {
                claim(ties, traces, i,
                      receipt_key(row, nat_distance(amount, row->token->usual_fee, lasting())));
            }
        }
    }
}

typedef struct {
    const CashEntry *row;
    size_t trace;
} Blurred;

static int compare_blurred(const void *left, const void *right) {
    const CashEntry *a = ((const Blurred *)left)->row;
    const CashEntry *b = ((const Blurred *)right)->row;
    int order = compare_u64((uintptr_t)a->token, (uintptr_t)b->token);
    order = order ? order : compare_u64(a->day, b->day);
    order = order ? order : nat_compare(a->net.magnitude, b->net.magnitude);
    return order ? order : compare_u64(a->place, b->place);
}

/* With or without the fee of the one that pays. */
static bool nearly_cancel(const CashEntry *a, const CashEntry *b) {
    const CashToken *token = a->token;
    SignedNat sum = signed_sum(a->net, b->net, lasting());
    SignedNat fee = signed_negated((SignedNat){.magnitude = token->usual_fee});
    return token == b->token && a->day == b->day && a->net.is_negative != b->net.is_negative &&
           (rounding_hides(&token->precision, sum, (SignedNat){0}, a->blur + b->blur) ||
            rounding_hides(&token->precision, sum, fee, a->blur + b->blur));
}

/* What is left of rounded sums has no exact figure to be tied by, so neighbours in size are. */
static void tie_blurred_rows(const Traces *traces) {
    LIST(Blurred) rows = {0};
    FOR_EACH (trace, *traces) {
        const CashEntry *row = trace->item.row;
        if (row && !row->partner && row->blur && row->token->precision.dropped)
            LIST_PUSH(rows, (Blurred){row, (size_t)(trace - traces->items)});
    }
    LIST_SORT(rows, compare_blurred);
    for (size_t i = 1; i < rows.count; i++) {
        if (!nearly_cancel(rows.items[i - 1].row, rows.items[i].row))
            continue;
        join(traces, rows.items[i - 1].trace, rows.items[i].trace);
        i++;
    }
    release(rows.items);
}

/* What the two sides of a transfer within the company cancel stands in the wrong account. */
static void absorb(CashItem *leader, const CashItem *other) {
    Nat cancelled = nat_compare(leader->amount.magnitude, other->amount.magnitude) < 0
                        ? leader->amount.magnitude
                        : other->amount.magnitude;
    if (leader->amount.is_negative != other->amount.is_negative)
        leader->misposted = nat_add(leader->misposted, cancelled, lasting());
    if (nat_compare(other->misposted, leader->misposted) > 0)
        leader->misposted = other->misposted;
    leader->amount = signed_sum(leader->amount, other->amount, lasting());
}

static int compare_items(const void *left, const void *right) {
    const CashEntry *a = entry_of(left);
    const CashEntry *b = entry_of(right);
    int order = compare_u64(a->time.value, b->time.value);
    order = order ? order : compare_u64(a->place, b->place);
    return order ? order : compare_u64(a->block, b->block);
}

void cash_list_items(CashBook *book, const Sides *sides) {
    RowSet ties = {.key_size = sizeof(TieKey), .row_size = sizeof(Tie)};
    Traces traces = traces_of(sides);
    for (size_t i = 0; i < traces.count; i++) {
        const CashItem *item = &traces.items[i].item;
        const CashToken *token = entry_of(item)->token;
        bool repeats_a_fee = item->kind == ITEM_BOOKED_TWICE && cash_is_a_fee(item->row);
        if (item->movement && item->movement->source && !repeats_a_fee)
            tie(&ties, &traces, i,
                (TieKey){token, TIE_BLOCK, .number = item->movement->source->block});
        if (item->row)
            tie(&ties, &traces, i, (TieKey){token, TIE_ROW, .number = item->row->place});
    }
    tie_lone_rows(&ties, &traces);
    tie_blurred_rows(&traces);
    for (size_t i = 0; i < traces.count; i++) {
        CashItem *leader = &traces.items[leader_of(&traces, i)].item;
        if (leader != &traces.items[i].item)
            absorb(leader, &traces.items[i].item);
    }
    for (size_t i = 0; i < traces.count; i++)
        if (traces.items[i].leader == i)
            LIST_PUSH(entry_of(&traces.items[i].item)->token->items, traces.items[i].item);
    FOR_EACH (token, book->tokens)
        LIST_SORT(token->items, compare_items);
    row_set_clear(&ties);
    release(traces.items);
}
