#include "audit/payments/neighbours.h"

typedef enum {
    BY_AMOUNT,
    BY_SIGNIFICAND,
    BY_FEE_SHIFT,
    BY_MEMO,
    BY_STAMP,
    BY_NOTHING
} Filing;

enum {
    ANY_MEMO = 1,
    MOST_PROBES = 20
};

typedef struct {
    uint64_t key;
    Span span;
} Probe;

typedef struct {
    Probe items[MOST_PROBES];
    size_t count;
} Probes;

static uint64_t key_of(Filing filing, uint64_t value, uint64_t memo) {
    return quick_mix(quick_mix(quick_mix(0, filing), value), memo);
}

static uint64_t memo_key(const Outline *outline) {
    return outline->memo.size ? quick_hash(outline->memo) : 0;
}

static unsigned shelf_of(NeighbourKind kind, bool has_key) {
    return 2 * kind + has_key;
}

/* The amount plus and minus the fee. */
static void shift(const Outline *outline, Arena *scratch, uint64_t shifted[2]) {
    shifted[0] = shifted[1] = nat_hash(nat_add(outline->amount, outline->fee, scratch));
    if (nat_compare(outline->amount, outline->fee) >= 0)
        shifted[1] = nat_hash(nat_subtract(outline->amount, outline->fee, scratch));
}

