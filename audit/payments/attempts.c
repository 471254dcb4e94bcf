/* Intents of one operation that share a key are attempts at one payment, whatever their method.
 * Those among them that differ in ledger, parties, amount or a telling memo are kept apart, and
 * clash. */
#include "audit/journal/batch_keys.h"
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "decoders/value/leb128.h"
#include "decoders/value/text.h"

typedef enum {
    SORT_FAULTY, /* each is a payment of its own */
    SORT_APPROVAL,
    SORT_OTHER,
} Sort;

/* A call that has a key. */
typedef struct {
    size_t key;
    Sort sort;
    uint64_t terms; /* a hash of its ledger and parties */
    Nat amount;
    Facts *call;
} Keyed;

typedef struct {
    Reconciliation *all;
    Facts **free_attempts; /* room for those of the next payment */
    RowSet keys;           /* of Bytes */
    Arena names;
    Buffer name;
    ElementKey *element_keys;
} Linker;

static ElementKey key_of(const Linker *linker, const Facts *call) {
    const ElementKey *keys = linker->element_keys;
    ptrdiff_t index = call - linker->all->calls.items;
    return keys && keys[index].key ? keys[index] : (ElementKey){.key = call->intent->key};
}

static void append_part(Buffer *name, Bytes part) {
    leb128_append(name, part.size);
    buffer_append(name, part);
}

static void append_account(Buffer *name, const Facts *call, Party party) {
    Account account = party_of(call, party).value;
    append_part(name, principal_bytes(&account.owner));
    append_part(name,
                bytes_of(account.subaccount, account_is_default(&account) ? 0 : SUBACCOUNT_BYTES));
}

/* From 1, or 0 if nothing serves as its key. */
static size_t key_number(Linker *linker, const Facts *call) {
    const Intent *intent = call->intent;
    bool memo_may_serve = !intent->key && !intent->recovers &&
                          linker->all->input->settings->has_unique_memos && !has_system_memo(call);
    Bytes memo = memo_may_serve ? asked_of(call).memo.value : (Bytes){0};
    if (!intent->key && !intent->recovers && !memo.size)
        return 0;
    linker->name.size = 0;
    append_part(&linker->name, bytes_of_text(intent->recovers ? intent->recovers : ""));
    append_part(&linker->name,
                text_trim(bytes_of_text(intent->key ? key_of(linker, call).key : "")));
    if (memo.size) {
        append_account(&linker->name, call, PARTY_FROM);
        append_part(&linker->name, memo);
    }
    Bytes name = buffer_bytes(&linker->name);
    const Bytes *known = row_set_find(&linker->keys, &name);
    if (!known)
        known = row_set_obtain(&linker->keys, (Bytes[]){arena_copy(&linker->names, name)});
    return (size_t)(known - (const Bytes *)linker->keys.rows) + 1;
}

/* Subaccounts count under every profile: it is the journal that is compared here, not a block. */
static Keyed keyed(Linker *linker, Facts *call, size_t key) {
    const Intent *intent = call->intent;
    Transaction asked = asked_of(call);
    if (intent->fault)
        return (Keyed){key, SORT_FAULTY, .call = call};
    linker->name.size = 0;
    append_part(&linker->name, principal_bytes(&intent->ledger));
    append_part(&linker->name, bytes_of_text(asked.operation ? "" : intent->method_name));
    append_account(&linker->name, call, PARTY_FROM);
    append_account(&linker->name, call, receiver_of(&asked));
    leb128_append(&linker->name, key_of(linker, call).distinction);
    if (call_undone_by(&intent->call)) /* the memo has its payee */
        append_part(&linker->name, asked.memo.value);
    return (Keyed){key, transaction_is_approval(&asked) ? SORT_APPROVAL : SORT_OTHER,
                   quick_hash(buffer_bytes(&linker->name)), asked.amount.value, call};
}

static int compare_keyed(const void *left, const void *right) {
    const Keyed *a = left;
    const Keyed *b = right;
    int order = a->key != b->key ? compare_u64(a->key, b->key) : compare_u64(a->sort, b->sort);
    order = order ? order : compare_u64(a->terms, b->terms);
    order = order ? order : nat_compare(a->amount, b->amount);
    return order ? order : (a->call > b->call) - (a->call < b->call);
}

/* One without a time may be yet to come. */
static uint64_t place_in_time(const Facts *call) {
    TimeField time = intent_time(call->intent);
    return HAS(time) ? time.value : UINT64_MAX;
}

static int compare_attempts(const void *left, const void *right) {
    const Facts *a = *(Facts *const *)left;
    const Facts *b = *(Facts *const *)right;
    int order = compare_u64(place_in_time(a), place_in_time(b));
    return order ? order : (a > b) - (a < b);
}

