/* Makes a certified ledger and a journal of calls to it, in the current folder:
 *
 *     generate BLOCKS ACCOUNTS INTENTS SHAPE [candid]
 *
 * Half of the intents executed. SHAPE is `spread`, or what makes many look alike:
 *
 *     stamp    every intent has one stamp
 *     account  every intent has one sender
 *     mints    one sender, payee and amount, which a tenth of the blocks mint or burn too
 *     ids      every intent is the same call
 *     icp      as `spread`, on the ICP ledger
 *
 * With these, the journal is a table of payments between one pair of accounts, in a thousand
 * amounts:
 *
 *     pair     each has a stamp
 *     bare     none has
 *     named    none has, and those that executed name their blocks
 *
 * With `company` there is no journal, but a register of 2,000 accounts, and a table of INTENTS
 * movements of theirs in a thousand amounts. */
#include "audit/family/icrc3.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/timestamp.h"
#include "tests/support/candid_reply.h"
#include "tests/support/random.h"

enum {
    FLEET_SIZE = 30, /* the shape "fleet" certifies its blocks for so many ledgers */
    REPLY_BLOCKS = 2000,
    FEE = 10000,
    USUAL_AMOUNT = 700,
    COMPANY_ACCOUNTS = 2000
};
static uint64_t block_interval = 20000000;
/* No other block has a stamp near it, so none is a lookalike. */
static const uint64_t shared_stamp = BASE_TIME - 60000000000;
static const uint64_t opening_balance = 1000000000000000;

typedef struct {
    size_t blocks;
    size_t accounts;
    size_t intents;
    const char *shape;
    uint64_t random;
    Hash parent;
    FILE *journal;
    size_t intents_written;
    size_t approver; /* of the last approval, which the next account may spend */
} Generator;

typedef struct {
    const char *op;
    size_t party[3]; /* from, to, spender; SIZE_MAX for none */
    uint64_t amount;
    uint64_t stamp;
    Bytes memo;
} Payment;

static bool has_shape(const Generator *generator, const char *shape) {
    return strcmp(generator->shape, shape) == 0;
}

/* One account in five has a subaccount. */
static Account account_numbered(size_t number) {
    Hash seed;
    uint64_t state = number;
    for (size_t i = 0; i < HASH_BYTES; i += sizeof state) {
        random_below(&state, 1);
        memcpy(seed.data + i, &state, sizeof state);
    }
    Account account = {.owner.size = PRINCIPAL_MAX_BYTES, .subaccount_given = number % 5 == 4};
    memcpy(account.owner.data, seed.data, PRINCIPAL_MAX_BYTES - 1);
    account.owner.data[PRINCIPAL_MAX_BYTES - 1] = 2;
    if (account.subaccount_given)
        memcpy(account.subaccount, seed.data, SUBACCOUNT_BYTES);
    return account;
}

static void add_number(Node *map, const char *name, uint64_t value) {
    node_add(&test_arena, map, name, (Node){NODE_NAT, .nat = nat_of(value)});
}

static void add_blob(Node *parent, const char *name, Bytes bytes) {
    node_add(&test_arena, parent, name, BYTES_NODE(NODE_BLOB, arena_copy(&test_arena, bytes)));
}

static void add_party(Node *map, const char *name, size_t number) {
    if (number == SIZE_MAX)
        return;
    Account account = account_numbered(number);
    Node *parts = node_add(&test_arena, map, name, EMPTY_NODE(NODE_ARRAY));
    add_blob(parts, NULL, principal_bytes(&account.owner));
    if (account.subaccount_given)
        add_blob(parts, NULL, bytes_of(account.subaccount, SUBACCOUNT_BYTES));
}

static const Node *build_block(const Generator *generator, size_t id, const Payment *payment) {
    Node *block = node_add(&test_arena, NULL, NULL, EMPTY_NODE(NODE_MAP));
    if (payment->party[0] != SIZE_MAX && strcmp(payment->op, "burn") != 0)
        add_number(block, "fee", FEE);
    if (id)
        add_blob(block, "phash", hash_bytes(&generator->parent));
    add_number(block, "ts", BASE_TIME + id * block_interval);
    Node *tx = node_add(&test_arena, block, "tx", EMPTY_NODE(NODE_MAP));
    add_number(tx, "amt", payment->amount);
    add_party(tx, "from", payment->party[0]);
    if (payment->memo.size)
        add_blob(tx, "memo", payment->memo);
    node_add(&test_arena, tx, "op", BYTES_NODE(NODE_TEXT, bytes_of_text(payment->op)));
    add_party(tx, "spender", payment->party[2]);
    add_party(tx, "to", payment->party[1]);
    if (payment->stamp)
        add_number(tx, "ts", payment->stamp);
    return block;
}

