#include "tests/support/test_ledger.h"

#include "decoders/cbor/cbor.h"

void log_add(Log *log, const char *fields) {
    if (log->count == log->capacity) {
        log->capacity = 2 * log->capacity + 16;
        Encoded *blocks = arena_array(&test_arena, log->capacity, sizeof *blocks);
        log->blocks =
            log->count ? memcpy(blocks, log->blocks, log->count * sizeof *blocks) : blocks;
    }
    const char *parent =
        log->count ? TEXT("phash:#%s,", hex(hash_bytes(&log->blocks[log->count - 1].hash))) : "";
    log->blocks[log->count++] =
        (log->is_icp ? encode_icp_block : encode_value)(TEXT("{%s%s}", parent, fields));
}

void log_fill(Log *log, size_t count) {
    while (count--)
        log_add(log, TEXT("ts:$T-1d+%zun,tx:{op:'mint',to:[F],amt:%zu,ts:$T-1d-1s}", log->count,
                          1000000 + log->count));
}

Bytes log_records(const Log *log, size_t from, size_t to, uint64_t first_id) {
    Buffer out = {0};
    for (size_t i = from; i < to; i++) {
        cbor_write_map_head(&out, 2);
        cbor_write_text(&out, "id");
        cbor_write_unsigned(&out, first_id++);
        cbor_write_text(&out, log->is_icp ? "encoded" : "block");
        buffer_append(&out, log->blocks[i].cbor);
    }
    return keep(&out);
}

TipSpec log_tip(const Log *log, size_t length, TipSpec spec) {
    spec.empty = length == 0;
    spec.is_bare = log->is_icp;
    spec.index = length - 1;
    if (length)
        spec.hash = log->blocks[length - 1].hash;
    return spec;
}

void write_tip(const char *path, TipSpec spec) {
    SignedTip tip = sign_tip(spec);
    write_file(path,
               encode_value(TEXT("{certificate:#%s%s}", hex(tip.certificate),
                                 spec.is_bare ? "" : TEXT(",hash_tree:#%s", hex(tip.hash_tree))))
                   .cbor);
    write_file("root.der", public_key_der(ROOT_SECRET));
}

void write_archive(const char *folder, const Log *log, size_t from, TipSpec spec) {
    write_file(TEXT("%s/blocks.cbor", folder), log_records(log, from, log->count, from));
    write_tip(TEXT("%s/tip.cbor", folder), log_tip(log, log->count, spec));
}

void write_journal(const char *path, const char *entries) {
    write_file(path, bytes_of_text(quoted(expand(entries))));
}

Run audit(const char *arguments) {
    return shell("icrc3-audit %s --root-key root.der --format json", expand(arguments));
}

const char *verdicts(Run run) {
    if (!run.json)
        return run.err;
    Buffer text = {0};
    FOR_CHILDREN (intent, node_at(run.json, "intents"))
        buffer_printf(&text, "%s %s %s%s", text_at(intent, "status"), text_at(intent, "action"),
                      text_at(intent, "rule"), intent->next ? "; " : "");
    return arena_adopt(&test_arena, &text);
}
