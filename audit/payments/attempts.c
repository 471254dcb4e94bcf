/* Which intents are attempts at one payment: those of one method that share a key and undo
 * nothing, or else the recoveries of one intent. */
#include "audit/payments/steps.h"

typedef struct {
    Judgements *judgements;
    Dict first_by_name;
    Dict method_by_key;
} Linker;

/* An entry too faulty to show its method is taken for an attempt at the payment with its key. */
static Bytes payment_name(Linker *linker, const Intent *intent) {
    if (intent->recovers)
        return bytes_of_text(lasting_printf("undo %s", intent->recovers));
    const char *method = intent->method_name;
    size_t other = dict_get(&linker->method_by_key, bytes_of_text(intent->key));
    if (!method)
        method = other == DICT_MISSING ? "" : linker->judgements->items[other].intent->method_name;
    return bytes_of_text(lasting_printf("%zu %s%s", strlen(method), method, intent->key));
}

static void link_attempts(Linker *linker) {
    Judgement *items = linker->judgements->items;
    for (size_t i = 0; i < linker->judgements->count; i++) {
        const Intent *intent = items[i].intent;
        if (intent->key && intent->method_name && !intent->recovers)
            dict_put(&linker->method_by_key, bytes_of_text(intent->key), i);
    }
    /* Backwards, so that each list ends up in the journal's order. */
    for (size_t i = linker->judgements->count; i-- > 0;) {
        if (!items[i].intent->key && !items[i].intent->recovers)
            continue;
        Bytes name = payment_name(linker, items[i].intent);
        size_t later = dict_get(&linker->first_by_name, name);
        items[i].next_attempt = later == DICT_MISSING ? NULL : &items[later];
        dict_put(&linker->first_by_name, name, i);
    }
}

void payments_link(const Journal *journal, Judgements *judgements) {
    link_attempts(&(Linker){.judgements = judgements});
    FOR_EACH (judgement, *judgements) {
        if (judgement->first_attempt)
            continue;
        const char *recovers = judgement->intent->recovers;
        Judgement *undoes = recovers ? judgement_find(judgements, journal, recovers) : NULL;
        if (undoes)
            undoes->first_recovery = judgement;
        FOR_ATTEMPTS (attempt, judgement) {
            attempt->first_attempt = judgement;
            attempt->undoes = undoes;
        }
    }
}
