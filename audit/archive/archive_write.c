#include "audit/archive/archive.h"
#include "decoders/cbor/cbor.h"
#include "decoders/json/json.h"

const char *archive_fork_path(const char *folder) {
    const char *name = path_name(folder);
    bool has_own_name = *name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    const char *resolved = has_own_name ? NULL : path_resolve(folder);
    return lasting_printf("%s.fork", resolved ? resolved : folder);
}

const char *archive_blocks_path(const char *folder, uint64_t first_id) {
    return lasting_printf("%s/blocks-%012" PRIu64 ".cbor", folder, first_id);
}

void archive_encode_tip(Buffer *out, TipReply reply) {
    cbor_write_map_head(out, reply.hash_tree.size ? 2 : 1);
    cbor_write_text(out, "certificate");
    cbor_write_bytes(out, reply.certificate);
    if (reply.hash_tree.size) {
        cbor_write_text(out, "hash_tree");
        cbor_write_bytes(out, reply.hash_tree);
    }
}

bool archive_write_tip(const char *path, TipReply reply, Error *error) {
    Buffer content = {0};
    archive_encode_tip(&content, reply);
    return write_whole_file(path, buffer_bytes(&content), error);
}

/* Archives that were given together may each have had one: 2-state.json is the second. */
static bool write_each(const char *folder, const char *name, const Attachments *all, Error *error) {
    for (size_t i = 0; i < all->count; i++)
        if (!write_whole_file(
                lasting_printf("%s/%s%s", folder, i ? lasting_printf("%zu-", i + 1) : "", name),
                all->items[i].content, error))
            return false;
    return true;
}

bool archive_write_attachments(const char *folder, const Archive *archive, Error *error) {
    return write_each(folder, CANISTER_FILE, &archive->canisters, error) &&
           write_each(folder, STATE_FILE, &archive->states, error);
}

bool archive_write_info(const char *folder, const BlockFamily *family, const LedgerInfo *info,
                        Error *error) {
    JsonWriter json;
    json_start(&json, NULL, true);
    json_open_object(&json, NULL);
    json_count(&json, "format", (uint64_t)family->archive_format);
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
    return write_whole_file(lasting_printf("%s/ledger.json", folder), json_finish(&json, lasting()),
                            error);
}
