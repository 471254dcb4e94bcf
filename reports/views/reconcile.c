#include "audit/model/describe.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

/* In the order in which they matter. */
static const struct {
    size_t total;
    const char *title;
    Tone tone;
    const char *phrase;
    const char *meaning;
    const char *link;
} tiles[TOTAL_COUNT] = {
    {ACTION_RESEND, "Send again", TONE_NEUTRAL, "to send again", "Did not execute, and never will.",
     "calls?Action=resend"},
    {TOTAL_OVERPAID, "Paid twice", TONE_BAD, "paid twice", "Overpaid by this much.", "findings"},
    {ACTION_WAIT, "Waiting", TONE_WAIT, "waiting", "A later export can decide.",
     "calls?Action=wait"},
    {ACTION_ASK, "To decide", TONE_BAD, "to decide", "A person must decide.", "calls?Action=ask"},
    {ACTION_DONE, "Done", TONE_GOOD, "done", "Executed. Never send again.", "calls?Action=done"},
    {ACTION_UNSENT, "Never sent", TONE_NONE, "never sent", "So their rows say.",
     "calls?Action=unsent"},
};

static size_t count_done_in_doubt(const Reconciliation *calls) {
    size_t count = 0;
    FOR_EACH (payment, calls->payments) {
        bool is_in_doubt = false;
        for (size_t i = 0; i < payment->count; i++) {
            const Judgement *judgement = judgement_on(calls, payment->attempts[i]);
            is_in_doubt |= judgement->action == ACTION_DONE && needs_a_person(judgement);
        }
        count += is_in_doubt;
    }
    return count;
}

static const char *conclude(const Result *base) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    size_t payments = 0;
    size_t findings = findings_unresolved(&result->base.findings);
    Buffer text = {0};
    for (size_t i = 0; i < TOTAL_COUNT; i++) {
        size_t count = payments_counted(&result->calls, tiles[i].total);
        payments += tiles[i].total == TOTAL_OVERPAID ? 0 : count;
        if (count)
            buffer_printf(&text, "%s %zu %s", text.size ? "," : ":", count, tiles[i].phrase);
    }
    size_t in_doubt = count_done_in_doubt(&result->calls);
    if (in_doubt)
        buffer_printf(&text, "; %zu perhaps done twice", in_doubt);
    if (findings)
        buffer_printf(&text, "; %zu open finding%s", findings, plural(findings));
    if (result->input.journal.torn.line)
        buffer_printf(&text, "; line %" PRIu64 " of the journal is torn, and was not read",
                      result->input.journal.torn.line);
    uint64_t unmatched = result->input.journal.unmatched.count;
    if (unmatched)
        buffer_printf(&text, "; %" PRIu64 " line%s of the log not matched", unmatched,
                      plural(unmatched));
    return lasting_printf("%zu payment%s%s.", payments, plural(payments), buffer_text(&text));
}

static void present_tiles(const ReconcileResult *result, Presenter *out) {
    static const TableColumn columns[] = {
        {.title = ""}, {NULL, "", ROLE_NUMBER}, {NULL, "", ROLE_NUMBER}, {.title = ""}, {0}};
    Cell cells[TOTAL_COUNT][COUNT_OF(columns)];
    for (size_t i = 0; i < TOTAL_COUNT; i++) {
        size_t count = payments_counted(&result->calls, tiles[i].total);
        Buffer money = {0};
        FOR_EACH (totals, result->calls.totals) {
            const Amount *sum = &totals->of[tiles[i].total].amount;
            if (!amount_is_zero(sum))
                buffer_printf(
                    &money, "%s%s", money.size ? " + " : "",
                    in_words(cell_amount(amount_value(sum, lasting()),
                                         totals->ledger ? &totals->ledger->archive.info : NULL)));
        }
        cells[i][0] = cell_state(tiles[i].title, count ? tiles[i].tone : TONE_NONE);
        cells[i][1] = cell_number(count);
        cells[i][2] = cell_text(buffer_text(&money));
        cells[i][3] = cell_text(count ? tiles[i].meaning : NULL);
        cells[i][4] = cell_text(count ? tiles[i].link : NULL);
    }
    /* Most journals have no row that was never sent. */
    size_t shown = TOTAL_COUNT - !payments_counted(&result->calls, ACTION_UNSENT);
    out->table(out, &(Table){COLUMNS(columns), shown, .rows = cells, .layout = LAYOUT_TILES});
}

