#include "tests/cli/probe/live_books.h"

#include "decoders/value/fields.h"
#include "decoders/value/leb128.h"
#include "decoders/value/timestamp.h"

uint64_t live_now;

typedef struct {
    Account account;
    uint64_t balance;
    bool is_old;
} Holder;

typedef struct {
    Account from;
    Account spender;
    uint64_t amount;
    uint64_t expires_at; /* or 0 */
} Grant;

static LIST(Holder) holders;
static LIST(Grant) grants;
static Dict stamped;
static uint64_t burned;

/* A call's argument. What is NULL was left out. */
typedef struct {
    const char *op;
    Account from;
    Account to;
    Account spender; /* has no owner in an icrc1_transfer */
    uint64_t amount;
    const Node *fee;
    const Node *memo;
    const Node *stamp;
    const Node *expires_at;
    const Node *expected_allowance;
} Deed;

static uint64_t *balance_of(Account account) {
    FOR_EACH (holder, holders)
        if (account_equal(&holder->account, &account))
            return &holder->balance;
    LIST_PUSH(holders, (Holder){.account = account});
    return &holders.items[holders.count - 1].balance;
}

static Grant *grant_of(Account from, Account spender) {
    FOR_EACH (grant, grants)
        if (account_equal(&grant->from, &from) && account_equal(&grant->spender, &spender))
            return grant;
    LIST_PUSH(grants, (Grant){from, .spender = spender});
    return &grants.items[grants.count - 1];
}

static uint64_t allowed(const Grant *grant) {
    bool has_expired = grant->expires_at && grant->expires_at <= live_now;
    return has_expired && live.fault != FAULT_EXPIRY_IGNORED ? 0 : grant->amount;
}

uint64_t live_balance(Principal owner) {
    return *balance_of((Account){.owner = owner});
}

uint64_t live_strays(void) {
    uint64_t sum = 0;
    FOR_EACH (holder, holders)
        sum += holder->is_old ? 0 : holder->balance;
    return sum;
}

static const char *account_field(const char *name, Account account) {
    bool shows = account.subaccount_given && live.fault != FAULT_SUBACCOUNT_UNLOGGED;
    if (!account.owner.size)
        return "";
    return TEXT(",%s:[#%s%s]", name, hex(principal_bytes(&account.owner)),
                shows ? TEXT(",#%s", hex(bytes_of(account.subaccount, SUBACCOUNT_BYTES))) : "");
}

static const char *number_field(const char *name, const Node *number) {
    return number ? TEXT(",%s:%" PRIu64, name, number->nat.small) : "";
}

static const char *transaction_of(Deed deed) {
    Bytes memo = deed.memo ? deed.memo->bytes : (Bytes){0};
    if (live.fault == FAULT_MEMO_CUT)
        memo.size = min_size(memo.size, 32);
    return TEXT("op:'%s',amt:%" PRIu64 "%s%s%s%s%s%s%s%s", deed.op, deed.amount,
                account_field("from", deed.from), account_field("to", deed.to),
                account_field("spender", deed.spender), number_field("fee", deed.fee),
                deed.memo ? TEXT(",memo:#%s", hex(memo)) : "",
                number_field("ts", live.fault == FAULT_STAMP_UNLOGGED ? NULL : deed.stamp),
                number_field("expires_at", deed.expires_at),
                number_field("expected_allowance", deed.expected_allowance));
}

/* The ICP ledger knows a call by what it does, and others by how it is spelled. */
static Bytes identity_of(Deed deed) {
    if (replica.log.is_icp) {
        deed.fee = NULL;
        deed.from.subaccount_given = deed.to.subaccount_given = true;
    }
    return bytes_of_text(TEXT("%s%s%d", transaction_of(deed), number_field("", deed.stamp),
                              deed.to.subaccount_given));
}

static void write_block(Deed deed, uint64_t fee) {
    bool states_fee = fee && !deed.fee && live.fault != FAULT_FEE_UNLOGGED;
    log_add(&replica.log, TEXT("ts:%" PRIu64 "%s,tx:{%s}",
                               live.fault == FAULT_TIME_WRONG ? live_now + HOUR : live_now,
                               states_fee ? TEXT(",fee:%" PRIu64, fee) : "", transaction_of(deed)));
    replica.length = replica.log.count;
    replica.stale_tips = 0;
}

