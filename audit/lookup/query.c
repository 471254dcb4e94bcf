#include "audit/lookup/query.h"

#include "audit/model/system_memo.h"
#include "decoders/value/text.h"

/* A memo names an address on another chain, or the canister that cycles went to. */
static void add_references(Condition *condition, const Parties *parties) {
    FOR_EACH (address, parties->on_other_chains)
        condition_add_reference(condition, bytes_of_text(*address));
    FOR_EACH (owner, parties->owners)
        if (principal_is_canister(owner))
            condition_add_reference(condition, bytes_of_text(principal_text(owner).text));
    FOR_EACH (account, parties->accounts)
        if (!account->is_opaque && principal_is_canister(&account->owner) &&
            account_is_default(account))
            condition_add_reference(condition, bytes_of_text(principal_text(&account->owner).text));
}

Condition condition_of_parties(Aspect aspect, const Parties *parties, const Rules *rules) {
    Condition condition = {aspect, party_set_of(parties, rules),
                           .identifiers = {ACCOUNT_KEY_BYTES, .row_size = sizeof(Account)}};
    FOR_EACH (account, parties->accounts)
        if (account->is_opaque && profile_shows_owners(rules->profile))
            row_set_obtain(&condition.identifiers, account);
    if (aspect == ASPECT_LISTED)
        add_references(&condition, parties);
    return condition;
}

void condition_add_value(Condition *condition, Bytes value) {
    dict_put(&condition->values, arena_copy(lasting(), value), 0);
}

static Bytes as_reference(Bytes text, Arena *arena) {
    uint8_t *lower = arena_alloc(arena, text.size);
    for (size_t i = 0; i < text.size; i++)
        lower[i] = to_lower(text.data[i]);
    Bytes all = bytes_of(lower, text.size);
    return bytes_start_with(all, BYTES("0x")) ? bytes_after(all, 2) : all;
}

void condition_add_reference(Condition *condition, Bytes text) {
    condition_add_value(condition, as_reference(text, lasting()));
}

void condition_add_number(Condition *condition, Nat number) {
    uint8_t scratch[8];
    condition_add_value(condition, nat_big_endian(number, scratch));
    if (!HAS(condition->least) || nat_compare(number, condition->least.value) < 0)
        condition->least = (NatField){FIELD_PRESENT, number};
}

static Bytes op_name(Operation operation, const Block *block) {
    const char *name = operation == OPERATION_TRANSFER ? "transfer" : operation_name(operation);
    return name ? bytes_of_text(name) : block->type_name;
}

Bytes block_op(const Block *block) {
    return op_name(block->tx.operation, block);
}

static Fit fit_of(bool is_met, bool is_unknown) {
    if (is_met)
        return FIT_YES;
    return is_unknown ? FIT_UNKNOWN : FIT_NO;
}

/* In a block of no readable type, an absent field may be there under another name. */
static bool is_unknown(const Transaction *tx, uint8_t state, bool is_needed) {
    return state == FIELD_UNREADABLE ||
           (state == FIELD_ABSENT && (is_needed || tx->operation == OPERATION_UNREADABLE));
}

static bool names(const Condition *condition, const Account *account) {
    return party_set_has(&condition->parties, account) ||
           (condition->identifiers.count &&
            row_set_find(&condition->identifiers, (Account[]){account_identifier(account)}));
}

/* A block leaves out the minting account, which pays each mint and is paid each burn. */
static Fit party_fit(const Condition *condition, const Rules *rules, const Transaction *tx,
                     Party party) {
    bool is_minter = (party == PARTY_FROM && tx->operation == OPERATION_MINT) ||
                     (party == PARTY_TO && tx->operation == OPERATION_BURN);
    const AccountField *side = &tx->party[party];
    bool is_needed = tx->operation != OPERATION_OTHER && !is_minter &&
                     (party == PARTY_FROM || party == receiver_of(tx));
    side = is_minter && !side->state ? &rules->minting_account : side;
    return fit_of(HAS(*side) && names(condition, &side->value),
                  is_unknown(tx, side->state, is_needed));
}

static Fit any_side_fit(const Condition *condition, const Rules *rules, const Transaction *tx) {
    Fit best = FIT_NO;
    for (Party party = 0; party < PARTY_COUNT && best != FIT_YES; party++) {
        Fit fit = party_fit(condition, rules, tx, party);
        best = fit > best ? fit : best;
    }
    return best;
}

static bool has_value(const Condition *condition, Bytes value) {
    return dict_get(&condition->values, value) != DICT_MISSING;
}

static bool has_number(const Condition *condition, Nat number) {
    uint8_t scratch[8];
    return has_value(condition, nat_big_endian(number, scratch));
}

