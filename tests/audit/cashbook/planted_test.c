/* Random books in each layout. A correct one gives no item, and each planted mistake gives one. */
#include "decoders/value/timestamp.h"
#include "tests/support/random.h"
#include "tests/support/test_ledger.h"

enum {
    SEEDS = 2,
    OURS = 3,
    PARTIES = 7,
    NOBODY = PARTIES,
    FEE = 7,
    OPENING = 900000000,
    FIRST_DAY = 10,
    LAST_DAY = 129,
    /* Mistakes are kept apart, since two near each other may rightly be taken for one. */
    DAYS_PER_MISTAKE = 14,
    DAYS_LATE = 6
};

static const char *const in_blocks[PARTIES] = {"[A]", "[A,s1]", "[B]", "[C]", "[D]", "[E]", "[F]"};
static const char *const names[] = {"Till", "Safe", "Pool", "Cleo", "Dan", "Eve", "Fay", ""};
static const char register_table[] =
    "name,owner,subaccount,ours\nTill,$A,$s0,yes\nSafe,$A,$s1,yes\n"
    "Pool,$B,$s0,yes\nCleo,$C,,no\nDan,$D,,no\nEve,$E,,no\n"
    "Fay,$F,,no\n";

typedef struct {
    size_t day;
    size_t from;
    size_t to;
    int64_t amount;
} Transfer;

typedef LIST(Transfer) Transfers;

/* What a transfer does to one of the company's accounts. */
typedef struct {
    const char *date;
    size_t account;
    size_t other;
    int64_t in;
    int64_t out;
    int64_t fee;
    int64_t balance; /* after it */
} Leg;

static const char *date_of(size_t day) {
    return TEXT("%.10s", time_text(BASE_TIME + day * DAY).text);
}

/* The token has four decimals. */
static const char *tokens(int64_t units) {
    return TEXT("%s%lld.%04lld", units < 0 ? "-" : "", llabs(units) / 10000, llabs(units) % 10000);
}

static const char *unless_0(int64_t units) {
    return units ? tokens(units) : "";
}

static const char *row(Leg leg, const char *figures) {
    return TEXT("%s,%s,%s,%s\n", leg.date, names[leg.account], names[leg.other], figures);
}

static const char *in_and_out(Leg leg) {
    return row(leg, TEXT("%s,%s,%s", unless_0(leg.in), unless_0(leg.out), unless_0(leg.fee)));
}

static const char *net_in_base_units(Leg leg) {
    return row(leg, TEXT("%" PRId64, leg.in - leg.out - leg.fee));
}

static const char *signed_amount(Leg leg) {
    return row(leg, TEXT("%s,%s", tokens(leg.in - leg.out), unless_0(-leg.fee)));
}

static const char *with_direction(Leg leg) {
    return row(leg, TEXT("%s,%s,%s", leg.in ? "Receipt" : "Payment", tokens(leg.in + leg.out),
                         unless_0(leg.fee)));
}

static const char *both_parties(Leg leg) {
    if (leg.in && leg.other < OURS)
        return "";
    return TEXT("%s,%s,%s,%s,%s\n", leg.date, names[leg.in ? leg.other : leg.account],
                names[leg.in ? leg.account : leg.other], tokens(leg.in + leg.out), tokens(FEE));
}

/* Each payment bought dollars. */
static const char *two_currencies(Leg leg) {
    return row(leg, leg.in ? TEXT("%s,T,,,,", tokens(leg.in))
                           : TEXT("5,USD,%s,T,%s,T", tokens(leg.out), tokens(leg.fee)));
}

static const char *fees_included(Leg leg) {
    return row(leg, TEXT("%s,%s", unless_0(leg.in), unless_0(leg.out + leg.fee)));
}

static const char *fees_on_rows(Leg leg) {
    Leg fee = {leg.date, leg.account, NOBODY, .out = leg.fee};
    leg.fee = 0;
    return TEXT("%s%s", leg.in || leg.out ? fees_included(leg) : "",
                fee.out ? fees_included(fee) : "");
}

