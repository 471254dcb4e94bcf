#include "audit/settings.h"

bool ledger_settings_override(LedgerSettings *settings, const icrc3_options *options,
                              Error *error) {
    if (options->window &&
        !duration_parse(bytes_of_text(options->window), &settings->window.value, error))
        return FAIL_AT(error, "--window");
    if (options->window && !settings->window.value)
        return FAIL(error, "--window: with a window of zero, a call still on its way would be "
                           "absent; give the ledger's real one, such as 24h2m");
    if (options->margin &&
        !duration_parse(bytes_of_text(options->margin), &settings->margin, error))
        return FAIL_AT(error, "--margin");
    if (options->minting_account && !account_parse(bytes_of_text(options->minting_account),
                                                   &settings->minting_account.value, error))
        return FAIL_AT(error, "--minting-account");
    if (options->window)
        settings->window.state = FIELD_PRESENT;
    if (options->minting_account)
        settings->minting_account.state = FIELD_PRESENT;
    return (settings->profile && !options->profile) ||
           profile_find(options->profile, &settings->profile, error);
}

bool settings_read(const icrc3_options *options, Settings *out, Error *error) {
    *out = (Settings){
        .has_ledger = options->ledger != NULL,
        .defaults.margin = DEFAULT_MARGIN,
        .file = options->settings,
        .uncertified = options->uncertified,
        .threads = options->threads,
        .progress = {options->progress, options->progress_context},
    };
    if (options->ledger && !principal_parse(bytes_of_text(options->ledger), &out->ledger, error))
        return FAIL_AT(error, "--ledger");
    return ledger_settings_override(&out->defaults, options, error) &&
           root_key_load(options->root_key, &out->root, error);
}
