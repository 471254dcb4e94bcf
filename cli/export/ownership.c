#include "cli/export/ownership.h"

#include "audit/certificate/certificate.h"
#include "cli/network/out_folder.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

#include <sys/stat.h>

#define NOT_WRITTEN_HERE "%s: the exporter did not write this file, and would have to replace it"
#define MOVE_IT "; move it away, or give --out a new folder"

/* `*out` is NULL if there is no such file. It is an error if it has a key that we do not write. */
static bool read_own(const char *path, const char *const *keys, Node **out, Error *error) {
    struct stat status;
    *out = NULL;
    if (lstat(path, &status) != 0)
        return true;
    bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    bool is_json = is_file && json_read_file(&(Files){0}, path, out, error);
    if (is_file && !is_json && error->kind == ERROR_SYSTEM)
        return false;
    if (!is_json || !node_is(*out, NODE_MAP))
        return FAIL(error, NOT_WRITTEN_HERE MOVE_IT, path);
    FOR_CHILDREN (field, *out)
        if (!is_one_of(field->label.name, keys))
            return FAIL(error, NOT_WRITTEN_HERE ", with its \"%.*s\"" MOVE_IT, path,
                        QUOTED(field->label.name));
    return true;
}

bool ownership_check_balances(const char *folder, const Principal *ledger, Error *error) {
    static const char *const keys[] = {"ledger", "log_length", "total_supply", "balances", NULL};
    const char *path = lasting_printf("%s/" BALANCES_FILE, folder);
    Node *document = NULL;
    Principal named;
    return read_own(path, keys, &document, error) &&
           (!document ||
            (node_field(document, "log_length") &&
             read_principal(node_field(document, "ledger"), &named, error) &&
             principal_equal(&named, ledger)) ||
            FAIL(error, NOT_WRITTEN_HERE MOVE_IT, path));
}

static bool check_same(const char *path, const Principal *named, const Principal *ledger,
                       Error *error) {
    return principal_equal(named, ledger) ||
           FAIL(error, "%s is of another ledger, %s; give each ledger a folder of its own", path,
                principal_text(named).text);
}

bool ownership_check_folder(const char *folder, const Archive *kept, const Principal *ledger,
                            Error *error) {
    static const char *const keys[] = {"format", "canister",        "symbol", "decimals",
                                       "fee",    "minting_account", NULL};
    const char *path = lasting_printf("%s/ledger.json", folder);
    Node *info = NULL;
    if (!read_own(path, keys, &info, error))
        return false;
    if (info && !is_ledger_info(info))
        return FAIL(error, NOT_WRITTEN_HERE MOVE_IT, path);
    if (kept->info.has_canister && !check_same(folder, &kept->info.canister, ledger, error))
        return false;
    bool is_export = node_field(info, "format") && node_field(info, "canister");
    FOR_EACH (tip, kept->tips) {
        Principal named;
        size_t count = certificate_canisters(tip->reply.certificate, lasting(), &named);
        if (count == 1 && !check_same(tip->path, &named, ledger, error))
            return false;
        is_export |= count > 0;
    }
    const char *held = NULL;
    return is_export ||
           (folder_first_content(folder, &held, error) &&
            (!held || FAIL(error,
                           "%s: the folder is neither empty nor an export of this ledger, for it "
                           "holds %s; give --out a new one",
                           folder, held)));
}
