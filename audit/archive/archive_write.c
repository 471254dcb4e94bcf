#include "audit/archive/archive_write.h"

#include "decoders/cbor/cbor_write.h"
#include "decoders/io/output_file.h"
#include "decoders/json/json_write.h"

#include <inttypes.h>

void archive_append_record(Buffer *out, uint64_t id, const Node *value) {
    cbor_write_map_head(out, 2);
    cbor_write_text(out, "id");
    cbor_write_unsigned(out, id);
    cbor_write_text(out, "block");
    cbor_write_value(out, value);
}

const char *archive_blocks_path(const char *folder, uint64_t first_id, Arena *arena) {
    return arena_printf(arena, "%s/blocks-%012" PRIu64 ".cbor", folder, first_id);
}

bool archive_write_tip(const char *path, TipReply reply, Error *error) {
    Buffer content = {0};
    cbor_write_map_head(&content, 2);
    cbor_write_text(&content, "certificate");
    cbor_write_bytes(&content, reply.certificate);
    cbor_write_text(&content, "hash_tree");
    cbor_write_bytes(&content, reply.hash_tree);
    bool ok = output_write_whole(path, &content, error);
    buffer_free(&content);
    return ok;
}

bool archive_write_info(const char *folder, const LedgerInfo *info, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    json_count(&json, "format", LEDGER_INFO_FORMAT);
    if (info->has_canister)
        json_principal(&json, "canister", &info->canister);
    if (info->symbol)
        json_text(&json, "symbol", info->symbol);
    if (info->has_decimals)
        json_count(&json, "decimals", info->decimals);
    if (HAS(info->fee))
        json_nat(&json, "fee", info->fee.value);
    if (HAS(info->minting_account))
        json_account(&json, "minting_account", &info->minting_account.value);
    else
        json_null(&json, "minting_account");
    json_close_object(&json);
    Buffer path = {0};
    buffer_printf(&path, "%s/ledger.json", folder);
    bool ok = path.failed ? FAIL_MEMORY(error)
                          : output_write_whole(buffer_text(&path), &json.text, error);
    buffer_free(&path);
    json_free(&json);
    return ok;
}