static void execute(Deed deed, uint64_t fee) {
    bool approves = strcmp(deed.op, "approve") == 0;
    uint64_t moved = approves ? 0 : deed.amount;
    if (live.fault == FAULT_FEE_FROM_AMOUNT && moved > fee)
        moved -= fee;
    if (deed.from.owner.size)
        *balance_of(deed.from) -= moved + fee;
    if (deed.to.owner.size)
        *balance_of(deed.to) += moved;
    else
        burned += moved;
    if (approves)
        *grant_of(deed.from, deed.spender) = (Grant){
            deed.from, deed.spender, deed.amount, deed.expires_at ? deed.expires_at->nat.small : 0};
    else if (deed.spender.owner.size && !account_equal(&deed.from, &deed.spender))
        grant_of(deed.from, deed.spender)->amount -= moved + fee;
    write_block(deed, fee);
}

void live_mint(Principal owner, uint64_t amount) {
    execute((Deed){"mint", .to.owner = owner, .amount = amount}, 0);
    FOR_EACH (holder, holders)
        holder->is_old |= principal_equal(&holder->account.owner, &owner);
}

void live_traffic(void) {
    execute((Deed){"xfer", .from.owner = principal_named('A'), .to.owner = principal_named('B'),
                   .amount = 1},
            live.fee);
}

/* A lets C spend 500, and B let it too, and took that back. */
void live_history(void) {
    Deed approval = {"approve", .from.owner = principal_named('A'),
                     .spender.owner = principal_named('C'), .amount = 500};
    live_mint(principal_named('A'), 100000000);
    live_mint(principal_named('B'), 100000);
    live_mint(principal_named('D'), 1);
    execute(approval, live.fee);
    approval.from.owner = principal_named('B');
    execute(approval, live.fee);
    approval.amount = 0;
    execute(approval, live.fee);
    for (int i = 0; i < 4; i++)
        live_traffic();
}

static Bytes candid(Bytes head, uint64_t number) {
    Buffer out = {0};
    buffer_append(&out, head);
    leb128_append(&out, number);
    return keep(&out);
}

static void append_text(Buffer *out, const char *text) {
    leb128_append(out, strlen(text));
    buffer_append(out, bytes_of_text(text));
}

static void append_id(Buffer *out, const char *name) {
    leb128_append(out, candid_field_id(bytes_of_text(name)));
}

static void append_nat64(Buffer *out, uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8)
        buffer_append_byte(out, (uint8_t)(number >> shift));
}

/* variant { Err : variant { NAME : record { FIELD : nat } } } */
static Bytes refusal(const char *name, const char *field, uint64_t value) {
    Buffer out = {0};
    buffer_append(&out, BYTES("DIDL\3\x6b\1"));
    append_id(&out, "Err");
    buffer_append(&out, BYTES("\1\x6b\1"));
    append_id(&out, name);
    buffer_append(&out, BYTES("\2\x6c\1"));
    append_id(&out, field);
    buffer_append(&out, BYTES("\x7d\1\0\0\0"));
    return candid(keep(&out), value + (live.fault == FAULT_ERROR_MISSTATES));
}

static Bytes refuse_by_time(Deed deed) {
    size_t original = dict_get(&stamped, identity_of(deed));
    bool takes_any_age = live.fault == FAULT_ICRC2_TAKES_OLD_STAMPS && deed.spender.owner.size;
    bool repeats = live.fault == FAULT_DUPLICATE_EXECUTED ||
                   (live.fault == FAULT_APPROVAL_REPEATED && strcmp(deed.op, "approve") == 0) ||
                   (live.fault == FAULT_BURN_REPEATED && strcmp(deed.op, "burn") == 0);
    if (deed.stamp && time_plus(deed.stamp->nat.small, live.window) < live_now && !takes_any_age)
        return refusal("TooOld", "x", 0);
    if (deed.stamp && deed.stamp->nat.small > live_now + MINUTE)
        return refusal("CreatedInFuture", "x", 0);
    if (original != DICT_MISSING && !repeats)
        return refusal("Duplicate", "duplicate_of",
                       original - (live.fault == FAULT_DUPLICATE_MISNAMED));
    if (deed.expires_at && deed.expires_at->nat.small < live_now)
        return refusal("Expired", "x", 0);
    return (Bytes){0};
}

