/* Groups every `ask` by what would end it. */
#include "audit/payments/steps.h"

/* As from a refund to what it undoes, to the latest attempt at that, and to an earlier one. */
enum {
    MOST_STEPS = 4
};

/* A call that hangs on another shares that one's question. */
static const Judgement *asked_for(const Reconciliation *all, const Judgement *judgement) {
    for (int step = 0; step < MOST_STEPS && way_of(judgement) == WAY_INTENT; step++) {
        const Judgement *other = judgement_on(all, judgement->doubt.other);
        if (!needs_a_person(other))
            break;
        judgement = other;
    }
    return judgement;
}

/* Of equal ones, an option ends its questions at less cost. */
static int compare_groups(const void *left, const void *right) {
    const QuestionGroup *a = left;
    const QuestionGroup *b = right;
    int order = compare_u64(b->intents.count, a->intents.count);
    order = order ? order : compare_u64(!a->question.option, !b->question.option);
    return order ? order : strcmp(a->question.text, b->question.text);
}

void group_questions(Reconciliation *all) {
    Dict by_text = {0};
    Arena scratch = {0};
    FOR_EACH (judgement, all->judgements) {
        if (judgement->action != ACTION_ASK)
            continue;
        const Judgement *asked = asked_for(all, judgement);
        arena_clear(&scratch);
        size_t index = dict_get(&by_text, bytes_of_text(question_of(asked, &scratch).text));
        if (index == DICT_MISSING) {
            index = all->questions.count;
            LIST_PUSH(all->questions, (QuestionGroup){.question = question_of(asked, lasting())});
            dict_put(&by_text, bytes_of_text(all->questions.items[index].question.text), index);
        }
        LIST_PUSH(all->questions.items[index].intents, id_of(judgement->facts));
    }
    LIST_SORT(all->questions, compare_groups);
    arena_free(&scratch);
}
