/* Where an entry's own words cannot be squared with the proven history. */
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "audit/rules/fate.h"

/* Zeroed, there is none. */
typedef struct {
    const char *how;
    uint64_t block;
} Contradiction;

static Contradiction by_named_block(const Facts *call, const Search *search) {
    const Ledger *archive = call->ledger->archive;
    const History *history = &archive->proof.history;
    FOR_EACH (send, call->intent->sends) {
        bool is_other = history_proves(history, send->block) &&
                        !search_has_original(search, send->block) &&
                        send->block != call->execution.block;
        bool is_missing = send->block != NO_BLOCK && send->block >= history->log_length &&
                          !history->defect &&
                          answer_is_covered(send->answered_at, &archive->rules, history);
        if (is_other || is_missing)
            return (Contradiction){
                lasting_printf("an answer names block %" PRIu64 ", which %s", send->block,
                               is_other ? "is not this call" : "the log does not reach"),
                send->block};
    }
    return (Contradiction){0};
}

static bool is_found(const Facts *call) {
    return call->verdict.status == STATUS_FOUND && call->execution.fate == FATE_EXECUTED;
}

static Contradiction by_word(const Facts *call) {
    const Lookalike *candidate = call->verdict.lookalike;
    if (intent_is_unsent(call->intent) && candidate && call->execution.fate == FATE_UNKNOWN)
        return (Contradiction){
            lasting_printf("it is said never to have been sent, yet block %s has its accounts and "
                           "amount, and no call that was sent explains that",
                           block_name_for(call, candidate->block).text),
            candidate->block};
    if (is_found(call) && fate_by_answers(call->intent) == FATE_NOT_EXECUTED &&
        HAS(call->intent->call.asked.stamp))
        return (Contradiction){lasting_printf("every send was refused, yet block %s is this call",
                                              block_name_for(call, call->verdict.block).text),
                               call->verdict.block};
    return (Contradiction){0};
}

static Contradiction by_floor(const Facts *call) {
    const Intent *intent = call->intent;
    const Ledger *archive = call->ledger->archive;
    const History *history = &archive->proof.history;
    if (history->ids_may_be_higher)
        return (Contradiction){0};
    if (is_found(call) && call->verdict.block < intent->floor)
        return (Contradiction){lasting_printf("its floor is %" PRIu64 ", yet block %" PRIu64
                                              " is this call",
                                              intent->floor, call->verdict.block),
                               call->verdict.block};
    if (!history->defect && intent->floor > history->log_length &&
        !export_predates(intent_time(intent).value, &archive->rules, history))
        return (Contradiction){lasting_printf("its floor is %" PRIu64
                                              ", yet the log, certified after its stamp, has only "
                                              "%" PRIu64 " blocks",
                                              intent->floor, history->log_length),
                               NO_BLOCK};
    return (Contradiction){0};
}

static void report(Reconciliation *all, Facts *call, Contradiction contradiction) {
    if (!contradiction.how)
        return;
    Finding *finding = finding_add(&all->findings, FINDING_JOURNAL_CONTRADICTION,
                                   "the journal disagrees with the proven history on %s: %s",
                                   id_of(call), contradiction.how);
    finding_add_block(finding_about(call, finding), contradiction.block);
    call->entry.is_contradicted = true;
}

void gather_contradictions(Reconciliation *all) {
    FOR_EACH (call, all->calls) {
        const Search *search = search_of(all, call);
        if (!search)
            continue;
        call->entry.is_contradicted = still_disagrees(call);
        if (!call->entry.disagreement)
            report(all, call, by_named_block(call, search));
        report(all, call, by_word(call));
        report(all, call, by_floor(call));
    }
}
