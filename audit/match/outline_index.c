#include "audit/match/outline_index.h"

#include "audit/model/system_memo.h"
#include "decoders/value/text.h"

#include <math.h>

/* Within a key, items are filed in groups, so that a query meets few that a rule then turns down.
 * Each is in the group of its memo, and in one of these. Blocks all have the first. */
enum {
    KIND_PLAIN = 0,
    KIND_KEYED = 1,
    KIND_STAMPED_WITH_MEMO = 2,
    KIND_WITH_DESTINATION = 4,
    KIND_COUNT = 8,
};

static unsigned kind_of(const OutlineIndex *index, const Outline *outline) {
    if (!index->is_of_intents)
        return KIND_PLAIN;
    bool is_stamped_with_memo = HAS(outline->stamp) && outline->memo.bytes.size;
    return (outline->has_key ? KIND_KEYED : 0) |
           (is_stamped_with_memo ? KIND_STAMPED_WITH_MEMO : 0) |
           (outline->has_destination ? KIND_WITH_DESTINATION : 0);
}

static uint64_t kind_group(unsigned kind) {
    return quick_mix(0, kind);
}

/* Spellings of one address share a group. */
static uint64_t memo_group(Bytes memo, bool has_key) {
    uint8_t lower[LONGEST_SYSTEM_MEMO];
    if (memo.size <= sizeof lower) {
        for (size_t i = 0; i < memo.size; i++)
            lower[i] =
                is_letter(memo.data[i]) ? (uint8_t)(memo.data[i] | ('a' - 'A')) : memo.data[i];
        memo.data = lower;
    }
    return quick_mix(quick_mix(1, has_key), memo_hash(memo));
}

static uint64_t key_of(const Outline *outline, uint64_t who, uint64_t what) {
    return quick_mix(quick_mix(quick_mix(0, outline->is_approval), who), what);
}

static uint64_t digits_of(const OutlineIndex *index, const Outline *outline) {
    return nat_hash(nat_significand(outline->amount, index->scratch));
}

static Outline outline_in(const OutlineIndex *index, const void *item) {
    return index->outline(index->context, item);
}

static Filing in_groups(const OutlineIndex *index, const Outline *outline, uint64_t key,
                        double amount) {
    return (Filing){{quick_mix(key, kind_group(kind_of(index, outline))),
                     quick_mix(key, memo_group(outline->memo.bytes, outline->has_key))},
                    2,
                    amount};
}

static Filing by_pair_and_amount(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return in_groups(index, &its, key_of(&its, its.pair, 0), nat_approximate(its.amount));
}

static Filing by_pair_and_digits(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return in_groups(index, &its, key_of(&its, its.pair, digits_of(index, &its)), 0);
}

static Filing by_parties_and_amount(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return in_groups(index, &its, key_of(&its, its.parties, nat_hash(its.amount)), 0);
}

static Filing by_pair(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return (Filing){{key_of(&its, its.pair, 0)}, .count = 1};
}

static Filing by_payee_and_memo(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return (Filing){{key_of(&its, its.payee, memo_hash(its.memo.bytes))},
                    its.memo.bytes.size > 0,
                    nat_approximate(its.amount)};
}

static Filing by_payer_and_amount(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return (Filing){{key_of(&its, its.payer, nat_hash(its.amount))}, .count = 1};
}

static Filing by_burner_and_amount(const void *index, const void *item) {
    return outline_in(index, item).is_burn ? by_payer_and_amount(index, item) : (Filing){0};
}

static Filing by_mint(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return its.is_mint ? in_groups(index, &its, key_of(&its, its.payee, nat_hash(its.amount)), 0)
                       : (Filing){0};
}

static uint64_t stamp_key(const Outline *outline) {
    return quick_mix(key_of(outline, outline->parties, nat_hash(outline->amount)),
                     outline->stamp.value);
}

static Filing by_stamp(const void *index, const void *item) {
    Outline its = outline_in(index, item);
    return (Filing){{stamp_key(&its)}, .count = HAS(its.stamp)};
}

void outline_index_start(OutlineIndex *index, Outliner *outline, const void *context,
                         bool is_of_intents) {
    *index = (OutlineIndex){
        {.context = index}, outline, context, is_of_intents, .scratch = allocate(1, sizeof(Arena))};
}

