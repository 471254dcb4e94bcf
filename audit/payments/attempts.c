/* Intents of one operation that share a key are attempts at one payment, whatever their method.
 * Those among them that differ in ledger, parties or amount are kept apart, and clash. */
#include "audit/payments/steps.h"
#include "decoders/value/leb128.h"

typedef struct {
    Judgement *last; /* of the list so far */
    const Judgement *faulty;
    const Judgement *first;
    const Judgement *clash; /* the first that differs from `first` */
} Namesakes;

typedef struct {
    bool has_unique_memos;
    RowSet by_name; /* of Named */
    Arena names;
    Buffer name;
} Linker;

typedef struct {
    Bytes name;
    Namesakes namesakes;
} Named;

static void append_part(Buffer *name, Bytes part) {
    leb128_append(name, part.size);
    buffer_append(name, part);
}

static void append_account(Buffer *name, const Judgement *judgement, Party party) {
    Account account = judgement_party(judgement, party).value;
    append_part(name, principal_bytes(&account.owner));
    append_part(name,
                bytes_of(account.subaccount, account_is_default(&account) ? 0 : SUBACCOUNT_BYTES));
}

/* Starts the name. False if nothing serves as its key. */
static bool name_by_key(Linker *linker, const Judgement *judgement) {
    const Intent *intent = judgement->intent;
    bool memo_may_serve = !intent->key && !intent->recovers && linker->has_unique_memos;
    Bytes memo = memo_may_serve ? judgement_call(judgement).memo.value : (Bytes){0};
    linker->name.size = 0;
    append_part(&linker->name, bytes_of_text(intent->recovers ? intent->recovers : ""));
    append_part(&linker->name, bytes_of_text(intent->key ? intent->key : ""));
    if (memo.size) {
        append_account(&linker->name, judgement, PARTY_FROM);
        append_part(&linker->name, memo);
    }
    return intent->key || intent->recovers || memo.size;
}

/* Subaccounts count under every profile: it is the journal that is compared here, not a block. */
static void append_terms(Buffer *name, const Judgement *judgement) {
    const Intent *intent = judgement->intent;
    Transaction call = judgement_call(judgement);
    uint8_t scratch[8];
    append_part(name, principal_bytes(&intent->ledger));
    append_part(name, bytes_of_text(call.operation ? "" : intent->method_name));
    append_account(name, judgement, PARTY_FROM);
    append_account(name, judgement, receiver_of(&call));
    append_part(name, nat_big_endian(call.amount.value, scratch));
}

/* It stays where it is until the next call. */
static Namesakes *namesakes_of(Linker *linker) {
    Bytes name = buffer_bytes(&linker->name);
    Named *named = row_set_find(&linker->by_name, &name);
    name = named ? name : arena_copy(&linker->names, name);
    return &(named ? named : (Named *)row_set_obtain(&linker->by_name, &name))->namesakes;
}

static Namesakes *of_operation(Linker *linker, const Intent *intent) {
    buffer_append_byte(&linker->name,
                       intent->call.asked.operation == OPERATION_APPROVE ? 0xfe : 0xff);
    return namesakes_of(linker);
}

static void join_payment(Linker *linker, Judgement *judgement) {
    const Intent *intent = judgement->intent;
    judgement->first_attempt = judgement;
    judgement->has_key = name_by_key(linker, judgement);
    if (!judgement->has_key)
        return;
    Namesakes *all = namesakes_of(linker);
    all->first = all->first ? all->first : judgement;
    all->clash = all->first == judgement ? NULL : judgement;
    if (intent->fault) {
        all->faulty = judgement;
        return;
    }
    size_t key_size = linker->name.size;
    of_operation(linker, intent);
    append_terms(&linker->name, judgement);
    Namesakes *attempts = namesakes_of(linker);
    if (attempts->last) {
        judgement->first_attempt = attempts->last->first_attempt;
        attempts->last->next_attempt = judgement;
    }
    attempts->last = judgement;

    linker->name.size = key_size;
    Namesakes *alike = of_operation(linker, intent);
    alike->first = alike->first ? alike->first : judgement;
    if (!alike->clash && judgement->first_attempt != alike->first)
        alike->clash = judgement;
}

static void note_namesakes(Linker *linker, Judgement *judgement) {
    name_by_key(linker, judgement);
    const Namesakes *all = namesakes_of(linker);
    judgement->faulty_namesake = all->clash ? all->faulty : NULL;
    if (judgement->intent->fault)
        return;
    const Namesakes *alike = of_operation(linker, judgement->intent);
    judgement->key_clash = judgement->first_attempt == alike->first ? alike->clash : alike->first;
}

static void mark_latest(Judgement *first) {
    const Judgement *latest = first;
    FOR_ATTEMPTS (attempt, first)
        if (intent_time(attempt->intent).value >= intent_time(latest->intent).value)
            latest = attempt;
    FOR_ATTEMPTS (attempt, first)
        attempt->latest_attempt = latest;
}

void payments_link(const Journal *journal, Judgements *judgements, bool has_unique_memos) {
    Linker linker = {has_unique_memos, .by_name.row_size = sizeof(Named)};
    FOR_EACH (judgement, *judgements)
        join_payment(&linker, judgement);
    /* Backwards, so that each list of recoveries ends up in the journal's order. */
    for (size_t i = judgements->count; i-- > 0;) {
        Judgement *judgement = &judgements->items[i];
        const char *recovers = judgement->intent->recovers;
        if (judgement->has_key)
            note_namesakes(&linker, judgement);
        if (judgement->first_attempt == judgement)
            mark_latest(judgement);
        judgement->undoes = recovers ? judgement_find(judgements, journal, recovers) : NULL;
        if (judgement->undoes) {
            judgement->next_recovery = judgement->undoes->first_recovery;
            judgement->undoes->first_recovery = judgement;
        }
    }
    row_set_clear(&linker.by_name);
    arena_free(&linker.names);
}
