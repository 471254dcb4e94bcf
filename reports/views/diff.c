#include "audit/commands/commands.h"
#include "audit/diff/waiver.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/view.h"

#include <ctype.h>

static const ExportComparison *comparison_of(const Result *result) {
    return &((const DiffResult *)result)->comparison;
}

enum {
    HEADLINE_ROOM = 120
};

/* Its message up to any advice, and without values that are too long. */
static const char *failure_in_brief(const Change *change) {
    size_t length = strcspn(change->message, ";");
    const char *values = strstr(change->message, " was ");
    if (length <= HEADLINE_ROOM)
        return arena_text(lasting(), bytes_of(change->message, length));
    return values && values - change->message < HEADLINE_ROOM / 2
               ? lasting_printf("%.*s changed", (int)(values - change->message), change->message)
               : change->kind;
}

static const char *failures_in_words(const ExportComparison *comparison) {
    Buffer text = {0};
    size_t left_out = 0;
    FOR_EACH (change, comparison->changes) {
        if (!change_fails(change))
            continue;
        const char *what = failure_in_brief(change);
        if (left_out || text.size + strlen(what) > HEADLINE_ROOM)
            left_out++;
        else
            buffer_printf(&text, "%s%s", text.size ? "; " : "", what);
    }
    if (left_out)
        buffer_printf(&text, "; and %zu more", left_out);
    return arena_adopt(lasting(), &text);
}

static const char *conclude(const Result *result) {
    const ExportComparison *comparison = comparison_of(result);
    size_t failures = comparison_failures(comparison);
    const char *relation = relation_sentence(comparison);
    if (!comparison->is_strict)
        return failures ? lasting_printf("%s But %s.", relation, failures_in_words(comparison))
                        : relation;
    if (!comparison_keeps_history(comparison))
        return lasting_printf("FAIL: %s", relation);
    size_t allowed = comparison_allowed(comparison);
    size_t unchecked = comparison->unchecked.count;
    const char *counts = lasting_printf("%zu change%s allowed, %zu thing%s not checked", allowed,
                                        plural(allowed), unchecked, plural(unchecked));
    if (failures)
        return lasting_printf("FAIL: %s. %s.", failures_in_words(comparison), counts);
    return lasting_printf("PASS%s: NEW keeps OLD's history, with %" PRIu64 " new block%s; %s.",
                          result->settings.uncertified ? ", but NOT PROVEN" : "",
                          comparison->new_blocks, plural(comparison->new_blocks), counts);
}

static const char *field_in_words(const FieldDifference *field) {
    return lasting_printf("was %s, is now %s", field->old_value ? field->old_value : "absent",
                          field->new_value ? field->new_value : "absent");
}

static const char *allow_option(const Change *change) {
    Buffer option = {0};
    shell_append_option(&option, "--allow", change_waiver(change));
    return arena_adopt(lasting(), &option) + strlen(" ");
}