static const char *rounded(Leg leg) {
    leg.in = (leg.in + 50) / 100 * 100;
    leg.out = (leg.out + 50) / 100 * 100;
    leg.fee = 0;
    return in_and_out(leg);
}

static const char *running_balance(Leg leg) {
    return row(leg, TEXT("%s,%s", tokens(leg.in - leg.out - leg.fee), tokens(leg.balance)));
}

typedef enum {
    NOT_BOOKED,
    NOT_ON_LEDGER,
    BOOKED_TWICE,
    AMOUNT_DIFFERS,
    COUNTERPARTY_DIFFERS,
    ACCOUNT_DIFFERS,
    DATE_DIFFERS,
    CUT_OFF,
    MISTAKES
} Mistake;

static const char *const kinds[MISTAKES] = {
    "not_booked",           "not_on_ledger",   "booked_twice", "amount_differs",
    "counterparty_differs", "account_differs", "date_differs", "cut_off"};

typedef struct {
    const char *header;
    const char *(*write)(Leg leg);
    const char *options;
} BookLayout;

#define WHO "date,account,counterparty,"
#define IN_OUT WHO "in_tokens,out_tokens"

static const BookLayout layouts[] = {
    {IN_OUT ",fee_tokens", in_and_out, ""},
    {IN_OUT ",fee_tokens", in_and_out, "--internal omitted"},
    {IN_OUT ",fee_tokens", in_and_out, "--batch day"},
    {IN_OUT ",fee_tokens", in_and_out, "--batch day --internal omitted"},
    {IN_OUT ",fee_tokens", rounded, "--round 2"},
    {IN_OUT ",fee_tokens", rounded, "--round 2 --batch day"},
    {IN_OUT, fees_included, "--fees included"},
    {IN_OUT, fees_included, "--fees included --internal omitted"},
    {IN_OUT, fees_included, "--fees included --batch day"},
    {IN_OUT, fees_on_rows, "--fees rows"},
    {IN_OUT, fees_on_rows, "--fees rows --internal omitted"},
    {WHO "net", net_in_base_units, ""},
    {WHO "net_tokens,balance_tokens", running_balance, ""},
    {WHO "net_tokens,balance_tokens", running_balance, "--batch day"},
    {WHO "amount_tokens,fee_tokens", signed_amount, ""},
    {WHO "direction,amount_tokens,fee_tokens", with_direction,
     "--means receipt=in --means payment=out"},
    {"date,from,to,amount_tokens,fee_tokens", both_parties, ""},
    {WHO "in_tokens,in_ledger,out_tokens,out_ledger,fee_tokens,fee_ledger", two_currencies,
     "--ignore-token USD"},
};

static bool is_kept(const BookLayout *layout, const char *option) {
    return strstr(layout->options, option) != NULL;
}

static bool is_in_period(Transfer transfer) {
    return transfer.day >= FIRST_DAY && transfer.day <= LAST_DAY;
}

static int64_t effect_of(Transfer transfer) {
    if (!is_in_period(transfer))
        return 0;
    return (transfer.to < OURS ? transfer.amount : 0) -
           (transfer.from < OURS ? transfer.amount + FEE : 0);
}

static bool is_internal(Transfer transfer) {
    return transfer.from < OURS && transfer.to < OURS;
}

static Transfer random_transfer(uint64_t *random, size_t day, bool may_be_internal, bool is_usual) {
    size_t own = random_below(random, OURS);
    size_t other = may_be_internal && !random_below(random, 3)
                       ? (own + 1) % OURS
                       : OURS + random_below(random, PARTIES - OURS);
    int64_t amount = is_usual ? 5000 : 10000 + (int64_t)random_below(random, 9000000);
    return random_below(random, 2) ? (Transfer){day, own, other, amount}
                                   : (Transfer){day, other, own, amount};
}