static Bytes refuse_by_state(Deed deed, uint64_t fee) {
    bool approves = strcmp(deed.op, "approve") == 0;
    const Grant *grant = grant_of(deed.from, deed.spender);
    uint64_t allowance = live.fault == FAULT_EXPIRED_STILL_SPENT ? grant->amount : allowed(grant);
    uint64_t cost = fee + (approves ? 0 : deed.amount);
    if (deed.expected_allowance && deed.expected_allowance->nat.small != allowance)
        return refusal("AllowanceChanged", "current_allowance", allowance);
    if (!approves && deed.spender.owner.size && !account_equal(&deed.from, &deed.spender) &&
        allowance < cost)
        return refusal("InsufficientAllowance", "allowance", allowance);
    if (deed.from.owner.size && *balance_of(deed.from) < cost)
        return refusal("InsufficientFunds", "balance", *balance_of(deed.from));
    return (Bytes){0};
}

static Account account_in(const Node *argument, const char *name) {
    Account account = {0};
    MUST(!node_field(argument, name) ||
         read_account(node_field(argument, name), &test_arena, &account, &test_error));
    return account;
}

static Deed deed_of(Principal caller, Bytes method, const Node *argument) {
    bool spends = bytes_are(method, "icrc2_transfer_from");
    Deed deed = {bytes_are(method, "icrc2_approve") ? "approve" : "xfer",
                 account_in(argument, "from"),
                 account_in(argument, "to"),
                 account_in(argument, "spender"),
                 node_field(argument, "amount")->nat.small,
                 optional_value(node_field(argument, "fee")),
                 optional_bytes(node_field(argument, "memo")),
                 optional_value(node_field(argument, "created_at_time")),
                 optional_value(node_field(argument, "expires_at")),
                 optional_value(node_field(argument, "expected_allowance"))};
    Account *own = spends ? &deed.spender : &deed.from;
    own->owner = caller;
    MUST(read_subaccount(node_field(argument, spends ? "spender_subaccount" : "from_subaccount"),
                         &test_arena, own, &test_error));
    if (live.minter.size && principal_equal(&deed.to.owner, &live.minter)) {
        deed.op = "burn";
        deed.to = (Account){0};
    } else if (principal_equal(&deed.from.owner, &live.minter)) {
        deed.op = "mint";
        deed.from = (Account){0};
    }
    return deed;
}

Bytes live_update(Principal caller, Bytes method, const Node *argument) {
    Deed deed = deed_of(caller, method, argument);
    if (live.fault == FAULT_ONCE_UNAVAILABLE && live.calls == 40)
        return refusal("TemporarilyUnavailable", "x", 0);
    uint64_t fee = strcmp(deed.op, "mint") == 0 || strcmp(deed.op, "burn") == 0 ? 0 : live.fee;
    Bytes answer = live.checks_funds_first && deed.from.owner.size && !*balance_of(deed.from)
                       ? refusal("InsufficientFunds", "balance", 0)
                       : (Bytes){0};
    if (!answer.size && deed.memo && deed.memo->bytes.size > live.memo_limit)
        return answer;
    if (deed.fee && deed.fee->nat.small != fee && live.fault != FAULT_LOW_FEE_TAKEN)
        answer = refusal("BadFee", "expected_fee", fee);
    answer = answer.size ? answer : refuse_by_time(deed);
    answer = answer.size ? answer : refuse_by_state(deed, fee);
    if (answer.size && live.fault == FAULT_REFUSAL_LOGGED && deed.expected_allowance)
        write_block((Deed){"xfer", deed.from, .to = deed.from}, 0);
    if (answer.size)
        return answer;
    if (deed.stamp)
        dict_put(&stamped, identity_of(deed), replica.log.count);
    execute(deed, fee);
    return candid(BYTES("DIDL\1\x6b\1\xbc\x8a\1\x7d\1\0\0"), replica.log.count - 1);
}

static uint64_t shown_balance(Account account) {
    Principal lost = principal_named('D');
    FOR_EACH (holder, holders) {
        Account known = account.is_opaque ? account_identifier(&holder->account) : holder->account;
        if (!account_equal(&known, &account))
            continue;
        bool is_hidden = live.fault == FAULT_BALANCE_LOST
                             ? principal_equal(&holder->account.owner, &lost)
                             : live.fault == FAULT_NEW_BALANCES_READ_ZERO && !holder->is_old;
        return is_hidden ? 0 : holder->balance;
    }
    return 0;
}

