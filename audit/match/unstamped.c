#include "audit/match/unstamped.h"

/* No memo has this hash. */
#define ANY_MEMO 1

static uint64_t accounts_of(const Transaction *tx) {
    Facets facets = facets_of(tx);
    return facets_key(&facets, ALL_FACETS & ~FACET_MEMO);
}

UnstampedSearch unstamped_search(Search *search, const Rules *rules) {
    const Intent *intent = search->intent;
    Transaction expected = search_expected(search);
    UnstampedSearch call = {
        .search = search,
        .call = unstamped_call(intent, search->expected, search->floor, rules),
        .accounts = accounts_of(&expected),
        .memo = expected.memo.value,
        .open_sends = time_minus(intent->attempts, intent->sends.count),
    };
    FOR_EACH (send, intent->sends)
        call.open_sends += send->outcome == OUTCOME_UNKNOWN;
    return call;
}

Likeness unstamped_likeness(const UnstampedSearch *call, const Rules *rules,
                            const KeptBlock *block) {
    Block whole = kept_block(block);
    return candidate_likeness(&call->call, rules, &whole);
}

bool unstamped_could_send(const UnstampedSearch *call, const Rules *rules, const KeptBlock *block) {
    return call->open_sends && block->time.value <= call->call.span.to &&
           !search_rules_out(call->search, block->id) &&
           unstamped_likeness(call, rules, block) == LIKENESS_CANDIDATE;
}

bool unstamped_lacks_block(const UnstampedSearch *call) {
    return !call->is_decided && !call->search->originals.count;
}

void unstamped_claim(UnstampedSearch *call, KeptBlock *block) {
    block->claimed_by = call->search->intent;
    search_add_original(call->search, block->id, block->time);
}

void unstamped_set_lookalike(UnstampedSearch *call, const KeptBlock *block, Likeness likeness) {
    Block whole = kept_block(block);
    search_set_lookalike(call->search, &whole, &block->tx, likeness);
}

/* Once with its memo, and once for the calls that give none. */
static Filing filed_under(uint64_t key, const Transaction *tx) {
    return (Filing){{quick_mix(key, memo_hash(tx->memo.value)), quick_mix(key, ANY_MEMO)},
                    .count = 2};
}

static Filing by_accounts(const void *context, const void *item) {
    (void)context;
    Transaction tx = transaction_unpack(&((const KeptBlock *)item)->tx);
    return filed_under(accounts_of(&tx), &tx);
}

static Filing by_payee(const void *context, const void *item) {
    (void)context;
    Transaction tx = transaction_unpack(&((const KeptBlock *)item)->tx);
    return filed_under(payee_and_amount(&tx), &tx);
}

static Filing by_payer_without_payee(const void *context, const void *item) {
    (void)context;
    Transaction tx = transaction_unpack(&((const KeptBlock *)item)->tx);
    return tx.operation == OPERATION_BURN || hides_payee(&tx)
               ? filed_under(payer_and_amount(&tx), &tx)
               : (Filing){0};
}

static TimelineQuery query(const UnstampedSearch *call, Filer *filer, uint64_t key, uint64_t memo,
                           Span span) {
    const Search *search = call->search;
    return (TimelineQuery){filer, quick_mix(key, memo), span,
                           .lowest_block =
                               max_u64(search->floor, search->rulings->ruled_out_below)};
}

static uint64_t wanted_memo(const UnstampedSearch *call) {
    return call->memo.size ? memo_hash(call->memo) : ANY_MEMO;
}

TimelineQuery query_for_candidates(const UnstampedSearch *call, Span span) {
    return query(call, by_accounts, call->accounts, wanted_memo(call), span);
}

size_t queries_for_lookalikes(const UnstampedSearch *call, const Rules *rules,
                              TimelineQuery queries[MOST_LOOKALIKE_QUERIES]) {
    Transaction expected = search_expected(call->search);
    Filer *const filers[] = {by_payee, by_payer_without_payee};
    const uint64_t keys[] = {payee_and_amount(&expected), payer_and_amount(&expected)};
    uint64_t memo = memo_may_be_rounded(&expected) ? ANY_MEMO : wanted_memo(call);
    size_t count = 0;
    for (size_t i = 0; i <= call->call.may_show_any_payee; i++) {
        queries[count++] = query(call, filers[i], keys[i], memo, call->call.span);
        if (call->memo.size && !rules->records_stamps)
            queries[count++] = query(call, filers[i], keys[i], 0, call->call.span);
    }
    return count;
}
