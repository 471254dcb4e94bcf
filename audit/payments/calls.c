#include "audit/payments/calls.h"

#include "audit/journal/batch_keys.h"
#include "audit/match/unstamped.h"
#include "audit/model/top_up.h"

AccountField party_of(const Facts *call, Party party) {
    AccountField field = asked_of(call).party[party];
    if (call->ledger->archive && HAS(field))
        field.value = rules_account(&call->ledger->archive->rules, &field.value);
    return field;
}

Nat fee_of(const Facts *call) {
    NatField own = asked_of(call).fee;
    return HAS(own) ? own.value : call->ledger->fee;
}

bool has_system_memo(const Facts *call) {
    const Ledger *archive = call->ledger->archive;
    return archive ? call_has_system_memo(&archive->rules, &call->intent->call)
                   : call_undone_by(&call->intent->call) != UNDONE_BY_NOTHING;
}

bool is_recovered_in_full(const Facts *call) {
    return call->undoing.recoveries && call->undoing.recoveries->is_whole;
}

bool is_execution(const Facts *call, const Search *search, uint64_t respelling) {
    return history_proves(&call->ledger->archive->proof.history, respelling) &&
           !search_rules_out(search, respelling);
}

bool are_apart_in_a_batch(const Facts *call, const Facts *other) {
    if (!share_a_batch_key(call->intent, other->intent))
        return false;
    Transaction both[] = {asked_of(call), asked_of(other)};
    return !call->entry.owns_memo || !memos_equal(memo_of(&both[0]), memo_of(&both[1]));
}

Outline outline_of_call(const Facts *call) {
    const Rules *rules = &call->ledger->archive->rules;
    Transaction expected = rules_map_call(rules, &call->intent->call);
    Facets facets = facets_of(&expected);
    Outline outline = outline_of(&expected, &facets, intent_time(call->intent), rules);
    /* What a batch missed often goes into the next, under that one's key. */
    outline.has_key =
        call->payment->key && !(call->intent->key && call_is_element(&call->intent->call));
    outline.has_destination = call_undone_by(&call->intent->call) && outline.memo.bytes.size;
    return outline;
}

Outline outline_of_item(const void *unused, const void *call) {
    (void)unused;
    return outline_of_call(call);
}

static Nat larger(Nat a, Nat b) {
    return nat_compare(a, b) > 0 ? a : b;
}

OutlinedCall outlined_call(const Reconciliation *all, const Facts *call) {
    const Matcher *matcher = matcher_of(all, call);
    const Rules *rules = &matcher->rules;
    JournalTraits journal = call->ledger->journal;
    journal.memos_are_unique = journal.memos_are_unique && !has_system_memo(call);
    return (OutlinedCall){
        .outline = outline_of_call(call),
        .journal = journal,
        .owns_memo = call->entry.owns_memo,
        .fee = larger(fee_of(call), larger(call->ledger->fee, matcher->fee)),
        .span = {time_minus(intent_time(call->intent).value, rules->look_back), UINT64_MAX},
        .flight = call_flight(call->intent, rules),
        .window = max_u64(rules_window_or_default(rules), matcher->latecomer.delay),
    };
}

bool outline_gross_amount(OutlinedCall *outlined, const Facts *call) {
    if (call->intent->gross_amount)
        outlined->outline.amount = *call->intent->gross_amount;
    return call->intent->gross_amount;
}

bool could_have_sent(const Reconciliation *all, const Facts *call, const KeptBlock *block) {
    const Search *search = search_of(all, call);
    if (!search || search_has_stamp(search))
        return false;
    const Rules *rules = &call->ledger->archive->rules;
    Search copy = *search;
    UnstampedSearch unstamped = unstamped_search(&copy, rules);
    return unstamped_could_send(&unstamped, rules, block);
}

bool could_swap_for(const Reconciliation *all, const Facts *call, const KeptBlock *block) {
    return block && block->is_interchangeable && could_have_sent(all, call, block);
}

void finding_add_intent(Finding *finding, const Intent *intent) {
    if (!finding->intents.count)
        finding->order = intent->line;
    if (!finding->intents.count && intent->ledger.size)
        finding->ledger = &intent->ledger;
    if (!finding->intents.count || finding->intents.items[finding->intents.count - 1] != intent->id)
        LIST_PUSH(finding->intents, intent->id);
}
