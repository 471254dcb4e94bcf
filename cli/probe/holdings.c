/* The ledger's figures against the replay. It may be busy, so a figure holds if the replay
 * reaches it at any block between the tips that were taken before and after asking. */
#include "cli/network/status.h"
#include "cli/probe/reading.h"

enum {
    DIFFERENCES_SHOWN = 3
};

static const char *const check_names[READING_KINDS] = {"supply", "balances", "allowances"};

typedef struct {
    Readings readings;
    size_t live;       /* that the replay has, whether or not they are asked for */
    size_t live_asked; /* of those */
    bool is_closed;    /* its check has been noted */
    bool has_result;   /* of a wider survey, which stands unless these differ */
} Group;

typedef struct {
    Probe *probe;
    Group groups[READING_KINDS];
    Span asked; /* by the network's clock */
    Arena scratch;
} Survey;

typedef struct {
    const void *row;
    double size;
    uint64_t draw;
} Candidate;

typedef LIST(Candidate) Candidates;

static int by_draw(const void *a, const void *b) {
    return compare_u64(((const Candidate *)a)->draw, ((const Candidate *)b)->draw);
}

static int largest_first(const void *a, const void *b) {
    double first = ((const Candidate *)a)->size;
    double second = ((const Candidate *)b)->size;
    return first == second ? by_draw(a, b) : (first < second) - (first > second);
}

/* Half of those that are kept are the largest, and the rest are drawn. */
static void keep_at_most(Candidates *candidates, size_t most) {
    if (candidates->count <= most)
        return;
    LIST_SORT(*candidates, largest_first);
    qsort(candidates->items + most / 2, candidates->count - most / 2, sizeof(Candidate), by_draw);
    candidates->count = most;
}

/* The log does not show what those burns took from allowances to the minter. */
static bool may_be_lower(const ProvenLog *log, const Allowance *allowance) {
    return log->replay.burns_without_spender.count &&
           account_equal(&allowance->spender, &log_rules(log)->minting_account.value);
}

static void add_reading(Group *group, ReadingKind kind, const void *row) {
    Reading reading = {.kind = kind};
    if (kind == READING_BALANCE) {
        reading.account = ((const Holding *)row)->account;
    } else {
        reading.account = ((const Allowance *)row)->from;
        reading.spender = ((const Allowance *)row)->spender;
    }
    reading.account.subaccount_given = false;
    LIST_PUSH(group->readings, reading);
}

/* Some that were emptied, spent or have expired are asked for too, since those may come back. */
static void choose(Survey *survey, ReadingKind kind) {
    const ProvenLog *log = &survey->probe->log;
    const RowSet *rows = kind == READING_BALANCE ? &log->books->holdings : &log->books->allowances;
    Group *group = &survey->groups[kind];
    Candidates live = {0};
    Candidates spent = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const void *row = (const uint8_t *)rows->rows + i * rows->row_size;
        const Amount *amount = kind == READING_BALANCE ? &((const Holding *)row)->balance
                                                       : &((const Allowance *)row)->amount;
        bool is_live = kind == READING_BALANCE ? !amount_is_zero(amount)
                                               : allowance_is_live(row, log->tip.certificate.time);
        Candidates *list = is_live ? &live : &spent;
        group->live += is_live;
        if (kind == READING_BALANCE || !may_be_lower(log, row))
            LIST_PUSH(*list, (Candidate){row, amount_approximate(amount),
                                         log_draw(log, bytes_of(row, rows->key_size))});
    }
    keep_at_most(&live, LIMIT_PROBED_FIGURES);
    keep_at_most(&spent, LIMIT_PROBED_ZEROS);
    group->live_asked = live.count;
    LIST_APPEND(live, spent);
    FOR_EACH (candidate, live)
        add_reading(group, kind, candidate->row);
    release(live.items);
    release(spent.items);
}

static void choose_all(Survey *survey) {
    Probe *probe = survey->probe;
    const Rules *rules = log_rules(&probe->log);
    Group *allowances = &survey->groups[READING_ALLOWANCE];
    LIST_PUSH(survey->groups[READING_SUPPLY].readings, (Reading){.kind = READING_SUPPLY});
    choose(survey, READING_BALANCE);
    if (HAS(rules->minting_account))
        add_reading(&survey->groups[READING_BALANCE], READING_BALANCE,
                    &(Holding){.account = rules->minting_account.value});
    const char *lack = NULL;
    if (!profile_shows_owners(rules->profile))
        lack = "this ledger's blocks hide the owners, without which it cannot be asked";
    else if (!probe_claims(probe, "ICRC-2") && !probe->log.books->allowances.count)
        lack = "the ledger does not claim ICRC-2";
    allowances->is_closed = lack != NULL;
    if (lack)
        probe_note(probe, check_names[READING_ALLOWANCE], PROBE_SKIPPED, "%s", lack);
    else
        choose(survey, READING_ALLOWANCE);
}

/* What the replay has now, of an allowance as it is at `time`. */
static SignedNat replayed(Survey *survey, const Reading *reading, uint64_t time,
                          TimeField *expires_at) {
    Books *books = survey->probe->log.books;
    *expires_at = (TimeField){0};
    if (reading->kind == READING_SUPPLY)
        return amount_value(&books->supply, &survey->scratch);
    if (reading->kind == READING_BALANCE)
        return books_balance(books, &reading->account, &survey->scratch);
    const Allowance *allowance =
        row_set_find(&books->allowances, (Account[]){reading->account, reading->spender});
    if (!allowance || !allowance_is_live(allowance, time))
        return (SignedNat){0};
    *expires_at = allowance->expires_at;
    return amount_value(&allowance->amount, &survey->scratch);
}

