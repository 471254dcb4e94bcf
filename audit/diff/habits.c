#include "audit/diff/habits.h"

/* The last that is listed stands for all further ones, so no value can accept it. */
static void add_listed(ExportComparison *comparison, size_t count, const char *subject,
                       Change change) {
    if (count > LIMIT_LISTED_PER_KIND) {
        change.now = lasting_printf("%s; later changes are not listed", change.now);
        change.value = NULL;
    }
    comparison_add_failure(comparison, subject, change);
}

static const char *fee_text(Nat fee) {
    return lasting_printf("%s base units", nat_text(fee, lasting()));
}

static void compare_fees(FeeHabit *habit, const char *subject, uint64_t block, Nat old, Nat new,
                         ExportComparison *comparison) {
    if (nat_equal(old, new) || habit->reported.count > LIMIT_LISTED_PER_KIND)
        return;
    FOR_EACH (fee, habit->reported)
        if (nat_equal(*fee, new))
            return;
    LIST_PUSH(habit->reported, nat_copy(lasting(), new));
    add_listed(comparison, habit->reported.count, subject,
               (Change){"fee_changed", .block = block, .before = fee_text(old),
                        .now = fee_text(new), .value = nat_text(new, lasting())});
}

static void set_usual(NatField *usual, Nat fee) {
    if (!HAS(*usual) || !nat_equal(usual->value, fee))
        *usual = (NatField){FIELD_PRESENT, nat_copy(lasting(), fee)};
}

/* Where mints or burns cost anything, that varies with the call. So only a first fee is a change.
 */
static void take_mint_or_burn(FeeHabit *habit, const Block *block, bool is_mint, Nat fee,
                              bool is_new, ExportComparison *comparison) {
    NatField *usual = &habit->usual[is_mint ? PAYER_MINT : PAYER_BURN];
    if (!nat_equal(usual->value, nat_of(0)))
        return;
    if (!is_new)
        set_usual(usual, fee);
    else if (HAS(*usual))
        compare_fees(habit, is_mint ? "the fee of a mint" : "the fee of a burn", block->id,
                     usual->value, fee, comparison);
}

void fee_habit_take(FeeHabit *habit, const Block *block, const Charges *charges, bool is_new,
                    ExportComparison *comparison) {
    Operation operation = block->tx.operation;
    bool approves = transaction_is_approval(&block->tx);
    Nat fee = HAS(charges->fee) ? charges->fee.value : nat_of(0);
    if (operation == OPERATION_MINT || operation == OPERATION_BURN)
        take_mint_or_burn(habit, block, operation == OPERATION_MINT, fee, is_new, comparison);
    if (!HAS(charges->fee) || !(approves || operation == OPERATION_TRANSFER))
        return;
    /* An approval of nothing for nothing is the ledger's own, which clears one away. */
    if (approves && nat_equal(fee, nat_of(0)) && nat_equal(block->tx.amount.value, fee))
        return;
    NatField *own = &habit->usual[approves ? PAYER_APPROVAL : PAYER_TRANSFER];
    NatField *other = &habit->usual[approves ? PAYER_TRANSFER : PAYER_APPROVAL];
    if (!is_new) {
        /* A new fee among the old blocks holds for both, until the other shows its own. */
        NatField *last = &habit->last_shown[approves ? PAYER_APPROVAL : PAYER_TRANSFER];
        if (nat_equal(own->value, other->value) && !(HAS(*last) && nat_equal(last->value, fee)))
            set_usual(other, fee);
        set_usual(own, fee);
        set_usual(last, fee);
    } else if (HAS(*own)) {
        habit->was_compared = true;
        compare_fees(habit, approves ? "the fee of an approval" : "the fee of a transfer",
                     block->id, own->value, fee, comparison);
    }
}

void fee_habit_take_stated(FeeHabit *habit, Nat old, Nat new, ExportComparison *comparison) {
    compare_fees(habit, "the fee that the ledger states", NO_BLOCK, old, new, comparison);
}

static FeeCollector collector_of(const AccountField *account) {
    return HAS(*account) ? (FeeCollector){COLLECTOR_ACCOUNT, .account = account->value}
                         : (FeeCollector){.kind = COLLECTOR_NOBODY};
}

