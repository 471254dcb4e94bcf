#include "audit/model/describe.h"
#include "audit/payments/steps.h"

typedef LIST(Judgement *) Attempts;

static bool is_recovered_in_full(const Judgement *judgement) {
    return judgement->recovery && judgement->recovery->is_whole;
}

/* An approval moves nothing, so it has no excess. */
static void add_excess(Finding *finding, const Judgement *judgement, uint64_t times) {
    Transaction call = judgement_call(judgement);
    if (call.operation != OPERATION_TRANSFER)
        return;
    Nat excess = nat_multiply(call.amount.value, times, lasting());
    finding->overpaid =
        (NatField){FIELD_PRESENT, nat_add(finding->overpaid.value, excess, lasting())};
    finding->payee = judgement_party(judgement, PARTY_TO);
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

/* Those that are proven, and that no `--not-original all` covers. */
static BlockIds respellings_of(const Judgement *judgement) {
    const History *history = &judgement->ledger->proof.history;
    BlockIds proven = judgement->search->respellings;
    while (proven.count && !history_proves(history, proven.items[proven.count - 1]))
        proven.count--;
    for (; proven.count && proven.items[0] < max_u64(history->first_proven,
                                                     judgement->search->rulings->ruled_out_below);
         proven.count--)
        proven.items++;
    return proven;
}

uint64_t count_executions(const Judgement *judgement) {
    const Search *search = judgement->search;
    if (judgement->verdict->status != STATUS_FOUND || judgement->fate != FATE_EXECUTED)
        return judgement->fate == FATE_EXECUTED;
    BlockIds respellings = respellings_of(judgement);
    uint64_t count = search->originals.count + respellings.count;
    FOR_EACH (id, search->rulings->ruled_out)
        count -= ids_contain(&respellings, *id);
    return count;
}

static void check_executions(const Judgement *judgement, Findings *findings) {
    const Search *search = judgement->search;
    uint64_t count = count_executions(judgement);
    if (count < 2)
        return;
    const Sighting *last = sightings_find(&judgement->matcher->sightings,
                                          search->originals.items[search->originals.count - 1]);
    Finding *finding = finding_add(
        findings, FINDING_EXECUTED_TWICE, "%s%s executed %" PRIu64 " times%s",
        judgement->intent->id,
        last && last->is_interchangeable ? ", or an equal call that was in flight with it," : "",
        count,
        count > search->originals.count ? ", since a ledger does not deduplicate a call whose fee "
                                          "or empty memo is spelled another way"
        : HAS(search->expected->stamp)
            ? ""
            : ", since a ledger does not deduplicate a call without a stamp");
    BlockIds respellings = respellings_of(judgement);
    finding_add_intent(finding, judgement);
    for (size_t i = 0; i < min_size(search->originals.count, LIMIT_LISTED_PER_KIND); i++)
        finding_add_block(finding, search->originals.items[i]);
    for (size_t i = 0; i < min_size(respellings.count, LIMIT_LISTED_PER_KIND); i++)
        finding_add_block(finding, search_rules_out(search, respellings.items[i])
                                       ? NO_BLOCK
                                       : respellings.items[i]);
    LIST_SORT(finding->blocks, compare_ids);
    add_excess(finding, judgement, count - 1);
    finding->resolved = is_recovered_in_full(judgement);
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

/* The first execution was owed, and the others are the excess. Returns whether none is left.
 */
static bool check_paid_twice(Attempts *attempts, Findings *findings) {
    const Judgement *undone = attempts->items[0]->undoes;
    if (undone && HAS(judgement_call(undone).amount) &&
        nat_compare(undone->recovery->returned, undone->recovery->owed) <= 0)
        return true; /* a refund in parts */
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
            add_excess(finding, attempt, 1);
        }
        previous = attempt;
    }
    if (!finding)
        return true;
    finding->resolved = standing <= 1;
    describe_excess(finding, previous);
    return finding->resolved;
}

static int compare_by_stamp(const void *left, const void *right) {
    const Judgement *a = *(Judgement *const *)left;
    const Judgement *b = *(Judgement *const *)right;
    int order = compare_u64(judgement_stamp(a).value, judgement_stamp(b).value);
    return order ? order : compare_u64(a->intent->line, b->intent->line);
}

static void check_resent_while_unknown(Attempts *attempts, bool resolved, Findings *findings) {
    LIST_SORT(*attempts, compare_by_stamp);
    const Judgement *open = NULL; /* of the attempts so far, the one that stayed unknown longest */
    uint64_t open_until = 0;
    FOR_EACH (item, *attempts) {
        const Judgement *attempt = *item;
        uint64_t stamp = judgement_stamp(attempt).value;
        if (!attempt->search || !HAS(judgement_stamp(attempt)))
            continue;
        if (open && stamp > judgement_stamp(open).value && stamp < open_until) {
            Finding *finding =
                finding_add(findings, FINDING_RESENT_WHILE_UNKNOWN,
                            "%s was sent under a new stamp while %s could still land; until a call "
                            "is closed, retry only its very bytes",
                            attempt->intent->id, open->intent->id);
            finding_add_intent(finding_about(open, finding), attempt);
            finding->resolved = resolved || open->fate == FATE_NOT_EXECUTED;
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
        if (judgement->verdict->status == STATUS_FOUND)
            check_executions(judgement, findings);
        if (judgement->first_attempt != judgement || !judgement->next_attempt)
            continue;
        attempts.count = 0;
        bool is_known = true;
        FOR_ATTEMPTS (attempt, judgement) {
            is_known &= attempt->fate != FATE_UNKNOWN;
            LIST_PUSH(attempts, attempt);
        }
        bool is_paid_once = check_paid_twice(&attempts, findings);
        check_resent_while_unknown(&attempts, is_paid_once && is_known, findings);
    }
}