/* "Fee changed". The option that allows it has its name. */
static const char *kind_in_words(const char *kind) {
    char *words = (char *)lasting_printf("%c%s", toupper((uint8_t)*kind), kind + 1);
    for (char *gap = strchr(words, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
    return words;
}

static void present_failures(const ExportComparison *comparison, bool are_allowed, Presenter *out) {
    size_t count = 0;
    FOR_EACH (change, comparison->changes) {
        if (!change->is_breaking || change->is_allowed != are_allowed)
            continue;
        if (!count++)
            SECTION(out, "%s", are_allowed ? "Allowed" : "Failures");
        out->entry(out, kind_in_words(change->kind),
                   are_allowed ? cell_state("allowed", TONE_NEUTRAL)
                               : cell_state("fails", TONE_BAD));
        show(out, "What", cell_text(change->message));
        show(out, "Old", cell_text(change->before));
        show(out, "New", cell_text(change->now));
        show(out, "From block", cell_number(change->block));
        if (!are_allowed)
            show(out, "If meant", (Cell){CELL_COMMAND, .text = allow_option(change)});
    }
}

static void present_changes(const ExportComparison *comparison, Presenter *out) {
    static const TableColumn columns[] = {{NULL, "Change", ROLE_FILTER},
                                          {NULL, "First block", ROLE_NUMBER},
                                          {NULL, "What", ROLE_WIDE}};
    Cells cells = {0};
    FOR_EACH (change, comparison->changes) {
        if (change->is_allowed)
            LIST_PUSH(cells, cell_state("allowed", TONE_NEUTRAL));
        else if (change->is_breaking)
            LIST_PUSH(cells, cell_state("BREAKING", TONE_BAD));
        else
            LIST_PUSH(cells, cell_state("note", TONE_NONE));
        LIST_PUSH(cells, cell_number(change->block));
        LIST_PUSH(cells, cell_text(change->message));
    }
    if (comparison->new_blocks || cells.count)
        SECTION(out, "What is new: %" PRIu64 " new block%s, %zu change%s", comparison->new_blocks,
                plural(comparison->new_blocks), comparison->changes.count,
                plural(comparison->changes.count));
    out->table(out, &(Table){COLUMNS(columns), comparison->changes.count, .rows = cells.items,
                             .name = "changes"});
}

static void present(const Result *result, Presenter *out) {
    const ExportComparison *comparison = comparison_of(result);
    for (size_t i = 0; i < 2; i++) {
        const History *history = &result->ledgers.items[i].proof.history;
        SAY(out, i ? "NEW" : "OLD", "%s, of %" PRIu64 " blocks, as of %s",
            result->request->archives.items[i], history->log_length,
            time_text(history_end(history).value).text);
    }
    if (result_failed_verification(result))
        show(out, NULL, cell_text(relation_sentence(comparison)));
    if (comparison->relation == RELATION_DIVERGES && !comparison->has_lost_blocks)
        SAY(out, NULL, "The first block known to differ is %" PRIu64 "%s",
            comparison->first_difference,
            comparison->fields.count ? ":" : ", which one of them has only as a parent hash.");
    FOR_EACH (field, comparison->fields)
        SAY(out, NULL, "%s: %s", field->path, field_in_words(field));
    for (int allowed = 0; comparison->is_strict && allowed <= 1; allowed++)
        present_failures(comparison, allowed, out);
    present_changes(comparison, out);
    if (comparison->unchecked.count)
        SECTION(out, "Not checked");
    FOR_EACH (unchecked, comparison->unchecked)
        SAY(out, NULL, "- %s: %s.", unchecked->kind, unchecked->reason);
}

static void check_gate(const ExportComparison *comparison, const char *kind, Checklist *list) {
    Buffer detail = {0};
    bool fails = false;
    FOR_EACH (change, comparison->changes) {
        if (!change->is_breaking || strcmp(change->kind, kind) != 0)
            continue;
        fails |= !change->is_allowed;
        buffer_printf(&detail, "%s%s. Old: %s. New: %s.%s %s: %s.", detail.size ? " " : "",
                      change->message, change->before, change->now,
                      change->block == NO_BLOCK
                          ? ""
                          : lasting_printf(" First in block %" PRIu64 ".", change->block),
                      change->is_allowed ? "Allowed by" : "If meant", allow_option(change));
    }
    bool was_made = detail.size;
    FOR_EACH (unchecked, comparison->unchecked)
        if (strcmp(unchecked->kind, kind) == 0)
            buffer_printf(&detail, "%sNot checked: %s.", detail.size ? " " : "", unchecked->reason);
    Check *added = check_add(list, "gate", kind, !fails, kind, buffer_text(&detail));
    added->state = detail.size && !was_made ? CHECK_SKIPPED : added->state;
}

/* Without a state.json, most of these were never asked for. */
static bool was_attempted(const ExportComparison *comparison, const char *kind) {
    if (strcmp(kind, "not_upgraded") == 0)
        return comparison->expects_upgrade;
    FOR_EACH (change, comparison->changes)
        if (strcmp(change->kind, kind) == 0)
            return true;
    FOR_EACH (unchecked, comparison->unchecked)
        if (strcmp(unchecked->kind, kind) == 0)
            return true;
    return comparison->compared_states;
}

static void check(const Result *result, Checklist *list) {
    const ExportComparison *comparison = comparison_of(result);
    Relation relation = comparison->relation;
    check_add(list, "diff", "relation", comparison_keeps_history(comparison),
              relation ? relation_name(relation) : "unknown",
              relation == RELATION_DIVERGES
                  ? lasting_printf("%s The first block known to differ is %" PRIu64 ".",
                                   relation_sentence(comparison), comparison->first_difference)
                  : relation_sentence(comparison));
    FOR_EACH (field, comparison->fields)
        check_add(list, "diff", field->path, false, "differs", field_in_words(field));
    for (const char *const *kind = gate_checks;
         comparison->is_strict && comparison_keeps_history(comparison) && *kind; kind++)
        check_gate(comparison, *kind, list);
    for (const char *const *kind = state_checks; comparison_keeps_history(comparison) && *kind;
         kind++)
        if (was_attempted(comparison, *kind))
            check_gate(comparison, *kind, list);
    FOR_EACH (change, comparison->changes)
        if (!comparison->is_strict)
            check_add(list, "diff",
                      lasting_printf("change %td", change - comparison->changes.items + 1),
                      !change->is_breaking, change->kind, change->message);
}

const View diff_view = {&diff_command, conclude, .present = present, .check = check,
                        .json = json_comparison_section};