static bool collector_equal(const FeeCollector *a, const FeeCollector *b) {
    return a->kind == b->kind && a->block == b->block && account_equal(&a->account, &b->account);
}

/* By fee_col or fee_col_block, which DFINITY's ledger writes into blocks of every type. */
static FeeCollector named_collector(const FeeState *fees, const Charges *charges) {
    uint64_t pointer = charges->collector_block.value;
    if (HAS(charges->collector))
        return collector_of(&charges->collector);
    if (HAS(charges->collector_block) && pointer < fees->first_block)
        return (FeeCollector){COLLECTOR_EARLIER, .block = pointer};
    for (size_t i = fees->named.count; HAS(charges->collector_block) && i-- > 0;)
        if (fees->named.items[i].first <= pointer && pointer <= fees->named.items[i].last)
            return collector_of(&fees->named.items[i].collector);
    return (FeeCollector){.kind = COLLECTOR_UNSEEN};
}

static const char *collector_value(const FeeCollector *collector) {
    if (collector->kind == COLLECTOR_EARLIER)
        return lasting_printf("block:%" PRIu64, collector->block);
    return collector->kind == COLLECTOR_ACCOUNT
               ? lasting_printf("%s", account_text(&collector->account).text)
               : "nobody";
}

static const char *collector_text(const FeeCollector *collector) {
    if (collector->kind == COLLECTOR_EARLIER)
        return lasting_printf("the one that block %" PRIu64 " names (export from that block on, "
                              "to see which)",
                              collector->block);
    return collector->kind == COLLECTOR_UNSEEN ? "shown by no old block (export from block 0 on)"
                                               : collector_value(collector);
}

static void report_collector(CollectorHabit *habit, const FeeCollector *shown, uint64_t block,
                             ExportComparison *comparison) {
    if (habit->reported.count > LIMIT_LISTED_PER_KIND)
        return;
    FOR_EACH (collector, habit->reported)
        if (collector_equal(collector, shown))
            return;
    LIST_PUSH(habit->reported, *shown);
    add_listed(comparison, habit->reported.count, "the fee collector",
               (Change){"collector_changed", .block = block,
                        .before = collector_text(&habit->usual), .now = collector_text(shown),
                        .value = collector_value(shown)});
}

static void compare_collectors(CollectorHabit *habit, const FeeCollector *shown, uint64_t block,
                               bool is_named_anew, ExportComparison *comparison) {
    if (!shown->kind || (!habit->usual.kind && !is_named_anew))
        return;
    habit->was_compared = true;
    if (!collector_equal(shown, &habit->usual))
        report_collector(habit, shown, block, comparison);
}

void collector_habit_take(CollectorHabit *habit, const Replay *replay, const Block *block,
                          const Charges *charges, const Effect *effect, bool is_new,
                          ExportComparison *comparison) {
    const FeeState *fees = &replay->fees;
    bool pays = effect->kind && block->tx.operation == OPERATION_TRANSFER &&
                !nat_equal(effect->fee, nat_of(0));
    FeeCollector named = named_collector(fees, charges);
    FeeCollector shown = named;
    if (fees->uses_icrc107 && (pays || charges->appoints_collector))
        shown = collector_of(&fees->icrc107_collector);
    else if (fees->uses_icrc107)
        shown.kind = COLLECTOR_UNSEEN;
    else if (pays && !named.kind)
        shown.kind = COLLECTOR_NOBODY;
    /* Blocks that name nobody may have paid one that was appointed before the exports start. */
    if (is_new && charges->appoints_collector && !habit->was_appointed && replay->lacks_balances &&
        habit->usual.kind == COLLECTOR_NOBODY)
        habit->usual.kind = COLLECTOR_UNSEEN;
    habit->was_appointed = fees->uses_icrc107;
    if (!is_new) {
        habit->usual = shown.kind ? shown : habit->usual;
        habit->overruled = named.kind ? named : habit->overruled;
        return;
    }
    compare_collectors(habit, &shown, block->id,
                       charges->appoints_collector || HAS(charges->collector), comparison);
    /* ICRC-107 has that name ignored, but a Motoko ledger may pay it. */
    if (fees->uses_icrc107 && !collector_equal(&named, &habit->overruled))
        compare_collectors(habit, &named, block->id, true, comparison);
}
