#include "cli/probe/canaries.h"

#include "cli/program.h"
#include "decoders/json/json.h"

#include <unistd.h>

enum {
    MEASURES = 2,
    SWEEP_ROUNDS = 2,
};

static bool add_scenario(Canaries *canaries, const Node *document, const char *file, Error *error) {
    const char *ending = strrchr(file, '.');
    const char *name = lasting_printf("scenario:%.*s",
                                      (int)(ending ? (size_t)(ending - file) : strlen(file)), file);
    Scenario scenario;
    FOR_EACH (other, canaries->scenarios)
        if (strcmp(other->name, name) == 0)
            return FAIL(error, "a built-in or earlier scenario has this name; rename the file");
    if (!scenario_read(document, name, &scenario, error))
        return false;
    LIST_PUSH(canaries->scenarios, scenario);
    return true;
}

static bool read_scenarios(Canaries *canaries, Result *base, Error *error) {
    Node *document = NULL;
    for (const BuiltInScenario *own = built_in_scenarios; own->name; own++)
        if (!json_parse(bytes_of_text((const char *)own->text), lasting(), &document, error) ||
            !add_scenario(canaries, document, own->name, error))
            return FAIL_AT(error, "the built-in %s", own->name);
    FOR_VALUES (path, base->request, OPTION_SCENARIO) {
        if (!json_read_file(base->files, *path, &document, error) ||
            !add_scenario(canaries, document, path_name(*path), error))
            return FAIL_AT(error, "%s", *path);
        LIST_PUSH(base->sources, (Source){"scenario", files_find(base->files, *path)});
    }
    return true;
}

bool canaries_prepare(Canaries *canaries, Probe *probe, Error *error) {
    const char *const *values = probe->base.request->values;
    const char *identity = values[OPTION_IDENTITY];
    *canaries = (Canaries){.purse.probe = probe, .is_wanted = identity != NULL};
    if (!identity)
        return !values[OPTION_SCENARIO] ||
               FAIL(error, "--scenario sends calls, so it needs --identity");
    if (!key_load(identity, &canaries->purse.identity, error))
        return FAIL_AT(error, "--identity");
    LIST_PUSH(probe->base.files->guarded, identity);
    return read_scenarios(canaries, &probe->base, error);
}

typedef struct {
    Nat funds; /* with the fees for sending them */
    Nat burns;
} Budget;

static Budget budget_of(const Canaries *canaries) {
    Nat fee = canaries->purse.fee;
    Budget budget = {0};
    FOR_EACH (scenario, canaries->scenarios) {
        if (scenario_obstacle(scenario, &canaries->purse))
            continue;
        FOR_EACH (fund, scenario->funds)
            budget.funds = nat_add(nat_add(budget.funds, fee, lasting()),
                                   quantity_value(fund->quantity, fee).magnitude, lasting());
        FOR_EACH (step, scenario->steps)
            if (step->party[PARTY_TO] != NO_PLACE &&
                scenario->places.items[step->party[PARTY_TO]].role == MINTER_ROLE)
                budget.burns =
                    nat_add(budget.burns, quantity_value(step->amount, fee).magnitude, lasting());
    }
    return budget;
}

bool canaries_approve(Canaries *canaries, Error *error) {
    const Probe *probe = canaries->purse.probe;
    Nat fee = canaries->purse.fee = probe->state.fee.value;
    if (!canaries->is_wanted || !HAS(probe->state.fee))
        return true;
    Budget budget = budget_of(canaries);
    Nat most_burned =
        nat_multiply(nat_equal(fee, nat_of(0)) ? nat_of(1) : fee, LIMIT_BURNED_FEES, lasting());
    if (nat_compare(budget.burns, most_burned) > 0)
        return FAIL(error, "the scenarios would burn %s, and the limit is %d fees",
                    probe_amount(probe, budget.burns), LIMIT_BURNED_FEES);
    if (!probe->base.settings.root.is_mainnet)
        return true;
    Nat measuring =
        nat_multiply(nat_add(measuring_funds(fee), fee, lasting()), MEASURES, lasting());
    const char *cost = lasting_printf(
        "this is mainnet, and the canaries move real tokens: they can cost %s up to %s, at a fee "
        "of %s",
        principal_text(&canaries->purse.identity.principal).text,
        probe_amount(probe, nat_add(budget.funds, measuring, lasting())), probe_amount(probe, fee));
    if (!probe->base.request->values[OPTION_YES])
        return FAIL(error, "%s; give --yes to send them, or leave out --identity", cost);
    complain(PROBE, cost);
    return true;
}

