#include "reports/text/sections.h"

#include <inttypes.h>

void text_findings(TextWriter *text, const Findings *findings) {
    if (findings->count)
        text_heading(text, "FINDINGS (%zu, of which %zu unresolved)", findings->count,
                     findings_unresolved(findings));
    FOR_EACH (finding, *findings) {
        text_blank_line(text);
        buffer_printf(&text->line, "%s%s", finding_kind_name(finding->kind),
                      finding->resolved ? " (resolved)" : "");
        FOR_EACH (block, finding->blocks)
            buffer_printf(&text->line, "%s%" PRIu64,
                          block > finding->blocks.items ? ", "
                          : finding->blocks.count > 1   ? ": blocks "
                                                        : ": block ",
                          *block);
        text->colour = finding->resolved ? COLOUR_GREEN : COLOUR_RED;
        text_end_line(text, "  ");
        text_line(text, "    ", "%s", finding->message);
    }
}