static void add_payment(Linker *linker, const Keyed *calls, size_t count) {
    Payment *payment = &linker->all->payments.items[linker->all->payments.count++];
    *payment = (Payment){linker->free_attempts, count, .key = calls->key};
    for (size_t i = 0; i < count; i++) {
        payment->attempts[i] = calls[i].call;
        calls[i].call->payment = payment;
    }
    qsort((void *)payment->attempts, count, sizeof(Facts *), compare_attempts);
    linker->free_attempts += count;
}

static bool is_one_payment(const Keyed *first, const Keyed *last) {
    const Facts *call = last->call;
    bool ledger_has_fee = !nat_equal(call->ledger->fee, nat_of(0));
    return first->terms == last->terms &&
           amounts_are_within_fees(first->amount, last->amount,
                                   ledger_has_fee ? call->ledger->fee : fee_of(call), lasting());
}

/* Whether two have one stamp and different memos, as in a batch; or, where each payment is declared
 * to have a memo of its own, any different memos. */
static bool memos_tell_apart(const Keyed *calls, size_t count, bool are_unique) {
    typedef struct {
        uint64_t stamp;
        uint64_t memo;
    } MemoAt;
    RowSet memos = {.key_size = sizeof(uint64_t), .row_size = sizeof(MemoAt)};
    bool are_apart = false;
    for (size_t i = 0; i < count && count > 1; i++) {
        Transaction asked = asked_of(calls[i].call);
        uint64_t memo = memo_hash(asked.memo.value);
        if (!memo || (!are_unique && !HAS(asked.stamp)))
            continue;
        MemoAt *first = row_set_obtain(&memos, &(uint64_t){are_unique ? 0 : asked.stamp.value});
        first->memo = first->memo ? first->memo : memo;
        are_apart |= first->memo != memo;
    }
    row_set_clear(&memos);
    return are_apart;
}

static void sort_by_memo_too(Keyed *calls, size_t count) {
    for (Keyed *call = calls; call < calls + count; call++)
        call->terms = quick_mix(call->terms, memo_hash(asked_of(call->call).memo.value));
    qsort(calls, count, sizeof *calls, compare_keyed);
}

/* Each names the first call in the journal that is another payment's. */
static void mark_clashes(Payment *payments, size_t count) {
    const Facts *first = NULL;
    const Facts *second = NULL;
    for (const Payment *payment = payments; payment < payments + count; payment++) {
        const Facts *call = payment->attempts[0];
        if (!first || call < first) {
            second = first;
            first = call;
        } else if (!second || call < second) {
            second = call;
        }
    }
    for (Payment *payment = payments; payment < payments + count; payment++)
        payment->clash = first->payment == payment ? second : first;
}

/* The calls have one key and one sort. */
static void add_payments(Linker *linker, Keyed *calls, size_t count) {
    if (calls->sort != SORT_FAULTY &&
        memos_tell_apart(calls, count, linker->all->input->settings->has_unique_memos))
        sort_by_memo_too(calls, count);
    size_t before = linker->all->payments.count;
    if (calls->sort == SORT_FAULTY) {
        for (size_t i = 0; i < count; i++)
            add_payment(linker, &calls[i], 1);
    } else if (is_one_payment(calls, &calls[count - 1])) {
        add_payment(linker, calls, count);
    } else {
        for (size_t start = 0, end = 0; start < count; start = end) {
            while (end < count && calls[end].terms == calls[start].terms &&
                   nat_equal(calls[end].amount, calls[start].amount))
                end++;
            add_payment(linker, &calls[start], end - start);
        }
        mark_clashes(&linker->all->payments.items[before], linker->all->payments.count - before);
    }
}

void gather_payments(Reconciliation *all) {
    Linker linker = {all, allocate(all->calls.count, sizeof(Facts *)),
                     .keys.row_size = sizeof(Bytes),
                     .element_keys = element_keys(&all->input->journal)};
    LIST(Keyed) calls = {0};
    all->payments.items = allocate(all->calls.count, sizeof(Payment));
    FOR_EACH (call, all->calls) {
        size_t key = key_number(&linker, call);
        if (key)
            LIST_PUSH(calls, keyed(&linker, call, key));
        else
            add_payment(&linker, &(Keyed){.call = call}, 1);
    }
    row_set_clear(&linker.keys);
    arena_free(&linker.names);
    release(linker.element_keys);
    LIST_SORT(calls, compare_keyed);
    for (size_t start = 0, end = 0; start < calls.count; start = end) {
        Keyed *first = &calls.items[start];
        while (end < calls.count && calls.items[end].key == first->key &&
               calls.items[end].sort == first->sort)
            end++;
        add_payments(&linker, first, end - start);
    }
    release(calls.items);
}
