#include "cli/probe/purse.h"

#include "cli/network/envelope.h"
#include "cli/network/status.h"
#include "cli/probe/reading.h"
#include "cli/probe/scenario.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define SWEEP "sweep"

enum {
    KEYS_FORMAT = 1,
    SWEEP_TRIES = 3,
};

static bool save_keys(const Purse *purse, Error *error) {
    const char *path = probe_path(purse->probe, KEYS_FILE);
    JsonWriter json;
    if (!purse->keys.count)
        return unlink(path) == 0 || access(path, F_OK) != 0 ||
               FAIL_ERRNO(error, "%s: cannot remove it", path);
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    json_count(&json, "throw_away_keys", KEYS_FORMAT);
    json_open_array(&json, "keys");
    FOR_EACH (key, purse->keys) {
        json_open_object(&json, NULL);
        json_principal(&json, "principal", &(*key)->key.principal);
        json_hex(&json, "ed25519_seed", bytes_of((*key)->seed, SEED_BYTES));
        json_principal(&json, "funder", &(*key)->funder);
        json_count(&json, "subaccounts", (*key)->subaccounts);
        json_u64(&json, "busy_until", (*key)->busy_until);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    Bytes content = json_finish(&json, lasting());
    /* The mask is for a new file; one that is replaced keeps its mode. */
    (void)chmod(path, S_IRUSR | S_IWUSR);
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    bool ok = write_whole_file(path, content, error);
    umask(mask);
    if (!ok)
        error->kind = ERROR_SYSTEM; /* it is no fault of the ledger */
    return ok;
}

static bool read_key(const Node *node, ThrowAway *out, Error *error) {
    uint64_t subaccounts = 0;
    Bytes seed;
    if (!read_bytes(node_field(node, "ed25519_seed"), lasting(), &seed, error) ||
        seed.size != SEED_BYTES ||
        !read_principal(node_field(node, "funder"), &out->funder, error) ||
        !read_u64(node_field(node, "subaccounts"), &subaccounts, error) ||
        !read_u64(node_field(node, "busy_until"), &out->busy_until, error))
        return false;
    memcpy(out->seed, seed.data, SEED_BYTES);
    out->subaccounts = (unsigned)subaccounts;
    out->is_inherited = true;
    return key_from_seed(out->seed, &out->key, error);
}

bool purse_inherit(Purse *purse, Error *error) {
    const char *path = probe_path(purse->probe, KEYS_FILE);
    Node *document = NULL;
    if (access(path, F_OK) != 0)
        return true;
    bool ok = json_read_file(allocate(1, sizeof(Files)), path, &document, error) &&
              check_format(node_field(document, "throw_away_keys"), KEYS_FORMAT, "file", error) &&
              node_is(node_field(document, "keys"), NODE_ARRAY);
    for (const Node *node = ok ? node_field(document, "keys")->first : NULL; ok && node;
         node = node->next) {
        ThrowAway *key = allocate(1, sizeof *key);
        ok = read_key(node, key, error);
        LIST_PUSH(purse->keys, key);
    }
    /* The cause could quote a key. */
    return ok || FAIL(error,
                      "%s: cannot read these keys, which may hold tokens; keep the file, and give "
                      "--out a new folder",
                      path);
}

bool purse_add_key(Purse *purse, ThrowAway **out, Error *error) {
    ThrowAway *key = *out = allocate(1, sizeof *key);
    key->funder = purse->identity.principal;
    key->subaccounts = 1;
    if (getentropy(key->seed, SEED_BYTES) != 0)
        return FAIL_ERRNO(error, "cannot make a key");
    if (!key_from_seed(key->seed, &key->key, error))
        return false;
    LIST_PUSH(purse->keys, key);
    return true;
}

Account throw_away_account(const ThrowAway *key, int subaccount) {
    Account account = {key->key.principal, .subaccount_given = subaccount != NO_SUBACCOUNT};
    if (account.subaccount_given)
        memset(account.subaccount, subaccount, SUBACCOUNT_BYTES);
    return account;
}

bool purse_is_minter(const Purse *purse, const Principal *owner) {
    const AccountField *minting = &purse->probe->state.minting_account;
    return HAS(*minting) && account_equal(&minting->value, &(Account){.owner = *owner});
}

Order transfer_order(const Key *key, Account from, Account to, Nat amount) {
    return (Order){key,
                   method_find("icrc1_transfer", NULL),
                   {OPERATION_TRANSFER, .party[PARTY_FROM] = {FIELD_PRESENT, from},
                    .party[PARTY_TO] = {FIELD_PRESENT, to}, .amount = {FIELD_PRESENT, amount}}};
}

bool purse_send(Purse *purse, const char *check, const char *about, const Order *order,
                CallOutcome *out, Error *error) {
    Probe *probe = purse->probe;
    uint64_t sent = probe->clock.certified;
    if (!send_order(probe, order, out, error)) {
        FOR_EACH (key, purse->keys)
            (*key)->busy_until = clock_now(&probe->clock) + REQUEST_LIFETIME;
        Error unsaved; /* the keys themselves were saved before */
        (void)!save_keys(purse, &unsaved);
        return false;
    }
    if (!outcome_is(out, "Ok"))
        return true;
    Call call = {order->method, order->key->principal,
                 .asked = transaction_pack(order->asked, lasting())};
    LIST_PUSH(purse->receipts,
              (Receipt){check, about, rules_map_call(log_rules(&probe->log), &call), out->block,
                        .time = {sent, out->time}});
    probe->source.longest = max_u64(probe->source.longest, out->block + 1);
    return true;
}

bool purse_fund(Purse *purse, const char *check, ThrowAway *key, int subaccount, Nat amount,
                Error *error) {
    const Key *identity = &purse->identity;
    Order order = transfer_order(identity, (Account){.owner = identity->principal},
                                 throw_away_account(key, subaccount), amount);
    CallOutcome outcome;
    /* A fee that is stated cannot be raised behind the back of whoever agreed to the cost. */
    if (!purse_is_minter(purse, &identity->principal))
        order.asked.fee = (NatField){FIELD_PRESENT, purse->fee};
    key->busy_until = clock_now(&purse->probe->clock) + REQUEST_LIFETIME;
    if (!save_keys(purse, error) || !purse_send(purse, check, "funding", &order, &outcome, error))
        return FAIL_AT(error, "funding");
    if (outcome.is_certified)
        key->busy_until = 0;
    return save_keys(purse, error) &&
           (outcome_is(&outcome, "Ok") ||
            FAIL(error, "funding: expected Ok, and got %s", outcome.text));
}

/* What goes to the minting account is burned, at no fee. */
static Nat fee_to_sweep(const Purse *purse, const ThrowAway *key) {
    return purse_is_minter(purse, &key->funder) ? nat_of(0) : purse->fee;
}

static Nat replayed_balance(const Purse *purse, const Account *account) {
    const ProvenLog *log = &purse->probe->log;
    SignedNat balance =
        books_balance(log->books, (Account[]){rules_account(log_rules(log), account)}, lasting());
    return balance.is_negative ? nat_of(0) : balance.magnitude;
}

/* A refusal may tell the true balance. */
static bool sweep_account(Purse *purse, ThrowAway *key, Account account, Nat balance,
                          Error *error) {
    Nat fee = fee_to_sweep(purse, key);
    CallOutcome outcome = {0};
    for (int i = 0; i < SWEEP_TRIES; i++) {
        if (nat_compare(balance, fee) <= 0)
            return true;
        Order order = transfer_order(&key->key, account, (Account){.owner = key->funder},
                                     nat_subtract(balance, fee, lasting()));
        if (!purse_send(purse, SWEEP, "sweeping", &order, &outcome, error))
            return false;
        if (outcome_is(&outcome, "Ok")) {
            key->busy_until = key->is_inherited ? 0 : key->busy_until; /* its funding has come */
            return true;
        }
        NatField actual = outcome_figure(&outcome, "balance");
        balance = HAS(actual) ? actual.value : balance;
    }
    return FAIL(error, "the transfer from %s got %s", account_text(&account).text, outcome.text);
}

typedef LIST(ThrowAway *) Holders;

static void list_accounts(const Purse *purse, Readings *readings, Holders *holders) {
    FOR_EACH (key, purse->keys) {
        for (int n = 0; n < SUBACCOUNTS; n++) {
            if (!((*key)->subaccounts >> n & 1))
                continue;
            Account account = throw_away_account(*key, n ? n : NO_SUBACCOUNT);
            LIST_PUSH(*readings, (Reading){READING_BALANCE, account,
                                           .given = replayed_balance(purse, &account)});
            LIST_PUSH(*holders, *key);
        }
    }
}

bool purse_sweep(Purse *purse, bool by_replay, Error *error) {
    Readings readings = {0};
    Holders holders = {0};
    Error cause;
    bool ok = true;
    status_set("Sweeping the throw-away keys");
    list_accounts(purse, &readings, &holders);
    if (!by_replay && !readings_take(purse->probe, &readings, error))
        return false;
    for (size_t i = 0; i < holders.count; i++) {
        if (sweep_account(purse, holders.items[i], readings.items[i].account,
                          readings.items[i].given, &cause))
            continue;
        if (ok || cause.kind == ERROR_SYSTEM)
            *error = cause;
        ok = false;
        if (cause.kind == ERROR_SYSTEM)
            break;
    }
    return ok;
}

bool purse_close(Purse *purse, Nat *left, Error *error) {
    Readings readings = {0};
    Holders holders = {0};
    size_t kept = 0;
    *left = nat_of(0);
    list_accounts(purse, &readings, &holders);
    FOR_EACH (key, purse->keys) {
        bool is_needed = (*key)->busy_until > purse->probe->log.tip.certificate.time;
        for (size_t i = 0; i < holders.count; i++) {
            Nat balance = readings.items[i].given;
            if (holders.items[i] != *key || nat_compare(balance, fee_to_sweep(purse, *key)) <= 0)
                continue;
            *left = nat_add(*left, balance, lasting());
            is_needed = true;
        }
        if (is_needed)
            purse->keys.items[kept++] = *key;
    }
    purse->keys.count = kept;
    return save_keys(purse, error);
}
