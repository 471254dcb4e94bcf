/* The top of the page: the conclusion, whose key it rests on, and the money at stake. */
#include "reports/html/page.h"

#include <inttypes.h>

static const char *reconciled_sentence(Document *page) {
    const Report *report = page->report;
    const Summary *summary = &report->summary;
    size_t count = report->judgements.count;
    size_t findings = findings_unresolved(&report->findings);
    Buffer text = {0};
    buffer_printf(&text, "Of %zu call%s, %zu executed", count, count == 1 ? "" : "s",
                  summary->found);
    buffer_printf(&text, "%s %zu did not", summary->ambiguous || summary->settled ? "," : " and",
                  summary->absent);
    if (summary->settled)
        buffer_printf(&text, ",%s %zu %s settled on record", summary->ambiguous ? "" : " and",
                      summary->settled, summary->settled == 1 ? "is" : "are");
    if (summary->ambiguous)
        buffer_printf(&text, ", and %zu %s still ambiguous", summary->ambiguous,
                      summary->ambiguous == 1 ? "is" : "are");
    if (findings)
        buffer_printf(&text, "; %zu finding%s attention", findings,
                      findings == 1 ? " needs" : "s need");
    buffer_printf(&text, ".");
    return arena_adopt(&page->scratch, &text);
}

static const char *conclusion(Document *page) {
    const Report *report = page->report;
    const Books *books = report->books;
    if (report_failed_verification(report))
        return report->reconciled ? "Verification failed. Send nothing again on this evidence."
                                  : "Verification failed.";
    if (report->reconciled)
        return reconciled_sentence(page);
    if (books)
        return arena_printf(&page->scratch, "After %" PRIu64 " blocks the total supply is %s%s.",
                            books->blocks,
                            html_amount(page, amount_value(&books->supply, &page->scratch),
                                        &report->ledgers.items[0].archive.info),
                            !books->is_complete       ? ", but the replay is incomplete"
                            : books->mismatches.count ? ", and the claimed balances differ"
                            : report->findings.count  ? ", and the ledger broke its rules"
                                                      : "");
    if (report->is_comparison)
        return relation_sentence(report->comparison.relation);
    if (report->corpus.count)
        return arena_printf(&page->scratch, "Of %zu cases, %zu changed.", report->corpus.count,
                            report->corpus.with_status[CASE_FAILED]);
    return report->settings.uncertified ? "The blocks link up, but nothing proves them."
           : report->certificate        ? "The certificate is verified."
                                        : "The archive is verified.";
}

static bool counts_under(const Judgement *judgement, Status status, bool settled) {
    bool is_settled =
        status_is_ambiguous(judgement->verdict.status) && judgement_is_settled(judgement);
    return settled ? is_settled : !is_settled && judgement->verdict.status == status;
}

/* Approvals move no money, so only transfers are summed. */
static void write_tile(Document *page, Status status, bool settled, const char *title,
                       const char *meaning) {
    const Report *report = page->report;
    size_t count = 0;
    FOR_EACH (judgement, report->judgements)
        count += counts_under(judgement, status, settled);
    TAGS("<div class=\"tile %s\"><h2>%s</h2><strong>%zu</strong>", tone_class(status_tone(status)),
         title, count);
    FOR_EACH (ledger, report->ledgers) {
        Amount sum = {0};
        FOR_EACH (judgement, report->judgements)
            if (judgement->ledger == ledger &&
                judgement->intent->call.asked.operation == OPERATION_TRANSFER &&
                counts_under(judgement, status, settled))
                page->scratch.failed |=
                    !amount_add(&sum, judgement->intent->call.asked.amount.value, 1);
        ELEMENT("p", " class=\"money\"", "%s",
                html_amount(page, amount_value(&sum, &page->scratch), &ledger->archive.info));
        amount_clear(&sum);
    }
    TAGS("<p>%s</p></div>\n", meaning);
}

void html_headline(Document *page) {
    const Report *report = page->report;
    Tone tone = report_failed_verification(report) ? TONE_BAD
                : report_needs_attention(report)   ? TONE_WAIT
                                                   : TONE_GOOD;
    TAGS("<header><p class=\"brand\">icrc3-audit report ");
    html_badge(page, tone,
               tone == TONE_BAD    ? "verification failed"
               : tone == TONE_WAIT ? "needs attention"
                                   : "nothing open");
    TAGS("</p>\n");
    ELEMENT("h1", "", "%s", conclusion(page));
    if (report->settings.uncertified)
        TAGS("<p class=\"key foreign\"><b>Uncertified.</b> No certificate was checked, so nothing "
             "here is proven.</p>\n");
    else if (report->corpus.count)
        TAGS("<p class=\"key\">Each case names its own root key.</p>\n");
    else if (report->settings.root.is_mainnet)
        TAGS("<p class=\"key\">Checked against <b>mainnet's root key</b>.</p>\n");
    else
        TAGS("<p class=\"key foreign\"><b>Not mainnet.</b> This was checked against another "
             "network's root key.</p>\n");
    if (report->reconciled) {
        TAGS("<div class=\"tiles\">\n");
        write_tile(page, STATUS_FOUND, false, "Found", "Executed. Never send again.");
        write_tile(page, STATUS_ABSENT, false, "Absent", "Did not execute, and never will.");
        write_tile(page, STATUS_NOT_YET, false, "Not yet", "A later export can decide.");
        write_tile(page, STATUS_UNREADABLE, false, "Unreadable", "A person must decide.");
        if (report->summary.settled)
            write_tile(page, STATUS_FOUND, true, "Settled", "Decided on record.");
        TAGS("</div>\n<nav aria-label=\"Sections\"><a href=\"#proof\">Proof</a> <a "
             "href=\"#timeline\">Timeline</a> <a href=\"#findings\">Findings</a> "
             "<a href=\"#open\">Open calls</a> <a href=\"#intents\">All calls</a> <a "
             "href=\"#basis\">What this rests on</a></nav>\n");
    }
    if (report->summary.need_profile)
        TAGS("<p class=\"key foreign\">Calls that stay open only because no --profile or --window "
             "was given: %zu.</p>\n",
             report->summary.need_profile);
    TAGS("</header>\n");
}
