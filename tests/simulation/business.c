#include "tests/simulation/business.h"

#include "tests/simulation/world.h"
#include "tests/support/random.h"

enum {
    FORTNIGHT = 14 * MODEL_DAY,
    AN_HOUR = 3600,
    LIFETIME = 600,
    THE_FEE = 10
};

static size_t draw(Business *business, size_t bound) {
    return random_below(&business->seed, bound);
}

static bool has_stamps(const Business *business) {
    return business->habit <= HABIT_SLIPS;
}

static size_t add_try(Business *business, size_t bill, Request request, size_t at) {
    request.stamp = has_stamps(business) ? at : 0;
    request.nanoseconds = 1000 + business->tries.count;
    LIST_PUSH(business->tries, (Try){bill, request, request, "", .is_journaled = true});
    return business->tries.count - 1;
}

/* Returns whether the sender hears that it paid. */
static bool send_try(Business *business, size_t try, size_t at, bool is_calm) {
    Transit transit = {try, at, at,
                       is_calm ? SEND_ANSWERED : (unsigned)draw(business, SEND_DROPPED + 1)};
    if (transit.fate == SEND_UNHEARD)
        transit.at +=
            draw(business, has_stamps(business) && !draw(business, 4) ? 20 * AN_HOUR : LIFETIME);
    business->tries.items[try].in_flight +=
        transit.fate == SEND_ANSWERED || transit.fate == SEND_UNHEARD;
    LIST_PUSH(business->transits, transit);
    business->now = max_u64(business->now, at);
    return transit.fate == SEND_ANSWERED;
}

static const char *memo_numbered(size_t number) {
    return TEXT("%08zx", number);
}

/* One in ten is a standing order or, within the minute, an equal payment. One in four is round. */
static Bill draw_bill(Business *business, size_t *at) {
    size_t number = business->bills.count;
    bool repeats = number && !draw(business, 10);
    Bill bill = {.request = {TRANSFER,
                             {'A', NO_SUBACCOUNT},
                             .payee = {'B' + (int)draw(business, 4), 1 + (int)draw(business, 9)}}};
    bill.request.amount =
        draw(business, 4) ? 1000 + draw(business, 10000000) : 1000 * (1 + draw(business, 50));
    bill.request = repeats ? business->bills.items[number - 1].request : bill.request;
    bill.request.memo =
        business->habit == HABIT_UNIQUE_MEMOS || draw(business, 2) ? memo_numbered(number) : NULL;
    bill.key = business->habit == HABIT_EXACT || draw(business, 2) ? TEXT("k%zu", number) : NULL;
    *at = !repeats ? AN_HOUR + draw(business, FORTNIGHT)
                   : *at + (draw(business, 2) ? MODEL_DAY : 1 + draw(business, 60));
    return bill;
}

static void bend(Business *business, Try *try) {
    size_t slip = draw(business, 12);
    try->journaled.nanoseconds = slip <= 1 ? 0 : try->request.nanoseconds;
    try->journaled.stamp += slip == 2 ? 2 + draw(business, 60) : 0; /* the time of its row */
    try->journaled.amount = slip == 1 ? try->request.amount / 100 * 100
                                      : try->request.amount + (slip == 3 ? THE_FEE : 0);
}

static void retry(Business *business, size_t first, size_t at) {
    size_t bill = business->tries.items[first].bill;
    Request request = business->bills.items[bill].request;
    size_t way = draw(business, business->habit == HABIT_SLIPS ? 6 : 3);
    if (way == 1)
        send_try(business, first, at, false);
    if (way <= 1)
        return;
    bool is_by_hand = way == 5;
    request.memo = way == 3 && request.memo          ? memo_numbered(1000000000 + bill)
                   : is_by_hand && draw(business, 2) ? NULL
                                                     : request.memo;
    size_t second = add_try(business, bill, request, at);
    Try *try = &business->tries.items[second];
    try->is_journaled = way <= 3;
    try->journaled.stamp = try->request.stamp = is_by_hand ? 0 : try->request.stamp;
    send_try(business, second, at, !try->is_journaled); /* nothing could see one still on its way */
}

static int compare_transits(const void *left, const void *right) {
    const Transit *a = left;
    const Transit *b = right;
    return a->at != b->at ? compare_u64(a->at, b->at) : compare_u64(a->try, b->try);
}

