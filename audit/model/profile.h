/* What the user says about a ledger. None of it is ever read from an archive's blocks. */
#pragma once

#include "audit/model/call.h"
#include "decoders/value/timestamp.h"

/* ICRC-1's example window and drift, which cover every ledger that has a profile. */
#define DEFAULT_WINDOW (24 * HOUR + 2 * MINUTE)
#define DEFAULT_MARGIN (5 * MINUTE)
/* How long before a call its payment may have been made by other means. */
#define DEFAULT_LOOK_BACK (7 * DAY)
/* No ledger executes a call this long before its stamp. */
#define FUTURE_DRIFT (2 * MINUTE)

typedef struct {
    const char *name;
    /* False for `generic`, which assumes no window, nor that stamps and subaccounts are recorded.
     */
    bool is_named;
    bool has_minting_account;
    bool omits_fee_on_mint_and_burn;
    bool omits_fee_on_icrc2;
    bool transfer_from_never_burns;
    bool may_repeat_transfer_from; /* it deduplicated those by the time of their block too */
    bool backdates_unstamped_blocks;
    bool executes_in_first_message;  /* so an ingress expiry bounds the call */
    bool charged_unlogged_approvals; /* its oldest approvals record no fee, but paid one */
    bool index_may_be_big_endian;
    bool buys_cycles;  /* through the cycles minter */
    bool holds_cycles; /* so it writes the memos of withdrawals and creations itself */
    /* The ICP ledger: identifiers in place of accounts, two memos, and the fee that was paid in
     * place of the one that the call gave. */
    bool logs_identifiers;
} Profile;

typedef struct {
    const Profile *profile;
    TimeField window;
    uint64_t margin;
    AccountField minting_account;
    bool records_stamps; /* and subaccounts: the profile says so, and some proven block bears it out
                          */

    bool ignores_floors; /* since nothing certifies the archive's ids */
    /* What the user declares of the journal. */
    TimeField send_lifetime;
    uint64_t look_back;
    bool has_unique_memos;
    bool is_complete;
} Rules;

/* Up to one without a name. */
extern const Profile profiles[];
/* With a NULL name, `generic`. */
MUST_USE bool profile_find(const char *name, const Profile **out, Error *error);
/* The profile's own window, unless `window` is present. */
Rules rules_make(const Profile *profile, TimeField window, uint64_t margin,
                 AccountField minting_account);
/* The account as this ledger's blocks have it. */
Account rules_account(const Rules *rules, const Account *account);
void rules_record_accounts(const Rules *rules, Transaction *tx);
/* Refuses an identifier, unless the ledger has them. */
MUST_USE bool rules_check_account(const Rules *rules, const Account *account, Error *error);
/* Refuses a call whose block these rules cannot tell. */
MUST_USE bool rules_check_call(const Rules *rules, const Call *call, Error *error);
/* The transaction that the call would leave. It borrows from the call. */
Transaction rules_map_call(const Rules *rules, const Call *call);

/* Whether blocks show who owns an account, and not only its identifier. */
static inline bool profile_shows_owners(const Profile *profile) {
    return !profile->logs_identifiers;
}

static inline bool minting_account_is_unknown(const Rules *rules) {
    return rules->profile->has_minting_account && !HAS(rules->minting_account);
}

/* For looking around a call. No verdict may rest on a window that is not known. */
static inline uint64_t rules_window_or_default(const Rules *rules) {
    return HAS(rules->window) ? rules->window.value : DEFAULT_WINDOW;
}
