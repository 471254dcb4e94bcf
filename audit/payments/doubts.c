#include "audit/payments/steps.h"

static int compare_by_original(const void *left, const void *right) {
    const Judgement *a = *(Judgement *const *)left;
    const Judgement *b = *(Judgement *const *)right;
    int order = memcmp(&a->intent->ledger, &b->intent->ledger, sizeof(Principal));
    if (!order)
        order = compare_u64(judgement_block(a), judgement_block(b));
    if (!order)
        order = (a->first_attempt > b->first_attempt) - (a->first_attempt < b->first_attempt);
    return order ? order : (a > b) - (a < b);
}

static void check_sharers(Judgement **sharers, size_t count, Findings *findings) {
    uint64_t payments = 1;
    for (size_t i = 1; i < count; i++)
        payments += sharers[i]->first_attempt != sharers[i - 1]->first_attempt;
    /* A ledger that does not deduplicate may have an equal block for each of them. */
    if (payments == 1 || (sharers[0]->search && sharers[0]->search->original_count >= payments))
        return;
    uint64_t block = judgement_block(sharers[0]);
    Finding *finding = finding_add(findings, FINDING_BLOCK_SHARED,
                                   "%s and %s stand for different payments, but block %" PRIu64
                                   " is the original of both, so one was never paid; if they are "
                                   "one payment, give them one key",
                                   sharers[0]->intent->id, sharers[count - 1]->intent->id, block);
    finding_add_block(finding, block);
    for (size_t i = 0; i < count; i++) {
        finding_add_intent(finding, sharers[i]);
        sharers[i]->shares_block = true;
    }
}

static void find_shared_blocks(Judgements *judgements, Findings *findings) {
    LIST(Judgement *) executed = {0};
    FOR_EACH (judgement, *judgements)
        if (judgement_block(judgement) != NO_BLOCK && judgement->intent->call.asked.operation)
            LIST_PUSH(executed, judgement);
    LIST_SORT(executed, compare_by_original);
    for (size_t start = 0, end = 0; start < executed.count; start = end) {
        const Judgement *first = executed.items[start];
        while (end < executed.count &&
               judgement_block(executed.items[end]) == judgement_block(first) &&
               principal_equal(&executed.items[end]->intent->ledger, &first->intent->ledger))
            end++;
        check_sharers(executed.items + start, end - start, findings);
    }
}

static void check_repeats(Judgement *judgement, Findings *findings) {
    bool executed = judgement->fate == FATE_EXECUTED;
    const BlockIds *candidates =
        executed ? &judgement->search->repeats_in_window : &judgement->search->repeats;
    Finding *finding = NULL;
    if (executed && fate_by_answers(judgement->intent) == FATE_EXECUTED)
        return;
    FOR_EACH (id, *candidates) {
        const WatchedBlock *watched = watch_find(judgement->watch, *id);
        if (watched && watched->is_settled)
            continue;
        if (!finding)
            finding = finding_add(
                findings, FINDING_POSSIBLE_REPEAT,
                "block %" PRIu64 " is no intent's, but has the parties and amount of %s under "
                "another stamp or none: %s",
                *id, judgement->intent->id,
                executed ? "it may have been paid again while its outcome was unknown"
                         : "it may have been paid by other means, or the journal's stamp is wrong");
        finding_add_block(finding_about(judgement, finding), *id);
    }
    if (finding && !executed)
        judgement->doubt =
            lasting_printf("block %" PRIu64
                           " may be this payment; if it is not, say so with settle --not-original",
                           finding->blocks.items[0]);
}

static void contradict(Judgement *judgement, Findings *findings, uint64_t block, const char *how) {
    Finding *finding = finding_add(findings, FINDING_JOURNAL_CONTRADICTION,
                                   "the journal disagrees with the proven history on %s: %s",
                                   judgement->intent->id, how);
    finding_add_block(finding_about(judgement, finding), block);
    judgement->doubt = "the journal disagrees with the proven history";
    judgement->answers_are_wrong = true;
}

static void check_journal(Judgement *judgement, Findings *findings) {
    const Intent *intent = judgement->intent;
    const Ledger *ledger = judgement->ledger;
    const History *history = &ledger->proof.history;
    const Verdict *verdict = &judgement->verdict;

    bool is_found = verdict->status == STATUS_FOUND;
    FOR_EACH (send, intent->sends) {
        bool is_other = history_proves(history, send->block) &&
                        !search_has_original(judgement->search, send->block);
        bool is_missing = send->block != NO_BLOCK && send->block >= history->log_length &&
                          !history->defect &&
                          answer_is_covered(send->answered_at, &ledger->rules, history);
        if (!is_other && !is_missing)
            continue;
        contradict(judgement, findings, send->block,
                   lasting_printf("an answer names block %" PRIu64 ", which %s", send->block,
                                  is_other ? "is not this call" : "the log does not reach"));
        break;
    }
    if (is_found && fate_by_answers(intent) == FATE_NOT_EXECUTED)
        contradict(judgement, findings, verdict->block,
                   lasting_printf("every send was refused, yet block %" PRIu64 " is this call",
                                  verdict->block));
    if (history->ids_may_be_higher)
        return;
    if (is_found && verdict->block < intent->floor)
        contradict(judgement, findings, verdict->block,
                   lasting_printf("its floor is %" PRIu64 ", yet block %" PRIu64 " is this call",
                                  intent->floor, verdict->block));
    else if (!history->defect && intent->floor > history->log_length &&
             !export_predates(intent->call.asked.stamp.value, &ledger->rules, history))
        contradict(judgement, findings, NO_BLOCK,
                   lasting_printf("its floor is %" PRIu64
                                  ", yet the log, certified after its stamp, has only %" PRIu64
                                  " blocks",
                                  intent->floor, history->log_length));
}

void find_doubts(Judgements *judgements, Findings *findings) {
    find_shared_blocks(judgements, findings);
    FOR_EACH (judgement, *judgements) {
        if (!judgement->search)
            continue;
        check_repeats(judgement, findings);
        check_journal(judgement, findings);
    }
}