static void arrive(Business *business, Transit transit) {
    Try *try = &business->tries.items[transit.try];
    Reply reply = transit.fate == SEND_DROPPED
                      ? (Reply){0}
                      : model_call(&business->ledger, &try->request, transit.at,
                                   transit.fate != SEND_REFUSED);
    bool is_heard = transit.fate <= SEND_REFUSED;
    try->in_flight -= transit.fate == SEND_ANSWERED || transit.fate == SEND_UNHEARD;
    if (is_heard)
        try->sends =
            TEXT("%s,{'outcome':'%s'%s,'sent_at':$T+%zus,'answered_at':$T+%zus}", try->sends,
                 reply.outcome, reply.block ? TEXT(",'block':%zu", reply.block) : "", transit.at,
                 transit.at + 2);
    if (!reply.executed)
        return;
    LIST_PUSH(business->try_of_block, transit.try);
    try->block = try->executions++ ? try->block : reply.block;
    business->bills.items[try->bill].executions += !try->undoes;
}

void business_wait(Business *business, size_t seconds) {
    size_t kept = 0;
    business->now += seconds;
    LIST_SORT(business->transits, compare_transits);
    FOR_EACH (transit, business->transits) {
        Try *try = &business->tries.items[transit->try];
        if (transit->fate >= SEND_UNHEARD && transit->sent_at)
            try->sends =
                TEXT(",{'outcome':'timeout','sent_at':$T+%zus}%s", transit->sent_at, try->sends);
        transit->sent_at = 0;
        if (transit->at < business->now)
            arrive(business, *transit);
        else
            business->transits.items[kept++] = *transit;
    }
    business->transits.count = kept;
}

void business_live(Business *business, size_t bill_count) {
    Request opening = {TRANSFER,    {'C', NO_SUBACCOUNT}, .payee = {'A', NO_SUBACCOUNT},
                       .amount = 1, .stamp = 1,           .nanoseconds = 1};
    model_call(&business->ledger, &opening, 2, true);
    LIST_PUSH(business->try_of_block, SIZE_MAX);
    for (size_t at = 0; business->bills.count < bill_count;) {
        size_t number = business->bills.count;
        Bill bill = draw_bill(business, &at);
        const Bill *other = number ? &business->bills.items[number - 1] : NULL;
        bool has_slips = business->habit == HABIT_SLIPS;
        if (has_slips && other && other->request.payee.owner != bill.request.payee.owner &&
            !draw(business, 20))
            bill.key = other->key;
        LIST_PUSH(business->bills, bill);
        size_t first = add_try(business, number, bill.request, at);
        if (!send_try(business, first, at, draw(business, 3) == 0))
            retry(business, first,
                  at + 1 + draw(business, has_stamps(business) ? 10 * AN_HOUR : LIFETIME));
        if (has_slips && first == business->tries.count - 1)
            bend(business, &business->tries.items[first]);
    }
    business_wait(business, 1);
}

void business_pay_again(Business *business, size_t bill) {
    FOR_EACH (try, business->tries) /* whoever sends it anew sees what is really owed */
        try->journaled.amount = try->bill == bill ? try->request.amount : try->journaled.amount;
    send_try(business, add_try(business, bill, business->bills.items[bill].request, business->now),
             business->now, draw(business, 8));
}

void business_refund(Business *business, size_t try, size_t executions) {
    Try *paid = &business->tries.items[try];
    Request back = {TRANSFER, paid->request.payee, .payee = paid->request.caller,
                    .amount = paid->request.amount * executions};
    paid->is_refunded = true;
    business->bills.items[paid->bill].refunded += executions;
    size_t refund = add_try(business, paid->bill, back, business->now);
    business->tries.items[refund].undoes = try + 1;
    send_try(business, refund, business->now, true);
}

void business_correct(Business *business, size_t bill) {
    business->bills.items[bill].key = TEXT("own%zu", bill);
    FOR_EACH (try, business->tries) {
        try->journaled = try->bill == bill ? try->request : try->journaled;
        try->is_journaled |= try->bill == bill;
    }
}

void business_write_journal(const Business *business, const char *path) {
    Buffer journal = {0};
    FOR_EACH (try, business->tries) {
        const Request *call = &try->journaled;
        const char *key = business->bills.items[try->bill].key;
        if (!try->is_journaled)
            continue;
        buffer_printf(&journal,
                      "{'id':'%td','ledger':'$L','caller':'$%c','method':'icrc1_transfer',%s'sends'"
                      ":[%s],'arg':{%s}}\n",
                      try - business->tries.items, call->caller.owner,
                      try->undoes ? TEXT("'recovers':'%zu',", try->undoes - 1)
                      : key       ? TEXT("'key':'%s',", key)
                                  : "",
                      try->sends + 1, request_argument(call));
    }
    write_journal(path, buffer_text(&journal));
    buffer_free(&journal);
}

void business_free(Business *business) {
    model_free(&business->ledger);
    release(business->bills.items);
    release(business->tries.items);
    release(business->transits.items);
    release(business->try_of_block.items);
}
