#include "audit/rules/resemblance.h"

#include "decoders/value/text.h"

/* A call, and the block or intent that may resemble it. */
typedef struct {
    const OutlinedCall *call;
    const Outline *own;
    const Outline *other;
    Arena *scratch;
} Compared;

static bool has_the_payer(const Outline *call, const Outline *other) {
    return other->payer == call->payer || other->payer == ANYBODY;
}

static bool has_the_payee(const Outline *call, const Outline *other) {
    return other->payee == call->payee || other->payee == ANYBODY;
}

bool has_the_pair(const Outline *call, const Outline *other) {
    if (other->payer == ANYBODY || other->payee == ANYBODY)
        return has_the_payer(call, other) && has_the_payee(call, other);
    return other->pair == call->pair;
}

static bool has_the_amount(const Outline *call, const Outline *other) {
    return nat_equal(call->amount, other->amount);
}

bool has_the_memo(const Outline *call, const Outline *other) {
    return call->memo.bytes.size && memos_equal(call->memo, other->memo);
}

/* What has no time may be at any. */
static bool is_within(const Outline *other, Span span) {
    return !HAS(other->time) || span_holds(span, other->time.value);
}

bool amounts_are_within_fees(Nat a, Nat b, Nat fee, Arena *scratch) {
    return nat_compare(nat_distance(a, b, scratch), nat_multiply(fee, FEES_APART, scratch)) <= 0;
}

static bool is_times_a_power_of_ten(const Compared *c) {
    return nat_equal(nat_significand(c->own->amount, c->scratch),
                     nat_significand(c->other->amount, c->scratch));
}

static bool is_within_five_percent(const Compared *c) {
    Nat distance = nat_distance(c->own->amount, c->other->amount, c->scratch);
    return nat_compare(nat_multiply(distance, PARTS_IN_NEAR, c->scratch), c->own->amount) <= 0;
}

static bool is_ruled_out_by_memo(const Compared *c) {
    JournalTraits journal = c->call->journal;
    return journal.memos_are_unique && journal.memos_are_right &&
           memos_differ(c->own->memo, c->other->memo);
}

/* a: a retry or a payment by hand, perhaps less a fee or in the wrong unit. */
static bool by_pair_and_amount(const Compared *c) {
    if (is_ruled_out_by_memo(c))
        return false;
    return is_within(c->other, c->call->span) && has_the_pair(c->own, c->other) &&
           (amounts_are_within_fees(c->own->amount, c->other->amount, c->call->fee, c->scratch) ||
            (!c->call->journal.amounts_are_right && is_times_a_power_of_ten(c)));
}

/* b: a payment from another wallet. */
static bool by_payee_amount_and_memo(const Compared *c) {
    return is_within(c->other, c->call->span) && has_the_payee(c->own, c->other) &&
           has_the_amount(c->own, c->other) && has_the_memo(c->own, c->other);
}

/* c: the memo names this one payment. */
static bool by_payee_and_memo(const Compared *c) {
    return c->call->owns_memo && has_the_payee(c->own, c->other) && has_the_memo(c->own, c->other);
}

/* d: a complete journal would have a row for it, were it another payment. */
static bool by_pair_in_a_complete_journal(const Compared *c) {
    return c->call->journal.is_complete && has_the_pair(c->own, c->other) &&
           is_within(c->other, (Span){c->call->flight.from, UINT64_MAX});
}

/* e: the journal may have its amounts before a fee, or rounded. */
static bool by_pair_and_near_amount(const Compared *c) {
    return !c->call->journal.amounts_are_right && is_within(c->other, c->call->span) &&
           has_the_pair(c->own, c->other) && is_within_five_percent(c);
}

/* f: the journal may be wrong throughout, in its amounts or in its payees. */
static bool by_being_in_flight(const Compared *c) {
    return !c->call->journal.amounts_are_right && is_within(c->other, c->call->flight) &&
           (has_the_pair(c->own, c->other) ||
            (has_the_payer(c->own, c->other) && has_the_amount(c->own, c->other)));
}

/* g: without a stamp, nothing would show that it is the call with one field wrong. */
static bool by_being_in_flight_unstamped(const Compared *c) {
    return !HAS(c->own->stamp) && is_within(c->other, c->call->flight) &&
           (has_the_pair(c->own, c->other) ||
            (c->other->is_burn && has_the_payer(c->own, c->other) &&
             has_the_amount(c->own, c->other)));
}

/* h: a mint costs its maker nothing, so any controller may have made it in the caller's place. */
static bool by_mint_of_the_amount(const Compared *c) {
    return c->own->is_mint && c->other->is_mint && !is_ruled_out_by_memo(c) &&
           is_within(c->other, c->call->span) && c->other->payee == c->own->payee &&
           has_the_amount(c->own, c->other);
}

