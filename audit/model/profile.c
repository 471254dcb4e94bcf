#include "audit/model/profile.h"

const Profile profiles[] = {
    {.name = "generic", .has_minting_account = true},
    {
        .name = "dfinity",
        .charged_unlogged_approvals = true,
        .is_named = true,
        .has_minting_account = true,
        .omits_fee_on_mint_and_burn = true,
        .executes_in_first_message = true,
    },
    {
        .name = "cycles",
        .is_named = true,
        .holds_cycles = true,
        .backdates_unstamped_blocks = true,
        .executes_in_first_message = true,
    },
    {
        .name = "motoko",
        .is_named = true,
        .has_minting_account = true,
        .omits_fee_on_mint_and_burn = true,
        .omits_fee_on_icrc2 = true,
        .transfer_from_never_burns = true,
        .may_repeat_transfer_from = true,
        .index_may_be_big_endian = true,
    },
    {
        .name = "icp",
        .is_named = true,
        .has_minting_account = true,
        .executes_in_first_message = true,
        .buys_cycles = true,
        .logs_identifiers = true,
    },
    {0},
};

bool profile_find(const char *name, const Profile **out, Error *error) {
    for (size_t i = 0; profiles[i].name; i++) {
        *out = &profiles[i];
        if (!name || strcmp(name, profiles[i].name) == 0)
            return true;
    }
    return FAIL(error, "unknown profile \"%s\"; expected dfinity, cycles, motoko, icp or generic",
                name);
}

Rules rules_make(const Profile *profile, TimeField window, uint64_t margin,
                 AccountField minting_account) {
    if (HAS(minting_account) && profile->logs_identifiers)
        minting_account.value = account_identifier(&minting_account.value);
    return (Rules){
        .profile = profile,
        .window = !HAS(window) && profile->is_named ? time_field(DEFAULT_WINDOW) : window,
        .margin = margin,
        .look_back = DEFAULT_LOOK_BACK,
        .records_stamps = profile->is_named,
        .minting_account = profile->has_minting_account ? minting_account : (AccountField){0},
    };
}

Account rules_account(const Rules *rules, const Account *account) {
    return rules->profile->logs_identifiers ? account_identifier(account) : *account;
}

void rules_record_accounts(const Rules *rules, Transaction *tx) {
    for (AccountField *party = tx->party;
         rules->profile->logs_identifiers && party < tx->party + PARTY_COUNT; party++)
        if (HAS(*party))
            party->value = account_identifier(&party->value);
}

bool rules_check_account(const Rules *rules, const Account *account, Error *error) {
    return !account->is_opaque || rules->profile->logs_identifiers ||
           FAIL(error,
                "%s is an account identifier, which only the ICP ledger has; give the account as "
                "ICRC-1 text",
                account_text(account).text);
}

static bool check_parties(const Rules *rules, const Call *call, Error *error) {
    Transaction asked = call_asked(call);
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (!rules_check_account(rules, &asked.party[party].value, error))
            return FAIL_IN(error, party_name(party));
    return true;
}

bool rules_check_call(const Rules *rules, const Call *call, Error *error) {
    if (call_undone_by(call) == UNDONE_BY_MINTER &&
        (!HAS(rules->minting_account) || rules->minting_account.value.is_opaque))
        return FAIL(error, "the minter is the owner of the ledger's minting account, which is not "
                           "known; check the ledger, or give --minting-account");
    for (size_t i = 0; call_is_batch(call) && i < call->extras->elements.count; i++)
        if (!check_parties(rules, (Call[]){batch_element(call, i)}, error))
            return FAIL_AT(error, "element %zu", i);
    return check_parties(rules, call, error);
}

static bool is_minting(const Rules *rules, const AccountField *account) {
    return HAS(rules->minting_account) &&
           account_equal(&rules->minting_account.value, &account->value);
}

Transaction rules_map_call(const Rules *rules, const Call *call) {
    const Profile *profile = rules->profile;
    Transaction tx = call_asked(call);
    bool omits_fee =
        profile->logs_identifiers || (profile->omits_fee_on_icrc2 && call->method->is_of_icrc2);
    rules_record_accounts(rules, &tx);
    tx.icp_memo.has_bytes = profile->logs_identifiers && HAS(tx.memo) && !tx.icp_memo.number;
    if (call_undone_by(call) == UNDONE_BY_MINTER)
        tx.party[PARTY_SPENDER] =
            (AccountField){FIELD_PRESENT, {.owner = rules->minting_account.value.owner}};
    bool may_burn = !HAS(tx.party[PARTY_SPENDER]) || !profile->transfer_from_never_burns;
    /* DFINITY's ledger tests for a burn before a mint. */
    if (tx.operation == OPERATION_TRANSFER && may_burn && is_minting(rules, &tx.party[PARTY_TO])) {
        tx.operation = OPERATION_BURN;
        tx.party[PARTY_TO] = (AccountField){0};
        omits_fee |= profile->omits_fee_on_mint_and_burn;
    } else if (tx.operation == OPERATION_TRANSFER && is_minting(rules, &tx.party[PARTY_FROM])) {
        tx.operation = OPERATION_MINT;
        tx.party[PARTY_FROM] = (AccountField){0};
        omits_fee |= profile->omits_fee_on_mint_and_burn;
    }
    if (omits_fee)
        tx.fee = (NatField){0};
    return tx;
}
