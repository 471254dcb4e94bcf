#include "reports/model/way_out.h"
#include "reports/views/parts.h"

enum {
    MOST_IN_FULL = 1000
};

static void present_call(Presenter *out, const Result *result, const Judgement *judgement) {
    out->entry(out, judgement->intent->id, cell_status(judgement->verdict->status));
    show(out, "Why", cell_text(judgement->verdict->reason));
    show(out, "Next", cell_text(judgement->advice));
    if (judgement->action == ACTION_DONE)
        show(out, "But", cell_text(judgement->doubt->why));
    show(out, "Method", cell_text(judgement->intent->method_name));
    Transaction call =
        judgement->search ? search_expected(judgement->search) : judgement_call(judgement);
    present_transaction(out, &call, judgement->verdict->suspect, judgement_token(judgement));
    FOR_EACH (send, judgement->intent->sends)
        if (send->request_id)
            SAY(out, "Sent", "as request %s: %s", send->request_id, send->outcome_name);
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        show(out, "Record", cell_text(settlement_in_words(record, lasting())));
    if (judgement->has_stale_record)
        SAY(out, "Record", "an earlier settlement does not apply, since the call has changed");
    WayOut way = result_failed_verification(result)
                     ? (WayOut){0}
                     : way_out_of(result->request, judgement, lasting());
    FOR_EACH (step, way) {
        SAY(out, NULL, "%s:", step->condition);
        show(out, NULL, (Cell){CELL_COMMAND, .text = step->command});
    }
}

static bool needs_a_look(const ReconcileResult *result, const Judgement *judgement) {
    /* An archive that fails, or a fault that many share, is given once, above. */
    return judgement->verdict->ground != GROUND_UNVERIFIED &&
           !journal_shares_fault(&result->calls.journal, judgement->intent) &&
           (judgement->action != ACTION_DONE || judgement_is_in_question(judgement));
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
            if (count == 1 && action == ACTION_ASK &&
                payments_counted(&result->calls, ACTION_ASK) > 2)
                SAY(out, NULL,
                    "To decide many at once, write a table with --format decisions, fill in its "
                    "outcomes, and give it to settle --decisions.");
            present_call(out, &result->base, *listed);
        }
    }
    if (count > MOST_IN_FULL)
        SAY(out, NULL, "The other %zu open calls are in the table below.", count - MOST_IN_FULL);
}
