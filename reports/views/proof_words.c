/* The proof, for a reader who knows bank confirmations, and not the Internet Computer. */
#include "reports/views/parts.h"

static void present_method(const Settings *settings, Presenter *out) {
    SAY(out, "Complete records",
        "A ledger keeps each transaction as a record, called a block. Each holds a fingerprint "
        "(hash) of the one before, so that none can be changed, added or left out without changing "
        "the fingerprint of the last, the tip. The test is to work out every fingerprint anew.");
    if (settings->uncertified) {
        WARN(out, "No confirmation", TONE_WAIT,
             "No certificate was checked. Whoever supplied the records could have made them up.");
        return;
    }
    SAY(out, "Confirmation",
        "The computers that run a ledger (its subnet) sign the tip's fingerprint and the time. "
        "This "
        "certificate takes the place of a bank's confirmation. It cannot be forged without their "
        "key, so it does not matter who supplied the files.");
    WARN(
        out, "Who signed", settings->root.is_mainnet ? TONE_NONE : TONE_WAIT, "%s",
        settings->root.is_mainnet
            ? "The signature must lead back to the published root key of the Internet Computer."
            : "The signature must lead back to the root key that was given. That is NOT the key of "
              "the public Internet Computer (mainnet), so this is no evidence of tokens there.");
}

void present_proof_in_words(const Result *result, Presenter *out) {
    SECTION(out, "How the ledgers' records are tested");
    present_method(&result->settings, out);
    SAY(out, "Not shown",
        "That the client controls these accounts, that it has no others, or that nobody else has a "
        "claim on the tokens. Nor that each ledger is the real one of its token: compare the ids "
        "below with those that the issuers publish.");
    SAY(out, "To repeat it", "Run the command at the end on the files that are listed there.");
}