/* Each day's first two have amounts of their own, and the first is with an outsider. */
static Transfers write_ledger(uint64_t *random) {
    Transfers transfers = {0};
    Log log = {0};
    for (size_t party = 0; party < PARTIES; party++)
        log_add(&log, TEXT("ts:$T,tx:{op:'mint',to:%s,amt:%d}", in_blocks[party], OPENING));
    for (size_t day = FIRST_DAY; day <= LAST_DAY + 2; day++)
        for (size_t i = 0, count = 2 + random_below(random, 4); i < count; i++)
            LIST_PUSH(transfers, random_transfer(random, day, i > 0, i > 1));
    FOR_EACH (one, transfers)
        log_add(&log, TEXT("ts:$T+%zud,fee:%d,tx:{op:'xfer',from:%s,to:%s,amt:%" PRId64 "}",
                           one->day, FEE, in_blocks[one->from], in_blocks[one->to], one->amount));
    shell("rm -rf a");
    write_archive("a", &log, 0, (TipSpec){.time = "$T+200d"});
    write_journal("a/ledger.json", "{'canister':'$L','symbol':'T','decimals':4}");
    write_journal("register", register_table);
    return transfers;
}

/* One book, while it is written. */
typedef struct {
    const BookLayout *layout;
    int64_t balances[OURS];
    Leg sums[OURS]; /* of the day */
    Buffer text;
} Bookkeeper;

static void book_leg(Bookkeeper *keeper, Leg leg) {
    if (is_kept(keeper->layout, "--internal") && leg.other < OURS)
        leg.in = leg.out = 0;
    if (leg.account >= OURS || !(leg.in || leg.fee))
        return;
    Leg *sum = &keeper->sums[leg.account];
    leg.balance = keeper->balances[leg.account] += leg.in - leg.out - leg.fee;
    if (is_kept(keeper->layout, "--batch"))
        *sum = (Leg){leg.date,           leg.account,        NOBODY,     sum->in + leg.in,
                     sum->out + leg.out, sum->fee + leg.fee, leg.balance};
    else
        buffer_printf(&keeper->text, "%s", keeper->layout->write(leg));
}

static void write_book(const BookLayout *layout, const Transfers *booked) {
    Bookkeeper keeper = {layout, .balances = {OPENING, OPENING, OPENING}};
    buffer_printf(&keeper.text, "%s\n", layout->header);
    for (size_t day = FIRST_DAY; day <= LAST_DAY; day++) {
        FOR_EACH (one, *booked) {
            if (one->day != day)
                continue;
            book_leg(&keeper,
                     (Leg){date_of(day), one->from, one->to, .out = one->amount, .fee = FEE});
            book_leg(&keeper, (Leg){date_of(day), one->to, one->from, .in = one->amount});
        }
        for (Leg *sum = keeper.sums; sum < keeper.sums + OURS; sum++) {
            buffer_printf(&keeper.text, "%s", sum->date ? layout->write(*sum) : "");
            *sum = (Leg){0};
        }
    }
    write_file("book", keep(&keeper.text));
}

/* Returns the ledger's effect less the book's. */
static int64_t plant(Mistake mistake, Transfers *booked, size_t index, uint64_t *random) {
    MUST(booked->items);
    Transfer *one = &booked->items[index];
    const Transfer real = *one;
    size_t *own = one->from < OURS ? &one->from : &one->to;
    size_t *other = one->from < OURS ? &one->to : &one->from;
    switch (mistake) {
    case NOT_ON_LEDGER:
    case BOOKED_TWICE: {
        Transfer extra = real;
        extra.amount += mistake == NOT_ON_LEDGER ? 12345 : 0;
        LIST_PUSH(*booked, extra);
        return -effect_of(extra);
    }
    case AMOUNT_DIFFERS:
        one->amount += 900 * (1 + (int64_t)random_below(random, 1000));
        break;
    case COUNTERPARTY_DIFFERS:
        *other = OURS + (*other + 1 - OURS) % (PARTIES - OURS);
        break;
    case ACCOUNT_DIFFERS:
        *own = (*own + 1) % OURS;
        break;
    case DATE_DIFFERS:
        one->day += DAYS_LATE;
        break;
    case CUT_OFF:
        one->day = LAST_DAY;
        break;
    default:
        one->day = 0;
    }
    return effect_of(real) - effect_of(*one);
}

