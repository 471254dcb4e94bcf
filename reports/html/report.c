#include "reports/basis.h"
#include "reports/checklist.h"
#include "reports/format.h"
#include "reports/html/page.h"

/* From report.css and report.js, by the build. */
extern const unsigned char report_css[];
extern const unsigned char report_js[];

/* diff and corpus are lists of checks, and nothing more. */
static bool write_checks(Document *page, Error *error) {
    static const Tone tones[] = {
        [CHECK_PASSED] = TONE_GOOD, [CHECK_FAILED] = TONE_BAD, [CHECK_SKIPPED] = TONE_NEUTRAL};
    Checklist checks = {0};
    bool ok = checklist_make(page->report, &checks, error);
    TAGS("<section><h2>%s</h2><table "
         "class=\"rows\"><thead><tr><th>Check<th>Result<th>Detail</thead>\n",
         page->report->is_comparison ? "What changed" : "Cases");
    FOR_EACH (check, checks) {
        if (strcmp(check->group, "proof") == 0)
            continue;
        TAGS("<tr>");
        ELEMENT("td", "", "%s", check->name);
        TAGS("<td>");
        html_badge(page, tones[check->state], check->kind);
        ELEMENT("td", "", "%s", check->detail);
    }
    TAGS("</table></section>\n");
    checklist_free(&checks);
    return ok;
}

static void write_basis(Document *page) {
    Basis basis = {0};
    basis_make(page->report, &basis);
    TAGS("<section id=\"basis\"><h2>What this rests on</h2><dl>\n");
    FOR_EACH (line, basis) {
        TAGS("<dt>%s</dt>", line->name);
        ELEMENT("dd", "", "%s", line->value);
    }
    TAGS("</dl>\n%s<ul>\n", page->report->assumptions.count ? "<h3>Assumed, not proven</h3>" : "");
    FOR_EACH (sentence, page->report->assumptions)
        ELEMENT("li", "", "%s", *sentence);
    TAGS("</ul></section>\n");
    page->scratch.failed |= basis.arena.failed;
    basis_free(&basis);
}

static bool write_body(Document *page, Error *error) {
    const Report *report = page->report;
    html_headline(page);
    TAGS("<main>\n");
    html_proof(page);
    if (report->reconciled)
        html_timeline(page);
    if (report->reconciled || report->books)
        html_findings(page);
    if (report->reconciled) {
        html_open_calls(page);
        html_intents(page);
    }
    if (report->books)
        html_books(page);
    if ((report->is_comparison || report->corpus.count) && !write_checks(page, error))
        return false;
    write_basis(page);
    TAGS("</main>\n");
    return true;
}

bool write_html_report(const Report *report, Destination destination, Error *error) {
    Document document = {.html.stream = destination.stream, .report = report};
    Document *page = &document;
    TAGS("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
         "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
         "<title>icrc3-audit report</title>\n<style>\n%s</style></head><body>\n",
         (const char *)report_css);
    bool ok = write_body(page, error);
    if (report->reconciled)
        TAGS("<script>\n%s</script>\n", (const char *)report_js);
    TAGS("</body></html>\n");
    ok = markup_finish(&page->html, error) && ok && (!page->scratch.failed || FAIL_MEMORY(error));
    arena_free(&page->scratch);
    return ok;
}