static void present_summary(const ReconcileResult *result, Presenter *out) {
    const Summary *summary = &result->calls.summary;
    size_t count = result->calls.judgements.count;
    size_t succeeded = 0;
    FOR_EACH (judgement, result->calls.judgements)
        succeeded += status_is_ambiguous(judgement->facts->verdict.status) &&
                     judgement->facts->execution.fate == FATE_EXECUTED;
    SAY(out, NULL, "%zu call%s: %zu found, %zu absent, %zu ambiguous%s%s", count, plural(count),
        summary->found, summary->absent, summary->ambiguous,
        summary->unsent ? lasting_printf(", %zu never sent", summary->unsent) : "",
        result->base.log.path ? lasting_printf(", %zu settled as succeeded, %zu as failed",
                                               succeeded, summary->settled - succeeded)
                              : "");
    if (summary->need_profile)
        WARN(out, NULL, TONE_WAIT,
             "%zu call%s open only because no --profile or --window says how this ledger behaves. "
             "If it is a dfinity, cycles or motoko ledger, give that as --profile; otherwise give "
             "its --window. icrc3-audit inspect shows what its blocks say of both.",
             summary->need_profile, summary->need_profile == 1 ? " stays" : "s stay");
    FOR_EACH (shared, result->input.journal.shared_faults)
        WARN(out, NULL, TONE_BAD, "%zu entries of %s have a fault in %s. The first is at %s.",
             shared->count, result->input.journal.path, shared->first->fault_field,
             shared->first->fault);
    Buffer ignored = {0};
    FOR_EACH (name, result->input.journal.ignored)
        buffer_printf(&ignored, "%s\"%s\"", ignored.size ? ", " : "", *name);
    if (ignored.size)
        SAY(out, NULL, "Ignored in the journal: %s.", buffer_text(&ignored));
}

static Table sheet(const Result *result) {
    return calls_table((const ReconcileResult *)result);
}

static void present(const Result *base, Presenter *out) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    Table calls = sheet(base);
    if (result_failed_verification(base))
        SECTION(out, "As far as can be said");
    present_tiles(result, out);
    present_summary(result, out);
    present_questions(&result->calls, out);
    present_findings(out, &result->base);
    present_open_calls(result, out);
    SECTION(out, "%s",
            base->request->values[OPTION_ONLY]
                ? lasting_printf("Calls listed: %zu of %zu", calls.row_count,
                                 result->calls.judgements.count)
                : "All calls");
    out->table(out, &calls);
}

static bool is_closed(const Judgement *judgement) {
    const Facts *facts = judgement->facts;
    bool has_status = judgement->action == ACTION_UNSENT ||
                      !status_is_ambiguous(facts->verdict.status) || facts->execution.is_settled;
    return has_status &&
           (facts != latest_attempt(facts->payment) || judgement->action >= ACTION_DONE);
}

static void check(const Result *base, Checklist *list) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    size_t open = 0;
    FOR_EACH (judgement, result->calls.judgements)
        open += !is_closed(judgement);
    FOR_EACH (listed, result->listed) {
        const Judgement *judgement = *listed;
        const char *status = status_name(judgement->facts->verdict.status);
        Buffer detail = {0};
        buffer_printf(&detail, "%s, action %s: %s. %s", status, action_name(judgement->action),
                      judgement->facts->words.reason, advice_for(judgement, lasting()));
        if (base->request->values[OPTION_ONLY] && judgement->facts->intent->call.asked.operation) {
            Transaction call = asked_of(judgement->facts);
            buffer_printf(&detail, " The call: ");
            describe_movement(&detail, &call, token_of_call(judgement->facts));
        }
        check_add(list, "intents", id_of(judgement->facts), is_closed(judgement), status,
                  arena_adopt(lasting(), &detail))
            ->is_row = true;
        open -= !is_closed(judgement);
    }
    if (open)
        check_add(list, "intents", "not listed", false, "open",
                  lasting_printf("%zu open call%s left out by --only", open,
                                 open == 1 ? " is" : "s are"));
    check_findings(list, &base->findings);
}

const View reconcile_view = {&reconcile_command,
                             conclude,
                             "Send nothing again on this evidence.",
                             present,
                             sheet,
                             decisions_table,
                             check,
                             .json = json_intents_section};
