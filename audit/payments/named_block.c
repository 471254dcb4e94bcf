#include "audit/payments/named_block.h"

#include "audit/payments/calls.h"
#include "audit/payments/records.h"
#include "audit/rules/agreement.h"
#include "audit/rules/candidate.h"

static bool is_named_by_answer(const Intent *intent, uint64_t id) {
    FOR_EACH (send, intent->sends)
        if (send->block == id)
            return true;
    return false;
}

bool block_could_be_the_call(const Facts *call, const KeptBlock *block) {
    const Rules *rules = &call->ledger->archive->rules;
    const Intent *intent = call->intent;
    if (!intent->call.asked.operation)
        return true; /* what block such a call leaves is not known */
    Transaction expected = rules_map_call(rules, &intent->call);
    Facets facets = facets_of(&expected);
    Outline own = outline_of(&expected, &facets, (TimeField){0}, rules);
    Outline its = kept_outline(block, rules);
    Block whole = kept_block(block);
    if (could_ever_resemble(&own, &its) || may_be_the_payment(&expected, &whole))
        return true;
    if (is_named_by_answer(intent, block->id) && its.payee == own.payee)
        return true;
    return HAS(expected.stamp) ? likeness_of(rules, &intent->call, &expected, &whole)
                               : payee_and_amount(&whole.tx) == payee_and_amount(&expected);
}

/* It is found only by an answer that names a block of another time. */
static bool may_overrule(const Facts *call, const SettlementRecord *record) {
    return record->overrules_answer && (call->entry.disagreement & DISAGREES_IN_TIME);
}

/* Another payment's call, whose original the block is; or NULL. */
static const Facts *other_owner(const Reconciliation *all, const Facts *call,
                                const KeptBlock *block) {
    const Facts *owner = facts_of_intent(all, block->claimed_by);
    const Search *search = owner ? search_of(all, owner) : NULL;
    return search && search_has_original(search, block->id) && owner->payment != call->payment &&
                   !could_swap_for(all, call, block)
               ? owner
               : NULL;
}

static const char *conflict_with_success(const Reconciliation *all, const Facts *call,
                                         const SettlementRecord *record) {
    if (!call->ledger->archive)
        return NULL;
    const History *history = &call->ledger->archive->proof.history;
    const KeptBlock *block = kept_block_of(all, call, record->block);
    bool is_proven = block && history_proves(history, block->id);
    bool is_below_archive = record->block < history->first_proven || record->is_elsewhere;
    /* An absent call's payment may have been made by other means, in a block that somebody saw. */
    if (call->verdict.status == STATUS_ABSENT &&
        (record->is_proof || !(is_proven || (record->checked && is_below_archive))))
        return "the proven history shows that it never executed";
    if (call->verdict.status == STATUS_FOUND && !may_overrule(call, record)) {
        bool agrees =
            search_has_original(search_of(all, call), record->block) || record->result ||
            could_swap_for(all, call, block) || (record->is_proof && is_below_archive) ||
            (record->is_elsewhere && !record->block_hash); /* a number, where there are none */
        return agrees ? NULL
                      : lasting_printf("the proven history has it in block %s",
                                       block_name_for(call, call->verdict.block).text);
    }
    if (!is_proven)
        return NULL;
    const Facts *owner = other_owner(all, call, block);
    if (owner)
        return lasting_printf("block %s is the original of %s; if the two are one payment, "
                              "give them one key",
                              block_name_for(call, block->id).text, id_of(owner));
    if ((record->is_proof && HAS(call->intent->call.asked.stamp)) ||
        !block_could_be_the_call(call, block))
        return lasting_printf("block %s is another transaction",
                              block_name_for(call, block->id).text);
    return NULL;
}

const char *record_conflict(const Reconciliation *all, const Facts *call,
                            const SettlementRecord *record) {
    if (record->ruling == RULING_SUCCEEDED)
        return conflict_with_success(all, call, record);
    bool says_failed = record->ruling == RULING_FAILED;
    /* Of payments that share a block, a person says which goes without. */
    bool yields_block = says_failed && call->execution.rival && !record->is_proof;
    if (yields_block || !record_covers(record, call->intent))
        return NULL;
    if (call->verdict.status == STATUS_FOUND && !may_overrule(call, record) &&
        (says_failed || search_has_original(search_of(all, call), record->block)))
        return lasting_printf(
            "the proven history shows that it executed, in block %s",
            block_name_for(call, says_failed ? call->verdict.block : record->block).text);
    if (says_failed && fate_by_answers(call->intent) == FATE_EXECUTED && !record->overrules_answer)
        return "the journal has an answer that it succeeded";
    return NULL;
}
