#include "audit/settings.h"

bool settings_read(const icrc3_options *options, Settings *out, Error *error) {
    *out = (Settings){
        .has_ledger = options->ledger != NULL,
        .window.state = options->window ? FIELD_PRESENT : FIELD_ABSENT,
        .margin = DEFAULT_MARGIN,
        .minting_account.state = options->minting_account ? FIELD_PRESENT : FIELD_ABSENT,
        .uncertified = options->uncertified,
        .threads = options->threads,
    };
    if (options->ledger && !principal_parse(bytes_of_text(options->ledger), &out->ledger, error))
        return FAIL_AT(error, "--ledger");
    if (options->window &&
        !duration_parse(bytes_of_text(options->window), &out->window.value, error))
        return FAIL_AT(error, "--window");
    if (options->window && !out->window.value)
        return FAIL(error, "--window: with a window of zero, a call still on its way would be "
                           "absent; give the ledger's real one, such as 24h2m");
    if (options->margin && !duration_parse(bytes_of_text(options->margin), &out->margin, error))
        return FAIL_AT(error, "--margin");
    if (options->minting_account &&
        !account_parse(bytes_of_text(options->minting_account), &out->minting_account.value, error))
        return FAIL_AT(error, "--minting-account");
    return profile_find(options->profile, &out->profile, error) &&
           root_key_load(options->root_key, &out->root, error);
}