static bool holds_at(Survey *survey, const Reading *reading, uint64_t time) {
    TimeField expires_at;
    SignedNat amount = replayed(survey, reading, time, &expires_at);
    return reading_is(reading, amount, expires_at);
}

/* Drops those that hold, so that a long run of blocks costs little. */
static void tick_off(Survey *survey) {
    arena_clear(&survey->scratch);
    for (Group *group = survey->groups; group < survey->groups + READING_KINDS; group++) {
        size_t kept = 0;
        FOR_EACH (reading, group->readings)
            if (!holds_at(survey, reading, survey->asked.from) &&
                !holds_at(survey, reading, survey->asked.to))
                group->readings.items[kept++] = *reading;
        group->readings.count = kept;
    }
}

static bool see_block(void *survey, const Block *block, Error *error) {
    (void)block;
    (void)error;
    tick_off(survey);
    return true;
}

static bool ask_group(Survey *survey, ReadingKind kind, Error *error) {
    Group *group = &survey->groups[kind];
    status_set("Asking for the %s", check_names[kind]);
    if (readings_take(survey->probe, &group->readings, error))
        return true;
    group->readings.count = 0;
    group->is_closed = true;
    return probe_conclude(survey->probe, check_names[kind], false, NULL, error);
}

static bool ask_once(Survey *survey, Error *error) {
    Probe *probe = survey->probe;
    survey->asked.from = probe->log.tip.certificate.time;
    for (ReadingKind kind = 0; kind < READING_KINDS; kind++)
        if (!ask_group(survey, kind, error))
            return false;
    survey->asked.to = clock_now(&probe->clock);
    tick_off(survey);
    return log_catch_up(probe, &(LogWatcher){see_block, survey}, error);
}

static void describe_difference(Survey *survey, const Reading *reading, Buffer *text) {
    TimeField expires_at;
    SignedNat amount = replayed(survey, reading, survey->asked.to, &expires_at);
    if (reading->kind != READING_SUPPLY)
        buffer_printf(text, "for %s ", account_text(&reading->account).text);
    if (reading->kind == READING_ALLOWANCE)
        buffer_printf(text, "to %s ", account_text(&reading->spender).text);
    buffer_printf(
        text, "the ledger says %s, and its log %s",
        reading_text(survey->probe, (SignedNat){.magnitude = reading->given}, reading->expires_at),
        reading_text(survey->probe, amount, expires_at));
}

static void conclude_group(Survey *survey, ReadingKind kind) {
    Probe *probe = survey->probe;
    const Group *group = &survey->groups[kind];
    size_t wrong = group->readings.count;
    Buffer text = {0};
    if (group->has_result && !wrong)
        return;
    if (group->has_result)
        buffer_printf(&text, "after the canaries, ");
    if (kind == READING_SUPPLY && !wrong)
        buffer_printf(&text, "it agrees with the log");
    else if (!wrong)
        buffer_printf(&text, "they agree with the log: %zu of %zu asked for", group->live_asked,
                      group->live);
    else if (kind != READING_SUPPLY)
        buffer_printf(&text, "%zu differ%s: ", wrong, wrong == 1 ? "s" : "");
    for (size_t i = 0; i < min_size(wrong, DIFFERENCES_SHOWN); i++) {
        buffer_printf(&text, "%s", i ? "; " : "");
        describe_difference(survey, &group->readings.items[i], &text);
    }
    if (wrong && (!probe->log.books->is_complete || probe->log.replay.feeless_approvals.count))
        buffer_printf(&text, "; the log does not show the effect of every block, so check "
                             "--profile, and see icrc3-audit balances");
    probe_note(probe, check_names[kind], wrong ? PROBE_FAILED : PROBE_PASSED, "%s",
               buffer_text(&text));
}

static size_t readings_left(const Survey *survey) {
    size_t left = 0;
    for (ReadingKind kind = 0; kind < READING_KINDS; kind++)
        left += survey->groups[kind].readings.count;
    return left;
}

static bool carry_out(Survey *survey, Error *error) {
    Probe *probe = survey->probe;
    bool ok = true;
    for (unsigned round = 0; ok && readings_left(survey) && readings_start_round(probe, round);
         round++)
        ok = ask_once(survey, error);
    for (ReadingKind kind = 0; kind < READING_KINDS; kind++) {
        if (survey->groups[kind].is_closed)
            continue;
        if (ok)
            conclude_group(survey, kind);
        else
            probe_note(probe, check_names[kind], PROBE_SKIPPED, "the log could not be followed");
    }
    return ok || probe_conclude(probe, "log", false, NULL, error);
}

bool check_holdings(Probe *probe, Error *error) {
    Survey survey = {.probe = probe};
    choose_all(&survey);
    return carry_out(&survey, error);
}

static AccountField last_collector(const FeeState *fees) {
    if (fees->uses_icrc107)
        return fees->icrc107_collector;
    return fees->named.count ? fees->named.items[fees->named.count - 1].collector
                             : (AccountField){0};
}

bool check_holdings_after_calls(Probe *probe, const Principal *funder, Error *error) {
    Survey survey = {.probe = probe};
    Group *supply = &survey.groups[READING_SUPPLY];
    Group *balances = &survey.groups[READING_BALANCE];
    Account own = rules_account(log_rules(&probe->log), &(Account){.owner = *funder});
    AccountField collector = last_collector(&probe->log.replay.fees);
    supply->has_result = balances->has_result = true;
    survey.groups[READING_ALLOWANCE].is_closed = true;
    LIST_PUSH(supply->readings, (Reading){.kind = READING_SUPPLY});
    add_reading(balances, READING_BALANCE, &(Holding){.account = own});
    if (HAS(collector))
        add_reading(balances, READING_BALANCE, &(Holding){.account = collector.value});
    return carry_out(&survey, error);
}
