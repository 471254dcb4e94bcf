#include "audit/procedures/procedures.h"

typedef struct {
    Procedures *procedures;
    Company *company;
} Pass;

static bool names_company(const Company *company, const Transaction *tx) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(tx->party[party]) && party_set_has(&company->accounts, &tx->party[party].value))
            return true;
    return false;
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Procedures *procedures = ((Pass *)context)->procedures;
    Company *company = ((Pass *)context)->company;
    size_t movements = company_movements(company)->count;
    if (!company_take(company, block, place, error))
        return false;
    if (place.above_tip)
        return true;
    earlier_take(&procedures->earlier, company->ledger, block);
    if (!procedures->screening.path && !procedures->sample_size)
        return true;
    bool is_ours =
        company_is_in_period(company) &&
        (company_movements(company)->count > movements || names_company(company, &block->tx));
    return (!procedures->screening.path ||
            screening_take(&procedures->screening, block, is_ours, error)) &&
           (!procedures->sample_size || !is_ours ||
            hits_add(&procedures->sample, company->ledger, block, error));
}

bool procedures_replay(Procedures *procedures, Company *company, Ledger *ledger,
                       const Settings *settings, bool needs_tx_hashes, Error *error) {
    Pass pass = {procedures, company};
    screening_start(&procedures->screening, ledger);
    return ledger_prove(ledger, settings,
                        &(BlockConsumer){take_block, &pass, .needs_tx_hashes = needs_tx_hashes},
                        error);
}

static void add_allowances(Procedures *procedures, const Company *company) {
    const Books *books = company->replay.books;
    uint64_t last_moment = time_minus(company->period.before.value, 1);
    procedures->without_allowances += company->replay.lacks_allowances;
    for (size_t i = 0; i < books->allowances.count; i++)
        if (allowance_is_live(&books_allowances(books)[i], last_moment))
            LIST_PUSH(procedures->allowances,
                      (LiveAllowance){company->ledger, &books_allowances(books)[i]});
}

bool procedures_finish(Procedures *procedures, const Company *companies, size_t count,
                       const Register *names, Error *error) {
    for (const Company *company = companies; company < companies + count; company++) {
        LIST_PUSH(procedures->levels, levels_of(company));
        add_allowances(procedures, company);
        round_trips_find(&procedures->round_trips, company, names);
        if (procedures->liabilities.rows.skipped.path)
            liabilities_cover(&procedures->liabilities, company);
    }
    if (procedures->prices.path)
        prices_apply(&procedures->prices, companies, count);
    earlier_finish(&procedures->earlier);
    return !procedures->sample_size ||
           hits_sample(&procedures->sample, procedures->sample_size, error);
}

bool procedures_need_attention(const Procedures *procedures) {
    const Liabilities *liabilities = &procedures->liabilities;
    return procedures->round_trips.count || procedures->screening.hits.found ||
           procedures->screening.unreadable || liabilities->shortfalls ||
           liabilities->negative_rows.count || liabilities->rows.wrong_totals.count ||
           procedures->earlier.unconfirmed;
}

bool procedures_leave_work(const Procedures *procedures) {
    return procedures->round_trips.undecided || procedures->prices.unpriced.count;
}
