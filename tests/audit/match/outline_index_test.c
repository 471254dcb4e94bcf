/* The index may only save work: each search must give what trying every item gives. */
#include "audit/match/outline_index.h"
#include "audit/match/wanted.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"
#include "tests/support/random.h"

enum {
    ITEMS = 24,
    ROUNDS = 1500
};

static uint64_t seed = 11;

static uint64_t draw(uint64_t bound) {
    return random_below(&seed, bound);
}

static AccountField draw_account(char first_owner) {
    AccountField field = {FIELD_PRESENT,
                          {.owner = principal_named((char)(first_owner + (char)draw(2)))}};
    field.value.subaccount[31] = draw(4) == 0;
    return field;
}

/* Few values of each field, at the edges of the rules, so that near misses are common. */
static Transaction draw_transaction(bool is_block) {
    static const uint64_t amounts[] = {1000, 1000, 1000, 1030, 1031, 970, 1050, 1051, 10, 77};
    static const char *const memos[] = {"", "", "x", "X", "y", "abcdefgh", "hgfedcba"};
    Transaction tx = {draw(8) ? OPERATION_TRANSFER : OPERATION_APPROVE,
                      .amount = {FIELD_PRESENT, nat_of(amounts[draw(COUNT_OF(amounts))])},
                      .memo = {FIELD_PRESENT, bytes_of_text(memos[draw(COUNT_OF(memos))])}};
    tx.memo_is_number = !is_block && tx.memo.value.size == 8 && draw(2);
    tx.party[PARTY_FROM] = draw_account('A');
    tx.party[receiver_of(&tx)] = draw_account('B');
    if (is_block && tx.operation == OPERATION_TRANSFER && !draw(4)) {
        tx.operation = draw(2) ? OPERATION_MINT : OPERATION_BURN;
        tx.party[tx.operation == OPERATION_MINT ? PARTY_FROM : PARTY_TO] = (AccountField){0};
    }
    if (tx.operation == OPERATION_TRANSFER && !draw(6)) {
        tx.operation = OPERATION_OTHER;
        tx.decree.operation = OPERATION_MINT;
        tx.decree.caller = tx.party[PARTY_FROM].value.owner;
        tx.party[PARTY_FROM] = (AccountField){0};
    }
    if (is_block && !draw(20))
        tx.party[draw(2)] = (AccountField){.state = FIELD_UNREADABLE};
    return tx;
}

static TimeField draw_time(void) {
    static const uint64_t times[] = {0, 0, 1, 15 * MINUTE, 16 * MINUTE, DAY, 2 * DAY, 9 * DAY};
    return draw(10) ? time_field(BASE_TIME + times[draw(COUNT_OF(times))]) : (TimeField){0};
}

typedef struct {
    Transaction tx;
    Facets facets;
    Outline outline;
    uint64_t block;
} Item;

static Item draw_item(const Rules *rules, bool is_block, bool memos_are_keys) {
    Item item = {draw_transaction(is_block), .block = draw(ITEMS)};
    TimeField time = draw_time();
    if (draw(2))
        item.tx.stamp = is_block ? draw_time() : time;
    item.facets = facets_of(&item.tx);
    item.outline = outline_of(&item.tx, &item.facets, time, rules);
    item.outline.has_key = !is_block && (draw(2) || (memos_are_keys && item.tx.memo.value.size));
    item.outline.has_destination = !is_block && item.tx.memo.value.size && !draw(3);
    return item;
}

static OutlinedCall call_for(const Item *item, JournalTraits journal) {
    TimeField time = item->outline.time;
    Span flight = {time.value - 5 * MINUTE, time.value + 15 * MINUTE};
    return (OutlinedCall){item->outline,
                          journal,
                          item->tx.memo.value.size && draw(2),
                          nat_of(10 * draw(2)),
                          {time_minus(time.value, DEFAULT_LOOK_BACK), UINT64_MAX},
                          HAS(time) ? flight : ALL_TIME,
                          DEFAULT_WINDOW};
}

static Outline outline_of_item(const void *context, const void *item) {
    (void)context;
    return ((const Item *)item)->outline;
}

static bool is_not_below(const void *lowest, const void *item) {
    return ((const Item *)item)->block >= *(const uint64_t *)lowest;
}

typedef enum {
    BLOCKS_THAT_RESEMBLE,
    BLOCKS_THAT_REPEAT,
    BLOCKS_THAT_REPEAT_A_SUCCESS,
    INTENTS_THAT_RESEMBLE,
    INTENTS_THAT_REPEAT,
    SEARCHES,
} Sought;

