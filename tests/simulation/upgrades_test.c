/* Upgrades that change nothing, under traffic of many kinds: the gate must pass them all. */
#include "tests/simulation/model_ledger.h"
#include "tests/support/random.h"

/* How often, in hundredths, a call is so. It is drawn for each ledger, and then holds. */
typedef struct {
    size_t stamped;
    size_t with_memo;
    size_t with_fee;
    size_t with_subaccount;
    size_t approving;
    size_t burning;
} Traffic;

static bool happens(uint64_t *seed, size_t hundredths) {
    return random_below(seed, 100) < hundredths;
}

static void make_call(ModelLedger *ledger, const Traffic *traffic, uint64_t *seed, size_t now) {
    Request request = {TRANSFER,
                       {'A', NO_SUBACCOUNT},
                       {'A', NO_SUBACCOUNT},
                       {'C', happens(seed, traffic->with_subaccount) ? 1 : NO_SUBACCOUNT},
                       .amount = 1 + random_below(seed, 9),
                       .has_fee = happens(seed, traffic->with_fee),
                       .memo = happens(seed, traffic->with_memo) ? "01" : NULL,
                       .stamp =
                           happens(seed, traffic->stamped) ? now - random_below(seed, 3000) : 0,
                       .nanoseconds = ledger->log.count + 1};
    request.payee =
        happens(seed, traffic->burning) ? (ModelAccount){MINTER, NO_SUBACCOUNT} : request.payee;
    if (happens(seed, traffic->approving)) {
        Request approval = request;
        approval.kind = APPROVE;
        approval.payee = request.caller = (ModelAccount){'B', NO_SUBACCOUNT};
        approval.amount = 100;
        request.kind = TRANSFER_FROM;
        model_call(ledger, &approval, now, true);
    }
    model_call(ledger, &request, now, true);
}

static void write_export(const char *folder, const ModelLedger *ledger, size_t from, size_t now) {
    write_file(TEXT("%s/blocks", folder), log_records(&ledger->log, from, ledger->log.count, from));
    write_tip(TEXT("%s/tip", folder), model_tip(ledger, now + 1));
}

/* Each method with every optional field, and with none. On ICP no two may be in one instant. */
static void send_canaries(ModelLedger *ledger, uint64_t *seed, size_t *now) {
    for (size_t i = 0; i < 8; i++) {
        size_t fields = i & 1 ? 100 : 0;
        make_call(ledger,
                  &(Traffic){fields, fields, fields, fields, i & 2 ? 100 : 0, i & 4 ? 100 : 0},
                  seed, ++*now);
    }
}

/* Returns whether the traffic alone was not enough. */
static bool check_upgrade(uint64_t number) {
    static const size_t rates[] = {0, 2, 10, 50, 90, 100};
    static const size_t honest[] = {0, 1, 2, 4, 7};
    uint64_t seed = number;
    size_t drawn[6];
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        drawn[i] = rates[random_below(&seed, i < 4 ? COUNT_OF(rates) : 4)];
    const Traffic traffic = {drawn[0], drawn[1], drawn[2], drawn[3], drawn[4], drawn[5]};
    ModelLedger ledger = {.dialect = &dialects[honest[number % COUNT_OF(honest)]],
                          .log.is_icp = dialects[honest[number % COUNT_OF(honest)]].is_icp};
    size_t now = 3600;
    log_add(&ledger.log, "ts:$T,tx:{op:'mint',to:[A],amt:1000000000}");
    LIST_PUSH(ledger.added_at, 0);
    for (size_t calls = 20 + random_below(&seed, 600); calls--;)
        make_call(&ledger, &traffic, &seed, now += 1 + random_below(&seed, 900));
    size_t old_length = ledger.log.count;
    write_export("old", &ledger,
                 happens(&seed, 30) && !ledger.dialect->is_motoko ? old_length / 2 : 0, now);
    for (size_t calls = 1 + random_below(&seed, happens(&seed, 50) ? 5 : 300); calls--;)
        make_call(&ledger, &traffic, &seed, now += 1 + random_below(&seed, 900));
    size_t from = happens(&seed, 50) && !ledger.dialect->is_motoko ? old_length : 0;
    write_export("new", &ledger, from, now);
    const char *diff =
        TEXT("icrc3-audit diff old new --root-key root.der --profile %s%s", ledger.dialect->profile,
             strcmp(ledger.dialect->profile, "generic") == 0 ? " --window 24h2m" : "");
    /* Plain diff fails on a field that every old block had and no new one has, however few they
     * are. */
    Run run = shell("%s --strict", diff);
    bool needs_canaries = run.code == 1 && shell("%s", diff).code == 1;
    if (needs_canaries) {
        send_canaries(&ledger, &seed, &now);
        write_export("new", &ledger, from, now);
        run = shell("%s --strict", diff);
    }
    cr_expect_eq(run.code, 0, "upgrade %" PRIu64 ": %.900s%s", number, run.out, run.err);
    model_free(&ledger);
    return needs_canaries;
}

Test(simulation, no_honest_upgrade_fails_the_gate) {
    const char *given = getenv("ICRC3_SIMULATED_UPGRADES");
    size_t with_canaries = 0;
    enter_scratch();
    ArenaMark start = test_arena.top;
    for (uint64_t left = given ? strtoull(given, NULL, 10) : 15; left--;
         arena_rewind(&test_arena, start))
        with_canaries += check_upgrade(left);
    if (given)
        printf("%zu needed canary calls\n", with_canaries);
    fflush(stdout);
}
