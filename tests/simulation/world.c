#include "tests/simulation/world.h"

#include "tests/support/random.h"

/* Together they make up the default margin of five minutes. */
enum {
    MOST_SKEW = 240,
    MOST_RUNNING = 60
};

typedef struct {
    size_t call;
    size_t at;     /* when the ledger would execute it */
    size_t expiry; /* as journaled, or 0 */
    bool is_lost;
} Arrival;

typedef LIST(Arrival) Arrivals;

size_t roll(World *world, size_t bound) {
    return random_below(&world->seed, bound);
}

static size_t client_time(const World *world, size_t time) {
    return time + world->clock_error - MOST_SKEW;
}

static ModelAccount roll_account(World *world, const char *owners) {
    int owner = (unsigned char)owners[roll(world, strlen(owners))];
    return (ModelAccount){owner, roll(world, 2) ? NO_SUBACCOUNT : (int)roll(world, 3)};
}

/* M is a canister, and F may be the minter. */
static Request roll_request(World *world, size_t number) {
    static const char *const memos[] = {NULL, "", "01"};
    Request request = {.kind = (CallKind)roll(world, 3), .nanoseconds = number};
    request.is_unlimited = request.kind == APPROVE && !roll(world, 10);
    request.caller = roll_account(world, request.kind == TRANSFER ? "ABMF" : "ABM");
    request.source = roll_account(world, "C");
    request.payee = roll_account(world, request.is_unlimited ? "D" : "CEEF");
    request.amount = 1 + roll(world, world->ledger.dialect->logs_owners_only ? 1000 : 3);
    request.has_fee = roll(world, 2);
    request.memo = memos[roll(world, COUNT_OF(memos))];
    request.stamp = client_time(world, 3600 + roll(world, MODEL_DAY / 3));
    return request;
}

/* A second call under the same stamp, which differs in one thing. */
static void make_twin(World *world, ModelCall *first, ModelCall *twin) {
    Request *request = &twin->request;
    first->request.payee = (ModelAccount){'E', NO_SUBACCOUNT};
    first->request.is_unlimited = false;
    *request = first->request;
    size_t difference = roll(world, 5);
    if (difference == 0)
        request->amount++;
    else if (difference == 1)
        request->payee.owner = 'C';
    else if (difference == 2)
        request->memo = "02";
    else
        request->payee.subaccount = world->ledger.dialect->is_icp ? 1 : (int)difference - 3;
    first->may_stay_in_doubt = twin->may_stay_in_doubt = difference >= 2;
}

static size_t roll_delay(World *world) {
    const size_t bounds[] = {1, 1, 600, MODEL_DAY + 7200};
    return roll(world, 5) ? roll(world, bounds[roll(world, COUNT_OF(bounds))])
                          : MODEL_DAY - 2 * (size_t)MOST_SKEW + roll(world, 1000);
}

/* A canister's expiry is that of the call to it, and holds nothing back. */
static Arrival roll_arrival(World *world, size_t number, size_t sent_at) {
    size_t starts_at = sent_at + roll_delay(world);
    Arrival arrival = {number, starts_at, .is_lost = !roll(world, 4)};
    if (world->ledger.dialect->executes_later)
        arrival.at += roll(world, MOST_RUNNING);
    if (roll(world, 2))
        arrival.expiry = client_time(world, sent_at) + 240 + roll(world, 60);
    if (arrival.expiry && starts_at > arrival.expiry &&
        world->calls[number].request.caller.owner != 'M')
        arrival.is_lost = true;
    return arrival;
}

static void note_send(World *world, Arrival arrival, Reply reply) {
    ModelCall *call = &world->calls[arrival.call];
    size_t heard_at = client_time(world, arrival.at + roll(world, 3));
    bool is_dated = reply.outcome && roll(world, 8);
    if (is_dated && heard_at > call->last_answer)
        call->last_answer = heard_at;
    if (!reply.outcome && arrival.expiry > call->last_expiry)
        call->last_expiry = arrival.expiry;
    call->has_unknown_send |= !reply.outcome;
    call->has_unbounded_send |= reply.outcome ? !is_dated : !arrival.expiry;
    call->sends = TEXT("%s%s{'outcome':'%s'%s%s%s}", call->sends, *call->sends ? "," : "",
                       reply.outcome ? reply.outcome : "timeout",
                       reply.block ? TEXT(",'block':%zu", reply.block) : "",
                       is_dated ? TEXT(",'answered_at':$T+%zus", heard_at) : "",
                       arrival.expiry ? TEXT(",'ingress_expiry':$T+%zus", arrival.expiry) : "");
}

