/* One scenario on one ledger. After each step, every account and allowance that the scenario names
 * anywhere must be as its steps so far say. */
#include "cli/network/status.h"
#include "cli/probe/canaries.h"
#include "cli/probe/reading.h"

#define LONGEST_STANDSTILL MINUTE

typedef struct {
    Nat amount;
    TimeField expires_at;
} Granted;

typedef struct {
    Order order;
    uint64_t block;
} Executed;

struct Play {
    const Scenario *scenario;
    Purse *purse;
    ThrowAway **keys;    /* by role */
    Amount *balances;    /* by place */
    Granted *allowances; /* by pair */
    LIST(Executed) executed;
    size_t next;
    uint64_t now; /* when it was funded */
    const char *skipped;
    bool is_over;
};

static bool is_negative(Quantity quantity, const Purse *purse) {
    return quantity_value(quantity, purse->fee).is_negative;
}

const char *scenario_obstacle(const Scenario *scenario, const Purse *purse) {
    const Probe *probe = purse->probe;
    bool lacks_fee = false;
    FOR_EACH (place, scenario->places)
        if (place->role == MINTER_ROLE && !HAS(probe->state.minting_account))
            return "the ledger has no minting account";
    if (scenario->pairs.count && !probe_claims(probe, "ICRC-2"))
        return "the ledger does not claim ICRC-2";
    FOR_EACH (fund, scenario->funds)
        lacks_fee |= is_negative(fund->quantity, purse);
    FOR_EACH (step, scenario->steps) {
        lacks_fee |= is_negative(step->amount, purse) || is_negative(step->fee, purse) ||
                     is_negative(step->expected_allowance, purse);
        FOR_EACH (change, step->allowances)
            lacks_fee |= is_negative(change->quantity, purse);
    }
    return lacks_fee ? "the ledger's fee is too low for its amounts" : NULL;
}

Play *play_new(const Scenario *scenario, Purse *purse) {
    Play play = {scenario, purse, allocate(scenario->roles.count, sizeof(ThrowAway *)),
                 allocate(scenario->places.count, sizeof(Amount)),
                 .allowances = allocate(scenario->pairs.count + 1, sizeof(Granted))};
    return LASTING_COPY(play);
}

static const Place *place_at(const Play *play, size_t index) {
    return &play->scenario->places.items[index];
}

static Account account_at(const Play *play, size_t index) {
    const Place *place = place_at(play, index);
    return place->role == MINTER_ROLE
               ? play->purse->probe->state.minting_account.value
               : throw_away_account(play->keys[place->role], place->subaccount);
}

static SignedNat balance_at(const Play *play, size_t index) {
    return amount_value(&play->balances[place_at(play, index)->same_as], lasting());
}

static NatField nat_of_quantity(const Play *play, Quantity quantity) {
    return (NatField){quantity.is_given ? FIELD_PRESENT : FIELD_ABSENT,
                      quantity_value(quantity, play->purse->fee).magnitude};
}

static void change_balance(Play *play, const Expectation *change) {
    SignedNat by = quantity_value(change->quantity, play->purse->fee);
    amount_add(&play->balances[place_at(play, change->subject)->same_as], by.magnitude,
               by.is_negative ? -1 : 1);
}

/* The places come first, and then the pairs. */
static bool compare_reading(const Play *play, Reading *reading, size_t index, Error *error) {
    const Scenario *scenario = play->scenario;
    const Probe *probe = play->purse->probe;
    SignedNat expected;
    TimeField expires_at = {0};
    const char *what = NULL;
    if (reading->kind == READING_BALANCE) {
        expected = balance_at(play, index);
        what = lasting_printf("balance of %s", place_at(play, index)->text);
    } else {
        index -= scenario->places.count;
        expected = (SignedNat){.magnitude = play->allowances[index].amount};
        expires_at = play->allowances[index].expires_at;
        what = lasting_printf("allowance of %s to %s",
                              place_at(play, scenario->pairs.items[index].from)->text,
                              place_at(play, scenario->pairs.items[index].spender)->text);
    }
    reading->agrees = reading_is(reading, expected, expires_at);
    return reading->agrees ||
           FAIL(error, "the %s is %s, and should be %s", what,
                reading_text(probe, (SignedNat){.magnitude = reading->given}, reading->expires_at),
                reading_text(probe, expected, expires_at));
}

static bool check_effects(const Play *play, Error *error) {
    Readings readings = {0};
    bool agree = false;
    for (size_t i = 0; i < play->scenario->places.count; i++)
        LIST_PUSH(readings, (Reading){READING_BALANCE, .account = account_at(play, i)});
    FOR_EACH (pair, play->scenario->pairs)
        LIST_PUSH(readings, (Reading){READING_ALLOWANCE, account_at(play, pair->from),
                                      .spender = account_at(play, pair->spender)});
    for (unsigned round = 0; !agree && readings_start_round(play->purse->probe, round); round++) {
        if (!readings_take(play->purse->probe, &readings, error))
            return false;
        agree = true;
        for (size_t i = readings.count; i--;) /* so that the error is the first one's */
            agree &= compare_reading(play, &readings.items[i], i, error);
    }
    return agree;
}

