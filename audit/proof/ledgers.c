#include "audit/proof/ledgers.h"

#include "audit/archive/survey.h"
#include "audit/proof/recognition.h"
#include "decoders/value/text.h"

Ledger *ledgers_find(const Ledgers *ledgers, const Principal *canister) {
    FOR_EACH (ledger, *ledgers)
        if (ledger->has_canister && principal_equal(&ledger->canister, canister))
            return ledger;
    return NULL;
}

/* Anyone can call a token ckBTC, so on mainnet that names only the real one. */
static bool has_symbol(const Ledger *ledger, Bytes symbol) {
    const char *own = ledger->archive.info.symbol;
    return (ledger->known && known_ledger_is_called(ledger->known, symbol)) ||
           (own && !ledger->namesake && text_equal_ignoring_case(symbol, bytes_of_text(own)));
}

const Ledger *ledgers_with_symbol(const Ledgers *ledgers, Bytes symbol) {
    FOR_EACH (ledger, *ledgers)
        if (ledger->has_canister && has_symbol(ledger, symbol))
            return ledger;
    bool ends_in_stop = symbol.size > 1 && symbol.data[symbol.size - 1] == '.' &&
                        symbol.data[symbol.size - 2] != '.';
    return ends_in_stop ? ledgers_with_symbol(ledgers, bytes_of(symbol.data, symbol.size - 1))
                        : NULL;
}

bool ledgers_name(const Ledgers *ledgers, Bytes name, Principal *out, Error *error) {
    if (principal_parse(name, out, error))
        return true;
    const Ledger *named = ledgers_with_symbol(ledgers, name);
    const KnownLedger *known = known_ledger_with_symbol(&ledgers->root, name);
    if (!named && known) {
        *out = known_ledger_id(known);
        return true;
    }
    if (!named && text_contains(name, '-'))
        return false; /* it was meant for a principal */
    if (!named)
        return FAIL(error,
                    "\"%.*s\" is not a principal, nor the symbol of an archive given; add that "
                    "archive, or give the canister id",
                    QUOTED(name));
    size_t next = (size_t)(named - ledgers->items) + 1;
    *out = named->canister;
    return !ledgers_with_symbol(&(Ledgers){ledgers->items + next, .count = ledgers->count - next},
                                name) ||
           FAIL(error, "two archives have the symbol %.*s; name the ledger by its canister id",
                QUOTED(name));
}

bool ledger_decimals(const Ledger *ledger, unsigned *out, Error *error) {
    *out = ledger ? ledger->archive.info.decimals : 0;
    return (ledger && ledger->archive.info.has_decimals) ||
           FAIL(error, "the token's decimals are not known; add a ledger.json with them to the "
                       "archive, or give the amount in base units");
}

/* Nothing is trusted by this: the certificate must still verify for the canister named. */
static bool identify(const Archive *archive, const Settings *settings, Principal *out) {
    *out = settings->has_ledger ? settings->ledger : archive->info.canister;
    if (settings->has_ledger || archive->info.has_canister)
        return true;
    FOR_EACH (tip, archive->tips)
        if (certificate_canisters(tip->reply.certificate, lasting(), out) == 1)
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
        LIST_PUSH(*ledgers,
                  (Ledger){canister != NULL, .canister = canister ? *canister : (Principal){0}});
        ledger = &ledgers->items[ledgers->count - 1];
    }
    return archive_merge(&ledger->archive, archive, error);
}

static bool survey(const char *path, Ledgers *ledgers, Archive *archive, Error *error) {
    return archive_survey(path, &ledgers->store, archive, error) &&
           (archive->files.count ||
            FAIL(error, "%s: the folder holds no blocks and no tip certificate%s%s", path,
                 archive->skipped.count ? "; " : "",
                 archive->skipped.count ? archive->skipped.items[0] : ""));
}

static bool survey_all(const Paths *paths, const Settings *settings, Ledgers *ledgers,
                       Error *error) {
    Archive nameless = {0};
    const char *first_nameless = NULL;
    FOR_EACH (path, *paths) {
        Archive archive = {0};
        Principal canister;
        if (!survey(*path, ledgers, &archive, error))
            return false;
        bool is_named = identify(&archive, settings, &canister);
        if (!(is_named ? join(ledgers, &archive, &canister, error)
                       : archive_merge(&nameless, &archive, error)))
            return false;
        if (!is_named && !first_nameless)
            first_nameless = *path;
        release(archive.pages.items);
    }
    if (first_nameless && ledgers->count > 1)
        return FAIL(error,
                    "%s: nothing says which of the ledgers it belongs to; put it in one folder "
                    "with its tip certificate",
                    first_nameless);
    return !first_nameless || join(ledgers, &nameless, NULL, error);
}

