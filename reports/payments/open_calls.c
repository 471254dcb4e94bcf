#include "decoders/value/text.h"
#include "reports/model/way_out.h"
#include "reports/payments/calls.h"
#include "reports/views/parts.h"

static void present_call(Presenter *out, const ReconcileResult *result,
                         const Judgement *judgement) {
    const Facts *facts = judgement->facts;
    show(out, "Why", cell_text(facts->words.reason));
    show(out, "Next", cell_text(advice_for(judgement, lasting())));
    if (judgement->action == ACTION_DONE)
        show(out, "But", cell_text(doubt_in_words(judgement, lasting())));
    show(out, "Method", cell_text(facts->intent->method_name));
    if (facts->intent->said)
        SAY(out, "Journal", "says \"%s\"", facts->intent->said);
    const Search *search = search_of(&result->calls, facts);
    Transaction call = search ? search_expected(search) : asked_of(facts);
    present_transaction(out, &call, facts->verdict.lookalike, facts->ledger->archive);
    show(out, "Tx hash", cell_tx_hash(&result->calls, facts, lasting()));
    FOR_EACH (send, facts->intent->sends)
        if (send->request_id)
            SAY(out, "Sent", "as request %s: %s", send->request_id, send->outcome_name);
    FOR_EACH (record, facts->records->in_force)
        show(out, "Record", cell_text(settlement_in_words(*record, lasting())));
    if (facts->records->has_stale)
        SAY(out, "Record", "an earlier settlement does not apply, since the call has changed");
    WayOut way = result_failed_verification(&result->base)
                     ? (WayOut){0}
                     : way_out_of(result->base.request, &result->calls, judgement, lasting());
    FOR_EACH (step, way) {
        SAY(out, NULL, "%s:", step->condition);
        show(out, NULL, (Cell){CELL_COMMAND, .text = step->command});
    }
}

void present_questions(const Reconciliation *calls, Presenter *out) {
    if (!calls->questions.count || !payments_counted(calls, ACTION_ASK))
        return;
    size_t shown = min_size(calls->questions.count, is_brief(out) ? SIZE_MAX : MOST_CARDS);
    SECTION(out, "Questions: %zu", calls->questions.count);
    for (size_t i = 0; i < shown; i++) {
        const QuestionGroup *group = &calls->questions.items[i];
        size_t count = group->intents.count;
        out->entry(out,
                   count == 1
                       ? group->intents.items[0]
                       : lasting_printf("%s and %zu more", group->intents.items[0], count - 1),
                   cell_action(ACTION_ASK));
        show(out, NULL, cell_text(group->question.text));
        if (!group->question.option)
            continue;
        SAY(out, NULL, "To answer, run again with:");
        show(out, NULL, (Cell){CELL_COMMAND, .text = group->question.option});
    }
    if (calls->questions.count > shown)
        SAY(out, NULL, "The JSON report has the other %zu.", calls->questions.count - shown);
}

static void start_section(Presenter *out, Action action, size_t count) {
    if (action == ACTION_ASK)
        SECTION(out, "To decide: %zu call%s. Send nothing until a person has.", count,
                plural(count));
    else if (action == ACTION_WAIT)
        SECTION(out, "Waiting: %zu call%s. Send nothing new.", count, plural(count));
    else
        SECTION(out, "Done, but perhaps twice: %zu call%s", count, plural(count));
}

static void present_calls_with(Action action, const CallNotes *notes, Presenter *out) {
    const ReconcileResult *result = notes->result;
    LIST(const Judgement *) open = {0};
    size_t without_cards = 0;
    FOR_EACH (listed, result->listed)
        if ((*listed)->action == action && call_is_open(result, *listed))
            LIST_PUSH(open, *listed);
    if (open.count)
        start_section(out, action, open.count);
    FOR_EACH (judgement, open) {
        Cell state = cell_action(action);
        state.link = card_of(notes, (*judgement)->facts, lasting());
        if (!state.link && !is_brief(out)) {
            without_cards++;
            continue;
        }
        out->entry(out, id_of((*judgement)->facts), state);
        if (judgement - open.items < MOST_CARDS) /* a brief only counts the rest */
            present_call(out, result, *judgement);
    }
    if (without_cards)
        SAY(out, NULL, "%zu of these calls are only in the table below.", without_cards);
}

void present_open_calls(const CallNotes *notes, Presenter *out) {
    for (Action action = ACTION_ASK; action <= ACTION_DONE; action++)
        present_calls_with(action, notes, out);
}