void outline_index_add(OutlineIndex *index, void *item, uint64_t block) {
    Outline its = outline_in(index, item);
    index->has_anybody |= its.payer == ANYBODY || its.payee == ANYBODY;
    index->kinds |= 1U << kind_of(index, &its);
    timeline_add(&index->timeline, item, its.time, block);
}

void outline_index_sort(OutlineIndex *index) {
    timeline_sort(&index->timeline);
}

void outline_index_free(OutlineIndex *index) {
    timeline_free(&index->timeline);
    arena_free(index->scratch);
    release(index->scratch);
}

typedef struct Asking Asking;

/* One search, under way. */
struct Asking {
    OutlineIndex *index;
    OutlineSearch *search;
    const OutlinedCall *call;
    const Outline *own;
    Resemblance (*rule)(const Asking *asking, const Outline *other);
    bool heard_of_success;
    size_t wanted; /* by the query at hand */
};

static Visit try_item(void *context, void *item) {
    Asking *asking = context;
    OutlineSearch *search = asking->search;
    if (!search->counts(search->context, item))
        return VISIT_NEXT;
    Outline other = outline_in(asking->index, item);
    Resemblance rule = asking->rule(asking, &other);
    if (!rule)
        return VISIT_NEXT;
    LIST_PUSH(search->found,
              (Resembler){item, rule, other.time, has_the_memo(asking->own, &other)});
    return --asking->wanted ? VISIT_NEXT : VISIT_STOP;
}

static void ask(Asking *asking, TimelineQuery query) {
    query.lowest_block = asking->search->lowest_block;
    query.first_entry = asking->search->first_entry;
    asking->wanted = asking->search->enough;
    timeline_visit(&asking->index->timeline, &query, try_item, asking);
}

/* Outwards from the call's time. The query is for one amount. */
static void ask_nearest(Asking *asking, TimelineQuery query) {
    Span span = query.span;
    uint64_t time = asking->own->time.value;
    query.span = (Span){max_u64(span.from, time), span.to};
    ask(asking, query);
    query.span = (Span){span.from, min_u64(span.to, time_minus(time, 1))};
    query.is_backwards = true;
    if (span.from < time)
        ask(asking, query);
}

/* The bounds are a little wide, since they are rounded. */
static TimelineQuery within(TimelineQuery query, Nat amount, double distance) {
    const double rounding = 1e-12;
    double middle = nat_approximate(amount);
    double reach = distance + (middle + distance) * rounding;
    query.least = isinf(reach) ? 0 : middle - reach;
    query.most = middle + reach;
    return query;
}

static TimelineQuery exactly(TimelineQuery query, Nat amount) {
    query.least = query.most = nat_approximate(amount);
    return query;
}

/* Rule a, within one group. */
static void ask_pair_and_amount(Asking *asking, uint64_t pair, uint64_t group, Span span) {
    const Outline *own = asking->own;
    TimelineQuery query = {by_pair_and_amount, quick_mix(key_of(own, pair, 0), group),
                           .span = span};
    if (!asking->index->is_of_intents || asking->search->enough > 1)
        ask_nearest(asking, exactly(query, own->amount));
    ask(asking, within(query, own->amount, FEES_APART * nat_approximate(asking->call->fee)));
    if (!asking->call->journal.amounts_are_right)
        ask_nearest(asking, (TimelineQuery){
                                by_pair_and_digits,
                                quick_mix(key_of(own, pair, digits_of(asking->index, own)), group),
                                .span = span});
}

/* Rule h, within one group. */
static void ask_mint(Asking *asking, uint64_t group, Span span) {
    const Outline *own = asking->own;
    if (own->is_mint)
        ask_nearest(asking,
                    (TimelineQuery){
                        by_mint, quick_mix(key_of(own, own->payee, nat_hash(own->amount)), group),
                        .span = span});
}

