#include "audit/settlement/record.h"

#include "audit/model/problem.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

/* A line ends in ,"hash":"<64 digits>"} and that is the SHA-256 of all that stands before it. */
#define SEAL_START ",\"hash\":\""
#define SEAL_END "\"}"
enum {
    SEAL_BYTES = sizeof SEAL_START - 1 + 2 * sizeof(Hash) + sizeof SEAL_END - 1
};

const char *ruling_name(Ruling ruling) {
    static const char *const names[] = {"succeeded", "failed", "not_original"};
    return names[ruling];
}

bool record_take_hash(SettlementRecord *record, Bytes text) {
    Hash hash;
    if (!hash_parse(text, &hash))
        return false;
    record->block_hash = LASTING_COPY(hash);
    record->is_unnumbered = true;
    return true;
}

static void write_ruling(JsonWriter *json, const SettlementRecord *record) {
    json_text(json, "kind", record->is_proof ? "proof" : "decision");
    json_text(json, "intent", record->intent);
    json_hex(json, "fingerprint", hash_bytes(&record->fingerprint));
    if (record->meaning)
        json_hex(json, "meaning", hash_bytes(record->meaning));
    json_text(json, "outcome", ruling_name(record->ruling));
    if (record_block_number(record) != NO_BLOCK)
        json_u64(json, "block", record->block);
    if (record->block_hash)
        json_hex(json, "block_hash", hash_bytes(record->block_hash));
    if (record->result)
        json_text(json, "result", record->result);
    if (record->via)
        json_text(json, "via", record->via);
    if (record->supersedes)
        json_bool(json, "supersedes", true);
    if (record->overrules_answer)
        json_bool(json, "overrules_answer", true);
    if (record->sends.count) {
        json_count(json, "sends", record->sends.count);
        json_u64(json, "last_send", record->sends.last_time);
    }
}

static void write_fields(JsonWriter *json, const SettlementRecord *record) {
    if (record->acceptance)
        acceptance_write(json, record->acceptance);
    else
        write_ruling(json, record);
    json_text(json, "reason", record->reason);
    json_text(json, "by", record->by);
    json_u64(json, "at", record->at);
    json_bool(json, "checked", record->checked);
    if (!record->checked)
        return;
    json_open_object(json, "evidence");
    json_hex(json, "tip_hash", hash_bytes(&record->evidence.tip_hash));
    if (!record->is_unnumbered)
        json_u64(json, "log_length", record->evidence.log_length);
    json_u64(json, "certified_time", record->evidence.certified_time);
    json_close_object(json);
}

static unsigned format_of(const SettlementRecord *record) {
    if (record->is_unnumbered || record->acceptance)
        return 3;
    return record->supersedes || record->overrules_answer || record->sends.count ||
                   record_rules_out_all(record)
               ? 2
               : 1;
}

bool record_write(const SettlementRecord *record, Bytes torn, ChainEnd *end, Buffer *out,
                  Error *error) {
    JsonWriter json;
    json_start(&json, NULL, false);
    json_open_object(&json, NULL);
    json_count(&json, "format", format_of(record));
    json_count(&json, "seq", ++end->count);
    json_hex(&json, "prev", hash_bytes(&end->head));
    write_fields(&json, record);
    if (torn.size)
        json_hex(&json, "replaces_torn", torn);
    end->head = sha256(buffer_bytes(&json.text));
    buffer_append(out, buffer_bytes(&json.text));
    buffer_printf(out, SEAL_START "%s" SEAL_END "\n", hash_text(&end->head).text);
    Arena scratch = {0};
    size_t size = json_finish(&json, &scratch).size;
    arena_free(&scratch);
    return size < LIMIT_TOKEN_BYTES || FAIL(error, "the record is longer than the limit of %d MiB",
                                            LIMIT_TOKEN_BYTES / MEBIBYTE);
}

static bool read_hash(const Node *map, const char *name, Arena *scratch, Hash *out, Error *error) {
    Bytes bytes;
    return (read_bytes(node_field(map, name), scratch, &bytes, error) &&
            (hash_from_bytes(bytes, out) || FAIL(error, "expected 32 bytes"))) ||
           FAIL_AT(error, "%s", name);
}

static bool read_optional_hash(const Node *map, const char *name, Arena *scratch, const Hash **out,
                               Error *error) {
    Hash hash;
    if (!node_field(map, name))
        return true;
    if (!read_hash(map, name, scratch, &hash, error))
        return false;
    *out = LASTING_COPY(hash);
    return true;
}

static bool read_number(const Node *map, const char *name, uint64_t *out, Error *error) {
    return read_u64(node_field(map, name), out, error) || FAIL_AT(error, "%s", name);
}

static bool read_text(const Node *map, const char *name, Arena *arena, const char **out,
                      Error *error) {
    return read_name(node_field(map, name), arena, out, error) || FAIL_AT(error, "%s", name);
}

