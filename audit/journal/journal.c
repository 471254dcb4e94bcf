#include "audit/journal/journal.h"

#include "audit/journal/batch_keys.h"

Intent *journal_find(const Journal *journal, const char *id) {
    const Bytes *known = row_set_find(&journal->ids, (Bytes[]){bytes_of_text(id)});
    return known ? &journal->intents.items[known - (const Bytes *)journal->ids.rows] : NULL;
}

/* Either may be left out on further entries. */
static bool merge_name(const char **known, const char *again) {
    if (!*known)
        *known = again;
    return !again || strcmp(*known, again) == 0;
}

/* One envelope executes once at most, so the line that was written before it left and the one with
 * its answer tell of one send. */
static bool answers(const Send *later, const Send *open) {
    return open->outcome == OUTCOME_UNKNOWN && !HAS(open->answered_at) && HAS(later->answered_at) &&
           open->request_id && later->request_id &&
           strcmp(open->request_id, later->request_id) == 0 && HAS(open->ingress_expiry) &&
           open->ingress_expiry.value == later->ingress_expiry.value &&
           open->sent_at.value == later->sent_at.value;
}

static void add_sends(Intent *known, const Intent *again) {
    const size_t most_in_flight = 16;
    size_t count = known->sends.count;
    for (size_t back = 1; again->sends.count == 1 && back <= min_size(count, most_in_flight);
         back++)
        if (answers(again->sends.items, &known->sends.items[count - back])) {
            known->sends.items[count - back] = again->sends.items[0];
            return;
        }
    LIST_APPEND(known->sends, again->sends);
}

static bool merge(Intent *known, const Intent *again, Error *error) {
    bool same =
        merge_name(&known->key, again->key) && merge_name(&known->recovers, again->recovers);
    if (same && !known->fault && !again->fault) {
        Hash first = intent_meaning(known);
        Hash second = intent_meaning(again);
        same = hash_equal(&first, &second);
    }
    if (!same)
        return FAIL(error,
                    "the id \"%s\" is already that of a different call, on line %" PRIu64
                    "; give each call an id of its own",
                    known->id, known->line);
    known->fault_field = known->fault ? known->fault_field : again->fault_field;
    known->fault = known->fault ? known->fault : again->fault;
    known->said = again->said ? again->said : known->said;
    known->other_ledger = known->other_ledger ? known->other_ledger : again->other_ledger;
    known->caveats.has_no_attempts |= again->caveats.has_no_attempts;
    known->caveats.was_called_off |= again->caveats.was_called_off;
    known->caveats.has_ignored_status |= again->caveats.has_ignored_status;
    known->caveats.says_failure |= again->caveats.says_failure;
    known->batch_was_answered |= again->batch_was_answered;
    known->names_its_ledger |= again->names_its_ledger;
    known->needs_archive |= again->needs_archive;
    known->attempts = max_u64(known->attempts, again->attempts);
    if (again->floor < known->floor)
        known->floor = again->floor;
    add_sends(known, again);
    return true;
}

static bool add_intent(Journal *journal, const Intent *intent, Error *error) {
    Intent *known = journal_find(journal, intent->id);
    if (known)
        return merge(known, intent, error);
    if (journal->intents.count == LIMIT_INTENTS)
        return FAIL(error, "the journal has more than the limit of %d calls; split it by period",
                    LIMIT_INTENTS);
    journal->ids.row_size = sizeof(Bytes);
    row_set_obtain(&journal->ids, (Bytes[]){bytes_of_text(intent->id)});
    LIST_PUSH(journal->intents, *intent);
    return true;
}

const char *element_name(const char *of_batch, size_t index) {
    return lasting_printf("%s#%zu", of_batch, index);
}

/* The reply to a batch has a place for each element, so no one word or block is every element's. */
static Intent element_of(const Intent *batch, size_t index) {
    Intent element = *batch;
    element.id = element_name(batch->id, index);
    element.key = batch->key ? element_name(batch->key, index) : NULL;
    element.call = batch_element(&batch->call, index);
    /* With the room that a row has for an earlier send. */
    element.sends.items = arena_array(lasting(), batch->sends.count + 1, sizeof(Send));
    element.sends.capacity = 0;
    for (size_t i = 0; i < batch->sends.count; i++) {
        Send *send = &element.sends.items[i];
        *send = batch->sends.items[i];
        send->block = NO_BLOCK;
        element.batch_was_answered |= send->outcome == OUTCOME_SUCCESS;
        if (send->outcome == OUTCOME_SUCCESS)
            send->outcome = OUTCOME_UNKNOWN;
    }
    return element;
}

static void doubt_refusals(const Intent *intent) {
    FOR_EACH (send, intent->sends) {
        if (send->outcome != OUTCOME_REFUSAL)
            continue;
        send->outcome = OUTCOME_UNKNOWN;
        send->is_too_old = false;
    }
}

bool journal_add(Journal *journal, const Intent *intent, Error *error) {
    const Call *call = &intent->call;
    if (call->method && call->method->errors_prove_nothing)
        doubt_refusals(intent);
    if (!call_is_batch(call))
        return add_intent(journal, intent, error);
    for (size_t i = 0; i < call->extras->elements.count; i++)
        if (!add_intent(journal, (Intent[]){element_of(intent, i)}, error))
            return false;
    return true;
}

void journal_forget_block_numbers(Journal *journal, const Principal *ledger) {
    FOR_EACH (intent, journal->intents) {
        if (!principal_equal(&intent->ledger, ledger))
            continue;
        intent->floor = 0;
        FOR_EACH (send, intent->sends)
            send->block = NO_BLOCK;
    }
}

/* Only two keys show that two payments are not one. */
void journal_heed_torn_line(Journal *journal) {
    const TornLine *torn = &journal->torn;
    const Intent *known = torn->id ? journal_find(journal, torn->id) : NULL;
    const char *key = known && known->key ? known->key : torn->key;
    if (!torn->line)
        return;
    FOR_EACH (intent, journal->intents) {
        intent->caveats.may_be_torn = !key || !intent->key || strcmp(intent->key, key) == 0 ||
                                      bytes_are(key_as_given(intent), key);
    }
}

void journal_note_ignored(Journal *journal, Bytes name) {
    if (dict_get(&journal->ignored_by_name, name) != DICT_MISSING)
        return;
    Bytes kept = arena_copy(lasting(), name);
    dict_put(&journal->ignored_by_name, kept, 0);
    LIST_PUSH(journal->ignored, (const char *)kept.data);
}

enum {
    LEAST_SHARED = 3
};

static SharedFault *find_fault(const Journal *journal, const Intent *intent) {
    FOR_EACH (shared, journal->shared_faults)
        if (intent->fault_field && strcmp(shared->first->fault_field, intent->fault_field) == 0)
            return shared;
    return NULL;
}

void journal_find_shared_faults(Journal *journal) {
    size_t kept = 0;
    FOR_EACH (intent, journal->intents) {
        SharedFault *shared = find_fault(journal, intent);
        if (shared)
            shared->count++;
        else if (intent->fault_field)
            LIST_PUSH(journal->shared_faults, (SharedFault){intent, 1});
    }
    FOR_EACH (shared, journal->shared_faults)
        if (shared->count >= LEAST_SHARED)
            journal->shared_faults.items[kept++] = *shared;
    journal->shared_faults.count = kept;
}

bool journal_shares_fault(const Journal *journal, const Intent *intent) {
    return find_fault(journal, intent) != NULL;
}
