#include "audit/model/describe.h"
#include "audit/payments/steps.h"

typedef LIST(Judgement *) Attempts;

static const Transaction *asked(const Judgement *judgement) {
    return &judgement->intent->call.asked;
}

/* A recovery by a method that we cannot read is taken to undo the whole amount. */
static bool is_recovered_in_full(const Judgement *judgement) {
    FOR_ATTEMPTS (recovery, judgement->first_recovery)
        if (recovery->fate == FATE_EXECUTED &&
            (!HAS(asked(recovery)->amount) ||
             nat_compare(asked(recovery)->amount.value, asked(judgement)->amount.value) >= 0))
            return true;
    return false;
}

/* An approval moves nothing, so it has no excess. */
static void add_excess(Finding *finding, const Judgement *judgement) {
    const Transaction *call = asked(judgement);
    if (call->operation != OPERATION_TRANSFER)
        return;
    finding->overpaid =
        (NatField){FIELD_PRESENT, nat_add(finding->overpaid.value, call->amount.value, lasting())};
    finding->payee = call->party[PARTY_TO];
}

static void describe_excess(Finding *finding, const Judgement *judgement) {
    if (!HAS(finding->overpaid))
        return;
    Buffer message = {0};
    buffer_printf(&message, "%s: %s was overpaid by ", finding->message,
                  account_text(&finding->payee.value).text);
    describe_amount(&message, finding->overpaid.value,
                    judgement->ledger ? &judgement->ledger->archive.info : NULL);
    buffer_printf(&message, "%s", finding->resolved ? ", and that has been recovered" : "");
    finding->message = arena_adopt(lasting(), &message);
}

static int compare_ids(const void *a, const void *b) {
    return compare_u64(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void check_executions(const Judgement *judgement, Findings *findings) {
    const Search *search = judgement->search;
    const History *history = &judgement->ledger->proof.history;
    uint64_t count = search->original_count;
    FOR_EACH (id, search->respellings)
        count += history_proves(history, *id);
    if (count < 2)
        return;
    Finding *finding = finding_add(findings, FINDING_EXECUTED_TWICE,
                                   "%s executed %" PRIu64 " times%s", judgement->intent->id, count,
                                   count > search->original_count
                                       ? ", since a ledger does not deduplicate a call whose fee "
                                         "or empty memo is spelled another way"
                                       : "");
    finding_add_intent(finding, judgement);
    FOR_EACH (id, search->originals)
        finding_add_block(finding, *id);
    FOR_EACH (id, search->respellings)
        finding_add_block(finding, history_proves(history, *id) ? *id : NO_BLOCK);
    LIST_SORT(finding->blocks, compare_ids);
    for (uint64_t i = 1; i < count; i++)
        add_excess(finding, judgement);
    finding->resolved = count == 2 && is_recovered_in_full(judgement);
    describe_excess(finding, judgement);
}

static int compare_by_block(const void *left, const void *right) {
    const Judgement *a = *(Judgement *const *)left;
    const Judgement *b = *(Judgement *const *)right;
    int order = compare_u64(judgement_block(a), judgement_block(b));
    return order ? order : compare_u64(a->intent->line, b->intent->line);
}

static bool is_same_execution(const Judgement *a, const Judgement *b) {
    return judgement_block(a) != NO_BLOCK && judgement_block(a) == judgement_block(b) &&
           principal_equal(&a->intent->ledger, &b->intent->ledger);
}

/* The first execution was owed, and the others are the excess. Returns whether that is recovered.
 */
static bool check_paid_twice(Attempts *attempts, Findings *findings) {
    LIST_SORT(*attempts, compare_by_block);
    const Judgement *previous = NULL;
    Finding *finding = NULL;
    size_t standing = 0;
    FOR_EACH (item, *attempts) {
        const Judgement *attempt = *item;
        if (attempt->fate != FATE_EXECUTED || (previous && is_same_execution(previous, attempt)))
            continue;
        standing += !is_recovered_in_full(attempt);
        if (previous && !finding) {
            finding = finding_add(findings, FINDING_PAID_TWICE,
                                  "%s and %s are attempts at one payment, and both executed",
                                  previous->intent->id, attempt->intent->id);
            finding_add_block(finding_about(previous, finding), judgement_block(previous));
        }
        if (finding) {
            finding_add_intent(finding, attempt);
            finding_add_block(finding, judgement_block(attempt));
            add_excess(finding, attempt);
        }
        previous = attempt;
    }
    if (!finding)
        return false;
    finding->resolved = standing <= 1;
    describe_excess(finding, previous);
    return finding->resolved;
}

static int compare_by_stamp(const void *left, const void *right) {
    const Judgement *a = *(Judgement *const *)left;
    const Judgement *b = *(Judgement *const *)right;
    int order = compare_u64(asked(a)->stamp.value, asked(b)->stamp.value);
    return order ? order : compare_u64(a->intent->line, b->intent->line);
}

static void check_resent_while_unknown(Attempts *attempts, bool resolved, Findings *findings) {
    LIST_SORT(*attempts, compare_by_stamp);
    const Judgement *open = NULL; /* of the attempts so far, the one that stayed unknown longest */
    uint64_t open_until = 0;
    FOR_EACH (item, *attempts) {
        const Judgement *attempt = *item;
        uint64_t stamp = asked(attempt)->stamp.value;
        if (!attempt->search)
            continue;
        if (open && stamp > asked(open)->stamp.value && stamp < open_until) {
            Finding *finding =
                finding_add(findings, FINDING_RESENT_WHILE_UNKNOWN,
                            "%s was sent under a new stamp while %s could still land; until a call "
                            "is closed, retry only its very bytes",
                            attempt->intent->id, open->intent->id);
            finding_add_intent(finding_about(open, finding), attempt);
            finding->resolved = resolved;
        }
        uint64_t until = unknown_until(attempt->intent, &attempt->ledger->rules);
        if (until > open_until) {
            open = attempt;
            open_until = until;
        }
    }
}

void find_double_payments(Judgements *judgements, Findings *findings) {
    Attempts attempts = {0};
    FOR_EACH (judgement, *judgements) {
        if (judgement->verdict.status == STATUS_FOUND)
            check_executions(judgement, findings);
        if (judgement->first_attempt != judgement || !judgement->next_attempt)
            continue;
        attempts.count = 0;
        FOR_ATTEMPTS (attempt, judgement)
            LIST_PUSH(attempts, attempt);
        bool is_recovered = check_paid_twice(&attempts, findings);
        check_resent_while_unknown(&attempts, is_recovered, findings);
    }
}