static Bytes allowance_reply(const Node *argument) {
    const Grant *grant = grant_of(account_in(argument, "account"), account_in(argument, "spender"));
    uint64_t amount = allowed(grant);
    Buffer out = {0};
    if (live.fault == FAULT_ALLOWANCE_LOST && amount == 500)
        amount = 0;
    if (live.fault == FAULT_ALLOWANCE_REVIVED &&
        principal_equal(&grant->from.owner, (Principal[]){principal_named('B')}))
        amount = 500;
    buffer_append(&out, BYTES("DIDL\2\x6e\x78\x6c\2"));
    append_id(&out, "allowance");
    buffer_append_byte(&out, 0x7d);
    append_id(&out, "expires_at");
    buffer_append(&out, BYTES("\0\1\1"));
    leb128_append(&out, amount);
    buffer_append_byte(&out, amount && grant->expires_at);
    if (amount && grant->expires_at)
        append_nat64(&out, grant->expires_at);
    return keep(&out);
}

/* vec record { name : text } */
static Bytes standards_reply(void) {
    Buffer out = {0};
    buffer_append(&out, BYTES("DIDL\2\x6c\1"));
    append_id(&out, "name");
    buffer_append(&out, BYTES("\x71\x6d\0\1\1"));
    leb128_append(&out, 1 + (size_t)live.has_icrc2 + !replica.log.is_icp);
    append_text(&out, "ICRC-1");
    if (live.has_icrc2)
        append_text(&out, "ICRC-2");
    if (!replica.log.is_icp)
        append_text(&out, "ICRC-3");
    return keep(&out);
}

/* vec record { text; variant { Text : text } } */
static Bytes metadata_reply(void) {
    size_t count = live.fault == FAULT_METADATA_REPEATS ? 2 : 1;
    Buffer out = {0};
    buffer_append(&out, BYTES("DIDL\3\x6b\1"));
    append_id(&out, "Text");
    buffer_append(&out, BYTES("\x71\x6c\2\0\x71\1\0\x6d\1\1\2"));
    leb128_append(&out, count);
    while (count--) {
        append_text(&out, "icrc1:name");
        buffer_append_byte(&out, 0);
        append_text(&out, live.fault == FAULT_METADATA_DISAGREES ? "Other" : live.name);
    }
    return keep(&out);
}

static Bytes minter_reply(void) {
    Buffer out = {0};
    buffer_append(&out, unhex("4449444c026c01b3b0dac303686e000101"));
    buffer_append_byte(&out, live.minter.size > 0);
    if (live.minter.size) {
        buffer_append(&out, bytes_of((uint8_t[]){1, live.minter.size}, 2));
        buffer_append(&out, principal_bytes(&live.minter));
    }
    return keep(&out);
}

Bytes live_query(Bytes method, const Node *argument) {
    Bytes nat = BYTES("DIDL\0\1\x7d");
    Account account = {0};
    uint64_t supply = live.fault == FAULT_SUPPLY_DRIFTS;
    if (live.fault == FAULT_BURNS_STAY_IN_SUPPLY)
        supply += burned;
    FOR_EACH (holder, holders)
        supply += holder->balance;
    if (bytes_are(method, "icrc1_name"))
        return unhex(
            TEXT("4449444c000171%02zx%s", strlen(live.name), hex(bytes_of_text(live.name))));
    if (bytes_are(method, "icrc1_fee"))
        return candid(nat, live.fee);
    if (bytes_are(method, "icrc1_total_supply"))
        return candid(nat, supply);
    if (bytes_are(method, "icrc1_balance_of") || bytes_are(method, "account_balance")) {
        MUST(node_field(argument, "account")
                 ? account_from_identifier(node_field(argument, "account")->bytes, &account)
                 : read_account(argument, &test_arena, &account, &test_error));
        return candid(nat, shown_balance(account));
    }
    if (bytes_are(method, "icrc2_allowance") && live.has_icrc2)
        return allowance_reply(argument);
    if (bytes_are(method, "icrc1_supported_standards"))
        return standards_reply();
    if (bytes_are(method, "icrc1_metadata"))
        return metadata_reply();
    if (bytes_are(method, "icrc1_minting_account"))
        return minter_reply();
    if (bytes_are(method, "icrc3_get_archives") || bytes_are(method, "icrc3_supported_block_types"))
        return BYTES("DIDL\1\x6d\x71\1\0\0");
    return (Bytes){0};
}
