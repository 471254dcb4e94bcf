#include "audit/journal/batch_keys.h"

#include "audit/model/memo.h"

static bool is_keyed_element(const Intent *intent) {
    return intent->key && call_is_element(&intent->call);
}

static Bytes without_number(const char *name) {
    return bytes_of(name, (size_t)(strrchr(name, '#') - name));
}

Bytes key_as_given(const Intent *intent) {
    return call_is_element(&intent->call) ? without_number(intent->key)
                                          : bytes_of_text(intent->key);
}

bool share_a_batch_key(const Intent *a, const Intent *b) {
    return is_keyed_element(a) && is_keyed_element(b) &&
           bytes_equal(key_as_given(a), key_as_given(b));
}

/* A hash of what a retry leaves as it was. */
static uint64_t content_of(const Intent *element) {
    Transaction asked = call_asked(&element->call);
    uint64_t hash = quick_mix(nat_hash(asked.amount.value), memo_hash(asked.memo.value));
    for (Party party = 0; party < PARTY_COUNT; party++)
        hash = quick_mix(hash, quick_hash(bytes_of(&asked.party[party].value, ACCOUNT_KEY_BYTES)));
    return hash;
}

typedef struct {
    const Intent *elements;
    size_t count;
    uint64_t list; /* a hash of their contents, in order */
} Batch;

typedef struct {
    Bytes key;
    LIST(Batch) batches;
} BatchesOfKey;

/* The elements of one entry stand together. */
static Batch batch_from(const Intent *first, const Intent *end) {
    Batch batch = {.elements = first};
    for (const Intent *intent = first;
         intent < end && is_keyed_element(intent) &&
         bytes_equal(without_number(intent->id), without_number(first->id));
         intent++) {
        batch.list = quick_mix(batch.list, content_of(intent));
        batch.count++;
    }
    return batch;
}

typedef struct {
    uint64_t content;
    const Intent *only;    /* NULL if several elements have that content */
    const Batch *retry_in; /* the last batch that had it too */
} Content;

static RowSet contents_of(const Batch *batch) {
    RowSet contents = {.key_size = sizeof(uint64_t), .row_size = sizeof(Content)};
    for (const Intent *intent = batch->elements; intent < batch->elements + batch->count;
         intent++) {
        size_t before = contents.count;
        Content *content = row_set_obtain(&contents, &(uint64_t){content_of(intent)});
        content->only = contents.count > before ? intent : NULL;
    }
    return contents;
}

/* The element of `whole` that this one tries again, or NULL if that is not plain. */
static const Intent *counterpart(const Batch *whole, const RowSet *contents, const Batch *batch,
                                 size_t index) {
    if (batch->list == whole->list && batch->count == whole->count)
        return &whole->elements[index];
    Content *content = row_set_find(contents, &(uint64_t){content_of(&batch->elements[index])});
    if (!content || content->retry_in == batch)
        return NULL;
    content->retry_in = batch;
    return content->only;
}

/* Each element takes the key of its counterpart in the longest batch. If one has none, nothing says
 * what it replaces, so all get the bare key, which is then in conflict. */
static void give_keys(const BatchesOfKey *of_key, const Intent *first, ElementKey *keys) {
    const Batch *whole = of_key->batches.items;
    FOR_EACH (batch, of_key->batches)
        whole = batch->count > whole->count ? batch : whole;
    RowSet contents = contents_of(whole);
    bool all_fit = true;
    FOR_EACH (batch, of_key->batches) {
        for (size_t i = 0; i < batch->count; i++) {
            const Intent *same = counterpart(whole, &contents, batch, i);
            all_fit &= same != NULL;
            keys[&batch->elements[i] - first].key = same ? same->key : NULL;
        }
    }
    row_set_clear(&contents);
    if (all_fit)
        return;
    const char *bare = arena_text(lasting(), of_key->key);
    FOR_EACH (batch, of_key->batches)
        for (size_t i = 0; i < batch->count; i++)
            keys[&batch->elements[i] - first] = (ElementKey){bare, quick_mix(batch->list, i)};
}

ElementKey *element_keys(const Journal *journal) {
    RowSet by_key = {.row_size = sizeof(BatchesOfKey)};
    const Intent *end = journal->intents.items + journal->intents.count;
    for (const Intent *intent = journal->intents.items; intent < end;) {
        Batch batch = batch_from(intent, end);
        if (batch.count) {
            BatchesOfKey *of_key = row_set_obtain(&by_key, (Bytes[]){key_as_given(intent)});
            LIST_PUSH(of_key->batches, batch);
        }
        intent += max_u64(batch.count, 1);
    }
    ElementKey *keys = by_key.count ? allocate(journal->intents.count, sizeof *keys) : NULL;
    for (size_t i = 0; i < by_key.count; i++) {
        const BatchesOfKey *of_key = (const BatchesOfKey *)by_key.rows + i;
        give_keys(of_key, journal->intents.items, keys);
        release(of_key->batches.items);
    }
    row_set_clear(&by_key);
    return keys;
}
