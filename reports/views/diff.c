#include "audit/commands/commands.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/view.h"

static const ExportComparison *comparison_of(const Result *result) {
    return &((const DiffResult *)result)->comparison;
}

static const char *conclude(const Result *result) {
    return relation_sentence(comparison_of(result)->relation);
}

static const char *field_in_words(const FieldDifference *field) {
    return lasting_printf("was %s, is now %s", field->old_value ? field->old_value : "absent",
                          field->new_value ? field->new_value : "absent");
}

static void present(const Result *result, Presenter *out) {
    const ExportComparison *comparison = comparison_of(result);
    SECTION(out, "Compared");
    for (size_t i = 0; i < 2; i++)
        SAY(out, i ? "NEW" : "OLD", "%s, of %" PRIu64 " blocks", result->request->archives.items[i],
            result->ledgers.items[i].proof.history.log_length);
    if (result_failed_verification(result))
        show(out, NULL, cell_text(relation_sentence(comparison->relation)));
    if (comparison->relation == RELATION_DIVERGES)
        SAY(out, NULL, "The first block known to differ is %" PRIu64 "%s",
            comparison->first_difference,
            comparison->fields.count ? ":" : ", which one of them has only as a parent hash.");
    FOR_EACH (field, comparison->fields)
        SAY(out, NULL, "%s: %s", field->path, field_in_words(field));
    if (comparison->new_blocks || comparison->changes.count)
        SECTION(out, "What is new: %" PRIu64 " new block%s, %zu change%s", comparison->new_blocks,
                plural(comparison->new_blocks), comparison->changes.count,
                plural(comparison->changes.count));
    FOR_EACH (change, comparison->changes)
        WARN(out, change->is_breaking ? "BREAKING" : "Note",
             change->is_breaking ? TONE_BAD : TONE_NONE, "%s%s", change->message,
             change->block == NO_BLOCK
                 ? ""
                 : lasting_printf(", first in block %" PRIu64, change->block));
}

static void check(const Result *result, Checklist *list) {
    const ExportComparison *comparison = comparison_of(result);
    Relation relation = comparison->relation;
    check_add(list, "diff", "relation",
              relation == RELATION_IDENTICAL || relation == RELATION_EXTENDS,
              relation ? relation_name(relation) : "unknown",
              relation == RELATION_DIVERGES
                  ? lasting_printf("%s The first block known to differ is %" PRIu64 ".",
                                   relation_sentence(relation), comparison->first_difference)
                  : relation_sentence(relation));
    FOR_EACH (field, comparison->fields)
        check_add(list, "diff", field->path, false, "differs", field_in_words(field));
    FOR_EACH (change, comparison->changes)
        check_add(list, "diff",
                  lasting_printf("change %td", change - comparison->changes.items + 1),
                  !change->is_breaking, change->kind, change->message);
}

const View diff_view = {&diff_command, conclude, .present = present, .check = check,
                        .json = json_comparison_section};