static void deliver(World *world, Arrival arrival) {
    ModelCall *call = &world->calls[arrival.call];
    Reply reply = {0};
    if (!roll(world, 20))
        model_add_own_block(&world->ledger, arrival.at);
    if (!arrival.is_lost)
        reply = model_call(&world->ledger, &call->request, arrival.at, roll(world, 4));
    if (reply.executed && !call->block)
        call->block = reply.block;
    note_send(world, arrival, roll(world, 2) ? reply : (Reply){0});
}

static size_t first_sent_at(const World *world, const ModelCall *call) {
    return call->request.stamp + MOST_SKEW - world->clock_error;
}

static void plan_call(World *world, size_t number, Arrivals *arrivals) {
    ModelCall *call = &world->calls[number];
    size_t sent_at = first_sent_at(world, call);
    const Dialect *dialect = world->ledger.dialect;
    call->sends = "";
    call->may_stay_in_doubt |=
        dialect->logs_owners_only || (call->request.is_unlimited && dialect->approval_cap);
    for (size_t sends = 1 + roll(world, 3); sends; sends--) {
        Arrival arrival = roll_arrival(world, number, sent_at);
        LIST_PUSH(*arrivals, arrival);
        sent_at += roll_delay(world);
    }
}

static int compare_arrivals(const void *left, const void *right) {
    const Arrival *a = left;
    const Arrival *b = right;
    return a->at != b->at ? compare_u64(a->at, b->at) : compare_u64(a->call, b->call);
}

void world_live(World *world, size_t call_count) {
    Arrivals arrivals = {0};
    world->call_count = call_count;
    world->calls = arena_array(&test_arena, call_count, sizeof *world->calls);
    world->clock_error = roll(world, 2) ? roll(world, 2 * (size_t)MOST_SKEW + 1) : MOST_SKEW;
    for (size_t i = 0; i < call_count; i++) {
        world->calls[i].request = roll_request(world, i);
        if (i % 2 && !roll(world, 5))
            make_twin(world, &world->calls[i - 1], &world->calls[i]);
    }
    for (size_t i = 0; i < call_count; i++)
        plan_call(world, i, &arrivals);
    LIST_SORT(arrivals, compare_arrivals);
    model_add_own_block(&world->ledger, 0);
    FOR_EACH (arrival, arrivals)
        deliver(world, *arrival);
    release(arrivals.items);
    for (ModelCall *call = world->calls; call < world->calls + call_count; call++)
        if (roll(world, 2))
            call->floor = model_length_before(&world->ledger, first_sent_at(world, call));
}

static const char *subaccount(const char *name, ModelAccount account) {
    return account.subaccount == NO_SUBACCOUNT ? ""
                                               : TEXT(",'%s':'$s%d'", name, account.subaccount);
}

static const char *account_field(const char *name, ModelAccount account) {
    return TEXT(",'%s':{'owner':'$%c'%s}", name, account.owner, subaccount("subaccount", account));
}

const char *request_argument(const Request *request) {
    bool spends = request->kind == TRANSFER_FROM;
    return TEXT("%s'amount':%s%s%s%s%s%s",
                request->stamp
                    ? TEXT("'created_at_time':$T+%zus+%zun,", request->stamp, request->nanoseconds)
                    : "",
                request->is_unlimited ? UNLIMITED : TEXT("%zu", request->amount),
                subaccount(spends ? "spender_subaccount" : "from_subaccount", request->caller),
                spends ? account_field("from", request->source) : "",
                account_field(request->kind == APPROVE ? "spender" : "to", request->payee),
                request->has_fee ? ",'fee':10" : "",
                request->memo ? TEXT(",'memo':'%s'", request->memo) : "");
}

void world_write_journal(const World *world, const char *path) {
    static const char *const methods[] = {"icrc1_transfer", "icrc2_approve", "icrc2_transfer_from"};
    Buffer journal = {0};
    for (size_t i = 0; i < world->call_count; i++) {
        const ModelCall *call = &world->calls[i];
        bool is_legacy = world->ledger.dialect->is_icp && call->request.kind == TRANSFER &&
                         call->request.has_fee && !call->request.memo;
        buffer_printf(&journal,
                      "{'id':'%zu','ledger':'$L','caller':'$%c','method':'%s','floor':%zu,"
                      "'arg':{%s},'sends':[%s]}\n",
                      i, call->request.caller.owner,
                      is_legacy ? "transfer" : methods[call->request.kind], call->floor,
                      request_argument(&call->request), call->sends);
    }
    write_journal(path, buffer_text(&journal));
    buffer_free(&journal);
}