static size_t victim_of(Mistake mistake, size_t day, const BookLayout *layout,
                        const Transfers *real) {
    size_t first = 0;
    while (real->items[first].day != day)
        first++;
    bool needs_outsider = mistake == COUNTERPARTY_DIFFERS || mistake == ACCOUNT_DIFFERS ||
                          is_kept(layout, "--internal");
    return first + !(needs_outsider && is_internal(real->items[first + 1]));
}

static const Node *items_of(const BookLayout *layout, const Transfers *booked, int exit) {
    write_book(layout, booked);
    Run run = audit(TEXT("books a --register register --since %s --before %s --cash-book book %s",
                         date_of(FIRST_DAY), date_of(LAST_DAY + 1), layout->options));
    cr_assert_eq(run.code, exit, "%s %s: %s%.3000s", layout->header, layout->options, run.err,
                 text_at(run.json, "reconciliation"));
    EXPECT_TEXT(text_at(run.json, "reconciliation.0.unexplained"), "0");
    EXPECT_TEXT(text_at(run.json, "differences"), "[]");
    EXPECT_TEXT(text_at(run.json, "unchecked_rows"), "[]");
    return node_at(run.json, "reconciliation.0.items");
}

/* Rounded figures blur an item's amount. */
static const char *item_text(const BookLayout *layout, const char *kind, const char *amount) {
    return TEXT("%s %s; ", kind, layout->write == rounded ? "" : amount);
}

static void try_mistakes(const BookLayout *layout, const Transfers *real, uint64_t *random) {
    Transfers booked = {0};
    Buffer planted = {0};
    Buffer found = {0};
    LIST_APPEND(booked, *real);
    size_t turn = random_below(random, CUT_OFF);
    for (size_t slot = 0; slot < MISTAKES; slot++) {
        Mistake mistake = slot == CUT_OFF ? CUT_OFF : (Mistake)((slot + turn) % CUT_OFF);
        size_t day = mistake == CUT_OFF
                         ? LAST_DAY + 1 + random_below(random, 2)
                         : FIRST_DAY + slot * DAYS_PER_MISTAKE + random_below(random, 4);
        /* A day's sum has no counterparty, and cannot show that one of its parts was made up. */
        if (is_kept(layout, "--batch") &&
            (mistake == COUNTERPARTY_DIFFERS || mistake == NOT_ON_LEDGER))
            continue;
        int64_t amount = plant(mistake, &booked, victim_of(mistake, day, layout, real), random);
        buffer_printf(&planted, "%s", item_text(layout, kinds[mistake], TEXT("%" PRId64, amount)));
    }
    FOR_CHILDREN (item, items_of(layout, &booked, 1))
        buffer_printf(&found, "%s",
                      item_text(layout, text_at(item, "kind"), text_at(item, "amount")));
    EXPECT_TEXT(TEXT("%s %s: %s", layout->header, layout->options, buffer_text(&found)),
                TEXT("%s %s: %s", layout->header, layout->options, buffer_text(&planted)));
}

Test(planted, one_mistake_is_one_item_in_every_layout) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Transfers real = write_ledger(&random);
        for (const BookLayout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
            cr_expect_eq(items_of(layout, &real, 0)->count, 0);
            try_mistakes(layout, &real, &random);
        }
    }
}

Test(planted, a_book_that_is_up_to_three_days_late_agrees) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Transfers booked = write_ledger(&random);
        FOR_EACH (one, booked)
            if (is_in_period(*one))
                one->day = min_size(one->day + random_below(&random, 4), LAST_DAY);
        for (const BookLayout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
            if (!is_kept(layout, "--batch"))
                cr_expect_eq(items_of(layout, &booked, 0)->count, 0);
    }
}
