/* The regression checks: diff and corpus. */
#include "reports/text/sections.h"

#include <inttypes.h>

void text_comparison_section(TextWriter *text, const ExportComparison *comparison) {
    text_heading(text, "%s", relation_sentence(comparison->relation));
    if (comparison->relation == RELATION_DIVERGES)
        text_line(text, "  ", "The first block known to differ is %" PRIu64 "%s",
                  comparison->first_difference,
                  comparison->fields.count ? ":"
                                           : ", which one of them has only as a parent hash.");
    FOR_EACH (field, comparison->fields)
        text_line(text, "    ", "%s: was %s, is now %s", field->path,
                  field->old_value ? field->old_value : "absent",
                  field->new_value ? field->new_value : "absent");
    if (comparison->new_blocks || comparison->changes.count)
        text_heading(text, "%" PRIu64 " new block%s, %zu change%s", comparison->new_blocks,
                     plural(comparison->new_blocks), comparison->changes.count,
                     plural(comparison->changes.count));
    FOR_EACH (change, comparison->changes) {
        buffer_printf(&text->line, "%s", change->message);
        if (change->block != NO_BLOCK)
            buffer_printf(&text->line, ", first in block %" PRIu64, change->block);
        text_end_line(text, change->is_breaking ? "  BREAKING   " : "  Note       ");
    }
}

void text_corpus_section(TextWriter *text, const CorpusResults *corpus) {
    static const char *const labels[] = {"ok       ", "CHANGED  ", "skipped  ", "updated  "};
    FOR_EACH (result, *corpus) {
        text->colour = result->status == CASE_FAILED ? COLOUR_RED : COLOUR_NONE;
        text_line(text, labels[result->status], "%s", result->name);
        FOR_EACH (note, result->notes)
            text_line(text, "           ", "%s", *note);
    }
    const size_t *count = corpus->with_status;
    text_heading(text, "%zu case%s: %zu as expected, %zu changed, %zu skipped, %zu updated",
                 corpus->count, plural(corpus->count), count[CASE_PASSED], count[CASE_FAILED],
                 count[CASE_SKIPPED], count[CASE_UPDATED]);
}
