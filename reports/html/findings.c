#include "reports/html/page.h"

#include <inttypes.h>

void html_findings(Document *page) {
    const Findings *findings = &page->report->findings;
    TAGS("<section id=\"findings\"><h2>Findings</h2>\n%s",
         findings->count ? "" : "<p class=\"aside\">None.</p>\n");
    FOR_EACH (finding, *findings) {
        TAGS("<div class=\"finding\"><h3>");
        html_badge(page, finding->resolved ? TONE_GOOD : TONE_BAD,
                   finding->resolved ? "resolved" : "open");
        TAGS(" %s<small>", finding_kind_name(finding->kind));
        FOR_EACH (block, finding->blocks)
            TAGS("%s%" PRIu64,
                 block > finding->blocks.items ? ", "
                 : finding->blocks.count > 1   ? " blocks "
                                               : " block ",
                 *block);
        TAGS("</small></h3>");
        ELEMENT("p", "", "%s", finding->message);
        TAGS("</div>\n");
    }
    TAGS("</section>\n");
}
