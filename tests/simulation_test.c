/* A model ledger, an unreliable network and a client with a wrong clock. The model knows what
 * executed, and shares no code with the matcher. Times are seconds after $T. */
#include "tests/support/random.h"
#include "tests/support/test_ledger.h"

enum {
    CALLS = 150,
    MOST_SENDS = 3,
    HOUR = 3600,
    DRIFT = 120,
    WINDOW = 24 * HOUR,
    SKEW = 240, /* within the default margin */
    END_OF_TIME = 200 * HOUR,
};

typedef enum {
    TRANSFER,
    APPROVE,
    TRANSFER_FROM
} Kind;

typedef struct {
    Kind kind;
    char caller;
    size_t amount;
    bool has_fee;
    bool has_memo;
    size_t sent_at;
    size_t stamp; /* and the call's number, in nanoseconds */
    size_t block; /* 0 until it executes */
    const char *sends;
} ModelCall;

typedef struct {
    size_t at;
    size_t call;
} Arrival;

typedef struct {
    uint64_t seed;
    const char *profile;
    size_t skew; /* the client's clock reads the time + skew - SKEW */
    ModelCall calls[CALLS];
    Log log;
    size_t block_times[CALLS + 1];
} World;

static size_t roll(World *world, size_t bound) {
    return random_below(&world->seed, bound);
}

static void execute(World *world, size_t number, size_t now) {
    static const char *const parties[] = {"op:'xfer',from:[%c],to:[E]",
                                          "op:'approve',from:[%c],spender:[E]",
                                          "op:'xfer',from:[D],to:[E],spender:[%c]"};
    ModelCall *call = &world->calls[number];
    bool drops_fee = strcmp(world->profile, "motoko") == 0 && call->kind != TRANSFER;
    call->block = world->log.count;
    world->block_times[call->block] = now;
    log_add(&world->log,
            TEXT("ts:$T+%zus,tx:{%s,amt:%zu,ts:$T+%zus+%zun%s%s}", now,
                 TEXT(parties[call->kind], call->caller), call->amount, call->stamp, number,
                 call->has_fee && !drops_fee ? ",fee:10" : "", call->has_memo ? ",memo:#01" : ""));
}

/* The ledger's answer, by the deduplication rules of ICRC-1. */
static const char *deliver(World *world, Arrival arrival) {
    const ModelCall *call = &world->calls[arrival.call];
    if (call->stamp + WINDOW + DRIFT < arrival.at)
        return "'TooOld'";
    if (call->stamp >= arrival.at + DRIFT)
        return "'CreatedInFuture'";
    if (call->block)
        return TEXT("'Duplicate','block':%zu", call->block);
    if (!roll(world, 4))
        return "'InsufficientFunds'";
    execute(world, arrival.call, arrival.at);
    return TEXT("'Ok','block':%zu", call->block);
}

static int compare_arrivals(const void *left, const void *right) {
    const Arrival *a = left;
    const Arrival *b = right;
    return a->at != b->at ? compare_u64(a->at, b->at) : compare_u64(a->call, b->call);
}

static size_t roll_delay(World *world) {
    const size_t delays[] = {1, 600, WINDOW + 2 * HOUR};
    return roll(world, 4) ? roll(world, delays[roll(world, 3)]) : WINDOW - SKEW + roll(world, 600);
}

static void live(World *world) {
    Arrival arrivals[CALLS * MOST_SENDS];
    size_t count = 0;
    world->skew = roll(world, 2 * (size_t)SKEW);
    log_fill(&world->log, 1);
    for (size_t i = 0; i < CALLS; i++) {
        ModelCall *call = &world->calls[i];
        call->kind = (Kind)roll(world, 3);
        call->caller = "ABC"[roll(world, 3)];
        call->amount = 1 + roll(world, 3);
        call->has_fee = roll(world, 2);
        call->has_memo = roll(world, 2);
        call->sent_at = HOUR + 600 * roll(world, 60);
        call->stamp = call->sent_at + world->skew - SKEW;
        call->sends = "";
        for (size_t sends = 1 + roll(world, MOST_SENDS); sends; sends--)
            arrivals[count++] = (Arrival){call->sent_at + roll_delay(world), i};
    }
    qsort(arrivals, count, sizeof *arrivals, compare_arrivals);
    for (size_t i = 0; i < count; i++) {
        ModelCall *call = &world->calls[arrivals[i].call];
        const char *answer = roll(world, 4) ? deliver(world, arrivals[i]) : NULL;
        size_t heard_at = arrivals[i].at + roll(world, 3) + world->skew - SKEW;
        call->sends =
            TEXT("%s%s{'outcome':%s}", call->sends, *call->sends ? "," : "",
                 answer && roll(world, 2) ? TEXT("%s,'answered_at':$T+%zus", answer, heard_at)
                                          : "'unknown'");
    }
}