/* A family with a profile of its own takes no other, and no other family takes that one. */
static bool choose_profile(const Ledger *ledger, LedgerSettings *own, Error *error) {
    const BlockFamily *family = ledger->archive.family;
    const Profile *named = own->profile;
    if (ledger->known && !own->names_profile &&
        !profile_find(ledger->known->profile, &own->profile, error))
        return false;
    if (!family)
        return true;
    if (family->profile && !profile_find(family->profile, &own->profile, error))
        return false;
    return (family->profile ? !own->names_profile || named == own->profile
                            : !named->logs_identifiers) ||
           FAIL(error,
                "the profile %s does not fit the %s blocks of %s; leave it out, or give each "
                "ledger its own with --settings",
                named->name, family->name, ledger->archive.files.items[0]->path);
}

static bool set_rules(Ledgers *ledgers, const Settings *settings, Error *error) {
    ledgers->root = settings->root;
    FOR_EACH (ledger, *ledgers) {
        LedgerSettings own = settings->defaults;
        FOR_EACH (entry, settings->entries)
            if (principal_equal(&entry->ledger, &ledger->canister))
                own = entry->settings;
        if (!ledger_recognise(ledger, settings, error) || !choose_profile(ledger, &own, error))
            return false;
        ledger->minting_account_was_given = HAS(own.minting_account);
        ledger->rules = rules_make(own.profile, own.window, own.margin,
                                   HAS(own.minting_account) ? own.minting_account
                                                            : ledger->archive.info.minting_account);
        ledger->rules.send_lifetime = own.send_lifetime;
        ledger->rules.look_back = own.look_back;
        ledger->rules.has_unique_memos = settings->has_unique_memos;
        ledger->rules.is_complete = settings->is_complete;
        if (!rules_check_account(&ledger->rules, &ledger->rules.minting_account.value, error))
            return FAIL_AT(error, "the minting account");
    }
    return true;
}

bool ledgers_open(const Paths *paths, const Settings *settings, Ledgers *ledgers, Error *error) {
    ledgers->store.progress = settings->progress;
    return survey_all(paths, settings, ledgers, error) && set_rules(ledgers, settings, error);
}

bool ledgers_open_apart(const Paths *paths, const Settings *settings, Ledgers *ledgers,
                        Error *error) {
    FOR_EACH (path, *paths) {
        Ledger ledger = {0};
        if (!survey(*path, ledgers, &ledger.archive, error))
            return false;
        ledger.has_canister = identify(&ledger.archive, settings, &ledger.canister);
        LIST_PUSH(*ledgers, ledger);
    }
    return set_rules(ledgers, settings, error);
}

bool ledger_open(const char *path, const Principal *canister, const Settings *settings,
                 Ledgers *ledgers, Ledger *ledger, Error *error) {
    ledgers->root = settings->root;
    release(ledger->archive.pages.items);
    *ledger = (Ledger){true, .canister = *canister};
    const LedgerInfo *info = &ledger->archive.info;
    if (path && !survey(path, ledgers, &ledger->archive, error))
        return false;
    if (info->has_canister && !principal_equal(&info->canister, canister))
        return FAIL(error, "%s: the archive is of ledger %s", info->path,
                    principal_text(&info->canister).text);
    return set_rules(&(Ledgers){ledger, .count = 1}, settings, error);
}

bool ledger_prove(Ledger *ledger, const Settings *settings, const BlockConsumer *consumer,
                  Error *error) {
    ProofOptions options = {settings, ledger->has_canister ? &ledger->canister : NULL,
                            ledger->rules.profile->index_may_be_big_endian, ledger->landmark};
    ledger_warn_if_unlike_known(ledger);
    return proof_run(&ledger->archive, &options, consumer, &ledger->proof, error);
}

bool ledger_index_suffices(const Ledger *ledger) {
    const Tip *tip = &ledger->proof.tip;
    const IndexReading *reading = tip_reading_for(tip, ledger->proof.history.log_length - 1);
    return archive_family(&ledger->archive)->certifies_hash_alone || reading == &tip->index ||
           (reading && ledger->rules.profile->index_may_be_big_endian);
}

bool ledgers_have_problems(const Ledgers *ledgers) {
    FOR_EACH (ledger, *ledgers)
        if (ledger->proof.history.defect)
            return true;
    return false;
}
