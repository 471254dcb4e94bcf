#include "audit/match/payments.h"

typedef struct {
    Judgements *judgements;
    Dict first_by_name;
    Dict method_by_key;
    Arena arena;
} Linker;

/* An entry too faulty to show its method is taken for an attempt at the payment with its key. */
static Bytes payment_name(Linker *linker, const Intent *intent) {
    if (intent->recovers)
        return bytes_of_text(arena_printf(&linker->arena, "undo %s", intent->recovers));
    const char *method = intent->method_name;
    size_t other = dict_get(&linker->method_by_key, bytes_of_text(intent->key));
    if (!method)
        method = other == DICT_MISSING ? "" : linker->judgements->items[other].intent->method_name;
    return bytes_of_text(
        arena_printf(&linker->arena, "%zu %s%s", strlen(method), method, intent->key));
}

static bool link_attempts(Linker *linker) {
    Judgement *items = linker->judgements->items;
    for (size_t i = 0; i < linker->judgements->count; i++) {
        const Intent *intent = items[i].intent;
        if (intent->key && intent->method_name && !intent->recovers &&
            !dict_put(&linker->method_by_key, bytes_of_text(intent->key), i))
            return false;
    }
    /* Backwards, so that each list ends up in the journal's order. */
    for (size_t i = linker->judgements->count; i-- > 0;) {
        if (!items[i].intent->key && !items[i].intent->recovers)
            continue;
        Bytes name = payment_name(linker, items[i].intent);
        size_t later = dict_get(&linker->first_by_name, name);
        items[i].next_attempt = later == DICT_MISSING ? NULL : &items[later];
        if (!dict_put(&linker->first_by_name, name, i))
            return false;
    }
    return !linker->arena.failed;
}

bool payments_link(const Journal *journal, Judgements *judgements, Error *error) {
    Linker linker = {.judgements = judgements};
    bool ok = link_attempts(&linker);
    dict_free(&linker.first_by_name);
    dict_free(&linker.method_by_key);
    arena_free(&linker.arena);
    FOR_EACH (judgement, *judgements) {
        if (judgement->first_attempt)
            continue;
        const char *recovers = judgement->intent->recovers;
        const Intent *undone = recovers ? journal_find(journal, recovers) : NULL;
        Judgement *undoes = undone ? &judgements->items[undone - journal->intents.items] : NULL;
        if (undoes)
            undoes->first_recovery = judgement;
        FOR_ATTEMPTS (attempt, judgement) {
            attempt->first_attempt = judgement;
            attempt->undoes = undoes;
        }
    }
    return ok || FAIL_MEMORY(error);
}
