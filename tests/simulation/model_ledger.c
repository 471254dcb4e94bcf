#include "tests/simulation/model_ledger.h"

enum {
    DRIFT = 60
};

const Dialect dialects[] = {
    {"DFINITY", "dfinity", .approval_cap = "18446744073709551615", .has_minter = true},
    {"cycles", "cycles", .grace = DRIFT, .approval_cap = "340282366920938463463374607431768211455",
     .backdates = true, .index_bytes = 8},
    {"Motoko", "motoko", .grace = DRIFT, .has_minter = true, .executes_later = true,
     .is_motoko = true},
    {"early Motoko", "motoko", .grace = DRIFT, .has_minter = true, .executes_later = true,
     .is_motoko = true, .logs_two_stamps = true, .index_bytes = -1},
    {"standard", "generic", "24h2m", .grace = 2 * (size_t)DRIFT, .executes_later = true},
    {"standard, of unknown window", "generic", .grace = MODEL_DAY, .executes_later = true},
    {"terse", "generic", "24h2m", .grace = DRIFT, .approval_cap = "18446744073709551615",
     .logs_owners_only = true},
    {"ICP", "icp", .approval_cap = "18446744073709551615", .has_minter = true, .is_icp = true},
};
const size_t dialect_count = COUNT_OF(dialects);

Principal model_owner(ModelAccount account) {
    if (account.owner < FIRST_CUSTOMER)
        return principal_named((char)account.owner);
    Principal owner = principal_named('B');
    owner.data[0] = (uint8_t)(account.owner >> 8);
    owner.data[1] = (uint8_t)account.owner;
    return owner;
}

static const char *party(const Dialect *dialect, const char *role, ModelAccount account) {
    Principal owner = model_owner(account);
    const char *digits = hex(principal_bytes(&owner));
    return account.subaccount == NO_SUBACCOUNT || dialect->logs_owners_only ||
                   (dialect->is_icp && !account.subaccount)
               ? TEXT("%s:[#%s],", role, digits)
               : TEXT("%s:[#%s,s%d],", role, digits, account.subaccount);
}

static bool is_minter(const Dialect *dialect, ModelAccount account) {
    return dialect->has_minter && account.owner == MINTER && account.subaccount <= 0;
}

typedef struct {
    const char *btype;
    const char *parties; /* with `op` */
    bool logs_fee;
} Shape;

static Shape shape_of(const Dialect *dialect, const Request *request) {
    bool spends = request->kind == TRANSFER_FROM;
    const char *from = party(dialect, "from", spends ? request->source : request->caller);
    const char *to = party(dialect, request->kind == APPROVE ? "spender" : "to", request->payee);
    const char *spender = spends ? party(dialect, "spender", request->caller) : "";
    if (request->kind == APPROVE)
        return (Shape){"2approve", TEXT("op:'approve',%s%s", from, to), !dialect->is_motoko};
    if (is_minter(dialect, request->payee) && !(spends && dialect->is_motoko))
        return (Shape){"1burn", TEXT("op:'burn',%s%s", from, spender), false};
    if (!spends && is_minter(dialect, request->caller))
        return (Shape){"1mint", TEXT("op:'mint',%s", to), false};
    return (Shape){spends ? "2xfer" : "1xfer", TEXT("op:'xfer',%s%s%s", from, to, spender),
                   !(spends && dialect->is_motoko)};
}

static const char *transaction(const Dialect *dialect, const Request *request) {
    Shape shape = shape_of(dialect, request);
    const char *amount = !request->is_unlimited  ? TEXT("%zu", request->amount)
                         : dialect->approval_cap ? dialect->approval_cap
                                                 : UNLIMITED;
    if (dialect->logs_owners_only)
        return TEXT("%samt:%s", shape.parties, amount);
    return TEXT("%samt:%s%s%s%s%s%s", shape.parties, amount,
                request->icp_memo ? TEXT(",number:%zu", request->icp_memo) : "",
                request->has_fee && shape.logs_fee && !dialect->is_icp ? ",fee:10" : "",
                request->memo ? ",memo:#" : "", request->memo ? request->memo : "",
                request->stamp ? TEXT(",ts:$T+%zus+%zun", request->stamp, request->nanoseconds)
                               : "");
}