static bool read_outcome(const Node *map, const char *kind, Arena *scratch, SettlementRecord *out,
                         Error *error) {
    const char *outcome = NULL;
    if (!read_text(map, "outcome", scratch, &outcome, error))
        return false;
    out->is_proof = strcmp(kind, "proof") == 0;
    for (out->ruling = 0; out->ruling <= RULING_NOT_ORIGINAL; out->ruling++)
        if (strcmp(outcome, ruling_name(out->ruling)) == 0 &&
            (out->is_proof || strcmp(kind, "decision") == 0))
            return true;
    return FAIL(error, "this version knows no %s with the outcome %s; use a newer icrc3-audit",
                kind, outcome);
}

static bool read_ruling(const Node *map, const char *kind, Arena *scratch, SettlementRecord *out,
                        Error *error) {
    Arena *arena = lasting();
    return read_outcome(map, kind, scratch, out, error) &&
           read_text(map, "intent", arena, &out->intent, error) &&
           read_hash(map, "fingerprint", scratch, &out->fingerprint, error) &&
           read_optional_hash(map, "meaning", scratch, &out->meaning, error) &&
           read_optional_hash(map, "block_hash", scratch, &out->block_hash, error) &&
           (!node_field(map, "sends") ||
            (read_number(map, "sends", &out->sends.count, error) &&
             read_number(map, "last_send", &out->sends.last_time, error))) &&
           (!node_field(map, "block") || read_number(map, "block", &out->block, error)) &&
           (!node_field(map, "result") || read_text(map, "result", arena, &out->result, error)) &&
           (!node_field(map, "via") || read_text(map, "via", arena, &out->via, error));
}

static bool read_fields(const Node *map, Arena *scratch, SettlementRecord *out, Error *error) {
    Arena *arena = lasting();
    const Node *evidence = node_field(map, "evidence");
    const char *kind = NULL;
    *out = (SettlementRecord){.block = NO_BLOCK,
                              .supersedes = node_field(map, "supersedes") != NULL,
                              .overrules_answer = node_field(map, "overrules_answer") != NULL,
                              .checked = evidence != NULL,
                              .is_unnumbered = evidence ? !node_field(evidence, "log_length")
                                                        : node_field(map, "block_hash") &&
                                                              !node_field(map, "block")};
    return read_text(map, "kind", scratch, &kind, error) &&
           (strcmp(kind, ACCEPTANCE_KIND) == 0 ? acceptance_read(map, &out->acceptance, error)
                                               : read_ruling(map, kind, scratch, out, error)) &&
           read_text(map, "reason", arena, &out->reason, error) &&
           read_text(map, "by", arena, &out->by, error) &&
           read_number(map, "at", &out->at, error) &&
           (!evidence ||
            (read_hash(evidence, "tip_hash", scratch, &out->evidence.tip_hash, error) &&
             (out->is_unnumbered ||
              read_number(evidence, "log_length", &out->evidence.log_length, error)) &&
             read_number(evidence, "certified_time", &out->evidence.certified_time, error)));
}

static bool check_seal(Bytes line, Arena *scratch, Hash *hash, Error *error) {
    size_t sealed = line.size > SEAL_BYTES ? line.size - SEAL_BYTES : 0;
    *hash = sha256(bytes_of(line.data, sealed));
    return bytes_are(bytes_after(line, sealed),
                     arena_printf(scratch, SEAL_START "%s" SEAL_END, hash_text(hash).text)) ||
           FAIL(error, "the record does not have the hash that it ends in: it was edited");
}

static bool check_link(const Node *map, const ChainEnd *end, Arena *scratch, Error *error) {
    Hash previous;
    uint64_t number = 0;
    return read_hash(map, "prev", scratch, &previous, error) &&
           read_number(map, "seq", &number, error) &&
           ((hash_equal(&previous, &end->head) && number == end->count + 1) ||
            FAIL(error,
                 "record %" PRIu64 " does not follow the %" PRIu64
                 " before it: a record was removed, replaced or moved",
                 number, end->count));
}

LineCheck record_read(Bytes line, ChainEnd *end, Arena *scratch, SettlementRecord *out,
                      Error *error) {
    Hash hash;
    Node *map = NULL;
    if (!check_seal(line, scratch, &hash, error))
        return LINE_TAMPERED;
    if (!json_parse(line, scratch, &map, error) ||
        !check_format(node_field(map, "format"), SETTLEMENT_FORMAT, "record", error))
        return LINE_UNREADABLE;
    if (!check_link(map, end, scratch, error))
        return LINE_TAMPERED;
    if (!read_fields(map, scratch, out, error))
        return LINE_UNREADABLE;
    *end = (ChainEnd){end->count + 1, hash};
    return LINE_SOUND;
}
