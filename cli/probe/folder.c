/* The probe's folder. Nothing of an earlier run's archive is used again, since that would hide
 * damage to the ledger's history. */
#include "cli/network/out_folder.h"
#include "cli/probe/probe.h"

#include <fnmatch.h>
#include <unistd.h>

const char *probe_path(const Probe *probe, const char *name) {
    return lasting_printf("%s/%s", probe->folder, name);
}

bool probe_folder_files(const Probe *probe, Paths *out, Error *error) {
    static const char *const patterns[] = {"blocks-*.cbor", TIP_FILE, CANISTER_FILE, "ledger.json"};
    Paths entries = {0};
    if (!folder_list(probe->folder, &entries, error))
        return false;
    FOR_EACH (entry, entries)
        for (size_t i = 0; i < COUNT_OF(patterns); i++)
            if (fnmatch(patterns[i], path_name(*entry), 0) == 0)
                LIST_PUSH(*out, *entry);
    return true;
}

static bool check_is_ours(const Probe *probe, Error *error) {
    const char *path = probe_path(probe, STATE_FILE);
    LedgerState earlier;
    Bytes content;
    if (access(path, F_OK) != 0) {
        const char *held = NULL;
        return folder_first_content(probe->folder, &held, error) &&
               (!held || FAIL(error,
                              "%s: the folder is neither empty nor an earlier probe's, for it "
                              "holds %s; give --out a new one",
                              probe->folder, held));
    }
    if (!files_read_small(&(Files){0}, path, &content, error))
        return false;
    if (!ledger_state_read(content, &earlier, error))
        return FAIL_AT(error, "%s is not the probe's, so give --out a new folder", path);
    return principal_equal(&earlier.ledger, &probe->state.ledger) ||
           FAIL(error, "%s is of another ledger, %s; give each ledger a folder of its own",
                probe->folder, principal_text(&earlier.ledger).text);
}

bool probe_folder_open(Probe *probe, Error *error) {
    LedgerState unfinished = {.ledger = probe->state.ledger};
    Paths stale = {0};
    /* It marks the folder as ours, and fails any diff until this run has replaced it. */
    LIST_PUSH(unfinished.checks,
              (ProbeCheck){"finished", PROBE_FAILED, "the probe did not finish; run it again"});
    if (!folder_lock(probe->folder, error) || !check_is_ours(probe, error) ||
        !ledger_state_write(probe->folder, &unfinished, error) ||
        !probe_folder_files(probe, &stale, error))
        return false;
    FOR_EACH (path, stale)
        if (unlink(*path) != 0)
            return FAIL_ERRNO(error, "%s: cannot remove it", *path);
    return true;
}
