#include "audit/rules/agreement.h"

/* A journal may be written for this long after its export was taken. */
#define EXPORT_GRACE HOUR

static bool has_another_party(const Transaction *expected, const Rules *rules, const Block *block) {
    Facets facets[] = {facets_of(expected), facets_of(&block->tx)};
    Outline call = outline_of(expected, &facets[0], (TimeField){0}, rules);
    Outline its = outline_of(&block->tx, &facets[1], block->time, rules);
    if (its.is_approval != call.is_approval)
        return true;
    if (its.payer == ANYBODY || its.payee == ANYBODY)
        return !has_the_pair(&call, &its);
    return its.parties != call.parties;
}

/* An entry that just gives no memo has no other, and a ledger that is not known to log stamps may
 * not log memos either. */
static bool has_another_memo(const Transaction *expected, const Rules *rules, const Block *block) {
    Memo own = memo_of(expected);
    Memo its = memo_of(&block->tx);
    return memos_differ(own, its) || (own.bytes.size && !its.bytes.size && rules->records_stamps);
}

unsigned entry_disagreement(const Transaction *expected, Span flight, const Rules *rules,
                            const Block *block) {
    unsigned how = 0;
    if (!same_nat(block->tx.amount, expected->amount) && !is_capped(expected, block))
        how |= DISAGREES_IN_AMOUNT;
    if (has_another_party(expected, rules, block))
        how |= DISAGREES_IN_PARTY;
    if (has_another_memo(expected, rules, block))
        how |= DISAGREES_IN_MEMO;
    if (!HAS(expected->stamp) && HAS(block->time) && !span_holds(flight, block->time.value))
        how |= DISAGREES_IN_TIME;
    return how;
}

bool missing_block_disagrees(const Intent *intent, const Rules *rules, const History *history) {
    return delivery_of(intent, rules, history).should_show &&
           archive_reaches_back(rules, history, call_flight(intent, rules).from);
}

bool entry_is_newer_than_export(const Intent *intent, const History *history) {
    uint64_t late = time_plus(history->certified_time.value, EXPORT_GRACE);
    FOR_EACH (send, intent->sends) {
        uint64_t answered = max_u64(max_u64(send->answered_at.value, send->sent_at.value),
                                    intent_time(intent).value);
        if (send->outcome == OUTCOME_SUCCESS && send->block >= history->log_length &&
            answered > late)
            return true;
    }
    return false;
}

bool amounts_are_shown_right(AmountTally tally) {
    return !tally.disagreeing &&
           (tally.stamped_found || tally.with_exact_block >= CALLS_THAT_SHOW_AMOUNTS);
}

bool memos_are_shown_right(AmountTally tally) {
    return !tally.disagreeing && tally.with_memo_in_block;
}

bool is_shown_complete(CompletenessTally tally) {
    return !tally.disagreeing && tally.naming_blocks >= ENTRIES_THAT_SHOW_COMPLETENESS &&
           tally.by_callers && tally.strays * BLOCKS_FOR_EACH_STRAY <= tally.by_callers;
}
