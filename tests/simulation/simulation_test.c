/* Exports of simulated worlds, judged through the public header and held against the truth. */
#include "audit/include/icrc3_audit.h"
#include "tests/simulation/world.h"

enum {
    EXPORTS = 5,
    MARGIN = 300,
    WINDOW = MODEL_DAY + 120,
    END_OF_TIME = 10 * MODEL_DAY,
    LARGEST_WORLD = 10000,
};

typedef struct {
    size_t time;
    size_t length;   /* of the certified log */
    size_t first;    /* the first block that it holds */
    bool is_damaged; /* it lacks some later block */
} Export;

static const char *const outcomes[] = {"found",         "answered",        "too_old",
                                       "window_passed", "ingress_expired", "ambiguous"};
static size_t tally[COUNT_OF(outcomes)];

static Export write_export(World *world, size_t time) {
    const Log *log = &world->ledger.log;
    Export export = {time, model_length_before(&world->ledger, time), 0, false};
    bool is_whole = time == END_OF_TIME || roll(world, 2);
    size_t end = min_size(log->count, export.length + roll(world, 3));
    export.first = is_whole ? 0 : roll(world, export.length);
    export.is_damaged = !is_whole && export.length - export.first > 1 && !roll(world, 3);
    size_t cut = export.first + 1;
    cut += export.is_damaged ? roll(world, export.length - cut) : 0;
    size_t resumed = export.is_damaged ? cut + 1 + roll(world, 3) : cut;
    write_file("early", log_records(log, export.first, cut, export.first));
    write_file("late", resumed < end ? log_records(log, resumed, end, resumed)
                                     : log_records(log, export.first, cut, export.first));
    write_tip("tip", model_tip(&world->ledger, time));
    return export;
}

/* Whether the client could show, at that time, that no send of the call can land any more. */
static bool is_closed(const Dialect *dialect, const ModelCall *call, size_t time) {
    bool knows_window = dialect->window || strcmp(dialect->profile, "generic") != 0;
    if (knows_window && time > call->request.stamp + WINDOW + MARGIN + 1)
        return true;
    if (call->has_unbounded_send || time < call->last_answer + MARGIN)
        return false;
    return !call->has_unknown_send ||
           (!dialect->executes_later && call->request.caller.owner != 'M' &&
            time > call->last_expiry + MARGIN);
}

static bool can_be_decided(const World *world, const ModelCall *call, Export export) {
    const Dialect *dialect = world->ledger.dialect;
    bool ids_are_sure = !export.first || (dialect->index_bytes >= 0 && !dialect->is_icp);
    if (call->may_stay_in_doubt || export.is_damaged || !ids_are_sure)
        return false;
    if (call->block)
        return call->block >= export.first && call->block < export.length;
    /* A Motoko index may read both ways, and then satisfies no floor. */
    return export.first <= (dialect->is_motoko ? 0 : call->floor) &&
           is_closed(dialect, call, export.time);
}

static const char *broken_property(const World *world, const ModelCall *call, Export export,
                                   const icrc3_intent *intent, bool was_decided) {
    const icrc3_verdict *verdict = &intent->verdict;
    bool is_whole = !export.first && !export.is_damaged;
    if (call->block && (verdict->status == ICRC3_ABSENT || intent->action == ICRC3_RESEND))
        return "absent, but it executes";
    if (verdict->status == ICRC3_FOUND && !call->block)
        return "found, but it never executes";
    if (verdict->status == ICRC3_FOUND && is_whole && verdict->block != call->block)
        return "found in another block";
    if (verdict->status == ICRC3_FOUND || verdict->status == ICRC3_ABSENT)
        return NULL;
    if (was_decided && is_whole && !call->may_stay_in_doubt)
        return "a later, whole export takes its verdict back";
    return can_be_decided(world, call, export) ? "it could be decided" : NULL;
}

static void check_export(World *world, size_t number, size_t time, bool *was_decided) {
    const Dialect *dialect = world->ledger.dialect;
    Export export = write_export(world, time);
    icrc3_options options = {
        .archives = (const char *[]){"late", "tip", "early"},
        .archive_count = 3,
        .journal = "journal",
        .root_key = "root.der",
        .profile = dialect->profile,
        .window = dialect->window,
        .minting_account = dialect->has_minter ? expand("$F") : NULL,
        .threads = 1,
    };
    icrc3_report *report = NULL;
    icrc3_error error;
    cr_assert(icrc3_audit(&options, &report, &error), "%s", error.message);
    cr_assert_eq(icrc3_report_verified(report), !export.is_damaged, "world %zu", number);
    for (size_t i = 0; i < world->call_count; i++) {
        icrc3_intent intent;
        MUST(icrc3_report_intent(report, i, &intent));
        const char *broken =
            broken_property(world, &world->calls[i], export, &intent, was_decided[i]);
        if (broken)
            cr_assert_fail("world %zu (%s), call %zu, export at %zu s: %s (%s)", number,
                           dialect->name, i, time, broken, intent.verdict.reason);
        const char *outcome = intent.verdict.status == ICRC3_FOUND ? "found"
                              : intent.verdict.closed_by           ? intent.verdict.closed_by
                                                                   : "ambiguous";
        for (size_t kind = 0; kind < COUNT_OF(outcomes); kind++)
            tally[kind] += strcmp(outcome, outcomes[kind]) == 0;
        was_decided[i] |= strcmp(outcome, "ambiguous") != 0;
    }
    icrc3_report_free(report);
}

/* The first worlds are small, so that a short run still meets every dialect more than once. */
static size_t check_world(size_t number) {
    World world = {.seed = number, .ledger.dialect = &dialects[number % dialect_count]};
    world_live(&world, 1 + roll(&world, min_size(200 * (number + 1), LARGEST_WORLD)));
    world_write_journal(&world, "journal");
    bool *was_decided = arena_array(&test_arena, world.call_count, sizeof *was_decided);
    size_t time = 3600;
    for (int i = 1; i <= EXPORTS; i++) {
        time = i < EXPORTS ? time + roll(&world, 2 * MODEL_DAY / 3) : END_OF_TIME;
        check_export(&world, number, time, was_decided);
    }
    model_free(&world.ledger);
    return world.call_count;
}

Test(simulation, a_verdict_is_true_and_whatever_can_be_decided_is) {
    const char *given = getenv("ICRC3_SIMULATED_CALLS");
    size_t wanted = given ? strtoull(given, NULL, 10) : 15000;
    size_t calls = 0;
    size_t worlds = 0;
    enter_scratch();
    for (ArenaMark start = test_arena.top; calls < wanted; arena_rewind(&test_arena, start))
        calls += check_world(worlds++);
    if (given)
        printf("%zu calls in %zu worlds\n", calls, worlds);
    for (size_t kind = 0; kind < COUNT_OF(outcomes); kind++) {
        cr_expect_gt(tally[kind], 0, "no verdict was %s", outcomes[kind]);
        if (given)
            printf("%s: %zu\n", outcomes[kind], tally[kind]);
    }
    fflush(stdout);
}
