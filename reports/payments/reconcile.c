#include "audit/model/describe.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/payments/calls.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

/* In the order in which they matter. Each payment is in one of them, by its last attempt. */
static const struct {
    Action action;
    const char *phrase;
    const char *meaning;
} tiles[ACTION_COUNT] = {
    {ACTION_RESEND, "to send again", "Did not execute, and never will."},
    {ACTION_WAIT, "waiting", "A later export can decide."},
    {ACTION_ASK, "to decide", "A person must decide."},
    {ACTION_DONE, "done", "Executed. Never send again."},
    {ACTION_UNSENT, "never sent", "So their rows say."},
};

static size_t count_paid_twice(const CallNotes *notes) {
    size_t count = 0;
    FOR_EACH (payment, notes->result->calls.payments)
        count += overpayment_of(notes, latest_attempt(payment)) != NULL;
    return count;
}

static size_t count_approvals(const Reconciliation *calls, Action action) {
    size_t count = 0;
    FOR_EACH (payment, calls->payments) {
        Transaction asked = asked_of(latest_attempt(payment));
        count += judgement_on(calls, latest_attempt(payment))->action == action &&
                 transaction_is_approval(&asked);
    }
    return count;
}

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
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        size_t count = payments_counted(&result->calls, tiles[i].action);
        payments += count;
        if (count)
            buffer_printf(&text, "%s %zu %s", text.size ? "," : ":", count, tiles[i].phrase);
    }
    size_t twice = count_paid_twice(call_notes(result));
    if (twice)
        buffer_printf(&text, "; of these, %zu paid twice", twice);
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

static const char *money_of(const Reconciliation *calls, size_t total) {
    Buffer money = {0};
    FOR_EACH (totals, calls->totals) {
        const Amount *sum = &totals->of[total].amount;
        const LedgerInfo *token = totals->ledger ? &totals->ledger->archive.info : NULL;
        if (!amount_is_zero(sum))
            buffer_printf(&money, "%s%s", money.size ? " + " : "",
                          in_words(cell_amount(amount_value(sum, lasting()), token)));
    }
    return buffer_text(&money);
}

static const char *rows_with(const char *column, const char *word) {
    char *link = (char *)lasting_printf("calls?%s=%s&Attempt=" LAST_ATTEMPT, column, word);
    for (char *space = strchr(link, ' '); space; space = strchr(space, ' '))
        *space = '+';
    return link;
}

/* The cards of those to decide, if each has one. NULL where --only leaves its calls out. */
static const char *link_of(const ReconcileResult *result, Action action) {
    bool is_listed = false;
    bool have_cards = action == ACTION_ASK;
    FOR_EACH (listed, result->listed) {
        if ((*listed)->action != action)
            continue;
        is_listed = true;
        have_cards &= call_is_open(result, *listed);
    }
    if (!is_listed)
        return NULL;
    return have_cards ? "to-decide" : rows_with("Action", action_in_words(action));
}

static void add_tile(Cells *cells, Cell title, size_t count, const char *money, const char *meaning,
                     const char *link) {
    LIST_PUSH(*cells, cell_state(title.text, count ? title.tone : TONE_NONE));
    LIST_PUSH(*cells, cell_number(count));
    LIST_PUSH(*cells, cell_text(money));
    LIST_PUSH(*cells, cell_text(count ? meaning : NULL));
    LIST_PUSH(*cells, cell_text(count ? link : NULL));
}

static const char *with_approvals(const char *meaning, size_t count) {
    if (!count)
        return meaning;
    return lasting_printf("%s %zu %s no money.", meaning, count,
                          count == 1 ? "is an approval, which moves" : "are approvals, which move");
}

