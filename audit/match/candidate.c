/* How one block relates to one call without a stamp. */
#include "audit/match/candidates.h"
#include "audit/match/delivery.h"

enum {
    DOUBLE_BITS = 53
};

/* Ledgers cut a large approval down, so from the lowest cap on all are alike. */
static uint64_t amount_class(const Transaction *tx) {
    bool may_be_capped =
        transaction_is_approval(tx) && nat_compare(tx->amount.value, nat_of(UINT64_MAX)) >= 0;
    return may_be_capped ? UINT64_MAX : nat_hash(tx->amount.value);
}

static uint64_t key_of(const Transaction *tx, Party party) {
    const AccountField *account = &tx->party[party];
    uint64_t holder = HAS(*account) ? quick_hash(account_holder(&account->value)) : 0;
    return quick_mix(quick_mix(quick_mix(0, party), holder), amount_class(tx));
}

uint64_t payer_key(const Transaction *tx) {
    return key_of(tx, PARTY_FROM);
}

uint64_t payee_key(const Transaction *tx) {
    return tx->operation == OPERATION_BURN ? payer_key(tx) : key_of(tx, receiver_of(tx));
}

LooseCall loose_call(Search *search, const Rules *rules) {
    const Intent *intent = search->intent;
    Transaction asked = call_asked(search->call);
    Transaction expected = search_expected(search);
    Facets facets = facets_of(&expected);
    TimeField end = call_end(intent, rules);
    LooseCall call = {
        .search = search,
        .span = {time_minus(intent_time(intent).value, rules->margin),
                 HAS(end) ? end.value : UINT64_MAX},
        .accounts = facets_key(&facets, ALL_FACETS & ~FACET_MEMO),
        .memo = expected.memo.value,
        .open_sends = time_minus(intent->attempts, intent->sends.count),
    };
    bool may_burn = rules->profile->has_minting_account && !HAS(rules->minting_account) &&
                    !transaction_is_approval(&asked);
    call.may_show_any_payee = may_burn || (hides_payee(&expected) && !hides_payee(&asked));
    call.memo_may_be_rounded = asked.icp_memo.number >> DOUBLE_BITS != 0;
    FOR_EACH (send, intent->sends)
        call.open_sends += send->outcome == OUTCOME_UNKNOWN;
    return call;
}

static bool has_accounts_and_amount(const Transaction *expected, const Transaction *tx) {
    const unsigned bits =
        DIFFERS_FROM | DIFFERS_TO | DIFFERS_SPENDER | DIFFERS_OPERATION | DIFFERS_AMOUNT;
    return !(differences_of(expected, &(Block){.tx = *tx}) & bits);
}

static bool has_payee_and_amount(const LooseCall *call, const Transaction *expected,
                                 const Transaction *tx) {
    return payee_key(tx) == payee_key(expected) ||
           (call->may_show_any_payee && (tx->operation == OPERATION_BURN || hides_payee(tx)) &&
            payer_key(tx) == payer_key(expected));
}

/* A spreadsheet keeps 15 digits, which is fewer still. */
static bool is_rounded_memo(const LooseCall *call, const Transaction *expected,
                            const Transaction *tx) {
    uint64_t own = expected->icp_memo.number;
    uint64_t logged = tx->icp_memo.number;
    return call->memo_may_be_rounded &&
           max_u64(own, logged) - min_size(own, logged) <= own / UINT64_C(100000000000000);
}

Likeness loose_likeness(const LooseCall *call, const Rules *rules, uint64_t id, TimeField time,
                        const Transaction *tx) {
    Transaction expected = search_expected(call->search);
    bool has_memo = !call->memo.size || bytes_equal(call->memo, tx->memo.value);
    /* A ledger that is not known to log stamps may not log memos either. */
    bool may_hide_memo =
        !tx->memo.value.size && (!rules->records_stamps || tx->memo.state == FIELD_UNREADABLE);
    if (id < call->search->floor || (HAS(time) && time.value < call->span.from))
        return LIKENESS_NONE;
    if (has_memo && has_accounts_and_amount(&expected, tx))
        return LIKENESS_CANDIDATE;
    return (has_memo || may_hide_memo || is_rounded_memo(call, &expected, tx)) &&
                   has_payee_and_amount(call, &expected, tx) && time.value <= call->span.to
               ? LIKENESS_NEAR_CANDIDATE
               : LIKENESS_NONE;
}

bool call_could_send(const LooseCall *call, const Rules *rules, const Sighting *block) {
    return call->open_sends && block->outline.time.value <= call->span.to &&
           !search_rules_out(call->search, block->id) &&
           loose_likeness(call, rules, block->id, block->outline.time, block->tx) ==
               LIKENESS_CANDIDATE;
}
