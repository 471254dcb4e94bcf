#include "reports/model/way_out.h"
#include "reports/views/parts.h"

enum {
    MOST_IN_FULL = 1000
};

static void present_call(Presenter *out, const ReconcileResult *result,
                         const Judgement *judgement) {
    const Facts *facts = judgement->facts;
    out->entry(out, facts->intent->id, cell_status(facts->verdict.status));
    show(out, "Why", cell_text(facts->words.reason));
    show(out, "Next", cell_text(advice_for(judgement, lasting())));
    if (judgement->action == ACTION_DONE)
        show(out, "But", cell_text(doubt_in_words(judgement, lasting())));
    show(out, "Method", cell_text(facts->intent->method_name));
    show(out, "Said", cell_text(facts->intent->said));
    const Search *search = search_of(&result->calls, facts);
    Transaction call = search ? search_expected(search) : asked_of(facts);
    present_transaction(out, &call, facts->verdict.lookalike, facts->ledger->archive);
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

static bool needs_a_look(const ReconcileResult *result, const Judgement *judgement) {
    /* An archive that fails, or a fault that many share, is given once, above. */
    return judgement->facts->verdict.ground != GROUND_UNVERIFIED &&
           !journal_shares_fault(&result->input.journal, judgement->facts->intent) &&
           (judgement->action != ACTION_DONE || needs_a_person(judgement));
}

void present_questions(const Reconciliation *calls, Presenter *out) {
    if (!calls->questions.count || !payments_counted(calls, ACTION_ASK))
        return;
    SECTION(out, "Questions: %zu", calls->questions.count);
    for (size_t i = 0; i < min_size(calls->questions.count, LIMIT_LISTED_PER_KIND); i++) {
        const QuestionGroup *group = &calls->questions.items[i];
        size_t count = group->intents.count;
        out->entry(out,
                   count == 1
                       ? group->intents.items[0]
                       : lasting_printf("%s and %zu more", group->intents.items[0], count - 1),
                   cell_state("ask", TONE_BAD));
        show(out, NULL, cell_text(group->question.text));
        if (!group->question.option)
            continue;
        SAY(out, NULL, "To answer, run again with:");
        show(out, NULL, (Cell){CELL_COMMAND, .text = group->question.option});
    }
    if (calls->questions.count > LIMIT_LISTED_PER_KIND)
        SAY(out, NULL, "The JSON report has the other %zu.",
            calls->questions.count - LIMIT_LISTED_PER_KIND);
}

void present_open_calls(const ReconcileResult *result, Presenter *out) {
    static const char *const titles[] = {
        [ACTION_ASK] = "To decide: send nothing until a person has",
        [ACTION_WAIT] = "Waiting: a later export can decide; send nothing",
        [ACTION_DONE] = "Done, but perhaps twice"};
    size_t count = 0;
    for (Action action = ACTION_ASK; action <= ACTION_DONE; action++) {
        size_t before = count;
        FOR_EACH (listed, result->listed) {
            if ((*listed)->action != action || !needs_a_look(result, *listed) ||
                count++ >= MOST_IN_FULL)
                continue;
            if (count == before + 1)
                out->section(out, titles[action]);
            present_call(out, result, *listed);
        }
    }
    if (count > MOST_IN_FULL)
        SAY(out, NULL, "The other %zu open calls are in the table below.", count - MOST_IN_FULL);
}
