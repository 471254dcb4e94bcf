#include "audit/commands/commands.h"
#include "reports/json/sections.h"

static void write_types(JsonWriter *json, const Census *census) {
    const CensusEntry **sorted = census_sorted(census);
    json_open_array(json, "block_types");
    for (size_t i = 0; i < census->entries.count;) {
        json_open_object(json, NULL);
        json_text(json, "type", sorted[i]->type);
        json_count(json, "blocks", sorted[i]->blocks[SIDE_OLD]);
        json_open_array(json, "fields");
        for (i++; i < census->entries.count && sorted[i]->path; i++) {
            json_open_object(json, NULL);
            json_text(json, "field", sorted[i]->path);
            json_count(json, "blocks", sorted[i]->blocks[SIDE_OLD]);
            json_text(json, "holds", census_kinds_text(sorted[i]->kinds[SIDE_OLD]));
            json_bool(json, "standard", sorted[i]->is_standard);
            json_close_object(json);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_usuals(JsonWriter *json, const History *history, const char *key,
                         const Usual *usuals, size_t count, bool are_fees) {
    json_open_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_open_object(json, NULL);
        if (are_fees)
            json_nat(json, "fee", usuals[i].fee);
        else
            JSON_IF(HAS(usuals[i].collector), json_account, json, "account",
                    &usuals[i].collector.value);
        json_count(json, "blocks", usuals[i].blocks.count);
        json_text(json, "first_block", block_name(history, usuals[i].blocks.first).text);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_readers(JsonWriter *json, const Inspection *inspection) {
    json_open_array(json, "readers");
    FOR_EACH (known, inspection->readers) {
        json_open_object(json, NULL);
        json_text(json, "name", known->reader->name);
        JSON_IF(!known->obstacle.depends_on_version, json_bool, json, "can_read",
                !known->obstacle.why);
        json_text(json, "reason", readability_reason(known));
        json_close_object(json);
    }
    json_close_array(json);
}

void json_inspection_section(JsonWriter *json, const Result *base) {
    const Inspection *inspection = &((const InspectResult *)base)->inspection;
    const History *history = &base->ledgers.items[0].proof.history;
    json_findings(json, base);
    json_problem_list(json, "warnings", &inspection->replay.books->quirks);
    json_open_array(json, "profiles_that_fit");
    FOR_EACH (fit, inspection->fits)
        if (!fit->objection)
            json_text(json, NULL, fit->profile->name);
    json_close_array(json);
    json_open_object(json, "profile_evidence");
    FOR_EACH (fit, inspection->fits)
        json_text(json, fit->profile->name, profile_evidence(inspection, fit));
    json_close_object(json);
    json_text(json, "suggested_profile",
              inspection->suggestion ? inspection->suggestion->name : NULL);
    write_readers(json, inspection);
    json_count(json, "departing_blocks", inspection->departing);
    json_count(json, "stamped_blocks", inspection->stamped);
    JSON_IF(inspection->stamped, json_u64, json, "longest_delay", inspection->latecomer.delay);
    write_usuals(json, history, "fees", inspection->fees.items, inspection->fees.count, true);
    write_usuals(json, history, "collectors", inspection->collectors.items,
                 inspection->collectors.count, false);
    write_types(json, &inspection->census);
}