/* A block without a `btype` is of the type that its operation stands for. */
static Fit op_fit(const Condition *condition, const Block *block) {
    Operation operation = block->tx.operation;
    if (operation == OPERATION_UNREADABLE)
        return FIT_UNKNOWN;
    if (operation == OPERATION_OTHER)
        operation = block->family->read_charges(block).operation;
    Bytes type =
        HAS(block->btype) ? block->btype.value : bytes_of_text(transaction_btype(&block->tx));
    return fit_of(has_value(condition, op_name(operation, block)) || has_value(condition, type),
                  false);
}

static Fit amount_fit(const Condition *condition, const Transaction *tx) {
    if (!HAS(tx->amount))
        return fit_of(false,
                      is_unknown(tx, tx->amount.state,
                                 tx->operation != OPERATION_OTHER && !transaction_is_approval(tx)));
    return fit_of(condition->aspect == ASPECT_AMOUNT
                      ? has_number(condition, tx->amount.value)
                      : nat_compare(tx->amount.value, condition->least.value) >= 0,
                  false);
}

static Fit memo_fit(const Condition *condition, const Transaction *tx) {
    uint8_t scratch[8];
    if (is_unknown(tx, tx->memo.state, false))
        return FIT_UNKNOWN;
    return fit_of(
        has_value(condition, tx->memo.value) ||
            (transaction_memo_number(tx) &&
             has_value(condition, memo_number_bytes(transaction_memo_number(tx), scratch))),
        false);
}

static bool has_reference(const Condition *condition, const SystemMemo *memo) {
    Arena scratch = {0};
    MemoParts parts = system_memo_parts(memo, &scratch);
    bool has = memo->bitcoin_transaction.size &&
               has_value(condition, bytes_of_text(hex_text(memo->bitcoin_transaction, &scratch)));
    for (size_t i = 0; i < parts.count; i++)
        has |= has_value(condition, as_reference(bytes_of_text(parts.items[i].text), &scratch));
    arena_free(&scratch);
    return has;
}

/* Without the minting account, or the profile, nothing shows who wrote a memo that has the shape.
 */
static Fit reference_fit(const Condition *condition, const Rules *rules, const Transaction *tx) {
    SystemMemo shaped = system_memo_by_shape(tx);
    if (!shaped.kind || !has_reference(condition, &shaped))
        return fit_of(false, is_unknown(tx, tx->memo.state, false));
    return fit_of(system_memo_of(rules, tx).kind, minting_account_is_unknown(rules));
}

static Fit listed_fit(const Condition *condition, const Rules *rules, const Transaction *tx) {
    Fit as_side = any_side_fit(condition, rules, tx);
    Fit in_memo = condition->values.count ? reference_fit(condition, rules, tx) : FIT_NO;
    return as_side > in_memo ? as_side : in_memo;
}

static Fit condition_fit(const Condition *condition, const Ledger *ledger, const Block *block) {
    switch (condition->aspect) {
    case ASPECT_ANY_SIDE:
        return any_side_fit(condition, &ledger->rules, &block->tx);
    case ASPECT_LISTED:
        return listed_fit(condition, &ledger->rules, &block->tx);
    case ASPECT_PAYER:
        return party_fit(condition, &ledger->rules, &block->tx, PARTY_FROM);
    case ASPECT_PAYEE:
        return party_fit(condition, &ledger->rules, &block->tx, PARTY_TO);
    case ASPECT_OP:
        return op_fit(condition, block);
    case ASPECT_AMOUNT:
    case ASPECT_LEAST_AMOUNT:
        return amount_fit(condition, &block->tx);
    case ASPECT_MEMO:
        return memo_fit(condition, &block->tx);
    case ASPECT_REFERENCE:
        return reference_fit(condition, &ledger->rules, &block->tx);
    case ASPECT_TX_HASH: /* whoever quotes a hash seldom knows which of the two it is */
        return fit_of(has_value(condition, hash_bytes(&block->hash)) ||
                          (block->has_tx_hash && has_value(condition, hash_bytes(&block->tx_hash))),
                      false);
    case ASPECT_BLOCK:
        return fit_of(!ledger->proof.ids_are_made_up && has_number(condition, nat_of(block->id)),
                      false);
    }
    return FIT_UNKNOWN;
}

/* A block without a time is dated by its stamp, and without either may be of any period. */
Fit query_fit(const Query *query, const Block *block) {
    TimeField time = HAS(block->time) ? block->time : block->tx.stamp;
    Fit least = fit_of(!HAS(time) || period_holds(query->period, time.value), false);
    for (size_t i = 0; i < query->conditions.count && least != FIT_NO; i++) {
        Fit fit = condition_fit(&query->conditions.items[i], query->ledger, block);
        least = fit < least ? fit : least;
    }
    return least;
}

bool query_needs_tx_hashes(const Query *query) {
    FOR_EACH (condition, query->conditions)
        if (condition->aspect == ASPECT_TX_HASH)
            return true;
    return false;
}
