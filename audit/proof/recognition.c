#include "audit/proof/recognition.h"

#include "decoders/value/text.h"

/* Test networks install their ledgers under mainnet's ids, so an id alone shows nothing. */
static bool is_certified(const Ledger *ledger, const RootKey *root) {
    FOR_EACH (tip, ledger->archive.tips) {
        Certificate certificate;
        Problems left_to_the_proof = {0};
        if (certificate_verify(tip->reply.certificate, root, &ledger->canister, lasting(),
                               &certificate, &left_to_the_proof) &&
            certificate.has_certified_data)
            return true;
    }
    return false;
}

static const KnownLedger *owner_of_symbol(const RootKey *root, const char *symbol) {
    const KnownLedger *owner =
        symbol ? known_ledger_with_symbol(root, bytes_of_text(symbol)) : NULL;
    return owner && text_equal_ignoring_case(bytes_of_text(symbol), bytes_of_text(owner->symbol))
               ? owner
               : NULL;
}

static bool complete_info(LedgerInfo *info, const KnownLedger *known, Error *error) {
    if (info->has_decimals && info->decimals != known->decimals)
        return FAIL(error,
                    "%s: decimals: it says %u, but %s is mainnet's %s, which has %u; correct or "
                    "remove that line",
                    info->path, info->decimals, known->id, known->symbol, known->decimals);
    info->has_decimals = info->states_minting_account = true;
    info->decimals = known->decimals;
    if (!info->symbol)
        info->symbol = known->symbol;
    if (!HAS(info->minting_account))
        info->minting_account = known_ledger_minting_account(known);
    return true;
}

bool ledger_recognise(Ledger *ledger, const Settings *settings, Error *error) {
    if (!ledger->has_canister || settings->uncertified)
        return true;
    const KnownLedger *known = known_ledger_with_id(&settings->root, &ledger->canister);
    const KnownLedger *owner = owner_of_symbol(&settings->root, ledger->archive.info.symbol);
    if ((!known && !owner) || !is_certified(ledger, &settings->root))
        return true;
    ledger->known = known;
    ledger->namesake = owner == known ? NULL : owner;
    return !known || complete_info(&ledger->archive.info, known, error);
}

bool ledger_has_known_minter(const Ledger *ledger) {
    if (!ledger->known)
        return false;
    AccountField known = known_ledger_minting_account(ledger->known);
    Account as_logged = rules_account(&ledger->rules, &known.value);
    return HAS(known) && HAS(ledger->rules.minting_account) &&
           account_equal(&as_logged, &ledger->rules.minting_account.value);
}

#define WARN(ledger, ...)                                                                          \
    problems_add(&(ledger)->proof.warnings, PROBLEM_UNLIKE_KNOWN_LEDGER, NO_BLOCK, __VA_ARGS__)

void ledger_warn_if_unlike_known(Ledger *ledger) {
    const KnownLedger *known = ledger->known;
    const LedgerInfo *info = &ledger->archive.info;
    const Rules *rules = &ledger->rules;
    if (ledger->namesake)
        WARN(ledger, "%s calls it %s, but that is %s; a table must name this one by its id",
             info->path, info->symbol, ledger->namesake->id);
    if (!known)
        return;
    if (strcmp(info->symbol, known->symbol) != 0)
        WARN(ledger, "this is mainnet's %s, but %s gives the symbol %s, which is followed",
             known->symbol, info->path, info->symbol);
    if (HAS(rules->minting_account) && !ledger_has_known_minter(ledger))
        WARN(ledger,
             "the minting account of mainnet's %s is %s, but %s gives %s, which is followed",
             known->symbol, known->minter ? known->minter : "none",
             ledger->minting_account_was_given ? "the user" : info->path,
             account_text(&rules->minting_account.value).text);
    if (strcmp(rules->profile->name, known->profile) != 0)
        WARN(ledger, "mainnet's %s has the profile %s, but the user gives %s, which is followed",
             known->symbol, known->profile, rules->profile->name);
}