static void present_tiles(const CallNotes *notes, Presenter *out) {
    static const TableColumn columns[] = {
        {.title = ""}, {NULL, "", ROLE_NUMBER}, {NULL, "", ROLE_NUMBER}, {.title = ""}, {0}};
    const ReconcileResult *result = notes->result;
    const Reconciliation *calls = &result->calls;
    size_t twice = count_paid_twice(notes);
    Cells cells = {0};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        Action action = tiles[i].action;
        size_t count = payments_counted(calls, action);
        if (count || action != ACTION_UNSENT) /* which most journals have none of */
            add_tile(&cells, cell_action(action), count, money_of(calls, action),
                     with_approvals(tiles[i].meaning, count_approvals(calls, action)),
                     link_of(result, action));
    }
    add_tile(&cells, cell_state(PAID_TWICE, TONE_BAD), twice, money_of(calls, TOTAL_OVERPAID),
             "Overpaid by this much. They count in the others too.",
             result->base.request->values[OPTION_ONLY] ? "findings"
                                                       : rows_with("Warning", PAID_TWICE));
    out->table(out, &(Table){COLUMNS(columns), cells.count / COUNT_OF(columns), .rows = cells.items,
                             .layout = LAYOUT_TILES});
}

static void present_summary(const ReconcileResult *result, Presenter *out) {
    const Summary *summary = &result->calls.summary;
    size_t count = result->calls.judgements.count;
    size_t earlier = count - result->calls.payments.count;
    size_t succeeded = 0;
    FOR_EACH (judgement, result->calls.judgements)
        succeeded += status_is_ambiguous(judgement->facts->verdict.status) &&
                     judgement->facts->execution.fate == FATE_EXECUTED;
    if (earlier)
        SAY(out, NULL, "The journal has %zu calls, since %zu %s at a payment.", count, earlier,
            earlier == 1 ? "is an earlier attempt" : "are earlier attempts");
    if (result->base.log.path)
        SAY(out, NULL, "Calls that only the settlement log decides: %zu succeeded, %zu failed.",
            succeeded, summary->settled - succeeded);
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

static bool is_any(Action action) {
    (void)action;
    return true;
}

static bool is_resend(Action action) {
    return action == ACTION_RESEND;
}

static bool is_no_resend(Action action) {
    return action != ACTION_RESEND;
}

static CallList *list_calls(const CallNotes *notes, bool (*is_wanted)(Action action)) {
    CallList list = {.notes = notes};
    FOR_EACH (listed, notes->result->listed)
        if (is_wanted((*listed)->action))
            LIST_PUSH(list.rows, *listed);
    return LASTING_COPY(list);
}

static Table sheet(const Result *result) {
    return calls_sheet(list_calls(call_notes((const ReconcileResult *)result), is_any));
}

/* Of the calls without a card, only those to send again need a person. */
static void present_in_brief(const CallNotes *notes, Presenter *out) {
    Table again = calls_table(list_calls(notes, is_resend));
    Table others = calls_table(list_calls(notes, is_no_resend));
    if (again.row_count)
        SECTION(out, "Calls to send again");
    out->table(out, &again);
    if (others.row_count)
        start_aside(out, again.row_count ? "The other calls" : "All calls");
    out->table(out, &others);
}

static void present_calls(const CallNotes *notes, Presenter *out) {
    const ReconcileResult *result = notes->result;
    bool is_a_choice = result->base.request->values[OPTION_ONLY];
    if (is_brief(out) && !is_a_choice) {
        present_in_brief(notes, out);
        return;
    }
    CallList *list = list_calls(notes, is_any);
    list->has_statuses = !is_brief(out);
    if (is_a_choice)
        SECTION(out, "Calls listed: %zu of %zu", list->rows.count, result->calls.judgements.count);
    else
        SECTION(out, "All calls");
    out->table(out, (Table[]){calls_table(list)});
}

static void present(const Result *base, Presenter *out) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    const CallNotes *notes = call_notes(result);
    if (result_failed_verification(base))
        SECTION(out, "As far as can be said");
    present_tiles(notes, out);
    present_summary(result, out);
    present_questions(&result->calls, out);
    present_findings(out, &result->base);
    present_open_calls(notes, out);
    present_calls(notes, out);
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
        Cell hash = cell_tx_hash(&result->calls, judgement->facts, lasting());
        if (hash.kind)
            buffer_printf(&detail, " tx_hash %s.", hash.text);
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
