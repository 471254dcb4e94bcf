/* Every intent, as rows. Past the first sheet they sit in closed <details>, which a browser need
 * not lay out; the script turns them into pages that can be filtered and sorted. */
#include "audit/describe.h"
#include "audit/match/action.h"
#include "reports/html/page.h"

enum {
    ROWS_PER_SHEET = 500
};

static void write_outcome(Document *page, const Judgement *judgement) {
    Buffer *text = &page->html.pending;
    const SettlementRecord *record = judgement->settlement;
    TAGS("<td>");
    buffer_printf(text, "%s.", judgement->verdict.reason);
    if (judgement->intent->key)
        buffer_printf(text, " Key: %s.", judgement->intent->key);
    if (judgement->intent->recovers)
        buffer_printf(text, " Undoes %s.", judgement->intent->recovers);
    else if (judgement->first_recovery)
        buffer_printf(text, " With its recoveries: %s.", unit_name(judgement->unit));
    if (record)
        buffer_printf(text, " Settled as %s by %s, %s%s: %s", ruling_name(record->ruling),
                      record->by, html_time(page, time_field(record->at)),
                      record->checked ? "" : ", unchecked", record->reason);
    markup_text(&page->html, "%s", "");
}

static void write_row(Document *page, const Judgement *judgement) {
    const Intent *intent = judgement->intent;
    const Transaction *call = &intent->call.asked;
    Status status = judgement->verdict.status;
    Buffer *text = &page->html.pending;
    arena_clear(&page->scratch);
    TAGS("<tr><td>");
    markup_text(&page->html, "%s", intent->id);
    TAGS("<td>");
    html_badge(page, status_tone(status), status_name(status));
    TAGS("<td>%s<td>", action_name(judgement->action));
    markup_text(&page->html, "%s",
                HAS(call->amount)
                    ? html_amount(page, (SignedNat){.magnitude = call->amount.value},
                                  judgement->ledger ? &judgement->ledger->archive.info : NULL)
                    : "");
    TAGS("<td>");
    buffer_printf(
        text, "%s %s", intent->method_name ? intent->method_name : "",
        html_account(page, &call->party[HAS(call->party[PARTY_TO]) ? PARTY_TO : PARTY_SPENDER]));
    if (HAS(call->memo)) {
        buffer_printf(text, ", ");
        describe_memo(text, call->memo.value);
    }
    markup_text(&page->html, "%s", "");
    TAGS("<td>%s", html_time(page, call->stamp));
    write_outcome(page, judgement);
    TAGS("\n");
}

void html_intents(Document *page) {
    const Judgements *judgements = &page->report->judgements;
    TAGS("<section id=\"intents\"><h2>All calls</h2>\n<form id=\"controls\" hidden>"
         "<label>Search <input id=\"search\" type=\"search\"></label>"
         "<label>Status <select id=\"status\"><option "
         "value=\"\">any<option>found<option>absent<option>not_yet<option>unreadable</select></"
         "label>"
         "<label>Action <select id=\"action\"><option "
         "value=\"\">any<option>done<option>resend<option>wait<option>ask</select></label>"
         "<output id=\"shown\" aria-live=\"polite\"></output>"
         "<button id=\"previous\" type=\"button\">Previous</button><button id=\"next\" "
         "type=\"button\">Next</button></form>\n");
    for (size_t first = 0; !first || first < judgements->count; first += ROWS_PER_SHEET) {
        size_t end = min_size(first + ROWS_PER_SHEET, judgements->count);
        if (first)
            TAGS("<details><summary>Calls %zu to %zu</summary>", first + 1, end);
        TAGS("<table class=\"rows "
             "calls\"><thead><tr><th>Id<th>Status<th>Action<th>Amount<th>Call<th>Stamp<th>Why</"
             "thead><tbody>\n");
        for (size_t i = first; i < end; i++)
            write_row(page, &judgements->items[i]);
        TAGS("</tbody></table>%s\n", first ? "</details>" : "");
    }
    FOR_EACH (name, page->report->journal.ignored)
        ELEMENT("p", " class=\"aside\"", "Ignored in the journal: %s", *name);
    TAGS("</section>\n");
}
