/* Each row takes the earliest free movement that agrees with all that it gives. */
#include "audit/books/cash_book.h"

typedef struct {
    uint64_t key; /* of the terms that the shelf is for */
    uint64_t day;
    CashLine *line;
    size_t next_free; /* its own position, or a later one once it is known to be matched */
} Slot;

/* The movements, filed anew for each set of terms that rows give. One slot more stops every walk.
 */
typedef struct {
    const CashLines *movements;
    Slot *shelves[TERM_DATE];
} Shelves;

static uint64_t day_of(const CashLine *line) {
    return line->day;
}

static uint64_t days_apart(const CashLine *a, const CashLine *b) {
    return max_u64(day_of(a), day_of(b)) - min_u64(day_of(a), day_of(b));
}

static bool same_signed(SignedNat a, SignedNat b) {
    return a.is_negative == b.is_negative && nat_equal(a.magnitude, b.magnitude);
}

static bool same_party(const AccountField *a, const AccountField *b) {
    return HAS(*a) && HAS(*b) && account_equal(&a->value, &b->value);
}

unsigned cash_differences(const CashLine *row, const CashLine *movement) {
    const bool agrees[] = {same_party(&row->account, &movement->account),
                           row->block == movement->block,
                           same_party(&row->counterparty, &movement->counterparty),
                           same_signed(row->amount, movement->amount),
                           nat_equal(row->fee, movement->fee),
                           same_signed(row->net, movement->net),
                           bytes_equal(row->memo, movement->memo),
                           days_apart(row, movement) <= DATE_TOLERANCE_DAYS};
    unsigned differing = 0;
    for (unsigned i = 0; i < COUNT_OF(agrees); i++)
        differing |= (unsigned)!agrees[i] << i;
    return differing & row->terms;
}

const char *cash_terms_in_words(unsigned terms, Arena *arena) {
    static const char *const names[] = {"account", "block",      "counterparty", "amount",
                                        "fee",     "net amount", "memo",         "date"};
    Buffer words = {0};
    for (unsigned rest = terms; rest; rest &= rest - 1)
        buffer_printf(&words, "%s%s",
                      !words.size         ? ""
                      : rest & (rest - 1) ? ", "
                                          : " and ",
                      names[__builtin_ctz(rest)]);
    return terms ? arena_adopt(arena, &words) : "nothing";
}

static uint64_t signed_hash(SignedNat number) {
    return quick_mix(quick_mix(0, number.is_negative), nat_hash(number.magnitude));
}

static uint64_t key_of(const CashLine *line, unsigned terms) {
    const uint64_t hashes[] = {quick_hash(bytes_of(&line->account.value, ACCOUNT_KEY_BYTES)),
                               line->block,
                               quick_hash(bytes_of(&line->counterparty.value, ACCOUNT_KEY_BYTES)),
                               signed_hash(line->amount),
                               nat_hash(line->fee),
                               signed_hash(line->net),
                               quick_hash(line->memo)};
    uint64_t key = quick_mix(0, (uintptr_t)line->ledger);
    for (unsigned rest = terms; rest; rest &= rest - 1)
        key = quick_mix(key, hashes[__builtin_ctz(rest)]);
    return key;
}

static int compare_slots(const void *left, const void *right) {
    const Slot *a = left;
    const Slot *b = right;
    int order = a->key != b->key ? compare_u64(a->key, b->key) : compare_u64(a->day, b->day);
    return order ? order : compare_u64((uintptr_t)a->line, (uintptr_t)b->line);
}

