#include "audit/procedures/screening.h"

bool screening_read(Screening *screening, Files *files, const char *path, const Mapping *mapping,
                    Error *error) {
    Parties *listed = &screening->listed;
    screening->path = path;
    listed->takes_other_chains = true;
    if (!parties_read(files, path, mapping, listed, error))
        return false;
    screening->entries = listed->accounts.count + listed->owners.count;
    FOR_EACH (account, listed->accounts)
        screening->default_accounts += !account->is_opaque && !account->subaccount_given;
    return true;
}

void screening_start(Screening *screening, const Ledger *ledger) {
    const Parties *listed = &screening->listed;
    screening->query = (Query){.ledger = ledger};
    screening->known_accounts = party_set_of(listed, &ledger->rules);
    screening->lacks_subaccounts |=
        listed->owners.count && !profile_shows_owners(ledger->rules.profile);
    LIST_PUSH(screening->query.conditions,
              condition_of_parties(ASPECT_LISTED, listed, &ledger->rules));
}

bool screening_take(Screening *screening, const Block *block, bool is_ours, Error *error) {
    parties_note_subaccounts(&screening->listed, &screening->known_accounts, &block->tx);
    Fit fit = is_ours ? query_fit(&screening->query, block) : FIT_NO;
    screening->unreadable += fit == FIT_UNKNOWN;
    return fit != FIT_YES || hits_add(&screening->hits, screening->query.ledger, block, error);
}
