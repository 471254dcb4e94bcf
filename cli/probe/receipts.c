/* The canaries' blocks, in the certified log: each Ok has the block that it names, field by field,
 * and the throw-away keys have no other. */
#include "audit/model/describe.h"
#include "audit/rules/likeness.h"
#include "cli/probe/canaries.h"

#define BLOCKS_CHECK "canary_blocks"

typedef struct {
    Purse *purse;
    RowSet ours; /* this run's accounts, as blocks have them */
    LIST(Block *) kept;
} Watch;

static bool is_ours(const Watch *watch, const AccountField *account) {
    return HAS(*account) && row_set_find(&watch->ours, &account->value);
}

/* Anybody may pay a throw-away key. */
static bool is_our_doing(const Watch *watch, const Block *block) {
    const AccountField *party = block->tx.party;
    Account funder = rules_account(log_rules(&watch->purse->probe->log),
                                   &(Account){.owner = watch->purse->identity.principal});
    return is_ours(watch, &party[PARTY_FROM]) ||
           (is_ours(watch, &party[PARTY_TO]) &&
            (!HAS(party[PARTY_FROM]) || account_equal(&party[PARTY_FROM].value, &funder)));
}

static bool is_named(const Purse *purse, uint64_t id) {
    FOR_EACH (receipt, purse->receipts)
        if (receipt->block == id)
            return true;
    return false;
}

static bool see_block(void *context, const Block *block, Error *error) {
    Watch *watch = context;
    Block *copy = NULL;
    if (!is_named(watch->purse, block->id) && !is_our_doing(watch, block))
        return true;
    if (!block_keep(block, &copy, error))
        return false;
    LIST_PUSH(watch->kept, copy);
    return true;
}

static bool check_block(const Purse *purse, const Receipt *receipt, const Block *block,
                        Error *error) {
    static const char *const fields[] = {
        "from", "to",   "spender",    "operation",         "amount", "created_at_time",
        "fee",  "memo", "expires_at", "expected_allowance"};
    Operation operation = receipt->expected.operation;
    unsigned differences = differences_of(&receipt->expected, block);
    NatField charged = block->family->read_charges(block).fee;
    Nat due = operation == OPERATION_MINT || operation == OPERATION_BURN ? nat_of(0) : purse->fee;
    if (differences) {
        Buffer names = {0};
        describe_bits(&names, differences, fields);
        return FAIL(error, "differs from the call in %s", buffer_text(&names));
    }
    if (!nat_equal(charged.value, due))
        return FAIL(error, "records %s, and the fee is %s",
                    HAS(charged) ? probe_amount(purse->probe, charged.value) : "no fee",
                    probe_amount(purse->probe, due));
    Span plausible = {time_minus(receipt->time.from, DEFAULT_MARGIN),
                      time_plus(receipt->time.to, DEFAULT_MARGIN)};
    return (HAS(block->time) && span_holds(plausible, block->time.value)) ||
           FAIL(error, "does not have the time of the call");
}

static bool check_receipt(const Watch *watch, const Receipt *receipt, Error *error) {
    FOR_EACH (other, watch->purse->receipts)
        if (other < receipt && other->block == receipt->block)
            return FAIL(error, "was named by an earlier answer too");
    FOR_EACH (block, watch->kept)
        if ((*block)->id == receipt->block)
            return check_block(watch->purse, receipt, *block, error);
    return FAIL(error, "is not among the new blocks");
}

static void compare(const Watch *watch) {
    Purse *purse = watch->purse;
    Error fault;
    FOR_EACH (receipt, purse->receipts) {
        if (!receipt->is_seen && !check_receipt(watch, receipt, &fault))
            probe_note(purse->probe, receipt->check, PROBE_FAILED, "%s: block %" PRIu64 " %s",
                       receipt->about, receipt->block, fault.message);
        receipt->is_seen = true;
    }
    FOR_EACH (block, watch->kept)
        if (!is_named(purse, (*block)->id))
            probe_note(purse->probe, BLOCKS_CHECK, PROBE_FAILED,
                       "block %" PRIu64 " is a canary's, but no call was answered with it",
                       (*block)->id);
    probe_note(purse->probe, BLOCKS_CHECK, PROBE_PASSED,
               "the canaries left no block but the %zu that their answers name",
               purse->receipts.count);
}

bool check_receipts(Purse *purse, Error *error) {
    Probe *probe = purse->probe;
    Watch watch = {purse, .ours = {.key_size = ACCOUNT_KEY_BYTES, .row_size = ACCOUNT_KEY_BYTES}};
    FOR_EACH (key, purse->keys) {
        for (int n = 0; !(*key)->is_inherited && n < SUBACCOUNTS; n++) {
            Account account = throw_away_account(*key, n);
            row_set_obtain(&watch.ours,
                           (Account[]){rules_account(log_rules(&probe->log), &account)});
        }
    }
    if (log_catch_up(probe, &(LogWatcher){see_block, &watch}, error)) {
        compare(&watch);
        return true;
    }
    FOR_EACH (receipt, purse->receipts)
        if (!receipt->is_seen)
            probe_note(probe, receipt->check, PROBE_FAILED, "%s: block %" PRIu64 " is not proven",
                       receipt->about, receipt->block);
    return false;
}
