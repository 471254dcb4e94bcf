/* The index may only save work: the matcher must reach what comparing every pair reaches. */
#include "audit/family/icrc3.h"
#include "audit/match/matcher.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"
#include "tests/support/random.h"

enum {
    CALLS = 12,
    BLOCKS = 12
};

static uint64_t seed = 7;

enum {
    METHOD_TRANSFER,
    METHOD_APPROVE,
    METHOD_TRANSFER_FROM,
    ICRC_METHODS
};

static uint8_t draw_state(bool may_be_odd) {
    return may_be_odd && random_below(&seed, 4) == 0 ? (uint8_t)random_below(&seed, 3)
                                                     : FIELD_PRESENT;
}

static AccountField draw_account(bool may_be_odd) {
    AccountField field = {.state = draw_state(may_be_odd)};
    if (HAS(field)) {
        field.value.owner = principal_named((char)('A' + random_below(&seed, 3)));
        field.value.subaccount[31] = random_below(&seed, 4) == 0;
    }
    return field;
}

/* Few values of each field, so that near misses of every kind are common. */
static Transaction draw_transaction(size_t method, bool may_be_odd) {
    static const uint64_t offsets[] = {0, 1, SECOND + 1, HOUR};
    static const Nat amounts[] = {{.small = 1},
                                  {.small = 2},
                                  {.small = UINT64_MAX},
                                  {.big = {(const uint8_t *)"123456789", 9}}};
    Transaction tx = {.operation =
                          method == METHOD_APPROVE ? OPERATION_APPROVE : OPERATION_TRANSFER};
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (party != (method == METHOD_APPROVE    ? PARTY_TO
                      : method == METHOD_TRANSFER ? PARTY_SPENDER
                                                  : PARTY_COUNT))
            tx.party[party] = draw_account(may_be_odd);
    tx.amount.state = draw_state(may_be_odd);
    tx.stamp.state = draw_state(may_be_odd);
    tx.amount.value = HAS(tx.amount) ? amounts[random_below(&seed, 4)] : nat_of(0);
    tx.stamp.value = HAS(tx.stamp) ? BASE_TIME + offsets[random_below(&seed, 4)] : 0;
    if (random_below(&seed, 2))
        tx.memo = (BytesField){FIELD_PRESENT, bytes_of("xy", random_below(&seed, 3))};
    if (may_be_odd && random_below(&seed, 4) == 0)
        tx.operation = (Operation)random_below(&seed, OPERATION_OTHER + 1);
    return tx;
}

static bool is_excused(const Matcher *matcher, const Search *search, const Block *block) {
    FOR_EACH (other, matcher->searches) {
        Transaction expected = search_expected(other);
        if (is_original(&expected, block) &&
            calls_differ(&matcher->rules, search->call, other->call))
            return true;
    }
    return false;
}

static Likeness check_search(const Matcher *matcher, const Search *search, const Block *blocks) {
    Transaction expected = rules_map_call(&matcher->rules, search->call);
    uint64_t originals = 0;
    const Block *lookalike = NULL;
    for (size_t id = 0; id < BLOCKS; id++) {
        const Block *block = &blocks[id];
        Likeness likeness = likeness_of(&matcher->rules, search->call, &expected, block);
        originals += is_original(&expected, block);
        if (!lookalike && likeness && !is_excused(matcher, search, block) &&
            (likeness != LIKENESS_OPAQUE || id >= search->floor))
            lookalike = block;
    }
    MUST(search->originals.count == originals);
    MUST(originals || (search->lookalike ? search->lookalike->block : NO_BLOCK) ==
                          (lookalike ? lookalike->id : NO_BLOCK));
    return search->lookalike ? search->lookalike->likeness : LIKENESS_NONE;
}

static void play_round(const char *profile_name, size_t *seen) {
    const Profile *profile = NULL;
    MUST(profile_find(profile_name, &profile, &test_error));
    Rules rules = rules_make(profile, (TimeField){0}, DEFAULT_MARGIN, draw_account(false));
    Matcher matcher = matcher_for(&rules);
    Call calls[CALLS];
    Block blocks[BLOCKS];
    const Node no_fields = EMPTY_NODE(NODE_MAP);
    for (Call *call = calls; call < calls + CALLS; call++) {
        size_t method = random_below(&seed, ICRC_METHODS);
        call->method = &methods[method];
        Transaction asked = draw_transaction(method, false);
        call->asked = transaction_pack(asked, lasting());
        call->caller = asked.party[call->method->caller_is].value.owner;
        matcher_add(&matcher, (Search){.call = call, .floor = random_below(&seed, BLOCKS)});
    }
    for (size_t id = 0; id < BLOCKS; id++) {
        blocks[id] = (Block){&icrc3_family, id, .value = &no_fields,
                             .time = time_field(BASE_TIME + HOUR * random_below(&seed, 2))};
        blocks[id].tx = random_below(&seed, 3)
                            ? draw_transaction(random_below(&seed, ICRC_METHODS), true)
                            : search_expected(&matcher.searches.items[random_below(&seed, CALLS)]);
        matcher_take(&matcher, &blocks[id], (ChainPlace){0});
    }
    matcher_finish(&matcher);
    FOR_EACH (search, matcher.searches)
        seen[check_search(&matcher, search, blocks)]++;
    heap_free(heap_current());
}

Test(index, agrees_with_comparing_every_pair) {
    size_t seen[LIKENESS_OPAQUE + 1] = {0};
    for (int round = 0; round < 3000; round++)
        play_round(round % 2 ? "generic" : "dfinity", seen);
    for (size_t likeness = 0; likeness < COUNT_OF(seen); likeness++)
        cr_expect_gt(seen[likeness], 100, "likeness %zu hardly came up", likeness);
}