/* Each account is first minted to. Then 5% are approvals, 5% spend them, and 2% are burns. */
static Payment invent_payment(Generator *generator, size_t id) {
    uint64_t *random = &generator->random;
    size_t from = random_below(random, generator->accounts);
    size_t to = random_below(random, generator->accounts);
    Payment payment = {"xfer", {from, to, SIZE_MAX}, .amount = 1 + random_below(random, 1U << 30)};
    if (id < generator->accounts) {
        payment = (Payment){"mint", {SIZE_MAX, id, SIZE_MAX}, .amount = opening_balance};
    } else if (id % 20 == 0) {
        generator->approver = from;
        payment = (Payment){"approve", {from, SIZE_MAX, from + 1}, .amount = payment.amount + FEE};
        payment.amount += 1U << 30;
    } else if (id % 20 == 1 && id > generator->accounts) {
        payment.party[0] = generator->approver;
        payment.party[2] = generator->approver + 1;
    } else if (id % 20 > 17 && has_shape(generator, "mints")) {
        payment = id % 2 ? (Payment){"mint", {SIZE_MAX, 1, SIZE_MAX}, .amount = USUAL_AMOUNT}
                         : (Payment){"burn", {0, SIZE_MAX, SIZE_MAX}, .amount = USUAL_AMOUNT};
    } else if (id % 50 == 2) {
        payment.op = "burn";
        payment.party[1] = SIZE_MAX;
    }
    if (random_below(random, 2))
        payment.stamp = BASE_TIME + id * block_interval - random_below(random, 1U << 30);
    if (!random_below(random, 3))
        payment.memo = bytes_of_text(TEXT("invoice-%zu", id));
    return payment;
}

static bool is_table(const Generator *generator) {
    return strstr("pair bare named", generator->shape) != NULL;
}

/* Like invent_intent. */
static void invent_row(Generator *generator, size_t id, Payment *payment) {
    size_t number = generator->intents_written++;
    uint64_t time = BASE_TIME + id * block_interval;
    Payment call = {"xfer",
                    {0, 1, SIZE_MAX},
                    .amount = FEE * (100 + 10 * random_below(&generator->random, 1000)),
                    .stamp = has_shape(generator, "pair") ? time : 0};
    Account accounts[] = {account_numbered(0), account_numbered(1)};
    if (!number)
        fprintf(generator->journal,
                "id,ledger,caller,method,to,amount,sent_at,created_at_time,block\n");
    fprintf(generator->journal, "pay-%zu,T,%s,icrc1_transfer,%s,%" PRIu64 ",%" PRIu64 ",%s,%s\n",
            number, account_text(&accounts[0]).text, account_text(&accounts[1]).text, call.amount,
            time, call.stamp ? TEXT("%" PRIu64, time) : "",
            number % 2 && has_shape(generator, "named") ? TEXT("%zu", id) : "");
    if (number % 2)
        *payment = call;
}

/* Writes a call to the journal. Every second one takes the place of `payment`. */
static void invent_intent(Generator *generator, size_t id, Payment *payment) {
    size_t number = generator->intents_written++;
    bool is_one_call = has_shape(generator, "ids");
    bool has_one_payee = is_one_call || has_shape(generator, "mints");
    size_t from = has_one_payee || has_shape(generator, "account")
                      ? 0
                      : random_below(&generator->random, generator->accounts) / 5 * 5;
    size_t to = has_one_payee ? 1 : number % generator->accounts;
    Payment call = {"xfer",
                    {from, to, SIZE_MAX},
                    .amount = has_one_payee ? USUAL_AMOUNT : 1 + number,
                    .stamp = is_one_call || has_shape(generator, "stamp")
                                 ? shared_stamp
                                 : BASE_TIME + id * block_interval};
    Account sender = account_numbered(from);
    Account payee = account_numbered(to);
    Principal ledger = principal_named('L');
    fprintf(generator->journal,
            "{\"id\":\"pay-%zu\",\"ledger\":\"%s\",\"caller\":\"%s\",\"method\":\"icrc1_transfer\","
            "\"arg\":{\"to\":\"%s\",\"amount\":\"%" PRIu64 "\",\"created_at_time\":\"%" PRIu64
            "\"}}\n",
            number, principal_text(&ledger).text, principal_text(&sender.owner).text,
            account_text(&payee).text, call.amount, call.stamp);
    if (is_one_call ? number == 1 : number % 2)
        *payment = call;
}

/* The accounts take turns, so none moves twice in a day. Each receives before it pays. */
static void invent_movement(Generator *generator, size_t id, Payment *payment) {
    size_t number = generator->intents_written++;
    size_t own = generator->accounts + 1 + number % COMPANY_ACCOUNTS;
    size_t other = random_below(&generator->random, generator->accounts);
    bool pays = number / COMPANY_ACCOUNTS % 2;
    uint64_t amount =
        (pays ? 1000003 : 2000000011) + 1000003 * random_below(&generator->random, 1000);
    Account counterparty = account_numbered(other);
    *payment =
        (Payment){"xfer", {pays ? own : other, pays ? other : own, SIZE_MAX}, .amount = amount};
    fprintf(generator->journal, "%.10s,Wallet %zu,%s,%" PRIu64 ",%" PRIu64 ",%d\n",
            time_text(BASE_TIME + id * block_interval).text, number % COMPANY_ACCOUNTS,
            account_text(&counterparty).text, pays ? 0 : amount, pays ? amount : 0, pays ? FEE : 0);
}

