#include "audit/diff/gate.h"

static void fail(Gate *gate, const char *kind, uint64_t block, const char *subject,
                 const char *before, const char *now) {
    LIST_PUSH(gate->comparison->changes,
              (Change){kind, .block = block, .is_breaking = true,
                       .message = lasting_printf("%s was %s, and is now %s", subject, before, now),
                       .before = before, .now = now});
}

static void leave_unchecked(Gate *gate, const char *kind, const char *reason) {
    LIST_PUSH(gate->comparison->unchecked, (Unchecked){kind, reason});
}

/* Whether this is the first new block that shows another. */
static bool departs(Habitual *habit, Side side, bool is_same) {
    bool is_first = side == SIDE_NEW && habit->is_known && !is_same && !habit->has_changed;
    habit->is_known |= side == SIDE_OLD;
    habit->was_compared |= side == SIDE_NEW && habit->is_known;
    habit->has_changed |= is_first;
    return is_first;
}

static const char *fee_text(Nat fee) {
    return lasting_printf("%s base units", nat_text(fee, lasting()));
}

static const char *account_or(const AccountField *account, const char *none) {
    return HAS(*account) ? lasting_printf("%s", account_text(&account->value).text) : none;
}

/* An approval of nothing for nothing is the ledger's own, which clears one away. */
static void follow_fee(Gate *gate, const Block *block, Side side, Nat fee) {
    size_t which = transaction_is_approval(&block->tx);
    if (which && nat_equal(fee, nat_of(0)) && nat_equal(block->tx.amount.value, fee))
        return;
    which = side == SIDE_NEW && !gate->fee_habits[which].is_known ? !which : which;
    bool is_same = nat_equal(fee, gate->fees[which]);
    if (departs(&gate->fee_habits[which], side, is_same))
        fail(gate, "fee_changed", block->id,
             transaction_is_approval(&block->tx) ? "the fee of an approval"
                                                 : "the fee of a transfer",
             fee_text(gate->fees[which]), fee_text(fee));
    if (side == SIDE_NEW || is_same)
        return;
    /* A change among the old blocks is taken to hold for both, until the other shows its own. */
    gate->fees[!which] =
        nat_equal(gate->fees[0], gate->fees[1]) ? nat_copy(lasting(), fee) : gate->fees[!which];
    gate->fees[which] = nat_copy(lasting(), fee);
}

static void follow_collector(Gate *gate, const Block *block, Side side, const Effect *effect) {
    const AccountField *now = &effect->collector;
    gate->collector_habit.is_known &= side == SIDE_NEW || !effect->collector_is_unknown;
    if (effect->collector_is_unknown)
        return;
    if (departs(&gate->collector_habit, side,
                now->state == gate->collector.state &&
                    account_equal(&now->value, &gate->collector.value)))
        fail(gate, "collector_changed", block->id, "the fee collector",
             account_or(&gate->collector, "nobody"), account_or(now, "nobody"));
    gate->collector = side == SIDE_OLD ? *now : gate->collector;
}

/* The replay runs through OLD and on into NEW, unless NEW reaches further back. */
void gate_take(Gate *gate, const Ledger *ledger, const Block *block, Side side) {
    Replay *replay = &gate->replay;
    if (!replay->books || block->id < replay->fees.first_block || block->id > gate->next_block) {
        replay_start(replay, ledger, books_new(), NULL);
        replay->lacks_balances = block->id || !block->may_be_first;
        gate->next_block = block->id;
    }
    if (block->id < gate->next_block)
        return;
    gate->next_block++;
    replay->findings = side == SIDE_NEW ? &gate->comparison->findings : &gate->of_old_blocks;
    Effect effect = replay_block(replay, block);
    bool is_transfer = block->tx.operation == OPERATION_TRANSFER;
    NatField fee = is_transfer || transaction_is_approval(&block->tx)
                       ? block->family->read_charges(block).fee
                       : (NatField){0};
    if (HAS(fee))
        follow_fee(gate, block, side, fee.value);
    if (HAS(fee) && is_transfer && effect.kind && !nat_equal(fee.value, nat_of(0)))
        follow_collector(gate, block, side, &effect);
}

static void compare_stated(Gate *gate, const char *kind, const char *subject, const char *before,
                           const char *now) {
    if (!before || !now)
        leave_unchecked(gate, kind,
                        lasting_printf("%s is not in the ledger.json of both archives", subject));
    else if (strcmp(before, now) != 0)
        fail(gate, kind, NO_BLOCK, subject, before, now);
}

