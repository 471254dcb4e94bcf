/* What the attempts under each key come to, once their fates are known. */
#include "audit/journal/batch_keys.h"
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "audit/rules/fate.h"

static bool is_later(const Facts *attempt, const Facts *spent, uint64_t after) {
    TimeField time = intent_time(attempt->intent);
    bool is_same_execution = attempt->execution.block == spent->execution.block &&
                             attempt->execution.fate == FATE_EXECUTED;
    return attempt != spent && !is_same_execution &&
           (HAS(time) ? time.value > after : attempt > spent);
}

/* The key of a recovery is what it undoes, which may take several. */
static void find_reuse(Payment *payment) {
    const Facts *spent = NULL;
    uint64_t after = UINT64_MAX;
    if (payment->count == 1 || payment->attempts[0]->intent->recovers)
        return;
    for (size_t i = 0; i < payment->count; i++) {
        uint64_t time = key_is_spent_after(payment->attempts[i]);
        spent = time < after ? payment->attempts[i] : spent;
        after = min_u64(after, time);
    }
    for (size_t i = 0; spent && i < payment->count; i++) {
        if (is_later(payment->attempts[i], spent, after)) {
            payment->reuse = payment->attempts[i];
            payment->spent = spent;
            return;
        }
    }
}

static const char *what_is_shared(const Facts *call) {
    return call->intent->key ? "key" : "memo";
}

/* An excess that came back shows that they were one payment. */
static bool is_paid_once_in_the_end(const Payment *payment) {
    size_t standing = 0;
    for (size_t i = 0; i < payment->count; i++) {
        const Facts *attempt = payment->attempts[i];
        if (attempt->execution.fate != FATE_EXECUTED)
            return false;
        standing += !is_recovered_in_full(attempt);
    }
    return standing <= 1;
}

static void report_reuse(const Payment *payment, Findings *findings) {
    Finding *finding = finding_add(
        findings, FINDING_KEY_CONFLICT,
        "%s has the %s of %s, which had been paid by then, and nobody retries what they know was "
        "paid; if they are different payments, give each a key of its own",
        id_of(payment->reuse), what_is_shared(payment->reuse), id_of(payment->spent));
    for (size_t i = 0; i < payment->count; i++)
        finding_about(payment->attempts[i], finding);
    finding->resolved = is_paid_once_in_the_end(payment);
}

/* One finding for each key and operation, in the journal's order. */
static void report_clashes(Reconciliation *all) {
    size_t *finding_of = allocate(all->payments.count, sizeof *finding_of);
    FOR_EACH (call, all->calls) {
        const Facts *clash = call->payment->clash;
        if (!clash || call->intent->recovers)
            continue;
        const Payment *first = clash < call->payment->attempts[0] ? clash->payment : call->payment;
        size_t *number = &finding_of[first - all->payments.items];
        if (!*number) {
            finding_add(
                &all->findings, FINDING_KEY_CONFLICT,
                "%s and %s share a %s, but differ in ledger, parties, amount or memo; if they are "
                "different payments, give each a key of its own, and if they are one, keep "
                "only the attempt that says what is owed, or that paid",
                id_of(call), id_of(clash), what_is_shared(call));
            *number = all->findings.count;
        }
        finding_about(call, &all->findings.items[*number - 1]);
    }
    release(finding_of);
}

/* The payments have one key. */
static void note_faulty_attempt(Payment *payments, size_t count) {
    const Facts *faulty = NULL;
    for (const Payment *payment = payments; payment < payments + count; payment++) {
        const Facts *call = payment->attempts[0];
        if (call->intent->fault && call->execution.fate != FATE_NOT_EXECUTED)
            faulty = call;
    }
    for (Payment *payment = payments; payment < payments + count; payment++)
        payment->faulty = faulty;
}

typedef struct {
    Bytes key;
    const Facts *faulty;
} FaultyKey;

/* An entry that cannot be read, and has a batch's key, may be an attempt at every element. */
static void note_faulty_retries_of_batches(Reconciliation *all) {
    RowSet keys = {.row_size = sizeof(FaultyKey)};
    FOR_EACH (call, all->calls)
        if (call->intent->key && call->intent->fault && call->execution.fate != FATE_NOT_EXECUTED)
            ((FaultyKey *)row_set_obtain(&keys, (Bytes[]){key_as_given(call->intent)}))->faulty =
                call;
    FOR_EACH (call, all->calls) {
        const FaultyKey *key = keys.count && call->intent->key
                                   ? row_set_find(&keys, (Bytes[]){key_as_given(call->intent)})
                                   : NULL;
        if (key)
            all->payments.items[call->payment - all->payments.items].faulty = key->faulty;
    }
    row_set_clear(&keys);
}

/* An entry of the batch that cannot be read may be a further send of every element. */
static void note_faulty_batch(Reconciliation *all, const Facts *element, Arena *scratch) {
    const char *id = id_of(element);
    arena_clear(scratch);
    const char *of_batch = arena_text(scratch, bytes_of(id, (size_t)(strrchr(id, '#') - id)));
    const Facts *batch = facts_of_intent(all, journal_find(&all->input->journal, of_batch));
    if (batch && batch->intent->fault && batch->execution.fate != FATE_NOT_EXECUTED)
        all->payments.items[element->payment - all->payments.items].faulty = batch;
}

void gather_key_conflicts(Reconciliation *all) {
    Payment *payments = all->payments.items;
    for (size_t start = 0, end = 0; start < all->payments.count; start = end) {
        while (end < all->payments.count && payments[end].key == payments[start].key)
            end++;
        if (payments[start].key)
            note_faulty_attempt(&payments[start], end - start);
    }
    note_faulty_retries_of_batches(all);
    Arena scratch = {0};
    FOR_EACH (call, all->calls)
        if (call_is_element(&call->intent->call))
            note_faulty_batch(all, call, &scratch);
    arena_free(&scratch);
    FOR_EACH (payment, all->payments) {
        payment->summed = attempts_summed(payment);
        find_reuse(payment);
        if (payment->reuse && !payment->clash)
            report_reuse(payment, &all->findings);
    }
    report_clashes(all);
}