static Resemblance by_the_rules(Sought sought, const OutlinedCall *call, const Outline *other) {
    if (sought == BLOCKS_THAT_RESEMBLE)
        return block_resembles(call, other, &test_arena);
    if (sought == INTENTS_THAT_RESEMBLE)
        return intent_resembles(call, other, &test_arena);
    bool holds = sought == INTENTS_THAT_REPEAT
                     ? intent_may_repeat(call, other)
                     : block_may_repeat(call, sought == BLOCKS_THAT_REPEAT_A_SUCCESS, other);
    return holds ? RESEMBLES_A : RESEMBLES_NOT;
}

static void by_the_index(Sought sought, OutlineIndex *index, OutlineSearch *search) {
    if (sought == BLOCKS_THAT_RESEMBLE || sought == INTENTS_THAT_RESEMBLE)
        find_resembling(index, search);
    else if (sought == INTENTS_THAT_REPEAT)
        find_repeating_intents(index, search);
    else
        find_repeating_blocks(index, search, sought == BLOCKS_THAT_REPEAT_A_SUCCESS);
}

static size_t seen[SEARCHES][RESEMBLES_I + 1];

static void compare(Sought sought, OutlineIndex *index, const OutlinedCall *call) {
    uint64_t lowest = draw(2) * draw(ITEMS);
    OutlineSearch search = {call,   is_not_below,          &lowest,
                            lowest, draw(2) * draw(ITEMS), .enough = draw(2) ? ITEMS + 1 : 1};
    size_t expected = 0;
    by_the_index(sought, index, &search);
    for (size_t entry = 0; entry < ITEMS; entry++) {
        const Item *item = index->timeline.entries.items[entry].item;
        bool counts = entry >= search.first_entry && item->block >= lowest;
        Resemblance rule = counts ? by_the_rules(sought, call, &item->outline) : RESEMBLES_NOT;
        Resemblance found = RESEMBLES_NOT;
        FOR_EACH (resembler, search.found)
            found = resembler->item == item ? resembler->rule : found;
        MUST(found == rule || (search.enough == 1 && !found));
        expected += rule != RESEMBLES_NOT;
        seen[sought][rule]++;
    }
    MUST(!expected == !search.found.count);
}

static Rules draw_rules(void) {
    const Profile *profile = NULL;
    MUST(profile_find(draw(3) ? "dfinity" : "generic", &profile, &test_error));
    return rules_make(profile, (TimeField){0}, DEFAULT_MARGIN,
                      draw(2) ? draw_account('A') : (AccountField){0});
}

static JournalTraits draw_traits(void) {
    return (JournalTraits){draw(2), draw(2), draw(2), !draw(3)};
}

static void play_round(Sought sought) {
    Rules rules = draw_rules();
    JournalTraits journal = draw_traits();
    bool is_of_intents = sought >= INTENTS_THAT_RESEMBLE;
    Item items[ITEMS];
    OutlineIndex index;
    outline_index_start(&index, outline_of_item, NULL, is_of_intents);
    for (Item *item = items; item < items + ITEMS; item++) {
        *item = draw_item(&rules, !is_of_intents, journal.memos_are_unique);
        outline_index_add(&index, item, item->block);
    }
    outline_index_sort(&index);
    for (size_t i = 0; i < ITEMS; i++) {
        Item item = draw_item(&rules, false, journal.memos_are_unique);
        OutlinedCall call = call_for(&item, journal);
        compare(sought, &index, &call);
    }
    outline_index_free(&index);
}

Test(outline_index, agrees_with_trying_every_item) {
    for (size_t round = 0; round < ROUNDS; round++)
        play_round((Sought)(round % SEARCHES));
    for (Resemblance rule = RESEMBLES_A; rule <= RESEMBLES_I; rule++)
        cr_expect_gt(seen[BLOCKS_THAT_RESEMBLE][rule], 20, "rule %d hardly came up", rule);
    for (Sought sought = 0; sought < SEARCHES; sought++)
        cr_expect_gt(seen[sought][RESEMBLES_A], 20, "search %d hardly found any", sought);
    cr_expect_gt(seen[INTENTS_THAT_RESEMBLE][RESEMBLES_C], 20);
}

Test(outline_index, every_block_that_resembles_a_call_is_kept) {
    size_t resembling = 0;
    size_t passed_over = 0;
    for (size_t round = 0; round < 20 * (size_t)ROUNDS; round++) {
        Rules rules = draw_rules();
        Item item = draw_item(&rules, false, false);
        Item block = draw_item(&rules, true, false);
        OutlinedCall call = call_for(&item, draw_traits());
        Wanted wanted = {0};
        wanted_add_call(&wanted, &item.tx, &item.facets, &rules);
        bool is_kept = wanted_has(&wanted, &block.tx, &block.facets, &rules);
        bool resembles = block_resembles(&call, &block.outline, &test_arena);
        MUST(is_kept || !resembles);
        resembling += resembles;
        passed_over += !is_kept;
        wanted_free(&wanted);
    }
    cr_expect(resembling > 1000 && passed_over > 1000);
}
