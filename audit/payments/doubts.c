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
    const Search *search = sharers[0]->search;
    uint64_t blocks =
        search && HAS(search->expected->stamp) ? max_u64(search->originals.count, 1) : 1;
    if (payments <= blocks)
        return;
    uint64_t block = judgement_block(sharers[0]);
    uint64_t unpaid = payments - blocks;
    Finding *finding = finding_add(
        findings, FINDING_BLOCK_SHARED,
        "%s and %s stand for %" PRIu64 " payments, but %s, so %" PRIu64
        " %s never paid; if they are one payment, give them one key",
        judgement_id(sharers[0]),
        count == 2 ? judgement_id(sharers[1]) : lasting_printf("%zu other intents", count - 1),
        payments,
        blocks == 1 ? lasting_printf("block %" PRIu64 " is the original of %s", block,
                                     count == 2 ? "both" : "all")
                    : lasting_printf("only %" PRIu64 " blocks are that call", blocks),
        unpaid, unpaid == 1 ? "was" : "were");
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

static void contradict(Judgement *judgement, Findings *findings, uint64_t block, const char *how) {
    Finding *finding = finding_add(findings, FINDING_JOURNAL_CONTRADICTION,
                                   "the journal disagrees with the proven history on %s: %s",
                                   judgement->intent->id, how);
    finding_add_block(finding_about(judgement, finding), block);
    judgement->answers_are_wrong = true;
}

static void check_journal(Judgement *judgement, Findings *findings) {
    const Intent *intent = judgement->intent;
    const Ledger *ledger = judgement->ledger;
    const History *history = &ledger->proof.history;
    const Verdict *verdict = judgement->verdict;

    bool is_found = verdict->status == STATUS_FOUND && judgement->fate == FATE_EXECUTED;
    FOR_EACH (send, intent->sends) {
        bool is_other = history_proves(history, send->block) &&
                        !search_has_original(judgement->search, send->block) &&
                        send->block != judgement_block(judgement);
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
    if (is_found && fate_by_answers(intent) == FATE_NOT_EXECUTED && HAS(intent->call.asked.stamp))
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
             !export_predates(intent_time(intent).value, &ledger->rules, history))
        contradict(judgement, findings, NO_BLOCK,
                   lasting_printf("its floor is %" PRIu64
                                  ", yet the log, certified after its stamp, has only %" PRIu64
                                  " blocks",
                                  intent->floor, history->log_length));
}

/* One finding for each key. */
static void check_keys(Judgements *judgements, Findings *findings) {
    size_t *finding_of = allocate(judgements->count, sizeof *finding_of);
    FOR_EACH (judgement, *judgements) {
        const Judgement *clash = judgement->key_clash;
        if (!clash || judgement->intent->recovers)
            continue;
        const Judgement *first =
            clash < judgement->first_attempt ? clash : judgement->first_attempt;
        size_t *number = &finding_of[first - judgements->items];
        if (!*number) {
            finding_add(findings, FINDING_KEY_CONFLICT,
                        "%s and %s share a %s, but differ in ledger, parties or amount; give each "
                        "payment a key of its own",
                        judgement_id(judgement), judgement_id(clash),
                        judgement->intent->key ? "key" : "memo");
            *number = findings->count;
        }
        finding_add_intent(&findings->items[*number - 1], judgement);
    }
    release(finding_of);
}

void find_doubts(Judgements *judgements, Findings *findings) {
    find_shared_blocks(judgements, findings);
    check_keys(judgements, findings);
    FOR_EACH (judgement, *judgements)
        if (judgement->search)
            check_journal(judgement, findings);
}
