#include "audit/watch/reach.h"

void reach_for_journal(TailStart *start, const Ledger *ledger, const Journal *journal,
                       const SettlementLog *log) {
    const Rules *rules = &ledger->rules;
    uint64_t before = time_plus(time_plus(rules->look_back, rules->margin), FUTURE_DRIFT);
    FOR_EACH (intent, journal->intents) {
        if (!principal_equal(&intent->ledger, &ledger->canister) || intent->fault)
            continue;
        start->time = min_u64(start->time, time_minus(intent_time(intent).value, before));
        FOR_EACH (send, intent->sends)
            start->id = min_u64(start->id, send->block);
    }
    FOR_EACH (record, log->records) {
        const Intent *intent = journal_find(journal, record->intent);
        if (record->ruling == RULING_SUCCEEDED && record_names_block(record) && intent &&
            principal_equal(&intent->ledger, &ledger->canister))
            start->id = min_u64(start->id, record->block == NO_BLOCK ? 0 : record->block);
    }
}

bool tail_is_proven(const Ledger *ledger, TailStart start) {
    const Proof *proof = &ledger->proof;
    return proof->verified && !proof->warnings.per_kind[PROBLEM_ABOVE_TIP] &&
           proof->history.first_proven <= start.id &&
           (start.time == UINT64_MAX ||
            archive_reaches_back(&ledger->rules, &proof->history, start.time));
}

bool call_needs_whole_archive(const Judgement *judgement, Hash *key) {
    const Facts *call = judgement->facts;
    bool owns_memo = call->entry.owns_memo && !intent_is_unsent(call->intent);
    if (judgement->action != ACTION_RESEND &&
        !(owns_memo && call->execution.fate == FATE_NOT_EXECUTED))
        return false;
    Hash meaning = intent_meaning(call->intent);
    const char *terms = lasting_printf("%s %d %d %zu", hash_text(&meaning).text, judgement->action,
                                       owns_memo, call->records->in_force.count);
    *key = sha256(bytes_of_text(terms));
    return true;
}