/* Rules b, c and i. */
static void ask_payee_and_memo(Asking *asking, uint64_t payee) {
    const Outline *own = asking->own;
    TimelineQuery query = {by_payee_and_memo, key_of(own, payee, memo_hash(own->memo.bytes)),
                           ALL_TIME, .most = INFINITY};
    if (asking->call->owns_memo)
        ask(asking, query);
    query.span = asking->call->span;
    if (own->memo.bytes.size && !asking->index->is_of_intents)
        ask_nearest(asking, exactly(query, own->amount));
    if (!own->has_destination || asking->index->is_of_intents)
        return;
    ask(asking, within(query, own->amount, nat_approximate(own->amount) / PARTS_IN_NEAR));
    query.span = (Span){asking->call->flight.from, UINT64_MAX};
    ask(asking, query);
}

typedef struct {
    uint64_t items[2];
    size_t count;
} Groups;

/* Those of the blocks that the call's memo does not rule out. */
static Groups groups_for_memo(const OutlinedCall *call) {
    Bytes memo = call->outline.memo.bytes;
    if (call->journal.memos_are_unique && call->journal.memos_are_right && memo.size)
        return (Groups){{memo_group(memo, false), memo_group((Bytes){0}, false)}, 2};
    return (Groups){{kind_group(KIND_PLAIN)}, 1};
}

/* Rules a, d and e, and the first halves of f and g. */
static void ask_pair(Asking *asking, uint64_t pair) {
    const OutlinedCall *call = asking->call;
    const Outline *own = asking->own;
    JournalTraits journal = call->journal;
    Groups groups = groups_for_memo(call);
    for (size_t i = 0; i < groups.count; i++)
        ask_pair_and_amount(asking, pair, groups.items[i], call->span);
    TimelineQuery near = {by_pair_and_amount,
                          quick_mix(key_of(own, pair, 0), kind_group(KIND_PLAIN)),
                          .span = call->span};
    if (!journal.amounts_are_right)
        ask(asking, within(near, own->amount, nat_approximate(own->amount) / PARTS_IN_NEAR));
    Span span = {call->flight.from, journal.is_complete ? UINT64_MAX : call->flight.to};
    if (journal.is_complete || !journal.amounts_are_right || !HAS(own->stamp))
        ask_nearest(asking, (TimelineQuery){by_pair, key_of(own, pair, 0), .span = span});
}

/* The second halves of f and g. */
static void ask_payer_and_amount(Asking *asking, uint64_t payer) {
    const Outline *own = asking->own;
    bool is_any_payee = !asking->call->journal.amounts_are_right;
    if (is_any_payee || !HAS(own->stamp))
        ask_nearest(asking,
                    (TimelineQuery){is_any_payee ? by_payer_and_amount : by_burner_and_amount,
                                    key_of(own, payer, nat_hash(own->amount)),
                                    .span = asking->call->flight});
}

static void ask_for_blocks(Asking *asking) {
    const Outline *own = asking->own;
    ask_pair(asking, own->pair);
    ask_payee_and_memo(asking, own->payee);
    ask_payer_and_amount(asking, own->payer);
    Groups groups = groups_for_memo(asking->call);
    for (size_t i = 0; i < groups.count; i++)
        ask_mint(asking, groups.items[i], asking->call->span);
    if (!asking->index->has_anybody)
        return;
    ask_pair(asking, pair_of(ANYBODY, own->payee));
    ask_pair(asking, pair_of(own->payer, ANYBODY));
    ask_pair(asking, pair_of(ANYBODY, ANYBODY));
    ask_payee_and_memo(asking, ANYBODY);
    ask_payer_and_amount(asking, ANYBODY);
}

typedef void GroupQuery(Asking *asking, uint64_t group, Span span);

/* Asks in each group, and each part of the span, whose intents are not all known apart. */
static void ask_where_not_apart(Asking *asking, GroupQuery *ask_group, Span span) {
    const Outline *own = asking->own;
    uint64_t stamp = own->stamp.value;
    bool may_be_batch = HAS(own->stamp) && own->memo.bytes.size;
    for (unsigned kind = 0; kind < KIND_COUNT; kind++) {
        bool has_key = kind & KIND_KEYED;
        uint64_t same_memo = memo_group(own->memo.bytes, has_key);
        if (!(asking->index->kinds >> kind & 1))
            continue;
        if (own->has_key && has_key) {
            if (asking->call->journal.memos_are_unique && own->memo.bytes.size)
                ask_group(asking, same_memo, span);
        } else if (own->has_destination && kind & KIND_WITH_DESTINATION) {
            ask_group(asking, same_memo, span);
        } else if (may_be_batch && kind & KIND_STAMPED_WITH_MEMO) {
            ask_group(asking, kind_group(kind), (Span){span.from, stamp - 1});
            ask_group(asking, same_memo, (Span){stamp, stamp});
            ask_group(asking, kind_group(kind), (Span){time_plus(stamp, 1), span.to});
        } else {
            ask_group(asking, kind_group(kind), span);
        }
    }
}

