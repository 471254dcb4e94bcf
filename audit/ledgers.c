#include "audit/ledgers.h"

#include "audit/archive/survey.h"
#include "audit/settings_file.h"

Ledger *ledgers_find(const Ledgers *ledgers, const Principal *canister) {
    FOR_EACH (ledger, *ledgers)
        if (ledger->has_canister && principal_equal(&ledger->canister, canister))
            return ledger;
    return NULL;
}

/* Nothing is trusted by this: the certificate must still verify for the canister named. */
static bool identify(const Archive *archive, const Settings *settings, Arena *arena,
                     Principal *out) {
    *out = settings->has_ledger ? settings->ledger : archive->info.canister;
    if (settings->has_ledger || archive->info.has_canister)
        return true;
    FOR_EACH (tip, archive->tips)
        if (certificate_canisters(tip->reply.certificate, arena, out) == 1)
            return true;
    return false;
}

static bool join(Ledgers *ledgers, const Archive *archive, const Principal *canister,
                 Error *error) {
    Ledger *ledger = canister ? ledgers_find(ledgers, canister) : ledgers->items;
    /* Under --ledger, an archive of another ledger stays apart, and fails on its own. */
    if (ledger && ledger->archive.info.has_canister && archive->info.has_canister &&
        !principal_equal(&ledger->archive.info.canister, &archive->info.canister))
        ledger = NULL;
    if (!ledger) {
        Ledger fresh = {.has_canister = canister != NULL,
                        .canister = canister ? *canister : (Principal){0}};
        if (!LIST_PUSH(*ledgers, fresh))
            return FAIL_MEMORY(error);
        ledger = &ledgers->items[ledgers->count - 1];
    }
    return archive_merge(&ledger->archive, archive, error);
}

static bool check_not_empty(const char *path, const Archive *archive, Error *error) {
    return archive->files.count ||
           FAIL(error, "%s: the folder holds no blocks and no tip certificate%s%s", path,
                archive->skipped.count ? "; " : "",
                archive->skipped.count ? archive->skipped.items[0] : "");
}

static bool survey_all(const char *const *paths, size_t count, const Settings *settings,
                       Ledgers *ledgers, Archive *nameless, Error *error) {
    const char *first_nameless = NULL;
    for (size_t i = 0; i < count; i++) {
        Archive archive = {0};
        Principal canister;
        bool ok = archive_survey(paths[i], &ledgers->store, &archive, error) &&
                  check_not_empty(paths[i], &archive, error);
        if (ok && identify(&archive, settings, &ledgers->store.arena, &canister)) {
            ok = join(ledgers, &archive, &canister, error);
        } else if (ok) {
            first_nameless = first_nameless ? first_nameless : paths[i];
            ok = archive_merge(nameless, &archive, error);
        }
        archive_free(&archive);
        if (!ok)
            return false;
    }
    if (first_nameless && ledgers->count > 1)
        return FAIL(error,
                    "%s: nothing says which of the ledgers it belongs to; put it in one folder "
                    "with its tip certificate",
                    first_nameless);
    return !first_nameless || join(ledgers, nameless, NULL, error);
}

static bool set_rules(Ledgers *ledgers, const Settings *settings, Error *error) {
    SettingsFile file = {0};
    if (settings->file && !settings_file_read(settings->file, &settings->defaults,
                                              &ledgers->store.arena, &file, error))
        return false;
    FOR_EACH (ledger, *ledgers) {
        LedgerSettings own = settings->defaults;
        FOR_EACH (entry, file)
            if (principal_equal(&entry->ledger, &ledger->canister))
                own = entry->settings;
        ledger->minting_account_was_given = HAS(own.minting_account);
        ledger->rules = rules_make(own.profile, own.window, own.margin,
                                   HAS(own.minting_account) ? own.minting_account
                                                            : ledger->archive.info.minting_account);
        ledger->matcher.rules = ledger->rules;
    }
    return !ledgers->store.arena.failed || FAIL_MEMORY(error);
}

bool ledgers_open(const char *const *paths, size_t count, const Settings *settings,
                  Ledgers *ledgers, Error *error) {
    if (!count)
        return FAIL(error, "no archive is given");
    Archive nameless = {0};
    ledgers->store.progress = settings->progress;
    bool ok = survey_all(paths, count, settings, ledgers, &nameless, error);
    archive_free(&nameless);
    return ok && set_rules(ledgers, settings, error);
}

bool ledgers_open_apart(const char *const *paths, size_t count, const Settings *settings,
                        Ledgers *ledgers, Error *error) {
    for (size_t i = 0; i < count; i++) {
        Ledger fresh = {0};
        if (!LIST_PUSH(*ledgers, fresh))
            return FAIL_MEMORY(error);
        Ledger *ledger = &ledgers->items[i];
        if (!archive_survey(paths[i], &ledgers->store, &ledger->archive, error) ||
            !check_not_empty(paths[i], &ledger->archive, error))
            return false;
        ledger->has_canister =
            identify(&ledger->archive, settings, &ledgers->store.arena, &ledger->canister);
    }
    return set_rules(ledgers, settings, error);
}

bool ledger_prove(Ledger *ledger, const Settings *settings, const BlockConsumer *consumer,
                  Error *error) {
    ProofOptions options = {
        .root = &settings->root,
        .canister = ledger->has_canister ? &ledger->canister : NULL,
        .uncertified = settings->uncertified,
        .index_may_be_either = ledger->rules.profile->index_may_be_big_endian,
        .threads = settings->threads,
        .progress = settings->progress,
    };
    return proof_run(&ledger->archive, &options, consumer, &ledger->proof, error);
}

bool ledger_index_suffices(const Ledger *ledger) {
    const Tip *tip = &ledger->proof.tip;
    const IndexReading *reading = tip_reading_for(tip, ledger->proof.history.log_length - 1);
    return reading == &tip->index || (reading && ledger->rules.profile->index_may_be_big_endian);
}

bool ledgers_have_problems(const Ledgers *ledgers) {
    FOR_EACH (ledger, *ledgers)
        if (ledger->proof.history.defect)
            return true;
    return false;
}

void ledgers_free(Ledgers *ledgers) {
    FOR_EACH (ledger, *ledgers) {
        archive_free(&ledger->archive);
        matcher_free(&ledger->matcher);
        watch_free(&ledger->watch);
        proof_free(&ledger->proof);
    }
    free(ledgers->items);
    archive_store_free(&ledgers->store);
    *ledgers = (Ledgers){0};
}