static void compare_info(Gate *gate, const LedgerInfo *old, const LedgerInfo *new) {
    const LedgerInfo *both[] = {old, new};
    const char *decimals[2];
    const char *minters[2];
    for (size_t i = 0; i < 2; i++) {
        decimals[i] = both[i]->has_decimals ? lasting_printf("%u", both[i]->decimals) : NULL;
        minters[i] =
            account_or(&both[i]->minting_account, both[i]->states_minting_account ? "none" : NULL);
    }
    compare_stated(gate, "symbol_changed", "the symbol", old->symbol, new->symbol);
    compare_stated(gate, "decimals_changed", "the number of decimals", decimals[0], decimals[1]);
    compare_stated(gate, "minting_account_changed", "the minting account", minters[0], minters[1]);
    if (HAS(old->fee) && HAS(new->fee) && !gate->fee_habits[0].has_changed &&
        !gate->fee_habits[1].has_changed)
        compare_stated(gate, "fee_changed", "the fee that the ledger states",
                       fee_text(old->fee.value), fee_text(new->fee.value));
}

/* An index below 128 reads the same in both encodings. */
static void compare_tips(Gate *gate, const Proof *old, const Proof *new) {
    bool shows_encoding = old->history.log_length > 128 || !old->index_encoding ||
                          !new->index_encoding || strcmp(old->index_encoding, "leb128") != 0;
    if (!old->tip.hash_label || !new->tip.hash_label)
        leave_unchecked(gate, "tip_dialect_changed", "one of the archives has no certified block");
    FOR_EACH (change, gate->comparison->changes)
        if (old->tip.hash_label && new->tip.hash_label &&
            strcmp(change->kind, "tip_dialect_changed") == 0)
            change->is_breaking =
                shows_encoding || strcmp(old->tip.hash_label, new->tip.hash_label) != 0;
}

static void list_findings(Gate *gate) {
    static const char *const promises[FINDING_KIND_COUNT] = {
        [FINDING_EXECUTED_TWICE] = "a stamped call executes once",
        [FINDING_OVERDRAFT] = "no balance goes below 0",
        [FINDING_ALLOWANCE_EXCEEDED] = "a spender keeps to its allowance",
        [FINDING_STAMP_OUTSIDE_WINDOW] = "a call executes within the window of its stamp",
        [FINDING_SCHEMA_VIOLATION] = "a block has the fields of its type",
        [FINDING_UNKNOWN_EFFECT] = "the effect of a block is known"};
    Findings *findings = &gate->comparison->findings;
    findings_sort(findings);
    FOR_EACH (finding, *findings)
        if (finding == findings->items || finding[-1].kind != finding->kind)
            LIST_PUSH(gate->comparison->changes,
                      (Change){finding_kind_name(finding->kind),
                               .block = finding->blocks.items[finding->blocks.count - 1],
                               .is_breaking = true,
                               .message = lasting_printf(
                                   "%" PRIu64 " new block%s the ledger's rules",
                                   findings->at_blocks[finding->kind],
                                   findings->at_blocks[finding->kind] == 1 ? " breaks" : "s break"),
                               .before = promises[finding->kind], .now = finding->message});
}

void gate_finish(Gate *gate, const Ledger *old, const Ledger *new) {
    if (!gate->comparison->new_blocks)
        LIST_PUSH(
            gate->comparison->changes,
            (Change){"nothing_new", .block = NO_BLOCK, .is_breaking = true,
                     .message = "there is no new block, so nothing shows how the ledger now "
                                "behaves; send a call of each method, and export again",
                     .before = lasting_printf("%" PRIu64 " blocks", old->proof.history.log_length),
                     .now = lasting_printf("%" PRIu64 " blocks", new->proof.history.log_length)});
    compare_info(gate, &old->archive.info, &new->archive.info);
    compare_tips(gate, &old->proof, &new->proof);
    list_findings(gate);
    if (!gate->fee_habits[0].was_compared && !gate->fee_habits[1].was_compared)
        leave_unchecked(gate, "fee_changed", "it takes an old and a new block that record a fee");
    if (!gate->collector_habit.was_compared)
        leave_unchecked(gate, "collector_changed",
                        "it takes an old and a new transfer with a fee, and the block that names "
                        "their collector");
    if (gate->replay.lacks_balances) {
        leave_unchecked(gate, "overdraft", "neither archive reaches back to block 0");
        leave_unchecked(gate, "allowance_exceeded", "neither archive reaches back to block 0");
    }
    if (!HAS(new->rules.window))
        leave_unchecked(gate, "stamp_outside_window",
                        "no window is known, so no stamp is too old; give --profile or --window");
}
