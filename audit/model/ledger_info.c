#include "audit/model/ledger_info.h"

#include "decoders/value/fields.h"

bool is_ledger_info(const Node *document) {
    bool describes_token = node_field(document, "minting_account") ||
                           node_field(document, "decimals") || node_field(document, "symbol");
    bool has_canister = node_field(document, "canister");
    bool has_format = node_field(document, "format");
    return (has_canister && (has_format || describes_token || document->count == 1)) ||
           (has_format && describes_token);
}

static const Node *given(const Node *document, const char *name) {
    return optional_value(node_field(document, name));
}

bool ledger_info_read(const Node *document, const char *path, LedgerInfo *out, Error *error) {
    const Node *format = given(document, "format");
    const Node *canister = given(document, "canister");
    const Node *symbol = given(document, "symbol");
    const Node *decimals = given(document, "decimals");
    const Node *fee = given(document, "fee");
    const Node *minting = given(document, "minting_account");
    *out = (LedgerInfo){.path = path,
                        .has_canister = canister,
                        .has_decimals = decimals,
                        .fee.state = fee ? FIELD_PRESENT : FIELD_ABSENT,
                        .minting_account.state = minting ? FIELD_PRESENT : FIELD_ABSENT,
                        .states_minting_account = node_field(document, "minting_account") != NULL};
    uint64_t number = 0;
    if (!node_check_unique_fields(document, error) ||
        (format && !check_format(format, LEDGER_INFO_FORMAT, "archive", error)))
        return false;
    if (canister && !read_principal(canister, &out->canister, error))
        return FAIL_AT(error, "canister");
    if (symbol && !read_name(symbol, lasting(), &out->symbol, error))
        return FAIL_AT(error, "symbol");
    if (symbol && strlen(out->symbol) > LIMIT_SYMBOL_BYTES)
        return FAIL(error, "symbol: it is longer than the limit of %d bytes; shorten it",
                    LIMIT_SYMBOL_BYTES);
    if (decimals && (!read_u64(decimals, &number, error) || number > UINT8_MAX))
        return FAIL(error, "decimals: expected a whole number from 0 to 255");
    out->decimals = (unsigned)number;
    if (fee && !read_nat(fee, lasting(), &out->fee.value, error))
        return FAIL_AT(error, "fee");
    return !minting || read_account(minting, lasting(), &out->minting_account.value, error) ||
           FAIL_AT(error, "minting_account");
}

static const char *disagreement(const LedgerInfo *a, const LedgerInfo *b) {
    if (a->has_canister && b->has_canister && !principal_equal(&a->canister, &b->canister))
        return "canister";
    if (a->has_decimals && b->has_decimals && a->decimals != b->decimals)
        return "decimals";
    if (HAS(a->minting_account) && HAS(b->minting_account) &&
        !account_equal(&a->minting_account.value, &b->minting_account.value))
        return "minting_account";
    return NULL;
}

bool ledger_info_merge(LedgerInfo *info, const LedgerInfo *other, Error *error) {
    const char *field = disagreement(info, other);
    if (field)
        return FAIL(error, "%s and %s disagree on %s; correct or remove one", info->path,
                    other->path, field);
    if (!info->path)
        info->path = other->path;
    if (!info->has_canister) {
        info->has_canister = other->has_canister;
        info->canister = other->canister;
    }
    if (!info->symbol)
        info->symbol = other->symbol;
    if (!info->has_decimals) {
        info->has_decimals = other->has_decimals;
        info->decimals = other->decimals;
    }
    info->states_minting_account |= other->states_minting_account;
    if (!HAS(info->fee))
        info->fee = other->fee;
    if (!HAS(info->minting_account))
        info->minting_account = other->minting_account;
    return true;
}
