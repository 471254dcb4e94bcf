#include "audit/proof/known_ledgers.h"

#include "decoders/value/text.h"

#define GOVERNANCE "rrkah-fqaaa-aaaaa-aaaaq-cai"
#define BITCOIN_MINTER "mqygn-kiaaa-aaaar-qaadq-cai"
#define ETHEREUM_MINTER "sv3dd-oaaaa-aaaar-qacoa-cai"

/* TCYCLES is from README.md and cycles-ledger/src/config.rs in dfinity/cycles-ledger. The others
 * are from these files under rs/ in dfinity/ic:
 *
 * - ICP: nns/canister_ids.json and nns/test_utils/src/common.rs. Its decimals, and the default that
 *   ckBTC has: ledger_suite/common/ledger_core/src/tokens.rs.
 * - ckBTC: bitcoin/ckbtc/mainnet/README.md.
 * - The rest, in ethereum/cketh/mainnet/: ledger_proposal.md, orchestrator_install_2024_05_10.md,
 *   orchestrator_upgrade_2024_05_19.md, orchestrator_upgrade_2024_07_22_ckusdt.md and
 *   ckusdt_ledger_settings_2026_09_14.md. */
static const KnownLedger known_ledgers[] = {
    {"ICP", "ryjl3-tyaaa-aaaaa-aaaba-cai", 8, GOVERNANCE, "icp", NULL},
    {"ckBTC", "mxzaz-hqaaa-aaaar-qaada-cai", 8, BITCOIN_MINTER, "dfinity", NULL},
    {"ckETH", "ss2fx-dyaaa-aaaar-qacoq-cai", 18, ETHEREUM_MINTER, "dfinity", NULL},
    {"ckUSDC", "xevnm-gaaaa-aaaar-qafnq-cai", 6, ETHEREUM_MINTER, "dfinity", NULL},
    {"ckUSDT", "cngnf-vqaaa-aaaar-qag4q-cai", 6, ETHEREUM_MINTER, "dfinity", NULL},
    {"TCYCLES", "um5iw-rqaaa-aaaaq-qaaba-cai", 12, NULL, "cycles", "cycles"},
    {0},
};

/* The tests show that each principal in the table is well-formed. */
static Principal principal_of(const char *text) {
    Principal principal;
    Error malformed;
    return principal_parse(bytes_of_text(text), &principal, &malformed) ? principal
                                                                        : (Principal){0};
}

Principal known_ledger_id(const KnownLedger *ledger) {
    return principal_of(ledger->id);
}

AccountField known_ledger_minting_account(const KnownLedger *ledger) {
    return ledger->minter ? (AccountField){FIELD_PRESENT, {.owner = principal_of(ledger->minter)}}
                          : (AccountField){0};
}

const KnownLedger *known_ledger_with_id(const RootKey *root, const Principal *id) {
    PrincipalText text = principal_text(id);
    for (const KnownLedger *known = known_ledgers; root->is_mainnet && known->id; known++)
        if (strcmp(known->id, text.text) == 0)
            return known;
    return NULL;
}

bool known_ledger_is_called(const KnownLedger *ledger, Bytes name) {
    return text_equal_ignoring_case(name, bytes_of_text(ledger->symbol)) ||
           (ledger->other_name &&
            text_equal_ignoring_case(name, bytes_of_text(ledger->other_name)));
}

static const KnownLedger *named_on_mainnet(Bytes name) {
    for (const KnownLedger *known = known_ledgers; known->id; known++)
        if (known_ledger_is_called(known, name))
            return known;
    return NULL;
}

const KnownLedger *known_ledger_with_symbol(const RootKey *root, Bytes symbol) {
    return root->is_mainnet ? named_on_mainnet(symbol) : NULL;
}

bool ledger_name_parse(const RootKey *root, Bytes name, Principal *out, Error *error) {
    const KnownLedger *known = named_on_mainnet(name);
    if (known) {
        *out = known_ledger_id(known);
        return root->is_mainnet ||
               FAIL(error,
                    "%s names a ledger of mainnet, and the root key is another network's; give the "
                    "canister id",
                    known->symbol);
    }
    if (principal_parse(name, out, error))
        return true;
    if (text_contains(name, '-'))
        return false; /* it was meant for a principal */
    Buffer symbols = {0};
    for (known = known_ledgers; known->id; known++)
        buffer_printf(&symbols, "%s%s", symbols.size ? ", " : "", known->symbol);
    return FAIL(error, "\"%.*s\" is not a principal, nor one of %s; give the canister id",
                QUOTED(name), buffer_text(&symbols));
}
