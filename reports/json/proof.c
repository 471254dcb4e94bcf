#include "audit/commands/commands.h"
#include "reports/json/sections.h"

void json_problem_list(JsonWriter *json, const char *key, const Problems *problems) {
    json_open_array(json, key);
    FOR_EACH (problem, *problems) {
        json_open_object(json, NULL);
        json_text(json, "kind", problem_kind_name(problem->kind));
        if (problem->block != NO_BLOCK)
            json_u64(json, "block", problem->block);
        json_text(json, "message", problem->message);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_problems(JsonWriter *json, const Problems *problems, const Problems *warnings) {
    json_problem_list(json, "problems", problems);
    json_count(json, "problem_count", problems->total);
    json_problem_list(json, "warnings", warnings);
    json_count(json, "warning_count", warnings->total);
}

static void write_delegation(JsonWriter *json, const Certificate *certificate) {
    const Delegation *delegation = &certificate->delegation;
    if (!certificate->delegated) {
        json_null(json, "delegation");
        return;
    }
    json_open_object(json, "delegation");
    json_principal(json, "subnet", &delegation->subnet);
    json_text(json, "subnet_type", delegation->subnet_type);
    json_text(json, "canister_ranges", delegation->range_layout);
    json_time(json, "time", delegation->time ? time_field(delegation->time) : (TimeField){0});
    json_close_object(json);
}

static void write_dialect(JsonWriter *json, const Tip *tip, const char *index_encoding) {
    json_open_object(json, "tip_dialect");
    json_text(json, "hash_label", tip->hash_label);
    json_text(json, "index_encoding", index_encoding);
    json_close_object(json);
}

static void write_canister(JsonWriter *json, const CertifiedCanister *canister) {
    if (canister->has_module_hash)
        json_hex(json, "module_hash", hash_bytes(&canister->module_hash));
    if (!canister->has_controllers)
        return;
    json_open_array(json, "controllers");
    FOR_EACH (controller, canister->controllers)
        json_principal(json, NULL, controller);
    json_close_array(json);
}

static void write_ledger(JsonWriter *json, const Ledger *ledger) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    JSON_IF(ledger->has_canister, json_principal, json, "canister", &ledger->canister);
    json_bool(json, "verified", proof->verified);
    bool is_numbered = !history_is_unnumbered(history);
    JSON_IF(is_numbered && proof->has_end, json_u64, json, "log_length", history->log_length);
    JSON_IF(is_numbered && history->log_length, json_u64, json, "first_proven",
            history->first_proven);
    JSON_IF(history->log_length, json_hex, json, "tip_hash", hash_bytes(&proof->tip_hash));
    if (history->ids_are_uncertified)
        json_bool(json, "ids_certified", false);
    json_time(json, "certified_time", history->certified_time);
    json_text(json, "profile", ledger->rules.profile->name);
    json_time(json, "window", ledger->rules.window);
    json_u64(json, "margin", ledger->rules.margin);
    if (proof->has_tip) {
        write_delegation(json, &proof->tip.certificate);
        write_dialect(json, &proof->tip, proof->index_encoding);
    }
    if (ledger->known)
        json_text(json, "known_as", ledger->known->symbol);
    write_canister(json, &proof->canister);
    if (proof->canister.time)
        json_u64(json, "canister_certified_time", proof->canister.time);
    json_problems(json, &proof->problems, &proof->warnings);
}

void json_ledgers_section(JsonWriter *json, const Result *result) {
    json_open_array(json, "ledgers");
    FOR_EACH (ledger, result->ledgers) {
        json_open_object(json, NULL);
        write_ledger(json, ledger);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_tip(JsonWriter *json, const Tip *tip) {
    if (tip->is_empty) {
        json_u64(json, "log_length", 0);
        return;
    }
    json_hex(json, "tip_hash", hash_bytes(&tip->hash));
    if (tip->index.encoding) {
        json_u64(json, "last_block_index", tip->index.value);
        json_u64(json, "log_length", tip->index.value + 1);
    }
    write_dialect(json, tip, tip->index.encoding);
}

void json_certificate_section(JsonWriter *json, const Result *base) {
    const CertificateResult *check = (const CertificateResult *)base;
    const Certificate *certificate = &check->tip.certificate;
    json_principal(json, "canister", &base->settings.ledger);
    json_bool(json, "verified", !base->has_other_failure);
    if (!base->has_other_failure) {
        json_u64(json, "certified_time", certificate->time);
        json_hex(json, "root_hash", hash_bytes(&certificate->root_hash));
        JSON_IF(certificate->has_certified_data, json_hex, json, "certified_data",
                certificate->certified_data);
        write_delegation(json, certificate);
        write_canister(json, &check->canister);
    }
    if (check->has_tip)
        write_tip(json, &check->tip);
    json_problems(json, &check->problems, &check->warnings);
}
