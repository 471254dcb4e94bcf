/* Each open call's window against the certified time. Decided calls share a lane for each status.
 */
#include "reports/html/page.h"

enum {
    MOST_LANES = 24,
    TICK_POSITIONS = 400
};

typedef struct {
    const Ledger *ledger;
    uint64_t start;
    uint64_t end;
} Span;

static uint64_t stamp_of(const Judgement *judgement) {
    return judgement->intent->call.asked.stamp.value;
}

static bool is_drawn(const Judgement *judgement, const Span *span) {
    return judgement->ledger == span->ledger && judgement->search;
}

static uint64_t window_end(const Judgement *judgement) {
    const Rules *rules = &judgement->ledger->rules;
    return HAS(rules->window) ? time_plus(stamp_of(judgement), rules->window.value) : UINT64_MAX;
}

static double percent(const Span *span, uint64_t time) {
    return 100.0 * (double)(min_size(time, span->end) - span->start) /
           (double)(span->end - span->start + 1);
}

static void start_lane(Document *page, Tone tone, const char *label, const char *status) {
    TAGS("<div class=\"lane %s\">", tone_class(tone));
    ELEMENT("span", " class=\"name\"", "%s", label);
    html_badge(page, tone, status);
    TAGS("<div class=\"track\">");
}

static void end_lane(Document *page, const Span *span) {
    TimeField certified = span->ledger->proof.history.certified_time;
    if (HAS(certified))
        TAGS("<i class=\"now\" style=\"left:%.2f%%\"></i>", percent(span, certified.value));
    TAGS("</div></div>\n");
}

static void write_window(Document *page, const Span *span, uint64_t from, uint64_t to) {
    TAGS("<i class=\"window\" style=\"left:%.2f%%;width:%.2f%%\"></i>", percent(span, from),
         percent(span, to) - percent(span, from));
}

static void write_shared_lane(Document *page, const Span *span, Status status, size_t skipped) {
    bool is_drawn_at[TICK_POSITIONS + 1] = {0};
    size_t count = 0;
    FOR_EACH (judgement, page->report->judgements)
        count += is_drawn(judgement, span) && judgement->verdict.status == status;
    if (count <= skipped)
        return;
    start_lane(page, status_tone(status),
               arena_printf(&page->scratch, "%zu %scall%s", count - skipped, skipped ? "more " : "",
                            count - skipped == 1 ? "" : "s"),
               status_name(status));
    FOR_EACH (judgement, page->report->judgements) {
        if (!is_drawn(judgement, span) || judgement->verdict.status != status ||
            (skipped && skipped--))
            continue;
        size_t position = (size_t)(percent(span, stamp_of(judgement)) * TICK_POSITIONS / 100);
        if (!is_drawn_at[position])
            write_window(page, span, stamp_of(judgement), window_end(judgement));
        is_drawn_at[position] = true;
    }
    end_lane(page, span);
}

static void write_ledger(Document *page, const Ledger *ledger) {
    TimeField certified = ledger->proof.history.certified_time;
    Span span = {ledger, HAS(certified) ? certified.value : UINT64_MAX, certified.value};
    size_t lanes[STATUS_ABSENT + 1] = {0};
    FOR_EACH (judgement, page->report->judgements) {
        if (!is_drawn(judgement, &span))
            continue;
        uint64_t end = time_plus(stamp_of(judgement), rules_window_or_default(&ledger->rules));
        span.start = min_size(span.start, stamp_of(judgement));
        span.end = end > span.end ? end : span.end;
    }
    if (span.start >= span.end)
        return;
    TAGS("<figure class=\"timeline\">\n");
    FOR_EACH (judgement, page->report->judgements) {
        Status status = judgement->verdict.status;
        if (!is_drawn(judgement, &span) || !status_is_ambiguous(status) ||
            lanes[status] == MOST_LANES / 2)
            continue;
        lanes[status]++;
        start_lane(page, status_tone(status), judgement->intent->id, status_name(status));
        write_window(page, &span, stamp_of(judgement), window_end(judgement));
        end_lane(page, &span);
    }
    for (Status status = 0; status <= STATUS_ABSENT; status++)
        write_shared_lane(page, &span, status, lanes[status]);
    TAGS("<div class=\"lane axis\"><div><span>%s</span><span>%s</span></div></div>\n",
         html_time(page, time_field(span.start)), html_time(page, time_field(span.end)));
    ELEMENT("figcaption", "",
            "%s%sEach bar runs from a call's stamp to the end of its window%s. %s%s%s",
            ledger->archive.info.symbol ? ledger->archive.info.symbol : "",
            ledger->archive.info.symbol ? ": " : "",
            HAS(ledger->rules.window) ? "" : ", which is not known",
            HAS(certified) ? "The dashed line is the certified time, " : "No time is certified",
            html_time(page, certified),
            HAS(certified) ? "; an open call that reaches past it may still land." : ".");
    TAGS("</figure>\n");
}

void html_timeline(Document *page) {
    TAGS("<section id=\"timeline\"><h2>Timeline</h2>\n");
    FOR_EACH (ledger, page->report->ledgers)
        write_ledger(page, ledger);
    TAGS("</section>\n");
}
