#include "audit/match/refunds.h"

#include "audit/model/system_memo.h"
#include "audit/model/top_up.h"
#include "audit/rules/undelivered.h"

static uint64_t key_of_account(const AccountField *account) {
    return quick_hash(bytes_of(&account->value, ACCOUNT_KEY_BYTES));
}

/* A minter's refund has its burn's id as the key. The cycles ledger's names none. */
static uint64_t cycles_key(const AccountField *payer, bool is_creation, Nat refunded) {
    return quick_mix(key_of_account(payer), is_creation ? 0 : nat_hash(refunded));
}

static void watch_account(Refunds *refunds, const AccountField *account) {
    refunds->accounts.key_size = refunds->accounts.row_size = sizeof(uint64_t);
    row_set_obtain(&refunds->accounts, &(uint64_t){key_of_account(account)});
}

void refunds_watch(Refunds *refunds, const Rules *rules, const Call *call) {
    UndoneBy undone_by = call_undone_by(call);
    refunds->watches_burns |= undone_by != UNDONE_BY_NOTHING;
    refunds->watches_minter |= undone_by == UNDONE_BY_MINTER;
    if (!rules->profile->buys_cycles)
        return;
    Transaction asked = call_asked(call);
    if (!may_pay_cycles_minter(rules, &asked) || !is_meant_for_cycles_minter(&asked))
        return;
    Transaction expected = rules_map_call(rules, call);
    watch_account(refunds, &expected.party[PARTY_TO]);
}

static void take_mint(Refunds *refunds, const Rules *rules, const Block *block) {
    const Transaction *tx = &block->tx;
    SystemMemo memo = system_memo_of(rules, tx);
    if (memo.kind != MEMO_REFUND && memo.kind != MEMO_CREATION_REFUND)
        return;
    uint64_t key =
        memo.is_of_cycles
            ? cycles_key(&tx->party[PARTY_TO], memo.kind == MEMO_CREATION_REFUND, tx->amount.value)
            : memo.refunded_burn.value;
    LIST_PUSH(refunds->of_burns,
              (Refund){key, block->id, block->time.value, nat_copy(lasting(), tx->amount.value)});
}

static void take_side(Refunds *refunds, const Block *block, Party side, Party other) {
    const Transaction *tx = &block->tx;
    uint64_t account = key_of_account(&tx->party[side]);
    if (HAS(tx->party[side]) && row_set_find(&refunds->accounts, &account))
        LIST_PUSH(refunds->movements,
                  (TopUpMove){account, block->id, block->time.value, tx->amount.value.small,
                              HAS(tx->party[other]) ? key_of_account(&tx->party[other]) : 0,
                              side == PARTY_FROM, is_meant_for_cycles_minter(tx),
                              notification_for(tx)});
}

void refunds_take(Refunds *refunds, const Rules *rules, const Block *block, bool may_be_ours) {
    const Transaction *tx = &block->tx;
    if (refunds->watches_burns && tx->operation == OPERATION_MINT)
        take_mint(refunds, rules, block);
    if (may_be_ours && may_pay_cycles_minter(rules, tx) && is_meant_for_cycles_minter(tx))
        watch_account(refunds, &tx->party[PARTY_TO]);
    if (!refunds->accounts.count || transaction_is_approval(tx))
        return;
    take_side(refunds, block, PARTY_FROM, PARTY_TO);
    take_side(refunds, block, PARTY_TO, PARTY_FROM);
}

static int compare_first_two(const void *left, const void *right) {
    _Static_assert(offsetof(Refund, block) == sizeof(uint64_t) &&
                       offsetof(TopUpMove, block) == sizeof(uint64_t),
                   "the second");
    const uint64_t *a = left;
    const uint64_t *b = right;
    return a[0] != b[0] ? compare_u64(a[0], b[0]) : compare_u64(a[1], b[1]);
}

void refunds_finish(Refunds *refunds) {
    LIST_SORT(refunds->of_burns, compare_first_two);
    LIST_SORT(refunds->movements, compare_first_two);
    row_set_clear(&refunds->accounts);
}

static const Refund *first_after(const Refunds *refunds, uint64_t key, uint64_t block) {
    size_t first = 0;
    for (size_t end = refunds->of_burns.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_first_two(&refunds->of_burns.items[middle], &(Refund){key, .block = block}) > 0)
            end = middle;
        else
            first = middle + 1;
    }
    return &refunds->of_burns.items[first];
}

const Refund *refunds_for(const Refunds *refunds, const Call *call, uint64_t burn,
                          const Refund **end) {
    Transaction asked = call_asked(call);
    UndoneBy undone_by = call_undone_by(call);
    *end = NULL;
    if (!refunds->of_burns.count)
        return NULL;
    uint64_t key =
        undone_by == UNDONE_BY_MINTER
            ? burn
            : cycles_key(&asked.party[PARTY_FROM], undone_by == UNDONE_BY_CREATION_REFUND,
                         cycles_refundable(asked.amount.value));
    *end = first_after(refunds, key, UINT64_MAX);
    return first_after(refunds, key, burn);
}