static void write_register(const Generator *generator) {
    FILE *file = fopen("register.csv", "w");
    MUST(file);
    fprintf(file, "name,account\n");
    for (size_t i = 0; i < COMPANY_ACCOUNTS; i++)
        fprintf(file, "Wallet %zu,%s\n", i,
                account_text((Account[]){account_numbered(generator->accounts + 1 + i)}).text);
    MUST(fclose(file) == 0);
}

static void invent(Generator *generator, size_t id, Payment *payment) {
    if (has_shape(generator, "company"))
        invent_movement(generator, id, payment);
    else
        (is_table(generator) ? invent_row : invent_intent)(generator, id, payment);
}

static void write_bytes(FILE *file, Bytes bytes) {
    MUST(fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
}

static void write_blocks(Generator *generator, FILE *cbor, FILE *candid) {
    Log log = {.blocks = candid ? calloc(generator->blocks, sizeof *log.blocks) : NULL};
    size_t spacing = (generator->blocks - generator->accounts) / (generator->intents + 1);
    MUST(spacing >= 2 && (log.blocks || !candid));
    for (size_t id = 0, first = 0; id < generator->blocks; id++) {
        Payment payment = invent_payment(generator, id);
        if (id >= generator->accounts + generator->intents_written * spacing && id % 20 > 1 &&
            generator->intents_written < generator->intents)
            invent(generator, id, &payment);
        const Node *block = build_block(generator, id, &payment);
        Buffer record = {0};
        Buffer value = {0};
        if (has_shape(generator, "icp")) {
            Encoded encoded = encode_icp_fields(block);
            write_bytes(cbor, log_records(&(Log){&encoded, .is_icp = true}, 0, 1, id));
            generator->parent = encoded.hash;
        } else {
            icrc3_family.write_record(&record, id, block);
            write_bytes(cbor, keep(&record));
            generator->parent = value_hash(block, &test_arena);
        }
        if (candid) {
            cbor_write_value(&value, block);
            log.blocks[id].cbor = keep(&value);
        }
        if (id + 1 - first < REPLY_BLOCKS && id + 1 < generator->blocks)
            continue;
        ReplySpec reply = {.log_length = generator->blocks, .from = first, .to = id + 1};
        if (candid)
            write_bytes(candid, blocks_reply(&log, reply));
        first = id + 1;
        arena_clear(&test_arena);
    }
    free(log.blocks);
}

static void write_whole(const char *path, Bytes bytes) {
    FILE *file = fopen(path, "wb");
    MUST(file);
    write_bytes(file, bytes);
    MUST(fclose(file) == 0);
}

int main(int count, char **arguments) {
    static Generator generator;
    MUST(count >= 5 &&
         strstr("spread stamp account mints ids icp pair bare named company fleet", arguments[4]));
    generator.blocks = strtoull(arguments[1], NULL, 10);
    generator.accounts = strtoull(arguments[2], NULL, 10);
    generator.intents = strtoull(arguments[3], NULL, 10);
    generator.shape = arguments[4];
    const char *journal = is_table(&generator) ? "journal.csv" : "journal.jsonl";
    if (has_shape(&generator, "company")) {
        journal = "movements.csv";
        block_interval = 4 * SECOND;
        write_register(&generator);
    }
    generator.journal = fopen(journal, "w");
    FILE *cbor = fopen("blocks.cbor", "wb");
    FILE *candid = count > 5 ? fopen("blocks.candid", "wb") : NULL;
    MUST(generator.journal && cbor && (candid || count == 5));
    write_blocks(&generator, cbor, candid);
    MUST(fclose(generator.journal) == 0 && fclose(cbor) == 0 && (!candid || fclose(candid) == 0));
    TipSpec tip = {.hash = generator.parent, .index = generator.blocks - 1, .time = "$T+100d"};
    tip.is_bare = has_shape(&generator, "icp");
    write_whole("tip",
                tip.is_bare
                    ? encode_value(TEXT("{certificate:#%s}", hex(sign_tip(tip).certificate))).cbor
                    : tip_reply(tip));
    for (int i = 0; has_shape(&generator, "fleet") && i < FLEET_SIZE; i++) {
        tip.canister = (char)('L' + i);
        tip.undelegated = true; /* the subnet has only two canisters */
        Principal ledger = principal_named(tip.canister);
        write_whole(TEXT("tip-%s", principal_text(&ledger).text), tip_reply(tip));
    }
    write_whole("root.der", public_key_der(ROOT_SECRET));
    return 0;
}