static bool check_funds(Canaries *canaries, Error *error) {
    Purse *purse = &canaries->purse;
    Probe *probe = purse->probe;
    Account own = {.owner = purse->identity.principal};
    Nat needed = budget_of(canaries).funds;
    Nat held;
    if (purse_is_minter(purse, &own.owner))
        return true;
    return query_figure(&probe->source.replica, &probe->source.ledger, &own, lasting(), &held,
                        error) &&
           (nat_compare(held, needed) >= 0 ||
            FAIL(error, "%s holds %s, and the canaries need %s, so none was sent",
                 account_text(&own).text, probe_amount(probe, held), probe_amount(probe, needed)));
}

/* Scenarios that wait do so together, after the others. */
static bool play_all(Canaries *canaries, Error *error) {
    Purse *purse = &canaries->purse;
    LIST(Play *) plays = {0};
    FOR_EACH (scenario, canaries->scenarios) {
        const char *obstacle = scenario_obstacle(scenario, purse);
        probe_note(purse->probe, scenario->name, PROBE_SKIPPED, "%s",
                   obstacle ? obstacle : "the network's answers do not verify");
        if (!obstacle)
            LIST_PUSH(plays, play_new(scenario, purse));
    }
    for (int may_wait = 0; may_wait <= 1; may_wait++)
        FOR_EACH (play, plays)
            if (!result_failed_verification(&purse->probe->base) &&
                !play_on(*play, may_wait, error))
                return false;
    return true;
}

static bool send_all(Canaries *canaries, Error *error) {
    Purse *purse = &canaries->purse;
    Probe *probe = purse->probe;
    /* What stays of an earlier run's is tried again with the rest, and reported then. */
    bool ok = clock_sync(probe, error) &&
              (purse_sweep(purse, true, error) || error->kind == ERROR_INPUT) &&
              check_funds(canaries, error);
    if (!probe_conclude(
            probe, "canaries", ok,
            lasting_printf("paid by %s", principal_text(&purse->identity.principal).text), error))
        return false;
    probe->state.ran_canaries = ok;
    return !ok || (measure_limits(purse, error) && play_all(canaries, error));
}

static const char *where_kept(const Probe *probe) {
    return lasting_printf("the keys stay in %s; run again with this --out and an --identity",
                          probe_path(probe, KEYS_FILE));
}

/* A key goes only when the certified log shows that it is empty, since a ledger that has lost
 * count, or a replica that lags, may say 0 of tokens that are there. */
static bool sweep_and_check(Purse *purse, Error *error) {
    Probe *probe = purse->probe;
    Error cause = {0};
    Nat left = {0};
    for (int round = 0; round < SWEEP_ROUNDS; round++) {
        if (!purse_sweep(purse, round > 0, &cause) && cause.kind == ERROR_SYSTEM) {
            *error = cause;
            return false;
        }
        if (!check_receipts(purse, error)) {
            probe_note(probe, "sweep", PROBE_FAILED, "the log could not be followed, so %s",
                       where_kept(probe));
            return probe_conclude(probe, "log", false, NULL, error);
        }
        if (!purse_close(purse, &left, error))
            return false;
        if (nat_equal(left, nat_of(0))) {
            probe_note(probe, "sweep", PROBE_PASSED, "all that a fee can move was sent back%s%s",
                       purse->keys.count ? ", but an unanswered call may still execute, so " : "",
                       purse->keys.count ? where_kept(probe) : "");
            return true;
        }
    }
    probe_note(probe, "sweep", PROBE_FAILED, "by the log, %s has not come back (%s), so %s",
               probe_amount(probe, left),
               cause.kind ? cause.message : "the ledger says that it has", where_kept(probe));
    return true;
}

bool canaries_run(Canaries *canaries, const char *obstacle, Error *error) {
    Purse *purse = &canaries->purse;
    Probe *probe = purse->probe;
    Error later;
    if (!canaries->is_wanted)
        obstacle = "they need --identity";
    else if (!obstacle && !HAS(probe->state.fee))
        obstacle = "the ledger does not say its fee";
    if (obstacle) {
        probe_note(probe, "canaries", PROBE_SKIPPED, "%s", obstacle);
        if (purse->keys.count)
            probe_note(probe, "sweep", PROBE_SKIPPED, "an earlier run may have left tokens: %s",
                       where_kept(probe));
        return true;
    }
    bool was_sent = send_all(canaries, error);
    if (sweep_and_check(purse, was_sent ? error : &later) && was_sent)
        return true;
    return access(probe_path(probe, KEYS_FILE), F_OK) == 0 &&
           FAIL_AT(error, "%s", where_kept(probe));
}