static void file(Neighbours *neighbours, unsigned shelf, size_t index, const Outline *outline) {
    uint64_t amount = nat_hash(outline->amount);
    uint64_t significand = nat_hash(nat_significand(outline->amount, &neighbours->scratch));
    uint64_t memo = memo_key(outline);
    uint64_t shifted[2];
    shift(outline, &neighbours->scratch, shifted);
    const uint64_t keys[] = {
        key_of(BY_AMOUNT, amount, memo),
        key_of(BY_AMOUNT, amount, ANY_MEMO),
        key_of(BY_SIGNIFICAND, significand, memo),
        key_of(BY_SIGNIFICAND, significand, ANY_MEMO),
        key_of(BY_FEE_SHIFT, shifted[0], memo),
        key_of(BY_FEE_SHIFT, shifted[0], ANY_MEMO),
        key_of(BY_FEE_SHIFT, shifted[1], memo),
        key_of(BY_FEE_SHIFT, shifted[1], ANY_MEMO),
        key_of(BY_MEMO, 0, memo),
        key_of(BY_STAMP, amount, outline->stamp.value),
        key_of(BY_NOTHING, 0, 0),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        lineup_add(&neighbours->lineup, quick_mix(keys[i], shelf), index, outline->time);
    arena_clear(&neighbours->scratch);
}

static void probe(Probes *probes, uint64_t key, Span span) {
    probes->items[probes->count++] = (Probe){key, span};
}

/* For the call's memo, or none on either side. */
static void probe_memos(Probes *probes, const Outline *call, Filing filing, uint64_t value,
                        Span span) {
    probe(probes, key_of(filing, value, call->memo.size ? memo_key(call) : ANY_MEMO), span);
    if (call->memo.size)
        probe(probes, key_of(filing, value, 0), span);
}

/* Calls with this very stamp are left out, for there may be any number, and none resembles it. */
static void probe_other_memos(Probes *probes, const Subject *call, bool of_blocks) {
    uint64_t amount = nat_hash(call->outline.amount);
    uint64_t stamp = call->outline.stamp.value;
    uint64_t key = key_of(BY_AMOUNT, amount, ANY_MEMO);
    Span span = resemblance_span(call, RESEMBLES_OTHER_MEMO);
    if (of_blocks || !HAS(call->outline.stamp)) {
        probe(probes, key, span);
        return;
    }
    probe(probes, key, (Span){span.from, time_minus(stamp, 1)});
    probe(probes, key, (Span){time_plus(stamp, 1), span.to});
    probe(probes, key_of(BY_STAMP, amount, 0), (Span){stamp, stamp});
}

static Probes probes_for(Neighbours *neighbours, const LedgerCall *call, unsigned shelf) {
    const Subject *subject = &call->subject;
    const Outline *outline = &subject->outline;
    bool of_blocks = shelf == shelf_of(NEIGHBOUR_BLOCK, false);
    Probes probes = {.count = 0};
    /* Two calls with keys are known apart, unless memos are unique and they share one. */
    if (shelf % 2 && call->judgement->has_key) {
        if (subject->has_unique_memos && subject->memo_is_shared)
            probe(&probes, key_of(BY_MEMO, 0, memo_key(outline)), ALL_TIME);
        return probes;
    }
    Span near = resemblance_span(subject, RESEMBLES_NEAR_AMOUNT);
    uint64_t shifted[2];
    shift(outline, &neighbours->scratch, shifted);
    probe_memos(&probes, outline, BY_AMOUNT, nat_hash(outline->amount),
                resemblance_span(subject, RESEMBLES_AMOUNT));
    if (outline->memo.size && !subject->has_unique_memos)
        probe_other_memos(&probes, subject, of_blocks);
    probe_memos(&probes, outline, BY_SIGNIFICAND,
                nat_hash(nat_significand(outline->amount, &neighbours->scratch)), near);
    probe_memos(&probes, outline, BY_FEE_SHIFT, nat_hash(outline->amount), near);
    probe_memos(&probes, outline, BY_AMOUNT, shifted[0], near);
    probe_memos(&probes, outline, BY_AMOUNT, shifted[1], near);
    if (subject->owns_memo)
        probe(&probes, key_of(BY_MEMO, 0, memo_key(outline)), ALL_TIME);
    if (of_blocks && !subject->is_any_found)
        probe(&probes, key_of(BY_NOTHING, 0, 0), resemblance_span(subject, RESEMBLES_MOMENT));
    arena_clear(&neighbours->scratch);
    return probes;
}

static uint64_t stamp_key(const LedgerCall *call) {
    const Outline *outline = &call->subject.outline;
    return quick_mix(key_of(BY_STAMP, nat_hash(outline->amount), outline->stamp.value),
                     shelf_of(NEIGHBOUR_BLOCK, false));
}

static unsigned shelf_of_call(const Neighbours *neighbours, size_t index) {
    return shelf_of(neighbours->kinds[index], neighbours->calls[index].judgement->has_key);
}

void neighbours_file(Neighbours *neighbours) {
    neighbours->shelves = neighbours->block_count ? 1U << shelf_of(NEIGHBOUR_BLOCK, false) : 0;
    for (size_t i = 0; neighbours->call_count > 1 && i < neighbours->call_count; i++)
        neighbours->shelves |= 1U << shelf_of_call(neighbours, i);
    for (size_t i = 0; i < neighbours->call_count; i++) {
        for (unsigned rest = neighbours->shelves; rest; rest &= rest - 1) {
            unsigned shelf = (unsigned)__builtin_ctz(rest);
            Probes probes = probes_for(neighbours, &neighbours->calls[i], shelf);
            while (probes.count--)
                lineup_want(&neighbours->lineup, quick_mix(probes.items[probes.count].key, shelf));
        }
        if (neighbours->block_count && HAS(neighbours->calls[i].subject.outline.stamp))
            lineup_want(&neighbours->lineup, stamp_key(&neighbours->calls[i]));
    }
    for (size_t i = 0; i < neighbours->block_count; i++)
        file(neighbours, shelf_of(NEIGHBOUR_BLOCK, false), i, &neighbours->blocks[i]->outline);
    for (size_t i = 0; neighbours->call_count > 1 && i < neighbours->call_count; i++)
        file(neighbours, shelf_of_call(neighbours, i), i, &neighbours->calls[i].subject.outline);
}

void neighbours_clear(Neighbours *neighbours) {
    lineup_clear(&neighbours->lineup);
}

static bool visit_all(LineupScan scan, NeighbourVisitor *visit, void *context) {
    for (size_t index = 0; lineup_next(&scan, &index);)
        if (visit(context, index))
            return true;
    return false;
}

bool neighbours_visit(Neighbours *neighbours, const LedgerCall *call, NeighbourKind kind,
                      size_t first, Span span, NeighbourVisitor *visit, void *context) {
    for (unsigned shelf = shelf_of(kind, false); shelf <= shelf_of(kind, true); shelf++) {
        if (!(neighbours->shelves >> shelf & 1))
            continue;
        Probes probes = probes_for(neighbours, call, shelf);
        for (const Probe *one = probes.items; one < probes.items + probes.count; one++) {
            Span both = {max_u64(one->span.from, span.from), min_size(one->span.to, span.to)};
            if (visit_all(lineup_scan(&neighbours->lineup, quick_mix(one->key, shelf), both, first),
                          visit, context))
                return true;
        }
    }
    return false;
}

void neighbours_visit_stamp(Neighbours *neighbours, const LedgerCall *call, size_t first,
                            NeighbourVisitor *visit, void *context) {
    if (HAS(call->subject.outline.stamp))
        visit_all(lineup_scan(&neighbours->lineup, stamp_key(call), ALL_TIME, first), visit,
                  context);
}