/* i: who withdraws again by hand adds the other chain's fee, or rounds up. */
static bool by_destination(const Compared *c) {
    if (!c->own->has_destination || !has_the_payee(c->own, c->other) ||
        !has_the_memo(c->own, c->other))
        return false;
    return (is_within(c->other, c->call->span) && is_within_five_percent(c)) ||
           (has_the_payer(c->own, c->other) &&
            is_within(c->other, (Span){c->call->flight.from, UINT64_MAX}));
}

static bool (*const rules_in_order[])(const Compared *) = {
    [RESEMBLES_A] = by_pair_and_amount,
    [RESEMBLES_B] = by_payee_amount_and_memo,
    [RESEMBLES_C] = by_payee_and_memo,
    [RESEMBLES_D] = by_pair_in_a_complete_journal,
    [RESEMBLES_E] = by_pair_and_near_amount,
    [RESEMBLES_F] = by_being_in_flight,
    [RESEMBLES_G] = by_being_in_flight_unstamped,
    [RESEMBLES_H] = by_mint_of_the_amount,
    [RESEMBLES_I] = by_destination,
};

Resemblance block_resembles(const OutlinedCall *call, const Outline *block, Arena *scratch) {
    const Compared compared = {call, &call->outline, block, scratch};
    if (block->is_approval != call->outline.is_approval)
        return RESEMBLES_NOT;
    for (Resemblance rule = RESEMBLES_A; rule <= RESEMBLES_I; rule++)
        if (rules_in_order[rule](&compared))
            return rule;
    return RESEMBLES_NOT;
}

/* A Bitcoin address may be written in either case. */
static bool go_to_two_places(const Outline *a, const Outline *b) {
    return a->has_destination && b->has_destination &&
           !text_equal_ignoring_case(a->memo.bytes, b->memo.bytes);
}

bool are_known_apart(const OutlinedCall *call, const Outline *intent) {
    const Outline *own = &call->outline;
    bool is_batch = HAS(own->stamp) && same_time(own->stamp, intent->stamp) &&
                    memos_differ(own->memo, intent->memo);
    bool memo_says_one = call->journal.memos_are_unique && has_the_memo(own, intent);
    return is_batch || go_to_two_places(own, intent) ||
           (own->has_key && intent->has_key && !memo_says_one);
}

Resemblance intent_resembles(const OutlinedCall *call, const Outline *intent, Arena *scratch) {
    const Compared compared = {call, &call->outline, intent, scratch};
    if (intent->is_approval != call->outline.is_approval)
        return RESEMBLES_NOT;
    if (!are_known_apart(call, intent) && by_pair_and_amount(&compared))
        return RESEMBLES_A;
    if (!are_known_apart(call, intent) && by_mint_of_the_amount(&compared))
        return RESEMBLES_H;
    return by_payee_and_memo(&compared) ? RESEMBLES_C : RESEMBLES_NOT;
}

bool could_ever_resemble(const Outline *call, const Outline *block) {
    if (block->is_approval != call->is_approval)
        return false;
    return has_the_pair(call, block) || (has_the_payee(call, block) && has_the_memo(call, block)) ||
           (has_the_amount(call, block) &&
            (has_the_payer(call, block) ||
             (call->is_mint && block->is_mint && has_the_payee(call, block))));
}

static bool has_the_parties_and_amount(const Outline *call, const Outline *other) {
    return other->is_approval == call->is_approval && other->parties == call->parties &&
           has_the_amount(call, other);
}

bool block_may_repeat(const OutlinedCall *call, bool heard_of_success, const Outline *block) {
    const Outline *own = &call->outline;
    uint64_t stamp = own->stamp.value;
    if (!HAS(own->stamp) || !has_the_parties_and_amount(own, block))
        return false;
    if (same_time(own->stamp, block->stamp))
        return true;
    return !heard_of_success && !memos_differ(own->memo, block->memo) &&
           is_within(block,
                     (Span){time_minus(stamp, FUTURE_DRIFT), time_plus(stamp, call->window)});
}

bool intent_may_repeat(const OutlinedCall *call, const Outline *later) {
    const Outline *own = &call->outline;
    if (!has_the_parties_and_amount(own, later) || are_known_apart(call, later))
        return false;
    if (!HAS(own->time) || (call->owns_memo && has_the_memo(own, later)))
        return true;
    uint64_t reach = memos_differ(own->memo, later->memo) ? call->window : DEFAULT_LOOK_BACK;
    return is_within(later, (Span){0, time_plus(own->time.value, reach)});
}