static size_t add_block(ModelLedger *ledger, size_t now, const char *fields) {
    ledger->log.is_icp = ledger->dialect->is_icp;
    log_add(&ledger->log, fields);
    LIST_PUSH(ledger->added_at, now);
    return ledger->log.count - 1;
}

static size_t execute(ModelLedger *ledger, const Request *request, const char *tx, size_t now) {
    const Dialect *dialect = ledger->dialect;
    Shape shape = shape_of(dialect, request);
    const char *btype = dialect->is_motoko ? TEXT("btype:'%s',", shape.btype) : "";
    const char *fee = shape.logs_fee && !request->has_fee ? "fee:10," : "";
    if (dialect->is_icp && !request->stamp)
        tx = TEXT("%s,ts:$T+%zus", tx, now);
    return add_block(ledger, now,
                     dialect->logs_two_stamps && request->kind == TRANSFER_FROM
                         ? TEXT("%stx:{%s,ts:$T+%zus}", btype, tx, now)
                         : TEXT("%sts:$T+%zus,%stx:{%s}", btype, now, fee, tx));
}

/* The block of an earlier execution that the ledger still remembers, or 0. */
static size_t recall(const ModelLedger *ledger, const Request *request, Bytes key, size_t now) {
    const Dialect *dialect = ledger->dialect;
    size_t block = dict_get(&ledger->by_key, key);
    if (block == DICT_MISSING || (dialect->logs_two_stamps && request->kind == TRANSFER_FROM))
        return 0;
    /* Motoko's library forgets before it stops taking the stamp. */
    return dialect->is_motoko && request->stamp + MODEL_DAY < now ? 0 : block;
}

Reply model_call(ModelLedger *ledger, const Request *request, size_t now, bool has_funds) {
    const Dialect *dialect = ledger->dialect;
    const char *tx = transaction(dialect, request);
    Bytes key = bytes_of_text(dialect->logs_owners_only ? transaction(&dialects[1], request) : tx);
    size_t earlier = request->stamp ? recall(ledger, request, key, now) : 0;
    /* The cycles ledger looks for a duplicate before it looks at the stamp. */
    if (request->stamp && request->stamp + MODEL_DAY + dialect->grace < now &&
        !(earlier && dialect->backdates))
        return (Reply){.outcome = "TooOld"};
    if (request->stamp >= now + DRIFT)
        return (Reply){.outcome = "CreatedInFuture"};
    if (earlier)
        return (Reply){"Duplicate", earlier, false};
    if (!has_funds)
        return (Reply){.outcome = "InsufficientFunds"};
    size_t block = execute(ledger, request, tx, now);
    dict_put(&ledger->by_key, key, block);
    return (Reply){"Ok", block, true};
}

void model_add_own_block(ModelLedger *ledger, size_t now) {
    add_block(ledger, now,
              TEXT("ts:$T+%zus,tx:{op:'mint',to:[F],amt:1000000}",
                   ledger->dialect->backdates ? now / 8 : now));
}

size_t model_length_before(const ModelLedger *ledger, size_t time) {
    size_t low = 0;
    for (size_t high = ledger->added_at.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ledger->added_at.items[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TipSpec model_tip(const ModelLedger *ledger, size_t time) {
    TipSpec tip = log_tip(&ledger->log, model_length_before(ledger, time),
                          (TipSpec){.time = TEXT("$T+%zus", time), .undelegated = true});
    int width = ledger->dialect->index_bytes;
    if (width < 0)
        for (width = 0; tip.index >> 8 * width;)
            width++;
    if (ledger->dialect->index_bytes)
        tip.index_leaf = TEXT("%.*zx", 2 * width, (size_t)tip.index);
    return tip;
}

void model_free(ModelLedger *ledger) {
    release(ledger->added_at.items);
    row_set_clear(&ledger->by_key);
}
