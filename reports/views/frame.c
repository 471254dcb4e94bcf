/* What every report shows people around its own view. */
#include "reports/model/naming.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

/* Such as "icrc3-audit reconcile: TKA, 2026-10-10". A title takes the command's place. */
static const char *subject_of(const Result *result) {
    Buffer subject = {0};
    uint64_t latest = 0;
    const char *separator = ": ";
    const char *last_token = "";
    const char *title = result->request->values[OPTION_TITLE];
    if (title && *title)
        buffer_printf(&subject, "%s", title);
    else
        buffer_printf(&subject, "%s", usage_invocation(&result->command->usage, lasting()));
    FOR_EACH (ledger, result->ledgers) {
        uint64_t time = ledger->proof.history.certified_time.value;
        latest = time > latest ? time : latest;
        Cell token = cell_token(ledger);
        if (token.kind && strcmp(token.text, last_token) != 0) {
            buffer_printf(&subject, "%s%s", separator, token.text);
            separator = ", ";
            last_token = token.text;
        }
    }
    if (latest)
        buffer_printf(&subject, "%s%scertified %s", separator, title ? "records " : "",
                      time_text(latest).text);
    return buffer_text(&subject);
}

static void present_conclusion(const View *view, const Result *result, Presenter *out) {
    if (result_failed_verification(result)) {
        out->conclusion(
            out, subject_of(result), cell_state("verification failed", TONE_BAD),
            lasting_printf("VERIFICATION FAILED. %s", view->if_failed ? view->if_failed : ""));
        return;
    }
    Cell state = result->needs_attention || result->leaves_work
                     ? cell_state("needs attention", TONE_WAIT)
                 : result->settings.uncertified ? cell_state("not proven", TONE_WAIT)
                                                : cell_state("nothing to do", TONE_GOOD);
    out->conclusion(out, subject_of(result), state, view->conclude(result));
}

static void present_evidence(bool is_workpaper, const Result *result, Presenter *out) {
    if (is_workpaper) {
        start_part(out, "Proof");
        present_proof_in_words(result, out);
    }
    present_proofs(result, out);
}

static void present_basis(const Result *result, bool is_brief, Presenter *out) {
    if (result->assumptions.count && !is_brief)
        SECTION(out, "Assumed, not proven");
    FOR_EACH (sentence, result->assumptions)
        if (!is_brief)
            SAY(out, NULL, "- %s", *sentence);
    SECTION(out, "This report rests on");
    Basis basis = basis_of(result);
    FOR_EACH (line, basis)
        if (!is_brief || strcmp(line->name, "Command") == 0)
            show(out, line->name, cell_code(line->value));
}

void present_result(const View *view, const Result *result, Presenter *out) {
    bool has_failed = result_failed_verification(result);
    bool is_workpaper = view->first_page && is_document(out);
    bool is_brief = view->is_brief && !is_document(out);
    out = naming_presenter(out, &result->settings.mapping.names);
    present_conclusion(view, result, out);
    if (result->settings.uncertified)
        WARN(out, NULL, TONE_WAIT,
             "UNCERTIFIED: no certificate was checked, so nothing here is proven.");
    else if (!result->settings.root.is_mainnet && !result->has_many_keys)
        WARN(out, NULL, TONE_WAIT, "Checked against a root key that is NOT mainnet's.");
    if (is_workpaper)
        view->first_page(result, out);
    if (has_failed && !is_brief)
        present_evidence(is_workpaper, result, out);
    if (view->present)
        view->present(result, out);
    if (!has_failed && !is_brief)
        present_evidence(is_workpaper, result, out);
    present_basis(result, is_brief, out);
    if (out->finish)
        out->finish(out);
}
