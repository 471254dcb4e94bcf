#include "audit/payments/resemblance.h"

#include "audit/payments/steps.h"

typedef struct {
    const Subject *call;
    const Outline *other;
    bool other_is_block;
    Arena *scratch;
} Pairing;

static bool has_the_amount(const Pairing *p) {
    return nat_equal(p->call->outline.amount, p->other->amount);
}

static bool has_the_memo_or_none(const Pairing *p) {
    Bytes memo = p->call->outline.memo;
    return !memo.size || !p->other->memo.size || bytes_equal(memo, p->other->memo);
}

static bool differs_by(const Pairing *p, Nat fee) {
    Nat amount = p->call->outline.amount;
    return nat_equal(nat_add(amount, fee, p->scratch), p->other->amount) ||
           nat_equal(nat_add(p->other->amount, fee, p->scratch), amount);
}

/* a: a retry under a new stamp, or a payment by hand. */
static bool by_amount(const Pairing *p) {
    return has_the_amount(p) && has_the_memo_or_none(p);
}

/* b: a retry that drew a new memo. Calls that share a stamp are a batch, not retries. */
static bool by_amount_with_another_memo(const Pairing *p) {
    TimeField stamp = p->call->outline.stamp;
    bool is_batch = !p->other_is_block && HAS(stamp) && same_time(stamp, p->other->stamp);
    return has_the_amount(p) && !has_the_memo_or_none(p) && !p->call->has_unique_memos && !is_batch;
}

/* c: the journal has the amount with its fee, without it, or in the wrong unit. */
static bool by_near_amount(const Pairing *p) {
    const Outline *call = &p->call->outline;
    return has_the_memo_or_none(p) && (differs_by(p, call->fee) || differs_by(p, p->other->fee) ||
                                       nat_equal(nat_significand(call->amount, p->scratch),
                                                 nat_significand(p->other->amount, p->scratch)));
}

/* d: the memo names this one payment. */
static bool by_memo(const Pairing *p) {
    return p->call->owns_memo && bytes_equal(p->call->outline.memo, p->other->memo);
}

/* e: nothing yet shows that the journal is kept right, so anything at that moment may be it. */
static bool by_moment(const Pairing *p) {
    return p->other_is_block && !p->call->is_any_found;
}

static const struct {
    bool (*holds)(const Pairing *);
    const char *words;
} rules[] = {
    [RESEMBLES_AMOUNT] = {by_amount, "the parties and amount"},
    [RESEMBLES_OTHER_MEMO] = {by_amount_with_another_memo,
                              "the parties and amount, though not the memo,"},
    [RESEMBLES_NEAR_AMOUNT] = {by_near_amount,
                               "the parties and, but for a fee or the unit, the amount"},
    [RESEMBLES_MEMO] = {by_memo, "the parties and memo"},
    [RESEMBLES_MOMENT] = {by_moment, "the parties and the time"},
};

Span resemblance_span(const Subject *call, Resemblance rule) {
    TimeField time = call->outline.time;
    uint64_t reach =
        rule == RESEMBLES_MOMENT ? time_plus(FUTURE_DRIFT, call->margin) : call->window;
    if (!HAS(time) || rule == RESEMBLES_MEMO)
        return ALL_TIME;
    if (rule == RESEMBLES_AMOUNT)
        return (Span){time_minus(time.value, LOOK_BACK), UINT64_MAX};
    return (Span){time_minus(time.value, reach), time_plus(time.value, reach)};
}

Resemblance resemblance_of(const Subject *call, const Outline *other, bool other_is_block,
                           Arena *scratch) {
    const Pairing pairing = {call, other, other_is_block, scratch};
    for (Resemblance rule = RESEMBLES_AMOUNT; rule <= RESEMBLES_MOMENT; rule++)
        if ((!HAS(other->time) || span_holds(resemblance_span(call, rule), other->time.value)) &&
            rules[rule].holds(&pairing))
            return rule;
    return RESEMBLES_NOT;
}

const char *resemblance_in_words(Resemblance rule) {
    return rules[rule].words;
}

typedef struct {
    Bytes memo;
    const Judgement *first;
    bool has_other_terms;
    bool has_other_payment;
} MemoUse;

Outline outline_of_call(const Judgement *judgement) {
    Transaction tx = search_expected(judgement->search);
    Facets facets = facets_of(&tx);
    return (Outline){parties_key(&facets, &judgement->ledger->rules),
                     tx.amount.value,
                     usual_fee(judgement),
                     tx.memo.value,
                     intent_time(judgement->intent),
                     tx.stamp};
}

static void learn_memo(Habits *habits, const Judgement *judgement) {
    Bytes memo = search_expected(judgement->search).memo.value;
    if (!memo.size)
        return;
    MemoUse *use = row_set_obtain(&habits->memo_uses, &memo);
    if (!use->first) {
        use->first = judgement;
        return;
    }
    Outline first = outline_of_call(use->first);
    Outline own = outline_of_call(judgement);
    use->has_other_terms |= own.parties != first.parties || !nat_equal(own.amount, first.amount);
    use->has_other_payment |= judgement->first_attempt != use->first->first_attempt;
}

Habits habits_on(const Judgements *judgements, const Ledger *ledger) {
    Habits habits = {.memo_uses.row_size = sizeof(MemoUse)};
    FOR_EACH (judgement, *judgements) {
        if (judgement->ledger != ledger || !judgement->search)
            continue;
        habits.is_any_found |= judgement->verdict->status == STATUS_FOUND;
        learn_memo(&habits, judgement);
    }
    return habits;
}

Subject subject_of(const Judgement *judgement, const Habits *habits) {
    const Rules *known = &judgement->ledger->rules;
    Outline outline = outline_of_call(judgement);
    const MemoUse *use = row_set_find(&habits->memo_uses, &outline.memo);
    return (Subject){
        .outline = outline,
        .window = max_u64(rules_window_or_default(known), judgement->matcher->latecomer.delay),
        .margin = known->margin,
        .has_unique_memos = known->has_unique_memos,
        .owns_memo = use && !use->has_other_terms,
        .memo_is_shared = use && use->has_other_payment,
        .is_any_found = habits->is_any_found,
    };
}