static bool start(Play *play, Error *error) {
    const Scenario *scenario = play->scenario;
    for (size_t i = 0; i < scenario->roles.count; i++)
        if (!purse_add_key(play->purse, &play->keys[i], error))
            return false;
    FOR_EACH (place, scenario->places)
        if (place->subaccount > 0)
            play->keys[place->role]->subaccounts |= 1U << place->subaccount;
    FOR_EACH (fund, scenario->funds) {
        const Place *place = place_at(play, fund->subject);
        if (!purse_fund(play->purse, scenario->name, play->keys[place->role], place->subaccount,
                        nat_of_quantity(play, fund->quantity).value, error))
            return false;
        change_balance(play, fund);
    }
    if (!check_effects(play, error))
        return FAIL_AT(error, "after funding");
    play->now = clock_now(&play->purse->probe->clock);
    return true;
}

static BytesField memo_in(const Play *play, const Step *step) {
    const NatField *limit = &play->purse->probe->state.memo_limit;
    size_t size = step->memo_size;
    if (!size)
        return step->memo;
    if (size == LONGEST_MEMO)
        size = HAS(*limit) ? (size_t)limit->value.small : STANDARD_MEMO_BYTES;
    uint8_t *memo = arena_alloc(lasting(), size);
    for (size_t i = 0; i < size; i++)
        memo[i] = (uint8_t)(UINT8_MAX - i);
    return (BytesField){FIELD_PRESENT, bytes_of(memo, size)};
}

static Order order_of(const Play *play, const Step *step) {
    const Place *caller = place_at(play, step->party[step->method->caller_is]);
    Order order = {&play->keys[caller->role]->key,
                   step->method,
                   {step->method->operation, .amount = nat_of_quantity(play, step->amount),
                    .fee = nat_of_quantity(play, step->fee),
                    .expected_allowance = nat_of_quantity(play, step->expected_allowance),
                    .stamp = moment_value(step->stamp, play->now),
                    .expires_at = moment_value(step->expires_at, play->now),
                    .memo = memo_in(play, step)}};
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (step->party[party] != NO_PLACE)
            order.asked.party[party] =
                (AccountField){FIELD_PRESENT, account_at(play, step->party[party])};
    return order;
}

static bool answer_fits(const char *expected, const CallOutcome *outcome) {
    if (strcmp(expected, "refused") != 0)
        return outcome_is(outcome, expected);
    return outcome->is_certified && !outcome_is(outcome, "Ok") &&
           !outcome_is(outcome, "TemporarilyUnavailable") &&
           (outcome->is_own_doing || !outcome_is(outcome, "rejected"));
}

static bool check_answer(const Play *play, const Step *step, const CallOutcome *outcome,
                         Error *error) {
    const char *profile = log_rules(&play->purse->probe->log)->profile->name;
    Buffer expected = {0};
    FOR_EACH (exception, step->exceptions)
        if (strcmp(exception->profile, profile) == 0)
            return answer_fits(exception->answer, outcome) ||
                   FAIL(error, "expected %s, and got %s", exception->answer, outcome->text);
    FOR_EACH (answer, step->answers) {
        if (answer_fits(*answer, outcome))
            return true;
        buffer_printf(&expected, "%s%s", expected.size ? " or " : "",
                      strcmp(*answer, "refused") == 0 ? "a refusal" : *answer);
    }
    return FAIL(error, "expected %s, and got %s", buffer_text(&expected), outcome->text);
}

static Granted *granted_in(const Play *play, const Step *step) {
    if (!step->method->is_of_icrc2)
        return NULL;
    const Scenario *scenario = play->scenario;
    return &play->allowances[scenario_pair(scenario, step->party[PARTY_FROM],
                                           step->party[PARTY_SPENDER]) -
                             scenario->pairs.items];
}

/* Ledgers differ on whether a fee, or a zero subaccount, that is spelled out makes another call. */
static bool is_repeat(const Order *a, const Order *b) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (!account_equal(&a->asked.party[party].value, &b->asked.party[party].value))
            return false;
    return a->method == b->method && same_nat(a->asked.amount, b->asked.amount) &&
           same_time(a->asked.stamp, b->asked.stamp) &&
           bytes_equal(a->asked.memo.value, b->asked.memo.value);
}

static bool check_duplicate(const Play *play, const Order *order, const CallOutcome *outcome,
                            Error *error) {
    NatField named = outcome_figure(outcome, "duplicate_of");
    const Executed *original = NULL;
    FOR_EACH (earlier, play->executed)
        if (is_repeat(&earlier->order, order) &&
            (!original || same_nat(earlier->order.asked.fee, order->asked.fee)))
            original = earlier;
    return (original && HAS(named) && nat_equal(named.value, nat_of(original->block))) ||
           FAIL(error, "Duplicate names block %s, which is not that of the first such call",
                nat_text(named.value, lasting()));
}

