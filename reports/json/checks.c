/* The regression checks: diff and corpus. */
#include "audit/commands/commands.h"
#include "audit/corpus/corpus.h"
#include "audit/diff/waiver.h"
#include "reports/json/sections.h"

static void write_change(JsonWriter *json, const Change *change, bool is_strict) {
    json_open_object(json, NULL);
    json_text(json, "kind", change->kind);
    json_text(json, "block_type", change->block_type);
    json_text(json, "field", change->field);
    if (change->block != NO_BLOCK)
        json_u64(json, "block", change->block);
    json_bool(json, "breaking", change->is_breaking);
    json_text(json, "message", change->message);
    if (is_strict && change->is_breaking) {
        json_text(json, "old", change->before);
        json_text(json, "new", change->now);
        json_text(json, "allow", change_name(change));
        json_text(json, "value", change->value);
        json_bool(json, "allowed", change->is_allowed);
    }
    json_close_object(json);
}

void json_comparison_section(JsonWriter *json, const Result *base) {
    const ExportComparison *comparison = &((const DiffResult *)base)->comparison;
    json_text(json, "relation", relation_name(comparison->relation));
    if (comparison->relation == RELATION_DIVERGES)
        json_u64(json, "first_difference", comparison->first_difference);
    json_open_array(json, "differing_fields");
    FOR_EACH (field, comparison->fields) {
        json_open_object(json, NULL);
        json_text(json, "field", field->path);
        json_text(json, "old", field->old_value);
        json_text(json, "new", field->new_value);
        json_close_object(json);
    }
    json_close_array(json);
    json_count(json, "new_blocks", comparison->new_blocks);
    json_open_array(json, "changes");
    FOR_EACH (change, comparison->changes)
        write_change(json, change, comparison->is_strict);
    json_close_array(json);
    if (!comparison->is_strict)
        return;
    json_bool(json, "passed", !base->needs_attention && !result_failed_verification(base));
    json_findings(json, base);
    json_open_array(json, "unchecked");
    FOR_EACH (unchecked, comparison->unchecked) {
        json_open_object(json, NULL);
        json_text(json, "kind", unchecked->kind);
        json_text(json, "reason", unchecked->reason);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_corpus_section(JsonWriter *json, const Result *base) {
    const CorpusResult *corpus = (const CorpusResult *)base;
    json_open_object(json, "case_counts");
    for (CaseStatus status = 0; status < CASE_STATUS_COUNT; status++)
        json_count(json, case_status_name(status), corpus->with_status[status]);
    json_close_object(json);
    json_open_array(json, "cases");
    FOR_EACH (result, corpus->cases) {
        json_open_object(json, NULL);
        json_text(json, "name", result->name);
        json_text(json, "status", case_status_name(result->status));
        JSON_TEXTS(json, "notes", result->notes);
        json_close_object(json);
    }
    json_close_array(json);
}