static size_t first_from(const Slot *slots, size_t count, Slot wanted) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_slots(&slots[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Slot *shelf_for(Shelves *shelves, unsigned terms) {
    size_t count = shelves->movements->count;
    if (shelves->shelves[terms])
        return shelves->shelves[terms];
    Slot *slots = shelves->shelves[terms] = allocate(count + 1, sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        CashLine *line = &shelves->movements->items[i];
        slots[i] = (Slot){key_of(line, terms), day_of(line), .line = line};
    }
    qsort(slots, count, sizeof *slots, compare_slots);
    for (size_t i = 0; i <= count; i++)
        slots[i].next_free = i;
    return slots;
}

/* Halves the path as it goes, so that long runs of matched movements are crossed in a few steps. */
static size_t first_free(Slot *slots, size_t at) {
    for (;;) {
        if (slots[at].next_free == at && slots[at].line && slots[at].line->match)
            slots[at].next_free++;
        if (slots[at].next_free == at)
            return at;
        at = slots[at].next_free = slots[slots[at].next_free].next_free;
    }
}

/* The first movement from that day on that has those terms of the row. */
static CashLine *look_up(Shelves *shelves, const CashLine *row, unsigned terms, uint64_t day,
                         bool must_be_free) {
    terms &= row->terms & (TERM_DATE - 1);
    Slot *slots = shelf_for(shelves, terms);
    uint64_t key = key_of(row, terms);
    size_t at = first_from(slots, shelves->movements->count, (Slot){key, .day = day});
    const Slot *slot = &slots[must_be_free ? first_free(slots, at) : at];
    return slot->line && slot->key == key && slot->line->ledger == row->ledger ? slot->line : NULL;
}

static uint64_t first_day(const CashLine *row) {
    return time_minus(day_of(row), DATE_TOLERANCE_DAYS);
}

static int compare_turns(const void *left, const void *right) {
    const CashLine *a = left;
    const CashLine *b = right;
    int order = compare_u64(b->terms & TERM_BLOCK, a->terms & TERM_BLOCK);
    order = order ? order
                  : compare_u64(HAS(a->time) ? a->time.value : UINT64_MAX,
                                HAS(b->time) ? b->time.value : UINT64_MAX);
    return order ? order : compare_u64(a->line, b->line);
}

/* Roughly how far apart two amounts are: the length of their difference in bits. */
static uint64_t gap_bits(SignedNat a, SignedNat b) {
    if (a.is_negative != b.is_negative || !nat_is_small(a.magnitude) || !nat_is_small(b.magnitude))
        return 64;
    uint64_t gap = max_u64(a.magnitude.small, b.magnitude.small) -
                   min_u64(a.magnitude.small, b.magnitude.small);
    return gap ? 64U - (unsigned)__builtin_clzll(gap) : 0;
}

/* Lower is nearer. Another amount says most against a pair, and then that one is taken. */
static uint64_t distance(const CashLine *row, const CashLine *movement) {
    unsigned differing = cash_differences(row, movement);
    uint64_t weight = 2U * (unsigned)__builtin_popcount(differing) +
                      ((differing & (TERM_AMOUNT | TERM_NET)) != 0) + (movement->match != NULL);
    uint64_t gap = row->terms & TERM_NET ? gap_bits(row->net, movement->net)
                                         : gap_bits(row->amount, movement->amount);
    return weight << 40 | gap << 32 | (HAS(row->time) ? days_apart(row, movement) : 0);
}

static void consider(CashLine *row, CashLine *movement) {
    if (!movement || row->ledger != movement->ledger)
        return;
    if (!row->nearest || distance(row, movement) < distance(row, row->nearest))
        row->nearest = movement;
    if (!movement->match &&
        (!movement->nearest || distance(row, movement) < distance(movement->nearest, movement)))
        movement->nearest = row;
}

static void find_nearest_movement(Shelves *shelves, CashLine *row) {
    static const unsigned left_out[] = {0,
                                        TERM_AMOUNT | TERM_NET,
                                        TERM_FEE | TERM_NET,
                                        TERM_COUNTERPARTY,
                                        TERM_ACCOUNT,
                                        TERM_BLOCK,
                                        TERM_MEMO,
                                        ~(unsigned)TERM_BLOCK,
                                        ~(unsigned)(TERM_AMOUNT | TERM_NET),
                                        ~0U};
    consider(row, look_up(shelves, row, ~0U, first_day(row), false));
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        consider(row, look_up(shelves, row, ~left_out[i], day_of(row), true));
        consider(row, look_up(shelves, row, ~left_out[i], first_day(row), true));
        consider(row, look_up(shelves, row, ~left_out[i], 0, true));
    }
}

/* For a movement that no row has come near: the left-over rows next to it in time. */
static void find_nearest_rows(CashBook *book) {
    enum {
        REACH = 8
    };
    size_t count = book->only_in_book.count;
    Slot *slots = allocate(count, sizeof *slots);
    for (size_t i = 0; i < count; i++)
        slots[i] = (Slot){key_of(book->only_in_book.items[i], 0),
                          day_of(book->only_in_book.items[i]), .line = book->only_in_book.items[i]};
    qsort(slots, count, sizeof *slots, compare_slots);
    FOR_EACH (movement, book->only_on_ledger) {
        size_t at =
            first_from(slots, count, (Slot){key_of(*movement, 0), .day = day_of(*movement)});
        for (size_t i = time_minus(at, REACH); i < min_size(count, at + REACH); i++)
            consider(slots[i].line, *movement);
    }
    release(slots);
}

static int compare_lines(const void *a, const void *b) {
    return compare_u64((*(CashLine *const *)a)->line, (*(CashLine *const *)b)->line);
}

void cash_book_match(CashBook *book) {
    Shelves shelves = {.movements = &book->movements};
    LIST_SORT(book->rows, compare_turns);
    FOR_EACH (row, book->rows) {
        CashLine *movement = look_up(&shelves, row, ~0U, first_day(row), true);
        if (movement && !cash_differences(row, movement)) {
            row->match = movement;
            movement->match = row;
            book->matched++;
        } else {
            LIST_PUSH(book->only_in_book, row);
        }
    }
    LIST_SORT(book->only_in_book, compare_lines);
    FOR_EACH (movement,
              book->movements) /* anyone can send nothing to anyone, and nobody books that */
        if (!movement->match && !(nat_equal(movement->amount.magnitude, nat_of(0)) &&
                                  nat_equal(movement->fee, nat_of(0))))
            LIST_PUSH(book->only_on_ledger, movement);
    FOR_EACH (row, book->only_in_book)
        find_nearest_movement(&shelves, *row);
    find_nearest_rows(book);
    for (size_t i = 0; i < COUNT_OF(shelves.shelves); i++)
        release(shelves.shelves[i]);
}

Nat cash_book_exceptions(const CashBook *book, const Ledger *ledger) {
    const CashLinks *sides[] = {&book->only_in_book, &book->only_on_ledger};
    Nat sum = nat_of(0);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        FOR_EACH (link, *sides[i]) {
            const CashLine *line = *link;
            SignedNat net = line->terms & TERM_NET
                                ? line->net
                                : signed_difference(line->amount,
                                                    (SignedNat){.magnitude = line->fee}, lasting());
            if (line->ledger == ledger)
                sum = nat_add(sum, net.magnitude, lasting());
        }
    }
    return sum;
}