static size_t log_length_before(const World *world, size_t time) {
    size_t length = 1;
    while (length < world->log.count && world->block_times[length] < time)
        length++;
    return length;
}

static void write_calls(World *world) {
    static const char *const methods[] = {"icrc1_transfer", "icrc2_approve", "icrc2_transfer_from"};
    static const char *const parties[] = {"'to':'$E'", "'spender':'$E'", "'from':'$D','to':'$E'"};
    Buffer journal = {0};
    for (size_t i = 0; i < CALLS; i++) {
        const ModelCall *call = &world->calls[i];
        buffer_printf(
            &journal,
            "{'id':'%zu','ledger':'$L','caller':'$%c','method':'%s','floor':%zu,'arg':{%s,"
            "'amount':%zu,'created_at_time':$T+%zus+%zun%s%s},'sends':[%s]}\n",
            i, call->caller, methods[call->kind],
            roll(world, 2) ? log_length_before(world, call->sent_at) : 0, parties[call->kind],
            call->amount, call->stamp, i, call->has_fee ? ",'fee':10" : "",
            call->has_memo ? ",'memo':'01'" : "", call->sends);
    }
    write_journal("journal", buffer_text(&journal));
    buffer_free(&journal);
}

/* An export that is not whole lacks its start, and perhaps a block in the middle. */
static void check_export(World *world, size_t time, bool is_whole) {
    size_t length = log_length_before(world, time);
    size_t first = is_whole ? 0 : roll(world, length);
    size_t middle = first + roll(world, length - first);
    size_t resumed = middle + (!is_whole && middle + 1 < length && !roll(world, 3));
    write_file("archive/early", log_records(&world->log, first, middle, first));
    write_file("archive/late", log_records(&world->log, resumed, length, resumed));
    write_tip("archive/tip",
              log_tip(&world->log, length, (TipSpec){.time = TEXT("$T+%zus", time)}));
    Run run = audit(TEXT("reconcile archive --journal journal --profile %s", world->profile));
    MUST(run.json && node_at(run.json, "intents")->count == CALLS);
    const ModelCall *call = world->calls;
    FOR_CHILDREN (intent, node_at(run.json, "intents")) {
        const char *status = text_at(intent, "status");
        bool is_decided = strcmp(status, "found") == 0 || strcmp(status, "absent") == 0;
        bool can_be_decided = is_whole && (time > call->stamp + WINDOW + HOUR ||
                                           (call->block && call->block < length));
        if (is_decided || can_be_decided)
            EXPECT_TEXT(TEXT("%s %s %s", call->sends, status, text_at(intent, "block")),
                        call->block ? TEXT("%s found %zu", call->sends, call->block)
                                    : TEXT("%s absent (none)", call->sends));
        call++;
    }
}

/* Every verdict is the model's truth, so no later export can reverse one. */
Test(simulation, a_verdict_is_true_and_whatever_can_be_decided_is) {
    const char *const profiles[] = {"dfinity", "cycles", "motoko", "generic --window 24h2m"};
    const char *wanted = getenv("ICRC3_WORLDS");
    size_t worlds = wanted ? strtoull(wanted, NULL, 10) : 12;
    enter_scratch();
    ArenaMark start = test_arena.top;
    for (size_t number = 0; number < worlds; number++) {
        World world = {.seed = number, .profile = profiles[number % COUNT_OF(profiles)]};
        live(&world);
        write_calls(&world);
        for (int i = 0; i < 4; i++)
            check_export(&world, HOUR + roll(&world, 40 * (size_t)HOUR), i % 2);
        check_export(&world, END_OF_TIME, true);
        arena_rewind(&test_arena, start);
    }
}
