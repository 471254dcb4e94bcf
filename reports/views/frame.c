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
    const char *account = result->request->values[OPTION_ACCOUNT];
    if (account)
        buffer_printf(&subject, "Statement of %s", account);
    else if (title && *title)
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

const Problem *result_problem(const Result *result, size_t index) {
    FOR_EACH (ledger, result->ledgers) {
        const Problems *problems = &ledger->proof.problems;
        if (index < problems->count)
            return &problems->items[index];
        index -= problems->count;
    }
    const Problems *others = result->command == &certificate_command
                                 ? &((const CertificateResult *)result)->problems
                                 : &result->log.problems;
    return index < others->count ? &others->items[index] : NULL;
}

const char *conclusion_of(const View *view, const Result *result) {
    if (!result_failed_verification(result))
        return view->conclude(result);
    return lasting_printf("VERIFICATION FAILED. %s", view->if_failed ? view->if_failed : "");
}

static Cell state_of(const Result *result) {
    if (result_failed_verification(result))
        return cell_state("verification failed", TONE_BAD);
    if (result->needs_attention || result->leaves_work)
        return cell_state("needs attention", TONE_WAIT);
    return result->settings.uncertified ? cell_state("not proven", TONE_WAIT)
                                        : cell_state("nothing to do", TONE_GOOD);
}

/* The proof, which has them all, may be a screen away. */
static void present_first_problem(const Result *result, Presenter *out) {
    const Problem *first = result_problem(result, 0);
    if (first)
        WARN(out, "Why", TONE_BAD, "%s", first->message);
}

static void present_evidence(bool is_workpaper, const Result *result, Presenter *out) {
    if (is_workpaper) {
        start_part(out, "Proof");
        present_proof_in_words(result, out);
    }
    present_proofs(result, out);
}

static void present_assumptions(const Result *result, Presenter *out) {
    if (result->assumptions.count)
        start_aside(out, "Assumed, not proven");
    FOR_EACH (sentence, result->assumptions)
        SAY(out, NULL, "- %s", *sentence);
}

static void present_basis(const Result *result, bool is_whole, Presenter *out) {
    start_aside(out, "This report rests on");
    Basis basis = basis_of(result);
    FOR_EACH (line, basis) {
        bool is_command = strcmp(line->name, "Command") == 0;
        if (is_whole || is_command)
            show(out, line->name,
                 (Cell){is_command ? CELL_COMMAND : CELL_CODE, .text = line->value});
    }
}

void present_result(const View *view, const Result *result, Presenter *out) {
    bool has_failed = result_failed_verification(result);
    bool is_workpaper = view->first_page && is_document(out);
    bool is_only_an_act = view->is_an_act && is_brief(out) && !has_failed;
    bool has_proof = !is_only_an_act && (!view->is_read_daily || is_document(out) ||
                                         result->request->values[OPTION_ALL]);
    out = naming_presenter(out, &result->settings.mapping.names);
    out->conclusion(out, subject_of(result), state_of(result), conclusion_of(view, result));
    if (has_failed && has_proof)
        present_first_problem(result, out);
    if (result->settings.uncertified)
        WARN(out, NULL, TONE_WAIT,
             "UNCERTIFIED: no certificate was checked, so nothing here is proven.");
    else if (!result->settings.root.is_mainnet && !result->has_many_keys)
        WARN(out, NULL, TONE_WAIT, "Checked against a root key that is NOT mainnet's.");
    if (is_workpaper)
        view->first_page(result, out);
    if (has_failed && has_proof)
        present_evidence(is_workpaper, result, out);
    if (view->present)
        view->present(result, out);
    if (!has_failed && has_proof)
        present_evidence(is_workpaper, result, out);
    if (has_proof)
        present_assumptions(result, out);
    if (!is_only_an_act)
        present_basis(result, has_proof, out);
    if (out->finish)
        out->finish(out);
}
