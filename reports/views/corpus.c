#include "audit/corpus/corpus.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/view.h"

static const char *conclude(const Result *base) {
    const CorpusResult *result = (const CorpusResult *)base;
    const size_t *count = result->with_status;
    size_t reserved = 0;
    FOR_EACH (one, result->cases)
        reserved += one->status == CASE_PASSED && one->notes.count;
    return lasting_printf("%zu case%s: %zu as expected%s, %zu changed, %zu skipped, %zu updated",
                          result->cases.count, plural(result->cases.count), count[CASE_PASSED],
                          reserved ? lasting_printf(" (%zu with a reservation)", reserved) : "",
                          count[CASE_FAILED], count[CASE_SKIPPED], count[CASE_UPDATED]);
}

static void check(const Result *base, Checklist *list) {
    FOR_EACH (one, ((const CorpusResult *)base)->cases) {
        Buffer notes = {0};
        FOR_EACH (note, one->notes)
            buffer_printf(&notes, "%s%s", notes.size ? "; " : "", *note);
        Check *added = check_add(list, "corpus", one->name, one->status != CASE_FAILED,
                                 case_status_name(one->status), buffer_text(&notes));
        added->state = one->status == CASE_SKIPPED ? CHECK_SKIPPED : added->state;
    }
}

static void present(const Result *result, Presenter *out) {
    Checklist cases = {0};
    check(result, &cases);
    Table table = checklist_table(&cases);
    SECTION(out, "Cases");
    out->table(out, &table);
}

const View corpus_view = {&corpus_command, conclude, .present = present, .check = check,
                          .json = json_corpus_section};