/* What an error states follows from the steps before it. */
static bool check_refusal(const Play *play, const Step *step, const Order *order,
                          const CallOutcome *outcome, Error *error) {
    const Granted *granted = granted_in(play, step);
    const struct {
        const char *answer;
        const char *field;
        Nat value;
    } statements[] = {
        {"BadFee", "expected_fee", play->purse->fee},
        {"InsufficientFunds", "balance", balance_at(play, step->party[PARTY_FROM]).magnitude},
        {"InsufficientAllowance", "allowance", granted ? granted->amount : nat_of(0)},
        {"AllowanceChanged", "current_allowance", granted ? granted->amount : nat_of(0)},
    };
    if (outcome_is(outcome, "Duplicate"))
        return check_duplicate(play, order, outcome, error);
    bool burns = step->party[PARTY_TO] != NO_PLACE &&
                 place_at(play, step->party[PARTY_TO])->role == MINTER_ROLE;
    for (size_t i = burns; i < COUNT_OF(statements); i++) { /* a burn has no fee to expect */
        NatField stated = outcome_figure(outcome, statements[i].field);
        if (outcome_is(outcome, statements[i].answer) &&
            !(HAS(stated) && nat_equal(stated.value, statements[i].value)))
            return FAIL(error, "%s gives the %s as %s, and should give %s", outcome->answer,
                        statements[i].field,
                        HAS(stated) ? nat_text(stated.value, lasting()) : "nothing",
                        nat_text(statements[i].value, lasting()));
    }
    return true;
}

static void apply(Play *play, const Step *step) {
    FOR_EACH (change, step->balances)
        change_balance(play, change);
    FOR_EACH (change, step->allowances)
        play->allowances[change->subject].amount = nat_of_quantity(play, change->quantity).value;
}

static bool make_call(Play *play, const Step *step, const char *about, Error *error) {
    Order order = order_of(play, step);
    CallOutcome outcome;
    if (!purse_send(play->purse, play->scenario->name, about, &order, &outcome, error))
        return false;
    if (step->skip_on && answer_fits(step->skip_on, &outcome)) {
        play->skipped = lasting_printf("%s: the ledger says %s", about, outcome.text);
        return true;
    }
    if (!check_answer(play, step, &outcome, error))
        return false;
    if (!outcome_is(&outcome, "Ok"))
        return check_refusal(play, step, &order, &outcome, error);
    LIST_PUSH(play->executed, (Executed){order, outcome.block});
    if (transaction_is_approval(&order.asked))
        granted_in(play, step)->expires_at = order.asked.expires_at;
    apply(play, step);
    return true;
}

static bool wait_until(Probe *probe, uint64_t time, Error *error) {
    const NetworkClock *clock = &probe->clock;
    while (clock_sync(probe, error)) {
        if (clock->certified > time)
            return true;
        if (monotonic_time() - clock->seen_at > LONGEST_STANDSTILL) {
            error_set(error, ERROR_SYSTEM, "the network's clock stands still");
            return false;
        }
        pause_for(min_u64(time - clock->certified + SECOND / 10, SECOND));
    }
    return false;
}

/* What holds until a wait is over cannot be shown by a network that took longer than that. */
static bool was_too_slow(const Play *play) {
    const Step *steps = play->scenario->steps.items;
    for (size_t i = play->next + 1; i < play->scenario->steps.count; i++)
        if (!steps[i].method)
            return clock_now(&play->purse->probe->clock) >=
                   moment_value(steps[i].until, play->now).value;
    return false;
}

static bool take_step(Play *play, const Step *step, Error *error) {
    const char *about = lasting_printf("step %zu%s%s", play->next + 1, step->about ? ", " : "",
                                       step->about ? step->about : "");
    bool ok = step->method ? make_call(play, step, about, error)
                           : wait_until(play->purse->probe,
                                        moment_value(step->until, play->now).value, error);
    if (!step->method)
        apply(play, step);
    if (ok && check_effects(play, error))
        return true;
    if (error->kind != ERROR_INPUT || !was_too_slow(play))
        return FAIL_AT(error, "%s", about);
    play->skipped = lasting_printf("%s: the network was too slow to tell (%s); run again", about,
                                   error->message);
    return true;
}

bool play_on(Play *play, bool may_wait, Error *error) {
    const Scenario *scenario = play->scenario;
    Probe *probe = play->purse->probe;
    if (play->is_over)
        return true;
    status_set("Running %s", scenario->name);
    bool ok = play->now || start(play, error);
    for (; ok && !play->skipped && play->next < scenario->steps.count; play->next++) {
        const Step *step = &scenario->steps.items[play->next];
        if (!step->method && !may_wait)
            return true;
        ok = take_step(play, step, error);
    }
    play->is_over = true;
    if (!ok || !play->skipped)
        return probe_conclude(probe, scenario->name, ok,
                              scenario->about ? scenario->about : "every step went as it says",
                              error);
    probe_note(probe, scenario->name, PROBE_SKIPPED, "%s", play->skipped);
    return true;
}
