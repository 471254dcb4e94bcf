/* The window and the memo limit, found by calls on either side of them.
 *
 * An empty account can ask for nothing: a call that is within the limit gets InsufficientFunds.
 * Only a ledger that checks funds first says that of all, and is then asked with tokens. */
#include "cli/network/status.h"
#include "cli/probe/canaries.h"

/* A stamp is this much younger than the minute that it stands for, so that the call has time. */
#define LEEWAY (MINUTE / 2)

enum {
    FUNDED_FEES = 26, /* a search is within the limit at most 24 times */
    MINUTES_PER_DAY = 24 * 60,
    TRIES = 3,
};

typedef struct {
    const char *check;
    bool is_window;
    uint64_t most;
    uint64_t usual[5]; /* tried first, up to a 0 */
} Limit;

typedef struct {
    Purse *purse;
    const Limit *limit;
    ThrowAway *holder; /* of `balance`, which goes to the other key and back */
    ThrowAway *other;
    Nat balance;
    const char *refusal; /* the last */
} Gauge;

Nat measuring_funds(Nat fee) {
    return nat_add(nat_multiply(fee, FUNDED_FEES, lasting()), nat_of(1), lasting());
}

static bool is_funded(const Gauge *gauge) {
    return !nat_equal(gauge->balance, nat_of(0));
}

static Order order_at(const Gauge *gauge, uint64_t size, uint64_t now) {
    Nat amount =
        is_funded(gauge) ? nat_subtract(gauge->balance, gauge->purse->fee, lasting()) : nat_of(1);
    Order order =
        transfer_order(&gauge->holder->key, throw_away_account(gauge->holder, NO_SUBACCOUNT),
                       throw_away_account(gauge->other, NO_SUBACCOUNT), amount);
    if (gauge->limit->is_window)
        order.asked.stamp = time_field(time_minus(now + LEEWAY, size * MINUTE));
    else
        order.asked.memo =
            (BytesField){FIELD_PRESENT, bytes_of(arena_array(lasting(), size, 1), size)};
    return order;
}

/* ICRC-1 has no error for a long memo, so ledgers trap or say GenericError. */
static bool is_beyond(const Gauge *gauge, const CallOutcome *outcome, uint64_t sent) {
    if (gauge->limit->is_window)
        return outcome_is(outcome, "TooOld") && outcome->time < sent + LEEWAY;
    return outcome->is_own_doing || outcome_is(outcome, "GenericError");
}

static bool try_size(Gauge *gauge, uint64_t size, bool *is_within, Error *error) {
    CallOutcome outcome = {0};
    for (int i = 0; i < TRIES; i++) {
        uint64_t now = clock_now(&gauge->purse->probe->clock);
        Order order = order_at(gauge, size, now);
        if (!purse_send(gauge->purse, gauge->limit->check, "measuring", &order, &outcome, error))
            return false;
        *is_within = outcome_is(&outcome, is_funded(gauge) ? "Ok" : "InsufficientFunds");
        if (*is_within && is_funded(gauge)) {
            ThrowAway *payer = gauge->holder;
            gauge->holder = gauge->other;
            gauge->other = payer;
            gauge->balance = order.asked.amount.value;
        }
        gauge->refusal = *is_within ? gauge->refusal : outcome.text;
        if (*is_within || is_beyond(gauge, &outcome, now))
            return true;
    }
    return FAIL(error, "a transfer from %s account got %s",
                is_funded(gauge) ? "a funded" : "an empty", outcome.text);
}

/* `*out` is the largest size that is within the limit, or 0. */
static bool search(Gauge *gauge, uint64_t *out, Error *error) {
    const Limit *limit = gauge->limit;
    const uint64_t *usual = limit->usual;
    uint64_t beyond = limit->most;
    bool is_within = false;
    if (!try_size(gauge, limit->most, &is_within, error))
        return false;
    *out = is_within ? limit->most : 0;
    while (*out + 1 < beyond) {
        while (*usual && (*usual <= *out || *usual >= beyond))
            usual++;
        uint64_t size = *usual ? *usual : *out + (beyond - *out) / 2;
        if (!try_size(gauge, size, &is_within, error))
            return false;
        *(is_within ? out : &beyond) = size;
    }
    return true;
}

static bool measure(Purse *purse, const Limit *limit, uint64_t *out, Error *error) {
    Gauge gauge = {purse, .limit = limit};
    status_set("Measuring: %s", limit->check);
    if (!purse_add_key(purse, &gauge.holder, error) || !purse_add_key(purse, &gauge.other, error) ||
        !search(&gauge, out, error))
        return false;
    if (*out == limit->most) {
        gauge.balance = measuring_funds(purse->fee);
        if (!purse_fund(purse, limit->check, gauge.holder, NO_SUBACCOUNT, gauge.balance, error) ||
            !search(&gauge, out, error))
            return false;
    }
    return *out || FAIL(error, "every transfer with a %s got %s",
                        limit->is_window ? "stamp" : "memo", gauge.refusal);
}

static bool measure_window(Purse *purse, Error *error) {
    static const Limit limit = {
        "window",
        true,
        (uint64_t)LIMIT_PROBED_WINDOW_DAYS * MINUTES_PER_DAY,
        {MINUTES_PER_DAY, MINUTES_PER_DAY + 1, MINUTES_PER_DAY + 2, MINUTES_PER_DAY + 3}};
    uint64_t minutes = 0;
    bool ok = measure(purse, &limit, &minutes, error) &&
              (minutes < limit.most || FAIL(error, "it executed a call whose stamp was %d days old",
                                            LIMIT_PROBED_WINDOW_DAYS));
    if (ok)
        purse->probe->state.window = time_field(minutes * MINUTE);
    return probe_conclude(
        purse->probe, limit.check, ok,
        lasting_printf("a stamp may be %s old", duration_text(minutes * MINUTE).text), error);
}

static bool measure_memo(Purse *purse, Error *error) {
    static const Limit limit = {"memo_limit", false, LIMIT_PROBED_MEMO_BYTES, {32, 33, 80, 81}};
    uint64_t size = 0;
    bool ok = measure(purse, &limit, &size, error);
    if (ok)
        purse->probe->state.memo_limit = (NatField){FIELD_PRESENT, nat_of(size)};
    const char *found = lasting_printf("a memo may have %" PRIu64 " bytes%s", size,
                                       size == limit.most ? " or more" : "");
    ok = ok && (size >= STANDARD_MEMO_BYTES ||
                FAIL(error, "%s, and ICRC-1 asks for %d", found, STANDARD_MEMO_BYTES));
    return probe_conclude(purse->probe, limit.check, ok, found, error);
}

bool measure_limits(Purse *purse, Error *error) {
    return measure_window(purse, error) &&
           (result_failed_verification(&purse->probe->base) || measure_memo(purse, error));
}