static void ask_own_pair_and_amount(Asking *asking, uint64_t group, Span span) {
    ask_pair_and_amount(asking, asking->own->pair, group, span);
}

static Resemblance by_resemblance(const Asking *asking, const Outline *other) {
    return (asking->index->is_of_intents ? intent_resembles : block_resembles)(
        asking->call, other, asking->index->scratch);
}

static Asking start(OutlineIndex *index, OutlineSearch *search,
                    Resemblance (*rule)(const Asking *, const Outline *)) {
    arena_clear(index->scratch);
    return (Asking){index, search, search->call, &search->call->outline, .rule = rule};
}

void find_resembling(OutlineIndex *index, OutlineSearch *search) {
    Asking asking = start(index, search, by_resemblance);
    if (!index->is_of_intents) {
        ask_for_blocks(&asking);
        return;
    }
    ask_where_not_apart(&asking, ask_own_pair_and_amount, search->call->span);
    ask_where_not_apart(&asking, ask_mint, search->call->span);
    ask_payee_and_memo(&asking, asking.own->payee);
}

static void ask_parties_and_amount(Asking *asking, uint64_t group, Span span) {
    const Outline *own = asking->own;
    ask(asking, (TimelineQuery){by_parties_and_amount,
                                quick_mix(key_of(own, own->parties, nat_hash(own->amount)), group),
                                .span = span});
}

static Resemblance by_repeating_block(const Asking *asking, const Outline *other) {
    return block_may_repeat(asking->call, asking->heard_of_success, other) ? RESEMBLES_A
                                                                           : RESEMBLES_NOT;
}

void find_repeating_blocks(OutlineIndex *index, OutlineSearch *search, bool heard_of_success) {
    Asking asking = start(index, search, by_repeating_block);
    const Outline *own = asking.own;
    uint64_t stamp = own->stamp.value;
    Span span = {time_minus(stamp, FUTURE_DRIFT), time_plus(stamp, search->call->window)};
    asking.heard_of_success = heard_of_success;
    if (!HAS(own->stamp))
        return;
    ask(&asking, (TimelineQuery){by_stamp, stamp_key(own), .span = ALL_TIME});
    if (heard_of_success)
        return;
    if (!own->memo.bytes.size) {
        ask_parties_and_amount(&asking, kind_group(KIND_PLAIN), span);
        return;
    }
    ask_parties_and_amount(&asking, memo_group(own->memo.bytes, false), span);
    ask_parties_and_amount(&asking, memo_group((Bytes){0}, false), span);
}

static Resemblance by_repeating_intent(const Asking *asking, const Outline *other) {
    return intent_may_repeat(asking->call, other) ? RESEMBLES_A : RESEMBLES_NOT;
}

static Span up_to(const Outline *own, uint64_t reach) {
    return (Span){0, HAS(own->time) ? time_plus(own->time.value, reach) : UINT64_MAX};
}

void find_repeating_intents(OutlineIndex *index, OutlineSearch *search) {
    Asking asking = start(index, search, by_repeating_intent);
    const OutlinedCall *call = search->call;
    const Outline *own = asking.own;
    Span week = up_to(own, DEFAULT_LOOK_BACK);
    ask_where_not_apart(&asking, ask_parties_and_amount,
                        own->memo.bytes.size ? up_to(own, call->window) : week);
    for (int has_key = 0; own->memo.bytes.size && has_key <= 1; has_key++) {
        bool are_apart = has_key && own->has_key;
        if (!are_apart)
            ask_parties_and_amount(&asking, memo_group((Bytes){0}, has_key), week);
        if (!are_apart || call->journal.memos_are_unique)
            ask_parties_and_amount(&asking, memo_group(own->memo.bytes, has_key),
                                   call->owns_memo ? ALL_TIME : week);
    }
}
